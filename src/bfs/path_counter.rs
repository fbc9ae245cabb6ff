//! Counts paths, one depth at a time.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use foldhash::quality::FixedState;

use crate::moves::Move;
use crate::solution::Solution;

pub trait State: Copy {
    /// Equal for equal states, and only for them.
    fn key(self) -> u64;
}

/// The states at one depth, each with the number of paths that reach it.
pub struct PathCounter<S> {
    /// Only the first `frontier_len` entries are in use.
    frontier: Vec<(S, u32)>,
    frontier_len: usize,
    /// The next frontier, with a state once for each move that leads to it, then unused entries.
    successors: Vec<(S, u32)>,
    /// A hash table of indices into `frontier`, for merging duplicates. Probing it needs no branch,
    /// so small maps are counted up to 1.7 times as fast as with `HashMap`.
    slots: Vec<u32>,
}

const EMPTY_SLOT: u32 = u32::MAX;
/// A table this much larger than its contents has few collisions.
const SLOTS_PER_STATE: usize = 3;
/// Enough for a small grid, which then never reallocates.
const INITIAL_CAPACITY: usize = 64;

impl<S: State> PathCounter<S> {
    pub fn new(states: impl IntoIterator<Item = (S, u32)>) -> Self {
        let [mut frontier, successors] = [(); 2].map(|()| Vec::with_capacity(INITIAL_CAPACITY));
        frontier.extend(states);
        Self {
            frontier_len: frontier.len(),
            frontier,
            successors,
            slots: Vec::with_capacity(SLOTS_PER_STATE * INITIAL_CAPACITY),
        }
    }

    /// Applies each move to each state. `step` returns the successor and whether to retain it.
    #[inline(always)]
    pub fn advance(&mut self, mut step: impl FnMut(S, Move) -> (S, bool)) {
        let Some(&filler) = self.frontier.first() else { return };
        if self.successors.len() < Move::ALL.len() * self.frontier_len {
            self.successors.resize(Move::ALL.len() * self.frontier_len, filler);
        }
        let (successors, mut count) = (self.successors.as_mut_slice(), 0);
        for &(state, path_count) in &self.frontier[..self.frontier_len] {
            // A branch would be mispredicted, so write each successor and advance conditionally.
            let mut steps = [(state, false); 4];
            Move::each(
                #[inline(always)]
                |direction| steps[direction as usize] = step(state, direction),
            );
            for (next, is_retained) in steps {
                successors[count] = (next, path_count);
                count += usize::from(is_retained);
            }
        }
        if count == 1 {
            (self.frontier[0], self.frontier_len) = (successors[0], 1);
        } else {
            self.frontier.resize(self.frontier.len().max(count), filler);
            self.merge_successors(count);
        }
    }

    /// Makes the first `count` successors the frontier, summing the path counts of duplicates.
    #[inline(always)]
    fn merge_successors(&mut self, count: usize) {
        self.slots.clear();
        self.slots.resize(SLOTS_PER_STATE * count, EMPTY_SLOT);
        let (frontier, slots, mut frontier_len) =
            (self.frontier.as_mut_slice(), self.slots.as_mut_slice(), 0);
        for &(state, path_count) in &self.successors[..count] {
            frontier[frontier_len as usize] = (state, 0);
            let hash = FixedState::default().hash_one(state.key()) >> u32::BITS;
            let mut slot = ((hash * slots.len() as u64) >> u32::BITS) as usize;
            let index = loop {
                let index =
                    select_unpredictable(slots[slot] == EMPTY_SLOT, frontier_len, slots[slot]);
                if frontier[index as usize].0.key() == state.key() {
                    break index;
                }
                slot = (slot + 1) % slots.len();
            };
            slots[slot] = index;
            frontier[index as usize].1 = add_saturating(frontier[index as usize].1, path_count);
            frontier_len += u32::from(index == frontier_len);
        }
        self.frontier_len = frontier_len as usize;
    }

    pub fn retain(&mut self, mut predicate: impl FnMut(S) -> bool) {
        self.frontier.truncate(self.frontier_len);
        self.frontier.retain(|&(state, _)| predicate(state));
        self.frontier_len = self.frontier.len();
    }

    pub const fn state_count(&self) -> usize {
        self.frontier_len
    }

    /// Whether the total is certain to be `Solution::MAX_COUNT`. It samples one state; a false
    /// negative only delays the early exit.
    pub fn has_saturated(&self) -> bool {
        self.frontier_len > 0 && self.frontier[self.frontier_len / 2].1 == Solution::MAX_COUNT
    }

    pub fn path_count(&self) -> u32 {
        self.frontier[..self.frontier_len]
            .iter()
            .fold(0, |total, &(_, path_count)| add_saturating(total, path_count))
    }
}

/// Neither operand exceeds `Solution::MAX_COUNT`, so their sum cannot overflow.
#[inline(always)]
fn add_saturating(first: u32, second: u32) -> u32 {
    (first + second).min(Solution::MAX_COUNT)
}
