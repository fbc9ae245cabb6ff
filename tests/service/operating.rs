//! The process as an operator sees it: its settings, its health and its metrics.

use fastrand::Rng;
use gridstep::http::{Service, Settings};
use serde_json::json;

use crate::support::client::Port;
use crate::support::grids::Terrain;
use crate::support::server::{self, Process, build_command};

/// Whether the binary succeeded, and its stderr.
fn run_with_flags(flags: &str) -> (bool, String) {
    let (status, _, stderr) = server::run(&mut build_command(flags));
    (status == Some(0), stderr)
}

#[test]
fn a_port_in_use_is_one_clear_line() {
    let server = Process::start("");
    let (succeeded, stderr) = run_with_flags(&format!("--port {}", server.0));
    assert!(!succeeded);
    assert!(stderr.starts_with(&format!("gridstep: cannot listen on 127.0.0.1:{}", server.0)));
    assert_eq!(stderr.lines().count(), 1);
}

#[test]
fn invalid_settings_are_rejected() {
    let origins = [
        "example.com",
        "https://*.example.com",
        "https://example.com:443",
        "https://example.com/app",
        "https://me@example.com",
        "https://example.com?a",
        "https://example.com:x",
        "https://é.example",
        "https://",
    ];
    let flags = origins.map(|origin| format!("--cors-origin {origin}"));
    for flags in flags.iter().map(String::as_str).chain(["--timeout-ms 0", "--max-cells 0"]) {
        let (succeeded, stderr) = run_with_flags(flags);
        assert!(!succeeded && stderr.contains("invalid value"), "{flags}: {stderr}");
    }
    for flags in ["--memory-mib 8", "--memory-mib 100 --max-body-bytes 67108864"] {
        let (succeeded, stderr) = run_with_flags(flags);
        let (_, needed) = stderr.split_once("--memory-mib of at least ").unwrap();
        let (needed, _) = needed.split_once(',').unwrap();
        assert!(!succeeded);
        let limits = flags.splitn(3, ' ').nth(2).unwrap_or_default();
        Process::start(&format!("--memory-mib {needed} {limits}")).assert_serves();
    }
}

#[test]
fn limits_that_are_not_set_shrink_to_fit_and_are_stated() {
    let limits = |server: &Process| ["bytes", "cells"].map(|unit| server.get_limit(unit));
    for mib in [896, 1024] {
        assert_eq!(
            limits(&Process::start(&format!("--memory-mib {mib}"))),
            [64 << 20, 4096 * 4096]
        );
    }
    let judge_map = Terrain::noise(500, 500, 0.0, &mut Rng::with_seed(0)).mark_corners(1).to_map();
    for mib in [128, 256, 512] {
        let server = Process::start(&format!("--memory-mib {mib}"));
        assert_eq!(
            server.post("/box-delivery", &json!({"grid": judge_map})).assert_ok_json()["steps"],
            500
        );
        let [bytes, _] = limits(&server);
        let too_large =
            server.connect().send_header("POST /two-coins", &[], bytes + 1).read_response();
        too_large.assert_problem(413, "too_large", &bytes.to_string());
    }
    let set = Process::start("--memory-mib 128 --max-body-bytes 4000000 --max-cells 1000000");
    assert_eq!(limits(&set), [4_000_000, 1_000_000]);
}

#[test]
fn an_empty_variable_is_unset() {
    let (_, help, _) = server::run(&mut build_command("--help"));
    let names: Vec<_> =
        help.split("[env: ").skip(1).map(|rest| rest.split_once('=').unwrap().0).collect();
    assert_eq!(names.len(), 11);
    let empty = || names.iter().map(|name| (name, ""));
    Process::spawn(build_command("").envs(empty())).assert_serves();
    // The server above had to be given a port.
    let (status, _, stderr) = server::run(build_command("solve two-coins").envs(empty()));
    assert!(status == Some(1) && stderr.contains("no rows"), "{stderr}");
}

#[test]
fn variables_set_what_flags_do() {
    let variables = [("GRIDSTEP_MAX_CELLS", "3"), ("GRIDSTEP_PORT", "tcp://x:80")];
    let server = Process::spawn(build_command("").envs(variables));
    server.post("/two-coins", &json!({"grid": ["#oo."]})).assert_problem(
        413,
        "too_large",
        "at most 3",
    );
}

