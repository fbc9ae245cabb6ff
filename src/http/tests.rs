//! The scheduler's rules over real sockets, with planted jobs that hang, panic or wait on a gate.

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../../tests/support/client.rs"]
mod client;

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::routing::post;
use serde_json::{Value, json};

use super::handlers::{run_operation, solve};
use super::{Service, Settings, request_id, routes, server};
use crate::api::operation::{Context, Description, Operation};
use crate::api::operations::{
    batch::Batch, generate::Generate, grade::Grade, pack::Pack, positions::Positions,
    replay::Replay, solve::Solve,
};
use crate::api::{PuzzleApi, cost::Cost, planted_puzzle::PlantedPuzzle, problem::Problem};
use client::{Connection, MIB, Port, build_long_replay, build_padded_body, gzip, wait_until};

const GZIP: &[&str] = &["Content-Encoding: gzip"];
const NO_TIMEOUT: u32 = u32::MAX;

/// The `id` of each `Gated` job that has started. Removing one lets its job finish.
static GATES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// A small job that waits on its gate.
struct Gated;

impl Operation for Gated {
    type Request<P: PuzzleApi> = Value;
    type Response = Value;
    const REQUEST_OUTLINE: &str = "";
    const TIMEOUT_ADVICE: Option<&str> = Some("open the gate");

    fn estimate_cost<P: PuzzleApi>() -> Cost {
        Solve::estimate_cost::<P>()
    }

    fn run<P: PuzzleApi>(request: Value, context: &Context) -> Result<Value, Problem> {
        let id = request["id"].as_str().unwrap();
        GATES.lock().unwrap().insert(id.into());
        wait_until(|| context.cancel.is_raised() || !GATES.lock().unwrap().contains(id));
        Ok(request)
    }

    fn describe<P: PuzzleApi>() -> Description {
        unreachable!("it is not in the OpenAPI document")
    }
}

/// Serves on a free port until `stop`.
fn start_stoppable_server(
    timeout_ms: u32,
    memory_mib: usize,
    stop: impl Future<Output = ()> + Send + 'static,
) -> Port {
    let router = routes::build_router()
        .route("/gated", post(run_operation::<Gated, PlantedPuzzle>))
        .route("/planted", post(solve::<PlantedPuzzle>))
        .route("/planted/replay", post(run_operation::<Replay, PlantedPuzzle>))
        .route("/planted/batch", post(run_operation::<Batch, PlantedPuzzle>))
        .route("/planted/generate", post(run_operation::<Generate, PlantedPuzzle>))
        .route("/planted/pack", post(run_operation::<Pack, PlantedPuzzle>))
        .route("/planted/grade", post(run_operation::<Grade, PlantedPuzzle>))
        .route("/planted/positions", post(run_operation::<Positions, PlantedPuzzle>));
    let settings = Settings { timeout_ms, memory_mib: Some(memory_mib), ..Settings::default() };
    let service = Service::with_routes(&settings, router).unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(server::listen("127.0.0.1", 0)).unwrap();
    let port = Port(listener.local_addr().unwrap().port());
    std::thread::spawn(move || runtime.block_on(service.serve(listener, stop)));
    port
}

fn start_server(timeout_ms: u32, memory_mib: usize) -> Port {
    start_stoppable_server(timeout_ms, memory_mib, std::future::pending())
}

/// The other lanes have at most one more.
fn count_small_threads() -> usize {
    std::thread::available_parallelism().unwrap().get().max(2)
}

