//! The server as a process: start-up, signals and shutdown.

use std::error::Error;
use std::io;
use std::process::ExitCode;

use super::allocator;
use super::logging::Log;
use crate::http::{Service, Settings, server};

pub fn run(
    host: &str,
    port: u16,
    settings: &Settings,
    log: &Log,
) -> Result<ExitCode, Box<dyn Error>> {
    let service = Service::new(settings)?;
    let _flushed_on_drop = log.start()?;
    // Shells start programs with about 1,000 file descriptors, well under the connection limit.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.on_thread_park(allocator::release_empty_pages);
    runtime.enable_all().build()?.block_on(async {
        tokio::spawn(allocator::run_memory_purge_loop(service.budget().spare_bytes));
        let listener = server::listen(host, port).await;
        let listener =
            listener.map_err(|error| format!("cannot listen on {host}:{port}: {error}"))?;
        let shutdown = listen_for_shutdown_signal()?;
        tracing::info!("with {service}, listening on http://{}", listener.local_addr()?);
        service.serve(listener, shutdown).await;
        tracing::info!("stopped");
        Ok(ExitCode::SUCCESS)
    })
}

#[cfg(unix)]
fn listen_for_shutdown_signal() -> io::Result<impl Future<Output = ()>> {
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
fn listen_for_shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
