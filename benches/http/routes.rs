//! Replays, a large batch, lists of positions, reachable cells and the command.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::measure_median_ms;
use crate::common::workloads::generate_field;
use crate::requests::prepare_request;
use crate::support::grids::{Terrain, generate_far_door};
use crate::support::server::{Process, build_command};

pub fn run(rng: &mut Rng) {
    let server = Process::start("");
    let open = Terrain::noise(500, 500, 0.0, rng);
    let mut centred = open.mark_corners(1);
    centred.fill(0, 0, 1, 1, b'1');
    centred.fill(250, 250, 1, 1, b'2');
    let walled = Terrain::noise(500, 500, 0.15, rng).mark_corners(4).add_border_walls();
    // Each short random walk is then undone, so that the box never falls.
    let mut walk_randomly = |count: usize| -> String {
        let walk = |_| {
            let outward: Vec<_> = (0..50).map(|_| rng.usize(..4)).collect();
            let back: Vec<_> = outward.iter().rev().map(|direction| direction ^ 1).collect();
            outward.into_iter().chain(back).map(|direction| ['U', 'D', 'L', 'R'][direction])
        };
        (0..count / 100).flat_map(walk).collect()
    };
    let replay = |grid, moves| json!({"grid": grid, "moves": moves});
    let mut requests = vec![
        (
            "Replay 1,000,000 box moves",
            "/box-delivery/replay",
            replay(centred.to_map(), walk_randomly(1_000_000)),
        ),
        (
            "Replay 1,000,000 coin presses",
            "/two-coins/replay",
            replay(walled.to_board(), walk_randomly(1_000_000)),
        ),
        (
            "Replay 100,000 box moves with positions",
            "/box-delivery/replay",
            json!({"grid": centred.to_map(), "moves": walk_randomly(100_000), "include_positions": true}),
        ),
    ];
    let maps: Value =
        (0..100).map(|_| json!({"grid": generate_field(500, 500, 0.4, rng).to_map()})).collect();
    requests.push(("Batch of 100 maps, 500²", "/box-delivery/batch", json!({"puzzles": maps})));
    let grid = |grid| json!({"grid": grid});
    requests.extend([
        (
            "Positions of a 10² map",
            "/box-delivery/positions",
            grid(generate_field(10, 10, 0.3, rng).to_map()),
        ),
        (
            "Positions of an open 180² map",
            "/box-delivery/positions",
            grid(generate_field(180, 180, 0.0, rng).to_map()),
        ),
        ("Positions of a 16² board", "/two-coins/positions", grid(generate_far_door(16, rng))),
        (
            "Reachable cells of a 500² map",
            "/box-delivery/reachable",
            grid(generate_field(500, 500, 0.2, rng).to_map()),
        ),
        (
            "Reachable cells of a 20² board",
            "/two-coins/reachable",
            grid(generate_far_door(20, rng)),
        ),
        (
            "Reachable cells of a 64² board",
            "/two-coins/reachable",
            grid(generate_far_door(64, rng)),
        ),
        (
            "Replay 20 box moves",
            "/box-delivery/replay",
            json!({"grid": ["21111111113"], "moves": "RL".repeat(10)}),
        ),
    ]);
    println!("| Request | Time |\n|---|--:|");
    for (name, path, request) in requests {
        let [ms] = measure_median_ms([&mut prepare_request(*server, path, request.to_string())]);
        println!("| {name} | {ms:.1} |");
    }
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("map.txt");
    std::fs::write(&file, generate_field(500, 500, 0.4, rng).to_map().join("\n"))
        .expect("the directory exists");
    let solve = || {
        build_command("solve box-delivery")
            .arg(&file)
            .output()
            .is_ok_and(|output| output.status.success())
    };
    let [ms] = measure_median_ms([&mut || assert!(solve())]);
    println!("| `gridstep solve`, the whole process, on 40% holes, 500² | {ms:.1} |");
}
