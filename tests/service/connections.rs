//! Clients that are slow, silent, disconnected or over a limit.

use std::io::{Read, Write};
use std::time::Duration;

use crate::support::client::{
    Connection, MIB, build_long_replay, build_padded_body, gzip, wait_until,
};
use crate::support::server::Process;

const COINS: &str = "POST /two-coins";
const TOO_SLOW: &str = r#"connections_cut_total{reason="too_slow"}"#;
const IDLE_AT_CAP: &str = r#"connections_cut_total{reason="idle_at_cap"}"#;

#[test]
fn silent_idle_and_half_sent_connections_are_closed() {
    let server = Process::start("--idle-timeout-ms 500");
    let [mut silent, mut half, mut idle] = [(); 3].map(|()| server.connect());
    half.write(b"POST /two-coins HTTP/1.1\r\nHo");
    idle.send("GET /healthz", &[], b"").read_response().assert_ok_json();
    assert_eq!(
        [silent.read_until_closed(), half.read_until_closed(), idle.read_until_closed()],
        [b"", b"", b""]
    );
}

#[test]
fn a_body_that_stalls_or_trickles_gets_408() {
    let server = Process::start("--transfer-timeout-ms 200");
    let mut stalled = server.connect();
    stalled.send_header(COINS, &[], 100).write(b"oo").read_response().assert_problem(
        408,
        "request_timeout",
        "200 ms",
    );
    assert_eq!(stalled.read_until_closed(), b"");

    let mut trickling = server.connect();
    trickling.send_header(COINS, &[], MIB);
    wait_until(|| {
        trickling.write(b" ");
        server.count_requests("/two-coins", 408) == Some(2)
    });
    trickling.read_response().assert_problem(408, "request_timeout", "200 ms");
    assert_eq!(server.get_metric(TOO_SLOW), 2);
}

/// Each stage is shorter than the timeout, and needs a larger reservation than the one before.
#[test]
fn one_transfer_timeout_covers_a_whole_chunked_body() {
    let server = Process::start("--transfer-timeout-ms 1000");
    let mut upload = server.connect();
    upload.start_chunks(COINS, b"oo\n").write(format!("{:x}\r\n", 8000 + MIB).as_bytes());
    for bytes in [8000, MIB] {
        std::thread::sleep(Duration::from_millis(700));
        upload.write(&vec![b' '; bytes]);
    }
    let response = upload.write(b"\r\n").end_chunks().read_response();
    response.assert_problem(408, "request_timeout", "transfer timeout of 1000 ms");
}

#[test]
fn a_request_needs_exactly_one_host_header_from_http_1_1() {
    let server = Process::start("");
    let send = |rest: &str| {
        server.connect().write(format!("GET /healthz {rest}\r\n\r\n").as_bytes()).read_response()
    };
    send("HTTP/1.0").assert_ok_json();
    for rest in ["HTTP/1.1", "HTTP/1.1\r\nHost: a\r\nHost: a"] {
        send(rest).assert_problem(400, "malformed_request", "Host");
    }
    assert_eq!(server.count_requests("unmatched", 400), Some(2));
}

#[test]
fn an_upload_that_could_not_finish_in_time_is_ended_early() {
    let server = Process::start("--memory-mib 1024");
    let (mut upload, mut write_count) = (server.connect(), 0);
    upload.send_header(COINS, &[], 60 * MIB);
    while upload.is_pending() {
        _ = upload.stream().get_mut().write_all(&[b' '; 10_000]);
        std::thread::sleep(Duration::from_millis(100));
        write_count += 1;
        assert!(write_count <= 150, "the upload lasted over a quarter of the transfer timeout");
    }
    upload.read_response().assert_problem(408, "request_timeout", "1048576 bytes per second");
}

#[test]
fn transfers_above_the_minimum_rate_outlast_the_grace_period() {
    let (server, mut response) = (Process::start(""), Vec::new());
    let [mut uploading, mut downloading] = [(); 2].map(|()| server.connect());
    uploading.send_header(COINS, &[], 12 * 10_000 + 3).write(b"oo\n");
    downloading.send(
        "POST /box-delivery/replay",
        &["Connection: close"],
        build_long_replay().as_bytes(),
    );
    for _ in 0..12 {
        downloading.stream().take(250_000).read_to_end(&mut response).unwrap();
        uploading.write(&[b' '; 10_000]);
        std::thread::sleep(Duration::from_millis(500));
    }
    uploading.read_response().assert_ok_json();
    assert!(downloading.read_until_closed().ends_with(b"]]}"));
}

