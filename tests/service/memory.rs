//! The process's real memory, against what its jobs reserve and against its budget.

use std::io::Write;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::client::{MIB, build_long_replay, build_padded_body, gzip, wait_until};
use crate::support::grids::{Terrain, generate_shaft, generate_twin_rooms};
use crate::support::server::{Process, parse_reservations};

struct Shape {
    name: &'static str,
    target: &'static str,
    body: Vec<u8>,
    status: u16,
}

impl Shape {
    fn headers(&self) -> &[&str] {
        if self.body.starts_with(b"\x1f\x8b") { &["Content-Encoding: gzip"] } else { &[] }
    }
}

fn build_full_request(grid: impl Into<Value>) -> Value {
    json!({"grid": grid.into(), "max_steps": i32::MAX, "include_moves": true, "include_solution_count": true, "include_grid": true})
}

/// Coins on a ledge two cells wide, whose pairs fill all the memory that a count may take.
fn build_ledge(cells: usize) -> Vec<String> {
    let rows = 32_000;
    let mut ledge = Terrain::noise(rows + 2, cells / (rows + 2), 1.0, &mut Rng::with_seed(0));
    ledge.fill(1, 0, rows, 3, b'1');
    for (row, column, cell) in [(1, 1, b'2'), (rows / 2, 1, b'2'), (rows, 2, b'0')] {
        ledge.fill(row, column, 1, 1, cell);
    }
    ledge.to_board()
}

