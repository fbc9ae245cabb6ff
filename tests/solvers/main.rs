//! Library tests: seeded property tests against the reference, the grid parser and the public API.
#![allow(clippy::unwrap_used, reason = "helpers fail the test that calls them")]

#[allow(dead_code, reason = "the service's tests use the rest")]
#[path = "../support/grids.rs"]
mod grids;
#[path = "../support/reference.rs"]
mod reference;
#[allow(dead_code, reason = "the service's tests use the rest")]
#[path = "../support/spelling.rs"]
mod spelling;

mod box_delivery;
mod check;
mod generating;
mod grading;
mod library;
mod positions;
mod reading;
mod two_coins;
