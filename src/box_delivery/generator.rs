//! The generator's rules for Box Delivery.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::cell::Cell;
use crate::generate::mutate::{FlipRates, open_marked_cells};
use crate::generate::random::{draw_bool, draw_cell};
use crate::generator_rules::{GeneratorRules, Schedule};
use crate::grid::{Grid, Legend};
use crate::puzzle::Puzzle;

/// Noise of this density is barely passable, so its paths are long and few.
const OPEN_PERCENT: u32 = 42;

pub struct BoxGenerator;

impl GeneratorRules for BoxGenerator {
    /// A shortest solution visits no position twice.
    fn get_step_bounds(Cell { row, column }: Cell) -> RangeInclusive<u32> {
        let lying_count = row * (column - 2).max(0) + column * (row - 2).max(0);
        1..=(row * column + lying_count - 1).unsigned_abs()
    }

    fn get_schedule(cell_count: u32) -> Schedule {
        let max_tries = 200_000_000 / (cell_count + 45);
        let hill_climb_tries = 100_000 / (cell_count + 75);
        let temperature = 25 + 3700 / cell_count.max(100);
        // A path grows when a cell on it is blocked and a detour is already open. But on a large
        // grid, a high density makes a shortcut past every detour.
        let block_percent = (40 + cell_count / 25).min(100);
        let flip_rates = FlipRates { near_path_percent: 55, open_percent: 100, block_percent };
        Schedule { max_tries, hill_climb_tries, temperature, flip_rates }
    }

    fn get_round_tries(target_steps: u32) -> u32 {
        2000 * target_steps
    }

    fn create_grid(size: Cell, _: u32, rng: &mut Rng) -> Option<Grid> {
        let mut grid = Grid::new_blocked(Legend::BOX_DELIVERY, size);
        grid.pieces = vec![draw_cell(size, rng)];
        grid.goals.set(draw_cell(size, rng), true);
        for row in 0..size.row {
            for column in 0..size.column {
                grid.open.set(Cell { row, column }, draw_bool(OPEN_PERCENT, rng));
            }
        }
        open_marked_cells(grid)
    }

    fn count_solo_steps(_: &impl Puzzle) -> Option<u32> {
        None
    }
}
