//! The accept loop, with the connection limit, timeouts and shutdown that `axum::serve` lacks.

mod connections;
mod socket;

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::http::{Request, StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use crate::api::problem::Problem;
use crate::http::middleware::{REQUEST_ID, record_invalid_request};
use crate::http::min_rate::MinRateMonitor;
use crate::http::scheduler::budget::MAX_HEADER_BYTES;
use crate::http::settings::KIB;
use crate::http::state::AppState;
use connections::{Activity, Connection, ConnectionPermit, Connections, IDLE_GRACE};
use socket::Socket;

const BACKLOG: u32 = 4096;
const LINGER_TIMEOUT: Duration = Duration::from_secs(5);
const LINGER_BUFFER_BYTES: usize = 32 * KIB;
/// How long jobs may still start after shutdown begins, so that a server with no backlog fails none.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(1);
/// How long shutdown waits after the last possible run timeout, for responses to be sent.
const SHUTDOWN_MARGIN: Duration = Duration::from_secs(2);
/// File descriptor exhaustion persists, and would otherwise be logged for every connection.
const WARNING_INTERVAL: Duration = Duration::from_mins(1);
/// The kernel would hold megabytes for each slow reader, and a container is charged for them.
const MAX_UNSENT_BYTES: u32 = 16 * 1024;

pub async fn listen(host: &str, port: u16) -> io::Result<TcpListener> {
    let address = tokio::net::lookup_host((host, port)).await?.next();
    let address = address.ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Whether the server is stopping. Each connection holds one, so the channel closes with the last.
type Stopping = watch::Receiver<bool>;

pub(super) struct Server {
    pub state: Arc<AppState>,
    pub router: Router,
}

impl Server {
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let (scheduler, stopping) = (Arc::clone(&self.state.scheduler), watch::Sender::new(false));
        let serve_connections = async {
            Arc::new(self).accept_connections(listener, stopping.subscribe()).await;
            stopping.closed().await;
        };
        let shut_down = async {
            stop.await;
            stopping.send_replace(true);
            tracing::info!("finishing the requests in flight");
            sleep(SHUTDOWN_GRACE).await;
            scheduler.close();
            sleep(scheduler.timeout + SHUTDOWN_MARGIN).await;
        };
        tokio::select! {
            () = serve_connections => {}
            () = shut_down => tracing::warn!("closing the connections that did not finish"),
        }
    }

    /// Returns at shutdown once the backlog is empty, since closing the listener would reset it.
    async fn accept_connections(self: Arc<Self>, listener: TcpListener, mut stopping: Stopping) {
        let connections = Connections::new(self.state.scheduler.budget);
        let mut next_warning = Instant::now();
        loop {
            let accepted = tokio::select! {
                biased;
                accepted = listener.accept() => accepted,
                _ = stopping.wait_for(|&is_stopping| is_stopping) => return,
            };
            match accepted {
                Ok((stream, _)) => {
                    let permit = connections.acquire().await;
                    tokio::spawn(Arc::clone(&self).run_connection(
                        stream,
                        permit,
                        stopping.clone(),
                    ));
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if Instant::now() >= next_warning {
                        tracing::warn!(%error, "cannot accept a connection until another is closed");
                        next_warning = Instant::now() + WARNING_INTERVAL;
                    }
                    connections.evict_idle_connection().await;
                }
            }
        }
    }

    /// Runs a connection until it ends or is evicted. An I/O error affects only its client.
    async fn run_connection(
        self: Arc<Self>,
        stream: TcpStream,
        permit: ConnectionPermit,
        stopping: Stopping,
    ) {
        // The connection is polled first, so that a newly arrived request prevents eviction.
        tokio::select! {
            biased;
            _ = self.handle_connection(stream, &permit.connection, stopping) => {}
            () = permit.connection.wait_for_eviction() => self.state.metrics.idle_evictions.inc(),
        }
    }

    async fn handle_connection(
        &self,
        mut stream: TcpStream,
        connection: &Connection,
        mut stopping: Stopping,
    ) -> io::Result<()> {
        _ = stream.set_nodelay(true);
        // A fixed size disables autotuning, which grows to megabytes. Linux doubles the value.
        _ = SockRef::from(&stream).set_recv_buffer_size(connection.buffer_sizes.kernel_bytes / 2);
        limit_unsent_bytes(&stream, MAX_UNSENT_BYTES);
        match self.serve_http(&mut stream, connection, &mut stopping).await {
            Ok(()) => {
                stream = timeout(self.state.transfer_timeout, drain_send_buffer(stream)).await??;
            }
            Err(error) if error.is_parse() => {
                let status = if error.is_parse_too_large() {
                    StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE
                } else {
                    StatusCode::BAD_REQUEST
                };
                record_invalid_request(&self.state.metrics, status);
            }
            Err(_) => {}
        }
        stream.shutdown().await?;
        timeout(LINGER_TIMEOUT, linger(stream, connection, stopping)).await?
    }

    async fn serve_http(
        &self,
        stream: &mut TcpStream,
        connection: &Connection,
        stopping: &mut Stopping,
    ) -> hyper::Result<()> {
        let router = TowerToHyperService::new(self.router.clone());
        let service = service_fn(|request| {
            *connection.lock_activity() = Activity::default();
            let response = has_valid_host(&request).then(|| router.call(request));
            async {
                let response = match response {
                    Some(response) => response.await?,
                    None => self.reject_invalid_host(),
                };
                let bytes = response.size_hint().lower().try_into().unwrap_or(usize::MAX);
                connection.lock_activity().response_monitor = Some(MinRateMonitor::for_download(
                    bytes,
                    self.state.transfer_timeout,
                    Instant::now(),
                ));
                Ok::<_, Infallible>(response)
            }
        });
        let metrics = &self.state.metrics;
        let socket = TokioIo::new(Socket { stream, connection, metrics, has_seen_eof: false });
        let mut http = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(self.state.idle_timeout)
                .max_header_size(MAX_HEADER_BYTES)
                .max_buf_size(connection.buffer_sizes.hyper_bytes)
                .serve_connection(socket, service)
        );
        tokio::select! {
            biased;
            result = http.as_mut() => return result,
            () = wait_for_idle_grace(stopping) => http.as_mut().graceful_shutdown(),
        }
        http.await
    }

    fn reject_invalid_host(&self) -> Response {
        let id = record_invalid_request(&self.state.metrics, StatusCode::BAD_REQUEST);
        let problem = Problem::malformed("a request must have exactly one Host header");
        ([(REQUEST_ID, id)], problem).into_response()
    }
}