/// The bodies of up to `bytes`, with grids of up to `cells`, that cost the most to answer.
fn build_costliest_shapes(bytes: usize, cells: usize) -> Vec<Shape> {
    const BOX: &str = "POST /box-delivery";
    const COINS: &str = "POST /two-coins";
    const BOXES: &str = "POST /box-delivery/batch";
    let (rng, side) = (&mut Rng::with_seed(0), cells.isqrt());
    let shape =
        |name, target, status, body: String| Shape { name, target, body: body.into(), status };
    let repeated = |entry: &str, max_count: usize| {
        let count = (bytes / (entry.len() + 1) - 1).min(max_count);
        format!(r#"{{"puzzles":[{}]}}"#, vec![entry; count].join(","))
    };
    let batch = |entry: Value| repeated(&entry.to_string(), 10_000);
    let strip = |length| format!("2113{}", "1".repeat(length));
    let escaped = format!(r"{}\n", "x".repeat(bytes - 100));
    let deletes = "\u{7f}".repeat(bytes - 100);
    let wide = format!("\u{feff}{{\"grid\":\"{}\\n\"}}", "語".repeat(bytes / 3 - 100));
    let moves = "RL".repeat((bytes - 100) / 2);
    let strips = shape("thin maps", BOXES, 200, batch(build_full_request([strip(6826)])));
    let shapes = vec![
        shape(
            "tied rooms",
            COINS,
            200,
            build_full_request(generate_twin_rooms(side, side, rng)).to_string(),
        ),
        shape(
            "too many pairs",
            COINS,
            413,
            build_full_request(generate_shaft((cells / 4).isqrt().min(300))).to_string(),
        ),
        shape("scattered pairs", COINS, 413, build_full_request(build_ledge(cells)).to_string()),
        shape(
            "the widest frontier",
            BOX,
            200,
            build_full_request(Terrain::h_tree((side - 1).ilog2() - 2).to_map()).to_string(),
        ),
        shape(
            "the longest path",
            BOX,
            200,
            build_full_request(Terrain::winding(side / 4 - 1).mark_corners(1).to_map()).to_string(),
        ),
        shape("one row", BOX, 200, build_full_request([strip(32_764)]).to_string()),
        shape(
            "one column",
            BOX,
            200,
            build_full_request(strip(32_764).replace("", "\n")).to_string(),
        ),
        shape("a long name", COINS, 400, format!(r#"{{"{escaped}":1}}"#)),
        shape("a misplaced string", COINS, 400, format!(r#"{{"max_steps":"{deletes}"}}"#)),
        shape("too many entries", BOXES, 413, repeated(r#"{"grid":""}"#, usize::MAX)),
        shape("special spaces", COINS, 422, format!(r#"{{"grid":"{}{escaped}"}}"#, '\u{a0}')),
        Shape {
            body: wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ..shape("UTF-16", COINS, 422, String::new())
        },
        Shape { name: "thin maps, gzipped", body: gzip(&strips.body), ..strips },
        strips,
        shape("tall maps", BOXES, 200, batch(build_full_request(strip(2000).replace("", "\n")))),
        shape("tall maps with bare line breaks", BOXES, 200, {
            let entry =
                build_full_request(strip(2000).replace("", "\n")).to_string().replace("\\n", "\n");
            repeated(&entry, 10_000)
        }),
        shape("a problem for each entry", BOXES, 200, batch(json!({"grid": "x"}))),
        shape(
            "a hint by the search over pairs",
            "POST /two-coins/replay",
            200,
            json!({"grid": generate_shaft((cells / 3).isqrt() - 2), "moves": "", "include_hint": true})
                .to_string(),
        ),
        shape(
            "many moves",
            "POST /box-delivery/replay",
            200,
            format!(r#"{{"grid":"21111111113","moves":"\n{moves}"}}"#),
        ),
        shape("positions", "POST /box-delivery/replay", 200, build_long_replay()),
    ];
    shapes.into_iter().chain(build_costliest_level_shapes(bytes, cells)).collect()
}

/// The same for generate, pack, grade, positions and reachable.
fn build_costliest_level_shapes(bytes: usize, cells: usize) -> Vec<Shape> {
    const BOX_POSITIONS: &str = "POST /box-delivery/positions";
    const BOX_GRADES: &str = "POST /box-delivery/grade";
    let shape = |name, target, status, body: Value| Shape {
        name,
        target,
        body: body.to_string().into(),
        status,
    };
    let open = |side| Terrain::noise(side, side, 0.0, &mut Rng::with_seed(0)).mark_corners(1);
    let (side, pairs) = (cells.isqrt(), json!({"grid": open(24).add_border_walls().to_board()}));
    let widest = json!({"grid": Terrain::h_tree((side - 1).ilog2() - 2).to_map(), "attempts": []});
    let tied = json!({"grid": generate_shaft((cells / 3).isqrt() - 2), "attempts": [""]});
    let grade =
        |attempt: &str, count| json!({"grid": "21111113", "attempts": vec![attempt; count]});
    let largest = json!({"rows": 64, "columns": 64, "steps": 12, "seed": 0});
    let pack = json!({"rows": 64, "columns": 64, "min_steps": 10, "max_steps": 19, "count": 200, "seed": 0});
    let all_goals =
        [vec![format!("2{}", "3".repeat(side - 1))], vec!["3".repeat(side); side - 1]].concat();
    let reachable_map = json!({"grid": open(side.min(1024)).to_map()});
    let reachable_board = json!({"grid": open(62).add_border_walls().to_board()});
    vec![
        shape(
            "a grade of a map of goals",
            BOX_GRADES,
            200,
            json!({"grid": all_goals, "attempts": ["R"]}),
        ),
        shape("reachable cells of a map", "POST /box-delivery/reachable", 200, reachable_map),
        shape("reachable cells of a board", "POST /two-coins/reachable", 200, reachable_board),
        shape("the largest pack", "POST /box-delivery/pack", 200, pack),
        shape("the most positions", BOX_POSITIONS, 200, json!({"grid": open(183).to_map()})),
        shape("too many positions", BOX_POSITIONS, 413, json!({"grid": open(side).to_map()})),
        shape("pairs of cells", "POST /two-coins/positions", 200, pairs),
        shape("a grade with the widest frontier", BOX_GRADES, 200, widest),
        shape("a tied grade", "POST /two-coins/grade", 200, tied),
        shape("a long attempt", BOX_GRADES, 200, grade(&("RL".repeat(bytes / 2 - 50) + "\n"), 1)),
        shape("invalid attempts", BOX_GRADES, 200, grade("x", 10_000)),
        shape("too many attempts", BOX_GRADES, 413, grade("", bytes / 3 - 50)),
        shape("the largest level", "POST /two-coins/generate", 200, largest),
    ]
}

#[test]
#[expect(clippy::cast_precision_loss, reason = "these are sizes")]
fn no_job_takes_more_than_it_reserves() {
    let mut failures = Vec::new();
    for shape in build_costliest_shapes(16 * MIB, 4 * MIB) {
        let server = Process::start("--max-cells 4194304 --timeout-ms 60000 --log-level trace");
        // This brings in the program's own pages, and starts both lanes' threads.
        server.post("/two-coins", &build_full_request(generate_shaft(4))).assert_ok_json();
        server.post("/box-delivery", &build_full_request("2113")).assert_ok_json();
        server.send("POST /two-coins", &[], build_padded_body(MIB + 1)).assert_ok_json();
        let idle_mib = server.get_memory_mib("VmRSS");
        let response = server.send(shape.target, shape.headers(), &shape.body);
        assert_eq!(response.status, shape.status, "{}: {:.200}", shape.name, response.text);
        let peak = server.get_memory_mib("VmHWM") - idle_mib;
        server.send_signal("TERM");
        let reserved = parse_reservations(&server.wait_for_exit()).pop().unwrap();
        let charged = (reserved + shape.body.len()) as f64 / MIB as f64;
        println!("{}: {peak:.1} of {charged:.1} MiB", shape.name);
        failures.extend((peak >= charged).then_some((shape.name, peak, charged)));
    }
    assert!(failures.is_empty(), "(name, peak MiB, reserved MiB): {failures:.1?}");
}

/// Fills every pool at once, and gives the peak as a fraction of the budget.
fn fill_every_pool(mib: u32) -> f64 {
    const ACTIVE_CONNECTIONS: usize = 40;
    let server = Process::start_without_timeouts(mib as usize);
    let (port, idle_mib, max_body_bytes) =
        (*server, server.get_memory_mib("VmRSS"), server.get_limit("bytes"));
    let shapes = build_costliest_shapes(max_body_bytes, server.get_limit("cells"));
    let small =
        build_full_request(generate_twin_rooms(500, 500, &mut Rng::with_seed(0))).to_string();

    // Each has grown hyper's buffer to its maximum, and holds all but the end of an inline body.
    // The small lane has slots for nine tenths of the connections.
    let long_header = format!("A: {}", "a".repeat(32_000));
    let held_count = server.get_limit("connections") * 9 / 10 - ACTIVE_CONNECTIONS;
    let held = server.open_connections_with(held_count, |connection| {
        connection.send("POST /two-coins", &[&long_header], &build_padded_body(250_000));
        connection.read_response().assert_ok_json();
        connection.send_header("POST /two-coins", &[&long_header], 4096);
        connection.write(&build_padded_body(4095));
    });
    std::thread::scope(|scope| {
        for shape in &shapes {
            scope.spawn(move || {
                let response = port.send(shape.target, shape.headers(), &shape.body);
                // The limits shrink to fit only a solve, replay or batch.
                let exceeds_budget = mib == 128 && response.text.contains("128 MiB allow");
                assert!(response.status == shape.status || exceeds_budget, "{}", shape.name);
            });
        }
        for _ in 0..16 {
            scope.spawn(|| {
                (0..5).for_each(|_| _ = port.send("POST /two-coins", &[], &small).assert_ok_json());
            });
        }
    });
    let peak = server.get_memory_mib("VmHWM");
    drop(held);
    wait_until(|| server.get_memory_mib("VmRSS") < idle_mib + 16.0 + f64::from(mib) / 32.0);
    println!("{peak:.0} of {mib} MiB");
    peak / f64::from(mib)
}

#[test]
fn with_every_pool_full_the_peak_is_within_the_budget() {
    // The rest of the budget is for the kernel's socket buffers.
    for mib in [128, 1024] {
        let peak = fill_every_pool(mib);
        assert!((0.3..0.8).contains(&peak), "the peak was {peak} of {mib} MiB");
    }
}

/// Linux would grow each receive buffer during the first body, and the second would fill it.
#[test]
fn queued_uploads_hold_little_in_the_kernel() {
    let (server, body) = (Process::start_without_timeouts(256), build_padded_body(4 * MIB));
    let mut clients = server.open_connections_with(40, |client| {
        client.send("POST /two-coins", &[], &body).read_response().assert_ok_json();
    });
    let _stalled_uploads = server.open_connections_with(2, |client| {
        client.send_header("POST /two-coins", &[], server.get_limit("bytes"));
    });
    wait_until(|| server.get_metric("uploads_waiting") == 1);
    for client in &mut clients {
        let stream = client.send_header("POST /two-coins", &[], body.len()).stream().get_mut();
        stream.set_write_timeout(Some(Duration::from_millis(20))).unwrap();
        _ = stream.write(&body);
    }
    wait_until(|| server.get_metric("uploads_waiting") == 41);
    // Four connections have wide buffers. On loopback, one segment can exceed the buffer's size.
    let (unread_bytes, max_bytes) = (server.count_unread_bytes(), 4 * MIB + 36 * 128 * 1024);
    assert!((MIB..max_bytes).contains(&unread_bytes), "{unread_bytes} bytes are unread");
}
