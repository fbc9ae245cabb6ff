//! The state that all requests share.

use std::sync::Arc;
use std::time::Duration;

use super::metrics::Metrics;
use super::scheduler::Scheduler;

pub struct AppState {
    pub scheduler: Arc<Scheduler>,
    pub transfer_timeout: Duration,
    pub idle_timeout: Duration,
    pub metrics: Metrics,
}
