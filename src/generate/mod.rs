//! Generating levels, by simulated annealing on the solver.

mod anneal;
mod error;
mod level;
pub mod mutate;
pub mod pack;
pub mod random;

use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::generator_rules::GeneratorRules;
use crate::puzzle::Puzzle;
use crate::reachable::block_unreachable_cells;
use crate::solution::SearchError;
pub use error::GenerateError;
pub use level::Level;

/// For an impossible length, the search only has to supply `nearest_steps`, so it gets this
/// fraction of the tries.
const IMPOSSIBLE_TRIES_DIVISOR: u32 = 256;

/// The level to search for. In one release, equal specifications give equal levels on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelSpec {
    pub rows: u32,
    pub columns: u32,
    /// The length of its shortest solution. With `None`, it is the longest that the search finds.
    pub steps: Option<u32>,
    pub seed: u32,
}

impl LevelSpec {
    /// The maximum of `rows` and of `columns`.
    pub const MAX_SIDE: u32 = 64;
}

/// Generates a level of the specified size and length, with one shortest solution.
///
/// It has at least one wrong turn, and no open cell that play can never touch. A map has one goal,
/// and a board takes longer than either coin's own way out. The search stops after a fixed number
/// of tries, which take a second or two.
///
/// ```
/// use gridstep::{BoxDelivery, Cancel, Level, LevelSpec, Puzzle};
///
/// let spec = LevelSpec { rows: 8, columns: 10, steps: Some(20), seed: 1 };
/// let Level { puzzle, moves } = gridstep::generate::<BoxDelivery>(spec, &Cancel::default())?;
/// assert_eq!((puzzle.rows().count(), moves.len()), (8, 20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate<P: Puzzle>(spec: LevelSpec, cancel: &Cancel) -> Result<Level<P>, GenerateError> {
    search_level(spec, cancel)?.level
}

/// A search that was valid and not cancelled.
pub struct FinishedSearch<P> {
    seed: u32,
    used_tries: u32,
    /// The only error is [`GenerateError::NoLevelFound`].
    level: Result<Level<P>, GenerateError>,
}

pub fn search_level<P: Puzzle>(
    spec: LevelSpec,
    cancel: &Cancel,
) -> Result<FinishedSearch<P>, GenerateError> {
    let LevelSpec { rows, columns, steps: target_steps, seed } = spec;
    let size = check_size(rows, columns)?;
    let is_impossible =
        target_steps.is_some_and(|steps| !P::Generator::get_step_bounds(size).contains(&steps));
    let mut schedule = P::Generator::get_schedule(rows * columns);
    if is_impossible {
        schedule.max_tries /= IMPOSSIBLE_TRIES_DIVISOR;
    }
    let to_cancelled = |_: SearchError| GenerateError::Cancelled;
    let (nearest, used_tries) =
        anneal::find_nearest_level::<P>(size, target_steps, seed, schedule, cancel)
            .map_err(to_cancelled)?;
    let nearest_steps = nearest.as_ref().map(Level::count_steps);
    let level = match nearest {
        Some(Level { puzzle, moves })
            if target_steps.is_none() || target_steps == nearest_steps =>
        {
            let puzzle = block_unreachable_cells(&puzzle, cancel).map_err(to_cancelled)?;
            Ok(Level { puzzle, moves })
        }
        _ => Err(GenerateError::NoLevelFound { target_steps, nearest_steps, is_impossible }),
    };
    Ok(FinishedSearch { seed, used_tries, level })
}

fn check_size(rows: u32, columns: u32) -> Result<Cell, GenerateError> {
    let is_valid = [rows, columns].iter().all(|side| (1..=LevelSpec::MAX_SIDE).contains(side));
    is_valid.ok_or(GenerateError::BadSize)?;
    Ok(Cell { row: rows.cast_signed(), column: columns.cast_signed() })
}
