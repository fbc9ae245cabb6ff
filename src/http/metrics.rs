//! Prometheus metrics. Every label value comes from the code, never from a request.

use std::time::Duration;

use axum::http::StatusCode;
use prometheus::core::Collector;
use prometheus::{HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec};
use prometheus::{Opts, Registry, TextEncoder};

use crate::puzzle::Rules;
use crate::{BoxDelivery, Solution, TwoCoins};

/// In seconds. The last exceeds the sum of the default transfer, queue and run timeouts.
const LATENCY_BUCKETS: [f64; 13] =
    [1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0];

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    latency: HistogramVec,
    /// Each puzzle's counters, looked up once because a batch increments them thousands of times.
    searches: [(&'static str, [IntCounter; 3]); 2],
    pub uploads_waiting: IntGaugeVec,
    pub jobs_waiting: IntGaugeVec,
    pub jobs_running: IntGaugeVec,
    pub buffered_bytes: IntGauge,
    pub idle_evictions: IntCounter,
    pub slow_transfers: IntCounter,
}

impl Metrics {
    pub fn new() -> Self {
        let registry = Registry::new();
        let build_opts = |name, help| Opts::new(name, help).namespace("gridstep");
        let counter = |name, help, labels| {
            register_metric(&registry, IntCounterVec::new(build_opts(name, help), labels))
        };
        let gauge = |name, help, label| {
            register_metric(&registry, IntGaugeVec::new(build_opts(name, help), &[label]))
        };
        let requests =
            counter("requests_total", "Requests answered or abandoned.", &["route", "status"]);
        let latency =
            build_opts("request_duration_seconds", "Time from a request's header to its response.");
        let latency = HistogramOpts::from(latency).buckets(LATENCY_BUCKETS.into());
        let buffered = build_opts("buffered_bytes", "Memory reserved for bodies and responses.");
        let cut = counter("connections_cut_total", "Connections ended early.", &["reason"]);
        let searches = counter("searches_total", "Searches finished.", &["outcome", "puzzle"]);
        let by_outcome = |puzzle| {
            let counter = |outcome| searches.with_label_values(&[outcome, puzzle]);
            (puzzle, ["solved", "unsolvable", "limit_reached"].map(counter))
        };
        Self {
            requests,
            latency: register_metric(&registry, HistogramVec::new(latency, &["route"])),
            searches: [BoxDelivery::LEGEND.name, TwoCoins::LEGEND.name].map(by_outcome),
            uploads_waiting: gauge("uploads_waiting", "Bodies waiting for memory.", "queue"),
            jobs_waiting: gauge("jobs_waiting", "Jobs waiting for a permit.", "lane"),
            jobs_running: gauge("jobs_running", "Jobs on the blocking pool.", "lane"),
            buffered_bytes: register_metric(&registry, IntGauge::with_opts(buffered)),
            idle_evictions: cut.with_label_values(&["idle_at_cap"]),
            slow_transfers: cut.with_label_values(&["too_slow"]),
            registry,
        }
    }

    pub fn record_request(&self, route: &str, status: StatusCode, elapsed: Duration) {
        self.latency.with_label_values(&[route]).observe(elapsed.as_secs_f64());
        self.requests.with_label_values(&[route, status.as_str()]).inc();
    }

    pub fn record_search(&self, puzzle: &str, solution: &Solution) {
        let counters = self.searches.iter().find(|(name, _)| *name == puzzle);
        let (_, [solved, unsolvable, limit_reached]) = counters.expect("every puzzle is listed");
        match solution {
            Solution::Solved { .. } => solved.inc(),
            Solution::Unsolvable => unsolvable.inc(),
            Solution::LimitReached => limit_reached.inc(),
        }
    }

    pub fn encode(&self) -> String {
        TextEncoder.encode_to_string(&self.registry.gather()).expect("a string takes any text")
    }
}

fn register_metric<M: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<M>,
) -> M {
    let registered =
        metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric));
    registered.expect("the metrics' names are valid and distinct")
}

/// Adds to a gauge until it is dropped.
pub struct GaugeGuard(IntGauge, i64);

impl GaugeGuard {
    pub fn new(gauge: &IntGauge, amount: usize) -> Self {
        let amount = amount.cast_signed() as i64;
        gauge.add(amount);
        Self(gauge.clone(), amount)
    }
}

impl Drop for GaugeGuard {
    fn drop(&mut self) {
        self.0.sub(self.1);
    }
}
