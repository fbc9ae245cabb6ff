//! The `gridstep` command. It is in the library only so that it can share the service's private modules.

mod allocator;
mod error;
mod generate;
mod healthcheck;
mod logging;
mod pack;
mod puzzle_name;
mod serve;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::http::Settings;
use error::print_error;

/// Finds the fewest moves for the Box Delivery and Two Coins puzzles. With no command, it serves
/// them over HTTP.
#[derive(Parser)]
#[command(name = "gridstep", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// The address to listen on
    #[arg(long, env = "GRIDSTEP_HOST", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on; 0 takes any free one
    // Not GRIDSTEP_PORT, which Kubernetes sets to a URL beside a Service named gridstep.
    #[arg(long, env = "PORT", default_value_t = 8080)]
    port: u16,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    log: logging::Log,
}

#[derive(Subcommand)]
enum Command {
    /// Solve files, and print the judge's number for each
    Solve(solve::SolveArguments),
    /// Make a level, and print it as a judge's file
    Generate(generate::GenerateArguments),
    /// Make levels with distinct solutions, and print one on each line as JSON
    Pack(pack::PackArguments),
    /// Probe a running server, and exit 0 if it is healthy
    Healthcheck {
        /// The server's address; by default, the one that it would listen on
        #[arg(long)]
        host: Option<String>,
        /// The server's port; by default, the one that it would listen on
        #[arg(long)]
        port: Option<u16>,
    },
}

pub fn run() -> ExitCode {
    let matches = build_command().get_matches();
    let Arguments { command, host, port, settings, log } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match command {
        None => serve::run(&host, port, &settings, &log),
        Some(Command::Solve(solve)) => solve.run(&settings),
        Some(Command::Generate(generate)) => generate.run(),
        Some(Command::Pack(pack)) => pack.run(),
        Some(Command::Healthcheck { host: other_host, port: other_port }) => {
            healthcheck::run(&other_host.unwrap_or(host), other_port.unwrap_or(port))
        }
    };
    result.unwrap_or_else(|error| print_error(&error))
}

/// The arguments, each with its variable only if the command that was given has a use for it.
fn build_command() -> clap::Command {
    let flags = Arguments::command().mut_args(|setting| setting.env(None)).try_get_matches();
    let is_offline = flags
        .is_ok_and(|flags| matches!(flags.subcommand_name(), Some("solve" | "generate" | "pack")));
    Arguments::command().mut_args(|setting| {
        // An empty variable is how a deployment file leaves a setting unset.
        let is_empty =
            setting.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
        if is_empty || is_offline && !setting.is_global_set() { setting.env(None) } else { setting }
    })
}
