//! The cells of a position, as replays and tables of positions give them.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::{Cell, Position, Puzzle};

/// A cell, counted from 0 at the top left. A fallen piece may be off the grid.
#[derive(Clone, Copy, Default, Serialize, ToSchema)]
#[schema(as = Cell)]
pub struct CellResponse {
    row: i32,
    column: i32,
}

/// Stored inline, since a response can have 100,000 of these.
#[derive(Default)]
pub struct Cells {
    cells: [CellResponse; 3],
    count: u8,
}

impl<P: Puzzle> From<Position<'_, P>> for Cells {
    #[inline]
    fn from(position: Position<P>) -> Self {
        let mut list = Self::default();
        for (slot, Cell { row, column }) in list.cells.iter_mut().zip(position.cells()) {
            *slot = CellResponse { row, column };
            list.count += 1;
        }
        list
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        self.cells[..self.count.into()].serialize(json)
    }
}
