//! What the log holds, and what it can never do to the server.

use serde_json::Value;

use crate::support::client::wait_until;
use crate::support::server::Process;
#[cfg(target_os = "linux")]
use crate::support::server::build_command;

#[test]
fn logs_hold_the_request_id_and_never_the_input() {
    let id = r#"a" status=500"#;
    for format in ["text", "json"] {
        let server = Process::start(&format!("--log-level debug --log-format {format}"));
        server.send("POST /box-delivery?secret", &[&format!("X-Request-Id: {id}")], "2101101113\n");
        server.get("/secret");
        server.send_signal("TERM");
        let log = server.wait_for_exit();
        assert!(log[0].contains(&format!("{id:?}")) && log[0].contains("/box-delivery"), "{log:?}");
        assert!(
            !log.concat().contains("secret") && !log.concat().contains("2101101113"),
            "{log:?}"
        );
        assert_eq!(
            log.iter().all(|line| serde_json::from_str::<Value>(line).is_ok()),
            format == "json"
        );
    }
}

#[test]
fn a_request_that_its_client_abandons_is_counted_and_logged() {
    let server = Process::start("");
    server.connect().send_header("POST /two-coins", &["X-Request-Id: mid-body"], 100).write(b"oo");
    wait_until(|| server.count_requests("/two-coins", 499) == Some(1));
    // Whether these are answered first is a race, but each must be counted.
    for _ in 0..200 {
        server.connect().send("POST /box-delivery", &[], b"2113\n");
        server.connect().send("GET /healthz", &[], b"");
    }
    let count = |route| server.find_metric(&format!(r#"requests_total{{route="{route}""#));
    wait_until(|| ["/box-delivery", "/healthz"].map(count) == [Some(200); 2]);
    server.send_signal("TERM");
    let log = server.wait_for_exit();
    assert!(log[0].contains("mid-body") && log[0].contains("status=499"), "{log:?}");
}

#[test]
fn invalid_chunks_are_not_counted_as_a_disconnect() {
    let server = Process::start("");
    server
        .connect()
        .start_chunks("POST /two-coins", b"oo")
        .write(b"zz\r\n")
        .read_response()
        .assert_problem(400, "malformed_request", "chunked encoding");
    assert_eq!(server.count_requests("/two-coins", 400), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_output_that_is_unread_closed_or_full_does_not_stop_the_server() {
    use std::process::Stdio;
    let (_unread, writer) = std::io::pipe().unwrap();
    let (_, closed) = std::io::pipe().unwrap();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let outputs: [(Stdio, Stdio); 3] = [
        (writer.try_clone().unwrap().into(), writer.into()),
        (closed.try_clone().unwrap().into(), closed.into()),
        (full.try_clone().unwrap().into(), full.into()),
    ];
    for (stdout, stderr) in outputs {
        let server = Process::spawn_without_capture(
            build_command("--log-level debug").stdout(stdout).stderr(stderr),
        );
        let mut connection = server.connect();
        // More lines than the pipe and the queue hold together.
        for _ in 0..6000 {
            connection.send("GET /healthz", &[], b"").read_response().assert_ok_json();
        }
        server.send_signal("TERM");
        server.wait_for_exit();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn logs_dropped_line_count() {
    use std::io::{BufRead, BufReader};
    let (unread, writer) = std::io::pipe().unwrap();
    let server = Process::spawn_without_capture(build_command("--log-level debug").stdout(writer));
    let mut connection = server.connect();
    for _ in 0..6000 {
        connection.send("GET /healthz", &[], b"").read_response().assert_ok_json();
    }
    let log = std::thread::spawn(|| {
        BufReader::new(unread).lines().any(|line| line.unwrap().contains("were dropped"))
    });
    wait_until(|| log.is_finished());
    assert!(log.join().unwrap());
}
