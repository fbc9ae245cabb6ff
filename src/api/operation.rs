//! What each operation supplies to the server, the command and the OpenAPI document.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use super::cost::Cost;
use super::grid::ParsedPuzzle;
pub use super::integer::{FieldRange, MAX_INTEGER};
use super::problem::{Code, Problem};
use super::puzzles::PuzzleApi;
use crate::{Cancel, Solution};

/// One operation, written once for both puzzles.
pub trait Operation: 'static {
    type Request<P: PuzzleApi>: DeserializeOwned + ToSchema;
    type Response: Serialize + ToSchema;

    /// Shown in the error for a body that does not resemble the request.
    const REQUEST_OUTLINE: &str;

    /// Added to the error for a job that passes the run timeout.
    const TIMEOUT_ADVICE: Option<&str> = None;

    fn estimate_cost<P: PuzzleApi>() -> Cost;

    /// Whether a short UTF-8 body asks for a job that is known to run for seconds. It is cheap.
    fn is_long_job(_body: &[u8]) -> bool {
        false
    }

    /// This blocks.
    fn run<P: PuzzleApi>(
        request: Self::Request<P>,
        context: &Context,
    ) -> Result<Self::Response, Problem>;

    fn describe<P: PuzzleApi>() -> Description;
}

/// What the caller of an operation decides.
pub struct Context<'a> {
    pub max_cells: usize,
    /// Called with the result of each search that finishes.
    pub on_search: &'a dyn Fn(&Solution),
    pub cancel: &'a Cancel,
}

impl<'a> Context<'a> {
    /// No limit on cells, and no metrics.
    pub fn new(cancel: &'a Cancel) -> Self {
        Self { max_cells: usize::MAX, on_search: &|_| {}, cancel }
    }

    pub fn check_grid_size<P: PuzzleApi>(&self, grid: ParsedPuzzle<P>) -> Result<P, Problem> {
        let puzzle = grid.0?;
        let (cell_count, max_cells) = (puzzle.grid().cell_count(), self.max_cells);
        if cell_count > max_cells {
            let detail =
                format!("a grid may have at most {max_cells} cells, but this has {cell_count}");
            return Err(Problem::new(Code::TooLarge, detail));
        }
        Ok(puzzle)
    }
}

/// An operation's entry in the OpenAPI document.
pub struct Description {
    /// Determines the path, the request's schema name and the method in a generated client.
    pub name: &'static str,
    pub summary: &'static str,
    pub details: String,
    /// The document runs it to get the example response.
    pub example_request: Value,
    /// For the fields other than `grid` and `max_steps`, which every operation limits alike.
    pub field_ranges: &'static [FieldRange],
    /// The code of its 422 response, if it has one.
    pub unprocessable_code: Option<Code>,
}
