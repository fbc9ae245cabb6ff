//! The generator's rules for Two Coins.
//!
//! A board takes longer than either coin's own way out only if every shortest way out drops both
//! coins. So the coins start at the ends of two identical corridors, whose random length and shape
//! give the levels their variety.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::bfs::{self, Start};
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::generate::mutate::FlipRates;
use crate::generate::random::draw_element;
use crate::generator_rules::{GeneratorRules, Schedule};
use crate::grid::{Grid, Legend};
use crate::moves::Move;
use crate::puzzle::Puzzle;
use crate::solution::Search;

pub struct CoinGenerator;

impl GeneratorRules for CoinGenerator {
    /// One press is always one coin's own way out. A board is an automaton with one state for each
    /// cell and one for a fall, so by Moore's theorem no more presses than cells are needed to tell
    /// two states apart.
    fn get_step_bounds(size: Cell) -> RangeInclusive<u32> {
        2..=(size.row * size.column).unsigned_abs()
    }

    /// Most mutations shorten a tied board, so the temperature is low. A longer hill climb would
    /// lead many seeds to the same solution.
    fn get_schedule(cell_count: u32) -> Schedule {
        let max_tries = 440_000_000 / (cell_count + 650);
        // The board starts as solid wall, where only a cell beside the path has an effect.
        let flip_rates = FlipRates { near_path_percent: 95, open_percent: 80, block_percent: 100 };
        Schedule { max_tries, hill_climb_tries: 300, temperature: 14, flip_rates }
    }

    fn get_round_tries(target_steps: u32) -> u32 {
        10 * target_steps.min(100).pow(2)
    }

    /// Two identical corridors, with one extra open cell to break the tie.
    fn create_grid(size: Cell, max_solo_steps: u32, rng: &mut Rng) -> Option<Grid> {
        let mut grid = Grid::new_blocked(Legend::TWO_COINS, size);
        grid.pieces = draw_edge_pair(size, rng)?.into();
        let corridor_cells = carve_corridors(&mut grid, rng.u32(1..=max_solo_steps), rng)?;
        let extra_cell =
            draw_element(&Move::ALL, rng)?.step(draw_element(&corridor_cells, rng)?, 1);
        grid.contains(extra_cell).then_some(())?;
        grid.open.set(extra_cell, true);
        Some(grid)
    }

    fn count_solo_steps(puzzle: &impl Puzzle) -> Option<u32> {
        let starts: Vec<_> = puzzle.start().placements().map(Start::at).collect();
        let to_edge = bfs::search(puzzle.piece(), &starts, Search::default(), &Cancel::default());
        Some(to_edge.ok()?.steps + 1)
    }
}

/// Two cells of one edge in reading order. They are about half of the edge apart, which gives each
/// coin the largest area of its own.
fn draw_edge_pair(size: Cell, rng: &mut Rng) -> Option<[Cell; 2]> {
    let is_horizontal = rng.i32(0..size.row + size.column) < size.column;
    let (direction, length, depth) = if is_horizontal {
        (Move::Right, size.column, size.row)
    } else {
        (Move::Down, size.row, size.column)
    };
    let gap = rng.i32(length * 3 / 7..=(length + 1) / 2);
    (1..length).contains(&gap).then_some(())?;
    let (offset, edge) = (rng.i32(0..length - gap), if rng.bool() { 0 } else { depth - 1 });
    let first = if is_horizontal {
        Cell { row: edge, column: offset }
    } else {
        Cell { row: offset, column: edge }
    };
    Some([first, direction.step(first, gap)])
}

/// Moves the coins inward from the edge on one self-avoiding random walk of `length` cells, and
/// opens and returns the cells that they visit. `None` if the walk reaches a dead end.
fn carve_corridors(grid: &mut Grid, length: u32, rng: &mut Rng) -> Option<Vec<Cell>> {
    let mut visited = Vec::new();
    for index in 0..length {
        if index > 0 {
            let is_valid = |direction: &Move| {
                grid.pieces.iter().all(|&coin| extends_corridor(grid, direction.step(coin, 1)))
            };
            let directions: Vec<_> = Move::ALL.into_iter().filter(is_valid).collect();
            let direction = draw_element(&directions, rng)?;
            grid.pieces = grid.pieces.iter().map(|&coin| direction.step(coin, 1)).collect();
        }
        for &coin in &grid.pieces {
            grid.open.set(coin, true);
            visited.push(coin);
        }
    }
    Some(visited)
}

/// Whether `cell` is a wall that can be opened without making a new exit or a shortcut.
fn extends_corridor(grid: &Grid, cell: Cell) -> bool {
    let neighbours = Move::ALL.map(|direction| direction.step(cell, 1));
    neighbours.iter().all(|&neighbour| grid.contains(neighbour))
        && !grid.open.get(cell)
        && neighbours.iter().filter(|&&neighbour| grid.open.get(neighbour)).count() == 1
}
