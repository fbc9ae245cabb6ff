//! Compares solves with other solvers, and with a service that solves nothing.

use axum::extract::DefaultBodyLimit;
use axum::{Json, Router, body::Bytes, routing::post, serve::ListenerExt};
use fastrand::Rng;
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::common::workloads::{self, Workload};
use crate::common::{measure_median_ms, peers};
use crate::requests::{build_body_with_moves, build_unlimited_body, prepare_request};
use crate::support::client::Port;
use crate::support::server::Process;

/// The peers as a plain axum service, and a floor that only receives the body and visits the
/// blocking pool.
pub fn serve_peers() -> Port {
    #[derive(serde::Deserialize)]
    struct Request {
        grid: Vec<String>,
    }
    let floor = async |body: Bytes| Json(spawn_blocking(move || body.len()).await.ok());
    let mut router = Router::new().route("/floor", post(floor));
    for (puzzle, is_box) in [("box-delivery", true), ("two-coins", false)] {
        for &(name, peer) in
            peers::baseline_solvers(is_box).iter().chain(&[peers::tuned_solver(is_box)])
        {
            let solve = async move |Json(Request { grid })| {
                Json(json!({"steps": spawn_blocking(move || peer(&grid)).await.ok()}))
            };
            router = router.route(&format!("/{puzzle}/{name}"), post(solve));
        }
    }
    let runtime = tokio::runtime::Runtime::new().expect("the runtime starts");
    let listener =
        runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).expect("a port is free");
    let port = Port(listener.local_addr().expect("it has an address").port());
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    let router = router.layer(DefaultBodyLimit::disable());
    std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
    port
}

pub fn run(rng: &mut Rng) {
    /// The baseline search over pairs would take hours on a board with more rows.
    const MAX_BASELINE_BOARD_ROWS: usize = 100;
    let (server, peer_server) = (Process::start(""), serve_peers());
    println!("| Workload | gridstep | Floor | Over baseline | Over tuned | With moves | Hint |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for Workload { name, is_box, grid } in workloads::generate_all(rng) {
        let (path, body) =
            (if is_box { "/box-delivery" } else { "/two-coins" }, build_unlimited_body(&grid));
        let request = json!({"grid": grid, "max_steps": i32::MAX});
        let get_steps =
            |port: Port, path: &str| port.post(path, &request).assert_ok_json()["steps"].take();
        let prepare_checked_request = |peer: &str| {
            let peer_path = format!("{path}/{peer}");
            assert_eq!(
                get_steps(peer_server, &peer_path),
                get_steps(*server, path),
                "{peer} on {name}"
            );
            prepare_request(peer_server, &peer_path, &*body)
        };
        let baseline_solvers = if is_box || grid.len() <= MAX_BASELINE_BOARD_ROWS {
            peers::baseline_solvers(is_box)
        } else {
            &[]
        };
        let speedups = baseline_solvers.iter().map(|(peer, _)| {
            let [gridstep_ms, peer_ms] = measure_median_ms([
                &mut prepare_request(*server, path, &*body),
                &mut prepare_checked_request(peer),
            ]);
            peer_ms / gridstep_ms
        });
        let over_baseline =
            speedups.reduce(f64::min).map_or_default(|speedup| format!("{speedup:.1}×"));
        let hint = json!({"grid": grid, "moves": "", "include_hint": true}).to_string();
        let [solve, floor, tuned, moves, hint] = measure_median_ms([
            &mut prepare_request(*server, path, &*body),
            &mut prepare_request(peer_server, "/floor", &*body),
            &mut prepare_checked_request("tuned"),
            &mut prepare_request(*server, path, build_body_with_moves(&grid)),
            &mut prepare_request(*server, &format!("{path}/replay"), hint),
        ]);
        let [tuned, moves, hint] = [tuned, moves, hint].map(|time| time / solve);
        println!(
            "| {name} | {solve:.2} | {floor:.2} | {over_baseline} | {tuned:.1}× | {moves:.2}× | {hint:.2}× |"
        );
    }
}
