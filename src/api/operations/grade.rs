//! `POST /{puzzle}/grade`: a verdict for each of many attempts at one level.

use foldhash::HashMap;
use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use serde_json::value::to_raw_value;
use utoipa::ToSchema;

use crate::api::bounded::{MAX_ENTRIES, check_entry_count};
use crate::api::cost::{Cost, KIB, MIB};
use crate::api::grid::ParsedPuzzle;
use crate::api::move_lists::Attempts;
use crate::api::operation::{Context, Description, FieldRange, Operation};
use crate::api::problem::{Code, Problem};
use crate::api::puzzles::PuzzleApi;
use crate::{Grader, Puzzle, Search, Verdict};

/// A puzzle, and attempts at it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, bound = "P: Puzzle")]
#[schema(bound = "")]
pub struct GradeRequest<P> {
    /// The rows, top first, with one character for each cell.
    #[schema(value_type = Vec<String>)]
    pub grid: ParsedPuzzle<P>,
    /// Each is the letters U, D, L and R, or the words up, down, left and right, in any case. White
    /// space and commas separate them.
    #[schema(value_type = Vec<String>)]
    pub attempts: Attempts,
    /// A win in more steps than this is `over_limit`. By default there is no limit.
    pub max_steps: Option<u32>,
}

/// The first that applies. `invalid`: it is not a list of moves, so nothing was played. `fell`: the game
/// was lost. `unfinished`: it is still in progress. `extra_moves`: it was won, but moves follow.
/// `over_limit`: it was won in more than `max_steps`. `longer`: it was won in more than the fewest
/// steps. `shortest`: it was won in the fewest.
#[derive(PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum GradeVerdict {
    Invalid,
    Fell,
    Unfinished,
    ExtraMoves,
    OverLimit,
    Longer,
    Shortest,
}

/// The result of one attempt.
#[derive(PartialEq, Eq, Hash, Serialize, ToSchema)]
#[schema(as = Grade)]
pub struct GradeResult {
    verdict: GradeVerdict,
    /// The moves played. Play stops at the first move that ends the game, which is counted.
    #[schema(value_type = u32)]
    steps: usize,
    /// The fewest moves to win from where those end, whatever the limit, or null if there is no way.
    #[schema(required)]
    steps_left: Option<u32>,
    /// The index, from 0, of the first move played that leaves every shortest solution. It is absent
    /// if there is no such move, or no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u32>)]
    first_mistake: Option<usize>,
    /// The letter of a move that, in place of the first mistake, stays on a shortest solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    better_move: Option<char>,
    /// Why the attempt is `invalid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
}

impl From<crate::Grade> for GradeResult {
    fn from(grade: crate::Grade) -> Self {
        let crate::Grade { verdict, steps, steps_left, first_mistake } = grade;
        let verdict = match verdict {
            Verdict::Invalid(_) => GradeVerdict::Invalid,
            Verdict::Fell => GradeVerdict::Fell,
            Verdict::Unfinished => GradeVerdict::Unfinished,
            Verdict::ExtraMoves => GradeVerdict::ExtraMoves,
            Verdict::OverLimit => GradeVerdict::OverLimit,
            Verdict::Longer => GradeVerdict::Longer,
            Verdict::Shortest => GradeVerdict::Shortest,
        };
        let better_move = first_mistake.map(|mistake| mistake.better_move.letter());
        let first_mistake = first_mistake.map(|mistake| mistake.index);
        Self { verdict, steps, steps_left, first_mistake, better_move, detail: None }
    }
}

/// The grades of some attempts.
#[derive(Serialize, ToSchema)]
#[schema(as = Grades)]
pub struct GradeResponse {
    /// The fewest moves to win from the start, whatever the limit, or null if there is no way.
    #[schema(required)]
    pub fewest_steps: Option<u32>,
    /// One for each attempt, in the order of the request.
    #[serde(serialize_with = "serialize_memoized")]
    pub results: Vec<GradeResult>,
}

/// Many attempts have equal results, and copying a result's JSON is faster than writing it again.
fn serialize_memoized<S: Serializer>(results: &[GradeResult], json: S) -> Result<S::Ok, S::Error> {
    let (mut cache, mut array) = (HashMap::default(), json.serialize_seq(Some(results.len()))?);
    for result in results {
        let serialize = || to_raw_value(result).expect("a result is plain data");
        array.serialize_element(cache.entry(result).or_insert_with(serialize))?;
    }
    array.end()
}

pub struct Grade;

impl Operation for Grade {
    type Request<P: PuzzleApi> = GradeRequest<P>;
    type Response = GradeResponse;

    const REQUEST_OUTLINE: &str = r#"{"grid": [...], "attempts": ["...", ...]}"#;

    /// The working memory is the state graph, and one result for each attempt. On a tied board each
    /// attempt can need its own searches, so only a short body is small.
    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Cost {
            max_small_body_bytes: 4 * KIB,
            working_bytes: |body_bytes| MIB + (300 * body_bytes).min(22 * MIB),
            serializing_bytes: |_| 0,
        }
    }

    fn run<P: PuzzleApi>(
        request: GradeRequest<P>,
        context: &Context,
    ) -> Result<GradeResponse, Problem> {
        let puzzle = context.check_grid_size(request.grid)?;
        check_entry_count(request.attempts.iter().len(), "attempts")?;
        let max_steps = request.max_steps.unwrap_or(Search::UNLIMITED);
        let mut grader = Grader::new(&puzzle, context.cancel)?;
        let mut results = Vec::with_capacity(request.attempts.iter().len());
        for attempt in request.attempts.iter() {
            let result = grader.grade_moves(attempt.unwrap_or_default(), max_steps)?.into();
            results.push(match attempt {
                Ok(_) => result,
                Err(error) => GradeResult {
                    verdict: GradeVerdict::Invalid,
                    detail: Some(error.to_string()),
                    ..result
                },
            });
        }
        Ok(GradeResponse { fewest_steps: grader.fewest_steps(), results })
    }

    fn describe<P: PuzzleApi>() -> Description {
        Description {
            name: "Grade",
            summary: "Grade many attempts at one level",
            details: "Each attempt gets a verdict, the moves left from where it ends, and its \
                first mistake. A bad attempt never fails the others."
                .into(),
            example_request: json!({
                "grid": P::EXAMPLE_GRID, "attempts": ["RD", "RR", "RLRD", "RLRR"]
            }),
            field_ranges: &[FieldRange { name: "attempts", min: 0, max: MAX_ENTRIES }],
            unprocessable_code: Some(Code::InvalidGrid),
        }
    }
}
