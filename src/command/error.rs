//! A message on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub fn print_error(error: &impl Display) -> ExitCode {
    _ = writeln!(io::stderr(), "gridstep: {error}");
    ExitCode::FAILURE
}
