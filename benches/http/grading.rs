//! Grading many attempts, beside solving the level.

use std::collections::HashSet;

use fastrand::Rng;
use gridstep::{BoxDelivery, Cancel, LevelSpec, Move, Outcome, Puzzle, Search, TwoCoins, generate};
use serde_json::json;

use crate::common::measure_median_ms;
use crate::common::workloads::generate_field;
use crate::requests::{build_batch_body, build_unlimited_body, prepare_request};
use crate::support::client::Port;
use crate::support::grids::{Terrain, generate_far_door, generate_twin_rooms};
use crate::support::server::Process;

pub fn run(rng: &mut Rng) {
    let server = Process::start("");
    println!("| Level | Attempts | Moves in each | Grading | Beside | Ratio |");
    println!("|---|--:|--:|--:|---|--:|");
    time_small_level::<BoxDelivery>(*server, "10² map", "/box-delivery", rng);
    time_small_level::<TwoCoins>(*server, "10² board, tied", "/two-coins", rng);
    for (name, holes) in
        [("No holes, 500²", 0.0), ("20% holes, 500²", 0.2), ("40% holes, 500²", 0.4)]
    {
        time_large_level::<BoxDelivery>(*server, name, "/box-delivery", || {
            generate_field(500, 500, holes, rng).to_map()
        });
    }
    let maze = || Terrain::maze(500, 1, 3, rng).mark_corners(1).to_map();
    time_large_level::<BoxDelivery>(*server, "Narrow maze, 500²", "/box-delivery", maze);
    time_large_level::<TwoCoins>(*server, "Far door, 500²", "/two-coins", || {
        generate_far_door(500, rng)
    });
    time_large_level::<TwoCoins>(*server, "Twin rooms, 200×100, tied", "/two-coins", || {
        generate_twin_rooms(200, 100, rng)
    });
}

fn time_small_level<P: Puzzle>(server: Port, name: &str, path: &str, rng: &mut Rng) {
    let spec = LevelSpec { rows: 10, columns: 10, steps: Some(20), seed: rng.u32(..) };
    let puzzle = generate::<P>(spec, &Cancel::default()).expect("it is an easy length").puzzle;
    let batch = build_batch_body(10_000, puzzle.rows().collect::<Vec<_>>());
    let batch = prepare_request(server, &format!("{path}/batch"), batch);
    print_row(server, name, path, &puzzle, 10_000, ("A batch of as many", batch));
}

fn time_large_level<P: Puzzle>(
    server: Port,
    name: &str,
    path: &str,
    generate_grid: impl FnMut() -> Vec<String>,
) {
    let puzzle = std::iter::repeat_with(generate_grid)
        .map(|grid| P::from_rows(grid).expect("the grid is valid"))
        .find(|puzzle| {
            puzzle.solve(Search::default()).is_ok_and(|solution| solution.steps().is_some())
        })
        .expect("it repeats");
    let solve =
        prepare_request(server, path, build_unlimited_body(puzzle.rows().collect::<Vec<_>>()));
    print_row(server, name, path, &puzzle, 1000, ("One solve", solve));
}

fn print_row(
    server: Port,
    name: &str,
    path: &str,
    puzzle: &impl Puzzle,
    count: usize,
    (other_name, mut other): (&str, impl FnMut()),
) {
    let attempts = generate_attempts(puzzle, count);
    let moves = attempts.iter().map(String::len).sum::<usize>() / count;
    let grid: Vec<_> = puzzle.rows().collect();
    let request = json!({"grid": grid, "attempts": attempts, "max_steps": i32::MAX}).to_string();
    let [grade_ms, other_ms] = measure_median_ms([
        &mut prepare_request(server, &format!("{path}/grade"), request),
        &mut other,
    ]);
    println!(
        "| {name} | {count} | {moves} | {grade_ms:.1} | {other_name}: {other_ms:.2} | {:.1}× |",
        grade_ms / other_ms
    );
}

/// Different attempts. Each follows a solution for a while, walks randomly without ending the game, and
/// then finishes in the fewest moves if it still can.
fn generate_attempts(puzzle: &impl Puzzle, count: usize) -> Vec<String> {
    let (mut rng, mut attempts) = (crate::common::create_rng(), HashSet::new());
    let with_moves = Search { include_moves: true, ..Search::default() };
    let shortest = puzzle.solve(with_moves).expect("it is not cancelled");
    let shortest = shortest.moves().expect("it can be won");
    while attempts.len() < count {
        let mut moves = shortest[..rng.usize(..shortest.len())].to_vec();
        let mut position =
            moves.iter().fold(puzzle.start(), |position, &direction| position.play(direction));
        for _ in 0..rng.u8(..20) {
            let direction = Move::ALL[rng.usize(..4)];
            if position.play(direction).outcome() == Outcome::InProgress {
                position = position.play(direction);
                moves.push(direction);
            }
        }
        let rest = position.solve(with_moves, &Cancel::default()).expect("it is not cancelled");
        moves.extend(rest.moves().unwrap_or_default());
        attempts.insert(Move::spell(moves));
    }
    attempts.into_iter().collect()
}
