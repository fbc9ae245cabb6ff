//! Timeouts, bursts and full pools, with real searches. `src/http/tests.rs` has endless ones.

use std::io::{BufRead, Write};

use serde_json::json;

use crate::support::client::{
    Connection, MIB, Port, build_full_batch, build_long_replay, build_padded_body, gzip,
    run_concurrently, wait_until,
};
use crate::support::grids::{Terrain, generate_shaft};
use crate::support::server::Process;

const COINS: &str = "POST /two-coins";
const REPLAY: &str = "POST /box-delivery/replay";
const GZIP: &[&str] = &["Content-Encoding: gzip"];

#[test]
fn the_run_timeout_stops_real_work_on_every_route() {
    let (server, grid) = (Process::start("--timeout-ms 20"), generate_shaft(2360));
    let solve = json!({"grid": grid, "max_steps": i32::MAX, "include_solution_count": true});
    let pack = json!({"rows": 64, "columns": 64, "min_steps": 90, "max_steps": 99, "count": 200});
    // The isolated cell is unreachable, so `reachable` visits every position.
    let mut terrain =
        Terrain::noise(1024, 1024, 0.0, &mut fastrand::Rng::with_seed(0)).mark_corners(1);
    terrain.fill(500, 500, 9, 9, b'0');
    terrain.fill(504, 504, 1, 1, b'1');
    for (path, body) in [
        ("/box-delivery/reachable", json!({"grid": terrain.to_map()})),
        ("/two-coins/positions", json!({"grid": grid})),
        ("/two-coins/batch", json!({"puzzles": [solve]})),
        ("/two-coins/replay", json!({"grid": grid, "moves": "", "include_hint": true})),
        ("/two-coins/grade", json!({"grid": grid, "attempts": ["L", "R"]})),
        ("/two-coins/generate", json!({"rows": 64, "columns": 64, "seed": 0})),
        ("/two-coins/pack", pack),
        ("/two-coins", solve),
    ] {
        // On a busy machine, so short a timeout can pass before the job starts.
        let mut responses = (0..100).map(|_| server.post(path, &body));
        let response = responses.find(|response| response.status != 503).unwrap();
        response.assert_problem(504, "deadline_exceeded", "20 ms");
        wait_until(|| server.get_metric("jobs_running") == 0);
    }
    assert_eq!(server.get_metric("searches_total"), 0, "a search ran to completion");
}

