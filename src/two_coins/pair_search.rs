//! Breaks a tie with a breadth-first search over pairs that visits fewer pairs than there are
//! cells.
//!
//! Once the coins' distances differ, the nearer one's exit path ends the game, so only tied pairs
//! are expanded. The board is an automaton whose states are its cells, and a solution is a shortest
//! word that distinguishes the coins' cells. So this is Hopcroft and Karp's equivalence test: a
//! pair is enqueued only if its cells are in different sets, which are then merged. A skipped pair
//! is linked by a chain of pairs enqueued no later, and whatever solves it solves one link as
//! quickly.

use super::disjoint_sets::DisjointSets;
use super::distances::{CellIndex, Distances, TiedPair};
use crate::cancel::Cancel;
use crate::moves::Move;
use crate::solution::{NoPath, SearchError};

/// A press that leaves one coin nearer to falling than the other.
struct Divergence {
    /// In the order of expansion.
    pair_index: usize,
    press: Move,
    nearer: (CellIndex, u32),
}

pub fn search(
    distances: &Distances,
    start: TiedPair,
    mut max_steps: u32,
    cancel: &Cancel,
) -> Result<Vec<Move>, NoPath> {
    let mut sets = DisjointSets::new(distances.index_count());
    sets.union(start.indices);
    let mut tree = SearchTree(Vec::new());
    let (mut best, mut was_pruned) = (None, false);
    let (mut frontier, mut next_frontier) = (vec![start], Vec::new());
    let mut steps = 0;
    while !frontier.is_empty() {
        SearchError::check_cancelled(cancel)?;
        steps += 1;
        for &TiedPair { indices, distance } in &frontier {
            let mut enqueued_presses = 0;
            Move::each(
                #[inline(always)]
                |press| {
                    let roots = [
                        sets.find(distances.slide(indices[0], press)),
                        sets.find(distances.slide(indices[1], press)),
                    ];
                    if roots[0] == roots[1] {
                        return;
                    }
                    let first = distances.apply_press(indices[0], distance, press);
                    let second = distances.apply_press(indices[1], distance, press);
                    let distance = first.1.min(second.1);
                    if steps + distance > max_steps {
                        was_pruned = true;
                    } else if first.1 != second.1 {
                        let nearer = if first.1 < second.1 { first } else { second };
                        best = Some(Divergence { pair_index: tree.0.len(), press, nearer });
                        max_steps = steps + distance - 1;
                    } else if distance > 0 {
                        sets.union(roots);
                        next_frontier.push(TiedPair { indices: [first.0, second.0], distance });
                        enqueued_presses |= press.bit();
                    }
                },
            );
            tree.0.push(enqueued_presses);
        }
        std::mem::swap(&mut frontier, &mut next_frontier);
        next_frontier.clear();
    }
    let Some(Divergence { pair_index, press, nearer: (index, distance) }) = best else {
        cov_mark::hit!(pair_search_exhausted);
        return Err(NoPath::from_empty_frontier(was_pruned));
    };
    cov_mark::hit!(pair_search_broke_tie);
    let mut moves = tree.trace_path_to(pair_index);
    moves.push(press);
    distances.append_exit_path(index, distance, &mut moves);
    Ok(moves)
}

/// For each expanded pair, the set of presses that enqueued a child. The queue is first in, first
/// out, so one byte for each pair describes the whole tree.
struct SearchTree(Vec<u8>);

impl SearchTree {
    /// The presses that reach the pair at `target_index`.
    fn trace_path_to(&self, mut target_index: usize) -> Vec<Move> {
        let count_children = |presses: &u8| presses.count_ones() as usize;
        let (earlier, mut moves) = (&self.0[..target_index], Vec::new());
        let mut first_child = 1 + earlier.iter().map(count_children).sum::<usize>();
        for (parent, presses) in earlier.iter().enumerate().rev() {
            first_child -= count_children(presses);
            if first_child <= target_index {
                moves.extend(Move::among(*presses).nth(target_index - first_child));
                target_index = parent;
            }
        }
        moves.reverse();
        moves
    }
}
