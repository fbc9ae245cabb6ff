//! Grading attempts at a level.

use crate::cancel::Cancel;
use crate::moves::{InvalidMove, Move};
use crate::puzzle::{Outcome, Puzzle};
use crate::solution::SearchError;
use crate::state_graph::{START, StateIndex};
use crate::steps_left::StepsLeftTable;

/// The first of these that applies to an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has a token that is not a move, so nothing was played.
    Invalid(InvalidMove),
    /// The box fell, or both coins fell at once.
    Fell,
    /// The game is still in progress.
    Unfinished,
    /// It won, but moves follow.
    ExtraMoves,
    /// It won in more steps than the limit.
    OverLimit,
    /// It won in more steps than the fewest.
    Longer,
    Shortest,
}

/// The result of one attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub verdict: Verdict,
    /// The moves played, up to the one that ends the game.
    pub steps: usize,
    /// The fewest moves to win from where those end, whatever the limit, if there is a way.
    pub steps_left: Option<u32>,
    /// There is none if every move played is on a shortest solution, or if nothing wins.
    pub first_mistake: Option<Mistake>,
}

/// A move that leaves every shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its index among the moves, from 0.
    pub index: usize,
    /// A move that would have stayed on one.
    pub better_move: Move,
}

/// Grades any number of attempts at one level. After one search of the whole grid, a move that any
/// attempt has played before costs one table lookup. Two tied coins can need further searches.
///
/// ```
/// use gridstep::{BoxDelivery, Cancel, Grader, Mistake, Move, Search, Verdict};
///
/// let (map, cancel): (BoxDelivery, _) = ("2111\n0030".parse()?, Cancel::default());
/// let grade = Grader::new(&map, &cancel)?.grade("RLRD", Search::UNLIMITED)?;
/// assert_eq!(grade.verdict, Verdict::Longer);
/// assert_eq!(grade.first_mistake, Some(Mistake { index: 1, better_move: Move::Down }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Grader<'a, P: Puzzle> {
    table: StepsLeftTable<'a, P>,
    fewest_steps: Option<u32>,
}

impl<'a, P: Puzzle> Grader<'a, P> {
    /// Raising `cancel` stops this, and any grading after it.
    pub fn new(puzzle: &'a P, cancel: &'a Cancel) -> Result<Self, SearchError> {
        let mut table = StepsLeftTable::new(puzzle, cancel)?;
        Ok(Self { fewest_steps: table.find_steps_left(START)?, table })
    }

    /// The fewest moves to win from the start, if there is a way.
    pub const fn fewest_steps(&self) -> Option<u32> {
        self.fewest_steps
    }

    /// Grades text as [`Move::parse_all`] reads it. `max_steps` affects only the verdict.
    pub fn grade(&mut self, attempt: &str, max_steps: u32) -> Result<Grade, SearchError> {
        match Move::parse_all(attempt) {
            Ok(moves) => self.grade_moves(&moves, max_steps),
            Err(error) => {
                Ok(Grade { verdict: Verdict::Invalid(error), ..self.grade_moves(&[], max_steps)? })
            }
        }
    }

    /// The same, for moves that are already parsed.
    pub fn grade_moves(&mut self, moves: &[Move], max_steps: u32) -> Result<Grade, SearchError> {
        self.table.clear_if_full();
        let (prefix_end, prefix_length) = self.table.play_shortest_prefix(moves);
        let (end, played) = self.table.play(prefix_end, &moves[prefix_length..])?;
        let steps = prefix_length + played;
        let steps_left = self.table.find_steps_left(end)?;
        let first_mistake =
            if self.fewest_steps.is_none() || self.is_on_shortest_solution(end, steps)? {
                None
            } else {
                Some(self.find_mistake(prefix_end, prefix_length, &moves[prefix_length..steps])?)
            };
        let verdict = match self.table.get_outcome(end) {
            Outcome::Fell => Verdict::Fell,
            Outcome::InProgress => Verdict::Unfinished,
            Outcome::Solved if steps < moves.len() => Verdict::ExtraMoves,
            Outcome::Solved if steps > max_steps as usize => Verdict::OverLimit,
            Outcome::Solved if first_mistake.is_some() => Verdict::Longer,
            Outcome::Solved => Verdict::Shortest,
        };
        Ok(Grade { verdict, steps, steps_left, first_mistake })
    }

    /// `steps` is the number of moves that led to `state`.
    #[inline]
    fn is_on_shortest_solution(
        &mut self,
        state: StateIndex,
        steps: usize,
    ) -> Result<bool, SearchError> {
        let expected =
            self.fewest_steps.and_then(|fewest| fewest.checked_sub(steps.try_into().ok()?));
        expected.map_or(Ok(false), |expected| self.table.has_steps_left(state, expected))
    }

    /// `moves` start at `state`, after `index` moves of a shortest solution, and end off every one.
    /// An attempt never rejoins them, so this is an exponential search, which checks few ties.
    fn find_mistake(
        &mut self,
        mut state: StateIndex,
        mut index: usize,
        mut moves: &[Move],
    ) -> Result<Mistake, SearchError> {
        let mut probe_length = 1;
        while moves.len() > 1 {
            let (earlier, later) = moves.split_at(probe_length.min(moves.len() / 2));
            let (middle, played) = self.table.play(state, earlier)?;
            if self.is_on_shortest_solution(middle, index + played)? {
                (state, index, moves, probe_length) = (middle, index + played, later, 2 * played);
            } else {
                moves = earlier;
            }
        }
        for better_move in Move::ALL {
            let (successor, _) = self.table.play(state, &[better_move])?;
            if self.is_on_shortest_solution(successor, index + 1)? {
                return Ok(Mistake { index, better_move });
            }
        }
        unreachable!("a shortest solution continues from each of its positions")
    }
}
