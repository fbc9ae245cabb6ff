//! Expands one depth of the BFS, with 64 cells to a word and one word for each pose.
//!
//! The frontier is a list of tiles, each with the placements first reached at the current depth.

use fearless_simd::Simd;

use super::depth_labels::DepthLabels;
use super::heuristic::{GoalBounds, TileDistance};
use super::piece::{Piece, Placement};
use super::tile::{PlacementSet, Tile};
use crate::moves::Move;

/// A tile can enqueue itself and its four neighbours.
const MAX_QUEUED_PER_TILE: usize = 5;
/// Enough for a small grid, which then never reallocates.
const INITIAL_FRONTIER_CAPACITY: usize = 16;

#[derive(Clone, Copy)]
struct TileState<Set> {
    /// The placements that are expanded, pruned or, once the tile has been visited, invalid.
    closed: Set,
    /// The placements reached at the next depth. The tile is in the queue, once, exactly when this
    /// is not empty.
    next_frontier: Set,
}

/// Computed when the BFS first visits a tile, so that unvisited tiles cost nothing.
#[derive(Clone, Copy)]
struct TileInfo {
    distance: TileDistance,
    kind: TileKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TileKind {
    Unvisited,
    NoGoal,
    HasGoal,
}

const UNVISITED: TileInfo = TileInfo { distance: TileDistance::ZERO, kind: TileKind::Unvisited };

pub struct BitParallelBfs<'a, P: Piece, S: Simd> {
    pub simd: S,
    pub piece: &'a P,
    pub depth_labels: Option<DepthLabels<'a, P>>,
    /// If `None`, the BFS ignores the goals.
    goal_bounds: Option<GoalBounds>,
    states: Vec<TileState<P::Set<S>>>,
    infos: Vec<TileInfo>,
    /// The tiles to clear for the next pass.
    visited_tiles: Vec<usize>,
    /// Only the first `queue_len` entries of `queue`, and `frontier_len` of `frontier`, are in use.
    queue: Vec<usize>,
    queue_len: usize,
    frontier: Vec<(usize, P::Set<S>)>,
    frontier_len: usize,
}

impl<'a, P: Piece, S: Simd> BitParallelBfs<'a, P, S> {
    #[inline(always)]
    pub fn new(simd: S, piece: &'a P, with_depth_labels: bool) -> Self {
        let (empty, grid) = (P::Set::splat(simd, 0), piece.grid());
        let mut states = vec![TileState { closed: empty, next_frontier: empty }; grid.tile_count()];
        grid.open.border(grid.rows()).for_each(|index| states[index].closed = !empty);
        Self {
            simd,
            piece,
            depth_labels: with_depth_labels.then(|| DepthLabels::new(piece)),
            goal_bounds: None,
            states,
            infos: vec![UNVISITED; grid.tile_count()],
            visited_tiles: Vec::with_capacity(grid.tile_count()),
            queue: vec![0; MAX_QUEUED_PER_TILE * INITIAL_FRONTIER_CAPACITY],
            queue_len: 0,
            frontier: vec![(0, empty); INITIAL_FRONTIER_CAPACITY],
            frontier_len: 0,
        }
    }

    /// Clears the state of the previous pass.
    #[inline(always)]
    pub fn reset(&mut self, goal_bounds: Option<GoalBounds>) {
        self.prune_frontier(|_| 0);
        self.goal_bounds = goal_bounds;
        for index in self.visited_tiles.drain(..) {
            self.states[index].closed = PlacementSet::splat(self.simd, 0);
            self.infos[index] = UNVISITED;
            if let Some(depth_labels) = &mut self.depth_labels {
                depth_labels.clear_tile(index);
            }
        }
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.queue_len == 0
    }

    /// Adds `placements` to the next frontier, except those that are closed.
    #[inline(always)]
    pub fn enqueue(&mut self, index: usize, placements: P::Set<S>) {
        let state = &mut self.states[index];
        let was_queued = state.next_frontier.any();
        state.next_frontier = state.next_frontier | placements & !state.closed;
        if state.next_frontier.any() && !was_queued {
            self.queue.resize(self.queue.len().max(self.queue_len + 1), 0);
            self.queue[self.queue_len] = index;
            self.queue_len += 1;
        }
    }

    /// Prunes the next frontier. `select` reorders its tile indices and returns how many to retain.
    #[inline(always)]
    pub fn prune_frontier(&mut self, select: impl FnOnce(&mut [usize]) -> usize) {
        let retained_count = select(&mut self.queue[..self.queue_len]);
        for &index in &self.queue[retained_count..self.queue_len] {
            // Close them: reaching them at a greater depth would give them wrong depth labels.
            let TileState { closed, next_frontier } = self.states[index];
            self.states[index] = TileState {
                closed: closed | next_frontier,
                next_frontier: PlacementSet::splat(self.simd, 0),
            };
            if self.infos[index].kind == TileKind::Unvisited {
                self.visited_tiles.push(index);
            }
        }
        self.queue_len = retained_count;
    }

