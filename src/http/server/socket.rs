//! The socket as hyper sees it. It records when a response has been written, and aborts one that
//! is read below the minimum rate.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::Instant;

use super::connections::Connection;
use crate::http::metrics::Metrics;

pub struct Socket<'a> {
    pub stream: &'a mut TcpStream,
    pub connection: &'a Connection,
    pub metrics: &'a Metrics,
    pub has_seen_eof: bool,
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let remaining = buffer.remaining();
        let read = ready!(Pin::new(&mut *self.stream).poll_read(context, buffer));
        // EOF is reported one poll late. Otherwise hyper would drop a request unstarted if its
        // client had already disconnected, and neither the metrics nor the log would show it.
        if buffer.remaining() == remaining && !std::mem::replace(&mut self.has_seen_eof, true) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        Poll::Ready(read)
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut *self.stream).poll_write_vectored(context, slices)?;
        let activity = &mut *self.connection.lock_activity();
        if let Some(monitor) = &mut activity.response_monitor {
            activity.idle_since = None;
            if let Poll::Ready(bytes) = written {
                monitor.record_progress(bytes, Instant::now());
            } else if monitor.poll_expired(context).is_ready() {
                self.metrics.slow_transfers.inc();
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
        }
        written.map(Ok)
    }

    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes once it has written all that it has.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        let mut activity = self.connection.lock_activity();
        if activity.response_monitor.is_some() {
            activity.idle_since.get_or_insert_with(Instant::now);
        }
        Poll::Ready(Ok(()))
    }

    /// The server shuts the stream down itself, after it drains the send buffer.
    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
