//! Finds the fewest moves for two grid puzzles: [`BoxDelivery`] and [`TwoCoins`].
//!
//! ```
//! use gridstep::{BoxDelivery, Move, Outcome, Puzzle, Search};
//!
//! let map: BoxDelivery = "2111\n0030".parse()?;
//! assert_eq!(map.solve(Search::default())?.steps(), Some(2));
//! assert_eq!(map.start().play(Move::Right).play(Move::Down).outcome(), Outcome::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With `default-features = false` the crate is only the solvers. The default feature, `service`,
//! adds the `http` module and the `gridstep` command.

#[cfg(feature = "service")]
mod api;
mod bfs;
mod box_delivery;
mod cancel;
mod cell;
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod command;
mod generate;
mod generator_rules;
mod grade;
mod grid;
#[cfg(feature = "service")]
pub mod http;
mod moves;
mod positions;
mod puzzle;
mod quoted;
mod reachable;
mod solution;
mod state_graph;
mod steps_left;
mod two_coins;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/command-and-library.md")]
struct Examples;

pub use box_delivery::BoxDelivery;
pub use cancel::Cancel;
pub use cell::Cell;
pub use generate::pack::{PackLevel, PackSpec, generate_pack};
pub use generate::{GenerateError, Level, LevelSpec, generate};
pub use grade::{Grade, Grader, Mistake, Verdict};
pub use grid::{GridError, MAX_SIDE};
pub use moves::{InvalidMove, Move};
pub use positions::{Node, positions};
pub use puzzle::{Outcome, Position, Puzzle};
pub use solution::{Search, SearchError, Solution};
pub use two_coins::TwoCoins;
