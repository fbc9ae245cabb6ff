//! Counting solutions.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::measure_median_ms;
use crate::common::workloads::generate_field;
use crate::peers::serve_peers;
use crate::requests::prepare_request;
use crate::support::grids::{Terrain, generate_empty_twins};
use crate::support::server::Process;

/// Compares a solve with and without a count, and a textbook BFS that only solves.
pub fn run(rng: &mut Rng) {
    let (server, peer_server) = (Process::start(""), serve_peers());
    let request =
        |grid: &[String], with_count| json!({"grid": grid, "include_solution_count": with_count});
    println!("| Request | Without | With counts | Textbook BFS |\n|---|--:|--:|--:|");
    let [with_holes, open]: [Vec<_>; 2] = [0.3, 0.0]
        .map(|holes| (0..10_000).map(|_| generate_field(16, 16, holes, rng).to_map()).collect());
    let mut boards = |walls| {
        let board = |_| Terrain::noise(20, 20, walls, rng).scatter(b"22", rng).to_board();
        (0..10_000).map(board).collect()
    };
    for (name, path, grids) in [
        ("10,000 maps, 16², 30% holes", "/box-delivery/batch", with_holes),
        ("10,000 maps, 16², no holes", "/box-delivery/batch", open),
        ("10,000 boards, 20², 20% walls", "/two-coins/batch", boards(0.2)),
        ("10,000 boards, 20², no walls", "/two-coins/batch", boards(0.0)),
    ] {
        let puzzles =
            |with_count| grids.iter().map(|grid| request(grid, with_count)).collect::<Value>();
        let batch = |with_count| json!({"puzzles": puzzles(with_count)});
        let [mut without, mut with] = [false, true]
            .map(|with_count| prepare_request(*server, path, batch(with_count).to_string()));
        let [without, with] = measure_median_ms([&mut without, &mut with]);
        println!("| {name} | {without:.1} | {with:.1} | |");
    }
    for side in [500, 1600] {
        for (name, terrain) in [
            ("No holes", generate_field(side, side, 0.0, rng)),
            ("40% holes", generate_field(side, side, 0.4, rng)),
            ("One corridor", Terrain::winding(side / 4).mark_corners(1)),
        ] {
            let body = |with_count| request(&terrain.to_map(), with_count).to_string();
            let [without, with, textbook] = measure_median_ms([
                &mut prepare_request(*server, "/box-delivery", body(false)),
                &mut prepare_request(*server, "/box-delivery", body(true)),
                &mut prepare_request(peer_server, "/box-delivery/array-bfs", body(false)),
            ]);
            println!("| {name}, {side}² | {without:.1} | {with:.1} | {textbook:.1} |");
        }
    }
}

/// A hash that clusters shows as a width that costs far more than its neighbours.
pub fn sweep_widths(rng: &mut Rng) {
    const ROWS: u32 = 168;
    let server = Process::start("");
    let random_widths = std::iter::repeat_with(|| 2 * rng.u32(150..4000)).take(96);
    let widths = [318, 3790, 6060, 6070].into_iter().chain(random_widths);
    let mut costs: Vec<_> = widths
        .map(|width| {
            let grid = generate_empty_twins(ROWS as usize, width as usize);
            let request =
                json!({"grid": grid, "max_steps": i32::MAX, "include_solution_count": true});
            let [ms] = measure_median_ms([&mut prepare_request(
                *server,
                "/two-coins",
                request.to_string(),
            )]);
            (ms * 1e6 / f64::from(ROWS * width), width)
        })
        .collect();
    costs.sort_by(|(first, _), (second, _)| first.total_cmp(second));
    let ((median, _), (worst, width)) = (costs[costs.len() / 2], costs[costs.len() - 1]);
    println!("Twin rooms of {ROWS} rows, at {} widths, in nanoseconds a cell:", costs.len());
    println!("median {median:.0}; worst {worst:.0}, or {:.2}×, at {width} wide", worst / median);
}
