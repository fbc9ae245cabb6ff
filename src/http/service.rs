//! The service, assembled from its settings.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{HeaderValue, Method, header};
use axum::{Router, middleware};
use tokio::net::TcpListener;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::metrics::Metrics;
use super::middleware::{REQUEST_ID, observe_request};
use super::routes;
use super::scheduler::Scheduler;
use super::scheduler::budget::Budget;
use super::server::Server;
use super::settings::{Settings, SettingsError};
use super::state::AppState;

/// The service. It displays its effective limits.
pub struct Service(Server);

impl Service {
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Self::with_routes(settings, routes::build_router())
    }

    pub(super) fn with_routes(
        settings: &Settings,
        mut router: Router<Arc<AppState>>,
    ) -> Result<Self, SettingsError> {
        let (budget, metrics) = (Budget::fit(settings)?, Metrics::new());
        let to_duration = |ms: u32| Duration::from_millis(ms.into());
        let state = Arc::new(AppState {
            scheduler: Arc::new(Scheduler::new(budget, to_duration(settings.timeout_ms), &metrics)),
            transfer_timeout: to_duration(settings.transfer_timeout_ms),
            idle_timeout: to_duration(settings.idle_timeout_ms),
            metrics,
        });
        let origins = settings.parse_origins()?;
        if !origins.is_empty() {
            router = router.layer(build_cors_layer(origins));
        }
        let router =
            router.layer(middleware::from_fn_with_state(Arc::clone(&state), observe_request));
        Ok(Self(Server { router: router.with_state(Arc::clone(&state)), state }))
    }

    /// Every route, with its limits, errors, metrics and CORS, to mount in a server of your own.
    /// Capping connections, and timing out idle ones and unread responses, is then up to that server.
    pub fn router(&self) -> Router {
        self.0.router.clone()
    }

    /// Serves until `stop`. Then running jobs finish, and requests that are still queued get 503.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        self.0.serve(listener, stop).await;
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.0.state.scheduler.budget
    }
}

impl fmt::Display for Service {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.budget().fmt(formatter)
    }
}

fn build_cors_layer(origins: Vec<HeaderValue>) -> CorsLayer {
    let any = origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { origins.into() })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, header::RETRY_AFTER])
}