#[test]
fn healthcheck_succeeds_only_if_the_server_responds() {
    let server = Process::start("");
    // This server has no IPv6, like one on `::` where loopback has none.
    for flags in ["healthcheck --host 0.0.0.0 --port PORT", "--host :: --port PORT healthcheck"] {
        assert_eq!(
            run_with_flags(&flags.replace("PORT", &server.0.to_string())),
            (true, String::new())
        );
    }
    // A listener that never answers, because a closed port could be taken by another test.
    let unresponsive = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (succeeded, stderr) = run_with_flags(&format!(
        "healthcheck --port {}",
        unresponsive.local_addr().unwrap().port()
    ));
    assert!(!succeeded && stderr.contains("not healthy"));
}

#[test]
fn request_ids_are_echoed_only_if_short_and_printable() {
    let server = Process::start("");
    let get_response_id = |id: &str| {
        server.send("GET /nothing", &[&format!("X-Request-Id: {id}")], "").headers["x-request-id"]
            .clone()
    };
    assert_eq!(get_response_id("level-7/try 2"), "level-7/try 2");
    let generated = [
        get_response_id(""),
        get_response_id("é"),
        get_response_id("a\tb"),
        get_response_id(&"x".repeat(129)),
    ];
    assert!(
        generated
            .iter()
            .all(|id| id.len() == 32 && id.bytes().all(|digit| digit.is_ascii_hexdigit()))
    );
    assert_ne!(generated[0], generated[1]);
}

#[test]
fn metrics_count_by_route_and_take_no_label_from_a_request() {
    let server = Process::start("");
    server
        .post(
            "/box-delivery/batch",
            &json!({"puzzles": [{"grid": "2113"}, {"grid": "23"}, {"grid": "32"}]}),
        )
        .assert_ok_json();
    for target in ["GET /secret", "GET /docs/secret", "SECRET /two-coins", "POST /two-coins?secret"]
    {
        server.send(target, &["X-Request-Id: secret"], "");
    }
    assert_eq!(server.count_requests("/box-delivery/batch", 200), Some(1));
    assert_eq!(server.count_requests("unmatched", 404), Some(1));
    assert_eq!(server.get_metric(r#"request_duration_seconds_count{route="/two-coins"}"#), 2);
    assert_eq!(
        server.get_metric(r#"searches_total{outcome="unsolvable",puzzle="box-delivery"}"#),
        2
    );
    assert!(!server.get("/metrics").text.to_lowercase().contains("secret"));
}

#[test]
fn cors_is_off_until_an_origin_is_named() {
    let allowed = |server: &Process, origin: &str| {
        let headers = [&format!("Origin: {origin}"), "Access-Control-Request-Method: POST"];
        ["OPTIONS /two-coins", "POST /two-coins"].map(|target| {
            server.send(target, &headers, "").headers.remove("access-control-allow-origin")
        })
    };
    assert_eq!(allowed(&Process::start(""), "https://a.example"), [None, None]);
    let named =
        Process::start("--cors-origin https://A.example/,http://[::1]:3000,tauri://localhost,");
    assert_eq!(
        allowed(&named, "https://a.example"),
        [(); 2].map(|()| Some("https://a.example".into()))
    );
    assert_eq!(allowed(&named, "https://c.example"), [None, None]);
    let any = Process::start("--cors-origin *");
    assert_eq!(allowed(&any, "https://c.example"), [(); 2].map(|()| Some("*".into())));
}

#[test]
fn the_library_router_has_the_limits_and_pages() {
    let service = Service::new(&Settings { max_cells: Some(4), ..Settings::default() }).unwrap();
    let app = axum::Router::new().nest("/solver/", service.router());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let server = Port(listener.local_addr().unwrap().port());
    runtime.spawn(axum::serve(listener, app).into_future());
    let solve = |grid| server.send("POST /solver/two-coins", &[], grid);
    assert_eq!(solve("#oo.\n").assert_ok_json()["steps"], 2);
    solve("#oo..\n").assert_problem(413, "too_large", "at most 4");
    server.get("/solver/nothing").assert_problem(404, "not_found", "path");
    assert_eq!(server.get("/solver/").status, 200);
}
