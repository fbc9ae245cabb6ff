//! Splits a row into fields, and parses a field as a cell.

use fearless_simd::{Level, dispatch};

/// Longer than any program writes a number.
const MAX_NUMBER_LENGTH: usize = 64;

pub const fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// A tab, comma or semicolon with any spaces around it, or a fixed number of spaces.
#[derive(Clone, Copy)]
pub struct Separator {
    pub byte: u8,
    /// The length of that byte and the spaces after it, at its first occurrence.
    pub width: usize,
}

impl Separator {
    pub const SEMICOLON: Self = Self { byte: b';', width: 1 };

    /// `None` if the row is one field. A comma may be a decimal comma, so a semicolon or a tab
    /// takes precedence.
    pub fn detect(row: &[u8]) -> Option<Self> {
        let row = &row[get_quoted_length(row)..];
        let index = b";\t, ".iter().find_map(|&byte| memchr::memchr(byte, row))?;
        Some(Self { byte: row[index], width: 1 + count_leading_spaces(&row[index + 1..]) })
    }

    /// The fields, without their quotes. Spaces of another width may hide a cell, so they make an
    /// empty field.
    pub fn fields(self, row: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut rest = Some(row);
        std::iter::from_fn(move || {
            let text = rest?;
            let quoted = get_quoted_length(text);
            let unquoted = text[quoted..].iter().take_while(|&&byte| byte != self.byte).count();
            let (field, after) = text.split_at(quoted + unquoted);
            rest = after.get(1..).map(|next| {
                let spaces = count_leading_spaces(next);
                let is_uneven = self.byte == b' ' && 1 + spaces != self.width && !field.is_empty();
                if is_uneven { after } else { &next[spaces..] }
            });
            Some(unquote(field.trim_ascii_end()))
        })
    }

    /// A fast path for [`Self::fields`], for a row in which every second or third byte is a cell.
    /// Returns whether this is such a row, in which case `cells` holds its cells.
    pub fn extract_single_byte_cells(self, row: &[u8], cells: &mut Vec<u8>) -> bool {
        dispatch!(Level::new(), _ => match self.width {
            1 => self.extract_with_stride::<2>(row, cells),
            width => width == 2 && self.extract_with_stride::<3>(row, cells),
        })
    }

    /// The loop has no early exit, so that it compiles to vector code.
    #[inline(always)]
    fn extract_with_stride<const STRIDE: usize>(self, row: &[u8], cells: &mut Vec<u8>) -> bool {
        let (chunks, &[last]) = row.as_chunks::<STRIDE>() else { return false };
        cells.clear();
        cells.resize(chunks.len() + 1, last);
        let mut separator_mismatch = 0;
        for (cell, chunk) in cells.iter_mut().zip(chunks) {
            *cell = chunk[0];
            separator_mismatch |=
                (chunk[1] ^ self.byte) | chunk.get(2).map_or(0, |byte| byte ^ b' ');
        }
        let is_single_byte_cell = |&cell: &u8| cell > b'"' && cell != self.byte;
        cells.iter().fold(separator_mismatch == 0, |all, cell| all & is_single_byte_cell(cell))
    }
}

fn count_leading_spaces(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == b' ').count()
}

/// The length of the quotation that `text` starts with, or 0.
fn get_quoted_length(text: &[u8]) -> usize {
    let inside = text.strip_prefix(b"\"");
    inside.and_then(|inside| inside.iter().position(|&byte| byte == b'"')).map_or(0, |end| end + 2)
}

pub const fn unquote(field: &[u8]) -> &[u8] {
    if let [b'"', inside @ .., b'"'] = field { inside } else { field }
}

/// The one cell that a field holds. Digits alone, such as `01`, could as well be two cells.
#[inline]
pub fn parse_cell(field: &[u8]) -> Option<u8> {
    match field {
        &[cell] => Some(cell),
        [b'0'..=b'9', b'.' | b',' | b'e' | b'E', ..] | [b'-', ..] => {
            b"0123456789".get(parse_integer(field)?).copied()
        }
        _ => None,
    }
}

/// A number such as `1`, `1.0`, `1,0` or `1e+00`.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
pub fn parse_integer(field: &[u8]) -> Option<usize> {
    let text = str::from_utf8(field).ok().filter(|text| text.len() <= MAX_NUMBER_LENGTH)?;
    let number: f64 = text.parse().or_else(|_| text.replace(',', ".").parse()).ok()?;
    (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then_some(number as usize)
}
