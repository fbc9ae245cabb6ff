//! Shared by the tests and the benchmarks.
#![allow(dead_code, reason = "each test binary uses a part")]
#![allow(clippy::unwrap_used, reason = "a helper fails the test that calls it")]

pub mod client;
pub mod grids;
pub mod reference;
pub mod server;
pub mod spelling;
