//! Each way to write a map whose goal is next to its start, so that reading is all of the work.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::measure_median_ms;
use crate::requests::{build_unlimited_body, prepare_request};
use crate::support::client::gzip;
use crate::support::grids::Terrain;
use crate::support::server::Process;

pub fn run(rng: &mut Rng) {
    let server = Process::start("");
    println!(
        "| Side | JSON strings | Text | One string | Spaces | Commas | Both | Numbers | Characters | Gzip |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for side in [20, 1000] {
        let mut terrain = Terrain::noise(side, side, 0.2, rng);
        terrain.fill(0, 0, 1, 4, b'3');
        terrain.fill(0, 0, 1, 1, b'2');
        let grid = terrain.to_map();
        let map_cells = |cell: fn(char) -> Value| -> Vec<Vec<Value>> {
            grid.iter().map(|row| row.chars().map(cell).collect()).collect()
        };
        let join_cells = |separator| {
            let row =
                |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
            grid.iter().map(row).collect::<Vec<_>>().join("\n")
        };
        let solve = |body: &[u8]| prepare_request(*server, "/box-delivery", body.to_vec());
        let times = measure_median_ms([
            &mut solve(build_unlimited_body(&grid).as_bytes()),
            &mut solve(join_cells("").as_bytes()),
            &mut solve(build_unlimited_body(join_cells("")).as_bytes()),
            &mut solve(join_cells(" ").as_bytes()),
            &mut solve(join_cells(",").as_bytes()),
            &mut solve(join_cells(", ").as_bytes()),
            &mut solve(build_unlimited_body(map_cells(|cell| cell.to_digit(10).into())).as_bytes()),
            &mut solve(build_unlimited_body(map_cells(|cell| json!(cell))).as_bytes()),
            &mut solve(&gzip(build_unlimited_body(&grid).as_bytes())),
        ]);
        println!("| {side} | {} |", times.map(|ms| format!("{ms:.2}")).join(" | "));
    }
}
