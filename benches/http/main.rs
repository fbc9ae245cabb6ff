//! Times whole requests to the real binary over loopback, one at a time on a keep-alive connection.
//! An argument selects one of the parts below.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../tests/support/mod.rs"]
mod support;

mod counts;
mod forms;
mod generating;
mod grading;
mod peers;
mod requests;
mod routes;
mod scaling;

use fastrand::Rng;

fn main() {
    let parts: [(_, fn(&mut Rng)); 8] = [
        ("peers", peers::run),
        ("counts", counts::run),
        ("widths", counts::sweep_widths),
        ("grading", grading::run),
        ("generating", generating::run),
        ("forms", forms::run),
        ("routes", routes::run),
        ("scaling", scaling::run),
    ];
    for (name, part) in parts.into_iter().filter(|(name, _)| common::matches_filter(name)) {
        println!("\n{name}, in milliseconds\n");
        part(&mut common::create_rng());
    }
}
