//! A tighter admissible heuristic: the fewest moves to a goal if there were no holes or edges, or a
//! little less. It is too slow for the BFS, and serves to prove a beam search's path optimal.
//!
//! Tipping end over end along an axis keeps the box on a lattice four cells apart. Only sideways
//! rolls, which travel one cell and not two, can carry it to another lattice.

use super::pose;
use crate::bfs::Placement;
use crate::cell::Cell;
use crate::moves::Move;

const LATTICE_SPACING: i32 = 4;

pub fn estimate_steps_to_goal(from: Placement, goal: Cell) -> u32 {
    let goal_placements = pose::ALL.into_iter().flat_map(|pose| {
        pose::cells(Placement { pose, centre: goal }).map(move |centre| Placement { pose, centre })
    });
    goal_placements.map(|to| estimate_steps_between(from, to)).min().unwrap_or(0)
}

fn estimate_steps_between(from: Placement, to: Placement) -> u32 {
    let count_half_moves = |axis: Move, displacement: i32| {
        let get_pose_offset =
            |placement: Placement| 2 * i32::from(pose::long_axis(placement.pose) == Some(axis));
        let offset = (displacement + get_pose_offset(to) - get_pose_offset(from))
            .rem_euclid(LATTICE_SPACING);
        let count_with_sideways =
            |sideways: i32| 2 * sideways.unsigned_abs() + displacement.abs_diff(sideways);
        count_with_sideways(offset).min(count_with_sideways(offset - LATTICE_SPACING))
    };
    let row_half_moves = count_half_moves(Move::Down, to.centre.row - from.centre.row);
    let column_half_moves = count_half_moves(Move::Right, to.centre.column - from.centre.column);
    u32::midpoint(row_half_moves, column_half_moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Rules;
    use crate::{BoxDelivery, Cancel, Search};

    /// An overestimate would let a beam search's longer path be accepted as optimal. Holes only
    /// lengthen paths, so an open map is the strictest test. This map is too small for a beam
    /// search.
    #[test]
    fn heuristic_is_admissible() {
        const SIDE: usize = 41;
        for (row, column) in (1..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)) {
            let mut rows = [[b'1'; SIDE]; SIDE];
            (rows[0][0], rows[row][column]) = (b'2', b'3');
            let puzzle: BoxDelivery = crate::Puzzle::from_rows(rows).unwrap();
            for from in pose::ALL.map(|pose| Placement { pose, centre: Cell::at(20, 20) }) {
                let solution = puzzle.search(from, Search::default(), &Cancel::default());
                let bound = estimate_steps_to_goal(from, Cell::at(row, column));
                assert!(
                    Some(bound) <= solution.unwrap().steps(),
                    "from {from:?} to {row}, {column}"
                );
            }
        }
    }
}
