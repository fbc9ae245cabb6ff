//! Moves in JSON: a string, or a flat array of strings. They are parsed as they are deserialized,
//! so their text is never copied.

use std::fmt;
use std::ops::Range;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::bounded::{MAX_ENTRIES, Unbounded};
use crate::{InvalidMove, Move};

#[derive(Debug, thiserror::Error)]
pub enum MoveListError {
    #[error(transparent)]
    InvalidMove(#[from] InvalidMove),
    #[error("moves must be a string or a flat array of strings, but this has {0}")]
    InvalidType(&'static str),
}

/// A replay's moves. Only a wrong JSON type fails their deserialization.
pub struct MoveList(pub Result<Vec<Move>, InvalidMove>);

impl<'de> Deserialize<'de> for MoveList {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let mut moves = Vec::new();
        match Unbounded(MoveListParser::new(&mut moves)).deserialize(json)? {
            Ok(()) => Ok(Self(Ok(moves))),
            Err(MoveListError::InvalidMove(error)) => Ok(Self(Err(error))),
            Err(error) => Err(Error::custom(error)),
        }
    }
}

/// A grade's attempts, in one buffer. An attempt of any JSON type fails only itself.
#[derive(Default)]
pub struct Attempts {
    moves: Vec<Move>,
    ranges: Vec<Result<Range<usize>, MoveListError>>,
}

impl Attempts {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Result<&[Move], &MoveListError>> {
        self.ranges.iter().map(|range| Ok(&self.moves[range.as_ref()?.clone()]))
    }
}

impl<'de> Deserialize<'de> for Attempts {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Attempts {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "an array of up to {MAX_ENTRIES} attempts")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut attempts: A) -> Result<Self, A::Error> {
        loop {
            let start = self.moves.len();
            match attempts.next_element_seed(Unbounded(MoveListParser::new(&mut self.moves)))? {
                Some(result) => self.ranges.push(result.map(|()| start..self.moves.len())),
                None => return Ok(self),
            }
        }
    }
}

/// Consumes any JSON value, and appends its moves to a buffer.
struct MoveListParser<'a> {
    moves: &'a mut Vec<Move>,
    is_array_element: bool,
}

impl<'a> MoveListParser<'a> {
    const fn new(moves: &'a mut Vec<Move>) -> Self {
        Self { moves, is_array_element: false }
    }
}

impl<'de> DeserializeSeed<'de> for MoveListParser<'_> {
    type Value = Result<(), MoveListError>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for MoveListParser<'_> {
    type Value = Result<(), MoveListError>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Move::parse_into(text, self.moves).map_err(Into::into))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut result =
            (!self.is_array_element).ok_or(MoveListError::InvalidType("a nested array"));
        while result.is_ok() {
            let parser = MoveListParser { moves: self.moves, is_array_element: true };
            let Some(element_result) = array.next_element_seed(parser)? else { return Ok(result) };
            result = element_result;
        }
        IgnoredAny.visit_seq(array).map(|_| result)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_map(object).map(|_| Err(MoveListError::InvalidType("an object")))
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Err(MoveListError::InvalidType("null")))
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<Self::Value, E> {
        Ok(Err(MoveListError::InvalidType("a boolean")))
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Self::Value, E> {
        Ok(Err(MoveListError::InvalidType("a number")))
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<Self::Value, E> {
        self.visit_f64(0.0)
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<Self::Value, E> {
        self.visit_f64(0.0)
    }
}
