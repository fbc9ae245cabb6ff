//! What the service and the command share: the operations, their parsing and their errors. Nothing
//! here depends on a server or a runtime.

mod array_rows;
mod body;
mod bounded;
mod cells;
pub mod cost;
mod diagnostics;
mod grid;
pub mod integer;
mod json;
mod level_fields;
mod move_lists;
pub mod openapi;
pub mod operation;
pub mod operations;
#[cfg(test)]
pub mod planted_puzzle;
pub mod problem;
mod puzzles;

pub use body::{BodyParser, decode_utf8, read_utf8};
pub use puzzles::PuzzleApi;
