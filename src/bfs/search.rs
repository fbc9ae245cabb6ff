//! The search: beam searches for any path, then an exact pass for a shorter one.
//!
//! All are passes of the same BFS. A beam search retains only the few tiles nearest a goal, so its
//! cost is proportional to the path's length and not to the grid's area. If its path meets the
//! heuristic's lower bound, it is optimal. Otherwise it is the incumbent: an upper bound for the
//! exact pass.

use fearless_simd::{Level, Simd, dispatch};

use super::frontier::BitParallelBfs;
use super::goals::{self, Goals};
use super::heuristic::GoalBounds;
use super::pass::{self, PassCallback, PassLimits, PassResult, PendingStates};
use super::piece::{Piece, Start};
use super::result::SearchResult;
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::grid::Bitmap;
use crate::solution::{NoPath, Search, SearchError};

/// On a grid narrower than this, the whole frontier is hardly wider than a beam.
const BEAM_SEARCH_MIN_SIDE: i32 = 96;
/// The exact pass's first cost bound exceeds the lower bound by this. With less, too many tiles
/// straddle a bound and are processed twice.
const INITIAL_BOUND_INCREMENT: u32 = 64;
/// The reverse BFS from the goals may visit one tile in this many, a fraction of a percent of the
/// work of an exact pass, plus a base that is enough for a small enclosed region.
const TILES_PER_REVERSE_VISIT: usize = 32;
const BASE_REVERSE_VISITS: usize = 64;

struct BeamConfig {
    /// The frontier is pruned to this many tiles when it grows past twice as many.
    width: usize,
    /// The step limit is the lower bound, plus `slack_steps`, plus `slack_percent` of the lower
    /// bound.
    slack_steps: u32,
    slack_percent: u32,
}

/// An open grid needs few tiles, and zero slack keeps the beam on a shortest path.
const NARROW_BEAM: BeamConfig = BeamConfig { width: 4, slack_steps: 0, slack_percent: 0 };
/// Scattered holes block a narrower beam, and more slack would prune little.
const WIDE_BEAM: BeamConfig = BeamConfig { width: 12, slack_steps: 16, slack_percent: 10 };

/// Finds a shortest path from any of `starts`, which must be sorted by depth.
pub fn search<P: Piece>(
    piece: &P,
    starts: &[Start],
    search: Search,
    cancel: &Cancel,
) -> Result<SearchResult, NoPath> {
    search_with_simd_level(Level::new(), piece, starts, search, cancel)
}

pub fn search_with_simd_level<P: Piece>(
    simd_level: Level,
    piece: &P,
    starts: &[Start],
    search: Search,
    cancel: &Cancel,
) -> Result<SearchResult, NoPath> {
    let goals = Goals::new(piece, starts)?;
    let goal_bounds = goals.get_bounds_within(search.max_steps)?;
    let with_depth_labels = search.include_moves || search.include_solution_count;
    dispatch!(simd_level, simd => {
        let bfs = BitParallelBfs::new(simd, piece, with_depth_labels);
        Searcher { bfs, starts, goals, search, cancel, incumbent: None }.run(goal_bounds)
    })
}

struct Searcher<'a, P: Piece, S: Simd> {
    bfs: BitParallelBfs<'a, P, S>,
    starts: &'a [Start],
    goals: Goals,
    /// `max_steps` is lowered to one less than the length of each incumbent.
    search: Search,
    cancel: &'a Cancel,
    incumbent: Option<SearchResult>,
}

