//! A puzzle's positions as a graph, built on demand, as a regex engine builds its DFA.
//!
//! Each position is a state, numbered on its first visit. Once a transition is in the table, playing
//! that move again is one load.

use foldhash::HashMap;

use crate::moves::Move;
use crate::puzzle::{Position, Puzzle};

pub type StateIndex = u32;

/// The index of the start position.
pub const START: StateIndex = 0;
/// A transition that is not in the table.
pub const NO_STATE: StateIndex = StateIndex::MAX;
/// A level with at most this many keys, such as a 20×20 board, indexes them in an array of 1 MiB.
const MAX_DENSE_KEYS: usize = 1 << 18;

pub struct StateGraph<'a, P: Puzzle> {
    pub positions: Vec<Position<'a, P>>,
    /// For each state, its successor by each move.
    pub transitions: Vec<[StateIndex; 4]>,
    /// Each key's state index plus one, or 0. A key past the end of the first is in the second.
    dense_slots: Vec<u32>,
    sparse_slots: HashMap<u64, u32>,
}

impl<'a, P: Puzzle> StateGraph<'a, P> {
    pub fn new(puzzle: &'a P) -> Self {
        let (positions, transitions, sparse_slots) = Default::default();
        let key_count =
            puzzle.count_keys().try_into().ok().filter(|&count| count <= MAX_DENSE_KEYS);
        let dense_slots = vec![0; key_count.unwrap_or(0)];
        let mut graph = Self { positions, transitions, dense_slots, sparse_slots };
        graph.add_state(puzzle.start());
        graph
    }

    /// Returns the index of `position`, which is the next free one if it is new.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "each caller limits the states")]
    pub fn add_state(&mut self, position: Position<'a, P>) -> StateIndex {
        let key = position.encode_key();
        let dense_slot = key.try_into().ok().and_then(|key: usize| self.dense_slots.get_mut(key));
        let slot = dense_slot.unwrap_or_else(|| self.sparse_slots.entry(key).or_default());
        if *slot == 0 {
            self.positions.push(position);
            self.transitions.push([NO_STATE; 4]);
            *slot = self.positions.len() as u32;
        }
        *slot - 1
    }

    /// Plays `moves` from `state` while each transition is in the table and `accept` takes its
    /// successor. Returns the last state, and the number of moves played.
    #[inline(always)]
    pub fn follow_transitions(
        &self,
        mut state: StateIndex,
        moves: &[Move],
        mut accept: impl FnMut(StateIndex) -> bool,
    ) -> (StateIndex, usize) {
        let transitions = self.transitions.as_flattened();
        for (index, &direction) in moves.iter().enumerate() {
            let successor = transitions[state as usize * Move::ALL.len() + direction as usize];
            if successor == NO_STATE || !accept(successor) {
                return (state, index);
            }
            state = successor;
        }
        (state, moves.len())
    }
}
