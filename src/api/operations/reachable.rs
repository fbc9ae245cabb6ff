//! `POST /{puzzle}/reachable`: the cells that play can touch.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::api::cost::{Cost, MIB};
use crate::api::grid::ParsedPuzzle;
use crate::api::operation::{Context, Description, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::reachable::find_reachable_cells;
use crate::{Cell, Puzzle};

/// A puzzle whose reachable cells to find.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, bound = "P: Puzzle")]
#[schema(bound = "")]
pub struct ReachableRequest<P> {
    /// The rows, top first, with one character for each cell.
    #[schema(value_type = Vec<String>)]
    pub grid: ParsedPuzzle<P>,
}

/// The cells that play can touch.
#[derive(Serialize, ToSchema)]
#[schema(as = Reachable)]
pub struct ReachableResponse {
    /// The grid's rows, with `1` for each cell that a piece can cover and `0` for the others.
    reachable: Vec<String>,
}

pub struct Reachable;

impl Operation for Reachable {
    type Request<P: PuzzleApi> = ReachableRequest<P>;
    type Response = ReachableResponse;

    const REQUEST_OUTLINE: &str = r#"{"grid": [...]}"#;

    /// The working memory is one bit for each position, and the queue.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost {
            max_small_body_bytes: P::MAX_REACHABLE_CELLS / 4,
            working_bytes: |body_bytes| {
                P::count_max_positions(body_bytes).saturating_mul(16).min(32 * MIB)
            },
            serializing_bytes: |_| 0,
        }
    }

    fn run<P: PuzzleApi>(
        request: ReachableRequest<P>,
        context: &Context,
    ) -> Result<ReachableResponse, Problem> {
        let max_cells = context.max_cells.min(P::MAX_REACHABLE_CELLS);
        let puzzle = Context { max_cells, ..*context }.check_grid_size(request.grid)?;
        let (size, cells) = (puzzle.grid().size, find_reachable_cells(&puzzle, context.cancel)?);
        let format_row = |row| {
            (0..size.column)
                .map(|column| if cells.get(Cell { row, column }) { '1' } else { '0' })
                .collect()
        };
        Ok(ReachableResponse { reachable: (0..size.row).map(format_row).collect() })
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Reachable",
            summary: "Find the cells that play can touch",
            details: format!(
                "Marks each cell that a piece covers in some position that play can reach without \
                 losing. The others play no part in the level. A grid with more than {} cells is \
                 refused as `too_large`.",
                P::MAX_REACHABLE_CELLS
            ),
            example_request: json!({"grid": P::EXAMPLE_GRID}),
            field_ranges: &[],
            unprocessable_code: Some(Code::InvalidGrid),
        }
    }
}
