//! The result of a successful search.

use fearless_simd::Simd;

use super::address::Address;
use super::depth_labels::Path;
use super::frontier::BitParallelBfs;
use super::path_counter::PathCounter;
use super::piece::{Piece, Start};
use crate::cancel::Cancel;
use crate::solution::{NoPath, Search};

/// The length of the shortest paths from the starts to a goal and, on request, one path and their
/// count.
pub struct SearchResult {
    pub steps: u32,
    pub path: Option<Path>,
    /// The starts that are nearest, each with its number of solutions.
    pub path_counter: Option<PathCounter<Address>>,
}

impl SearchResult {
    /// Reads what `search` requests from the depth labels of a BFS that reached a goal at depth
    /// `steps`.
    pub(super) fn from_bfs<P: Piece, S: Simd>(
        bfs: &BitParallelBfs<P, S>,
        starts: &[Start],
        steps: u32,
        search: Search,
        cancel: &Cancel,
    ) -> Result<Self, NoPath> {
        let mut result = Self { steps, path: None, path_counter: None };
        let Some(depth_labels) = &bfs.depth_labels else { return Ok(result) };
        if search.include_moves {
            let goal = bfs.reached_goals().next().expect("the BFS reached a goal");
            result.path = Some(depth_labels.trace_path_to(goal, steps));
        }
        if search.include_solution_count {
            let goals = bfs.reached_goals().map(|goal| (goal, bfs.piece.count_final_moves(goal)));
            result.path_counter =
                Some(depth_labels.count_paths_backward(goals, steps, starts.len(), cancel)?);
        }
        Ok(result)
    }
}
