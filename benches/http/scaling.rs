//! Solves with moves, at three sizes a tenfold apart. Memory is a fresh server's peak, as Linux
//! reports it, minus its idle size.

use fastrand::Rng;

use crate::common::measure_median_ms;
use crate::common::workloads::{generate_field, generate_winding_rooms};
use crate::requests::{build_body_with_moves, prepare_request};
use crate::support::grids::{
    generate_far_door, generate_hidden_door, generate_shaft, generate_twin_rooms,
};
use crate::support::server::Process;

pub fn run(rng: &mut Rng) {
    type Generate = fn(usize, &mut Rng) -> Vec<String>;
    let shapes: [(_, _, Generate); 6] = [
        ("40% holes", "/box-delivery", |side, rng| generate_field(side, side, 0.4, rng).to_map()),
        ("far door", "/two-coins", generate_far_door),
        ("hidden door", "/two-coins", generate_hidden_door),
        ("winding rooms", "/two-coins", generate_winding_rooms),
        ("twin rooms", "/two-coins", |side, rng| generate_twin_rooms(side, side, rng)),
        ("tied at every offset", "/two-coins", |side, _| {
            generate_shaft((side * side / 3).isqrt() - 2)
        }),
    ];
    println!("| Workload | 410² | 1296² | 4096² | Bytes a cell beyond the body, at 4096² |");
    println!("|---|--:|--:|--:|--:|");
    for (name, path, generate) in shapes {
        let [(small, _), (middle, _), (large, bytes)] = [410_u32, 1296, 4096].map(|side| {
            let server = Process::start("");
            let mut solve = prepare_request(
                *server,
                path,
                build_body_with_moves(&generate(side as usize, rng)),
            );
            server.assert_serves();
            let idle_mib = server.get_memory_mib("VmRSS");
            solve();
            let peak = (server.get_memory_mib("VmHWM") - idle_mib) * f64::from(1 << 20);
            (measure_median_ms([&mut solve])[0], peak / f64::from(side * side) - 1.0)
        });
        println!("| {name} | {small:.2} | {middle:.1} | {large:.1} | {bytes:.1} |");
    }
}
