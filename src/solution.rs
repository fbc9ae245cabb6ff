//! A search's options, results and errors.

use crate::cancel::Cancel;
use crate::moves::Move;

/// The step limit and the optional outputs. The default has no limit and computes only the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search {
    pub max_steps: u32,
    pub include_moves: bool,
    pub include_solution_count: bool,
}

impl Search {
    /// More steps than any grid can need.
    pub const UNLIMITED: u32 = i32::MAX.unsigned_abs();
}

impl Default for Search {
    fn default() -> Self {
        Self { max_steps: Self::UNLIMITED, include_moves: false, include_solution_count: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    Solved {
        /// The fewest moves.
        steps: u32,
        /// One shortest solution, if the search asked for it.
        moves: Option<Vec<Move>>,
        /// How many shortest solutions there are, up to [`Self::MAX_COUNT`], if the search asked.
        count: Option<u32>,
    },
    /// There is no solution of any length.
    Unsolvable,
    /// There is none within the limit; a longer one may exist.
    LimitReached,
}

impl Solution {
    /// A count of solutions saturates at this value.
    pub const MAX_COUNT: u32 = i32::MAX.unsigned_abs();

    /// The fewest moves, if the puzzle was solved.
    pub const fn steps(&self) -> Option<u32> {
        if let Self::Solved { steps, .. } = *self { Some(steps) } else { None }
    }

    /// One shortest solution, if the puzzle was solved and the search asked for it.
    pub fn moves(&self) -> Option<&[Move]> {
        if let Self::Solved { moves, .. } = self { moves.as_deref() } else { None }
    }

    /// How many shortest solutions there are, if the puzzle was solved and the search asked.
    pub const fn count(&self) -> Option<u32> {
        if let Self::Solved { count, .. } = *self { count } else { None }
    }
}

/// Why a search ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    #[error("the search was cancelled")]
    Cancelled,
    /// Only from a count of solutions, and only when both coins are equally far from falling.
    #[error(
        "counting this board's solutions would exceed the limit of {max_total} pairs of cells, or \
         {max_per_depth} at one depth; ask without the count"
    )]
    TooManyPairs { max_total: usize, max_per_depth: usize },
    /// Likewise, when the pairs are fewer but too sparse to store compactly.
    #[error(
        "counting this board's solutions would exceed the limit of {max_bytes} bytes for the pairs \
         of cells visited; ask without the count"
    )]
    ScatteredPairs { max_bytes: usize },
    /// Only from a list of positions.
    #[error("this level has more than {limit} positions; ask for hints one at a time instead")]
    TooManyPositions { limit: u32 },
}

impl SearchError {
    #[inline]
    pub(crate) fn check_cancelled(cancel: &Cancel) -> Result<(), Self> {
        if cancel.is_raised() { Err(Self::Cancelled) } else { Ok(()) }
    }
}

/// Every way for a search to end without a path, so that `?` propagates them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPath {
    Unsolvable,
    LimitReached,
    Aborted(SearchError),
}

impl From<SearchError> for NoPath {
    fn from(error: SearchError) -> Self {
        Self::Aborted(error)
    }
}

impl NoPath {
    /// Returns `Unsolvable` if the frontier emptied with no state pruned by `max_steps`, otherwise
    /// `LimitReached`.
    pub const fn from_empty_frontier(was_pruned: bool) -> Self {
        if was_pruned { Self::LimitReached } else { Self::Unsolvable }
    }

    pub const fn into_solution(self) -> Result<Solution, SearchError> {
        match self {
            Self::Unsolvable => Ok(Solution::Unsolvable),
            Self::LimitReached => Ok(Solution::LimitReached),
            Self::Aborted(error) => Err(error),
        }
    }
}
