//! The service, tested over real sockets.
#![allow(clippy::unwrap_used, reason = "helpers fail the test that calls them")]

#[path = "../support/mod.rs"]
mod support;

mod answers;
mod command;
mod composing;
mod connections;
mod errors;
mod generating;
mod levels;
mod load;
#[cfg(unix)]
mod logging;
#[cfg(target_os = "linux")]
mod memory;
mod operating;
mod pages;
#[cfg(unix)]
mod shutdown;
mod spellings;
