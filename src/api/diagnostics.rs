//! Names the cause when a client has built its body wrongly. A body is examined here only after it
//! has failed to parse, and advice is given only when the body shows its cause.

use memchr::memmem;
use serde::de::IgnoredAny;

use super::problem::{Code, Problem};
use crate::grid::Legend;

const SHELL_QUOTING: &str = "the JSON's quotes are wrong, as when a shell such as cmd.exe or \
    PowerShell breaks its quoting; save the JSON in a file and send that, with curl as \
    -d @request.json";

/// Identifies what was sent in place of one JSON object. `outline` shows the expected one.
pub fn diagnose_body(text: &[u8], outline: &str) -> Option<Problem> {
    let text = text.trim_ascii();
    let second = text.get(1..)?.trim_ascii_start().first();
    let contains = |part: &str| memmem::find(text, part.as_bytes()).is_some();
    Some(Problem::malformed(match (text[0], second) {
        (0x1F, Some(0x8B)) => "this is gzipped; unzip it, or send Content-Encoding: gzip".into(),
        (b'-', Some(b'-')) if contains("form-data") => {
            "this is a multipart form; send the file itself as the whole body".into()
        }
        _ if text.starts_with(b"```") || contains("\n```") => {
            "this has a Markdown code fence (```); send only the text inside it".into()
        }
        _ if is_form(text) => format!("this is a form; send JSON instead, such as {outline}"),
        (b'{', _) if is_json_lines(text) => "this is several requests, as in JSON Lines; send one \
            at a time, or put solves in a batch"
            .into(),
        (b'{', Some(b'"' | b'\'' | b'{')) if !contains(":") && contains("}") => {
            format!("the rows need a name; the JSON should be {outline}")
        }
        (b'{', Some(b'"' | b'}' | b'/' | b',') | None) => return None,
        (b'{', Some(b'\\')) | (b'\'', Some(b'{')) => SHELL_QUOTING.into(),
        (b'{', _) if !contains("\"") && !contains("'") => SHELL_QUOTING.into(),
        (b'{', _) | (b'[', Some(b'\'')) => {
            "JSON needs double quotes around its names and strings".into()
        }
        (b'"', Some(b'{')) => "the JSON is inside quotes, so it is a string; encode it once".into(),
        (b'[' | b'n', _) if serde_json::from_slice::<IgnoredAny>(text).is_ok() => {
            format!("the JSON must be an object; it should be {outline}")
        }
        _ => return None,
    }))
}

/// A name and `=`, or JSON that was encoded as a form's name.
fn is_form(text: &[u8]) -> bool {
    let is_name = |&&byte: &&u8| byte.is_ascii_alphanumeric() || b"_%[]".contains(&byte);
    let (name, rest) = text.split_at(text.iter().take_while(is_name).count());
    let is_field = rest.starts_with(b"=") && (name == b"grid" || !has_line_break(text));
    is_field || name.starts_with(b"%7B")
}

fn is_json_lines(text: &[u8]) -> bool {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next().is_some_and(|first| first.is_ok())
        && text[values.byte_offset()..].trim_ascii_start().starts_with(b"{")
}

/// A file whose line breaks were replaced by spaces, or stripped.
pub fn diagnose_joined_rows(text: &[u8]) -> Option<Problem> {
    let line = Some(text.trim_ascii()).filter(|line| !has_line_break(line))?;
    let mut words = line.rsplit(|&byte| byte == b' ');
    let last = words.next().filter(|last| last.len() > 1)?;
    if Legend::detect(last).is_some() && words.next().is_some_and(|word| word.len() == last.len()) {
        let detail = "a space is not a cell; if these are rows that spaces join, as PowerShell \
            leaves them without Get-Content -Raw, give each row its own line";
        return Some(Problem::new(Code::InvalidGrid, detail));
    }
    let is_in_a_file = |byte: &u8| byte.is_ascii_digit() || b"#.oO \t,;\"".contains(byte);
    (!has_line_break(text) && text.iter().all(is_in_a_file)).then(build_no_line_break_problem)
}

/// Even a text that reads as a grid is refused for this, since it may have had more rows.
pub fn build_no_line_break_problem() -> Problem {
    let detail = "the text has no line break, so its rows may have been joined; with curl, send a \
        file with --data-binary and not -d";
    Problem::new(Code::InvalidGrid, detail)
}

pub fn has_line_break(text: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', text).is_some()
}
