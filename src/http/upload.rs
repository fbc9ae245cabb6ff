//! The extractor for a request with a body: from its header to a job that is ready to run.

use std::error::Error;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, Request};
use tokio::time::Instant;

use super::encoding::{self, BufferedBody};
use super::job::Job;
use super::min_rate::MinRateMonitor;
use super::request_id;
use super::response::Rejection;
use super::scheduler::budget::INLINE_BYTES;
use super::scheduler::{BodyPool, Lane, Ticket};
use super::state::AppState;
use crate::api::operation::Operation;
use crate::api::problem::{Code, Problem};
use crate::api::{BodyParser, PuzzleApi};

/// Until it arrives, a gzipped body is assumed to decode to this many times its length.
const ASSUMED_GZIP_RATIO: usize = 4;

/// A request for operation `O` on puzzle `P`, whose body is unread. It keeps no reference to the
/// header, which would double a connection's memory.
pub struct Upload<O, P> {
    state: Arc<AppState>,
    parser: BodyParser,
    body: Body,
    is_gzipped: bool,
    route: PhantomData<fn() -> (O, P)>,
}

impl<O, P> FromRequest<Arc<AppState>> for Upload<O, P> {
    type Rejection = Rejection;

    #[expect(clippy::unused_async_trait_impl, reason = "axum's convention for extractors")]
    async fn from_request(request: Request, state: &Arc<AppState>) -> Result<Self, Rejection> {
        Ok(Self {
            state: Arc::clone(state),
            parser: BodyParser::new(request.uri().query().unwrap_or_default()),
            is_gzipped: encoding::is_gzipped(request.headers())?,
            body: request.into_body(),
            route: PhantomData,
        })
    }
}

impl<O: Operation, P: PuzzleApi> Upload<O, P> {
    /// Reads and decodes the body, and waits for a job permit.
    pub async fn schedule_job(mut self) -> Result<(Job, Ticket), Rejection> {
        let (bytes, mut ticket) = self.receive_body().await?;
        let budget = &self.state.scheduler.budget;
        let is_allowed_size = |size| self.check_size(size).is_ok();
        let mut body = BufferedBody::new(bytes, self.is_gzipped, is_allowed_size);
        // This repeats only if decoding shows that the size or the lane was wrong.
        let permit = loop {
            let (job_bytes, lane) = (self.check_size(body.size)?, self.classify_body(&body));
            ticket.move_to_lane(lane, body.bytes.len())?;
            tracing::trace!(memory = job_bytes, "reserving");
            let mut permit = ticket.acquire_job_permit(job_bytes).await?;
            if body.is_encoded {
                let is_small = lane == Lane::Small;
                let max_size =
                    if is_small { budget.max_small_body_bytes() } else { budget.max_body_bytes };
                let decode = move || Ok((body.decode(max_size, permit.start_job()?)?, permit));
                (body, permit) = ticket.join(ticket.blocking_pool().spawn_blocking(decode)).await?;
                if body.is_encoded || self.classify_body(&body) != lane {
                    continue;
                }
            }
            break permit;
        };
        // The job's reservation now covers the body.
        ticket.shrink_body_to(0);
        let (Self { state, parser, .. }, request_id) = (self, request_id::get_current());
        let (puzzle_name, utf8_body) = (P::LEGEND.name, body.bytes);
        Ok((Job { state, puzzle_name, request_id, parser, utf8_body, permit }, ticket))
    }