/// RFC 9112, section 3.2, which hyper does not enforce.
fn has_valid_host<B>(request: &Request<B>) -> bool {
    let host_count = request.headers().get_all(header::HOST).iter().count();
    host_count == 1 || host_count == 0 && request.version() < Version::HTTP_11
}

/// Returns `IDLE_GRACE` after it sees the shutdown, so that bytes in transit can arrive.
async fn wait_for_idle_grace(stopping: &mut Stopping) {
    _ = stopping.wait_for(|&is_stopping| is_stopping).await;
    sleep(IDLE_GRACE).await;
}

/// Discards what the client still sends. Closing would reset it before it had read the error.
async fn linger(
    mut stream: TcpStream,
    connection: &Connection,
    mut stopping: Stopping,
) -> io::Result<()> {
    let mut discarded = Vec::with_capacity(LINGER_BUFFER_BYTES);
    loop {
        connection.lock_activity().idle_since = Some(Instant::now());
        tokio::select! {
            read = stream.read_buf(&mut discarded) => if read? == 0 { return Ok(()) },
            () = wait_for_idle_grace(&mut stopping) => return Ok(()),
        }
        discarded.clear();
    }
}

/// Waits until the kernel has sent all that was written, which a container that exits would lose.
async fn drain_send_buffer(stream: TcpStream) -> io::Result<TcpStream> {
    limit_unsent_bytes(&stream, 1);
    // Registering the socket again makes tokio forget that it was writable.
    let stream = TcpStream::from_std(stream.into_std()?)?;
    stream.writable().await?;
    Ok(stream)
}

/// Makes the socket writable only while it holds fewer than `bytes` unsent, where the kernel can.
fn limit_unsent_bytes(stream: &TcpStream, bytes: u32) {
    _ = cfg_select! {
        target_os = "linux" => SockRef::from(stream).set_tcp_notsent_lowat(bytes),
        _ => (stream, bytes),
    };
}
