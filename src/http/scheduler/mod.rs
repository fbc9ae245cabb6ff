//! Decides when a request may use memory and a thread. tokio's blocking pool knows nothing of
//! either memory or priority, so each lane has a pool of its own, behind permits.
//!
//! A request acquires a slot in its lane's queue, memory for its body, a job permit and the job's
//! memory, in that order, so requests cannot deadlock. All of its waits share one queue timeout,
//! which gives 503. Its run timeout starts when a thread starts its job, and gives 504.

pub mod budget;
mod pool;
mod ticket;

use std::num::NonZero;
use std::time::Duration;

use prometheus::IntGauge;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;

use super::metrics::{GaugeGuard, Metrics};
use crate::api::cost::{Cost, MIB};
use crate::api::problem::{Code, Problem};
use budget::Budget;
use pool::{Permit, Pool};
pub use ticket::{JobPermit, Ticket};

/// A waiter is stale after this fraction of the queue timeout. That leaves time to run its job even
/// if the client's own timeout is half of the server's.
const STALE_AGE_DIVISOR: u32 = 3;
/// Small jobs queue in the blocking pool too, so that a thread takes the next without sleeping.
const SMALL_PERMITS_PER_THREAD: usize = 32;
/// A job is small only if its response is, since a slow client holds the response's memory.
const MAX_SMALL_SERIALIZING_BYTES: usize = 4 * MIB;

/// A class of jobs with its own queue and threads, so that it never waits behind another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    Small,
    Large,
    /// The request does not bound the runtime: a search for a level may end at once, or fail.
    Generate,
    /// The request is known to run for seconds.
    Long,
}

/// The memory pool that holds a body until its job has memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BodyPool {
    Small,
    /// For the start of a chunked body, and for a small one that decodes to a large one.
    Overflow,
    Large,
}

struct LaneState {
    name: &'static str,
    /// One for each request, until its response has been sent.
    slots: Pool,
    job_permits: Pool,
    job_memory: Pool,
    jobs_waiting: IntGauge,
    jobs_running: IntGauge,
    /// Used only for its blocking pool. It is `None` only during drop.
    runtime: Option<Runtime>,
}

impl Drop for LaneState {
    /// A runtime's own `drop` blocks, which panics in async code.
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

pub struct Scheduler {
    pub budget: Budget,
    /// Both the queue timeout and the run timeout.
    pub timeout: Duration,
    /// Indexed by `Lane`.
    lanes: [LaneState; 4],
    /// Indexed by `BodyPool`, each with its gauge of waiting uploads.
    body_pools: [(Pool, IntGauge); 3],
    /// The part of the small lane's memory that unsent responses may hold.
    small_response_quota: Pool,
    buffered_bytes: IntGauge,
    is_closed: watch::Sender<bool>,
}

impl Scheduler {
    pub fn new(budget: Budget, timeout: Duration, metrics: &Metrics) -> Self {
        let create_pool = |amount| Pool::new(amount, timeout / STALE_AGE_DIVISOR);
        // This respects a container's quota and the process's affinity.
        let cpu_count = std::thread::available_parallelism().map_or(1, NonZero::get);
        let large_job_memory = create_pool(budget.large_job_bytes);
        let create_lane = |name, thread_count| {
            let runtime = Builder::new_current_thread().max_blocking_threads(thread_count).build();
            let (slot_percent, permits_per_thread, job_memory) = match name {
                "small" => (90, SMALL_PERMITS_PER_THREAD, create_pool(budget.small_job_bytes)),
                _ => (25, 1, large_job_memory.clone()),
            };
            LaneState {
                name,
                slots: create_pool(usize::div_ceil(budget.connections * slot_percent, 100)),
                job_permits: create_pool(permits_per_thread * thread_count),
                job_memory,
                jobs_waiting: metrics.jobs_waiting.with_label_values(&[name]),
                jobs_running: metrics.jobs_running.with_label_values(&[name]),
                runtime: Some(runtime.expect("a runtime with no drivers makes no system call")),
            }
        };
        let body_pools = [
            ("small", budget.small_body_bytes),
            ("chunked", budget.overflow_body_bytes),
            ("large", budget.large_body_bytes),
        ];
        Self {
            budget,
            timeout,
            // One thread more than the CPUs keeps them busy while a permit passes to the next job.
            // The last two lanes are capped so that they leave memory for the large lane.
            lanes: [
                create_lane("small", cpu_count.max(2)),
                create_lane("large", cpu_count + 1),
                create_lane("generate", (cpu_count + 1).min(budget.mib.div_ceil(64))),
                create_lane("long", cpu_count.min(budget.mib.div_ceil(128))),
            ],
            body_pools: body_pools.map(|(name, bytes)| {
                (create_pool(bytes), metrics.uploads_waiting.with_label_values(&[name]))
            }),
            small_response_quota: create_pool(budget.small_job_bytes / 2),
            buffered_bytes: metrics.buffered_bytes.clone(),
            is_closed: watch::Sender::new(false),
        }
    }

    /// The lane for a body of `body_bytes`, whose job needs `job_bytes` of memory.
    pub fn select_lane(&self, cost: Cost, body_bytes: usize, job_bytes: usize) -> Lane {
        if cost.max_small_body_bytes == 0 {
            Lane::Generate
        } else if body_bytes <= cost.max_small_body_bytes.min(self.budget.max_small_body_bytes())
            && job_bytes <= self.budget.max_small_job_bytes()
            && (cost.serializing_bytes)(body_bytes) <= MAX_SMALL_SERIALIZING_BYTES
        {
            Lane::Small
        } else {
            Lane::Large
        }
    }

    /// Gives 503 to every request whose job has not started, from now on.
    pub fn close(&self) {
        self.is_closed.send_replace(true);
    }

    pub async fn wait_until_closed(&self) -> Problem {
        _ = self.is_closed.subscribe().wait_for(|&is_closed| is_closed).await;
        build_overload_problem("the server is shutting down")
    }

    fn count_buffered(&self, bytes: usize) -> GaugeGuard {
        GaugeGuard::new(&self.buffered_bytes, bytes)
    }

    fn acquire_slot(&self, lane: Lane) -> Result<Permit, Problem> {
        let LaneState { name, slots, .. } = &self.lanes[lane as usize];
        let build_problem = || build_overload_problem(&format!("the {name} lane's queue is full"));
        slots.try_acquire(1).ok_or_else(build_problem)
    }
}

fn build_overload_problem(cause: &str) -> Problem {
    Problem::new(Code::Overloaded, format!("{cause}; try again soon"))
}
