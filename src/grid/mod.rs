//! Parses rows of text into a validated grid.

mod bitmap;
mod builder;
mod diagnostics;
mod error;
mod layout;
mod legend;
mod lines;
mod rectangle;
mod separator;
mod text;

pub use bitmap::{Bitmap, TILE_SIDE};
pub use builder::GridBuilder;
pub use error::GridError;
#[cfg(feature = "service")]
pub use error::GridErrorKind;
pub use legend::{Legend, MAX_SIDE};
pub use rectangle::Grid;
pub use text::read_text;
#[cfg(feature = "service")]
pub use text::strip_bom;
