//! One request's state in the scheduler: the permits that it holds, and its two timeouts.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

use super::budget::INLINE_BYTES;
use super::pool::Permit;
use super::{BodyPool, Lane, Scheduler, build_overload_problem};
use crate::api::problem::{Code, Problem};
use crate::http::metrics::GaugeGuard;
use crate::{Cancel, SearchError};

/// Held by the handler. The blocking pool cannot abort a started job, so dropping this, as a
/// disconnect or a timeout does, signals the job to stop.
pub struct Ticket {
    scheduler: Arc<Scheduler>,
    lane: Lane,
    slot: Arc<Permit>,
    body_memory: Option<(BodyPool, Permit, GaugeGuard)>,
    /// The sum of the waits so far.
    queue_time: Duration,
    job_state: Arc<JobState>,
    /// Appended to the detail of a 504.
    pub timeout_advice: Option<&'static str>,
}

#[derive(Default)]
struct JobState {
    /// When a thread started the current task.
    start: Mutex<Option<Instant>>,
    cancel: Cancel,
}

impl JobState {
    fn lock_start(&self) -> MutexGuard<'_, Option<Instant>> {
        self.start.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Held by the job itself, so that its thread and memory are counted until it has stopped.
pub struct JobPermit {
    scheduler: Arc<Scheduler>,
    lane: Lane,
    slot: Arc<Permit>,
    memory: Permit,
    state: Arc<JobState>,
    _running: (Permit, GaugeGuard),
}

impl Ticket {
    /// Fails at once if the queue of `lane` is full.
    pub fn new(scheduler: &Arc<Scheduler>, lane: Lane) -> Result<Self, Problem> {
        Ok(Self {
            scheduler: Arc::clone(scheduler),
            lane,
            slot: Arc::new(scheduler.acquire_slot(lane)?),
            body_memory: None,
            queue_time: Duration::ZERO,
            job_state: Arc::default(),
            timeout_advice: None,
        })
    }

    pub fn blocking_pool(&self) -> &Runtime {
        self.scheduler.lanes[self.lane as usize].runtime.as_ref().expect("the scheduler is alive")
    }

    /// Changes lane, with a body of `body_bytes`. Only the small lane may hold small-body memory.
    pub fn move_to_lane(&mut self, lane: Lane, body_bytes: usize) -> Result<(), Problem> {
        if lane != self.lane {
            (self.lane, self.slot) = (lane, Arc::new(self.scheduler.acquire_slot(lane)?));
            if let Some((pool @ BodyPool::Small, permit, _)) = &mut self.body_memory {
                let (overflow, _) = &self.scheduler.body_pools[BodyPool::Overflow as usize];
                let build_problem = || build_overload_problem("too many encoded bodies are queued");
                *permit = overflow.try_acquire(body_bytes).ok_or_else(build_problem)?;
                *pool = BodyPool::Overflow;
            }
        }
        Ok(())
    }

    /// Replaces the body's reservation with `bytes` from `pool`, unless the body is inline.
    pub async fn reserve_body(&mut self, pool: BodyPool, bytes: usize) -> Result<(), Problem> {
        if bytes > INLINE_BYTES {
            let scheduler = Arc::clone(&self.scheduler);
            let (memory, uploads_waiting) = &scheduler.body_pools[pool as usize];
            let _waiting = GaugeGuard::new(uploads_waiting, 1);
            let permit = self.wait_in_queue(|start| memory.acquire(bytes, start)).await?;
            self.body_memory = Some((pool, permit, scheduler.count_buffered(bytes)));
        }
        Ok(())
    }

    pub fn shrink_body_to(&mut self, bytes: usize) {
        if let Some((_, permit, gauge)) = &mut self.body_memory {
            permit.shrink_to(bytes);
            *gauge = self.scheduler.count_buffered(bytes);
        }
    }