#[test]
fn a_burst_is_queued_and_every_response_is_delivered() {
    let server = Process::start_without_timeouts(256);
    let (map, batch) = (build_padded_body(252_000), build_full_batch());
    run_concurrently(*server, 500, |it| {
        assert_eq!(it.send(COINS, &[], &map).read_response().assert_ok_json()["steps"], 1);
    });
    run_concurrently(*server, 50, |it| {
        let response = it.send("POST /box-delivery/batch", &[], batch.as_bytes()).read_response();
        assert_eq!((response.status, response.text.matches(r#""solved""#).count()), (200, 10_000));
    });
    assert_eq!(server.get_metric("searches_total"), 500 + 50 * 10_000);
}

/// A request for the small lane, whose response has 1 MB.
fn build_grid_echo() -> String {
    let grid = [vec![format!("oo{}", ".".repeat(998))], vec![".".repeat(1000); 999]].concat();
    json!({"grid": grid, "include_grid": true}).to_string()
}

fn assert_serves_small_requests(server: Port) {
    let largest = build_padded_body(MIB);
    server.send(COINS, &[], &largest).assert_ok_json();
    server.send(COINS, GZIP, gzip(&largest)).assert_ok_json();
    server.connect().start_chunks(COINS, b"oo\n").end_chunks().read_response().assert_ok_json();
}

/// Writes on another thread, since the server may not read it all.
fn write_in_background(connection: &mut Connection, bytes: Vec<u8>) {
    let mut stream = connection.stream().get_ref().try_clone().unwrap();
    std::thread::spawn(move || _ = stream.write_all(&bytes));
}

#[test]
fn large_requests_that_fill_their_pool_do_not_block_small_ones() {
    let large_requests: [fn(&mut Connection); 4] = [
        |it| _ = it.send_header(COINS, &[], 8 * MIB),
        |it| _ = it.send_header(COINS, GZIP, MIB),
        |it| {
            it.start_chunks(COINS, b"").write(b"800000\r\n");
            write_in_background(it, build_padded_body(2 * MIB));
        },
        |it| {
            it.send_header(REPLAY, &[], build_long_replay().len());
            write_in_background(it, build_long_replay().into());
        },
    ];
    for send_large_request in large_requests {
        let server = Process::start_without_timeouts(512);
        let mut connections = server.open_connections_with(100, send_large_request);
        let queues = [r#"uploads_waiting{queue="large"}"#, r#"jobs_waiting{lane="large"}"#];
        wait_until(|| {
            server.get_metric("jobs_running") == 0
                && queues.iter().any(|queue| server.get_metric(queue) > 0)
        });
        assert_serves_small_requests(*server);
        server.send(COINS, &[], build_grid_echo()).assert_ok_json();
        for connection in &mut connections {
            _ = connection.stream().get_ref().shutdown(std::net::Shutdown::Both);
        }
        drop(connections);
        wait_until(|| {
            server.get_metric("buffered_bytes") + server.get_metric("uploads_waiting") == 0
        });
        server.send(COINS, &[], build_padded_body(server.get_limit("bytes"))).assert_ok_json();
    }
}

/// Repeats a request and leaves each response unread, until one is 503. That one is last.
fn send_until_overloaded(server: Port, target: &str, body: &str) -> Vec<Connection> {
    let mut non_reading_clients = Vec::new();
    wait_until(|| {
        let mut client = server.connect();
        let response = client.send(target, &[], body.as_bytes()).stream().fill_buf().unwrap();
        let is_overloaded = response.starts_with(b"HTTP/1.1 503");
        non_reading_clients.push(client);
        is_overloaded
    });
    non_reading_clients
}

#[test]
fn unread_responses_never_block_a_small_solve() {
    let server = Process::start_without_timeouts(512);
    let mut clients = send_until_overloaded(*server, COINS, &build_grid_echo());
    assert!(clients.len() > 150, "the responses did not use the large lane's memory");
    clients.pop().unwrap().read_response().assert_problem(503, "overloaded", "unread responses");
    assert_serves_small_requests(*server);
    // A job that is expected to have a large response waits for memory before it runs.
    let grid = [vec![format!("23{}", "1".repeat(98))], vec!["1".repeat(100); 99]].concat();
    let mut positions = server.start_post("/box-delivery/positions", &json!({"grid": grid}));
    wait_until(|| server.get_metric(r#"jobs_waiting{lane="large"}"#) == 1);
    drop(clients);
    positions.read_response().assert_ok_json();
}

#[test]
fn the_queue_timeout_applies_to_the_wait_for_body_memory() {
    let server = Process::start("--memory-mib 1024 --timeout-ms 200 --transfer-timeout-ms 6000000");
    let send_header = || {
        let mut connection = server.connect();
        connection.send_header(COINS, &["Expect: 100-continue"], 64 * MIB);
        (connection.read_response(), connection)
    };
    let (response, admitted) = send_header();
    assert_eq!(response.status, 100);
    let (response, _) = send_header();
    response.assert_problem(503, "overloaded", "queue timeout of 200 ms");
    assert_eq!([&response.headers["retry-after"], &response.headers["connection"]], ["1", "close"]);
    drop(admitted);
    wait_until(|| send_header().0.status == 100);
}

#[test]
fn the_queue_timeout_applies_to_the_wait_for_job_memory() {
    let server = Process::start("--memory-mib 128 --timeout-ms 500 --transfer-timeout-ms 6000000");
    let mut clients = send_until_overloaded(*server, REPLAY, &build_long_replay());
    clients.pop().unwrap().read_response().assert_problem(503, "overloaded", "queue timeout");
}

#[test]
fn a_chunked_body_releases_its_unused_reservation() {
    let (server, body) = (Process::start_without_timeouts(1024), build_padded_body(2 * MIB));
    // Unread responses fill the large lane's memory, so that the next job must wait.
    let non_reading_clients = server
        .open_connections_with(100, |it| _ = it.send(REPLAY, &[], build_long_replay().as_bytes()));
    wait_until(|| server.get_metric("jobs_running") == 0 && server.get_metric("jobs_waiting") > 0);
    let waiting_count = server.get_metric("jobs_waiting");
    let mut chunked =
        server.open_connections_with(5, |it| _ = it.start_chunks(COINS, &body).end_chunks());
    wait_until(|| server.get_metric("jobs_waiting") >= waiting_count + 5);
    drop(non_reading_clients);
    for connection in &mut chunked {
        connection.read_response().assert_ok_json();
    }
}

#[cfg(unix)]
#[test]
fn a_gzipped_body_is_scheduled_once_and_an_implausible_trailer_is_ignored() {
    let server = Process::start("--log-level trace");
    let truncated = [&gzip(&build_padded_body(1000))[..12], &[0, 0, 0, 3]].concat();
    server.send(COINS, GZIP, truncated).assert_problem(400, "malformed_request", "gzip");
    server.send(COINS, GZIP, gzip(&build_padded_body(5 * MIB))).assert_ok_json();
    server.send_signal("TERM");
    let reservations = crate::support::server::parse_reservations(&server.wait_for_exit());
    assert!(
        matches!(reservations[..], [truncated, whole] if truncated < MIB && whole > 5 * MIB),
        "{reservations:?}"
    );
}

#[test]
fn content_encoding_is_a_list_and_415_names_the_supported_one() {
    let (server, body) = (Process::start(""), gzip(b"oo\n"));
    server.send(COINS, &["Content-Encoding: identity, gzip"], &body).assert_ok_json();
    let response = server.send(COINS, &["Content-Encoding: gzip, gzip"], gzip(&body));
    response.assert_problem(415, "unsupported_encoding", "gzip");
    assert_eq!(response.headers["accept-encoding"], "gzip");
}
