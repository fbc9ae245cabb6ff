//! Simulated annealing: accept each mutation that does not raise the cost, and any other with a
//! probability that falls during a round. All arithmetic is in integers, so platforms agree.

use fastrand::Rng;

use super::level::Level;
use super::mutate::{FlipRates, mutate_grid};
use super::random::draw_bool;
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::generator_rules::{GeneratorRules, Schedule};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solution::{Search, SearchError};

/// Longer than any level, so as a target it selects the longest.
const MAX_TARGET_STEPS: u32 = 1 << 24;
/// A length that resists the first rounds needs longer ones, so each gains this fraction of the
/// tries used so far.
const ROUND_GROWTH_DIVISOR: u32 = 8;
/// The longest levels need their pieces near an exit, so the limit on a new grid's solo steps
/// halves after every so many tries.
const SOLO_STEPS_HALF_LIFE: u32 = 40_000;

/// Of the levels found within the schedule's tries, the one whose length is nearest to `steps`,
/// and the number of tries used.
pub fn find_nearest_level<P: Puzzle>(
    size: Cell,
    steps: Option<u32>,
    seed: u32,
    schedule: Schedule,
    cancel: &Cancel,
) -> Result<(Option<Level<P>>, u32), SearchError> {
    let target_steps = steps.map_or(MAX_TARGET_STEPS, |steps| steps.min(MAX_TARGET_STEPS));
    let cell_count = (size.row * size.column).unsigned_abs();
    let Schedule { max_tries, hill_climb_tries, temperature, flip_rates } = schedule;
    let first_round_tries = P::Generator::get_round_tries(target_steps.clamp(1, cell_count));
    let solo_steps_limit = steps.map_or(0, |steps| steps.saturating_sub(1).min(cell_count));
    let rng = Rng::with_seed(seed.into());
    let mut annealer =
        Annealer { target_steps, min_solo_steps: None, flip_rates, rng, best: None, cancel };
    let mut used_tries = 0;
    while used_tries < max_tries && annealer.get_best_length_error() > 0 {
        let max_solo_steps =
            solo_steps_limit.unbounded_shr(used_tries / SOLO_STEPS_HALF_LIFE).max(1);
        let grid = P::Generator::create_grid(size, max_solo_steps, &mut annealer.rng);
        let tries = first_round_tries + used_tries / ROUND_GROWTH_DIVISOR;
        used_tries += annealer.run_round(grid, tries.min(max_tries - used_tries), temperature)?;
    }
    let level = annealer.best.take().map(|level| annealer.hill_climb(level, hill_climb_tries));
    Ok((level.transpose()?, used_tries + hill_climb_tries))
}

struct Annealer<'a, P> {
    target_steps: u32,
    /// The solo steps of the round's first grid. Without this bound, most rounds would end on the same few
    /// levels, whose pieces start beside an exit.
    min_solo_steps: Option<u32>,
    flip_rates: FlipRates,
    rng: Rng,
    best: Option<Level<P>>,
    cancel: &'a Cancel,
}

/// A solvable puzzle, which may have several shortest solutions.
struct Candidate<P> {
    level: Level<P>,
    is_unique: bool,
    /// The length error, plus a multiple of the logarithm of the solution count.
    cost: u32,
}

impl<P: Puzzle> Annealer<'_, P> {
    /// Anneals `grid`, and returns the number of tries used.
    fn run_round(
        &mut self,
        grid: Option<Grid>,
        tries: u32,
        temperature: u32,
    ) -> Result<u32, SearchError> {
        self.min_solo_steps = None;
        let Some(mut current) = self.evaluate_candidate(grid, MAX_TARGET_STEPS)? else {
            return Ok(1);
        };
        self.min_solo_steps = P::Generator::count_solo_steps(&current.level.puzzle);
        let mut path = current.level.list_path_cells();
        for try_index in 1..tries {
            // The Metropolis threshold is drawn first, so that it can bound the search.
            let temperature = temperature - temperature * try_index / (2 * tries);
            let mut max_cost = current.cost;
            while draw_bool(temperature, &mut self.rng) {
                max_cost += 1;
            }
            let grid = self.mutate_level(&current.level, &path);
            let Some(next) = self.evaluate_candidate(grid, max_cost)? else { continue };
            if next.level.moves != current.level.moves {
                path = next.level.list_path_cells();
            }
            current = next;
            let Candidate { level, is_unique, cost } = &current;
            if *is_unique && *cost < self.get_best_length_error() && level.score_quality().is_some()
            {
                self.best = Some(level.clone());
                if *cost == 0 {
                    return Ok(try_index);
                }
            }
        }
        Ok(tries)
    }

    /// Raises the quality score, and keeps the length and the solution's uniqueness.
    fn hill_climb(&mut self, mut level: Level<P>, tries: u32) -> Result<Level<P>, SearchError> {
        self.target_steps = level.count_steps();
        self.min_solo_steps = P::Generator::count_solo_steps(&level.puzzle);
        let (mut path, mut best_score) = (level.list_path_cells(), level.score_quality());
        for _ in 0..tries {
            let grid = self.mutate_level(&level, &path);
            let Some(Candidate { level: next, .. }) = self.evaluate_candidate(grid, 0)? else {
                continue;
            };
            let score = next.score_quality();
            if score >= best_score {
                (path, best_score, level) = (next.list_path_cells(), score, next);
            }
        }
        Ok(level)
    }

    /// `None` if the mutation is invalid or changes nothing.
    fn mutate_level(&mut self, level: &Level<P>, path: &[Cell]) -> Option<Grid> {
        let grid = level.puzzle.grid();
        mutate_grid(grid, path, self.flip_rates, &mut self.rng).filter(|next| next != grid)
    }

    fn get_best_length_error(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |best| best.count_steps().abs_diff(self.target_steps))
    }

    /// `None` if the cost exceeds `max_cost`. Most grids fail the first search, which is cheapest.
    fn evaluate_candidate(
        &self,
        grid: Option<Grid>,
        max_cost: u32,
    ) -> Result<Option<Candidate<P>>, SearchError> {
        SearchError::check_cancelled(self.cancel)?;
        let evaluate = || {
            let puzzle = P::new(grid?);
            let search = Search { max_steps: self.target_steps + max_cost, ..Search::default() };
            let steps = puzzle.solve(search).ok()?.steps()?;
            let length_error = steps.abs_diff(self.target_steps);
            (length_error <= max_cost).then_some(())?;
            let solo_steps = P::Generator::count_solo_steps(&puzzle);
            (self.min_solo_steps..Some(steps)).contains(&solo_steps).then_some(())?;
            let search =
                Search { max_steps: steps, include_moves: true, include_solution_count: true };
            let solution = puzzle.solve(search).ok()?;
            // A long path gains steps easily, and would otherwise never return to one solution.
            let weight = 1 + steps / 64;
            let (moves, count) = (solution.moves()?.to_vec(), solution.count()?);
            Some(Candidate {
                level: Level { puzzle, moves },
                is_unique: count == 1,
                cost: length_error + weight * count.ilog2(),
            })
        };
        Ok(evaluate().filter(|candidate| candidate.cost <= max_cost))
    }
}