    /// Reserves memory before it reads, so TCP blocks a queued client, and `100 Continue` is sent
    /// only to an admitted one.
    async fn receive_body(&mut self) -> Result<(Vec<u8>, Ticket), Rejection> {
        let declared_length = self.body.size_hint().exact();
        let length = declared_length.map_or(0, |length| length.try_into().unwrap_or(usize::MAX));
        self.check_size(length)?;
        let lane = self.select_lane(length * if self.is_gzipped { ASSUMED_GZIP_RATIO } else { 1 });
        let mut ticket = Ticket::new(&self.state.scheduler, lane)?;
        ticket.timeout_advice = O::TIMEOUT_ADVICE;

        let budget = self.state.scheduler.budget;
        let stages: &[_] = match (declared_length, lane) {
            (Some(_), Lane::Small) => &[(lane, BodyPool::Small, length)],
            (Some(_), _) => &[(lane, BodyPool::Large, length)],
            // A chunked body gets a larger reservation each time that it exceeds one.
            (None, _) => &[
                (lane, BodyPool::Small, INLINE_BYTES.min(budget.max_body_bytes)),
                (Lane::Large, BodyPool::Overflow, budget.max_small_body_bytes()),
                (Lane::Large, BodyPool::Large, budget.max_body_bytes),
            ],
        };
        let (mut bytes, timeout) = (Vec::new(), self.state.transfer_timeout);
        let mut monitor = MinRateMonitor::for_upload(length, timeout, Instant::now());
        for &(lane, pool, capacity) in stages {
            let wait_start = Instant::now();
            ticket.move_to_lane(lane, bytes.len())?;
            ticket.reserve_body(pool, capacity).await?;
            monitor.extend_deadlines(wait_start.elapsed());
            if self.read_body(&mut bytes, capacity, &mut monitor).await? {
                break;
            }
        }
        if declared_length.is_none() {
            bytes.shrink_to_fit();
            ticket.shrink_body_to(bytes.len());
        }
        Ok((bytes, ticket))
    }

    /// Returns `true` at the end of the body, or `false` once `bytes` exceeds `capacity`.
    async fn read_body(
        &mut self,
        bytes: &mut Vec<u8>,
        capacity: usize,
        monitor: &mut MinRateMonitor,
    ) -> Result<bool, Rejection> {
        let AppState { scheduler, metrics, .. } = &*self.state;
        while bytes.len() <= capacity {
            let next_frame =
                poll_fn(|context| match Pin::new(&mut self.body).poll_frame(context) {
                    Poll::Ready(frame) => Poll::Ready(Ok(frame)),
                    Poll::Pending => monitor.poll_expired(context).map(Err),
                });
            let frame = tokio::select! {
                biased;
                frame = next_frame => frame.map_err(|error| {
                    metrics.slow_transfers.inc();
                    Problem::new(Code::RequestTimeout, format!("the body {error}"))
                })?,
                problem = scheduler.wait_until_closed() => return Err(problem.into()),
            };
            let Some(frame) = frame else { return Ok(true) };
            let data = frame.map_err(|error| to_rejection(&error))?.into_data().unwrap_or_default();
            if bytes.len() + data.len() > scheduler.budget.max_body_bytes {
                return Err(Problem::body_too_large(scheduler.budget.max_body_bytes).into());
            }
            monitor.record_progress(data.len(), Instant::now());
            bytes.reserve_exact(data.len().max(capacity - bytes.len()));
            bytes.extend_from_slice(&data);
        }
        Ok(false)
    }

    fn classify_body(&self, body: &BufferedBody) -> Lane {
        let is_long = !body.is_encoded && body.size <= INLINE_BYTES && O::is_long_job(&body.bytes);
        if is_long { Lane::Long } else { self.select_lane(body.size) }
    }

    fn select_lane(&self, body_bytes: usize) -> Lane {
        let job_bytes = self.check_size(body_bytes).unwrap_or(usize::MAX);
        self.state.scheduler.select_lane(O::estimate_cost::<P>(), body_bytes, job_bytes)
    }

    /// Returns the memory that the job needs, or 413 if it could never run.
    fn check_size(&self, body_bytes: usize) -> Result<usize, Problem> {
        let budget = &self.state.scheduler.budget;
        if body_bytes > budget.max_body_bytes {
            return Err(Problem::body_too_large(budget.max_body_bytes));
        }
        let cost = O::estimate_cost::<P>();
        let job_bytes = cost.estimate_peak_bytes(body_bytes, budget.max_cells, P::BYTES_PER_CELL);
        if job_bytes > budget.large_job_bytes {
            let detail = format!("this could take more than the server's {} MiB allow", budget.mib);
            return Err(Problem::new(Code::TooLarge, detail));
        }
        Ok(job_bytes)
    }
}

fn to_rejection(error: &axum::Error) -> Rejection {
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    match causes.find_map(|cause| cause.downcast_ref().map(io::Error::kind)) {
        Some(ErrorKind::InvalidData | ErrorKind::InvalidInput) => {
            Problem::malformed("the body's chunked encoding is invalid").into()
        }
        _ => Rejection::Disconnected,
    }
}
