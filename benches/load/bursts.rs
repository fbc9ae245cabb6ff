//! Bursts and the connection limit, at the default budget and at a small one.

use std::io::{BufRead, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::clients::{build_judge_case, build_slowest_case, measure_ms};
use crate::support::client::{
    Connection, MIB, build_full_batch, build_long_replay, build_padded_body, gzip, run_concurrently,
};
use crate::support::server::Process;

const COINS: &str = "POST /two-coins";

/// Prints a line for each budget, with the result of `scenario`.
fn run_on_budgets(budgets: &[u32], scenario: impl Fn(&Process, u32) -> String) {
    for &mib in budgets {
        let server = Process::start(&format!("--memory-mib {mib}"));
        let (result, peak) = (scenario(&server, mib), server.get_memory_mib("VmHWM"));
        println!("At {mib} MiB: {result}; peak {peak:.0} MiB");
        assert!(peak < 0.8 * f64::from(mib));
    }
}

/// Returns `false` for a 503.
fn send_batch(connection: &mut Connection, batch: &str) -> bool {
    let response =
        connection.send("POST /box-delivery/batch", &[], batch.as_bytes()).read_response();
    let solved = response.text.matches(r#""solved""#).count();
    assert!(
        matches!((response.status, solved), (200, 10_000) | (503, 0)),
        "{:.200}",
        response.text
    );
    response.status == 200
}

/// A burst is queued, and every request gets 200.
pub fn run_burst(rng: &mut Rng) {
    let (map, batch) = (build_judge_case(rng), build_full_batch());
    run_on_budgets(&[1024, 256], |server, mib| {
        let count = if mib < 1024 { 50 } else { 200 };
        let batches =
            measure_ms(|| run_concurrently(**server, count, |it| assert!(send_batch(it, &batch))));
        let maps =
            measure_ms(|| run_concurrently(**server, 500, |it| assert!(map.send_and_check(it))));
        format!("{count} batches in {batches:.0} ms, 500 maps in {maps:.0} ms")
    });
}

/// Under sustained overload, every batch that is solved is delivered.
pub fn run_delivery(_: &mut Rng) {
    let batch = build_full_batch();
    run_on_budgets(&[256], |server, _| {
        let (end, [delivered, rejected]) =
            (Instant::now() + Duration::from_secs(10), [0, 0].map(AtomicUsize::new));
        run_concurrently(**server, 300, |connection| {
            while Instant::now() < end {
                if send_batch(connection, &batch) {
                    delivered.fetch_add(1, Relaxed);
                } else {
                    rejected.fetch_add(1, Relaxed);
                    sleep(Duration::from_secs(1));
                    *connection = server.connect();
                }
            }
        });
        let (delivered, rejected) = (delivered.into_inner(), rejected.into_inner());
        assert_eq!(server.get_metric("searches_total"), delivered * 10_000);
        format!("{delivered} batches solved and delivered, {rejected} got 503")
    });
}

/// More large jobs than connections, in tiny bodies, do not block small requests.
pub fn run_queued(rng: &mut Rng) {
    let (map, large) = (build_judge_case(rng), gzip(&build_slowest_case(1000).body));
    run_on_budgets(&[1024, 256], |server, _| {
        let _connections = server.open_connections_with(4400, |it| {
            it.send(COINS, &["Content-Encoding: gzip"], &large);
        });
        let health = measure_ms(|| _ = server.get("/healthz").assert_ok_json());
        let solve = measure_ms(|| assert!(map.send_and_check(&mut server.connect())));
        let waiting = server.get_metric("jobs_waiting");
        format!(
            "with {waiting} jobs waiting, /healthz in {health:.0} ms and a map in {solve:.0} ms"
        )
    });
}

/// While idle connections keep the server at its cap, slow clients finish and stalled ones get 408.
pub fn run_connection_limit(_: &mut Rng) {
    let pause = |ms| sleep(Duration::from_millis(ms));
    let clients: [&(dyn Fn(&mut Connection) + Sync); 4] = [
        &|reader| {
            let close = &["Connection: close"];
            reader.send("POST /box-delivery/replay", close, build_long_replay().as_bytes());
            let mut response = Vec::new();
            while reader.stream().take(25_000).read_to_end(&mut response).expect("it is open") > 0 {
                pause(100);
            }
            assert!(response.ends_with(b"]]}"), "a response read at 250 KB/s was truncated");
        },
        &|row_writer| {
            row_writer.send_header(COINS, &[], 480 * 500);
            for row in build_padded_body(480 * 500).chunks(480) {
                row_writer.write(row);
                pause(20);
            }
            row_writer.read_response().assert_ok_json();
        },
        &|expecting_continue| {
            assert_eq!(
                expecting_continue
                    .send_header(COINS, &["Expect: 100-continue"], 3)
                    .read_response()
                    .status,
                100
            );
            pause(200);
            expecting_continue.write(b"oo\n").read_response().assert_ok_json();
        },
        &|stalled| {
            stalled.send_header(COINS, &[], 2 * MIB).stream().fill_buf().expect("it is answered");
            stalled.read_response().assert_problem(408, "request_timeout", "");
        },
    ];
    run_on_budgets(&[256], |server, _| {
        thread::scope(|scope| {
            let clients = clients.map(|client| scope.spawn(|| client(&mut server.connect())));
            let mut idle = std::collections::VecDeque::new();
            while !clients.iter().all(thread::ScopedJoinHandle::is_finished) {
                idle.push_back(server.connect());
                idle.pop_front_if(|oldest| !oldest.is_pending());
                pause(1);
            }
        });
        let count_closed =
            |reason| server.get_metric(&format!(r#"connections_cut_total{{reason="{reason}"}}"#));
        let (idle, slow) = (count_closed("idle_at_cap"), count_closed("too_slow"));
        assert!(idle > 0 && slow == 1);
        format!("{idle} idle connections were evicted, and {slow} transfer was too slow")
    });
}

/// Keep-alive clients send large bodies, so that most of them wait with data in the kernel.
pub fn run_socket_memory(_: &mut Rng) {
    let body = build_padded_body(4_000_000);
    run_on_budgets(&[256], |server, mib| {
        let (port, mut max_unread_bytes) = (**server, 0);
        thread::scope(|scope| {
            let clients = scope.spawn(|| {
                run_concurrently(port, 140, |connection| {
                    for _ in 0..15 {
                        if connection.send(COINS, &[], &body).read_response().status == 503 {
                            *connection = port.connect();
                        }
                    }
                });
            });
            while !clients.is_finished() {
                max_unread_bytes = max_unread_bytes.max(server.count_unread_bytes());
                sleep(Duration::from_millis(100));
            }
        });
        let unread_mib = u32::try_from(max_unread_bytes.div_ceil(MIB)).expect("it is a few MiB");
        assert!(server.get_memory_mib("VmHWM") + f64::from(unread_mib) < f64::from(mib));
        let solved_count = server.get_metric("searches_total");
        format!("{solved_count} solved, with up to {unread_mib} MiB unread in the kernel")
    });
}
