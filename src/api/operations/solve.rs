//! `POST /{puzzle}`: the fewest moves for one grid.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use utoipa::ToSchema;

use crate::api::cost::{Cost, MAX_SMALL_BODY_BYTES, MIB};
use crate::api::grid::ParsedPuzzle;
use crate::api::operation::{Context, Description, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::grid::Grid;
use crate::{Move, Position, Search, Solution};

/// A puzzle to solve.
#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[schema(bound = "")]
pub struct SolveRequest<Grid> {
    /// The rows, top first, with one character for each cell.
    #[schema(value_type = Vec<String>)]
    pub grid: Grid,
    /// Look no further than this many steps. By default Box Delivery has no limit, and Two Coins
    /// has a limit of 10. The largest value means no limit.
    pub max_steps: Option<u32>,
    /// Add `moves`, one shortest solution, to the response.
    pub include_moves: Option<bool>,
    /// Add `solution_count`, the number of shortest solutions, to the response.
    pub include_solution_count: Option<bool>,
    /// Add `grid`, the rows as they were read, to the response.
    pub include_grid: Option<bool>,
    /// Present only in a generated level, which has no step limit by default.
    #[schema(ignore)]
    seed: Option<IgnoredAny>,
}

impl<Grid> SolveRequest<Grid> {
    pub fn with_grid<Other>(self, grid: Other) -> SolveRequest<Other> {
        let Self { max_steps, include_moves, include_solution_count, include_grid, seed, .. } =
            self;
        SolveRequest { grid, max_steps, include_moves, include_solution_count, include_grid, seed }
    }
}

/// `solved`: `steps` is the fewest moves. `unsolvable`: there is no solution of any length.
/// `limit_reached`: there is none within `max_steps`, and a longer one may or may not exist.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SolutionStatus {
    Solved,
    Unsolvable,
    LimitReached,
}

/// The result of a search.
#[derive(Serialize, ToSchema)]
#[schema(as = Solution)]
pub struct SolveResponse {
    pub status: SolutionStatus,
    /// The fewest moves, or null unless the status is `solved`.
    #[schema(required)]
    pub steps: Option<u32>,
    /// One shortest solution, as the letters U (toward row 0), D, L (toward column 0) and R.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// How many different move sequences of the shortest length solve the puzzle. It is exact up to
    /// 2147483647, and stays at that value beyond it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_count: Option<u32>,
    /// The rows as they were read, with one character for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<String>>)]
    pub grid: Option<Rows>,
    #[serde(skip)]
    pub judge_output: i64,
}

/// Formatted one row at a time, since the strings of a thin grid are far larger than its bitmap.
pub struct Rows(pub Box<Grid>);

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_seq(self.0.format_rows())
    }
}

pub struct Solve;

impl Operation for Solve {
    type Request<P: PuzzleApi> = SolveRequest<ParsedPuzzle<P>>;
    type Response = SolveResponse;

    const REQUEST_OUTLINE: &str = r#"{"grid": [...]}"#;

    /// The working memory is the border tiles of a thin grid, or the pairs that a count may store.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost {
            max_small_body_bytes: MAX_SMALL_BODY_BYTES,
            working_bytes: |body_bytes| (200 * body_bytes).min(3 * MIB),
            serializing_bytes: |_| 0,
        }
    }

    fn run<P: PuzzleApi>(
        request: Self::Request<P>,
        context: &Context,
    ) -> Result<SolveResponse, Problem> {
        let puzzle = context.check_grid_size(request.grid)?;
        let default_max_steps = request.seed.map_or(P::DEFAULT_MAX_STEPS, |_| Search::UNLIMITED);
        let search = Search {
            max_steps: request.max_steps.unwrap_or(default_max_steps),
            include_moves: request.include_moves.unwrap_or_default(),
            include_solution_count: request.include_solution_count.unwrap_or_default(),
        };
        let grid =
            request.include_grid.unwrap_or_default().then(|| Rows(Box::new(puzzle.grid().clone())));
        Ok(SolveResponse { grid, ..solve_position(puzzle.start(), search, context)? })
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Solve",
            summary: "Find the fewest moves",
            details: format!(
                "{}\n\nSolved, unsolvable and over the limit are all 200 responses.",
                P::RULES
            ),
            example_request: json!({
                "grid": P::EXAMPLE_GRID, "include_moves": true, "include_solution_count": true
            }),
            field_ranges: &[],
            unprocessable_code: Some(Code::InvalidGrid),
        }
    }
}

pub fn solve_position<P: PuzzleApi>(
    position: Position<P>,
    search: Search,
    context: &Context,
) -> Result<SolveResponse, Problem> {
    let solution = position.solve(search, context.cancel)?;
    (context.on_search)(&solution);
    let steps = solution.steps();
    let (status, moves, solution_count) = match solution {
        Solution::Solved { moves, count, .. } => (SolutionStatus::Solved, moves, count),
        Solution::Unsolvable => (SolutionStatus::Unsolvable, None, None),
        Solution::LimitReached => (SolutionStatus::LimitReached, None, None),
    };
    let judge_output = steps.map_or(P::JUDGE_NO_SOLUTION.into(), i64::from);
    let moves = moves.map(Move::spell);
    Ok(SolveResponse { status, steps, moves, solution_count, grid: None, judge_output })
}