    /// Makes the queue the frontier at `depth`, and expands it within each tile. Placements at
    /// `distance_bound` or more from the goal bounds go to `defer_states` instead. Returns whether
    /// any of the others is a goal.
    #[inline(always)]
    pub fn expand_within_tiles(
        &mut self,
        depth: u32,
        distance_bound: u32,
        mut defer_states: impl FnMut(usize, P::Set<S>),
    ) -> bool {
        let (simd, piece, frontier_len) = (self.simd, self.piece, self.queue_len);
        let empty = PlacementSet::splat(simd, 0);
        if self.frontier.len() < frontier_len {
            self.frontier.resize(frontier_len, (0, empty));
            self.queue.resize(MAX_QUEUED_PER_TILE * frontier_len, 0);
        }
        let (states, queue) = (self.states.as_mut_slice(), self.queue.as_mut_slice());
        let infos = &mut self.infos[..states.len()];
        let mut record =
            self.depth_labels.as_mut().map(|labels| labels.create_recorder(simd, depth));
        let (mut queue_len, mut has_reached_goal) = (0, false);
        for (queue_index, entry) in self.frontier[..frontier_len].iter_mut().enumerate() {
            let index = queue[queue_index];
            let (state, info) = (&mut states[index], &mut infos[index]);
            let mut placements = state.next_frontier;
            if info.kind != TileKind::NoGoal || !info.distance.is_all_below(distance_bound) {
                if info.kind == TileKind::Unvisited {
                    let invalid;
                    (*info, invalid) = Self::classify_tile(simd, piece, index, self.goal_bounds);
                    state.closed = state.closed | invalid;
                    placements = placements & !state.closed;
                    self.visited_tiles.push(index);
                }
                let within_bound: P::Set<S> =
                    PlacementSet::splat(simd, info.distance.mask_below(distance_bound));
                defer_states(index, placements & !within_bound);
                placements = placements & within_bound;
                has_reached_goal |= info.kind == TileKind::HasGoal
                    && (placements & piece.goal_set(simd, index)).any();
            }
            *entry = (index, placements);
            if let Some(record) = &mut record {
                record(index, placements);
            }
            let mut within = empty;
            Move::each(
                #[inline(always)]
                |direction| within = within | P::step_all(simd, placements, direction).within,
            );
            let closed = state.closed | placements;
            *state = TileState { closed, next_frontier: within & !closed };
            if state.next_frontier.any() {
                queue[queue_len] = index;
                queue_len += 1;
            }
        }
        (self.queue_len, self.frontier_len) = (queue_len, frontier_len);
        has_reached_goal
    }

    /// Returns the tile's info and its invalid placements.
    #[inline(always)]
    fn classify_tile(
        simd: S,
        piece: &P,
        index: usize,
        goal_bounds: Option<GoalBounds>,
    ) -> (TileInfo, P::Set<S>) {
        let tile = Tile::from_index(index, &piece.grid().open);
        let valid_mask: P::Set<S> = PlacementSet::from_fn(
            simd,
            #[inline(always)]
            |pose| piece.valid_mask(tile, pose),
        );
        let Some(goal_bounds) = goal_bounds else {
            return (TileInfo { kind: TileKind::NoGoal, ..UNVISITED }, !valid_mask);
        };
        let distance = goal_bounds.tile_distance(tile.corner);
        let has_goal =
            distance.min < P::MAX_STEP_DISTANCE && (valid_mask & piece.goal_set(simd, index)).any();
        let kind = if has_goal { TileKind::HasGoal } else { TileKind::NoGoal };
        (TileInfo { distance, kind }, !valid_mask)
    }

    /// Expands the frontier into the neighbouring tiles.
    #[inline(always)]
    pub fn expand_across_tiles(&mut self) {
        let (simd, layout) = (self.simd, &self.piece.grid().open);
        let (states, queue) = (self.states.as_mut_slice(), self.queue.as_mut_slice());
        let mut queue_len = self.queue_len;
        for &(index, placements) in &self.frontier[..self.frontier_len] {
            let mut sides = [(index, placements); 4];
            Move::each(
                #[inline(always)]
                |side| {
                    let next = layout.neighbour(index, side);
                    let carry = P::step_all(simd, placements, side).carry;
                    sides[side as usize] = (next, carry & !states[next].closed);
                },
            );
            // In a corridor, most moves stay within their tile.
            if !(sides[0].1 | sides[1].1 | sides[2].1 | sides[3].1).any() {
                continue;
            }
            let mut should_enqueue = [false; 4];
            for (is_enqueued, (next, unvisited)) in should_enqueue.iter_mut().zip(sides) {
                *is_enqueued = unvisited.any() & !states[next].next_frontier.any();
                states[next].next_frontier = states[next].next_frontier | unvisited;
            }
            // A branch would be mispredicted, so write each index and advance conditionally.
            let (slots, mut count) = (&mut queue[queue_len..queue_len + 4], 0);
            for (is_enqueued, (next, _)) in should_enqueue.into_iter().zip(sides) {
                slots[count] = next;
                count += usize::from(is_enqueued);
            }
            queue_len += count;
        }
        self.queue_len = queue_len;
    }

    /// The frontier's placements that are goals.
    pub fn reached_goals(&self) -> impl Iterator<Item = Placement> {
        let layout = &self.piece.grid().open;
        let tiles = self.frontier[..self.frontier_len].iter();
        tiles.filter(|(index, _)| self.infos[*index].kind == TileKind::HasGoal).flat_map(
            move |&(index, placements)| {
                (0..).zip(P::TRANSITIONS).flat_map(move |(pose, _)| {
                    let mut centres = placements.word(pose)
                        & self.piece.goal_mask(Tile::from_index(index, layout), pose);
                    std::iter::from_fn(move || {
                        let bit = centres.lowest_one()?;
                        centres &= centres - 1;
                        Some(Placement { pose, centre: layout.cell(index, bit) })
                    })
                })
            },
        )
    }

    /// Whether a valid placement was expanded. The pass must have pruned nothing.
    pub fn has_expanded(&self, Placement { pose, centre }: Placement) -> bool {
        let (index, bit) = self.piece.grid().open.locate(centre);
        self.states[index].closed.word(pose) >> bit & 1 == 1
    }
}
