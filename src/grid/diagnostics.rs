//! Detects labels and a second grid. It runs only after parsing has failed, to report the cause
//! instead of the cell at which parsing stopped.

use super::error::{GridError, GridErrorKind};
use super::layout::Layout;
use super::legend::{Legend, MAX_SIDE};
use super::lines::Line;
use super::separator::parse_integer;

/// Returns the cause of `error`, if the layout shows one.
#[cold]
pub fn diagnose_layout(error: &GridError, layout: &Layout, legend: &Legend) -> Option<GridError> {
    let rows = layout.rows.clone().take(MAX_SIDE);
    let first = rows.clone().find(Line::has_content).filter(|_| layout.header.is_none())?;
    if let Some(separator) = layout.separator {
        // Labels explain an invalid cell only if it is one of them.
        let (in_first_row, in_first_column) = match error.kind {
            GridErrorKind::InvalidCell { location, .. } => {
                (location.row == 0, location.column == 0)
            }
            _ => (true, true),
        };
        let labelled = rows.clone().filter(|row| row.has_content() && row.margin.is_empty());
        let first_column = labelled.filter_map(|row| separator.fields(row.content).next());
        if in_first_row && is_index_sequence(separator.fields(first.content)) {
            return Some(first.locate_error(GridErrorKind::Labels("row")));
        } else if in_first_column && is_index_sequence(first_column) {
            return Some(first.locate_error(GridErrorKind::Labels("column")));
        }
    }
    find_second_grid(rows, legend).map(|line| line.locate_error(GridErrorKind::SecondGrid))
}

/// Whether `fields` count from 0 to at least 2, or from 1 to at least 4. A shorter sequence is as
/// likely to be cells.
fn is_index_sequence<'a>(fields: impl Iterator<Item = &'a [u8]>) -> bool {
    let mut numbers = fields.map(parse_integer);
    let Some(Some(first @ 0..=1)) = numbers.next() else { return false };
    let last = numbers.try_fold(first, |last, number| number.filter(|&next| next == last + 1));
    last.is_some_and(|last| last >= 2 + 2 * first)
}

/// The next line with a piece, after all of one grid's pieces and a blank line.
fn find_second_grid<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    legend: &Legend,
) -> Option<Line<'a>> {
    let count_pieces = |line: &Line| memchr::memchr_iter(legend.piece, line.content).count();
    let mut pieces = 0;
    lines.find(|line| {
        pieces += count_pieces(line);
        pieces >= legend.piece_count && !line.has_content()
    })?;
    lines.find(|line| count_pieces(line) > 0)
}