/// Sends more endless jobs to `lane` than it has threads, in order.
fn saturate_lane(server: Port, lane: &str, send: impl Fn(usize) -> Connection) -> Vec<Connection> {
    let count_jobs = |state| server.get_metric(&format!(r#"jobs_{state}{{lane="{lane}"}}"#));
    let mut connections = Vec::new();
    while connections.len() <= count_small_threads() + 1 {
        connections.push(send(connections.len()));
        wait_until(|| count_jobs("running") + count_jobs("waiting") == connections.len());
    }
    connections
}

#[test]
fn a_disconnect_or_the_run_timeout_stops_an_endless_job() {
    let (server, server_with_timeout) = (start_server(NO_TIMEOUT, 1024), start_server(200, 1024));
    for (path, body) in [
        ("/planted", json!({"grid": "oo"})),
        ("/planted/replay", json!({"grid": "oo", "moves": "", "include_hint": true})),
        ("/planted/batch", json!({"puzzles": [{"grid": "oo"}]})),
        ("/planted/generate", json!({"rows": 9, "columns": 9, "seed": 0})),
        (
            "/planted/pack",
            json!({"rows": 9, "columns": 9, "min_steps": 1, "max_steps": 1, "count": 1}),
        ),
        ("/planted/grade", json!({"grid": "oo", "attempts": []})),
        ("/planted/positions", json!({"grid": "oo"})),
    ] {
        let connection = server.start_post(path, &body);
        wait_until(|| server.get_metric("jobs_running") == 1);
        drop(connection);
        wait_until(|| server.get_metric("jobs_running") == 0);
        wait_until(|| server.count_requests(path, 499) == Some(1));

        server_with_timeout.post(path, &body).assert_problem(504, "deadline_exceeded", "200 ms");
        wait_until(|| server_with_timeout.get_metric("jobs") == 0);
    }
}

#[test]
fn only_a_job_that_ran_for_the_whole_timeout_gets_504() {
    let (server, timeout) = (start_server(600, 1024), Duration::from_millis(600));
    let (start, mut early_count, mut rejected_count) = (Instant::now(), 0, 0);
    let ids = Vec::from_iter((0..4 * count_small_threads()).map(|index| format!("t{index}")));
    let send = |id| (server.start_post("/gated", &json!({"id": id})), id);
    for (mut connection, id) in Vec::from_iter(ids.iter().map(send)) {
        let response = connection.read_response();
        if response.status == 504 {
            response.assert_problem(504, "deadline_exceeded", "600 ms; open the gate");
            wait_until(|| GATES.lock().unwrap().contains(id));
            early_count += usize::from(start.elapsed() < 2 * timeout);
        } else {
            response.assert_problem(503, "overloaded", "queue timeout of 600 ms");
            assert_eq!(response.headers["retry-after"], "1");
            rejected_count += 1;
        }
    }
    // A thread's second job starts after one timeout, and so cannot time out before two.
    assert!(early_count <= count_small_threads() && rejected_count > 0);
}

#[test]
fn shutdown_finishes_started_jobs_and_gives_503_to_queued_ones() {
    let (stop, stopped) = tokio::sync::oneshot::channel();
    let server = start_stoppable_server(NO_TIMEOUT, 1024, async { stopped.await.unwrap() });
    let send = |index| server.start_post("/gated", &json!({"id": format!("s{index}")}));
    let mut started = saturate_lane(server, "small", send);
    stop.send(()).unwrap();
    for mut connection in started.split_off(count_small_threads()) {
        connection.read_response().assert_problem(503, "overloaded", "shutting down");
    }
    for (index, connection) in started.iter_mut().enumerate() {
        assert!(GATES.lock().unwrap().remove(&format!("s{index}")));
        connection.read_response().assert_ok_json();
    }
}

#[test]
fn short_jobs_do_not_wait_behind_long_ones() {
    let (server, path) = (start_server(NO_TIMEOUT, 1024), "/planted/generate");
    let no_steps = json!({"rows": 9, "columns": 9});
    let _long = saturate_lane(server, "long", |_| server.start_post(path, &no_steps));
    let short = json!({"rows": 9, "columns": 9, "steps": 8});
    server.post("/box-delivery/generate", &short).assert_ok_json();
    // The planted puzzle has no level of any length.
    let _unreachable_steps = saturate_lane(server, "generate", |_| server.start_post(path, &short));
    server.send("POST /two-coins", &[], build_padded_body(MIB + 1)).assert_ok_json();
    server.assert_serves();
}

#[test]
fn a_panic_fails_only_its_own_request_and_is_logged_with_its_id() {
    let (mut log, writer) = std::io::pipe().unwrap();
    let logger = tracing_subscriber::fmt().with_ansi(false).with_writer(Mutex::new(writer));
    let (logger, default_hook) = (Arc::new(logger.finish()), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some(cause) if cause.contains("planted bug") => {
            tracing::subscriber::with_default(Arc::clone(&logger), || request_id::log_panic(panic));
        }
        _ => default_hook(panic),
    }));
    let mut connection = start_server(NO_TIMEOUT, 1024).connect();
    for _ in 0..=count_small_threads() {
        connection.send("POST /planted?max_steps=0", &["X-Request-Id: 7"], b"oo\n");
        connection.read_response().assert_problem(500, "internal", "bug");
        let mut line = [0; 1000];
        let length = log.read(&mut line).unwrap();
        let line = String::from_utf8_lossy(&line[..length]);
        assert!(line.contains(r#"request_id="7""#) && line.contains("a planted bug"), "{line}");
    }
    connection.send("POST /two-coins", &[], b"oo\n").read_response().assert_ok_json();
}

#[test]
fn a_body_in_any_encoding_takes_the_lane_for_its_decoded_size() {
    const COINS: &str = "POST /two-coins";
    let (server, large_body) = (start_server(NO_TIMEOUT, 8192), build_padded_body(MIB + 1));
    let send = |target, headers, body: &[u8]| {
        server.open_connections_with(1, |it| _ = it.send(target, headers, body)).remove(0)
    };
    let mut large = saturate_lane(server, "large", |_| send("POST /planted", &[], &large_body));
    let running_count = server.get_metric("jobs_running");
    let senders: [fn(&mut Connection, &[u8]); 5] = [
        |it, body| _ = it.send(COINS, &[], body),
        |it, body| _ = it.send(COINS, GZIP, &gzip(body)),
        |it, body| _ = it.send(COINS, GZIP, &[gzip(&body[..body.len() - 1]), gzip(b" ")].concat()),
        |it, body| _ = it.start_chunks(COINS, body).end_chunks(),
        |it, body| {
            let text = format!("\u{feff}oo\n{}", " ".repeat(body.len().div_ceil(2) - 4));
            it.send(COINS, &[], &Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
        },
    ];
    for send in senders {
        let mut connection = server.connect();
        send(&mut connection, &large_body[..MIB]);
        connection.read_response().assert_ok_json();
        send(&mut connection, &large_body);
        large.push(connection);
    }
    large.push(send(COINS, GZIP, &gzip(b"").repeat(MIB / 8)));
    large.push(send("POST /box-delivery/replay", &[], build_long_replay().as_bytes()));
    wait_until(|| {
        server.get_metric(r#"jobs_waiting{lane="large"}"#) == large.len() - running_count
    });
    assert_eq!(server.get_metric("jobs_running"), running_count);
    drop(large);
    wait_until(|| server.get_metric("jobs") + server.get_metric("buffered_bytes") == 0);
}

#[test]
fn more_large_jobs_than_connections_do_not_block_small_requests() {
    let (server, board) = (start_server(NO_TIMEOUT, 128), gzip(&build_padded_body(5 * MIB)));
    let send = |connection: &mut Connection| _ = connection.send("POST /planted", GZIP, &board);
    let running = server.open_connections_with(1, send);
    wait_until(|| server.get_metric("jobs_running") == 1);
    let mut queued = server.open_connections_with(500, send);
    queued[499].read_response().assert_problem(503, "overloaded", "queue is full");
    server.assert_serves();
    server.get("/healthz").assert_ok_json();
    assert!(server.get_metric(r#"jobs_waiting{lane="large"}"#) > 50 && running[0].is_pending());
}
