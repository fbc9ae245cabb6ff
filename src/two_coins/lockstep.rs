//! Two coins at a constant offset, searched as one piece.
//!
//! Until a press blocks or drops just one of them, the coins move in lockstep, and every solution
//! has such a press. So one BFS finds each state where they can diverge, and a second finds the
//! shortest exit path for either coin from those states. No solution is shorter than that.

use fearless_simd::Simd;

use super::coin::Coin;
use crate::bfs::tile::{self, Tile};
use crate::bfs::{self, Path, Piece, Start, Transition};
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::grid::Grid;
use crate::moves::Move;
use crate::solution::{NoPath, Search};

/// A divergence costs about this many bytes, and one heuristic evaluation for each goal tile. Both
/// must stay proportional to the cell count, or the board is left to the search over pairs.
const CELLS_PER_DIVERGENCE: usize = 64;
/// Enough for two regions that differ by a few cells.
const BASE_DIVERGENCES: usize = 32;

/// Whether the nearer coin's shortest exit path might drop the other too. Each press would have to
/// move both, so it requires two openings in one side at the same offset as the coins.
pub fn may_fall_together(coin: &Coin, coins: [Cell; 2]) -> bool {
    let offset = Offset::between(coins);
    let has_matching_opening = |(index, openings): (usize, u64)| {
        let second_corner = offset.apply(Tile::from_index(index, &coin.board.open).corner);
        openings & tile::open_mask(second_corner, &coin.board) & coin.edge_mask(second_corner) != 0
    };
    (offset.rows == 0 || offset.columns == 0) && coin.goal_tiles().any(has_matching_opening)
}

/// The fewest presses that make the coins diverge and bring one to the edge, or `None` if there are
/// too many divergences. The other coin may still fall with it.
pub fn find_path_to_edge(
    coin: &Coin,
    coins: [Cell; 2],
    max_steps: u32,
    cancel: &Cancel,
) -> Result<Option<Vec<Move>>, NoPath> {
    let cells_per_divergence = CELLS_PER_DIVERGENCE + coin.goal_tiles().count();
    let max_divergences = BASE_DIVERGENCES + coin.board.cell_count() / cells_per_divergence;
    let (lockstep, mut divergences) = (LockstepPair::new(coin, Offset::between(coins)), Vec::new());
    let exceeds_limit = |placement, depth| {
        lockstep.add_divergences(Start { placement, depth }, &mut divergences);
        divergences.len() > max_divergences
    };
    let (depth_labels, result) = bfs::visit_goals_by_depth(
        &lockstep,
        Coin::placement_at(coins[0]),
        max_steps,
        exceeds_limit,
        cancel,
    )?;
    let Err(no_path) = result else {
        cov_mark::hit!(divergence_limit_exceeded);
        return Ok(None);
    };
    if divergences.is_empty() {
        cov_mark::hit!(coins_never_diverge);
        return Err(no_path);
    }

    divergences.sort_by_key(|divergence| divergence.start.depth);
    let starts: Vec<_> = divergences.iter().map(|divergence| divergence.start).collect();
    let search = Search { max_steps, include_moves: true, ..Search::default() };
    let Path { start, moves: single_coin_moves, .. } =
        bfs::search(coin, &starts, search, cancel)?.path.expect("`include_moves` is true");
    let divergence = divergences
        .iter()
        .find(|divergence| divergence.start == start)
        .expect("a path begins at a start");
    let lockstep_moves =
        depth_labels.trace_path_to(divergence.from.placement, divergence.from.depth).moves;
    Ok(Some([&lockstep_moves, divergence.press.as_slice(), &single_coin_moves].concat()))
}

/// One coin's state immediately after the coins diverge.
struct Divergence {
    start: Start,
    /// The first coin's last state in lockstep.
    from: Start,
    /// `None` if the coins diverge by a fall, which is one press after the path's end.
    press: Option<Move>,
}

/// From the first coin to the second.
#[derive(Clone, Copy)]
struct Offset {
    rows: i32,
    columns: i32,
}

impl Offset {
    const fn between([first, second]: [Cell; 2]) -> Self {
        Self { rows: second.row - first.row, columns: second.column - first.column }
    }

    const fn apply(self, Cell { row, column }: Cell) -> Cell {
        Cell { row: row + self.rows, column: column + self.columns }
    }
}

/// Its placement is the first coin's, and its goals are where a press makes the coins diverge.
struct LockstepPair<'a> {
    coin: &'a Coin,
    offset: Offset,
    /// The goals in each tile.
    divergence_masks: Vec<u64>,
}

impl<'a> LockstepPair<'a> {
    fn new(coin: &'a Coin, offset: Offset) -> Self {
        let board = &coin.board;
        // Of the 8×8 cells from `corner`, those that differ from the cell at `offset`.
        let get_difference_mask = |corner| {
            let on_board = |corner| tile::grid_mask(corner, board);
            let (open, second_corner) =
                (|corner| tile::open_mask(corner, board), offset.apply(corner));
            (on_board(corner) ^ on_board(second_corner)) | (open(corner) ^ open(second_corner))
        };
        let mut lockstep = Self { coin, offset, divergence_masks: vec![0; board.tile_count()] };
        for (index, _) in board.open.occupied_tiles() {
            let tile = Tile::from_index(index, &board.open);
            let valid_mask = lockstep.valid_mask(tile, 0);
            if valid_mask != 0 {
                Move::each(|press| {
                    lockstep.divergence_masks[index] |=
                        valid_mask & get_difference_mask(press.step(tile.corner, 1));
                });
            }
        }
        lockstep
    }

    fn add_divergences(&self, from: Start, divergences: &mut Vec<Divergence>) {
        let coins = [from.placement.centre, self.offset.apply(from.placement.centre)];
        for press in Move::ALL {
            let ahead = coins.map(|coin| self.coin.slide(coin, press));
            let divergence = |cell, press: Option<Move>| {
                let depth = from.depth + u32::from(press.is_some());
                Divergence {
                    start: Start { placement: Coin::placement_at(cell), depth },
                    from,
                    press,
                }
            };
            match ahead.map(|cell| self.grid().contains(cell)) {
                [false, true] => divergences.push(divergence(coins[0], None)),
                [true, false] => divergences.push(divergence(coins[1], None)),
                [true, true] if ahead[1] != self.offset.apply(ahead[0]) => {
                    divergences.extend(ahead.map(|cell| divergence(cell, Some(press))));
                }
                _ => {}
            }
        }
    }
}

impl Piece for LockstepPair<'_> {
    type Set<S: Simd> = u64;

    const TRANSITIONS: &'static [[Transition; 2]] = Coin::TRANSITIONS;
    const MAX_STEP_DISTANCE: u32 = Coin::MAX_STEP_DISTANCE;

    fn grid(&self) -> &Grid {
        &self.coin.board
    }

    #[inline(always)]
    fn valid_mask(&self, tile: Tile, pose: u8) -> u64 {
        self.coin.valid_mask(tile, pose)
            & tile::open_mask(self.offset.apply(tile.corner), self.grid())
    }

    #[inline(always)]
    fn goal_mask(&self, tile: Tile, _: u8) -> u64 {
        self.divergence_masks[tile.index]
    }

    fn goal_tiles(&self) -> impl Iterator<Item = (usize, u64)> {
        self.divergence_masks.iter().copied().enumerate().filter(|&(_, cells)| cells != 0)
    }
}
