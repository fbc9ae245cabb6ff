//! The cells that play can reach.

use std::collections::VecDeque;

use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::grid::{Bitmap, Grid};
use crate::puzzle::Puzzle;
use crate::solution::SearchError;

/// The cells that a piece covers in any position that play can reach without losing.
///
/// A board can have millions of positions, too many for a table of transitions, so this search keeps
/// one bit for each state key. It expands first the positions that cover a new cell, so it usually
/// meets the puzzle's upper bound after very few of them.
#[expect(clippy::cast_possible_truncation, reason = "each caller limits the grid's size")]
pub fn find_reachable_cells<P: Puzzle>(puzzle: &P, cancel: &Cancel) -> Result<Bitmap, SearchError> {
    let grid = puzzle.grid();
    let mut visited = vec![0_u8; puzzle.count_keys().div_ceil(8) as usize];
    let mut reachable = Grid::new_blocked(grid.legend, grid.size).open;
    let mut unreached_count = puzzle.bound_reachable_cells().unwrap_or(usize::MAX);
    let mut queue = VecDeque::from([puzzle.start()]);
    while unreached_count > 0
        && let Some(position) = queue.pop_front()
    {
        SearchError::check_cancelled(cancel)?;
        for cell in position.cells() {
            if grid.contains(cell) && !reachable.get(cell) {
                reachable.set(cell, true);
                unreached_count -= 1;
            }
        }
        position.for_each_successor(
            #[inline(always)]
            |_, successor| {
                let key = successor.encode_key();
                let (byte, bit) = (&mut visited[(key / 8) as usize], 1 << (key % 8));
                if std::mem::replace(byte, *byte | bit) & bit != 0 {
                    return;
                }
                if successor.cells().all(|cell| reachable.get(cell)) {
                    queue.push_back(successor);
                } else {
                    queue.push_front(successor);
                }
            },
        );
    }
    Ok(reachable)
}

/// Blocks each open cell that play cannot reach, which changes no game.
pub fn block_unreachable_cells<P: Puzzle>(puzzle: &P, cancel: &Cancel) -> Result<P, SearchError> {
    let (mut grid, reachable) = (puzzle.grid().clone(), find_reachable_cells(puzzle, cancel)?);
    for row in 0..grid.size.row {
        for cell in (0..grid.size.column).map(|column| Cell { row, column }) {
            grid.open.set(cell, grid.open.get(cell) && reachable.get(cell));
        }
    }
    // Parsed again, it compares equal to the puzzle that a caller parses from the same rows.
    Ok(P::from_rows(grid.format_rows()).expect("every piece and goal is reachable"))
}
