//! The rules for one coin, as if the other were not there.

use fearless_simd::Simd;

use crate::bfs::tile::{self, Tile};
use crate::bfs::{Piece, Placement, Transition};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::moves::Move;

#[derive(Clone, PartialEq, Eq)]
pub struct Coin {
    pub board: Grid,
}

impl Coin {
    pub const fn placement_at(centre: Cell) -> Placement {
        Placement { pose: 0, centre }
    }

    /// The coin's cell after a press, which is off the board if it falls.
    #[inline(always)]
    pub fn slide(&self, from: Cell, direction: Move) -> Cell {
        let ahead = direction.step(from, 1);
        let (tile, bit) = Tile::locate(ahead, &self.board.open);
        let is_open = self.valid_mask(tile, 0) & bit != 0;
        if is_open || !self.board.contains(ahead) { ahead } else { from }
    }

    /// Of the 8×8 cells from `corner`, those on the board's edge or beyond it.
    #[inline(always)]
    pub fn edge_mask(&self, corner: Cell) -> u64 {
        let Cell { row, column } = self.board.size;
        !tile::rectangle_mask(corner, Cell::at(1, 1), Cell { row: row - 1, column: column - 1 })
    }

    /// The presses that make a coin on this cell fall.
    pub fn exit_moves(&self, from: Cell) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |press| !self.board.contains(press.step(from, 1)))
    }
}

/// The BFS's goal is the board's edge, which is one press short of a fall.
impl Piece for Coin {
    type Set<S: Simd> = u64;

    const TRANSITIONS: &[[Transition; 2]] = &[[Transition { pose: 0, distance: 1 }; 2]];
    const MAX_STEP_DISTANCE: u32 = 1;

    fn grid(&self) -> &Grid {
        &self.board
    }

    #[inline(always)]
    fn valid_mask(&self, tile: Tile, _: u8) -> u64 {
        self.board.open.tile(tile.index)
    }

    #[inline(always)]
    fn goal_mask(&self, tile: Tile, _: u8) -> u64 {
        self.edge_mask(tile.corner)
    }

    fn goal_tiles(&self) -> impl Iterator<Item = (usize, u64)> {
        let (last_band, last_tile) = ((self.board.rows() - 1) / 8, (self.board.columns() - 1) / 8);
        let on_edge = (0..=last_band).flat_map(move |band| {
            let step = if band == 0 || band == last_band { 1 } else { last_tile.max(1) };
            (0..=last_tile).step_by(step).map(move |tile| Cell::at(8 * band, 8 * tile))
        });
        on_edge.filter_map(|corner| {
            let (tile, _) = Tile::locate(corner, &self.board.open);
            let openings = self.valid_mask(tile, 0) & self.goal_mask(tile, 0);
            (openings != 0).then_some((tile.index, openings))
        })
    }

    fn count_final_moves(&self, edge: Placement) -> u32 {
        self.exit_moves(edge.centre).fold(0, |count, _| count + 1)
    }
}
