//! The four moves and their letters.

use std::fmt::{self, Write};
use std::num::NonZero;

use crate::cell::Cell;
use crate::quoted::Quoted;

const LETTERS: [u8; 4] = *b"UDLR";
const WORDS: [&str; 4] = ["up", "down", "left", "right"];

/// A move, displayed as its first letter. `Up` is toward row 0 and `Left` toward column 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

/// A token that [`Move::parse_all`] does not accept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{token} is not a move (at index {index}); use the letters U, D, L and R, or the words up, \
     down, left and right"
)]
pub struct InvalidMove {
    token: Quoted,
    /// The index in the text, in characters, of the token's first character that is not a move.
    index: usize,
}

impl Move {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// A loop over [`Self::ALL`] that is sure to be unrolled, so that each direction is a constant.
    #[inline(always)]
    pub(crate) fn each(mut visit: impl FnMut(Self)) {
        visit(Self::Up);
        visit(Self::Down);
        visit(Self::Left);
        visit(Self::Right);
    }

    /// This move's bit in a set of moves.
    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The moves in a set.
    #[inline(always)]
    pub(crate) fn among(mut set: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = Self::from_index(NonZero::new(set)?.trailing_zeros());
            set &= set - 1;
            Some(first)
        })
    }

    /// Like indexing [`Self::ALL`], but compiled to nothing.
    const fn from_index(index: u32) -> Self {
        match index % 4 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    /// The length of a path, which is never more than a search's limit.
    pub(crate) fn count_steps(path: &[Self]) -> u32 {
        path.len().try_into().expect("a path is within its limit")
    }

    pub(crate) const fn letter(self) -> char {
        LETTERS[self as usize] as char
    }

    /// The moves as letters, in the same allocation.
    #[expect(clippy::missing_panics_doc, reason = "the letters are ASCII")]
    pub fn spell(moves: Vec<Self>) -> String {
        let letters = moves.into_iter().map(|direction| LETTERS[direction as usize]);
        String::from_utf8(letters.collect()).expect("letters are ASCII")
    }

    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_index(self as u32 ^ 1)
    }

    /// The cell `distance` away in this direction.
    #[inline(always)]
    pub(crate) const fn step(self, cell: Cell, distance: i32) -> Cell {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize];
        Cell { row: cell.row + down * distance, column: cell.column + right * distance }
    }

    /// Splits `text` at white space and commas. Each token is a run of the letters U, D, L and R,
    /// or one of the words up, down, left and right, in any case.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, InvalidMove> {
        let mut moves = Vec::new();
        Self::parse_into(text, &mut moves).map(|()| moves)
    }

    /// The same, appending to `moves`.
    #[inline]
    pub(crate) fn parse_into(text: &str, moves: &mut Vec<Self>) -> Result<(), InvalidMove> {
        // Most texts are one run of letters, which needs no splitting.
        if Self::append_letters(text, moves) {
            return Ok(());
        }
        for token in text.split(|character: char| character == ',' || character.is_whitespace()) {
            match WORDS.iter().position(|word| word.eq_ignore_ascii_case(token)) {
                Some(index) => moves.push(Self::ALL[index]),
                None if Self::append_letters(token, moves) => {}
                None => return Err(InvalidMove::new(text, token)),
            }
        }
        Ok(())
    }

    /// Returns whether `text` is only letters, and appends nothing if not. Both loops are free of
    /// branches, so that they are vectorized.
    #[inline]
    fn append_letters(text: &str, moves: &mut Vec<Self>) -> bool {
        let is_valid = text.bytes().fold(true, |all, byte| all & is_letter(byte));
        if is_valid {
            moves.extend(text.bytes().map(|byte| {
                let [_, down, left, right] = compare_with_letters(byte).map(u32::from);
                Self::from_index(down + 2 * left + 3 * right)
            }));
        }
        is_valid
    }
}

impl InvalidMove {
    /// `token` is a slice of `text`.
    #[cold]
    fn new(text: &str, token: &str) -> Self {
        let token_start = text.substr_range(token).map_or(0, |range| range.start);
        let letter_count = token.bytes().take_while(|&byte| is_letter(byte)).count();
        Self {
            token: Quoted::new(token),
            index: text[..token_start].chars().count() + letter_count,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_char(self.letter())
    }
}

#[inline(always)]
fn compare_with_letters(byte: u8) -> [bool; 4] {
    const CASE_BIT: u8 = 0x20;
    LETTERS.map(|letter| byte & !CASE_BIT == letter)
}

#[inline(always)]
fn is_letter(byte: u8) -> bool {
    let [up, down, left, right] = compare_with_letters(byte);
    up | down | left | right
}
