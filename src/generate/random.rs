//! Random values. None is drawn as a `usize` or a float, which would differ between platforms.

use fastrand::Rng;

use crate::cell::Cell;

/// True with a probability of `percent`.
pub fn draw_bool(percent: u32, rng: &mut Rng) -> bool {
    rng.u32(..100) < percent
}

pub fn draw_element<T: Copy>(elements: &[T], rng: &mut Rng) -> Option<T> {
    let length = u32::try_from(elements.len()).ok().filter(|&length| length > 0)?;
    Some(elements[rng.u32(..length) as usize])
}

pub fn draw_cell(size: Cell, rng: &mut Rng) -> Cell {
    Cell { row: rng.i32(0..size.row), column: rng.i32(0..size.column) }
}

/// The result may be outside the grid.
pub fn draw_nearby_cell(Cell { row, column }: Cell, radius: i32, rng: &mut Rng) -> Cell {
    Cell { row: row + rng.i32(-radius..=radius), column: column + rng.i32(-radius..=radius) }
}
