//! Grid coordinates.

use std::fmt;

/// The coordinates of a cell on the grid or, for a piece that fell, outside it. Rows and columns
/// count from 0 at the top left, and cells sort in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

impl Cell {
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_possible_wrap,
        reason = "indices are near or below MAX_SIDE"
    )]
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self { row: row as i32, column: column as i32 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row, self.column)
    }
}
