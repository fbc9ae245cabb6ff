//! Random changes to a grid.
//!
//! Two coins both matter only if they start equally far from an exit, which independent changes
//! seldom preserve. So pieces only move together, and most cells flip along with their twin: the
//! cell whose offset from the last piece equals their own offset from the first.

use fastrand::Rng;

use super::random::{draw_bool, draw_cell, draw_element, draw_nearby_cell};
use crate::cell::Cell;
use crate::grid::Grid;

/// Moves the pieces or the goal. Any other mutation flips cells.
const MOVE_MARKER_PERCENT: u32 = 15;
/// Otherwise, the pieces move to a nearby cell.
const MOVE_ANYWHERE_PERCENT: u32 = 40;
const FLIP_TWIN_PERCENT: u32 = 75;
const FLIP_ANOTHER_PERCENT: u32 = 50;

/// The probabilities, in percent, that depend on the puzzle and its size.
#[derive(Clone, Copy)]
#[expect(clippy::struct_field_names, reason = "the suffix is the unit")]
pub struct FlipRates {
    /// That the first cell to flip is beside the solution's path. Otherwise it is any cell.
    pub near_path_percent: u32,
    /// That a blocked cell may be opened, and that an open cell may be blocked. Their ratio sets
    /// the density of the cells that the solution does not depend on.
    pub open_percent: u32,
    pub block_percent: u32,
}

/// A copy of `grid` with one small change, often near `path`, or `None` if that is invalid.
pub fn mutate_grid(grid: &Grid, path: &[Cell], rates: FlipRates, rng: &mut Rng) -> Option<Grid> {
    let mut grid = grid.clone();
    if !draw_bool(MOVE_MARKER_PERCENT, rng) {
        flip_cells(&mut grid, path, rates, rng)?;
    } else if let Some(goal) = find_goal(&grid).filter(|_| rng.bool()) {
        grid.goals.set(goal, false);
        grid.goals.set(draw_cell(grid.size, rng), true);
    } else {
        move_pieces(&mut grid, rng);
    }
    open_marked_cells(grid)
}

/// Opens the cells under the pieces and the goal. `None` if a piece is off the grid or on the goal.
pub fn open_marked_cells(mut grid: Grid) -> Option<Grid> {
    let goal = find_goal(&grid);
    if grid.pieces.iter().any(|&piece| !grid.contains(piece) || Some(piece) == goal) {
        return None;
    }
    for &cell in grid.pieces.iter().chain(&goal) {
        grid.open.set(cell, true);
    }
    Some(grid)
}

/// With one piece, each cell is its own twin.
fn set_cell_and_twin(grid: &mut Grid, cell: Cell, is_open: bool) {
    grid.open.set(cell, is_open);
    let twin = translate_cell(cell, grid.pieces[0], grid.pieces[grid.pieces.len() - 1]);
    if grid.contains(twin) {
        grid.open.set(twin, is_open);
    }
}

fn flip_cells(grid: &mut Grid, path: &[Cell], rates: FlipRates, rng: &mut Rng) -> Option<()> {
    let mut cell = if draw_bool(rates.near_path_percent, rng) {
        draw_nearby_cell(draw_element(path, rng)?, 1, rng)
    } else {
        draw_cell(grid.size, rng)
    };
    grid.contains(cell).then_some(())?;
    while grid.contains(cell) {
        let is_open = !grid.open.get(cell);
        draw_bool(if is_open { rates.open_percent } else { rates.block_percent }, rng)
            .then_some(())?;
        if draw_bool(FLIP_TWIN_PERCENT, rng) {
            set_cell_and_twin(grid, cell, is_open);
        } else {
            grid.open.set(cell, is_open);
        }
        if !draw_bool(FLIP_ANOTHER_PERCENT, rng) {
            break;
        }
        cell = draw_nearby_cell(cell, 3, rng);
    }
    Some(())
}

fn move_pieces(grid: &mut Grid, rng: &mut Rng) {
    let from = grid.pieces[0];
    let to = if draw_bool(MOVE_ANYWHERE_PERCENT, rng) {
        draw_cell(grid.size, rng)
    } else {
        draw_nearby_cell(from, 2, rng)
    };
    for piece in &mut grid.pieces {
        *piece = translate_cell(*piece, from, to);
    }
}

fn find_goal(grid: &Grid) -> Option<Cell> {
    let (index, bits) = grid.goals.occupied_tiles().next()?;
    Some(grid.goals.cell(index, bits.trailing_zeros()))
}

/// Adds the offset from `from` to `to`.
const fn translate_cell(Cell { row, column }: Cell, from: Cell, to: Cell) -> Cell {
    Cell { row: row + to.row - from.row, column: column + to.column - from.column }
}
