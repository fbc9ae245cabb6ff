//! Parsing a body, or a file, into a request.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::IgnoredAny;

use super::grid::ParsedPuzzle;
use super::operation::Operation;
use super::operations::solve::{Solve, SolveRequest};
use super::problem::Problem;
use super::puzzles::PuzzleApi;
use super::{array_rows, diagnostics, json};
use crate::grid::{read_text, strip_bom};

/// Decodes by the byte-order mark. UTF-8 is not checked here, since every cell is later.
pub fn decode_utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

/// Reads to the end. `None` if that makes more than `max_bytes` bytes.
pub fn read_utf8(
    bytes: impl Read,
    expected_bytes: usize,
    max_bytes: usize,
) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::with_capacity(expected_bytes + 1);
    decode_utf8(bytes).take(max_bytes as u64 + 1).read_to_end(&mut text)?;
    Ok((text.len() <= max_bytes).then_some(text))
}

/// A solve's fields other than its grid.
type Query = SolveRequest<Option<IgnoredAny>>;

/// Whether a body is JSON depends on its first character and not its content type, because clients
/// label theirs by habit: curl as a form, and HTTPie as JSON. A body is taken by value, since
/// freeing it leaves memory for the search.
#[derive(Clone, Default)]
pub struct BodyParser {
    /// Parsed immediately, so that the request's header can be freed while its body arrives.
    query: Option<Box<Result<Query, Problem>>>,
}

impl BodyParser {
    pub fn new(query: &str) -> Self {
        Self { query: (!query.is_empty()).then(|| Box::new(json::parse_query(query))) }
    }

    /// JSON, or else a grid's text with the other fields in the query.
    pub fn parse_solve<P: PuzzleApi>(
        &self,
        body: Vec<u8>,
    ) -> Result<SolveRequest<ParsedPuzzle<P>>, Problem> {
        let text = strip_bom(&body);
        if is_object(text) {
            return self.parse_json::<Solve, P>(body);
        }
        let grid = read_text(text, P::LEGEND).map_err(|error| {
            let diagnosis = diagnostics::diagnose_body(text, Solve::REQUEST_OUTLINE);
            diagnosis
                .or_else(|| diagnostics::diagnose_joined_rows(text))
                .unwrap_or_else(|| error.into())
        })?;
        if !diagnostics::has_line_break(text) {
            return Err(diagnostics::build_no_line_break_problem());
        }
        let query = self.query.as_deref().cloned().transpose()?.unwrap_or_default();
        if query.grid.is_some() {
            return Err(Problem::malformed("the grid goes in the body, not in the query"));
        }
        Ok(query.with_grid(ParsedPuzzle(Ok(P::new(grid)))))
    }

    pub fn parse_json<O: Operation, P: PuzzleApi>(
        &self,
        mut body: Vec<u8>,
    ) -> Result<O::Request<P>, Problem> {
        array_rows::rewrite_as_strings(&mut body);
        let text = strip_bom(&body);
        let result = if is_object(text) {
            json::parse_json(text)
        } else {
            Err(Problem::malformed(format!(
                "this path takes only JSON, such as {}",
                O::REQUEST_OUTLINE
            )))
        };
        let request = result.map_err(|problem| {
            diagnostics::diagnose_body(text, O::REQUEST_OUTLINE).unwrap_or(problem)
        })?;
        if self.query.is_some() {
            return Err(Problem::malformed("a JSON body takes its options as fields, not a query"));
        }
        Ok(request)
    }
}

fn is_object(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"{")
}
