//! Packs: many levels, no two of which have the same solution.
//!
//! Each length has its own infinite sequence of seeds, and takes the first levels from it whose
//! solutions are new. So the pack does not depend on how many searches run at once.

use fastrand::Rng;
use foldhash::HashSet;

use super::{FinishedSearch, GenerateError, Level, LevelSpec, check_size, generate, search_level};
use crate::cancel::Cancel;
use crate::generator_rules::GeneratorRules;
use crate::moves::Move;
use crate::puzzle::Puzzle;

/// A length has run out when the tries since its last new level add up to this many full searches.
const MAX_FAILED_SEARCHES: u32 = 2;

/// The pack to search for. In one release, equal specifications give equal packs on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackSpec {
    pub rows: u32,
    pub columns: u32,
    pub min_steps: u32,
    pub max_steps: u32,
    /// The number of levels.
    pub count: u32,
    pub seed: u32,
}

/// One level of a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackLevel<P> {
    pub level: Level<P>,
    /// With the level's size and length, this seed makes [`generate`] return the same level.
    pub seed: u32,
}

pub type LevelSpecs = Box<dyn Iterator<Item = LevelSpec>>;

/// Generates `count` levels, sorted by length. The numbers of levels of any two lengths in the range
/// differ by at most one, and no solution is equal to another, or to a rotation or reflection of it.
///
/// ```
/// use gridstep::{Cancel, PackSpec, TwoCoins};
///
/// let spec = PackSpec { rows: 9, columns: 9, min_steps: 6, max_steps: 10, count: 3, seed: 1 };
/// let pack = gridstep::generate_pack::<TwoCoins>(spec, &Cancel::default())?;
/// assert!(pack.iter().map(|entry| entry.level.moves.len()).eq([6, 8, 10]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate_pack<P: Puzzle>(
    spec: PackSpec,
    cancel: &Cancel,
) -> Result<Vec<PackLevel<P>>, GenerateError> {
    let mut levels = Vec::new();
    let search_all = |specs: LevelSpecs| specs.map(|spec| search_level(spec, cancel));
    stream_pack(spec, search_all, |level| {
        levels.push(level);
        Ok::<_, GenerateError>(())
    })?;
    Ok(levels)
}

/// Passes each level to `on_level` in order. `search_all` must apply [`search_level`] lazily and
/// keep the order, and may work ahead on other threads.
pub fn stream_pack<P, Searches, E>(
    spec: PackSpec,
    search_all: impl Fn(LevelSpecs) -> Searches,
    mut on_level: impl FnMut(PackLevel<P>) -> Result<(), E>,
) -> Result<(), E>
where
    P: Puzzle,
    Searches: Iterator<Item = Result<FinishedSearch<P>, GenerateError>>,
    E: From<GenerateError>,
{
    spec.check::<P>()?;
    let max_wasted_tries =
        MAX_FAILED_SEARCHES * P::Generator::get_schedule(spec.rows * spec.columns).max_tries;
    // One search for each level is certain to be needed. As one sequence, these can run in parallel
    // even if each length has a single level.
    let first_specs = (spec.list_quotas())
        .flat_map(move |(steps, count)| spec.list_level_specs(steps).take(count as usize));
    let mut first_searches = search_all(Box::new(first_specs));

    for (steps, required_count) in spec.list_quotas() {
        let retry_specs = spec.list_level_specs(steps).skip(required_count as usize);
        let mut searches = (first_searches.by_ref().take(required_count as usize))
            .chain(search_all(Box::new(retry_specs)));
        let mut solution_hashes = HashSet::default();
        let (mut found_count, mut wasted_tries) = (0, 0);
        while found_count < required_count {
            let FinishedSearch { seed, used_tries, level } =
                searches.next().expect("the retries are infinite")?;
            match level {
                Ok(level) if solution_hashes.insert(hash_solution(&level.moves)) => {
                    (found_count, wasted_tries) = (found_count + 1, 0);
                    on_level(PackLevel { level, seed })?;
                }
                _ if wasted_tries + used_tries < max_wasted_tries => {
                    wasted_tries += used_tries;
                }
                level => {
                    let error = level.err().filter(|_| found_count == 0);
                    let nearest_steps = error.and_then(GenerateError::get_nearest_steps);
                    return Err(E::from(GenerateError::TooFewLevels {
                        steps,
                        found_count,
                        required_count,
                        nearest_steps,
                    }));
                }
            }
        }
    }
    Ok(())
}

impl PackSpec {
    /// An impossible length fails here, before any time is spent on the shorter ones.
    fn check<P: Puzzle>(self) -> Result<(), GenerateError> {
        let Self { rows, columns, min_steps, max_steps, seed, .. } = self;
        let size = check_size(rows, columns)?;
        (min_steps <= max_steps).ok_or(GenerateError::BadStepRange)?;
        for steps in [min_steps, max_steps] {
            if !P::Generator::get_step_bounds(size).contains(&steps) {
                let spec = LevelSpec { rows, columns, steps: Some(steps), seed };
                generate::<P>(spec, &Cancel::default())?;
            }
        }
        Ok(())
    }

    /// Each length with its number of levels. The remainder of `count` is spread evenly from
    /// `max_steps` down to `min_steps`.
    fn list_quotas(self) -> impl Iterator<Item = (u32, u32)> {
        let span = self.max_steps - self.min_steps;
        let (quotient, remainder) = (self.count / (span + 1), self.count % (span + 1));
        let mut counts = vec![quotient; span as usize + 1];
        for index in 0..remainder {
            counts[(span - index * span / (remainder - 1).max(1)) as usize] += 1;
        }
        (self.min_steps..).zip(counts)
    }

    /// Every seed fits the API's `int32`.
    fn list_level_specs(self, steps: u32) -> impl Iterator<Item = LevelSpec> {
        let Self { rows, columns, seed, .. } = self;
        let mut rng = Rng::with_seed(u64::from(steps) << u32::BITS | u64::from(seed));
        std::iter::repeat_with(move || LevelSpec {
            rows,
            columns,
            steps: Some(steps),
            seed: rng.i32(0..).cast_unsigned(),
        })
    }
}

/// Equal for a solution's rotations and reflections, and on every platform. A collision, which takes
/// over 27 moves, only makes the pack skip a level.
fn hash_solution(moves: &[Move]) -> u64 {
    let get_axis = |direction| usize::from(matches!(direction, Move::Left | Move::Right));
    let mut first_on_axis = [None; 2];
    moves.iter().fold(0, |hash: u64, &direction| {
        let axis = get_axis(direction);
        let is_second_axis = axis != get_axis(moves[0]);
        let is_reversed = direction != *first_on_axis[axis].get_or_insert(direction);
        hash.wrapping_mul(5).wrapping_add(2 * u64::from(is_second_axis) + u64::from(is_reversed))
    })
}
