//! One breadth-first pass over the grid, pruned by the heuristic.
//!
//! A pass has a cost bound, as iterative-deepening A* does: it defers each placement whose depth
//! plus heuristic exceeds the bound. If the frontier empties, it raises the bound. It does not
//! restart, but resumes from the deferred placements, each at its own depth. The heuristic is
//! consistent, so every placement is still expanded once, at its true depth.

use fearless_simd::Simd;

use super::frontier::BitParallelBfs;
use super::heuristic::GoalBounds;
use super::piece::{Piece, Placement, Start};
use super::tile::{PlacementSet, Tile};
use crate::cancel::Cancel;
use crate::solution::{NoPath, SearchError};

/// With more than one entry for this many tiles, the deferred states would take more memory than
/// the tiles do. The pass then raises its cost bound to `max_steps`.
const TILES_PER_DEFERRED_ENTRY: usize = 2;

#[derive(Clone, Copy)]
pub struct PassLimits {
    /// The bounds of every relevant goal. If `None`, the pass is a flood fill.
    pub goal_bounds: Option<GoalBounds>,
    /// The initial bound on depth plus heuristic. At `max_steps` or more, nothing is deferred.
    pub cost_bound: u32,
    /// The first increase of `cost_bound`. It doubles each time, so that there are few iterations.
    pub bound_increment: u32,
    pub max_steps: u32,
}

impl PassLimits {
    pub const fn up_to(max_steps: u32, goal_bounds: Option<GoalBounds>) -> Self {
        Self { goal_bounds, cost_bound: max_steps, bound_increment: 0, max_steps }
    }
}

/// Placements in the tile at `index` that enter the frontier at `depth`.
pub struct PendingStates<Set> {
    pub depth: u32,
    pub index: usize,
    pub placements: Set,
}

impl<Set> PendingStates<Set> {
    pub fn from_starts<P: Piece<Set<S> = Set>, S: Simd>(
        bfs: &BitParallelBfs<P, S>,
        starts: &[Start],
    ) -> Vec<Self>
    where
        Set: PlacementSet<S>,
    {
        let to_pending = |&Start { placement, depth }| {
            let (Tile { index, .. }, bit) = Tile::locate(placement.centre, &bfs.piece.grid().open);
            let placements =
                PlacementSet::from_fn(
                    bfs.simd,
                    |pose| if pose == placement.pose { bit } else { 0 },
                );
            Self { depth, index, placements }
        };
        starts.iter().map(to_pending).collect()
    }
}

pub enum PassCallback<'a> {
    None,
    /// Selects the tiles to retain at each depth, as in [`BitParallelBfs::prune_frontier`]. The
    /// pass is exact if it retains all of them.
    PruneTiles(&'a mut dyn FnMut(&mut [usize]) -> usize),
    /// Receives each goal and its depth. The pass continues until it returns true.
    VisitGoals(&'a mut dyn FnMut(Placement, u32) -> bool),
}

/// The depth at which a pass reached a goal, or why it reached none.
pub type PassResult = Result<u32, NoPath>;

/// Searches from `starts` until it reaches a goal. The outer `Result` fails only on cancellation.
pub fn run<P: Piece, S: Simd>(
    bfs: &mut BitParallelBfs<P, S>,
    starts: Vec<PendingStates<P::Set<S>>>,
    mut limits: PassLimits,
    mut callback: PassCallback,
    cancel: &Cancel,
) -> Result<PassResult, SearchError> {
    // Depths stay correct across iterations only if the distance is exact for every cell.
    let is_single_iteration = limits.cost_bound >= limits.max_steps;
    bfs.reset(if is_single_iteration {
        limits.goal_bounds
    } else {
        limits.goal_bounds.map(GoalBounds::align_to_tiles)
    });
    let max_deferred = bfs.piece.grid().tile_count() / TILES_PER_DEFERRED_ENTRY;
    let mut pending = starts;
    loop {
        let is_last = limits.cost_bound >= limits.max_steps;
        let mut deferred = Vec::new();
        let iteration = Iteration {
            cost_bound: limits.cost_bound.min(limits.max_steps),
            pending: &pending,
            deferred: (!is_last).then_some(&mut deferred),
            max_deferred,
        };
        let result = bfs.simd.vectorize(
            #[inline(always)]
            || iteration.run(bfs, &mut callback, cancel),
        )?;
        if is_last || result != Err(NoPath::LimitReached) {
            return Ok(result);
        }
        if deferred.len() > max_deferred {
            cov_mark::hit!(cost_bound_abandoned);
            limits.cost_bound = limits.max_steps;
        } else {
            cov_mark::hit!(cost_bound_raised);
            limits.cost_bound = limits.cost_bound.saturating_add(limits.bound_increment);
            limits.bound_increment = limits.bound_increment.saturating_mul(2);
        }
        pending = deferred;
    }
}

/// The part of a pass under one cost bound. `pending` and `deferred` are sorted by depth.
struct Iteration<'a, Set> {
    cost_bound: u32,
    pending: &'a [PendingStates<Set>],
    /// Receives the placements over `cost_bound`, unless this is the last iteration.
    deferred: Option<&'a mut Vec<PendingStates<Set>>>,
    max_deferred: usize,
}

impl<Set> Iteration<'_, Set> {
    #[inline(always)]
    fn run<P: Piece<Set<S> = Set>, S: Simd>(
        mut self,
        bfs: &mut BitParallelBfs<P, S>,
        callback: &mut PassCallback,
        cancel: &Cancel,
    ) -> Result<PassResult, SearchError>
    where
        Set: PlacementSet<S>,
    {
        let (mut depth, mut depth_bound, mut was_pruned) = (0, self.cost_bound + 1, false);
        loop {
            SearchError::check_cancelled(cancel)?;
            if bfs.is_empty() {
                let [next, ..] = self.pending else {
                    return Ok(Err(NoPath::from_empty_frontier(was_pruned)));
                };
                depth = next.depth;
            }
            while let [next, rest @ ..] = self.pending
                && next.depth == depth
            {
                bfs.enqueue(next.index, next.placements);
                self.pending = rest;
            }
            if let PassCallback::PruneTiles(select) = callback {
                bfs.prune_frontier(select);
            }
            let distance_bound =
                depth_bound.saturating_sub(depth).saturating_mul(P::MAX_STEP_DISTANCE);
            let has_reached_goal = bfs.expand_within_tiles(
                depth,
                distance_bound,
                #[inline(always)]
                |index, placements| {
                    was_pruned |= placements.any();
                    if let Some(deferred) = &mut self.deferred
                        && placements.any()
                    {
                        deferred.push(PendingStates { depth, index, placements });
                        if deferred.len() > self.max_deferred {
                            // Set the bound to 0, so that all remaining states are deferred.
                            depth_bound = 0;
                        }
                    }
                },
            );
            if has_reached_goal {
                let PassCallback::VisitGoals(should_stop) = callback else { return Ok(Ok(depth)) };
                if bfs.reached_goals().any(|goal| should_stop(goal, depth)) {
                    return Ok(Ok(depth));
                }
            }
            bfs.expand_across_tiles();
            depth += 1;
        }
    }
}
