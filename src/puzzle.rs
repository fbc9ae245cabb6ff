//! The interface of both puzzles: parsing, playing and solving.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::bfs::{Piece, Placement};
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::generator_rules::GeneratorRules;
use crate::grid::{Grid, GridBuilder, GridError, Legend};
use crate::moves::Move;
use crate::solution::{NoPath, Search, SearchError, Solution};

/// A validated puzzle. Create one from a file's text with [`str::parse`], or with
/// [`Self::from_rows`].
#[expect(private_bounds, reason = "the rules trust their arguments, so only `Position` calls them")]
pub trait Puzzle: Rules + Clone + Debug + FromStr<Err = GridError> {
    /// Reads the rows, top first.
    fn from_rows(rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, GridError> {
        let mut builder = GridBuilder::new(Self::LEGEND);
        rows.into_iter().try_for_each(|row| builder.push_row(row.as_ref()))?;
        Ok(Self::new(builder.finish()?))
    }

    /// The rows as they were read, with one character for each cell.
    fn rows(&self) -> impl Iterator<Item = String> {
        self.grid().format_rows()
    }

    fn start(&self) -> Position<'_, Self> {
        Position { puzzle: self, pieces: self.start_pieces(), outcome: Outcome::InProgress }
    }

    /// Finds the fewest moves from the start.
    fn solve(&self, search: Search) -> Result<Solution, SearchError> {
        self.start().solve(search, &Cancel::default())
    }
}

/// The rules of one puzzle. `pieces` are always those of a game in progress on it.
pub(crate) trait Rules {
    type Pieces: Copy + Debug + Eq + Hash;
    /// One piece on its own, as the BFS moves it.
    type Piece: Piece;
    type Generator: GeneratorRules;

    const LEGEND: &Legend;
    /// The moves that a win still takes from one of the piece's goals.
    const STEPS_AFTER_GOAL: u32;

    /// The grid was read with [`Self::LEGEND`].
    fn new(grid: Grid) -> Self;

    fn grid(&self) -> &Grid;

    fn piece(&self) -> &Self::Piece;

    fn start_pieces(&self) -> Self::Pieces;

    /// Where each of the one or two pieces is.
    fn placements(pieces: Self::Pieces) -> impl Iterator<Item = Placement>;

    fn play(&self, pieces: Self::Pieces, direction: Move) -> (Self::Pieces, Outcome);

    fn cells(pieces: Self::Pieces) -> impl Iterator<Item = Cell>;

    /// An upper bound on the cells that play can reach, if one is much cheaper than visiting every
    /// position.
    fn bound_reachable_cells(&self) -> Option<usize> {
        None
    }

    /// An upper bound on [`Self::encode_key`].
    #[inline(always)]
    fn count_keys(&self) -> u64 {
        Self::placements(self.start_pieces()).map(|_| count_placements(self.piece())).product()
    }

    /// Packs a game that is not lost into a dense integer. A coin that wins is one cell off the grid.
    #[inline(always)]
    fn encode_key(&self, pieces: Self::Pieces) -> u64 {
        let (pose_count, width) =
            (Self::Piece::TRANSITIONS.len() as u64, self.grid().size.column + 2);
        Self::placements(pieces).fold(0, |key, Placement { pose, centre }| {
            let cell_index = ((centre.row + 1) * width + centre.column + 1).cast_unsigned();
            key * count_placements(self.piece())
                + u64::from(cell_index) * pose_count
                + u64::from(pose)
        })
    }

    fn search(
        &self,
        pieces: Self::Pieces,
        search: Search,
        cancel: &Cancel,
    ) -> Result<Solution, NoPath>;
}

/// On the grid, with a margin of one cell.
#[inline(always)]
fn count_placements<P: Piece>(piece: &P) -> u64 {
    let Cell { row, column } = piece.grid().size;
    u64::from(((row + 2) * (column + 2)).cast_unsigned()) * P::TRANSITIONS.len() as u64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    InProgress,
    Solved,
    /// The box fell, or both coins fell at once.
    Fell,
}

/// A game state. It borrows its puzzle, so it cannot be used with another.
#[derive(Clone)]
pub struct Position<'a, P: Puzzle> {
    puzzle: &'a P,
    pieces: <P as Rules>::Pieces,
    outcome: Outcome,
}

impl<P: Puzzle> Position<'_, P> {
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// The position after a move. A game that is over stays as it is.
    #[must_use]
    #[inline(always)]
    pub fn play(self, direction: Move) -> Self {
        if self.outcome != Outcome::InProgress {
            return self;
        }
        let (pieces, outcome) = self.puzzle.play(self.pieces, direction);
        Self { pieces, outcome, ..self }
    }

    /// The box's one or three cells in reading order, or the two coins in the reading order of
    /// where they began.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        P::cells(self.pieces)
    }

    /// Each move that does not lose, and the resulting position. A finished game has none.
    #[inline(always)]
    pub(crate) fn successors(self) -> impl Iterator<Item = (Move, Self)> {
        let moves = Move::ALL.into_iter().filter(move |_| self.outcome == Outcome::InProgress);
        let played = moves.map(move |direction| (direction, self.play(direction)));
        played.filter(|(_, next)| next.outcome != Outcome::Fell)
    }

    /// The same, unrolled so that each direction is a constant.
    #[inline(always)]
    pub(crate) fn for_each_successor(self, mut visit: impl FnMut(Move, Self)) {
        Move::each(
            #[inline(always)]
            |direction| {
                let successor = self.play(direction);
                if self.outcome == Outcome::InProgress && successor.outcome != Outcome::Fell {
                    visit(direction, successor);
                }
            },
        );
    }

    /// Identifies this position among its puzzle's, except that all lost games share one key.
    #[inline(always)]
    pub(crate) fn encode_key(self) -> u64 {
        if self.outcome == Outcome::Fell { u64::MAX } else { self.puzzle.encode_key(self.pieces) }
    }

    pub(crate) fn placements(self) -> impl Iterator<Item = Placement> {
        P::placements(self.pieces)
    }

    /// Finds the fewest moves from here, unless another thread raises `cancel` first. A game that
    /// is won takes none, and one that is lost is unsolvable.
    pub fn solve(self, search: Search, cancel: &Cancel) -> Result<Solution, SearchError> {
        let search = Search { max_steps: search.max_steps.min(Search::UNLIMITED), ..search };
        match self.outcome {
            Outcome::InProgress => {
                self.puzzle.search(self.pieces, search, cancel).or_else(NoPath::into_solution)
            }
            Outcome::Solved => Ok(Solution::Solved {
                steps: 0,
                moves: search.include_moves.then(Vec::new),
                count: search.include_solution_count.then_some(1),
            }),
            Outcome::Fell => Ok(Solution::Unsolvable),
        }
    }
}

// Deriving these would require the same traits of `P`.

impl<P: Puzzle> Copy for Position<'_, P> {}

impl<P: Puzzle> Eq for Position<'_, P> {}

impl<P: Puzzle> PartialEq for Position<'_, P> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.puzzle, other.puzzle) && self.pieces == other.pieces
    }
}

impl<P: Puzzle> Hash for Position<'_, P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.pieces.hash(hasher);
    }
}

impl<P: Puzzle> Debug for Position<'_, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let cells: Vec<_> = self.cells().collect();
        formatter.debug_tuple("Position").field(&cells).field(&self.outcome).finish()
    }
}
