//! Counts the shortest solutions of a tied board.
//!
//! The count goes forward over pairs, and retains only those that can still win in the remaining
//! steps. Once the coins' distances differ, the further one cannot fall in those steps and is
//! pruned, so that pairs which differ only in that coin merge.

use super::distances::{CellIndex, Distances, TiedPair};
use super::pair_set::PairSet;
use crate::bfs::{PathCounter, State};
use crate::cancel::Cancel;
use crate::solution::SearchError;

/// No bound on the pairs is proved, but twin and random boards need about one for each cell. Small
/// boards can be given more at little cost.
const PAIRS_PER_CELL: usize = 16;
const BASE_PAIRS: usize = 65_536;
/// The pairs at one depth are held in memory. They usually form a line across the board.
const CELLS_PER_FRONTIER_PAIR: usize = 128;
const BASE_FRONTIER_PAIRS: usize = 4096;
/// For the set of pairs visited. That holds 20 for each cell if they lie close together.
const SET_BYTES_PER_CELL: usize = 5;
const BASE_SET_BYTES: usize = 512 * 1024;

const PRUNED: CellIndex = CellIndex::MAX;

#[derive(Clone, Copy)]
struct Pair {
    /// The nearer coin comes first.
    indices: [CellIndex; 2],
    distance: u32,
}

impl State for Pair {
    #[inline(always)]
    fn key(self) -> u64 {
        u64::from(self.indices[0]) << CellIndex::BITS | u64::from(self.indices[1])
    }
}

/// `steps` is the length of the shortest solutions.
pub fn count_solutions(
    distances: &Distances,
    start: TiedPair,
    steps: u32,
    cancel: &Cancel,
) -> Result<u32, SearchError> {
    cov_mark::hit!(pairs_counted);
    let cell_count = distances.cell_count();
    let (max_total, max_per_depth) = (
        BASE_PAIRS + PAIRS_PER_CELL * cell_count,
        BASE_FRONTIER_PAIRS + cell_count / CELLS_PER_FRONTIER_PAIR,
    );
    let mut path_counter =
        PathCounter::new([(Pair { indices: start.indices, distance: start.distance }, 1)]);
    let max_bytes = BASE_SET_BYTES + SET_BYTES_PER_CELL * cell_count;
    // A revisited pair is not on a shortest solution. If `steps` equals the distance, every press
    // must reduce the distance, so no pair is revisited.
    let mut visited = (steps > start.distance).then(|| PairSet::new(distances.width));
    let mut visited_count = 0;
    for presses_left in (0..steps).rev() {
        SearchError::check_cancelled(cancel)?;
        if let Some(visited) = &mut visited {
            // For the same reason, a pair with a pruned coin is never revisited.
            path_counter.retain(|pair| pair.indices[1] == PRUNED || visited.insert(pair.indices));
            if visited.size_in_bytes() > max_bytes {
                return Err(SearchError::ScatteredPairs { max_bytes });
            }
        }
        visited_count += path_counter.state_count();
        if visited_count > max_total || path_counter.state_count() > max_per_depth {
            return Err(SearchError::TooManyPairs { max_total, max_per_depth });
        }
        path_counter.advance(
            #[inline(always)]
            |Pair { indices, distance }, press| {
                let first = distances.apply_press(indices[0], distance, press);
                let second = match indices[1] {
                    PRUNED => (PRUNED, u32::MAX),
                    index => distances.apply_press(index, distance, press),
                };
                let (near, far) = if (first.1, first.0) < (second.1, second.0) {
                    (first, second)
                } else {
                    (second, first)
                };
                let is_tied = near.1 == far.1;
                let is_lost = is_tied && (near.1 == 0 || near.0 == far.0);
                let indices = [near.0, if is_tied { far.0 } else { PRUNED }];
                (Pair { indices, distance: near.1 }, near.1 <= presses_left && !is_lost)
            },
        );
    }
    Ok(path_counter.path_count())
}
