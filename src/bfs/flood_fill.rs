//! Searches that continue past the first goal, and label every placement that they reach.

use fearless_simd::{Level, dispatch};

use super::depth_labels::DepthLabels;
use super::frontier::BitParallelBfs;
use super::goals::{self, Goals};
use super::pass::{self, PassCallback, PassLimits, PendingStates};
use super::piece::{Piece, Placement, Start};
use crate::cancel::Cancel;
use crate::solution::{NoPath, SearchError};

/// Labels every placement within `max_steps` of a goal with its distance from the nearest.
pub fn flood_fill_from_goals<'a, P: Piece>(
    piece: &'a P,
    max_steps: u32,
    cancel: &Cancel,
) -> Result<DepthLabels<'a, P>, SearchError> {
    dispatch!(Level::new(), simd => {
        let mut bfs = BitParallelBfs::new(simd, piece, true);
        let goals = goals::list_goal_states(simd, piece);
        let limits = PassLimits::up_to(max_steps, None);
        _ = pass::run(&mut bfs, goals, limits, PassCallback::None, cancel)?;
        Ok(bfs.depth_labels.expect("`with_depth_labels` is true"))
    })
}

/// Calls `should_stop` with each goal within `max_steps` of `start` and its depth, nearest first.
/// Returns the labels, and the depth at which `should_stop` returned true or why it never did.
pub fn visit_goals_by_depth<'a, P: Piece>(
    piece: &'a P,
    start: Placement,
    max_steps: u32,
    mut should_stop: impl FnMut(Placement, u32) -> bool,
    cancel: &Cancel,
) -> Result<(DepthLabels<'a, P>, pass::PassResult), NoPath> {
    let starts = [Start::at(start)];
    let goal_bounds = Goals::new(piece, &starts)?.get_bounds_within(max_steps)?;
    let limits = PassLimits::up_to(max_steps, Some(goal_bounds));
    dispatch!(Level::new(), simd => {
        let mut bfs = BitParallelBfs::new(simd, piece, true);
        let starts = PendingStates::from_starts(&bfs, &starts);
        let callback = PassCallback::VisitGoals(&mut should_stop);
        let result = pass::run(&mut bfs, starts, limits, callback, cancel)?;
        Ok((bfs.depth_labels.expect("`with_depth_labels` is true"), result))
    })
}
