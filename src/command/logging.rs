//! The log. A dedicated thread writes it, so an output that is unread, closed or full drops lines
//! and never blocks a request.
//!
//! `tracing-appender` is unsuitable: when it cannot flush at exit, it prints to that same output.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use tracing::level_filters::LevelFilter;

use crate::http::request_id;

/// About a megabyte.
const MAX_QUEUED_LINES: usize = 4096;
/// How long an exit waits for the last lines.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Log {
    /// How to write the log, which goes to standard output
    #[arg(
        long = "log-format",
        value_name = "LOG_FORMAT",
        env = "GRIDSTEP_LOG_FORMAT",
        default_value = "text"
    )]
    format: Format,

    /// off, error, warn, info or debug; debug adds a line for every request
    #[arg(
        long = "log-level",
        value_name = "LOG_LEVEL",
        env = "GRIDSTEP_LOG_LEVEL",
        default_value = "info"
    )]
    level: LevelFilter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Log {
    pub fn start(&self) -> io::Result<FlushGuard> {
        let (lines, receiver) = mpsc::sync_channel(MAX_QUEUED_LINES);
        let queue = Arc::new(Queue { lines, pending_count: 0.into(), dropped_count: 0.into() });
        let writer_queue = Arc::clone(&queue);
        thread::Builder::new()
            .name("log".into())
            .spawn(move || writer_queue.write_lines(&receiver))?;

        let log = tracing_subscriber::fmt().with_max_level(self.level).with_target(false);
        let log = log.with_writer(Arc::clone(&queue));
        let is_colour_allowed = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        match self.format {
            Format::Text => log.with_ansi(is_colour_allowed && io::stdout().is_terminal()).init(),
            Format::Json => log.json().flatten_event(true).init(),
        }
        std::panic::set_hook(Box::new(request_id::log_panic));
        Ok(FlushGuard(queue))
    }
}

struct Queue {
    lines: SyncSender<Vec<u8>>,
    pending_count: AtomicUsize,
    dropped_count: AtomicUsize,
}

impl Queue {
    fn write_lines(&self, receiver: &Receiver<Vec<u8>>) {
        for line in receiver {
            _ = io::stdout().write_all(&line);
            // Only when the queue is empty, so that the warning itself is not dropped.
            if self.pending_count.load(Relaxed) == 1
                && let lines @ 1.. = self.dropped_count.swap(0, Relaxed)
            {
                tracing::warn!(lines, "the log's output was too slow, and lines were dropped");
            }
            self.pending_count.fetch_sub(1, Relaxed);
        }
    }
}

/// tracing writes each line whole.
impl Write for &Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.pending_count.fetch_add(1, Relaxed);
        if self.lines.try_send(line.to_vec()).is_err() {
            self.pending_count.fetch_sub(1, Relaxed);
            self.dropped_count.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct FlushGuard(Arc<Queue>);

impl Drop for FlushGuard {
    fn drop(&mut self) {
        let start = Instant::now();
        while self.0.pending_count.load(Relaxed) > 0 && start.elapsed() < FLUSH_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
