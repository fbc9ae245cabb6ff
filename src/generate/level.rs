//! A generated level, and its quality score.

use foldhash::HashSet;

use crate::cell::Cell;
use crate::moves::Move;
use crate::puzzle::{Outcome, Position, Puzzle};

/// A puzzle that has exactly one shortest solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level<P> {
    pub puzzle: P,
    /// That solution.
    pub moves: Vec<Move>,
}

impl<P: Puzzle> Level<P> {
    pub(super) fn count_steps(&self) -> u32 {
        Move::count_steps(&self.moves)
    }

    /// The position before each move of the solution.
    fn replay_solution(&self) -> impl Iterator<Item = Position<'_, P>> {
        self.moves.iter().scan(self.puzzle.start(), |position, &direction| {
            Some(std::mem::replace(position, position.play(direction)))
        })
    }

    /// The centre of each piece in each of those positions.
    pub(super) fn list_path_cells(&self) -> Vec<Cell> {
        let placements = self.replay_solution().flat_map(Position::placements);
        placements.map(|placement| placement.centre).collect()
    }

    /// Higher for a solution that is harder to guess. `None` if no move leaves the solution's path
    /// without ending the game.
    pub(super) fn score_quality(&self) -> Option<usize> {
        let path: HashSet<_> = self.replay_solution().collect();
        let branch_count = (self.replay_solution().flat_map(Position::successors))
            .filter(|(_, next)| next.outcome() == Outcome::InProgress && !path.contains(next))
            .count();
        let turn_count = self.moves.array_windows().filter(|[from, to]| from != to).count();
        let cells = self.list_path_cells();
        let next_cells = cells.iter().skip(self.puzzle.grid().pieces.len());
        let blocked_count = cells.iter().zip(next_cells).filter(|(from, to)| from == to).count();
        // Lower if the solution retraces its path.
        let distinct_cell_count = cells.iter().collect::<HashSet<_>>().len();
        (branch_count > 0)
            .then_some(branch_count + 2 * (turn_count + blocked_count + distinct_cell_count))
    }
}
