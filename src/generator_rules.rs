//! What the level generator does differently for each puzzle.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::cell::Cell;
use crate::generate::mutate::FlipRates;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

pub trait GeneratorRules {
    /// Counting rules out any length outside this range.
    fn get_step_bounds(size: Cell) -> RangeInclusive<u32>;

    fn get_schedule(cell_count: u32) -> Schedule;

    /// The tries of the first round. Several short rounds do better than one long round.
    fn get_round_tries(target_steps: u32) -> u32;

    /// The random grid that a round starts from, or `None` if what was drawn does not fit `size`.
    /// If it has solo steps, they are at most `max_solo_steps`.
    fn create_grid(size: Cell, max_solo_steps: u32, rng: &mut Rng) -> Option<Grid>;

    /// For a puzzle with several pieces, the fewest steps that one would need without the others.
    fn count_solo_steps(puzzle: &impl Puzzle) -> Option<u32>;
}

/// The annealing parameters for one grid size. A try is one candidate grid.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// For all rounds together. A try takes longer on more cells, so a larger grid gets fewer.
    pub max_tries: u32,
    pub hill_climb_tries: u32,
    /// The probability, in percent, of accepting each further unit of cost at the start of a round.
    /// It falls to half of that.
    pub temperature: u32,
    pub flip_rates: FlipRates,
}
