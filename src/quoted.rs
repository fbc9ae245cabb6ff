//! User input, truncated and escaped for an error message.

use std::fmt::{self, Write};

/// A short excerpt of the input. It displays in quotes, with invisible characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(Box<str>);

impl Quoted {
    const MAX_CHARACTERS: usize = 24;

    pub fn new(text: impl AsRef<[u8]>) -> Self {
        let prefix = decode_prefix(text.as_ref(), Self::MAX_CHARACTERS + 1);
        let mut characters = prefix.chars();
        let shown = characters.by_ref().take(Self::MAX_CHARACTERS).collect::<String>();
        Self(if characters.next().is_some() { shown + "…" } else { shown }.into())
    }

    /// The character that `text` starts with.
    pub fn first(text: &[u8]) -> Self {
        Self(decode_prefix(text, 1).chars().take(1).collect())
    }
}

/// Decodes at least `character_count` characters, if `text` has as many.
fn decode_prefix(text: &[u8], character_count: usize) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(character_count * char::MAX_LEN_UTF8)])
}

impl fmt::Display for Quoted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_char('\'')?;
        for character in self.0.chars() {
            if character.is_ascii_graphic() {
                formatter.write_char(character)?;
            } else {
                write!(formatter, "{}", character.escape_debug())?;
            }
        }
        formatter.write_char('\'')
    }
}