/// The reader's TCP window stays closed for longer than a grace period.
#[test]
fn a_slow_but_steady_reader_receives_the_whole_response() {
    let grid = [vec![format!("oo{}", ".".repeat(578))], vec![".".repeat(580); 579]].concat();
    let body = serde_json::json!({"grid": grid, "include_grid": true}).to_string();
    let server = Process::start("");
    let mut reader = server.connect();
    reader.send(COINS, &["Connection: close"], body.as_bytes());
    for _ in 0..24 {
        reader.stream().read_exact(&mut [0; 4000]).unwrap();
        std::thread::sleep(Duration::from_millis(500));
    }
    assert!(reader.read_until_closed().ends_with(b"]}"));
}

#[test]
fn an_unread_response_is_aborted() {
    let server = Process::start("--transfer-timeout-ms 500");
    let mut non_reading_client = server.connect();
    // Several responses, so that they outgrow what the kernel buffers.
    let pipeline = std::thread::spawn(move || {
        for _ in 0..4 {
            non_reading_client.send(
                "POST /box-delivery/replay",
                &[],
                build_long_replay().as_bytes(),
            );
        }
        non_reading_client
    });
    wait_until(|| server.get_metric(TOO_SLOW) == 1 && pipeline.is_finished());
    wait_until(|| server.get_metric("buffered_bytes") + server.get_metric("jobs") == 0);
    // This would time out on a connection that was still open.
    let received = String::from_utf8(pipeline.join().unwrap().read_until_closed()).unwrap();
    assert!(!received.ends_with("]]}"));
}

#[test]
fn more_large_or_chunked_uploads_than_connections_do_not_block_small_requests() {
    let server = Process::start_without_timeouts(128);
    let cap = server.get_limit("connections");
    let _large = server
        .open_connections_with(cap, |it| _ = it.send_header(COINS, &[], 2 * MIB).write(b"oo"));
    let _chunked = server
        .open_connections_with(cap, |it| _ = it.start_chunks(COINS, &build_padded_body(5000)));
    server.send(COINS, &[], build_padded_body(100_000)).assert_ok_json();
    server.get("/healthz").assert_ok_json();
}

#[test]
fn at_the_cap_the_longest_idle_connections_are_evicted() {
    let server = Process::start("--memory-mib 128 --idle-timeout-ms 600000");
    let send_request = |it: &mut Connection| {
        _ = it.send("GET /healthz", &[], b"").read_response().assert_ok_json();
    };
    let mut connections = server.open_connections(server.get_limit("connections"));
    connections.iter_mut().for_each(send_request);
    assert!(
        connections.iter().all(Connection::is_pending),
        "a connection was evicted below the limit"
    );
    let _new_connections = server.open_connections_with(20, send_request);
    wait_until(|| connections.iter().filter(|connection| !connection.is_pending()).count() == 20);
    let metrics =
        connections.last_mut().unwrap().send("GET /metrics", &[], b"").read_response().text;
    assert!(metrics.contains(&format!("{IDLE_AT_CAP} 20\n")), "{metrics}");
}

#[test]
fn stalled_headers_bodies_and_responses_cannot_keep_the_server_at_its_cap() {
    let stalls: [fn(&mut Connection); 3] = [
        |it| _ = it.write(b"POST /two-coins HTTP/1.1\r\nHo"),
        |it| _ = it.send_header(COINS, &[], 1000).write(b"oo"),
        |it| _ = it.send("GET /docs/swagger-ui-bundle.js", &[], b""),
    ];
    for stall in stalls {
        let server =
            Process::start("--memory-mib 70 --idle-timeout-ms 600000 --transfer-timeout-ms 1000");
        let _connections =
            server.open_connections_with(server.get_limit("connections") + 10, stall);
        wait_until(|| server.send(COINS, &[], "oo\n").status == 200);
    }
}

