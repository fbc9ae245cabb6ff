//! The goal tiles, and a lower bound on the steps to each.

use fearless_simd::Simd;

use super::heuristic::GoalBounds;
use super::pass::PendingStates;
use super::piece::{Piece, Placement, Start};
use crate::moves::Move;
use crate::solution::NoPath;

pub struct Goals {
    /// For each tile with goals, their bounds and a lower bound on the steps from any start.
    pub tile_bounds: Vec<(GoalBounds, u32)>,
    pub nearest: GoalBounds,
}

impl Goals {
    pub fn new<P: Piece>(piece: &P, starts: &[Start]) -> Result<Self, NoPath> {
        let estimate_tile = |(index, cells)| {
            let bounds = GoalBounds::from_tile(index, cells, &piece.grid().open);
            let estimate = |from: Placement| bounds.distance(from.centre) / P::MAX_STEP_DISTANCE;
            (bounds, Start::min_total_steps(starts, estimate))
        };
        let tile_bounds: Vec<_> = piece.goal_tiles().map(estimate_tile).collect();
        let nearest =
            tile_bounds.iter().min_by_key(|(_, steps)| steps).ok_or(NoPath::Unsolvable)?.0;
        Ok(Self { tile_bounds, nearest })
    }

    /// The bounds of every goal that may be within `max_steps`.
    pub fn get_bounds_within(&self, max_steps: u32) -> Result<GoalBounds, NoPath> {
        let candidates = self.tile_bounds.iter().filter(|&&(_, steps)| steps <= max_steps);
        candidates.map(|&(bounds, _)| bounds).reduce(GoalBounds::union).ok_or(NoPath::LimitReached)
    }
}

/// The initial states of a reverse BFS from the goals, with at most one entry for each tile.
pub fn list_goal_states<P: Piece, S: Simd>(simd: S, piece: &P) -> Vec<PendingStates<P::Set<S>>> {
    // A piece that is larger than a cell can reach a goal from the next tile.
    let (grid, sides) = (piece.grid(), if P::MAX_STEP_DISTANCE > 1 { &Move::ALL[..] } else { &[] });
    let with_neighbours = move |(index, _)| {
        sides.iter().map(move |&side| grid.open.neighbour(index, side)).chain([index])
    };
    let mut is_listed = vec![false; grid.tile_count()];
    piece
        .goal_tiles()
        .flat_map(with_neighbours)
        .filter(|&index| !std::mem::replace(&mut is_listed[index], true))
        .filter(|&index| grid.contains(grid.open.cell(index, 0)))
        .map(|index| PendingStates { depth: 0, index, placements: piece.goal_set(simd, index) })
        .collect()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::puzzle::Rules;
    use crate::{BoxDelivery, Puzzle};

    /// The memory reserved for a grade allows one entry for each tile.
    #[test]
    fn lists_each_tile_once_on_map_of_all_goals() {
        let mut rows = [[b'3'; 32]; 24];
        rows[0][0] = b'2';
        let map = BoxDelivery::from_rows(rows).unwrap();
        let entry_count =
            dispatch!(Level::new(), simd => list_goal_states(simd, map.piece()).len());
        assert_eq!(entry_count, 4 * 3);
    }
}
