//! Where a text's rows begin and what separates their cells, detected before any row is parsed.

use super::legend::{Legend, MAX_SIDE};
use super::lines::{Line, Lines};
use super::separator::{Separator, is_separator, parse_cell, parse_integer};

/// A title is a few lines. Scanning further would only slow the rejection of a long text.
const MAX_TITLE_LINES: usize = 32;

pub struct Layout<'a> {
    /// The header's line, and the rows and columns that it gives.
    pub header: Option<(Line<'a>, (usize, usize))>,
    /// The lines below the header. The first that is not blank sets the margin for the rest.
    pub rows: Lines<'a>,
    pub separator: Option<Separator>,
}

impl<'a> Layout<'a> {
    pub fn detect(text: &'a [u8], legend: &Legend) -> Self {
        let mut top = Lines::new(text);
        // Excel's way to name the separator, which the rows show anyway.
        if matches!(text, [b's', b'e', b'p', b'=', _, b'\r' | b'\n', ..]) {
            top.next();
        }
        let mut below = top.clone();
        for title_lines in 0..=MAX_TITLE_LINES {
            let Some(line) = below.find(Line::has_content) else { break };
            let is_all_cells = has_only_cells(line, legend);
            if let Some(size) = parse_header(line) {
                let layout = Self::without_header(below.clone(), legend);
                if title_lines > 0
                    || !is_all_cells
                    || !layout.could_be_first_row(line, size.1, legend)
                {
                    return Self { header: Some((line, size)), ..layout };
                }
            }
            if is_all_cells {
                break;
            }
        }
        Self::without_header(top, legend)
    }

    fn without_header(rows: Lines<'a>, legend: &Legend) -> Self {
        let sample_row = rows.non_blank().take(MAX_SIDE).find(|row| row.content.len() > 1);
        let separated = sample_row.filter(|row| !legend.is_unseparated(row.content));
        Self { header: None, separator: separated.and_then(|row| row.separator()), rows }
    }

    /// Counts the delimiters at a line's edge, which mark empty fields. A tab counts only if it is
    /// the separator.
    pub fn count_empty_fields(&self, edge: &[u8]) -> usize {
        let is_tabbed = self.separator.is_some_and(|separator| separator.byte == b'\t');
        edge.iter().filter(|&&byte| byte != b' ' && (byte != b'\t' || is_tabbed)).count()
    }

    /// A tiny map's header consists of valid cells. This distinguishes it from a first row that has
    /// two cells, or has lost one.
    fn could_be_first_row(&self, line: Line, columns: usize, legend: &Legend) -> bool {
        let is_judge_format =
            line.content.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
        let Some(next) = self.rows.non_blank().next() else { return !is_judge_format };
        let is_shared = |separator: &Separator| line.content.contains(&separator.byte);
        let Some(separator) = self.separator.filter(is_shared) else { return false };
        let fields = |line: Line| separator.fields(line.content).count();
        let has_empty_field = fields(line) > 2 || line.margin.len() > next.margin.len();
        let repeats_start =
            line.content.contains(&legend.piece) && self.rows.rest.contains(&legend.piece);
        if is_judge_format {
            // Spacing narrower than the rows' separator cannot contain an empty field.
            has_empty_field && !repeats_start && line.content.len() >= 2 + separator.width
        } else {
            fields(next) != columns || (has_empty_field || columns == 2) && !repeats_start
        }
    }
}

/// The numbers of a line that has exactly two, each in a field or both in one.
fn parse_header(line: Line) -> Option<(usize, usize)> {
    // NumPy writes a header as a comment.
    let text = line.content.strip_prefix(b"# ").unwrap_or(line.content);
    let fields = line.separator().unwrap_or(Separator::SEMICOLON).fields(text);
    let words = fields.flat_map(|field| field.split(u8::is_ascii_whitespace));
    let mut numbers = words.filter(|word| !word.is_empty()).map(parse_integer);
    let size = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(size)
}

/// Such a line is never skipped as a title, however it is separated. A tile editor's `-1` for an
/// empty cell counts as a cell here, so that it is reported.
fn has_only_cells(line: Line, legend: &Legend) -> bool {
    let is_valid = |cell| legend.is_valid_cell(cell);
    let mut words = line.content.split(|&byte| is_separator(byte) || byte == b'"');
    words.all(|word| {
        word == b"-1"
            || word.iter().copied().all(is_valid)
            || parse_cell(word).is_some_and(is_valid)
    })
}
