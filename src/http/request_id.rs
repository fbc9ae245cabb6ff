//! The ID of the current request, so that the panic hook can log it.

use std::panic::PanicHookInfo;

use axum::http::HeaderValue;

tokio::task_local! {
    pub(super) static CURRENT: Option<HeaderValue>;
}

pub fn get_current() -> Option<HeaderValue> {
    CURRENT.try_with(Clone::clone).ok().flatten()
}

pub fn log_panic(panic: &PanicHookInfo) {
    let id = get_current();
    let request_id = id.as_ref().and_then(|id| id.to_str().ok());
    let location = panic.location().map(tracing::field::display);
    tracing::error!(request_id, location, cause = panic.payload_as_str(), "panicked");
}
