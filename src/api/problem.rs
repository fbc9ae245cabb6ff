//! Every error, as an RFC 9457 problem document.

use http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use crate::grid::GridErrorKind;
use crate::{Cell, GridError, InvalidMove, SearchError};

pub const CONTENT_TYPE: &str = "application/problem+json";

/// What went wrong, for programs to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    MalformedRequest,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    TooLarge,
    UnsupportedEncoding,
    InvalidGrid,
    InvalidMoves,
    NoLevelFound,
    Internal,
    Overloaded,
    DeadlineExceeded,
}

impl Code {
    pub const fn status(self) -> StatusCode {
        match self {
            Self::MalformedRequest => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::UnsupportedEncoding => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Self::InvalidGrid | Self::InvalidMoves | Self::NoLevelFound => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
            Self::DeadlineExceeded => StatusCode::GATEWAY_TIMEOUT,
        }
    }
}

/// An error, in the form of RFC 9457.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Problem {
    /// The name of the HTTP status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    pub code: Code,
    /// The cause, for people to read. Its wording may change.
    pub detail: String,
    /// The row of the error, counted from 0, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<i32>,
    /// The column of the error, counted from 0, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<i32>,
    /// For a grid that was sent to the wrong puzzle, the right one: `box-delivery` or `two-coins`.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'static str>,
    /// For `no_level_found`, the length of the closest level that the search found, if it found any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest_steps: Option<u32>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (status, detail) = (code.status(), detail.into());
        // RFC 9110 renamed these two, and the `http` crate has not.
        let title = match status {
            StatusCode::PAYLOAD_TOO_LARGE => "Content Too Large",
            StatusCode::UNPROCESSABLE_ENTITY => "Unprocessable Content",
            _ => status.canonical_reason().unwrap_or_default(),
        };
        Self {
            title,
            status: status.as_u16(),
            code,
            detail,
            row: None,
            column: None,
            puzzle: None,
            nearest_steps: None,
        }
    }

    pub fn malformed(detail: impl Into<String>) -> Self {
        Self::new(Code::MalformedRequest, detail)
    }

    pub fn not_found() -> Self {
        Self::new(Code::NotFound, "there is no such path; /docs lists them")
    }

    pub fn body_too_large(limit: usize) -> Self {
        let detail = format!("a body may have at most {limit} bytes, counted after decompression");
        Self::new(Code::TooLarge, detail)
    }

    pub fn unsupported_encoding() -> Self {
        Self::new(Code::UnsupportedEncoding, "Content-Encoding must be gzip or identity")
    }

    pub fn internal() -> Self {
        Self::new(Code::Internal, "a bug stopped this request; please report it")
    }
}

impl From<GridError> for Problem {
    fn from(error: GridError) -> Self {
        let code = if error.kind == GridErrorKind::SideTooLong {
            Code::TooLarge
        } else {
            Code::InvalidGrid
        };
        let puzzle = if let GridErrorKind::OtherPuzzle(owner) = error.kind {
            Some(owner.name)
        } else {
            None
        };
        let (row, column) = (error.row(), error.cell().map(|Cell { column, .. }| column));
        Self { row, column, puzzle, ..Self::new(code, error.to_string()) }
    }
}

impl From<InvalidMove> for Problem {
    fn from(error: InvalidMove) -> Self {
        Self::new(Code::InvalidMoves, error.to_string())
    }
}

impl From<SearchError> for Problem {
    fn from(error: SearchError) -> Self {
        let code = match error {
            // A job is cancelled only after its handler is dropped, so this one is never sent.
            SearchError::Cancelled => Code::DeadlineExceeded,
            SearchError::TooManyPairs { .. }
            | SearchError::ScatteredPairs { .. }
            | SearchError::TooManyPositions { .. } => Code::TooLarge,
        };
        Self::new(code, error.to_string())
    }
}
