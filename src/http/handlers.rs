//! The handlers of the API's routes.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};

use super::negotiation::PrefersText;
use super::response::{JSON, Payload, Rejection, to_json};
use super::state::AppState;
use super::upload::Upload;
use crate::api::PuzzleApi;
use crate::api::openapi::DOCUMENT;
use crate::api::operation::Operation;
use crate::api::operations::health::Health;
use crate::api::operations::solve::Solve;
use crate::api::problem::{Code, Problem};

/// Deserializes the grid into the solver struct `P`, runs the BFS on tokio's blocking pool, and
/// responds in JSON. The other operations take the same steps in `run_operation`.
pub async fn solve<P: PuzzleApi>(
    PrefersText(prefers_text): PrefersText,
    upload: Upload<Solve, P>,
) -> Result<Response, Rejection> {
    let (job, mut ticket) = upload.schedule_job().await?;
    let search = ticket.blocking_pool().spawn_blocking(move || {
        job.run(|parser, body, context| {
            let request = parser.parse_solve::<P>(body)?;
            let response = Solve::run(request, context)?;
            Ok(if prefers_text {
                Payload::Text(format!("{}\n", response.judge_output))
            } else {
                Payload::Json(response)
            })
        })
    });
    Ok(ticket.join(search).await.into_response())
}

pub async fn run_operation<O: Operation, P: PuzzleApi>(
    upload: Upload<O, P>,
) -> Result<Response, Rejection> {
    let (job, mut ticket) = upload.schedule_job().await?;
    let task = ticket.blocking_pool().spawn_blocking(|| {
        job.run(|parser, body, context| {
            O::run::<P>(parser.parse_json::<O, P>(body)?, context).map(Payload::Json)
        })
    });
    Ok(ticket.join(task).await.into_response())
}

pub async fn get_health() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, JSON)], to_json(&Health::OK))
}

pub async fn get_metrics(State(state): State<Arc<AppState>>) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], state.metrics.encode())
}

pub async fn get_openapi_yaml() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/yaml")], DOCUMENT.yaml.as_str())
}

pub async fn get_openapi_json() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, JSON)], DOCUMENT.json.as_str())
}

pub async fn reject_method() -> Problem {
    let detail = "this path does not take that method; see the Allow header";
    Problem::new(Code::MethodNotAllowed, detail)
}

pub async fn reject_path(uri: Uri) -> Problem {
    if uri.path().ends_with('/') {
        Problem::new(Code::NotFound, "there is no such path; remove its trailing slash")
    } else {
        Problem::not_found()
    }
}