#[test]
fn at_the_cap_a_request_that_pauses_is_not_evicted() {
    let server = Process::start("--memory-mib 128 --transfer-timeout-ms 6000000");
    let [mut expecting_continue, mut uploading, mut downloading] =
        [(); 3].map(|()| server.connect());
    assert_eq!(
        expecting_continue.send_header(COINS, &["Expect: 100-continue"], 3).read_response().status,
        100
    );
    uploading.send_header(COINS, &[], 960).write(&build_padded_body(480));
    downloading.send(
        "POST /box-delivery/replay",
        &["Connection: close"],
        build_long_replay().as_bytes(),
    );
    downloading.stream().read_exact(&mut [0; 10_000]).unwrap();
    // Every idle connection is evicted several times over.
    let cap = server.get_limit("connections");
    let _connections = server.open_connections(4 * cap);
    assert!(server.get_metric(IDLE_AT_CAP) >= 3 * cap);
    expecting_continue.write(b"oo\n").read_response().assert_ok_json();
    uploading.write(&[b' '; 480]).read_response().assert_ok_json();
    assert!(downloading.read_until_closed().ends_with(b"]]}"));
}

/// macOS drops a connection for which there is no descriptor.
#[cfg(target_os = "linux")]
#[test]
fn running_out_of_descriptors_is_logged_once_and_evicts_idle_connections() {
    let script = format!(
        "ulimit -n 40 && exec '{}' --idle-timeout-ms 600000",
        crate::support::server::BINARY
    );
    let server = Process::spawn(std::process::Command::new("sh").args(["-c", &script]));
    let _connections = server.open_connections(100);
    server.assert_serves();
    server.send_signal("TERM");
    let log = server.wait_for_exit();
    assert_eq!(
        log.iter().filter(|line| line.contains("Too many open files")).count(),
        1,
        "{log:?}"
    );
}

#[test]
fn a_header_may_have_32_kib_and_100_fields_on_any_connection() {
    let server = Process::start("");
    // The first connections get a larger buffer than the rest.
    let mut connections = server.open_connections(40);
    for index in [0, 39] {
        let mut send_request = |bytes| {
            connections[index]
                .send("GET /healthz", &[&format!("A: {}", "a".repeat(bytes))], b"")
                .read_response()
                .status
        };
        assert_eq!([send_request(32_000), send_request(33_000)], [200, 431]);
    }
    // The client adds two fields of its own.
    let with_fields =
        |count: usize| server.send("GET /healthz", &vec!["A: a"; count - 2], "").status;
    assert_eq!([100, 101].map(with_fields), [200, 431]);
    wait_until(|| server.count_requests("unmatched", 431) == Some(3));
}

#[cfg(target_os = "linux")]
#[test]
fn the_kernel_holds_little_for_a_slow_reader() {
    let server = Process::start("");
    let mut readers = server.open_connections(20);
    for reader in &mut readers {
        reader.send("GET /docs/swagger-ui-bundle.js", &[], b"");
    }
    wait_until(|| {
        server.count_requests("/docs/{file}", 200) == Some(20) && server.count_unsent_bytes() > 0
    });
    assert!(server.count_unsent_bytes() < 20 * 128 * 1024, "{} bytes", server.count_unsent_bytes());
}

#[test]
fn an_oversize_body_is_rejected_before_100_continue() {
    let server = Process::start("--max-body-bytes 1000");
    let response =
        server.connect().send_header(COINS, &["Expect: 100-continue"], 1001).read_response();
    response.assert_problem(413, "too_large", "1000");
    assert_eq!(response.headers["connection"], "close");

    let mut chunked = server.connect();
    chunked.write(b"POST /two-coins HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n");
    for _ in 0..101 {
        chunked.write(b"a\r\n..........\r\n");
    }
    chunked.read_response().assert_problem(413, "too_large", "1000");
}

#[test]
fn a_client_that_sends_everything_first_still_reads_the_error() {
    let (server, body) = (Process::start("--max-body-bytes 1000"), vec![b'.'; 32 * MIB]);
    server.send(COINS, &[], &body).assert_problem(413, "too_large", "1000");
    server.send("POST /nothing", &[], &body).assert_problem(404, "not_found", "path");
}

#[test]
fn a_gzip_bomb_is_rejected_in_bounded_memory() {
    let server = Process::start("--max-body-bytes 8000000");
    let bomb = gzip(&vec![b'.'; MIB]).repeat(4000);
    server.send(COINS, &["Content-Encoding: gzip"], bomb).assert_problem(
        413,
        "too_large",
        "8000000",
    );
    #[cfg(target_os = "linux")]
    assert!(server.get_memory_mib("VmHWM") < 100.0);
}
