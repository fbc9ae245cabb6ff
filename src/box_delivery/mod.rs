//! Box Delivery: roll a 1×1×3 box over a map with holes until it touches a goal.

mod generator;
mod heuristic;
mod pose;

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Simd, u64x4};

use crate::bfs::tile::{self, Tile};
use crate::bfs::{self, GoalBounds, Piece, Placement, SearchResult, Start, Transition};
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::grid::{self, Bitmap, Grid, GridError, Legend};
use crate::moves::Move;
use crate::puzzle::{Outcome, Puzzle, Rules};
use crate::solution::{NoPath, Search, Solution};

/// A map of holes (`0`), ground (`1`), one start (`2`) and goals (`3`), over which a 1×1×3 box
/// rolls until it touches a goal.
#[derive(Clone, PartialEq, Eq)]
pub struct BoxDelivery(RollingBox);

impl Puzzle for BoxDelivery {}

impl fmt::Debug for BoxDelivery {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("BoxDelivery").field(&self.rows().collect::<Vec<_>>()).finish()
    }
}

impl FromStr for BoxDelivery {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        grid::read_text(text.as_bytes(), Self::LEGEND).map(Self::new)
    }
}

impl Rules for BoxDelivery {
    type Pieces = Placement;
    type Piece = RollingBox;
    type Generator = generator::BoxGenerator;

    const LEGEND: &Legend = Legend::BOX_DELIVERY;
    const STEPS_AFTER_GOAL: u32 = 0;

    fn new(map: Grid) -> Self {
        Self(RollingBox { map })
    }

    fn grid(&self) -> &Grid {
        &self.0.map
    }

    fn piece(&self) -> &RollingBox {
        &self.0
    }

    fn placements(placement: Placement) -> impl Iterator<Item = Placement> {
        std::iter::once(placement)
    }

    fn start_pieces(&self) -> Placement {
        Placement { pose: pose::STANDING, centre: self.0.map.pieces[0] }
    }

    #[inline(always)]
    fn play(&self, from: Placement, direction: Move) -> (Placement, Outcome) {
        let Self(piece @ RollingBox { map }) = self;
        let to @ Placement { pose, centre } = RollingBox::step(from, direction);
        let (tile, bit) = Tile::locate(centre, &map.open);
        let outcome = if !map.contains(centre) || piece.valid_mask(tile, pose) & bit == 0 {
            Outcome::Fell
        } else if piece.goal_mask(tile, pose) & bit != 0 {
            Outcome::Solved
        } else {
            Outcome::InProgress
        };
        (to, outcome)
    }

    fn cells(placement: Placement) -> impl Iterator<Item = Cell> {
        pose::cells(placement)
    }

    fn search(&self, from: Placement, search: Search, cancel: &Cancel) -> Result<Solution, NoPath> {
        let SearchResult { steps, path, path_counter } =
            bfs::search(&self.0, &[Start::at(from)], search, cancel)?;
        let (moves, count) =
            (path.map(|path| path.moves), path_counter.map(|counter| counter.path_count()));
        Ok(Solution::Solved { steps, moves, count })
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct RollingBox {
    map: Grid,
}

impl Piece for RollingBox {
    type Set<S: Simd> = u64x4<S>;

    const TRANSITIONS: &[[Transition; 2]] = pose::TRANSITIONS;
    const MAX_STEP_DISTANCE: u32 = 2;

    fn grid(&self) -> &Grid {
        &self.map
    }

    /// The box is all on the map, and its centre or both of its ends are on ground.
    #[inline(always)]
    fn valid_mask(&self, tile: Tile, pose: u8) -> u64 {
        let ground = &self.map.open;
        let Some(long_axis) = pose::long_axis(pose) else { return ground.tile(tile.index) };
        let [first_end, second_end] = get_end_masks(ground, tile.index, long_axis);
        let on_map = tile::rectangle_mask(
            tile.corner,
            long_axis.step(Cell::at(0, 0), 1),
            long_axis.step(self.map.size, -1),
        );
        (ground.tile(tile.index) | first_end & second_end) & on_map
    }

    /// A goal is under any part of the box.
    #[inline(always)]
    fn goal_mask(&self, Tile { index, .. }: Tile, pose: u8) -> u64 {
        let goals = &self.map.goals;
        let Some(long_axis) = pose::long_axis(pose) else { return goals.tile(index) };
        let [first_end, second_end] = get_end_masks(goals, index, long_axis);
        goals.tile(index) | first_end | second_end
    }

    fn goal_tiles(&self) -> impl Iterator<Item = (usize, u64)> {
        self.map.goals.occupied_tiles()
    }

    fn estimate_steps(from: Placement, goal_bounds: GoalBounds) -> u32 {
        if goal_bounds.first == goal_bounds.last {
            heuristic::estimate_steps_to_goal(from, goal_bounds.first)
        } else {
            goal_bounds.distance(from.centre) / Self::MAX_STEP_DISTANCE
        }
    }
}

/// For each centre in a tile, the bits under the two ends of a lying box.
#[inline(always)]
fn get_end_masks(bitmap: &Bitmap, index: usize, long_axis: Move) -> [u64; 2] {
    [
        get_adjacent_mask(bitmap, index, long_axis),
        get_adjacent_mask(bitmap, index, long_axis.opposite()),
    ]
}

#[inline(always)]
fn get_adjacent_mask(bitmap: &Bitmap, index: usize, side: Move) -> u64 {
    let (neighbour, back) = (bitmap.tile(bitmap.neighbour(index, side)), side.opposite());
    let shift = |cells| tile::shift(cells, back, 1, std::convert::identity);
    shift(bitmap.tile(index)).within | shift(neighbour).carry
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;

    /// The other tests run only at the highest SIMD level that this CPU supports.
    #[test]
    fn baseline_simd_level_finds_the_same_paths() {
        let mut rng = fastrand::Rng::with_seed(0);
        for side in 20..140 {
            let mut rows: Vec<Vec<u8>> =
                (0..side).map(|_| (0..side).map(|_| b"011"[rng.usize(..3)]).collect()).collect();
            (rows[5][5], rows[side - 1][1]) = (b'2', b'3');
            let puzzle = BoxDelivery::from_rows(rows).unwrap();
            let [baseline, highest] = [Level::baseline(), Level::new()].map(|simd_level| {
                let (start, search) = (
                    [Start::at(puzzle.start_pieces())],
                    Search { include_moves: true, ..Search::default() },
                );
                let result = bfs::search_with_simd_level(
                    simd_level,
                    &puzzle.0,
                    &start,
                    search,
                    &Cancel::default(),
                );
                result.map(|result| result.path.unwrap().moves)
            });
            assert_eq!(baseline, highest);
        }
    }
}
