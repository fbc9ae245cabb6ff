//! A text's lines, each split from the spaces and empty fields around it.

use std::borrow::Cow;

use super::error::{GridError, GridErrorKind};
use super::separator::Separator;
use crate::quoted::Quoted;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    number: usize,
    /// The margin, content and end make the whole. A blank line is all margin.
    pub margin: &'a [u8],
    pub content: &'a [u8],
    pub end: &'a [u8],
    whole: &'a [u8],
}

impl Line<'_> {
    pub const fn has_content(&self) -> bool {
        !self.content.is_empty()
    }

    pub fn separator(&self) -> Option<Separator> {
        let separator = Separator::detect(self.content)?;
        let has_decimal_comma = separator.byte == b',' && self.whole.contains(&b';');
        Some(if has_decimal_comma { Separator::SEMICOLON } else { separator })
    }

    #[cold]
    pub fn locate_error(&self, kind: GridErrorKind) -> GridError {
        let kind = kind.or_code_fence(self.content);
        GridError { kind, line: Some((self.number, Quoted::new(self.whole))) }
    }
}

/// Yields each line, except those of spaces alone that follow a blank line.
#[derive(Clone)]
pub struct Lines<'a> {
    pub rest: &'a [u8],
    line_count: usize,
}

impl<'a> Lines<'a> {
    pub const fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line_count: 0 }
    }

    pub fn non_blank(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.clone().filter(Line::has_content)
    }

    /// Skips lines that hold only spaces, several times as fast as `next` would.
    fn skip_space_lines(&mut self) {
        let mut unread = self.rest;
        loop {
            match unread {
                [b' ', rest @ ..] => unread = rest,
                [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] => {
                    (unread, self.rest, self.line_count) = (rest, rest, self.line_count + 1);
                }
                _ => return,
            }
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        let text = Some(self.rest).filter(|text| !text.is_empty())?;
        let whole = &text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())];
        let end = &text[whole.len()..];
        self.rest = end.strip_prefix(b"\r\n").or(end.get(1..)).unwrap_or_default();
        self.line_count += 1;
        let mut content = whole;
        while let [b' ' | b'\t' | b',' | b';', rest @ ..] | [b'"', b'"', rest @ ..] = content {
            content = rest;
        }
        let (margin, after) = whole.split_at(whole.len() - content.len());
        while let [rest @ .., b' ' | b'\t' | b',' | b';'] | [rest @ .., b'"', b'"'] = content {
            content = rest;
        }
        let number = self.line_count;
        if content.is_empty() {
            self.skip_space_lines();
        }
        Some(Line { number, margin, content, end: &after[content.len()..], whole })
    }
}

/// Replaces no-break and other Unicode spaces, as copied from web pages, with ASCII spaces.
pub fn normalize_spaces(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr2(0xC2, 0xE2, text).is_none() {
        return text.into();
    }
    let mut normalized = Vec::with_capacity(text.len());
    for &byte in text {
        normalized.push(byte);
        // U+00A0; then U+2000 to U+200A, and U+202F.
        if let [prefix @ .., 0xC2, 0xA0] | [prefix @ .., 0xE2, 0x80, 0x80..=0x8A | 0xAF] =
            &normalized[..]
        {
            normalized.truncate(prefix.len());
            normalized.push(b' ');
        }
    }
    normalized.into()
}
