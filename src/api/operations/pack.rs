//! `POST /{puzzle}/pack`: many new levels, no two of which have the same solution.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::generate::{COLUMNS, GenerateResponse, ROWS, SEED, STEPS, check_limit, resolve_seed};
use crate::api::cost::{Cost, MIB};
use crate::api::integer::{FieldRange, Integer};
use crate::api::operation::{Context, Description, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::{PackLevel, PackSpec};

const MIN_STEPS: FieldRange = FieldRange { name: "min_steps", ..STEPS };
const MAX_STEPS: FieldRange = FieldRange { name: "max_steps", ..STEPS };
const COUNT: FieldRange = FieldRange { name: "count", min: 1, max: 200 };

/// A pack of levels to search for.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PackRequest {
    /// Each level's height.
    #[schema(value_type = u32)]
    rows: Integer,
    /// Each level's width.
    #[schema(value_type = u32)]
    columns: Integer,
    /// The length of the shortest levels.
    #[schema(value_type = u32)]
    min_steps: Integer,
    /// The length of the longest levels.
    #[schema(value_type = u32)]
    max_steps: Integer,
    /// The number of levels.
    #[schema(value_type = u32)]
    count: Integer,
    /// In one release, the same request and seed give the same pack. By default a seed is drawn.
    #[schema(value_type = Option<u32>)]
    seed: Option<Integer>,
}

/// A generated pack.
#[derive(Serialize, ToSchema)]
#[schema(as = Pack)]
pub struct PackResponse {
    /// Sorted by `steps`. Each one's `seed` and `steps` make `generate` return it again.
    levels: Vec<GenerateResponse>,
    /// The seed that was sent or drawn, which gives this pack again.
    seed: u32,
}

pub struct Pack;

impl Operation for Pack {
    type Request<P: PuzzleApi> = PackRequest;
    type Response = PackResponse;

    const REQUEST_OUTLINE: &str =
        r#"{"rows": 10, "columns": 10, "min_steps": 5, "max_steps": 20, "count": 16}"#;
    const TIMEOUT_ADVICE: Option<&str> =
        Some("the command `gridstep pack` makes the same pack with no timeout");

    /// One search, and the levels with their JSON. Runtime is independent of body size, so no body
    /// is small.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost { max_small_body_bytes: 0, working_bytes: |_| 16 * MIB, serializing_bytes: |_| 0 }
    }

    fn is_long_job(_: &[u8]) -> bool {
        true
    }

    fn run<P: PuzzleApi>(request: PackRequest, context: &Context) -> Result<PackResponse, Problem> {
        let spec = PackSpec {
            rows: check_limit(ROWS, &request.rows)?,
            columns: check_limit(COLUMNS, &request.columns)?,
            min_steps: MIN_STEPS.check(&request.min_steps)?,
            max_steps: MAX_STEPS.check(&request.max_steps)?,
            count: check_limit(COUNT, &request.count)?,
            seed: resolve_seed(request.seed.map(|seed| SEED.check(&seed)).transpose()?),
        };
        let levels = crate::generate_pack::<P>(spec, context.cancel)?
            .into_iter()
            .map(|PackLevel { level, seed }| GenerateResponse::new(level, seed))
            .collect();
        Ok(PackResponse { levels, seed: spec.seed })
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Pack",
            summary: "Make a pack of levels",
            details: "Returns exactly `count` levels, each with the guarantees of `generate`. The \
                numbers of levels of any two lengths in the range differ by at most one. No \
                solution is equal to another, or to a rotation or reflection of it. If a length \
                has too few such levels, the response is `no_level_found`."
                .into(),
            example_request: json!({
                "rows": 7, "columns": 7, "min_steps": 4, "max_steps": 5, "count": 2, "seed": 1
            }),
            field_ranges: &[ROWS, COLUMNS, MIN_STEPS, MAX_STEPS, COUNT, SEED],
            unprocessable_code: Some(Code::NoLevelFound),
        }
    }
}
