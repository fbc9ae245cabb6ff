//! A parsed and validated grid.

use super::bitmap::Bitmap;
use super::legend::Legend;
use crate::cell::Cell;

/// A rectangle of cells that all belong to its legend, with the right number of pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub legend: &'static Legend,
    /// The number of rows and of columns, which is the first cell past the bottom right corner.
    pub size: Cell,
    pub open: Bitmap,
    /// Laid out like `open`.
    pub goals: Bitmap,
    /// In row-major order.
    pub pieces: Vec<Cell>,
}

impl Grid {
    /// A grid of blocked cells and no pieces, for the caller to fill in.
    pub fn new_blocked(legend: &'static Legend, size: Cell) -> Self {
        let open =
            Bitmap::zeroed(size.row.unsigned_abs() as usize, size.column.unsigned_abs() as usize);
        Self { legend, size, goals: open.clone(), open, pieces: Vec::new() }
    }

    pub const fn rows(&self) -> usize {
        self.size.row.unsigned_abs() as usize
    }

    pub const fn columns(&self) -> usize {
        self.size.column.unsigned_abs() as usize
    }

    pub const fn cell_count(&self) -> usize {
        self.rows() * self.columns()
    }

    /// The tiles of a [`Bitmap`] of this size, with its border.
    pub const fn tile_count(&self) -> usize {
        self.open.tile_count(self.rows())
    }

    #[inline]
    pub const fn contains(&self, cell: Cell) -> bool {
        cell.row.cast_unsigned() < self.size.row.cast_unsigned()
            && cell.column.cast_unsigned() < self.size.column.cast_unsigned()
    }

    /// The rows in the legend's own characters.
    pub fn format_rows(&self) -> impl Iterator<Item = String> {
        (0..self.rows()).map(|row| self.format_row(row))
    }

    fn format_row(&self, row: usize) -> String {
        let &Legend { blocked, free, goal, piece, .. } = self.legend;
        let mut cells = vec![blocked; self.columns()];
        for (bitmap, character) in [(&self.open, free), (&self.goals, goal.unwrap_or(free))] {
            for (cell, is_set) in cells.iter_mut().zip(bitmap.row_bits(row)) {
                *cell = if is_set { character } else { *cell };
            }
        }
        for location in
            self.pieces.iter().filter(|location| location.row.unsigned_abs() as usize == row)
        {
            cells[location.column.unsigned_abs() as usize] = piece;
        }
        String::from_utf8(cells).expect("a legend is ASCII")
    }
}
