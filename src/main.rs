//! The `gridstep` command: settings, logging and signals.

use std::error::Error;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use gridstep::http::{self, Service, Settings};
use memory_stats::memory_stats;
use tracing::level_filters::LevelFilter;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Finds the fewest moves for the Box Delivery and Two Coins puzzles, over HTTP.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// The address to listen on
    #[arg(long, global = true, env = "GRIDSTEP_HOST", default_value = "127.0.0.1")]
    host: String,

    /// The port to listen on; 0 takes any free one
    // Not GRIDSTEP_PORT, which Kubernetes sets to a URL beside a Service named gridstep.
    #[arg(long, global = true, env = "PORT", default_value_t = 8080)]
    port: u16,

    #[command(flatten)]
    settings: Settings,

    /// How to write the log, which goes to standard output
    #[arg(long, env = "GRIDSTEP_LOG_FORMAT", default_value = "text")]
    log_format: LogFormat,

    /// off, error, warn, info or debug; debug adds a line for every request
    #[arg(long, env = "GRIDSTEP_LOG_LEVEL", default_value = "info")]
    log_level: LevelFilter,
}

#[derive(Subcommand)]
enum Command {
    /// Probe a running server, and exit 0 if it is healthy
    Healthcheck,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = tokio::runtime::Runtime::new().map_err(Into::into).and_then(|runtime| {
        match arguments.command {
            Some(Command::Healthcheck) => runtime.block_on(healthcheck(&arguments)),
            None => runtime.block_on(serve(arguments)),
        }
    });
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gridstep: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn healthcheck(Arguments { host, port, .. }: &Arguments) -> Result<(), Box<dyn Error>> {
    let probe = http::probe(host, *port).await;
    Ok(probe.map_err(|error| format!("{host}:{port} is not healthy: {error}"))?)
}

async fn serve(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let Arguments { host, port, settings, log_format, log_level, .. } = arguments;
    tokio::spawn(return_free_memory(settings.memory_mib));
    let service = Service::new(settings)?;
    let listener = http::listen(&host, port).await;
    let listener = listener.map_err(|error| format!("cannot listen on {host}:{port}: {error}"))?;
    let stop = stop_signal()?;

    start_logging(log_format, log_level);
    // Shells start programs with room for about 1,000 sockets, well under the connection cap.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    tracing::info!("listening on http://{}", listener.local_addr()?);
    service.serve(service.router(), listener, stop).await;
    tracing::info!("stopped");
    Ok(())
}

fn start_logging(format: LogFormat, level: LevelFilter) {
    let log = tracing_subscriber::fmt().with_max_level(level).with_target(false);
    match format {
        LogFormat::Text => log.with_ansi(io::stdout().is_terminal()).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
}

/// The allocator keeps freed memory for reuse. A little saves the next request its page faults, but
/// it all counts against the budget, and an idle allocator never gives any back unasked.
async fn return_free_memory(budget_mib: usize) {
    let worth_keeping_kib = budget_mib * 1024 / 32;
    let large_block = worth_keeping_kib.try_into().unwrap_or_default();
    mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, large_block);
    loop {
        tokio::time::sleep(Duration::from_millis(250)).await;
        if memory_stats().is_none_or(|used| used.physical_mem / 1024 > worth_keeping_kib) {
            tokio::task::spawn_blocking(|| mimalloc::collect(true));
        }
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
