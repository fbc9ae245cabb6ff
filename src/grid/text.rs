//! A grid as a file: an optional header, then a row a line.
//!
//! A text has one layout and is parsed once. If a failed parse fell back to another layout, an
//! error in the file could turn it into a different grid.

use super::builder::GridBuilder;
use super::diagnostics;
use super::error::{GridError, GridErrorKind};
use super::layout::Layout;
use super::legend::Legend;
use super::lines::{Line, normalize_spaces};
use super::rectangle::Grid;
use crate::cell::Cell;

pub fn read_text(text: &[u8], legend: &'static Legend) -> Result<Grid, GridError> {
    let text = normalize_spaces(strip_bom(text));
    let layout = Layout::detect(&text, legend);
    let builder = read_rows(&layout, legend)
        .map_err(|error| diagnostics::diagnose_layout(&error, &layout, legend).unwrap_or(error))?;
    match layout.header {
        Some((line, size)) if size != builder.size() => {
            Err(line.locate_error(GridErrorKind::HeaderMismatch(size, builder.size())))
        }
        _ => Ok(builder.finish()?),
    }
}

/// What follows any byte-order mark.
pub fn strip_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

fn read_rows(layout: &Layout, legend: &'static Legend) -> Result<GridBuilder, GridError> {
    let (mut builder, mut lines) = (GridBuilder::new(legend), layout.rows.clone());
    let Some(first) = lines.find(Line::has_content) else { return Ok(builder) };
    let count_margin_fields = |line: Line| layout.count_empty_fields(line.margin);
    let build_empty_field_error = |line: Line, row, column| {
        line.locate_error(GridErrorKind::EmptyField { location: Cell::at(row, column) })
    };
    // A row of empty fields is an error only if another row follows it.
    let mut empty_row = None;
    for line in std::iter::once(first).chain(lines) {
        let (row, _) = builder.size();
        if !line.has_content() {
            empty_row = empty_row.or((count_margin_fields(line) > 0).then_some(line));
            continue;
        } else if layout.header.is_some_and(|(_, size)| size == builder.size()) {
            return Err(line.locate_error(GridErrorKind::TextAfterRows));
        } else if empty_row.is_some() || count_margin_fields(line) > count_margin_fields(first) {
            return Err(build_empty_field_error(empty_row.unwrap_or(line), row, 0));
        } else if count_margin_fields(line) < count_margin_fields(first) {
            return Err(build_empty_field_error(first, 0, 0));
        } else if layout.header.is_none() && !line.margin.iter().eq(first.margin) {
            // With no header to confirm the shape, the spaces may stand for cells.
            return Err(line.locate_error(GridErrorKind::UnevenIndent { row }));
        }
        builder.push_fields(line.content, layout.separator).map_err(|kind| {
            let GridErrorKind::RowLength { length, expected, .. } = kind else {
                return line.locate_error(kind);
            };
            let (short_line, row) = if length < expected { (line, row) } else { (first, 0) };
            if layout.count_empty_fields(short_line.end) > 0 {
                build_empty_field_error(short_line, row, length.min(expected))
            } else {
                line.locate_error(kind)
            }
        })?;
    }
    Ok(builder)
}
