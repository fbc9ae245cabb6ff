//! A JSON `grid`, parsed straight into its puzzle with no copy of the rows in between.
//!
//! Strings are requested as bytes, which `serde_json` finds several times faster than text; the
//! builder checks every byte anyway. Arrays come through the same request.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::grid::{self, Grid, GridBuilder, GridError, GridErrorKind, Legend, MAX_SIDE};
use crate::puzzle::Puzzle;
use crate::quoted::Quoted;

/// A bad grid is kept as a value, so that it fails only its own entry of a batch.
pub struct ParsedPuzzle<P>(pub Result<P, GridError>);

impl<'de, P: Puzzle> Deserialize<'de> for ParsedPuzzle<P> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Ok(Self(json.deserialize_bytes(GridVisitor(P::LEGEND))?.map(P::new)))
    }
}

struct GridVisitor(&'static Legend);

impl<'de> Visitor<'de> for GridVisitor {
    type Value = Result<Grid, GridError>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array of rows")
    }

    fn visit_bytes<E: Error>(self, text: &[u8]) -> Result<Self::Value, E> {
        Ok(grid::read_text(text, self.0))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
        let builder = GridBuilder::new(self.0);
        let mut parser = RowParser { builder, cells: Vec::new(), error: None };
        while rows.next_element_seed(&mut parser)?.is_some() {}
        Ok(parser.error.map_or_else(|| parser.builder.finish(), Err).map_err(GridError::from))
    }
}

struct RowParser {
    builder: GridBuilder,
    /// Reused for each row that is an array.
    cells: Vec<u8>,
    /// After the first error, rows are only checked for their JSON type.
    error: Option<GridErrorKind>,
}

impl<'de> DeserializeSeed<'de> for &mut RowParser {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_bytes(self)
    }
}

impl<'de> Visitor<'de> for &mut RowParser {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row as a string or an array of cells")
    }

    fn visit_bytes<E: Error>(self, text: &[u8]) -> Result<(), E> {
        if self.error.is_none()
            && let Err(error) = self.builder.push_row(text)
        {
            self.error = Some(error);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<(), A::Error> {
        self.cells.clear();
        while row.next_element_seed(CellParser(self))?.is_some() {
            if self.cells.len() > MAX_SIDE {
                IgnoredAny.visit_seq(row)?;
                break;
            }
        }
        if self.error.is_none() {
            self.error = self.builder.push_cells(&self.cells).err();
        }
        Ok(())
    }
}

/// Adds one element of an array to the row.
struct CellParser<'a>(&'a mut RowParser);

impl CellParser<'_> {
    #[cold]
    fn reject_cell<T: AsRef<[u8]>>(self, text: impl FnOnce() -> T) {
        let RowParser { builder, cells, error } = self.0;
        error.get_or_insert_with(|| {
            builder.build_invalid_cell_error(cells.len(), Quoted::new(text()))
        });
    }
}

impl<'de> DeserializeSeed<'de> for CellParser<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl Visitor<'_> for CellParser<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a cell as a number or a one-character string")
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        match u8::try_from(number) {
            Ok(digit @ 0..=9) => self.0.cells.push(b'0' + digit),
            _ => self.reject_cell(|| number.to_string()),
        }
        Ok(())
    }

    fn visit_i64<E: Error>(self, negative: i64) -> Result<(), E> {
        self.reject_cell(|| negative.to_string());
        Ok(())
    }

    /// Numeric libraries write `1.0` for 1.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is a digit")]
    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        if number.fract() == 0.0 && (0.0..=9.0).contains(&number) {
            return self.visit_u64(number as u64);
        }
        self.reject_cell(|| number.to_string());
        Ok(())
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match text.as_bytes() {
            &[cell] => self.0.cells.push(cell),
            _ => self.reject_cell(|| text),
        }
        Ok(())
    }
}
