//! Generating levels: their speed and variety over many seeds, and whole packs.

#[path = "../../tests/support/variety.rs"]
mod variety;

use std::collections::HashMap;
use std::time::Instant;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{get_percentile_ms, measure_median_ms};
use crate::requests::{build_batch_body, prepare_request};
use crate::support::reference;
use crate::support::server::{self, Process};
use variety::{count_solo_steps, normalize_solution};

const BOX: &str = "/box-delivery";
const COINS: &str = "/two-coins";

/// The puzzle, the side, the steps and the number of seeds.
const REQUESTS: [(&str, u32, Option<u32>, usize); 19] = [
    (BOX, 10, Some(5), 100),
    (BOX, 10, Some(20), 100),
    (BOX, 10, Some(50), 100),
    (BOX, 20, Some(150), 100),
    (BOX, 64, Some(300), 100),
    (BOX, 10, None, 21),
    (BOX, 20, None, 3),
    (BOX, 64, None, 3),
    (COINS, 7, Some(10), 100),
    (COINS, 8, Some(10), 100),
    (COINS, 10, Some(3), 100),
    (COINS, 10, Some(10), 100),
    (COINS, 10, Some(20), 100),
    (COINS, 20, Some(10), 100),
    (COINS, 20, Some(11), 100),
    (COINS, 20, Some(30), 100),
    (COINS, 10, None, 21),
    (COINS, 20, None, 3),
    (COINS, 64, None, 3),
];

pub fn run(rng: &mut Rng) {
    let server = Process::start("");
    measure_speed(&server, rng);
    measure_variety(&server, rng);
    measure_packs(rng);
}

fn measure_speed(server: &Process, rng: &mut Rng) {
    println!(
        "| Request | Found | Median steps | Median time | Maximum time | Batch of 10,000 solves |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (path, side, steps, seed_count) in REQUESTS {
        let (mut times, mut levels) = (Vec::new(), Vec::<Value>::new());
        for _ in 0..seed_count {
            let request =
                json!({"rows": side, "columns": side, "steps": steps, "seed": rng.i32(0..)});
            let start_time = Instant::now();
            let response = server.post(&format!("{path}/generate"), &request);
            times.push(start_time.elapsed());
            levels.extend((response.status != 422).then(|| response.assert_ok_json()));
        }
        levels.sort_by_key(|level| level["steps"].as_u64());
        let median_level = &levels[levels.len() / 2];
        let batch = (steps == Some(20)).then(|| {
            let body = build_batch_body(10_000, &median_level["grid"]);
            format!(
                "{:.1}",
                measure_median_ms([&mut prepare_request(**server, &format!("{path}/batch"), body)])
                    [0]
            )
        });
        let [median, max] = [50, 100].map(|percent| get_percentile_ms(&mut times, percent));
        println!(
            "| {}, {side}², {} | {} of {seed_count} | {} | {median:.1} | {max:.0} | {} |",
            if path == BOX { "Box" } else { "Coins" },
            steps.map_or("longest".into(), |steps| format!("{steps} steps")),
            levels.len(),
            median_level["steps"],
            batch.unwrap_or_default()
        );
    }
}

fn measure_variety(server: &Process, rng: &mut Rng) {
    println!(
        "\n| 200 coin levels | Distinct solutions | Most frequent solution | Within two presses of an exit |"
    );
    println!("|---|--:|--:|--:|");
    for (side, steps) in [(7, 10), (8, 10), (10, 15), (20, 10)] {
        let (mut counts, mut near_exit_count) = (HashMap::<_, u32>::new(), 0);
        for _ in 0..200 {
            let request =
                json!({"rows": side, "columns": side, "steps": steps, "seed": rng.i32(0..)});
            let level = server.post(&format!("{COINS}/generate"), &request).assert_ok_json();
            let board: Vec<String> = serde_json::from_value(level["grid"].clone()).expect("rows");
            *counts
                .entry(normalize_solution(level["moves"].as_str().expect("letters")))
                .or_default() += 1;
            near_exit_count += u32::from(count_solo_steps(&board) <= 2);
        }
        let max_repeats = counts.values().max().expect("there are levels");
        println!(
            "| {side}², {steps} steps | {} | {max_repeats} | {near_exit_count} |",
            counts.len()
        );
    }
}

/// Through the command, since the API's packs are smaller and use one core.
fn measure_packs(rng: &mut Rng) {
    let core_count = std::thread::available_parallelism().map_or(1, usize::from);
    println!(
        "\n| Pack of 5,000, 12², 11 to 20 steps | Seconds on 1 core | Seconds on {core_count} cores |"
    );
    println!("|---|--:|--:|");
    for (name, puzzle) in [("Box", "box-delivery"), ("Coins", "two-coins")] {
        let arguments = format!(
            "pack {puzzle} --rows 12 --columns 12 --min-steps 11 --max-steps 20 --count 5000 --seed {}",
            rng.i32(0..)
        );
        let [one_core, all_cores] = [1, core_count].map(|thread_count| {
            let (mut command, start_time) = (server::build_command(&arguments), Instant::now());
            let (_, output, errors) =
                server::run(command.env("RAYON_NUM_THREADS", thread_count.to_string()));
            assert_eq!(output.lines().count(), 5000, "{errors}");
            start_time.elapsed().as_secs_f64()
        });
        println!("| {name} | {one_core:.1} | {all_cores:.1} |");
    }
}
