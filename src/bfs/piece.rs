//! The interface between a puzzle and the BFS.

use fearless_simd::Simd;

use super::heuristic::GoalBounds;
use super::tile::{PlacementSet, Shifted, Tile, shift};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::moves::Move;

/// The state of one piece: its orientation and its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub pose: u8,
    pub centre: Cell,
}

/// A source of the search, with `depth` steps already taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Start {
    pub placement: Placement,
    pub depth: u32,
}

impl Start {
    pub const fn at(placement: Placement) -> Self {
        Self { placement, depth: 0 }
    }

    /// The minimum over `starts` of the depth plus the `estimate` of the remaining steps.
    pub fn min_total_steps(starts: &[Self], estimate: impl Fn(Placement) -> u32) -> u32 {
        starts.iter().map(|start| start.depth + estimate(start.placement)).min().unwrap_or(0)
    }
}

/// The pose after a move, and the distance moved.
#[derive(Clone, Copy)]
pub struct Transition {
    pub pose: u8,
    /// How many cells its centre travels.
    pub distance: u8,
}

/// The rules for one piece, as bit masks over a tile. The search uses every bit of a mask, and play
/// tests one.
pub trait Piece {
    /// A set of placements in one tile: a word of centres for each pose.
    type Set<S: Simd>: PlacementSet<S>;

    /// For each pose: a move up or down, and a move left or right.
    const TRANSITIONS: &[[Transition; 2]];

    /// The furthest that a move carries the centre. A piece must also be able to reach a goal only
    /// from less than this far away, so that a distance divided by it is an admissible heuristic.
    const MAX_STEP_DISTANCE: u32;

    fn grid(&self) -> &Grid;

    /// The centres at which `pose` is valid: the piece neither falls nor overlaps a wall.
    fn valid_mask(&self, tile: Tile, pose: u8) -> u64;

    /// The centres at which `pose` is a goal, provided that it is valid.
    fn goal_mask(&self, tile: Tile, pose: u8) -> u64;

    /// The index and the goal cells of each tile that has any.
    fn goal_tiles(&self) -> impl Iterator<Item = (usize, u64)>;

    /// The heuristic: a lower bound on the moves to `goal_bounds`, ignoring obstacles.
    fn estimate_steps(from: Placement, goal_bounds: GoalBounds) -> u32 {
        goal_bounds.distance(from.centre) / Self::MAX_STEP_DISTANCE
    }

    /// The number of solutions for each path to this goal.
    fn count_final_moves(&self, _goal: Placement) -> u32 {
        1
    }

    /// [`Self::goal_mask`] for every pose.
    #[inline(always)]
    fn goal_set<S: Simd>(&self, simd: S, index: usize) -> Self::Set<S> {
        let tile = Tile::from_index(index, &self.grid().open);
        PlacementSet::from_fn(
            simd,
            #[inline(always)]
            |pose| self.goal_mask(tile, pose),
        )
    }

    #[inline(always)]
    fn get_transition(pose: u8, direction: Move) -> Transition {
        Self::TRANSITIONS[usize::from(pose)][direction as usize / 2]
    }

    /// Applies one move, whether or not the resulting placement is valid.
    #[inline(always)]
    fn step(from: Placement, direction: Move) -> Placement {
        let Transition { pose, distance } = Self::get_transition(from.pose, direction);
        Placement { pose, centre: direction.step(from.centre, distance.into()) }
    }

    /// [`Self::step`] from every placement of a set.
    #[inline(always)]
    fn step_all<S: Simd>(
        simd: S,
        placements: Self::Set<S>,
        direction: Move,
    ) -> Shifted<Self::Set<S>> {
        // Moves are reversible, so each pose's source is the same as its destination.
        let permuted = placements.permute(|pose| Self::get_transition(pose, direction).pose);
        let distances = PlacementSet::from_fn(simd, |pose| {
            Self::get_transition(pose, direction).distance.into()
        });
        shift(permuted, direction, distances, |word| PlacementSet::splat(simd, word))
    }
}
