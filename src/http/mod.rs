//! The HTTP service.
//!
//! ```no_run
//! # async fn serve() -> Result<(), Box<dyn std::error::Error>> {
//! use gridstep::http::{Service, Settings};
//!
//! let service = Service::new(&Settings { max_cells: Some(250_000), ..Settings::default() })?;
//! let app = axum::Router::new().nest("/solver/", service.router());
//! axum::serve(tokio::net::TcpListener::bind("127.0.0.1:8080").await?, app).await?;
//! # Ok(()) }
//! ```

// `server` accepts a connection, and `routes` selects a handler. The handler's `upload` reads the
// body and waits in the `scheduler`. Its `job` then runs on the blocking pool, and the `response`
// holds its memory until it has been sent.

mod encoding;
mod handlers;
mod job;
mod metrics;
mod middleware;
mod min_rate;
mod negotiation;
mod pages;
pub(crate) mod request_id;
mod response;
mod routes;
mod scheduler;
pub(crate) mod server;
mod service;
pub(crate) mod settings;
mod state;
#[cfg(test)]
mod tests;
mod upload;

pub use service::Service;
pub use settings::{Settings, SettingsError};
