//! How the server stops.

use std::assert_matches;
use std::net::TcpStream;

use crate::support::client::wait_until;
use crate::support::server::Process;

#[test]
fn a_signal_closes_idle_connections_and_gives_503_to_an_unfinished_upload() {
    for signal in ["TERM", "INT"] {
        let server = Process::start_without_timeouts(1024);
        let (mut idle, mut uploading) = (server.connect(), server.connect());
        idle.send("GET /healthz", &[], b"").read_response().assert_ok_json();
        uploading.send_header("POST /two-coins", &["Expect: 100-continue"], 3);
        assert_eq!(uploading.read_response().status, 100);
        server.send_signal(signal);
        assert_eq!(idle.read_until_closed(), b"");
        wait_until(|| TcpStream::connect(("127.0.0.1", server.0)).is_err());
        uploading.read_response().assert_problem(503, "overloaded", "shutting down");
        assert!(!server.wait_for_exit().concat().contains("did not finish"));
    }
}

/// The server is suspended while they connect, so they are in its backlog when the signal arrives.
#[test]
fn requests_that_have_not_been_accepted_get_a_response() {
    let server = Process::start("");
    server.send_signal("STOP");
    let clients =
        server.open_connections_with(90, |it| _ = it.send("POST /two-coins", &[], b"oo\n"));
    server.send_signal("TERM");
    server.send_signal("CONT");
    for mut client in clients {
        assert_matches!(client.read_response().status, 200 | 503);
    }
    server.wait_for_exit();
}

#[cfg(target_os = "linux")]
#[test]
fn a_non_reading_client_cannot_block_a_shutdown() {
    let server = Process::start("--timeout-ms 100 --transfer-timeout-ms 600000");
    let mut client = server.connect();
    client.send("GET /docs/swagger-ui-bundle.js", &[], b"");
    wait_until(|| server.count_unsent_bytes() > 0);
    server.send_signal("TERM");
    assert!(server.wait_for_exit().concat().contains("did not finish"));
}

/// A container's sockets end with its process, so nothing may be left in them.
#[cfg(target_os = "linux")]
#[test]
fn the_server_exits_only_after_its_send_buffers_drain() {
    use std::io::Read;
    let mut server = Process::start("--timeout-ms 600000");
    let mut reader = server.connect();
    reader.send("GET /docs/swagger-ui-bundle.js", &[], b"");
    wait_until(|| server.count_unsent_bytes() > 0);
    server.send_signal("TERM");
    let mut received = Vec::new();
    while reader.stream().take(32_000).read_to_end(&mut received).unwrap() > 0 {
        // Longer than the idle grace period.
        let is_near_the_end = received.len() > 1_100_000;
        std::thread::sleep(std::time::Duration::from_millis(if is_near_the_end { 150 } else { 0 }));
        let has_exited = server.child.try_wait().unwrap().is_some();
        assert!(
            !has_exited || server.count_unsent_bytes() <= 1,
            "more than the end of the stream was unsent"
        );
    }
    assert!(
        received.ends_with(Process::start("").get("/docs/swagger-ui-bundle.js").text.as_bytes())
    );
    assert!(!server.wait_for_exit().concat().contains("did not finish"));
}
