//! Parses and validates cells, for every input format.

use super::bitmap::Bitmap;
use super::error::GridErrorKind;
use super::legend::{Legend, MAX_SIDE};
use super::lines::normalize_spaces;
use super::rectangle::Grid;
use super::separator::{Separator, is_separator, parse_cell, unquote};
use crate::cell::Cell;
use crate::quoted::Quoted;

/// Builds a grid row by row, storing only its bitmaps. It must not be used after an error.
pub struct GridBuilder {
    legend: &'static Legend,
    rows: usize,
    columns: usize,
    open: Bitmap,
    goals: Bitmap,
    pieces: Vec<Cell>,
    /// Reused for each row that has separators to remove.
    cell_buffer: Vec<u8>,
}

impl GridBuilder {
    pub fn new(legend: &'static Legend) -> Self {
        let (open, goals, pieces, cell_buffer) = Default::default();
        Self { legend, rows: 0, columns: 0, open, goals, pieces, cell_buffer }
    }

    /// The rows and columns so far.
    pub const fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// Adds a row of an array, which has no margin and has its own separator.
    #[inline]
    pub fn push_row(&mut self, text: &[u8]) -> Result<(), GridErrorKind> {
        if self.legend.is_unseparated(text) {
            return self.push_fields(text, None);
        }
        let text = normalize_spaces(text);
        self.push_fields(&text, Separator::detect(&text)).map_err(|kind| kind.or_code_fence(&text))
    }

    /// Adds a row with a cell in each field or, if there is no separator, all its cells in one.
    #[inline]
    pub fn push_fields(
        &mut self,
        text: &[u8],
        separator: Option<Separator>,
    ) -> Result<(), GridErrorKind> {
        match (separator, unquote(text)) {
            (Some(separator), _) => self.push_separated(text, separator),
            (None, field) if let Some(cell) = parse_cell(field) => self.push_cells(&[cell]),
            (None, cells) => self.push_cells(cells),
        }
    }

    fn push_separated(&mut self, text: &[u8], separator: Separator) -> Result<(), GridErrorKind> {
        let mut cells = std::mem::take(&mut self.cell_buffer);
        if !separator.extract_single_byte_cells(text, &mut cells) {
            cells.clear();
            for field in separator.fields(text).take(MAX_SIDE + 1) {
                let build_error = || self.diagnose_field(cells.len(), field, separator.byte);
                cells.push(parse_cell(field).ok_or_else(build_error)?);
            }
        }
        self.push_cells(&cells)?;
        self.cell_buffer = cells;
        Ok(())
    }

    /// Adds a row in which each byte is one cell.
    pub fn push_cells(&mut self, cells: &[u8]) -> Result<(), GridErrorKind> {
        if self.rows == 0 {
            self.columns = cells.len();
            (self.open, self.goals) = (Bitmap::new(cells.len()), Bitmap::new(cells.len()));
        }
        if cells.len() != self.columns || !(1..=MAX_SIDE).contains(&self.columns) {
            return Err(self.diagnose_row_length(cells));
        }
        if self.rows == MAX_SIDE {
            return Err(GridErrorKind::SideTooLong);
        }
        let legend = self.legend;
        let is_open = |cell| cell != legend.blocked;
        if self.open.add_row(self.rows, cells, is_open, |cell| !legend.is_free_or_blocked(cell)) {
            self.read_goals_and_pieces(cells)?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Rescans a row for its goals, pieces and invalid characters. Few rows have any.
    fn read_goals_and_pieces(&mut self, cells: &[u8]) -> Result<(), GridErrorKind> {
        let (row, legend) = (self.rows, self.legend);
        let goal = legend.goal;
        let is_goal = |cell| Some(cell) == goal;
        let is_piece_or_invalid = |cell| !legend.is_free_or_blocked(cell) && !is_goal(cell);
        let has_goal = goal.is_some_and(|goal| cells.contains(&goal));
        if has_goal && !self.goals.add_row(row, cells, is_goal, is_piece_or_invalid) {
            return Ok(());
        }
        for (column, &cell) in
            cells.iter().enumerate().filter(|&(_, &cell)| is_piece_or_invalid(cell))
        {
            if !legend.is_valid_cell(cell) {
                return Err(self.diagnose_invalid_cell(cells, column));
            }
            let location = Cell::at(row, column);
            if self.pieces.len() == legend.piece_count {
                return Err(GridErrorKind::ExtraPiece { location, rule: legend.piece_rule });
            }
            self.pieces.push(location);
        }
        Ok(())
    }

    /// The error for a row of the wrong length. An invalid character takes precedence, since it may
    /// span several bytes.
    #[cold]
    fn diagnose_row_length(&self, cells: &[u8]) -> GridErrorKind {
        let row = self.rows;
        match cells.iter().take(MAX_SIDE).position(|&cell| !self.legend.is_valid_cell(cell)) {
            Some(column) => self.diagnose_invalid_cell(cells, column),
            None if cells.is_empty() => GridErrorKind::EmptyRow { row },
            None if cells.len() > MAX_SIDE => GridErrorKind::SideTooLong,
            None => GridErrorKind::RowLength { row, length: cells.len(), expected: self.columns },
        }
    }

    #[cold]
    fn diagnose_invalid_cell(&self, cells: &[u8], column: usize) -> GridErrorKind {
        match (Legend::detect(cells), normalize_spaces(&cells[column..])[0]) {
            (Some(owner), _) if self.rows == 0 => GridErrorKind::OtherPuzzle(owner),
            (_, byte) if is_separator(byte) => self.diagnose_field(column, &[byte], byte),
            _ => self.build_invalid_cell_error(column, Quoted::first(&cells[column..])),
        }
    }

    #[cold]
    fn diagnose_field(&self, column: usize, field: &[u8], separator: u8) -> GridErrorKind {
        let (location, found) = (Cell::at(self.rows, column), Quoted::new(field));
        let is_all_cells =
            field.iter().all(|&byte| self.legend.is_valid_cell(byte) || is_separator(byte));
        match field {
            _ if !is_all_cells => self.build_invalid_cell_error(column, found),
            _ if separator == b' ' => GridErrorKind::UnevenSpacing { location },
            [] => GridErrorKind::EmptyField { location },
            _ => GridErrorKind::MixedSeparators { location, found },
        }
    }

    /// The error for the text `found` at `column` of the next row.
    pub const fn build_invalid_cell_error(&self, column: usize, found: Quoted) -> GridErrorKind {
        GridErrorKind::InvalidCell {
            location: Cell::at(self.rows, column),
            found,
            cells: self.legend.cells,
        }
    }

    pub fn finish(self) -> Result<Grid, GridErrorKind> {
        let Self { legend, rows, columns, open, goals, pieces, .. } = self;
        if rows == 0 {
            return Err(GridErrorKind::Empty);
        }
        if pieces.len() < legend.piece_count {
            return Err(GridErrorKind::MissingPiece {
                found: pieces.len(),
                rule: legend.piece_rule,
            });
        }
        if let Some(goal) = legend.goal
            && goals.is_empty()
        {
            return Err(GridErrorKind::NoGoal(goal.into()));
        }
        Ok(Grid { legend, size: Cell::at(rows, columns), open, goals, pieces })
    }
}
