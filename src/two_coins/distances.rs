//! Each cell's distance, in presses, from a fall, for the searches over pairs.
//!
//! A reverse BFS from the edge labels each cell with its distance modulo 3. A press changes a
//! distance by at most one, so two labels determine the change. They are stored one byte to a cell,
//! because a search over pairs reads one cell at a time.

use std::hint::select_unpredictable;

use super::coin::Coin;
use crate::bfs::tile::FIRST_ROW_MASK;
use crate::bfs::{self, DepthLabels};
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::moves::Move;
use crate::solution::SearchError;

/// A row-major index into the board, padded with a one-cell border that coins fall onto.
pub type CellIndex = u32;

/// Two coins that are equally far from falling.
#[derive(Clone, Copy)]
pub struct TiedPair {
    pub indices: [CellIndex; 2],
    pub distance: u32,
}

/// The label of a cell that the BFS did not reach. Next to a coin, only a wall has it.
const WALL: u8 = 0;

pub struct Distances<'a> {
    coin: &'a Coin,
    depth_labels: DepthLabels<'a, Coin>,
    labels: Vec<u8>,
    /// The length of a row, with the border.
    pub width: u32,
    /// The index offset of each move.
    offsets: [i32; 4],
}

/// Depth 0 of the BFS is at distance 1.
#[inline(always)]
const fn encode_distance(distance: u32) -> u8 {
    DepthLabels::<Coin>::encode_depth(distance + 2)
}

impl<'a> Distances<'a> {
    /// Labels the cells up to `max_distance` presses from a fall, and their neighbours.
    pub fn compute(
        coin: &'a Coin,
        max_distance: u32,
        cancel: &'a Cancel,
    ) -> Result<Self, SearchError> {
        let depth_labels = bfs::flood_fill_from_goals(coin, max_distance, cancel)?;
        let (rows, columns) = (coin.board.rows(), coin.board.columns());
        let mut labels = vec![encode_distance(0); (rows + 2) * (columns + 2)];
        let mut chunks = vec![[0; 8]; columns.div_ceil(8)];
        for (row, row_labels) in (0..rows).zip(labels.chunks_exact_mut(columns + 2).skip(1)) {
            let (first, bit) = coin.board.open.locate(Cell::at(row, 0));
            for (index, chunk) in (first..).zip(&mut chunks) {
                let [low, high] =
                    depth_labels.get_tile_labels(index).map(|bits| bits >> bit & FIRST_ROW_MASK);
                *chunk = (low | high << 1).to_le_bytes();
            }
            row_labels[1..=columns].copy_from_slice(&chunks.as_flattened()[..columns]);
        }
        let width = coin.board.size.column + 2;
        let offsets = Move::ALL.map(|direction| {
            let Cell { row, column } = direction.step(Cell::at(0, 0), 1);
            row * width + column
        });
        Ok(Self { coin, depth_labels, labels, width: width.cast_unsigned(), offsets })
    }

    pub const fn index_count(&self) -> usize {
        self.labels.len()
    }

    pub const fn cell_count(&self) -> usize {
        self.coin.board.cell_count()
    }

    pub fn create_tied_pair(&self, coins: [Cell; 2], distance: u32) -> TiedPair {
        let to_index = |Cell { row, column }| {
            (row + 1).cast_unsigned() * self.width + (column + 1).cast_unsigned()
        };
        TiedPair { indices: coins.map(to_index), distance }
    }

    /// [`Coin::slide`], computed from the labels.
    #[inline(always)]
    pub fn slide(&self, index: CellIndex, direction: Move) -> CellIndex {
        let ahead = index.wrapping_add_signed(self.offsets[direction as usize]);
        select_unpredictable(self.labels[ahead as usize] == WALL, index, ahead)
    }

    /// A coin's index and distance after a press. At distance 0 it has fallen.
    #[inline(always)]
    pub fn apply_press(
        &self,
        index: CellIndex,
        distance: u32,
        direction: Move,
    ) -> (CellIndex, u32) {
        /// Indexed by the current label minus the next label plus 2.
        const DELTA_PLUS_ONE: [u8; 5] = [0, 2, 1, 0, 2];
        let next = self.slide(index, direction);
        let delta_plus_one = DELTA_PLUS_ONE
            [usize::from(2 + self.labels[index as usize] - self.labels[next as usize])];
        (next, distance + u32::from(delta_plus_one) - 1)
    }

    /// Appends to `moves` a shortest path that makes the coin at `index` fall.
    pub fn append_exit_path(&self, index: CellIndex, distance: u32, moves: &mut Vec<Move>) {
        if distance == 0 {
            return;
        }
        let (row, column) = (index / self.width - 1, index % self.width - 1);
        let cell = Cell { row: row.cast_signed(), column: column.cast_signed() };
        let edge = self.depth_labels.backtrack(Coin::placement_at(cell), |press| moves.push(press));
        moves.extend(self.coin.exit_moves(edge.centre).next());
    }
}
