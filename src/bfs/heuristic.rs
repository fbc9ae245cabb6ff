//! An admissible heuristic for 64 cells at once: the Manhattan distance to a rectangle of goals.

use super::tile;
use crate::cell::Cell;
use crate::grid::Bitmap;

/// A bounding box of some goals. The distance to it is a lower bound on the distance to each.
#[derive(Clone, Copy, Debug)]
pub struct GoalBounds {
    pub first: Cell,
    pub last: Cell,
}

impl GoalBounds {
    /// The bounding box of `cells` in the tile at `index`.
    pub fn from_tile(index: usize, cells: u64, layout: &Bitmap) -> Self {
        let (first, last) = tile::find_bounding_corners(cells);
        Self { first: layout.cell(index, first), last: layout.cell(index, last) }
    }

    pub fn union(self, other: Self) -> Self {
        let corner = |a: Cell, b: Cell, pick: fn(i32, i32) -> i32| Cell {
            row: pick(a.row, b.row),
            column: pick(a.column, b.column),
        };
        Self {
            first: corner(self.first, other.first, i32::min),
            last: corner(self.last, other.last, i32::max),
        }
    }

    pub fn distance(self, Cell { row, column }: Cell) -> u32 {
        row.abs_diff(row.clamp(self.first.row, self.last.row))
            + column.abs_diff(column.clamp(self.first.column, self.last.column))
    }

    /// Expands the bounds to whole tiles, which makes [`Self::tile_distance`] exact for every cell.
    pub const fn align_to_tiles(self) -> Self {
        Self {
            first: Cell { row: self.first.row & !7, column: self.first.column & !7 },
            last: Cell { row: self.last.row | 7, column: self.last.column | 7 },
        }
    }

    /// The distances from the tile at `corner`. They may be underestimates if a side of the bounds
    /// crosses the tile's rows or columns.
    #[inline(always)]
    pub fn tile_distance(self, corner: Cell) -> TileDistance {
        let get_axis_distance = |start: i32, first: i32, last: i32| match start {
            _ if start + 7 <= first => (first.abs_diff(start + 7), DECREASING),
            _ if start >= last => (start.abs_diff(last), INCREASING),
            _ => (0, FLAT),
        };
        let (rows, row_slope) = get_axis_distance(corner.row, self.first.row, self.last.row);
        let (columns, column_slope) =
            get_axis_distance(corner.column, self.first.column, self.last.column);
        TileDistance { min: rows + columns, slope: row_slope * SLOPE_COUNT + column_slope }
    }
}

/// The distances from a tile's cells to a [`GoalBounds`].
#[derive(Clone, Copy)]
pub struct TileDistance {
    /// The distance from the tile's nearest cell.
    pub min: u32,
    /// How the distance changes down the tile and across it.
    slope: u8,
}

const FLAT: u8 = 0;
const INCREASING: u8 = 1;
const DECREASING: u8 = 2;
const SLOPE_COUNT: u8 = 3;

/// The most by which a cell's distance exceeds the minimum in its tile.
const MAX_EXCESS: u32 = 14;

impl TileDistance {
    pub const ZERO: Self = Self { min: 0, slope: FLAT };

    #[inline(always)]
    pub const fn is_all_below(self, bound: u32) -> bool {
        self.min + MAX_EXCESS < bound
    }

    /// The tile's cells whose distance is less than `bound`.
    #[inline(always)]
    pub fn mask_below(self, bound: u32) -> u64 {
        let excess = bound.saturating_sub(self.min).min(MAX_EXCESS + 1);
        EXCESS_MASKS[usize::from(self.slope)][excess as usize]
    }
}

/// For each slope and excess, the cells whose distance exceeds the tile's minimum by less than
/// that.
static EXCESS_MASKS: [[u64; MAX_EXCESS as usize + 2]; SLOPE_COUNT.pow(2) as usize] = {
    const fn get_axis_excess(slope: usize, offset: usize) -> usize {
        [0, offset, 7 - offset][slope]
    }
    let mut table = [[0; MAX_EXCESS as usize + 2]; _];
    let (excess_count, mut entry) = (table[0].len(), 0);
    while entry < table.len() * excess_count * 64 {
        let (slope, excess, bit) =
            (entry / 64 / excess_count, entry / 64 % excess_count, entry % 64);
        if get_axis_excess(slope / SLOPE_COUNT as usize, bit % 8)
            + get_axis_excess(slope % SLOPE_COUNT as usize, bit / 8)
            < excess
        {
            table[slope][excess] |= 1 << bit;
        }
        entry += 1;
    }
    table
};
