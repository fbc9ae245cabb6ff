//! Sustained overload, and short jobs beside long ones. All use the default settings.

use std::io::Read;
use std::sync::Mutex;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::clients::measure_ms;
use crate::common::workloads::generate_field;
use crate::support::client::{Port, TIMEOUT, run_concurrently, wait_until};
use crate::support::grids::{Terrain, generate_shaft};
use crate::support::server::Process;

const OVERLOAD_FACTOR: f64 = 2.5;
const OVERLOAD_DURATION: Duration = Duration::from_secs(30);
/// Goodput is measured after this, once the queue has reached the default timeout.
const WARM_UP: Duration = Duration::from_secs(10);

fn build_open_terrain(side: usize) -> Terrain {
    Terrain::noise(side, side, 0.0, &mut Rng::with_seed(0)).mark_corners(1)
}

/// Sends a request on a new connection. `None` if no response begins within `client_timeout`.
fn send_request(server: Port, path: &str, body: &Value, client_timeout: Duration) -> Option<u16> {
    let mut connection = server.start_post(path, body);
    connection.wait_for_response(client_timeout).then(|| connection.read_response().status)
}

/// The responses per second to four closed-loop clients.
fn measure_capacity(server: Port, path: &str, body: &Value) -> f64 {
    let (start, response_count) = (Instant::now(), Mutex::new(0.0));
    run_concurrently(server, 4, |_| {
        while start.elapsed() < Duration::from_secs(3) {
            assert_eq!(send_request(server, path, body, TIMEOUT), Some(200));
            *response_count.lock().expect("no client panics") += 1.0;
        }
    });
    response_count.into_inner().expect("no client panics") / start.elapsed().as_secs_f64()
}

/// Sends `rate` requests per second, whatever the responses. Returns the 200s per second.
fn measure_goodput(rate: f64, send: impl Fn() -> Option<u16> + Sync) -> f64 {
    let (start, success_count) = (Instant::now(), Mutex::new(0.0));
    let arrivals = (0..).map(|index| Duration::from_secs_f64(f64::from(index) / rate));
    thread::scope(|scope| {
        for arrival in arrivals.take_while(|&arrival| arrival < OVERLOAD_DURATION) {
            sleep(arrival.saturating_sub(start.elapsed()));
            scope.spawn(|| match send() {
                Some(200) if (WARM_UP..OVERLOAD_DURATION).contains(&start.elapsed()) => {
                    *success_count.lock().expect("no client panics") += 1.0;
                }
                status => assert!(matches!(status, Some(200 | 503) | None), "{status:?}"),
            });
        }
    });
    let seconds = OVERLOAD_DURATION.saturating_sub(WARM_UP).as_secs_f64();
    success_count.into_inner().expect("no client panics") / seconds
}

pub fn run_overload(_: &mut Rng) {
    let board =
        json!({"grid": generate_shaft(40), "max_steps": i32::MAX, "include_solution_count": true});
    let loads = [
        ("Batches of 60 KB", "/two-coins/batch", json!({"puzzles": vec![board; 11]})),
        (
            "Positions of a 14×14 board",
            "/two-coins/positions",
            json!({"grid": build_open_terrain(14).add_border_walls().to_board()}),
        ),
        (
            "Generating",
            "/box-delivery/generate",
            json!({"rows": 20, "columns": 20, "steps": 200, "seed": 1}),
        ),
    ];
    println!(
        "| Requests | Capacity | Goodput | If clients time out after 5 s |\n|---|--:|--:|--:|"
    );
    let mut min_percent = f64::INFINITY;
    for (name, path, body) in loads {
        let server = Process::start("");
        let (port, capacity) = (*server, measure_capacity(*server, path, &body));
        let [waiting, leaving] = [TIMEOUT, Duration::from_secs(5)].map(|client_timeout| {
            let send = || send_request(port, path, &body, client_timeout);
            100.0 * measure_goodput(OVERLOAD_FACTOR * capacity, send) / capacity
        });
        println!("| {name} | {capacity:.0} a second | {waiting:.0}% | {leaving:.0}% |");
        min_percent = min_percent.min(waiting).min(leaving);
    }
    assert!(min_percent > 80.0, "the goodput is under 80% of the capacity");
}

pub fn run_long_jobs(rng: &mut Rng) {
    let grade =
        json!({"grid": generate_field(20, 20, 0.2, rng).to_map(), "attempts": vec!["RDRDLU"; 200]});
    let short_jobs = [
        (
            "A 20-step generate",
            "/box-delivery/generate",
            json!({"rows": 10, "columns": 10, "steps": 20, "seed": 1}),
        ),
        ("A grade of 200 attempts", "/box-delivery/grade", grade),
        (
            "The positions of a 14×14 board",
            "/two-coins/positions",
            json!({"grid": build_open_terrain(14).add_border_walls().to_board()}),
        ),
        (
            "A 1100×1100 solve",
            "/box-delivery",
            json!({"grid": generate_field(1100, 1100, 0.4, rng).to_map()}),
        ),
    ];
    let (server, long_job) = (Process::start(""), json!({"rows": 20, "columns": 20}));
    let mut long_jobs = [(); 9].map(|()| server.start_post("/box-delivery/generate", &long_job));
    wait_until(|| server.get_metric("jobs") == long_jobs.len());
    println!("| Request | Time |\n|---|--:|");
    for (name, path, body) in short_jobs {
        let ms = measure_ms(|| assert_eq!(server.post(path, &body).status, 200));
        println!("| {name} | {ms:.0} ms |");
        assert!(ms < 1000.0 && server.get_metric(r#"jobs_waiting{lane="long"}"#) > 0);
    }
    let statuses = long_jobs.each_mut().map(|connection| connection.read_response().status);
    let [finished, rejected] =
        [200, 503].map(|it| statuses.iter().filter(|&&status| status == it).count());
    println!("Of the nine, {finished} finished and {rejected} got 503.");
    assert_eq!(finished + rejected, long_jobs.len(), "{statuses:?}");
}

pub fn run_slow_downloads(_: &mut Rng) {
    let (server, body) = (Process::start(""), json!({"grid": build_open_terrain(100).to_map()}));
    let mut readers = [(); 30].map(|()| server.start_post("/box-delivery/positions", &body));
    let mut max_ms = 0.0_f64;
    for _ in 0..60 {
        for reader in &mut readers {
            reader.stream().read_exact(&mut [0; 15_000]).expect("the response is not truncated");
        }
        max_ms = max_ms.max(measure_ms(|| server.assert_serves()));
        sleep(Duration::from_millis(100));
    }
    println!(
        "Beside 30 clients that read 4 MB at 150 KB/s, a small solve took at most {max_ms:.1} ms."
    );
}
