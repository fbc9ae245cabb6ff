//! Two replicas behind `deploy/haproxy.cfg`.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::clients::{
    CLOSED_LOOP_HEADER, MAX_SLOWEST_WIDTH, build_slowest_case, build_small_cases,
    connect_strict_client, run_closed_loop,
};
use crate::support::client::{Port, build_padded_body, run_concurrently, wait_until};
use crate::support::server::Process;

struct Proxy {
    haproxy: Child,
    front: Port,
    replicas: Vec<Process>,
}

impl Proxy {
    fn start(flags: &str) -> Self {
        let replicas = vec![Process::start(flags), Process::start(flags)];
        let front = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr());
        let front = front.expect("a port is free");
        let haproxy = Command::new("haproxy")
            .args(["-q", "-f", "deploy/haproxy.cfg"])
            .env("LISTEN", front.to_string())
            .env("REPLICA_A", format!("127.0.0.1:{}", replicas[0].0))
            .env("REPLICA_B", format!("127.0.0.1:{}", replicas[1].0))
            .spawn()
            .expect("haproxy is on the PATH");
        let proxy = Self { haproxy, front: Port(front.port()), replicas };
        wait_until(|| TcpStream::connect(front).is_ok());
        proxy
    }

    fn get_metric(&self, prefix: &str) -> usize {
        self.replicas.iter().map(|replica| replica.get_metric(prefix)).sum()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        _ = self.haproxy.kill().and_then(|()| self.haproxy.wait());
    }
}

pub fn run_restarts(rng: &mut Rng) {
    const RESTARTS: u64 = 6;
    let (mut proxy, small) = (Proxy::start(""), build_small_cases(rng));
    let (front, end) = (proxy.front, Instant::now() + Duration::from_secs(2 * RESTARTS + 4));
    println!("{CLOSED_LOOP_HEADER}");
    thread::scope(|scope| {
        scope.spawn(|| {
            run_closed_loop("20×20 puzzles", 16, end, &small, || connect_strict_client(front));
        });
        for _ in 0..RESTARTS {
            sleep(Duration::from_millis(1200));
            let oldest = proxy.replicas.remove(0);
            let port = oldest.0;
            oldest.send_signal("TERM");
            oldest.wait_for_exit();
            sleep(Duration::from_millis(700));
            proxy.replicas.push(Process::start(&format!("--port {port}")));
        }
    });
    println!("No request failed in {RESTARTS} restarts.");
}

/// More uploads at once than the two replicas have connections, each slow to finish.
pub fn run_uploads(_: &mut Rng) {
    const UPLOADS: usize = 1100;
    let (proxy, body) = (Proxy::start("--memory-mib 128"), build_padded_body(20_000));
    let (prefix, rest) = body.split_at(19_000);
    let mut uploads = proxy.front.open_connections(UPLOADS);
    for upload in &mut uploads {
        upload.send_header("POST /two-coins", &[], body.len()).write(prefix);
    }
    sleep(Duration::from_secs(3));
    for upload in &mut uploads {
        upload.write(rest);
    }
    assert!(uploads.iter_mut().all(|upload| upload.read_response().assert_ok_json()["steps"] == 1));
    println!("With 128 MiB each, they failed none of {UPLOADS} slow uploads at once.");
}

/// More requests at once than the two replicas' queues hold.
pub fn run_generate_burst(_: &mut Rng) {
    const REQUESTS: usize = 560;
    let proxy = Proxy::start("--memory-mib 128");
    let body = br#"{"rows": 10, "columns": 10, "steps": 20, "seed": 1}"#;
    run_concurrently(proxy.front, REQUESTS, |connection| {
        connection.send("POST /box-delivery/generate", &[], body).read_response().assert_ok_json();
    });
    println!("With 128 MiB each, they failed none of {REQUESTS} generate requests at once.");
}

pub fn run_disconnect(_: &mut Rng) {
    let (proxy, board) = (Proxy::start(""), build_slowest_case(MAX_SLOWEST_WIDTH));
    let mut client = proxy.front.connect();
    client.send(board.target, &[], &board.body);
    wait_until(|| proxy.get_metric("jobs_running") == 1);
    let disconnected_at = Instant::now();
    drop(client);
    wait_until(|| proxy.get_metric("jobs_running") == 0);
    assert_eq!(proxy.get_metric("searches_total"), 0, "the search ran to completion");
    println!(
        "A search stopped {} ms after its client disconnected.",
        disconnected_at.elapsed().as_millis()
    );
}
