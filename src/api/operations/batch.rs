//! `POST /{puzzle}/batch`: many solves in one request.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use utoipa::openapi::{ArrayBuilder, Ref};

use super::solve::{Solve, SolveRequest, SolveResponse};
use crate::api::bounded::{MAX_ENTRIES, check_entry_count};
use crate::api::cost::{Cost, KIB, MIB};
use crate::api::grid::ParsedPuzzle;
use crate::api::operation::{Context, Description, FieldRange, Operation};
use crate::api::problem::Problem;
use crate::api::puzzles::PuzzleApi;
use crate::{Puzzle, SearchError};

/// Puzzles to solve in one request.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, bound = "P: Puzzle")]
#[schema(bound = "")]
pub struct BatchRequest<P> {
    #[schema(schema_with = build_puzzles_schema)]
    pub puzzles: Vec<SolveRequest<ParsedPuzzle<P>>>,
}

fn build_puzzles_schema() -> ArrayBuilder {
    ArrayBuilder::new()
        .description(Some("The puzzles, each with its own options."))
        .items(Ref::from_schema_name("SolveRequest"))
}

/// One puzzle's result: exactly one of `solution` and `error`.
#[derive(Serialize, ToSchema)]
pub struct BatchResult {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    solution: Option<SolveResponse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<Problem>,
}

impl From<Result<SolveResponse, Problem>> for BatchResult {
    fn from(result: Result<SolveResponse, Problem>) -> Self {
        match result {
            Ok(solution) => Self { solution: Some(solution), error: None },
            Err(problem) => Self { solution: None, error: Some(problem) },
        }
    }
}

/// The results of a batch.
#[derive(Serialize, ToSchema)]
#[schema(as = Batch)]
pub struct BatchResponse {
    /// One for each puzzle, in the order of the request.
    pub results: Vec<BatchResult>,
}

pub struct Batch;

impl Operation for Batch {
    type Request<P: PuzzleApi> = BatchRequest<P>;
    type Response = BatchResponse;

    const REQUEST_OUTLINE: &str = r#"{"puzzles": [{"grid": [...]}, ...]}"#;

    /// The working memory is one result for each entry.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost {
            max_small_body_bytes: 64 * KIB,
            working_bytes: |body_bytes| (200 * body_bytes).min(10 * MIB),
            serializing_bytes: |_| 0,
        }
    }

    fn run<P: PuzzleApi>(
        request: BatchRequest<P>,
        context: &Context,
    ) -> Result<BatchResponse, Problem> {
        check_entry_count(request.puzzles.len(), "puzzles")?;
        let mut results = Vec::with_capacity(request.puzzles.len());
        for puzzle in request.puzzles {
            results.push(BatchResult::from(Solve::run(puzzle, context)));
            SearchError::check_cancelled(context.cancel)?;
        }
        Ok(BatchResponse { results })
    }

    fn describe<P: PuzzleApi>() -> Description {
        let grid = P::EXAMPLE_GRID;
        Description {
            name: "Batch",
            summary: "Solve many puzzles at once",
            details: "A grid that is invalid or too large fails only its own entry. A malformed \
                entry, or a timeout, fails the whole request."
                .into(),
            example_request: json!({
                "puzzles": [{"grid": grid}, {"grid": grid, "max_steps": 1}, {"grid": [grid[0], "?"]}]
            }),
            field_ranges: &[FieldRange { name: "puzzles", min: 0, max: MAX_ENTRIES }],
            unprocessable_code: None,
        }
    }
}
