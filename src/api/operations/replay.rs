//! `POST /{puzzle}/replay`: plays one attempt, and gives a hint from where it ends.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::solve::{SolveResponse, solve_position};
use crate::api::cells::{CellResponse, Cells};
use crate::api::cost::{Cost, KIB, MIB};
use crate::api::grid::ParsedPuzzle;
use crate::api::move_lists::MoveList;
use crate::api::operation::{Context, Description, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::{Outcome, Puzzle, Search, SearchError};

const MAX_MOVES_WITH_POSITIONS: usize = 100_000;

/// A puzzle, and moves to play from its start.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, bound = "P: Puzzle")]
#[schema(bound = "")]
pub struct ReplayRequest<P> {
    /// The rows, top first, with one character for each cell.
    #[schema(value_type = Vec<String>)]
    pub grid: ParsedPuzzle<P>,
    /// The letters U, D, L and R, or the words up, down, left and right, in any case. White space
    /// and commas separate them. May be empty.
    #[schema(value_type = String)]
    pub moves: MoveList,
    /// Add `positions` to the response. Allowed for up to 100,000 moves.
    pub include_positions: Option<bool>,
    /// Add `hint` to the response, if the game is still in progress.
    pub include_hint: Option<bool>,
}

/// `solved`: the puzzle is won. `fell`: the box fell, or both coins fell at once. `in_progress`:
/// neither has happened.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReplayOutcome {
    Solved,
    Fell,
    InProgress,
}

impl From<Outcome> for ReplayOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved => Self::Solved,
            Outcome::Fell => Self::Fell,
            Outcome::InProgress => Self::InProgress,
        }
    }
}

/// Where the moves led.
#[derive(Serialize, ToSchema)]
#[schema(as = Replay)]
pub struct ReplayResponse {
    pub outcome: ReplayOutcome,
    /// The moves played. Play stops at the first move that ends the game, which is counted.
    #[schema(value_type = u32)]
    pub steps: usize,
    /// Where the pieces end up: the box's one or three cells in reading order, or the two coins in
    /// the reading order of where they began.
    #[schema(value_type = Vec<CellResponse>)]
    pub cells: Cells,
    /// `cells` before the first move and after each one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Vec<CellResponse>>>)]
    pub positions: Option<Vec<Cells>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub hint: Option<SolveResponse>,
}

pub struct Replay;

impl Operation for Replay {
    type Request<P: PuzzleApi> = ReplayRequest<P>;
    type Response = ReplayResponse;

    const REQUEST_OUTLINE: &str = r#"{"grid": [...], "moves": "..."}"#;

    /// It stores a position for each move, and then serializes them all.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost {
            max_small_body_bytes: 64 * KIB,
            working_bytes: |body_bytes| (200 * body_bytes).min(10 * MIB),
            serializing_bytes: |body_bytes| 2 * body_bytes + (200 * body_bytes).min(16 * MIB),
        }
    }

    fn run<P: PuzzleApi>(
        request: ReplayRequest<P>,
        context: &Context,
    ) -> Result<ReplayResponse, Problem> {
        let puzzle = context.check_grid_size(request.grid)?;
        let moves = request.moves.0?;
        let include_positions = request.include_positions.unwrap_or_default();
        if include_positions && moves.len() > MAX_MOVES_WITH_POSITIONS {
            let detail =
                format!("include_positions allows at most {MAX_MOVES_WITH_POSITIONS} moves");
            return Err(Problem::new(Code::TooLarge, detail));
        }
        let (mut position, mut steps) = (puzzle.start(), 0);
        let mut positions = include_positions.then(|| vec![Cells::from(position)]);
        while position.outcome() == Outcome::InProgress
            && let Some(&direction) = moves.get(steps)
        {
            SearchError::check_cancelled(context.cancel)?;
            (position, steps) = (position.play(direction), steps + 1);
            if let Some(positions) = &mut positions {
                positions.push(Cells::from(position));
            }
        }
        let include_hint =
            request.include_hint.unwrap_or_default() && position.outcome() == Outcome::InProgress;
        let search = Search { include_moves: true, ..Search::default() };
        let hint = include_hint.then(|| solve_position(position, search, context)).transpose()?;
        Ok(ReplayResponse {
            outcome: position.outcome().into(),
            steps,
            cells: Cells::from(position),
            positions,
            hint,
        })
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Replay",
            summary: "Play moves, and get a hint",
            details: "Plays `moves` from the start. No limit on steps applies, and moves after \
                the end of the game are not played. `hint` is a solve from where the pieces end \
                up, with moves and no limit; it may be `unsolvable`."
                .into(),
            example_request: json!({
                "grid": P::EXAMPLE_GRID, "moves": P::EXAMPLE_MOVES, "include_hint": true
            }),
            field_ranges: &[],
            unprocessable_code: Some(Code::InvalidGrid),
        }
    }
}