    pub async fn acquire_job_permit(&mut self, job_bytes: usize) -> Result<JobPermit, Problem> {
        let (scheduler, lane, slot) =
            (Arc::clone(&self.scheduler), self.lane, Arc::clone(&self.slot));
        let queue = &scheduler.lanes[lane as usize];
        let _waiting = GaugeGuard::new(&queue.jobs_waiting, 1);
        let acquire = async |start| {
            let permit = queue.job_permits.acquire(1, start).await;
            (permit, queue.job_memory.acquire(job_bytes, start).await)
        };
        let (permit, memory) = self.wait_in_queue(acquire).await?;
        let running = (permit, GaugeGuard::new(&queue.jobs_running, 1));
        let state = Arc::clone(&self.job_state);
        Ok(JobPermit { scheduler, lane, slot, memory, state, _running: running })
    }

    /// Waits for a task that holds this ticket's `JobPermit`. The queue timeout applies until a
    /// thread starts the task. It expires first, so the start needs no notification.
    pub async fn join<T>(
        &mut self,
        mut task: JoinHandle<Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let output = match self.wait_in_queue(|_| &mut task).await {
            Ok(output) => output,
            Err(problem) => {
                let deadline = self.job_state.lock_start().ok_or(problem)? + self.scheduler.timeout;
                timeout_at(deadline, task).await.map_err(|_| self.build_run_timeout_problem())?
            }
        };
        *self.job_state.lock_start() = None;
        output.map_err(|_panic| Problem::internal())?
    }

    fn build_run_timeout_problem(&self) -> Problem {
        let ms = self.scheduler.timeout.as_millis();
        let advice = self.timeout_advice.map_or_default(|advice| format!("; {advice}"));
        let detail = format!("the job did not finish within the run timeout of {ms} ms{advice}");
        Problem::new(Code::DeadlineExceeded, detail)
    }

    /// `acquire` receives the instant at which the waits so far would have begun, had they been one.
    async fn wait_in_queue<F: Future>(
        &mut self,
        acquire: impl FnOnce(Instant) -> F,
    ) -> Result<F::Output, Problem> {
        let (now, timeout) = (Instant::now(), self.scheduler.timeout);
        let result = tokio::select! {
            biased;
            problem = self.scheduler.wait_until_closed() => Err(problem),
            output = acquire(now.checked_sub(self.queue_time).unwrap_or(now)) => Ok(output),
            () = sleep(timeout.saturating_sub(self.queue_time)) => Err(build_overload_problem(
                &format!("the job did not start within the queue timeout of {} ms", timeout.as_millis()),
            )),
        };
        self.queue_time += now.elapsed();
        result
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.job_state.cancel.raise();
    }
}

impl JobPermit {
    /// Starts the run timeout, and returns the flag that the job must poll.
    pub fn start_job(&self) -> Result<&Cancel, Problem> {
        SearchError::check_cancelled(&self.state.cancel)?;
        *self.state.lock_start() = Some(Instant::now());
        Ok(&self.state.cancel)
    }

    /// Releases the job permit, and returns a guard that holds `bytes` for the response. Past their
    /// quota, small jobs' responses use the large lane's memory, so they never delay a small job.
    pub fn into_response_guard(self, bytes: usize) -> Result<impl Send + 'static, Problem> {
        let Self { scheduler, lane, slot, mut memory, .. } = self;
        memory.shrink_to(bytes);
        let quota =
            (lane == Lane::Small).then(|| scheduler.small_response_quota.try_acquire(bytes));
        if let Some(None) = quota {
            let build_problem = || build_overload_problem("unread responses fill the memory");
            let large_job_memory = &scheduler.lanes[Lane::Large as usize].job_memory;
            memory = large_job_memory.try_acquire(bytes).ok_or_else(build_problem)?;
        }
        Ok((slot, memory, quota, scheduler.count_buffered(bytes)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::{Settings, metrics::Metrics, scheduler::budget::Budget};

    #[tokio::test]
    async fn all_waits_share_one_queue_timeout() {
        let (timeout, pause) = (Duration::from_hours(1), Duration::from_millis(5));
        let budget = Budget::fit(&Settings::default()).unwrap();
        let scheduler = Arc::new(Scheduler::new(budget, timeout, &Metrics::new()));
        let mut ticket = Ticket::new(&scheduler, Lane::Small).unwrap();
        ticket.wait_in_queue(|_| sleep(pause)).await.unwrap();
        assert!(ticket.queue_time >= pause);
        ticket.queue_time = timeout;
        assert!(ticket.wait_in_queue(|_| sleep(timeout / 60)).await.is_err());
    }
}
