//! The depth of each expanded placement modulo 3, in two bits, for reconstructing shortest paths.
//!
//! Every move is reversible, so the depths of two expanded neighbours differ by at most one, and
//! the depth modulo 3 identifies a placement's predecessors.

use std::ops::Range;

use fearless_simd::Simd;

use super::address::{Address, AddressSpace};
use super::path_counter::PathCounter;
use super::piece::{Piece, Placement, Start};
use super::tile::PlacementSet;
use crate::cancel::Cancel;
use crate::moves::Move;
use crate::solution::{NoPath, SearchError};

pub struct Path {
    pub start: Start,
    pub moves: Vec<Move>,
    pub goal: Placement,
}

pub struct DepthLabels<'a, P> {
    piece: &'a P,
    /// For each tile, a set of placements for each bit of their labels.
    words: Vec<u64>,
}

impl<'a, P: Piece> DepthLabels<'a, P> {
    const SET_WORDS: usize = AddressSpace::<P>::SET_WORDS;
    const TILE_WORDS: usize = AddressSpace::<P>::TILE_WORDS;

    pub fn new(piece: &'a P) -> Self {
        Self { piece, words: vec![0; piece.grid().tile_count() * Self::TILE_WORDS] }
    }

    /// The label for `depth`, from 1 to 3. A placement that was never expanded has 0.
    #[inline(always)]
    pub const fn encode_depth(depth: u32) -> u8 {
        (depth % 3) as u8 + 1
    }

    /// The low and high bits of the labels of a tile's placements, in the first pose.
    #[inline(always)]
    pub fn get_tile_labels(&self, index: usize) -> [u64; 2] {
        let low = Self::word_range(index).start;
        [self.words[low], self.words[low + Self::SET_WORDS]]
    }

    #[inline(always)]
    const fn word_range(index: usize) -> Range<usize> {
        index * Self::TILE_WORDS..(index + 1) * Self::TILE_WORDS
    }

    #[inline(always)]
    pub(super) fn clear_tile(&mut self, index: usize) {
        self.words[Self::word_range(index)].fill(0);
    }

    /// Returns a function that labels a tile's placements with `depth`.
    #[inline(always)]
    pub(super) fn create_recorder<S: Simd>(
        &mut self,
        simd: S,
        depth: u32,
    ) -> impl FnMut(usize, P::Set<S>) {
        let [low, high] = SPLAT_LABELS[depth as usize % 3];
        let (low, high) = (PlacementSet::splat(simd, low), PlacementSet::splat(simd, high));
        let words = self.words.as_mut_slice();
        #[inline(always)]
        move |index, placements| {
            let (low_words, high_words) =
                words[Self::word_range(index)].split_at_mut(Self::SET_WORDS);
            (placements & low).or_into(low_words);
            (placements & high).or_into(high_words);
        }
    }

    #[inline(always)]
    fn has_label(&self, address: Address, [low, high]: SplatLabel) -> bool {
        let (word, bit) = address.word_and_bit();
        ((self.words[word + Self::SET_WORDS] ^ high) | (self.words[word] ^ low)) >> bit & 1 == 0
    }

    /// From 1 to 3, or 0 for a placement that was never expanded.
    #[inline(always)]
    fn get_label(&self, Placement { pose, centre }: Placement) -> u8 {
        let (index, bit) = self.piece.grid().open.locate(centre);
        let low = Self::word_range(index).start + usize::from(pose);
        let is_set = |word: usize| u8::from(self.words[word] >> bit & 1 == 1);
        is_set(low) | is_set(low + Self::SET_WORDS) << 1
    }

    /// The depth of a placement that is at most one move from one at `known_depth`.
    #[inline(always)]
    pub fn get_neighbour_depth(&self, placement: Placement, known_depth: u32) -> u32 {
        known_depth + (u32::from(self.get_label(placement)) + 3 - known_depth % 3) % 3 - 1
    }

    /// The depth of a placement, if the BFS reached it. All of the starts must have had depth 0.
    pub fn get_depth(&self, placement: Placement) -> Option<u32> {
        let (is_reached, mut depth) = (self.get_label(placement) != 0, 0);
        is_reached.then(|| {
            self.backtrack(placement, |_| depth += 1);
            depth
        })
    }

    /// Calls `visit` with each move of a shortest path back to a start, and returns that start.
    pub fn backtrack(&self, from: Placement, mut visit: impl FnMut(Move)) -> Placement {
        let addresses = AddressSpace::new(self.piece);
        let mut label = SPLAT_LABELS[usize::from(self.get_label(from)) - 1];
        let (mut address, mut direction) = (addresses.to_address(from), Move::Up);
        loop {
            label = get_previous_label(label);
            // Paths mostly run straight, so try the previous direction first.
            let mut next = addresses.step(address, direction);
            let mut is_predecessor = self.has_label(next, label);
            Move::each(
                #[inline(always)]
                |candidate| {
                    if !is_predecessor {
                        (direction, next) = (candidate, addresses.step(address, candidate));
                        is_predecessor = self.has_label(next, label);
                    }
                },
            );
            if !is_predecessor {
                return addresses.to_placement(address);
            }
            visit(direction);
            address = next;
        }
    }

    /// A shortest path from a start to `goal`, which is at `depth`.
    pub fn trace_path_to(&self, goal: Placement, depth: u32) -> Path {
        // The extra capacity is for the press that drops a coin.
        let mut moves = Vec::with_capacity(depth as usize + 1);
        let placement = self.backtrack(goal, |direction| moves.push(direction.opposite()));
        moves.reverse();
        Path { start: Start { placement, depth: depth - Move::count_steps(&moves) }, moves, goal }
    }

    /// Propagates the path counts of `goals`, which are at `depth`, back along every shortest path.
    pub(super) fn count_paths_backward(
        &self,
        goals: impl Iterator<Item = (Placement, u32)>,
        depth: u32,
        start_count: usize,
        cancel: &Cancel,
    ) -> Result<PathCounter<Address>, NoPath> {
        let addresses = AddressSpace::new(self.piece);
        let mut path_counter = PathCounter::new(
            goals.map(|(placement, path_count)| (addresses.to_address(placement), path_count)),
        );
        let mut label = SPLAT_LABELS[depth as usize % 3];
        for _ in 0..depth {
            SearchError::check_cancelled(cancel)?;
            // The total never decreases, so a saturated count is final. With two starts, the caller
            // still needs to know which of them the paths lead to.
            if start_count == 1 && path_counter.has_saturated() {
                break;
            }
            label = get_previous_label(label);
            path_counter.advance(
                #[inline(always)]
                |from, direction| {
                    let next = addresses.step(from, direction);
                    (next, self.has_label(next, label))
                },
            );
        }
        Ok(path_counter)
    }
}

/// A label, with its low and high bits each repeated across a word.
type SplatLabel = [u64; 2];

/// The labels 1, 2 and 3.
const SPLAT_LABELS: [SplatLabel; 3] = [[!0, 0], [0, !0], [!0, !0]];

/// The label of the previous depth: 3 gives 2, 2 gives 1, and 1 gives 3.
#[inline(always)]
const fn get_previous_label([low, high]: SplatLabel) -> SplatLabel {
    [low ^ high, low]
}
