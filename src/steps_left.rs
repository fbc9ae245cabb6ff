//! The fewest moves to win from each state of a [`StateGraph`], without a search for each.
//!
//! One reverse BFS from the goals gives each piece's own distance modulo 3. A move changes a
//! distance by at most one, so a new state's distances follow from its predecessor's. The nearer
//! piece's distance is the answer, unless two pieces are tied.

use crate::bfs::{self, DepthLabels};
use crate::cancel::Cancel;
use crate::moves::Move;
use crate::puzzle::{Outcome, Position, Puzzle};
use crate::solution::{Search, SearchError};
use crate::state_graph::{START, StateGraph, StateIndex};

/// The distance of a piece that can reach no goal, or of the second when there is only one.
const INFINITE: u32 = u32::MAX;
/// The steps left from a tied state that has not been searched.
const UNKNOWN: u32 = INFINITE / 2;
/// Past this many states, only those at which a play ends are added.
const MAX_PATH_STATES: usize = 96_000;
/// Past this many, the graph is cleared between attempts. It then takes about 10 MB.
const MAX_STATES: usize = 112_000;
const MOVES_PER_CANCEL_CHECK: usize = 1 << 16;

pub struct StepsLeftTable<'a, P: Puzzle> {
    puzzle: &'a P,
    graph: StateGraph<'a, P>,
    /// For each state, each piece's own distance from a goal.
    distances: Vec<[u32; 2]>,
    steps_left: Vec<u32>,
    depth_labels: DepthLabels<'a, P::Piece>,
    cancel: &'a Cancel,
}

impl<'a, P: Puzzle> StepsLeftTable<'a, P> {
    pub fn new(puzzle: &'a P, cancel: &'a Cancel) -> Result<Self, SearchError> {
        let depth_labels = bfs::flood_fill_from_goals(puzzle.piece(), Search::UNLIMITED, cancel)?;
        let (start, mut distances) = (puzzle.start(), [INFINITE; 2]);
        for (distance, placement) in distances.iter_mut().zip(start.placements()) {
            *distance = depth_labels.get_depth(placement).unwrap_or(INFINITE);
        }
        let (graph, steps_left) =
            (StateGraph::new(puzzle), vec![derive_steps_left(start, distances)]);
        Ok(Self { puzzle, graph, distances: vec![distances], steps_left, depth_labels, cancel })
    }

    /// Invalidates every state index except [`START`].
    pub fn clear_if_full(&mut self) {
        if self.steps_left.len() > MAX_STATES {
            cov_mark::hit!(state_graph_was_cleared);
            self.graph = StateGraph::new(self.puzzle);
            self.distances.truncate(1);
            self.steps_left.truncate(1);
        }
    }

    pub fn get_outcome(&self, state: StateIndex) -> Outcome {
        self.graph.positions[state as usize].outcome()
    }

    /// Plays from the start while each move is already known to be on a shortest solution.
    pub fn play_shortest_prefix(&self, moves: &[Move]) -> (StateIndex, usize) {
        let mut expected = self.steps_left[START as usize];
        self.graph.follow_transitions(START, moves, |successor| {
            expected = expected.wrapping_sub(1);
            self.steps_left[successor as usize] == expected
        })
    }

    /// Plays to the end of `moves` or of the game. Returns the last state, and the moves played.
    #[inline]
    pub fn play(
        &mut self,
        mut state: StateIndex,
        moves: &[Move],
    ) -> Result<(StateIndex, usize), SearchError> {
        let mut remaining = moves;
        loop {
            let chunk = &remaining[..remaining.len().min(MOVES_PER_CANCEL_CHECK)];
            let (end, played) = self.graph.follow_transitions(state, chunk, |_| true);
            remaining = &remaining[played..];
            if remaining.is_empty() || self.get_outcome(end) != Outcome::InProgress {
                return Ok((end, moves.len() - remaining.len()));
            }
            state = self.play_by_rules(end, &mut remaining)?;
        }
    }

    /// Consumes one move and records its transition or, if the graph is full, consumes them all.
    #[inline(never)]
    fn play_by_rules(
        &mut self,
        state: StateIndex,
        moves: &mut &[Move],
    ) -> Result<StateIndex, SearchError> {
        let (mut position, mut distances) =
            (self.graph.positions[state as usize], self.distances[state as usize]);
        let (first_move, is_full) = (moves[0], self.steps_left.len() >= MAX_PATH_STATES);
        while let Some(&direction) = moves.split_off_first() {
            SearchError::check_cancelled(self.cancel)?;
            position = position.play(direction);
            if position.outcome() != Outcome::InProgress {
                break;
            }
            for (distance, placement) in distances.iter_mut().zip(position.placements()) {
                if *distance != INFINITE {
                    *distance = self.depth_labels.get_neighbour_depth(placement, *distance);
                }
            }
            if !is_full {
                break;
            }
        }
        let successor = self.graph.add_state(position);
        if successor as usize == self.steps_left.len() {
            self.distances.push(distances);
            self.steps_left.push(derive_steps_left(position, distances));
        }
        if !is_full {
            self.graph.transitions[state as usize][first_move as usize] = successor;
        }
        Ok(successor)
    }

    /// The fewest moves to win, if there is a way. If the start has none, then no state has.
    #[inline]
    pub fn find_steps_left(&mut self, state: StateIndex) -> Result<Option<u32>, SearchError> {
        if self.steps_left[state as usize] == UNKNOWN && self.steps_left[START as usize] != INFINITE
        {
            self.search_tie(state)?;
        }
        Ok(Some(self.steps_left[state as usize]).filter(|&steps| steps < UNKNOWN))
    }

    /// The same as comparing with [`Self::find_steps_left`], but a tie is not searched if even one
    /// piece alone needs more than `expected`.
    #[inline]
    pub fn has_steps_left(
        &mut self,
        state: StateIndex,
        expected: u32,
    ) -> Result<bool, SearchError> {
        let steps_left = self.steps_left[state as usize];
        if steps_left == UNKNOWN
            && self.distances[state as usize][0] + P::STEPS_AFTER_GOAL <= expected
        {
            return Ok(self.find_steps_left(state)? == Some(expected));
        }
        Ok(steps_left == expected)
    }

    /// One search gives the steps left from each tied state on the solution that it finds.
    #[inline(never)]
    fn search_tie(&mut self, mut state: StateIndex) -> Result<(), SearchError> {
        cov_mark::hit!(tie_searched_for_a_grade);
        let search = Search { include_moves: true, ..Search::default() };
        let solution = self.graph.positions[state as usize].solve(search, self.cancel)?;
        let mut steps_left = solution.steps().unwrap_or(INFINITE);
        self.steps_left[state as usize] = steps_left;
        for &direction in solution.moves().unwrap_or_default() {
            ((state, _), steps_left) = (self.play(state, &[direction])?, steps_left - 1);
            let old_value = std::mem::replace(&mut self.steps_left[state as usize], steps_left);
            if old_value != UNKNOWN || self.steps_left.len() >= MAX_PATH_STATES {
                break;
            }
        }
        Ok(())
    }
}

fn derive_steps_left<P: Puzzle>(position: Position<P>, distances: [u32; 2]) -> u32 {
    match (position.outcome(), distances) {
        (Outcome::Solved, _) => 0,
        (Outcome::Fell, _) | (_, [INFINITE, INFINITE]) => INFINITE,
        (_, [first, second]) if first == second => UNKNOWN,
        (_, [first, second]) => first.min(second) + P::STEPS_AFTER_GOAL,
    }
}
