//! Every position of a level, as a graph.

use std::collections::VecDeque;

use crate::cancel::Cancel;
use crate::moves::Move;
use crate::puzzle::{Outcome, Position, Puzzle};
use crate::solution::SearchError;
use crate::state_graph::{NO_STATE, StateGraph, StateIndex};

/// One entry in the list that [`positions`] gives.
#[derive(Clone, Debug)]
pub struct Node<'a, P: Puzzle> {
    pub position: Position<'a, P>,
    /// The fewest moves to win: 0 if the game is won, and `None` at a dead end.
    pub steps_left: Option<u32>,
    successors: [StateIndex; 4],
}

impl<P: Puzzle> Node<'_, P> {
    /// The index of the entry that a move leads to, unless it loses or the game is already won.
    pub fn next(&self, direction: Move) -> Option<u32> {
        Some(self.successors[direction as usize]).filter(|&state| state != NO_STATE)
    }
}

/// Lists each position that play can reach without losing, nearest first, so the start is first.
/// It fails as soon as there are more than `limit`.
///
/// ```
/// use gridstep::{BoxDelivery, Cancel, Move};
///
/// let map: BoxDelivery = "2111\n0030".parse()?;
/// let positions = gridstep::positions(&map, 100, &Cancel::default())?;
/// assert_eq!((positions[0].steps_left, positions[0].next(Move::Right)), (Some(2), Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn positions<'a, P: Puzzle>(
    puzzle: &'a P,
    limit: u32,
    cancel: &Cancel,
) -> Result<Vec<Node<'a, P>>, SearchError> {
    iterate_positions(puzzle, limit, cancel).map(Iterator::collect)
}

/// Fills the whole graph with a BFS from the start, whose queue is the list of states itself.
pub fn iterate_positions<'a, P: Puzzle>(
    puzzle: &'a P,
    limit: u32,
    cancel: &Cancel,
) -> Result<impl Iterator<Item = Node<'a, P>> + use<'a, P>, SearchError> {
    let (mut graph, mut state) = (StateGraph::new(puzzle), 0);
    while let Some(&position) = graph.positions.get(state) {
        SearchError::check_cancelled(cancel)?;
        if graph.positions.len() > limit as usize {
            return Err(SearchError::TooManyPositions { limit });
        }
        position.for_each_successor(
            #[inline(always)]
            |direction, successor| {
                graph.transitions[state][direction as usize] = graph.add_state(successor);
            },
        );
        state += 1;
    }
    let steps_left = compute_steps_left(&graph);
    let rows = graph.positions.into_iter().zip(graph.transitions).zip(steps_left);
    Ok(rows.map(|((position, successors), steps_left)| Node { position, steps_left, successors }))
}

/// A reverse BFS from the won states. A press on two coins cannot always be undone, so it needs the
/// edges into each state, which it keeps as linked lists.
fn compute_steps_left<P: Puzzle>(graph: &StateGraph<P>) -> Vec<Option<u32>> {
    const NO_EDGE: u32 = u32::MAX;
    let mut first_edges = vec![NO_EDGE; graph.positions.len()];
    let link_edge = |(edge, &successor): (u32, &StateIndex)| {
        first_edges
            .get_mut(successor as usize)
            .map_or(NO_EDGE, |first| std::mem::replace(first, edge))
    };
    let next_edges: Vec<_> = (0..).zip(graph.transitions.as_flattened()).map(link_edge).collect();

    let is_won = |position: &Position<P>| position.outcome() == Outcome::Solved;
    let mut steps_left: Vec<_> =
        graph.positions.iter().map(|position| is_won(position).then_some(0)).collect();
    let mut queue: VecDeque<_> =
        (0..steps_left.len()).filter(|&state| steps_left[state].is_some()).collect();
    while let Some(state) = queue.pop_front() {
        let mut edge = first_edges[state];
        while edge != NO_EDGE {
            let predecessor = edge as usize / Move::ALL.len();
            if steps_left[predecessor].is_none() {
                steps_left[predecessor] = steps_left[state].map(|steps| steps + 1);
                queue.push_back(predecessor);
            }
            edge = next_edges[edge as usize];
        }
    }
    steps_left
}
