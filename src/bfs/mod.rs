//! The breadth-first search (BFS) of both puzzles. It is bit-parallel: it moves one piece from 64
//! cells at a time.
//!
//! The grid is divided into tiles of 8×8 cells, and a set of cells in a tile is one `u64`. A move
//! shifts the whole frontier at once. Bits that leave a tile carry into its neighbour, and both
//! parts are masked by the cells that are open and unvisited. Here are three rows of two tiles:
//!
//! ```text
//! the frontier, x           shifted right             masked by the walls, #
//! ........|........         ........|........         ........|........
//! ..x...xx|........   ->    ...x...x|x.......   ->    ...#...x|x.......
//! .x.....x|........         ..x.....|x.......         ..x.....|#.......
//!                             within|carry
//! ```
//!
//! A puzzle supplies a [`Piece`]: its moves, its goals, and an admissible heuristic, which never
//! overestimates the moves left. The one precondition is that every move can be undone.
//!
//! `search` chooses the passes, `pass` runs one depth by depth, and `frontier` expands one depth.
//! `depth_labels` records the depths, from which paths are reconstructed and counted.

mod address;
mod depth_labels;
mod flood_fill;
mod frontier;
mod goals;
mod heuristic;
mod pass;
mod path_counter;
mod piece;
mod result;
mod search;
pub mod tile;

pub use depth_labels::{DepthLabels, Path};
pub use flood_fill::{flood_fill_from_goals, visit_goals_by_depth};
pub use heuristic::GoalBounds;
pub use path_counter::{PathCounter, State};
pub use piece::{Piece, Placement, Start, Transition};
pub use result::SearchResult;
pub use search::search;
#[cfg(test)]
pub use search::search_with_simd_level;
