//! Gives every request an ID, metrics and a log line, however it ends.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::{middleware::Next, response::Response};

use super::metrics::Metrics;
use super::request_id;
use super::response::Abandoned;
use super::state::AppState;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_LENGTH: usize = 128;
/// nginx's status for a client that disconnected before the response. It is never sent.
const ABANDONED: u16 = 499;

pub async fn observe_request(
    State(state): State<Arc<AppState>>,
    request: Request,
    next: Next,
) -> Response {
    let id = request.headers().get(REQUEST_ID).and_then(copy_valid_id).unwrap_or_else(generate_id);
    let route = request.extensions().get().cloned();
    let mut record = RequestRecord {
        metrics: &state.metrics,
        id: &id,
        route,
        status: None,
        started: Instant::now(),
    };
    let mut response = request_id::CURRENT.scope(Some(id.clone()), next.run(request)).await;
    if response.extensions().get::<Abandoned>().is_none() {
        record.status = Some(response.status());
    }
    drop(record);
    response.headers_mut().insert(REQUEST_ID, id);
    response
}

/// Records a request that was invalid HTTP, and so never reached a route. Returns its ID.
pub fn record_invalid_request(metrics: &Metrics, status: StatusCode) -> HeaderValue {
    let (id, status, started) = (generate_id(), Some(status), Instant::now());
    drop(RequestRecord { metrics, id: &id, route: None, status, started });
    id
}

/// Recorded on drop, because a disconnect cancels the handler at any await point.
struct RequestRecord<'a> {
    metrics: &'a Metrics,
    id: &'a HeaderValue,
    route: Option<MatchedPath>,
    status: Option<StatusCode>,
    started: Instant,
}

impl Drop for RequestRecord<'_> {
    fn drop(&mut self) {
        let route = self.route.as_ref().map_or("unmatched", MatchedPath::as_str);
        let abandoned = || StatusCode::from_u16(ABANDONED).expect("it has three digits");
        let (status, elapsed) = (self.status.unwrap_or_else(abandoned), self.started.elapsed());
        self.metrics.record_request(route, status, elapsed);
        // Neither the path nor a problem's detail is logged: both can hold a caller's text.
        let (request_id, ms) = (self.id.to_str().unwrap_or_default(), elapsed.as_secs_f64() * 1e3);
        match status.as_u16() {
            status @ 500.. => tracing::warn!(request_id, route, status, ms, "request failed"),
            status @ ABANDONED => {
                tracing::info!(request_id, route, status, ms, "request abandoned");
            }
            status => tracing::debug!(request_id, route, status, ms, "request answered"),
        }
    }
}

/// Returns a copy, because `id` keeps the whole header buffer allocated.
fn copy_valid_id(id: &HeaderValue) -> Option<HeaderValue> {
    let is_printable = id.as_bytes().iter().all(|byte| (b' '..=b'~').contains(byte));
    let is_valid = is_printable && (1..=MAX_ID_LENGTH).contains(&id.len());
    if is_valid { HeaderValue::from_bytes(id.as_bytes()).ok() } else { None }
}

fn generate_id() -> HeaderValue {
    format!("{:032x}", fastrand::u128(..)).try_into().expect("hex digits are a valid header")
}
