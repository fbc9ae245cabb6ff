//! Bit operations on one tile, whose bytes are columns and whose bytes' bits are rows.
//!
//! Everything here is `inline(always)`: that turns directions and poses into constants, and lets
//! the vector code use the instructions that were selected for this CPU.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr, Sub};

use fearless_simd::{prelude::*, u64x4};

use crate::cell::Cell;
use crate::grid::{Bitmap, Grid};
use crate::moves::Move;

pub const FIRST_ROW_MASK: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
pub struct Tile {
    pub index: usize,
    /// The top left cell.
    pub corner: Cell,
}

impl Tile {
    #[inline(always)]
    pub const fn from_index(index: usize, layout: &Bitmap) -> Self {
        Self { index, corner: layout.cell(index, 0) }
    }

    /// The tile that holds a cell, and the cell's bit in it.
    #[inline(always)]
    pub const fn locate(cell: Cell, layout: &Bitmap) -> (Self, u64) {
        let (index, bit) = layout.locate(cell);
        (Self { index, corner: Cell { row: cell.row & !7, column: cell.column & !7 } }, 1 << bit)
    }
}

/// Of the 8×8 cells from `corner`, those from `first` up to but not including `end`.
#[inline(always)]
pub fn rectangle_mask(corner: Cell, first: Cell, end: Cell) -> u64 {
    let get_masks_before = |limit: Cell| {
        let rows = (limit.row - corner.row).clamp(0, 8).cast_unsigned();
        let columns = (limit.column - corner.column).clamp(0, 8).cast_unsigned();
        (FIRST_ROW_MASK * ((1 << rows) - 1), !u64::MAX.unbounded_shl(8 * columns))
    };
    let ((above, left), (rows, columns)) = (get_masks_before(first), get_masks_before(end));
    rows & !above & columns & !left
}

/// Of the 8×8 cells from `corner`, those on the grid.
#[inline(always)]
pub fn grid_mask(corner: Cell, grid: &Grid) -> u64 {
    rectangle_mask(corner, Cell::at(0, 0), grid.size)
}

/// The 8×8 cells from any corner, as a tile. Those off the grid are not open.
#[inline(always)]
pub fn open_mask(corner: Cell, grid: &Grid) -> u64 {
    if grid_mask(corner, grid) == 0 {
        return 0;
    }
    let (index, bit) = grid.open.locate(corner);
    let (rows, columns) = (bit % 8, bit / 8);
    let read_band = |index| {
        let two_tiles = [index, index + 1].map(|index| grid.open.tile(index));
        two_tiles[0] >> (8 * columns) | two_tiles[1] << 8 << (56 - 8 * columns)
    };
    let top_rows = (FIRST_ROW_MASK << rows) - FIRST_ROW_MASK;
    let (upper, lower) = (read_band(index), read_band(grid.open.neighbour(index, Move::Down)));
    (upper & !top_rows) >> rows | (lower & top_rows) << (8 - rows)
}

/// The bit indices of the top left and bottom right corners of the bounding box of `cells`.
pub fn find_bounding_corners(cells: u64) -> (u32, u32) {
    let rows = cells.to_le_bytes().into_iter().fold(0, |rows, column| rows | column);
    (cells.trailing_zeros() & !7 | rows.trailing_zeros(), cells.ilog2() & !7 | rows.ilog2())
}

/// The bits that stay within a tile after a shift, and those that carry into the next tile.
pub struct Shifted<T> {
    pub within: T,
    pub carry: T,
}

/// Moves each bit `distance` cells, in one word or, with `splat` to match, in each word.
#[inline(always)]
pub fn shift<W: Word>(
    cells: W,
    direction: Move,
    distance: W,
    splat: impl Fn(u64) -> W,
) -> Shifted<W> {
    let complement = splat(8) - distance;
    let top_rows = (splat(FIRST_ROW_MASK) << distance) - splat(FIRST_ROW_MASK);
    let bottom_rows = top_rows << complement;
    let (within_bits, carry_bits) = (distance << splat(3), complement << splat(3));
    let (within, carry) = match direction {
        Move::Up => ((cells & !top_rows) >> distance, (cells & top_rows) << complement),
        Move::Down => ((cells & !bottom_rows) << distance, (cells & bottom_rows) >> complement),
        Move::Left => (cells >> within_bits, cells << carry_bits),
        Move::Right => (cells << within_bits, cells >> carry_bits),
    };
    Shifted { within, carry }
}

pub trait Word:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
}

impl Word for u64 {}
impl<S: Simd> Word for u64x4<S> {}

/// A word for each of a piece's poses.
pub trait PlacementSet<S: Simd>: Word {
    fn splat(simd: S, word: u64) -> Self;
    fn from_fn(simd: S, word: impl Fn(u8) -> u64) -> Self;
    fn permute(self, source: impl Fn(u8) -> u8) -> Self;
    fn word(self, pose: u8) -> u64;
    fn any(self) -> bool;
    fn or_into(self, words: &mut [u64]);
}

/// One pose.
impl<S: Simd> PlacementSet<S> for u64 {
    #[inline(always)]
    fn splat(_: S, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn from_fn(_: S, word: impl Fn(u8) -> u64) -> Self {
        word(0)
    }

    #[inline(always)]
    fn permute(self, _: impl Fn(u8) -> u8) -> Self {
        self
    }

    #[inline(always)]
    fn word(self, _: u8) -> u64 {
        self
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn or_into(self, words: &mut [u64]) {
        words[0] |= self;
    }
}

/// Three poses, and a word that stays empty.
impl<S: Simd> PlacementSet<S> for u64x4<S> {
    #[inline(always)]
    fn splat(simd: S, word: u64) -> Self {
        word.simd_into(simd)
    }

    #[inline(always)]
    fn from_fn(simd: S, word: impl Fn(u8) -> u64) -> Self {
        [word(0), word(1), word(2), 0].simd_into(simd)
    }

    #[inline(always)]
    fn permute(self, source: impl Fn(u8) -> u8) -> Self {
        [self.word(source(0)), self.word(source(1)), self.word(source(2)), self[3]]
            .simd_into(self.token())
    }

    #[inline(always)]
    fn word(self, pose: u8) -> u64 {
        self[usize::from(pose)]
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.simd_eq(0).any_false()
    }

    #[inline(always)]
    fn or_into(self, words: &mut [u64]) {
        (self | Self::from_slice(self.token(), words)).store_slice(words);
    }
}
