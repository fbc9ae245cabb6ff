//! Every way to write a grid reads as the same grid, and no bytes cause a server error.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::client::gzip;
use crate::support::grids::Terrain;
use crate::support::server::Process;
use crate::support::spelling::{format_random_rows, format_random_text, generate_random_puzzle};

fn format_json(grid: &[String], rng: &mut Rng) -> Value {
    let as_array = |row: &String, rng: &mut Rng| -> Value {
        let cell = |cell: char| match (cell.to_digit(10), rng.u8(..3)) {
            (Some(digit), 0) => json!(digit),
            (Some(digit), 1) => json!(f64::from(digit)),
            _ => json!(cell),
        };
        row.chars().map(cell).collect()
    };
    match rng.u8(..3) {
        0 => format_random_rows(grid, rng).into(),
        1 => grid.iter().map(|row| as_array(row, rng)).collect(),
        _ => format_random_text(grid, rng).into(),
    }
}

fn encode_text(text: &str, rng: &mut Rng) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match rng.u8(..5) {
        0 => marked.into(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

/// A request for the grid, formatted at random: its target, headers and body.
fn build_random_request(
    puzzle: &str,
    grid: &[String],
    rng: &mut Rng,
) -> (String, Vec<&'static str>, Vec<u8>) {
    let labels = [
        "Content-Type: application/x-www-form-urlencoded",
        "Content-Type: Application/JSON; charset=utf-8",
    ];
    let mut headers = vec![labels[rng.usize(..2)]];
    let (query, text) = if rng.bool() {
        ("?include_moves=true&include_grid=true", format_random_text(grid, rng))
    } else {
        let request =
            json!({"grid": format_json(grid, rng), "include_moves": true, "include_grid": true});
        let pretty = format!("\n{request:#}\n").replace('\n', "\r\n");
        ("", if rng.bool() { request.to_string() } else { pretty })
    };
    let mut body = encode_text(&text, rng);
    if rng.u8(..4) == 0 {
        headers.push("Content-Encoding: gzip");
        body = gzip(&body);
    }
    (format!("POST /{puzzle}{query}"), headers, body)
}

#[test]
fn every_request_gets_the_same_answer() {
    let (server, rng) = (Process::start(""), &mut Rng::with_seed(1));
    let mut connection = server.connect();
    for _ in 0..2000 {
        let (puzzle, grid) = generate_random_puzzle(rng);
        let plain = json!({"grid": grid, "include_moves": true, "include_grid": true}).to_string();
        let expected = connection
            .send(&format!("POST /{puzzle}"), &[], plain.as_bytes())
            .read_response()
            .assert_ok_json();
        let (target, headers, body) = build_random_request(puzzle, &grid, rng);
        assert_eq!(
            connection.send(&target, &headers, &body).read_response().assert_ok_json(),
            expected,
            "{}",
            body.escape_ascii()
        );
    }
}

#[test]
fn a_body_of_several_gzip_members_or_chunks_is_read_whole() {
    let text = Terrain::winding(100).mark_corners(1).to_map().join("\n");
    let (first, second) = text.as_bytes().split_at(100_000);
    let server = Process::start("");
    let expected = server.send("POST /box-delivery", &[], &text).assert_ok_json();
    // The last member understates the size by a little, and then by more than a small body.
    for padding in [0, 2 << 20] {
        let compressed = [gzip(&vec![b'\n'; padding]), gzip(first), gzip(second)].concat();
        assert_eq!(
            server
                .send("POST /box-delivery", &["Content-Encoding: GZIP"], compressed)
                .assert_ok_json(),
            expected
        );
    }
    let in_chunks = server
        .connect()
        .start_chunks("POST /box-delivery", text.as_bytes())
        .end_chunks()
        .read_response();
    assert_eq!(in_chunks.assert_ok_json(), expected);
}

#[test]
fn mutated_and_random_bytes_are_never_a_server_error() {
    const SIGNIFICANT_BYTES: &[u8] = b"0123.#oO \t,;\r\n[]{}\"\\-e\xff\xfe\xc3\0";
    let (server, rng) = (Process::start(""), &mut Rng::with_seed(2));
    let mut connection = server.connect();
    for _ in 0..6000 {
        let (puzzle, grid) = generate_random_puzzle(rng);
        let (target, headers, mut body) = build_random_request(puzzle, &grid, rng);
        let mutation_count = if rng.u8(..10) == 0 { body.len() } else { rng.usize(1..4) };
        for _ in 0..mutation_count {
            let start = rng.usize(..=body.len());
            let end = body.len().min(start + rng.usize(..3));
            let byte = if rng.bool() {
                rng.u8(..)
            } else {
                SIGNIFICANT_BYTES[rng.usize(..SIGNIFICANT_BYTES.len())]
            };
            body.splice(start..end, rng.bool().then_some(byte));
        }
        let response = connection.send(&target, &headers, &body).read_response();
        assert!(
            [200, 400, 422].contains(&response.status),
            "{response:?} for {}",
            body.escape_ascii()
        );
        if response.headers.contains_key("connection") {
            connection = server.connect();
        }
    }
}

/// Compact arrays are rewritten as strings before parsing, and indented ones are not.
#[test]
fn compact_arrays_of_cells_give_the_same_response_as_indented_ones() {
    let (server, rng) = (Process::start(""), &mut Rng::with_seed(3));
    let odd_cells = [
        json!(7),
        json!(10),
        json!("."),
        json!("1"),
        json!("]"),
        json!("\""),
        json!(" "),
        json!(1.0),
    ];
    let mut connection = server.connect();
    for _ in 0..2000 {
        let (puzzle, grid) = generate_random_puzzle(rng);
        let as_numbers = rng.bool();
        let format_cell =
            |cell: char| cell.to_digit(10).filter(|_| as_numbers).map_or(json!(cell), Value::from);
        let mut rows: Vec<Vec<Value>> =
            grid.iter().map(|row| row.chars().map(format_cell).collect()).collect();
        if rng.bool() {
            rows[rng.usize(..grid.len())][rng.usize(..grid[0].len())] =
                rng.choice(&odd_cells).unwrap().clone();
        }
        let request = json!({"puzzles": vec![json!({"grid": rows, "include_grid": true}); 2]});
        let compact = request.to_string().replace(',', if rng.bool() { "," } else { ", " });
        let [actual, expected] = [compact, format!("{request:#}")].map(|body| {
            connection
                .send(&format!("POST /{puzzle}/batch"), &[], body.as_bytes())
                .read_response()
                .assert_ok_json()
        });
        assert_eq!(actual, expected, "{request}");
    }
}
