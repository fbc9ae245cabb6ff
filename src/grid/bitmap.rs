//! One bit for each cell, in tiles of 8×8 cells that each make a `u64`.
//!
//! A tile's bytes are its columns and a byte's bits are its rows. So a row of text is added with
//! one byte-wide operation for each character, which compilers turn into vector code on any CPU.
//! A border of empty tiles surrounds the grid, so each of its tiles has four neighbours.

use crate::cell::Cell;
use crate::moves::Move;

pub const TILE_SIDE: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    /// The top border is not stored, nor is anything after the last row that was added: on a thin
    /// grid, those would be most of the memory.
    tiles: Vec<[u8; TILE_SIDE]>,
    /// Tiles in a band of eight rows. The first is border, to this band and to the one before.
    stride: usize,
}

impl Bitmap {
    /// Enough tiles for a grid of up to 32×32, which then never reallocates.
    const INITIAL_CAPACITY: usize = 20;

    pub(super) const fn new(columns: usize) -> Self {
        Self { tiles: Vec::new(), stride: columns.div_ceil(TILE_SIDE) + 1 }
    }

    /// Sets the bit of each cell that `is_set`, and returns whether any cell `is_special`.
    #[inline]
    pub(super) fn add_row(
        &mut self,
        row: usize,
        cells: &[u8],
        is_set: impl Fn(u8) -> bool,
        is_special: impl Fn(u8) -> bool,
    ) -> bool {
        let required_len = (row / TILE_SIDE + 1) * self.stride;
        if required_len > self.tiles.len() {
            self.tiles.reserve(required_len.max(Self::INITIAL_CAPACITY) - self.tiles.len());
            self.tiles.resize(required_len, [0; TILE_SIDE]);
        }
        let (first, bit) = self.locate_row(row);
        let mut has_special = false;
        for (byte, &cell) in self.tiles.as_flattened_mut()[first..].iter_mut().zip(cells) {
            *byte |= if is_set(cell) { bit } else { 0 };
            has_special |= is_special(cell);
        }
        has_special
    }

    /// A bitmap with every row allocated, so that any cell can be [`Self::set`].
    pub(super) fn zeroed(rows: usize, columns: usize) -> Self {
        let Self { stride, .. } = Self::new(columns);
        Self { tiles: vec![[0; TILE_SIDE]; rows.div_ceil(TILE_SIDE) * stride], stride }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        let (index, bit) = self.locate(cell);
        self.tile(index) >> bit & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, is_set: bool) {
        let (index, bit) = self.locate(cell);
        let tile = self.tile(index) & !(1 << bit) | u64::from(is_set) << bit;
        self.tiles[index - self.stride] = tile.to_le_bytes();
    }

    /// A row's bits from the left. They may end early, or run on past the row's end.
    #[inline]
    pub(super) fn row_bits(&self, row: usize) -> impl Iterator<Item = bool> {
        let (first, bit) = self.locate_row(row);
        let bytes = self.tiles.as_flattened().get(first..).unwrap_or_default();
        bytes.iter().map(move |byte| byte & bit != 0)
    }

    /// The stored byte of a row's first cell, and the row's bit in each byte.
    #[inline]
    const fn locate_row(&self, row: usize) -> (usize, u8) {
        ((row / TILE_SIDE * self.stride + 1) * TILE_SIDE, 1 << (row % TILE_SIDE))
    }

    /// Whether no row was ever added.
    pub(super) const fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub(super) const fn tile_count(&self, rows: usize) -> usize {
        (rows.div_ceil(TILE_SIDE) + 2) * self.stride
    }

    /// The indices of the border's tiles.
    pub fn border(&self, rows: usize) -> impl Iterator<Item = usize> {
        let below = self.tile_count(rows) - self.stride;
        (0..self.stride)
            .chain((self.stride..below).step_by(self.stride))
            .chain(below..below + self.stride)
    }

    #[inline]
    pub fn tile(&self, index: usize) -> u64 {
        self.tiles.get(index.wrapping_sub(self.stride)).map_or(0, |&tile| u64::from_le_bytes(tile))
    }

    /// The tile next to one that is not border.
    #[inline]
    pub const fn neighbour(&self, index: usize, direction: Move) -> usize {
        match direction {
            Move::Up => index - self.stride,
            Move::Down => index + self.stride,
            Move::Left => index - 1,
            Move::Right => index + 1,
        }
    }

    /// The tile index and bit index of a cell on the grid or its border.
    #[inline]
    pub const fn locate(&self, cell: Cell) -> (usize, usize) {
        let row = (cell.row + 8).cast_unsigned() as usize;
        let column = (cell.column + 8).cast_unsigned() as usize;
        let index = row / TILE_SIDE * self.stride + column / TILE_SIDE;
        (index, column % TILE_SIDE * TILE_SIDE + row % TILE_SIDE)
    }

    /// The inverse of [`Self::locate`].
    #[inline]
    pub const fn cell(&self, index: usize, bit: u32) -> Cell {
        let row = index / self.stride * TILE_SIDE + bit as usize % TILE_SIDE;
        let column = index % self.stride * TILE_SIDE + bit as usize / TILE_SIDE;
        let padded = Cell::at(row, column);
        Cell { row: padded.row - 8, column: padded.column - 8 }
    }

    /// The index and bits of each tile that has any.
    pub fn occupied_tiles(&self) -> impl Iterator<Item = (usize, u64)> {
        let words = self.tiles.iter().map(|&tile| u64::from_le_bytes(tile));
        (self.stride..).zip(words).filter(|&(_, bits)| bits != 0)
    }
}
