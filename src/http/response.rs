//! Results and problems as HTTP responses.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{self, Write};
use std::pin::Pin;
use std::task::{Context, Poll};

use axum::Extension;
use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use hyper::body::{Frame, SizeHint};
use serde::Serialize;

use super::scheduler::budget::INLINE_BYTES;
use crate::api::problem::{self, Code, Problem};

pub const JSON: &str = "application/json";
const MAX_SEGMENT_BYTES: usize = 1 << 20;

pub enum Payload<T> {
    Json(T),
    Text(String),
}

impl<T: Serialize> Payload<T> {
    /// Serializes the payload, which can take long. Unless it is inline, `reserve` receives its
    /// size, and returns a guard that is held until the last byte has been sent.
    pub fn into_response<Guard: Send + 'static>(
        self,
        reserve: impl FnOnce(usize) -> Result<Guard, Problem>,
    ) -> Result<Response, Problem> {
        let mut writer =
            SegmentWriter { full: VecDeque::new(), last: Vec::with_capacity(INLINE_BYTES) };
        let (content_type, written) = match self {
            Self::Json(value) => {
                (JSON, serde_json::to_writer(&mut writer, &value).map_err(Into::into))
            }
            Self::Text(text) => ("text/plain; charset=utf-8", writer.write_all(text.as_bytes())),
        };
        written.expect("a response is plain data");
        let SegmentWriter { mut full, last } = writer;
        let body = if full.is_empty() {
            Body::from(last)
        } else {
            let guard = reserve(full.iter().map(Bytes::len).sum::<usize>() + last.capacity())?;
            full.push_back(Bytes::from_owner(GuardedSegment(last, guard)));
            Body::new(SegmentedBody(full))
        };
        Ok(([(header::CONTENT_TYPE, HeaderValue::from_static(content_type))], body).into_response())
    }
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("a response is plain data")
}

/// Grows by adding segments, since a `Vec` that reallocates can take three times its length.
struct SegmentWriter {
    full: VecDeque<Bytes>,
    last: Vec<u8>,
}

impl SegmentWriter {
    #[cold]
    fn write_across_segments(&mut self, mut bytes: &[u8]) {
        while let Some(head) = bytes.split_off(..self.last.capacity() - self.last.len()) {
            self.last.extend_from_slice(head);
            let next = Vec::with_capacity(MAX_SEGMENT_BYTES.min(2 * self.last.len()));
            self.full.push_back(std::mem::replace(&mut self.last, next).into());
        }
        self.last.extend_from_slice(bytes);
    }
}

impl Write for SegmentWriter {
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() <= self.last.capacity() - self.last.len() {
            self.last.extend_from_slice(bytes);
        } else {
            self.write_across_segments(bytes);
        }
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct SegmentedBody(VecDeque<Bytes>);

impl HttpBody for SegmentedBody {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        Poll::Ready(self.0.pop_front().map(|segment| Ok(Frame::data(segment))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.0.iter().map(|segment| segment.len() as u64).sum())
    }
}

struct GuardedSegment<Guard>(Vec<u8>, Guard);

impl<Guard> AsRef<[u8]> for GuardedSegment<Guard> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// An error before the job started.
pub enum Rejection {
    Problem(Problem),
    /// The connection ended during the body.
    Disconnected,
}

/// Marks the response to a request whose client disconnected.
#[derive(Clone)]
pub struct Abandoned;

impl From<Problem> for Rejection {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let (abandoned, problem) = match self {
            Self::Problem(problem) => (None, problem),
            Self::Disconnected => {
                (Some(Extension(Abandoned)), Problem::malformed("the body is truncated"))
            }
        };
        // The rest of the body may still be in transit, so the connection cannot be reused.
        ([(header::CONNECTION, "close")], abandoned, problem).into_response()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let extra_header = match self.code {
            Code::Overloaded => Some([(header::RETRY_AFTER, "1")]),
            Code::UnsupportedEncoding => Some([(header::ACCEPT_ENCODING, "gzip")]),
            _ => None,
        };
        let content_type = [(header::CONTENT_TYPE, problem::CONTENT_TYPE)];
        (self.code.status(), content_type, extra_header, to_json(&self)).into_response()
    }
}