impl<P: Piece, S: Simd> Searcher<'_, P, S> {
    fn run(mut self, goal_bounds: GoalBounds) -> Result<SearchResult, NoPath> {
        let mut limits = PassLimits::up_to(self.search.max_steps, Some(goal_bounds));
        let size = self.bfs.piece.grid().size;
        if size.row.min(size.column) >= BEAM_SEARCH_MIN_SIDE {
            if let Some(shortest) = self.run_beam_search(&NARROW_BEAM)? {
                return Ok(shortest);
            }
            if self.incumbent.is_none() && self.are_goals_disconnected()? {
                cov_mark::hit!(goals_disconnected);
                return Err(NoPath::Unsolvable);
            }
            if let Some(shortest) = self.run_beam_search(&WIDE_BEAM)? {
                return Ok(shortest);
            }
            limits = if self.incumbent.is_some() {
                PassLimits::up_to(
                    self.search.max_steps,
                    Some(self.goals.get_bounds_within(self.search.max_steps)?),
                )
            } else {
                let cost_bound = self.estimate_steps(self.goals.nearest) + INITIAL_BOUND_INCREMENT;
                PassLimits { cost_bound, bound_increment: INITIAL_BOUND_INCREMENT, ..limits }
            };
        }
        match (self.run_pass(limits, PassCallback::None)?, self.incumbent) {
            (Ok(steps), incumbent) => {
                if incumbent.is_some() {
                    cov_mark::hit!(exact_pass_improved_incumbent);
                }
                SearchResult::from_bfs(&self.bfs, self.starts, steps, self.search, self.cancel)
            }
            (Err(_), Some(result)) => {
                cov_mark::hit!(exact_pass_confirmed_incumbent);
                Ok(result)
            }
            (Err(no_path), None) => Err(no_path),
        }
    }

    /// Returns a result only if it is provably optimal. Any other becomes the `incumbent`.
    fn run_beam_search(&mut self, config: &BeamConfig) -> Result<Option<SearchResult>, NoPath> {
        // A count needs every shortest path, which only the exact pass retains.
        if self.search.include_solution_count {
            return Ok(None);
        }
        let nearest = self.goals.nearest;
        let lower_bound = self.estimate_steps(nearest);
        let limit = lower_bound + config.slack_steps + lower_bound * config.slack_percent / 100;
        let limit = limit.min(self.search.max_steps);
        let limits = PassLimits::up_to(limit, Some(nearest));

        let (layout, mut sort_keys) = (&self.bfs.piece.grid().open, Vec::new());
        let mut select_tiles = |tiles: &mut [usize]| {
            if tiles.len() <= 2 * config.width {
                return tiles.len();
            }
            select_nearest_tiles(tiles, config.width, nearest.first, layout, &mut sort_keys);
            config.width
        };
        let Ok(steps) = self.run_pass(limits, PassCallback::PruneTiles(&mut select_tiles))? else {
            return Ok(None);
        };
        let result =
            SearchResult::from_bfs(&self.bfs, self.starts, steps, self.search, self.cancel)?;
        let cannot_improve = |&(goal_bounds, tile_estimate): &(GoalBounds, u32)| {
            tile_estimate >= steps || self.estimate_steps(goal_bounds) >= steps
        };
        if self.goals.tile_bounds.iter().all(cannot_improve) {
            cov_mark::hit!(beam_search_met_lower_bound);
            return Ok(Some(result));
        }
        (self.search.max_steps, self.incumbent) = (steps - 1, Some(result));
        Ok(None)
    }

    /// Whether a bounded reverse BFS from the goals empties its frontier without reaching a start.
    fn are_goals_disconnected(&mut self) -> Result<bool, NoPath> {
        let BitParallelBfs { simd, piece, .. } = self.bfs;
        let mut remaining_visits =
            BASE_REVERSE_VISITS + piece.grid().tile_count() / TILES_PER_REVERSE_VISIT;
        if self.goals.tile_bounds.len() >= remaining_visits {
            return Ok(false);
        }
        let mut limit_visits = |tiles: &mut [usize]| {
            remaining_visits = remaining_visits.saturating_sub(tiles.len());
            if remaining_visits > 0 { tiles.len() } else { 0 }
        };
        let (goals, limits) =
            (goals::list_goal_states(simd, piece), PassLimits::up_to(Search::UNLIMITED, None));
        let callback = PassCallback::PruneTiles(&mut limit_visits);
        _ = pass::run(&mut self.bfs, goals, limits, callback, self.cancel)?;
        Ok(remaining_visits > 0
            && !self.starts.iter().any(|start| self.bfs.has_expanded(start.placement)))
    }

    fn run_pass(
        &mut self,
        limits: PassLimits,
        callback: PassCallback,
    ) -> Result<PassResult, SearchError> {
        let starts = PendingStates::from_starts(&self.bfs, self.starts);
        pass::run(&mut self.bfs, starts, limits, callback, self.cancel)
    }

    fn estimate_steps(&self, goal_bounds: GoalBounds) -> u32 {
        Start::min_total_steps(self.starts, |placement| P::estimate_steps(placement, goal_bounds))
    }
}

/// Moves the `count` tiles nearest to `goal` to the front. Euclidean distance favours tiles from
/// which both axes still lead towards the goal.
#[expect(clippy::cast_possible_truncation, reason = "the index is the low half of a sort key")]
fn select_nearest_tiles(
    tiles: &mut [usize],
    count: usize,
    goal: Cell,
    layout: &Bitmap,
    sort_keys: &mut Vec<u64>,
) {
    const CENTRE_BIT: u32 = 36;
    sort_keys.clear();
    sort_keys.extend(tiles.iter().map(|&index| {
        let Cell { row, column } = layout.cell(index, CENTRE_BIT);
        let distance = row.abs_diff(goal.row).pow(2) + column.abs_diff(goal.column).pow(2);
        u64::from(distance) << u32::BITS | index as u64
    }));
    sort_keys.select_nth_unstable(count);
    for (index, &sort_key) in tiles.iter_mut().zip(&*sort_keys) {
        *index = sort_key as u32 as usize;
    }
}
