//! `POST /{puzzle}/positions`: the table of every position of a level.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::api::cells::{CellResponse, Cells};
use crate::api::cost::{Cost, MAX_SMALL_BODY_BYTES, MIB};
use crate::api::grid::ParsedPuzzle;
use crate::api::operation::{Context, Description, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::positions::iterate_positions;
use crate::{Move, Node, Puzzle};

const MAX_POSITIONS: u32 = 100_000;
/// One position's part of the search, its entry, and its JSON.
const BYTES_PER_POSITION: usize = 390;

/// A puzzle whose positions to list.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, bound = "P: Puzzle")]
#[schema(bound = "")]
pub struct PositionsRequest<P> {
    /// The rows, top first, with one character for each cell.
    #[schema(value_type = Vec<String>)]
    pub grid: ParsedPuzzle<P>,
}

/// The index of the position that each move leads to. A move that loses is left out, as is every
/// move from a won position.
#[derive(Serialize, ToSchema)]
pub struct NextPositions {
    #[serde(skip_serializing_if = "Option::is_none")]
    up: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    down: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    right: Option<u32>,
}

/// A position that play can reach without losing.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub struct PositionEntry {
    /// Where the pieces are, as in a replay.
    #[schema(value_type = Vec<CellResponse>)]
    cells: Cells,
    /// The fewest moves to win: 0 if the game is won, and null at a dead end.
    #[schema(required)]
    steps_left: Option<u32>,
    next: NextPositions,
}

impl<P: Puzzle> From<Node<'_, P>> for PositionEntry {
    fn from(node: Node<P>) -> Self {
        let [up, down, left, right] = Move::ALL.map(|direction| node.next(direction));
        let next = NextPositions { up, down, left, right };
        Self { cells: Cells::from(node.position), steps_left: node.steps_left, next }
    }
}

/// Every position of a level.
#[derive(Serialize, ToSchema)]
#[schema(as = Positions)]
pub struct PositionsResponse {
    /// The start is first.
    pub positions: Vec<PositionEntry>,
}

pub struct Positions;

impl Operation for Positions {
    type Request<P: PuzzleApi> = PositionsRequest<P>;
    type Response = PositionsResponse;

    const REQUEST_OUTLINE: &str = r#"{"grid": [...]}"#;

    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost {
            max_small_body_bytes: MAX_SMALL_BODY_BYTES,
            working_bytes: |_| 0,
            serializing_bytes: |body_bytes| {
                MIB + BYTES_PER_POSITION
                    * P::count_max_positions(body_bytes).min(MAX_POSITIONS as usize)
            },
        }
    }

    fn run<P: PuzzleApi>(
        request: PositionsRequest<P>,
        context: &Context,
    ) -> Result<PositionsResponse, Problem> {
        let puzzle = context.check_grid_size(request.grid)?;
        let nodes = iterate_positions(&puzzle, MAX_POSITIONS, context.cancel)?;
        Ok(PositionsResponse { positions: nodes.map(Into::into).collect() })
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Positions",
            summary: "List every position of a level",
            details: format!(
                "Lists each position that play can reach without losing, with its moves left and \
                 where each move leads. A game can ship this table for hints and dead ends. A \
                 level with more than {MAX_POSITIONS} positions is refused as `too_large`."
            ),
            example_request: json!({"grid": P::EXAMPLE_GRID}),
            field_ranges: &[],
            unprocessable_code: Some(Code::InvalidGrid),
        }
    }
}
