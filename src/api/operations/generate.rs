//! `POST /{puzzle}/generate`: one new level.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::api::BodyParser;
use crate::api::cost::{Cost, MIB};
use crate::api::integer::{FieldRange, Integer, MAX_INTEGER};
use crate::api::operation::{Context, Description, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::{GenerateError, Level, LevelSpec, Move, Puzzle, TwoCoins};

pub const ROWS: FieldRange = FieldRange { name: "rows", min: 1, max: LevelSpec::MAX_SIDE };
pub const COLUMNS: FieldRange = FieldRange { name: "columns", ..ROWS };
pub const STEPS: FieldRange = FieldRange { name: "steps", min: 1, max: MAX_INTEGER };
pub const SEED: FieldRange = FieldRange { name: "seed", min: 0, max: MAX_INTEGER };

/// A level to search for.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateRequest {
    /// The level's height.
    #[schema(value_type = u32)]
    rows: Integer,
    /// The level's width.
    #[schema(value_type = u32)]
    columns: Integer,
    /// The fewest moves that the level must need. By default it is the longest that the search finds.
    #[schema(value_type = Option<u32>)]
    steps: Option<Integer>,
    /// In one release, the same request and seed give the same level. By default a seed is drawn.
    #[schema(value_type = Option<u32>)]
    seed: Option<Integer>,
}

/// A generated level.
#[derive(Serialize, ToSchema)]
#[schema(as = Level)]
pub struct GenerateResponse {
    /// The rows, top first, with one character for each cell.
    pub grid: Vec<String>,
    /// The fewest moves that it needs.
    #[schema(value_type = u32)]
    pub steps: usize,
    /// Its only shortest solution, as the letters U, D, L and R.
    pub moves: String,
    /// The seed that was sent or drawn, which gives this level again.
    pub seed: u32,
}

impl GenerateResponse {
    pub fn new(Level { puzzle, moves }: Level<impl Puzzle>, seed: u32) -> Self {
        Self { grid: puzzle.rows().collect(), steps: moves.len(), moves: Move::spell(moves), seed }
    }
}

pub struct Generate;

impl Operation for Generate {
    type Request<P: PuzzleApi> = GenerateRequest;
    type Response = GenerateResponse;

    const REQUEST_OUTLINE: &str = r#"{"rows": 10, "columns": 10}"#;

    /// Runtime is independent of body size, so no body is small.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost { max_small_body_bytes: 0, working_bytes: |_| 8 * MIB, serializing_bytes: |_| 0 }
    }

    /// With no `steps`, the search uses all of its tries.
    fn is_long_job(body: &[u8]) -> bool {
        let request = BodyParser::default().parse_json::<Self, TwoCoins>(body.to_vec());
        request.is_ok_and(|request| request.steps.is_none())
    }

    fn run<P: PuzzleApi>(
        request: GenerateRequest,
        context: &Context,
    ) -> Result<GenerateResponse, Problem> {
        let spec = LevelSpec {
            rows: check_limit(ROWS, &request.rows)?,
            columns: check_limit(COLUMNS, &request.columns)?,
            steps: request.steps.map(|steps| STEPS.check(&steps)).transpose()?,
            seed: resolve_seed(request.seed.map(|seed| SEED.check(&seed)).transpose()?),
        };
        Ok(GenerateResponse::new(crate::generate::<P>(spec, context.cancel)?, spec.seed))
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Generate",
            summary: "Make a level",
            details: "The level needs exactly `steps` moves, has exactly one shortest solution, \
                and has no ground or empty cell that play can never touch. A map has one goal, \
                and a board takes longer than either coin's own way out. The search takes a few \
                seconds at most."
                .into(),
            example_request: json!({"rows": 6, "columns": 6, "steps": 5, "seed": 1}),
            field_ranges: &[ROWS, COLUMNS, STEPS, SEED],
            unprocessable_code: Some(Code::NoLevelFound),
        }
    }
}

/// Like [`FieldRange::check`], but a value over the maximum is `too_large`.
pub fn check_limit(range: FieldRange, value: &Integer) -> Result<u32, Problem> {
    range.check(value).map_err(|problem| {
        if value.exceeds(range.max) {
            Problem::new(Code::TooLarge, problem.detail)
        } else {
            problem
        }
    })
}

/// Draws a seed if none was given.
pub fn resolve_seed(seed: Option<u32>) -> u32 {
    seed.unwrap_or_else(|| fastrand::u32(SEED.min..=SEED.max))
}

impl From<GenerateError> for Problem {
    fn from(error: GenerateError) -> Self {
        let code = match error {
            GenerateError::BadSize | GenerateError::BadStepRange => Code::MalformedRequest,
            GenerateError::NoLevelFound { .. } | GenerateError::TooFewLevels { .. } => {
                Code::NoLevelFound
            }
            GenerateError::Cancelled => Code::DeadlineExceeded,
        };
        let mut problem = Self::new(code, error.to_string());
        problem.nearest_steps = error.get_nearest_steps();
        problem
    }
}
