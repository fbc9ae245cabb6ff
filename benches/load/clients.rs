//! Requests with known answers, and closed-loop clients that send them.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::workloads::generate_field;
use crate::common::{get_percentile_ms, peers, tuned};
use crate::support::client::{Connection, Port};
use crate::support::grids::{Terrain, generate_shaft, generate_twin_rooms};
use crate::support::reference::{BoxRules, CoinRules};

pub struct Case {
    pub target: &'static str,
    pub headers: &'static [&'static str],
    pub body: Vec<u8>,
    pub status: u16,
    pub steps: Value,
}

impl Case {
    pub fn new_solve(target: &'static str, grid: &[String], steps: impl Into<Value>) -> Self {
        let body = json!({"grid": grid, "max_steps": i32::MAX, "include_moves": true});
        Self {
            target,
            headers: &[],
            body: body.to_string().into(),
            status: 200,
            steps: steps.into(),
        }
    }

    pub fn new_invalid(
        status: u16,
        headers: &'static [&'static str],
        body: impl Into<Vec<u8>>,
    ) -> Self {
        Self { target: "POST /two-coins", headers, body: body.into(), status, steps: Value::Null }
    }

    /// Sends the request and checks the response. Returns `false` for a 503.
    pub fn send_and_check(&self, connection: &mut Connection) -> bool {
        let response = connection.send(self.target, self.headers, &self.body).read_response();
        if response.status != 503 {
            let answer: Value = serde_json::from_str(&response.text).expect("the response is JSON");
            assert_eq!((response.status, &answer["steps"]), (self.status, &self.steps));
        }
        response.status != 503
    }
}

pub fn build_small_cases(rng: &mut Rng) -> Vec<Case> {
    let build_pair = |_| {
        let terrain = Terrain::noise(20, 20, 0.3, rng).scatter(b"23", rng);
        let (map, board) = (terrain.to_map(), terrain.to_board());
        [
            Case::new_solve("POST /box-delivery", &map, peers::reference::<BoxRules>(&map)),
            Case::new_solve("POST /two-coins", &board, peers::reference::<CoinRules>(&board)),
        ]
    };
    (0..100).flat_map(build_pair).collect()
}

/// These are too large for the reference, so their answers are the tuned peers'.
pub fn build_huge_cases(rng: &mut Rng) -> [Case; 2] {
    let (board, map) =
        (generate_twin_rooms(4096, 4096, rng), generate_field(4096, 4096, 0.4, rng).to_map());
    [
        Case::new_solve("POST /two-coins", &board, tuned::two_coins(&board)),
        Case::new_solve("POST /box-delivery", &map, tuned::box_delivery(&map)),
    ]
}

/// A map of the judge's largest size.
pub fn build_judge_case(rng: &mut Rng) -> Case {
    let map = generate_field(500, 500, 0.4, rng).to_map();
    Case::new_solve("POST /box-delivery", &map, tuned::box_delivery(&map))
}

/// The widest `build_slowest_case` that fits the default limit on cells.
pub const MAX_SLOWEST_WIDTH: usize = 2360;

/// The slowest board known of this width. It is three times as tall.
pub fn build_slowest_case(width: usize) -> Case {
    let board = generate_shaft(width);
    Case::new_solve("POST /two-coins", &board, tuned::two_coins(&board))
}

/// Sends `cases` from `client_count` threads until `end`, and prints a table row. A sender returns
/// `false` for a 503.
pub fn run_closed_loop<Sender: FnMut(&Case) -> bool>(
    name: &str,
    client_count: usize,
    end: Instant,
    cases: &[Case],
    create_sender: impl Fn() -> Sender + Sync,
) {
    let client = || {
        let (mut send, mut times, mut rejected_count) = (create_sender(), Vec::new(), 0);
        while Instant::now() < end {
            let started = Instant::now();
            if send(&cases[fastrand::usize(..cases.len())]) {
                times.push(started.elapsed());
            } else {
                rejected_count += 1;
                sleep(Duration::from_secs(1));
            }
        }
        (times, rejected_count)
    };
    let (times, rejected_count): (Vec<_>, Vec<usize>) = thread::scope(|scope| {
        let threads: Vec<_> = (0..client_count).map(|_| scope.spawn(client)).collect();
        threads.into_iter().map(|thread| thread.join().expect("every answer is right")).unzip()
    });
    let (mut times, rejected_count) = (times.concat(), rejected_count.iter().sum::<usize>());
    let (median, p99) = (get_percentile_ms(&mut times, 50), get_percentile_ms(&mut times, 99));
    let served_count = times.len();
    println!(
        "| {client_count} | {name} | {served_count} | {rejected_count} | {median:.1} ms | {p99:.1} ms |"
    );
}

pub const CLOSED_LOOP_HEADER: &str =
    "| Clients | Requests | Done | 503 | Median | 99th percentile |\n|--:|---|--:|--:|--:|--:|";

pub fn measure_ms(action: impl FnOnce()) -> f64 {
    let start = Instant::now();
    action();
    start.elapsed().as_secs_f64() * 1e3
}

/// One connection, on which a 503 is a failure too.
pub fn connect_strict_client(server: Port) -> impl FnMut(&Case) -> bool {
    let mut connection = server.connect();
    move |case| case.send_and_check(&mut connection) || unreachable!("a small request got 503")
}
