//! Grid errors, whose messages name the cause.

use std::fmt;

use super::legend::{Legend, MAX_SIDE};
use crate::cell::Cell;
use crate::quoted::Quoted;

/// Why some text or rows are not a puzzle. It displays the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct GridError {
    pub(crate) kind: GridErrorKind,
    /// The number and text of the offending line.
    pub(super) line: Option<(usize, Quoted)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridErrorKind {
    #[error("the grid has no rows")]
    Empty,
    #[error("row {row} is empty")]
    EmptyRow { row: usize },
    #[error("row {row} has length {length}, but the rows above it have length {expected}")]
    RowLength { row: usize, length: usize, expected: usize },
    #[error("{found} at {location} is not a cell; the cells are {cells}")]
    InvalidCell { location: Cell, found: Quoted, cells: &'static str },
    #[error("this is a {} grid, which belongs to {}", .0.title, .0.name)]
    OtherPuzzle(&'static Legend),
    #[error("the field at {location} is empty; every field must hold a cell")]
    EmptyField { location: Cell },
    #[error("the spacing is uneven at {location}; a space is not a cell, so a field may be empty")]
    UnevenSpacing { location: Cell },
    #[error("row {row} is indented unlike row 0; a space is not a cell, so line the rows up")]
    UnevenIndent { row: usize },
    #[error(
        "{found} at {location} is not a cell; separate all of the cells in the same way, or none"
    )]
    MixedSeparators { location: Cell, found: Quoted },
    #[error("the first {0} seems to be labels; save the grid without row and column labels")]
    Labels(&'static str),
    #[error("``` is a Markdown code fence; send only the lines between the fences")]
    CodeFence,
    #[error("a file holds one grid, but the blank line above suggests that this is in a second")]
    SecondGrid,
    #[error("this header gives {}×{}, but the grid below it is {}×{}", .0.0, .0.1, .1.0, .1.1)]
    HeaderMismatch((usize, usize), (usize, usize)),
    #[error("this text follows the rows that the header gives; a file holds one grid and no more")]
    TextAfterRows,
    #[error("{rule}, but it has one more at {location}")]
    ExtraPiece { location: Cell, rule: &'static str },
    #[error("{rule}, but it has {found}")]
    MissingPiece { found: usize, rule: &'static str },
    #[error("the grid needs at least one goal ({0}), but it has none")]
    NoGoal(char),
    #[error("a grid may have at most {MAX_SIDE} rows and {MAX_SIDE} columns")]
    SideTooLong,
}

impl GridErrorKind {
    /// Replaces this error with `CodeFence` if `line`, which caused it, is one.
    #[cold]
    pub(super) fn or_code_fence(self, line: &[u8]) -> Self {
        if line.trim_ascii_start().starts_with(b"```") { Self::CodeFence } else { self }
    }
}

impl GridError {
    /// The line of the error in the text, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line.as_ref().map(|&(number, _)| number)
    }

    /// The row of the error in the grid, counted from 0.
    pub fn row(&self) -> Option<i32> {
        match self.kind {
            GridErrorKind::EmptyRow { row } | GridErrorKind::UnevenIndent { row } => {
                Some(Cell::at(row, 0).row)
            }
            _ => self.cell().map(|location| location.row),
        }
    }

    /// The cell of the error, if it concerns one cell.
    pub fn cell(&self) -> Option<Cell> {
        match self.kind {
            GridErrorKind::RowLength { row, length, expected } => {
                Some(Cell::at(row, length.min(expected)))
            }
            GridErrorKind::InvalidCell { location, .. }
            | GridErrorKind::EmptyField { location }
            | GridErrorKind::UnevenSpacing { location }
            | GridErrorKind::MixedSeparators { location, .. }
            | GridErrorKind::ExtraPiece { location, .. } => Some(location),
            _ => None,
        }
    }
}

impl From<GridErrorKind> for GridError {
    fn from(kind: GridErrorKind) -> Self {
        Self { kind, line: None }
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = &self.kind;
        let Some((number, text)) = &self.line else { return kind.fmt(formatter) };
        let suffix =
            if matches!(kind, GridErrorKind::InvalidCell { .. }) { ", is not a row" } else { "" };
        write!(formatter, "line {number}, {text}{suffix}: {kind}")
    }
}
