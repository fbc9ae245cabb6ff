//! A puzzle for the server's tests, whose search hangs or panics on request.

use std::time::Duration;

use crate::api::PuzzleApi;
use crate::bfs::Placement;
use crate::grid::{Grid, GridError, Legend};
use crate::puzzle::Rules;
use crate::solution::NoPath;
use crate::{Cancel, Cell, Move, Outcome, Puzzle, Search, SearchError, Solution, TwoCoins};

/// Its search panics under a limit of 0, and otherwise runs until it is cancelled. Its coins are
/// always tied, and each slow move leads to a new position.
#[derive(Clone, Debug)]
pub struct PlantedPuzzle(TwoCoins);

impl Puzzle for PlantedPuzzle {}

impl std::str::FromStr for PlantedPuzzle {
    type Err = GridError;

    fn from_str(row: &str) -> Result<Self, GridError> {
        Self::from_rows([row])
    }
}

impl Rules for PlantedPuzzle {
    type Pieces = u32;
    type Piece = <TwoCoins as Rules>::Piece;
    type Generator = <TwoCoins as Rules>::Generator;

    const LEGEND: &Legend = Legend::TWO_COINS;
    const STEPS_AFTER_GOAL: u32 = 1;

    fn new(grid: Grid) -> Self {
        Self(TwoCoins::new(grid))
    }

    fn grid(&self) -> &Grid {
        self.0.grid()
    }

    fn piece(&self) -> &Self::Piece {
        self.0.piece()
    }

    fn placements(_: u32) -> impl Iterator<Item = Placement> {
        TwoCoins::placements([Cell::at(0, 0); 2])
    }

    fn start_pieces(&self) -> u32 {
        0
    }

    fn play(&self, move_count: u32, _: Move) -> (u32, Outcome) {
        std::thread::sleep(Duration::from_millis(1));
        (move_count + 1, Outcome::InProgress)
    }

    fn cells(_: u32) -> impl Iterator<Item = Cell> {
        std::iter::empty()
    }

    fn count_keys(&self) -> u64 {
        1 << 24
    }

    fn encode_key(&self, move_count: u32) -> u64 {
        move_count.into()
    }

    fn search(&self, _: u32, search: Search, cancel: &Cancel) -> Result<Solution, NoPath> {
        assert_ne!(search.max_steps, 0, "a planted bug");
        loop {
            SearchError::check_cancelled(cancel)?;
            std::thread::sleep(Duration::from_millis(1));
            // The generator polls `cancel` between candidates, so its searches must return.
            if self.grid().rows() > 1 {
                return Ok(Solution::Unsolvable);
            }
        }
    }
}

impl PuzzleApi for PlantedPuzzle {
    const RULES: &str = "";
    const EXAMPLE_GRID: &[&str] = &[];
    const EXAMPLE_MOVES: &str = "";
    const DEFAULT_MAX_STEPS: u32 = 1;
    const JUDGE_NO_SOLUTION: i8 = -1;
    const BYTES_PER_CELL: usize = 1;
    const MAX_REACHABLE_CELLS: usize = 2;

    fn count_max_positions(cell_count: usize) -> usize {
        TwoCoins::count_max_positions(cell_count)
    }
}
