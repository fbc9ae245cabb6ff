//! A request that is ready to run on the blocking pool.

use std::sync::Arc;

use axum::http::HeaderValue;
use axum::response::Response;
use serde::Serialize;

use super::request_id;
use super::response::Payload;
use super::scheduler::JobPermit;
use super::state::AppState;
use crate::Solution;
use crate::api::BodyParser;
use crate::api::operation::Context;
use crate::api::problem::Problem;

pub struct Job {
    pub state: Arc<AppState>,
    pub puzzle_name: &'static str,
    pub request_id: Option<HeaderValue>,
    pub parser: BodyParser,
    pub utf8_body: Vec<u8>,
    pub permit: JobPermit,
}

impl Job {
    /// Runs `operation` and serializes its result, within the job's reservation. This blocks.
    pub fn run<T: Serialize>(
        self,
        operation: impl FnOnce(&BodyParser, Vec<u8>, &Context) -> Result<Payload<T>, Problem>,
    ) -> Result<Response, Problem> {
        let Self { state, puzzle_name, request_id, parser, utf8_body, permit } = self;
        let on_search = &|solution: &Solution| state.metrics.record_search(puzzle_name, solution);
        let max_cells = state.scheduler.budget.max_cells;
        request_id::CURRENT.sync_scope(request_id, || {
            let context = Context { max_cells, on_search, cancel: permit.start_job()? };
            operation(&parser, utf8_body, &context)?
                .into_response(|bytes| permit.into_response_guard(bytes))
        })
    }
}
