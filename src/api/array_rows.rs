//! Rewrites the rows of a JSON grid from arrays of cells to strings, before the JSON is parsed.
//!
//! serde visits an array one element at a time, at 10 ns or more each. Programs write the elements
//! at a fixed stride, so a whole row can be checked and copied far faster. Any other row is left to
//! serde, and each row keeps its length, so the results and the errors are the same.

use memchr::{memchr, memmem};

/// `[1,0,3]` becomes `"103"` followed by spaces. It stops at the first row that is not regular.
pub fn rewrite_as_strings(mut json: &mut [u8]) -> Option<!> {
    let mut cells = Vec::new();
    loop {
        // In valid JSON, this followed by a colon can only be the end of a field's name.
        let name_end = memmem::find(json, b"grid\"")? + b"grid\"".len();
        json = skip_token(skip_token(&mut json[name_end..], b':')?, b'[')?;
        loop {
            let row_length = memchr(b']', json.strip_prefix(b"[")?)? + 2;
            let (row, rest) = json.split_at_mut(row_length);
            rewrite_row(row, &mut cells)?;
            if !rest.starts_with(b",") {
                json = rest;
                break;
            }
            json = skip_token(rest, b',')?;
        }
    }
}

/// The text after `token` and the white space around it.
fn skip_token(json: &mut [u8], token: u8) -> Option<&mut [u8]> {
    let rest_length = json.trim_ascii_start().strip_prefix(&[token])?.trim_ascii_start().len();
    let start = json.len() - rest_length;
    Some(&mut json[start..])
}

fn rewrite_row(row: &mut [u8], cells: &mut Vec<u8>) -> Option<()> {
    let elements = &row[1..row.len() - 1];
    match elements {
        [b'"', _, _, _, b' ', ..] => extract_cells(elements, *b"\"?\", ", cells),
        [b'"', ..] => extract_cells(elements, *b"\"?\",", cells),
        [_, _, b' ', ..] => extract_cells(elements, *b"?, ", cells),
        _ => extract_cells(elements, *b"?,", cells),
    }?;
    // Other characters could mean something else in a string, as in `1.0`.
    let are_all =
        |is_cell: fn(u8) -> bool| cells.iter().fold(true, |all, &cell| all & is_cell(cell));
    let is_board = || row[1] == b'"' && are_all(|cell| matches!(cell, b'#' | b'.' | b'o'));
    (are_all(|cell| cell.is_ascii_digit()) || is_board()).then_some(())?;
    row.fill(b' ');
    (row[0], row[cells.len() + 1]) = (b'"', b'"');
    row[1..=cells.len()].copy_from_slice(cells);
    Some(())
}

/// `pattern` is one element and its separator, with `?` for the cell. The loop has no early exit,
/// so that it is vectorized.
#[inline(always)]
fn extract_cells<const STRIDE: usize>(
    elements: &[u8],
    pattern: [u8; STRIDE],
    cells: &mut Vec<u8>,
) -> Option<()> {
    let cell_index = usize::from(pattern[0] == b'"');
    let get_mismatched_bits = |element: &[u8]| {
        let pairs = element.iter().zip(pattern).filter(|&(_, expected)| expected != b'?');
        pairs.fold(0, |bits, (&byte, expected)| bits | byte ^ expected)
    };
    let (chunks, last) = elements.as_chunks::<STRIDE>();
    (last.len() == 2 * cell_index + 1).then_some(())?;
    cells.clear();
    cells.resize(chunks.len() + 1, last[cell_index]);
    let mut mismatched_bits = get_mismatched_bits(last);
    for (cell, chunk) in cells.iter_mut().zip(chunks) {
        *cell = chunk[cell_index];
        mismatched_bits |= get_mismatched_bits(chunk);
    }
    (mismatched_bits == 0).then_some(())
}
