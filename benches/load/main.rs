//! The real binary under load on loopback, on Linux. A wrong answer or a failed request ends the
//! run. An argument selects the scenarios whose names contain it. `proxy` needs `haproxy`.

mod bursts;
mod clients;
#[path = "../common/mod.rs"]
mod common;
mod overload;
mod proxy;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use clients::{
    CLOSED_LOOP_HEADER, Case, MAX_SLOWEST_WIDTH, build_huge_cases, build_judge_case,
    build_slowest_case, build_small_cases, connect_strict_client, run_closed_loop,
};
use common::workloads::generate_field;
use common::{get_percentile_ms, matches_filter};
use fastrand::Rng;
use support::client::{Connection, MIB, build_long_replay, build_padded_body, gzip};
use support::server::Process;

fn main() {
    let scenarios: [(_, fn(&mut Rng)); _] = [
        ("overload", overload::run_overload),
        ("long jobs", overload::run_long_jobs),
        ("slow downloads", overload::run_slow_downloads),
        ("burst", bursts::run_burst),
        ("delivery", bursts::run_delivery),
        ("queued", bursts::run_queued),
        ("connection limit", bursts::run_connection_limit),
        ("socket memory", bursts::run_socket_memory),
        ("neighbours", run_neighbours),
        ("mix", run_mix),
        ("proxy restarts", proxy::run_restarts),
        ("proxy uploads", proxy::run_uploads),
        ("proxy generate", proxy::run_generate_burst),
        ("proxy disconnect", proxy::run_disconnect),
    ];
    for (name, run_scenario) in scenarios.into_iter().filter(|(name, _)| matches_filter(name)) {
        println!("\n{name}");
        run_scenario(&mut common::create_rng());
    }
}

fn run_mix(rng: &mut Rng) {
    let server = Process::start("");
    let port = *server;
    let (small, huge) = (build_small_cases(rng), build_huge_cases(rng));
    let malformed = [
        Case::new_invalid(400, &[], r#"{"grid": ["#),
        Case::new_invalid(400, &[], format!(r#"{{"{}": 1}}"#, "x".repeat(60 << 20))),
        Case::new_invalid(422, &[], format!(r#"{{"grid": [{}[]]}}"#, "[],".repeat(20 << 20))),
        Case::new_invalid(413, &[], vec![b'.'; 70 << 20]),
        Case::new_invalid(
            413,
            &["Content-Encoding: gzip"],
            gzip(&vec![b'.'; 1 << 20]).repeat(1000),
        ),
    ];
    let create_reconnecting_client = || |case: &Case| case.send_and_check(&mut port.connect());
    let abandon = |case: &Case| {
        let sent = if fastrand::bool() { case.body.len() } else { case.body.len() / 2 };
        let mut connection = port.connect();
        connection.send_header(case.target, &[], case.body.len()).write(&case.body[..sent]);
        sleep(Duration::from_millis(fastrand::u64(..500)));
        true
    };
    let end = Instant::now() + Duration::from_secs(40);
    println!("{CLOSED_LOOP_HEADER}");
    thread::scope(|scope| {
        scope.spawn(|| {
            run_closed_loop("20×20 puzzles", 8, end, &small, || connect_strict_client(port));
        });
        scope.spawn(|| {
            run_closed_loop("4096×4096 puzzles", 12, end, &huge, create_reconnecting_client);
        });
        scope.spawn(|| {
            run_closed_loop(
                "Malformed or oversize bodies, and gzip bombs",
                3,
                end,
                &malformed,
                create_reconnecting_client,
            );
        });
        scope.spawn(|| {
            run_closed_loop(
                "4096×4096 puzzles, abandoned while being sent or solved",
                3,
                end,
                &huge,
                || abandon,
            );
        });
    });
    sleep(Duration::from_secs(10));
    let (peak, now) = (server.get_memory_mib("VmHWM"), server.get_memory_mib("VmRSS"));
    println!("Memory peaked at {peak:.0} MiB, and was {now:.0} MiB 10 seconds after the load.");
}

/// A judge-size solve every 10 ms, beside each kind of large load. Without the pause, the fast
/// periods would be oversampled.
fn run_neighbours(rng: &mut Rng) {
    type Load<'a> = &'a (dyn Fn(&mut Connection) + Sync);
    const COINS: &str = "POST /two-coins";
    let (judge_case, board) = (build_judge_case(rng), build_slowest_case(MAX_SLOWEST_WIDTH).body);
    let map = gzip(generate_field(2000, 2000, 0.4, rng).to_map().join("\n").as_bytes());
    let batch = [&b"{\"puzzles\":["[..], &[&board[..]; 3].join(&b","[..]), b"]}"].concat();
    let (half, gzipped_board, replay) =
        (build_padded_body(32 * MIB + 1), gzip(&board), build_long_replay());
    let stall = |_: &mut Connection| sleep(Duration::from_secs(2));
    let read = |connection: &mut Connection| {
        assert!([200, 503, 504].contains(&connection.read_response().status));
    };
    let loads: [(_, _, Load); 7] = [
        ("Nothing", 0, &|_| {}),
        ("6 uploads that stall after 32 MiB", 6, &|it| {
            stall(it.send_header(COINS, &[], 64 * MIB).write(&half));
        }),
        ("12 chunked boards of 17 million cells", 12, &|it| {
            read(it.start_chunks(COINS, &board).end_chunks());
        }),
        ("10 gzipped boards of 17 million cells", 10, &|it| {
            read(it.send(COINS, &["Content-Encoding: gzip"], &gzipped_board));
        }),
        ("100 gzipped maps of 4 million cells", 100, &|it| {
            read(it.send("POST /box-delivery", &["Content-Encoding: gzip"], &map));
        }),
        ("3 batches of three such boards", 3, &|it| {
            read(it.send("POST /two-coins/batch", &[], &batch));
        }),
        ("30 responses of 4 MB that nobody reads", 30, &|it| {
            stall(it.send("POST /box-delivery/replay", &[], replay.as_bytes()));
        }),
    ];
    println!("| Beside | Median | 99th percentile |\n|---|--:|--:|");
    for (name, clients, load) in loads {
        let server = Process::start("");
        let (port, end) = (*server, Instant::now() + Duration::from_secs(6));
        let (mut send, mut times) = (connect_strict_client(port), Vec::new());
        thread::scope(|scope| {
            for _ in 0..clients {
                scope.spawn(|| {
                    while Instant::now() < end {
                        load(&mut port.connect());
                    }
                });
            }
            while Instant::now() < end {
                sleep(Duration::from_millis(10));
                let started = Instant::now();
                send(&judge_case);
                times.push(started.elapsed());
            }
        });
        let [median, p99] = [50, 99].map(|percent| get_percentile_ms(&mut times, percent));
        println!("| {name} | {median:.1} ms | {p99:.1} ms |");
    }
}
