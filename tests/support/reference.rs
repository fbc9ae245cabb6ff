//! An independent reference implementation of the rules, which shares no code with the solvers.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

pub type Coordinates = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    InProgress,
    Solved,
    Fell,
}

pub trait Rules {
    type State: Copy + Eq + Hash;

    fn start(grid: &[String]) -> Self::State;
    fn step(grid: &[String], state: Self::State, letter: char) -> Self::State;
    fn get_verdict(grid: &[String], state: Self::State) -> Verdict;
    fn cells(state: Self::State) -> Vec<Coordinates>;

    fn successors(grid: &[String], state: Self::State) -> impl Iterator<Item = Self::State> {
        let next =
            ['U', 'D', 'L', 'R'].into_iter().map(move |letter| Self::step(grid, state, letter));
        next.filter(|&next| Self::get_verdict(grid, next) != Verdict::Fell)
    }

    fn find_min_steps(grid: &[String], from: Self::State) -> Option<u32> {
        let mut visited = FxHashSet::default();
        Self::search(grid, from, |state| visited.insert(state))
    }

    fn search(
        grid: &[String],
        from: Self::State,
        mut is_new: impl FnMut(Self::State) -> bool,
    ) -> Option<u32> {
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((state, steps)) = queue.pop_front() {
            if Self::get_verdict(grid, state) == Verdict::Solved {
                return Some(steps);
            }
            let unvisited = Self::successors(grid, state).filter(|&next| is_new(next));
            queue.extend(unvisited.map(|next| (next, steps + 1)));
        }
        None
    }

    /// Each state that play can reach without losing.
    fn find_reachable_states(grid: &[String]) -> FxHashSet<Self::State> {
        let mut stack = vec![Self::start(grid)];
        let mut visited = FxHashSet::from_iter([Self::start(grid)]);
        while let Some(state) = stack.pop() {
            if Self::get_verdict(grid, state) == Verdict::InProgress {
                stack.extend(Self::successors(grid, state).filter(|&next| visited.insert(next)));
            }
        }
        visited
    }

    /// How many sequences of the shortest length solve the puzzle, up to `u64::MAX`.
    fn count_solutions(grid: &[String], from: Self::State) -> u64 {
        let mut visited = FxHashSet::from_iter([from]);
        let mut frontier = FxHashMap::from_iter([(from, 1_u64)]);
        while !frontier.is_empty() {
            let solved = frontier
                .iter()
                .filter(|&(&state, _)| Self::get_verdict(grid, state) == Verdict::Solved);
            if let Some(count) =
                solved.map(|(_, &path_count)| path_count).reduce(u64::saturating_add)
            {
                return count;
            }
            let mut next_frontier = FxHashMap::default();
            for (state, path_count) in frontier {
                for next in Self::successors(grid, state).filter(|next| !visited.contains(next)) {
                    let total: &mut u64 = next_frontier.entry(next).or_default();
                    *total = total.saturating_add(path_count);
                }
            }
            visited.extend(next_frontier.keys());
            frontier = next_frontier;
        }
        0
    }

    /// The number of states that a breadth-first search first reaches at each depth, up to the
    /// first win.
    fn count_states_by_depth(grid: &[String]) -> Vec<usize> {
        let (mut frontier, mut state_counts) = (vec![Self::start(grid)], Vec::new());
        let mut visited = FxHashSet::from_iter(frontier.clone());
        while frontier.iter().all(|&state| Self::get_verdict(grid, state) == Verdict::InProgress) {
            assert!(!frontier.is_empty(), "the puzzle can be won");
            state_counts.push(frontier.len());
            let next = frontier.iter().flat_map(|&state| Self::successors(grid, state));
            frontier = next.filter(|&next| visited.insert(next)).collect();
        }
        state_counts
    }

    /// The number of solutions, by trying every sequence of `steps` moves.
    fn count_by_brute_force(grid: &[String], from: Self::State, steps: u32) -> u64 {
        match (Self::get_verdict(grid, from), steps) {
            (verdict, 0) => (verdict == Verdict::Solved).into(),
            _ => Self::successors(grid, from)
                .map(|next| Self::count_by_brute_force(grid, next, steps - 1))
                .sum(),
        }
    }

    /// Every state from `from` up to the end of the moves or of the game, and the last verdict.
    fn play(grid: &[String], from: Self::State, moves: &str) -> (Vec<Self::State>, Verdict) {
        let (mut state, mut states) = (from, vec![from]);
        for letter in moves.chars() {
            if Self::get_verdict(grid, state) == Verdict::InProgress {
                state = Self::step(grid, state, letter);
                states.push(state);
            }
        }
        (states, Self::get_verdict(grid, state))
    }
}

/// The box is the rectangle of cells under it: its top left and bottom right.
pub struct BoxRules;

impl Rules for BoxRules {
    type State = [Coordinates; 2];

    fn start(grid: &[String]) -> [Coordinates; 2] {
        [find(grid, '2')[0]; 2]
    }

    /// What was the box's height becomes its extent in the direction that it tips.
    #[inline]
    fn step(
        _: &[String],
        [(top, left), (bottom, right)]: [Coordinates; 2],
        letter: char,
    ) -> [Coordinates; 2] {
        let height = if (top, left) == (bottom, right) { 3 } else { 1 };
        match letter {
            'U' => [(top - height, left), (top - 1, right)],
            'D' => [(bottom + 1, left), (bottom + height, right)],
            'L' => [(top, left - height), (bottom, left - 1)],
            'R' => [(top, right + 1), (bottom, right + height)],
            _ => unreachable!("{letter} is not a move"),
        }
    }

    #[inline]
    fn get_verdict(grid: &[String], [first, last]: [Coordinates; 2]) -> Verdict {
        let centre = (first.0.midpoint(last.0), first.1.midpoint(last.1));
        match [get_cell(grid, first), get_cell(grid, centre), get_cell(grid, last)] {
            covered if covered.contains(&None) => Verdict::Fell,
            [Some(b'0'), Some(b'0'), _] | [_, Some(b'0'), Some(b'0')] => Verdict::Fell,
            covered if covered.contains(&Some(b'3')) => Verdict::Solved,
            _ => Verdict::InProgress,
        }
    }

    fn cells([(top, left), (bottom, right)]: [Coordinates; 2]) -> Vec<Coordinates> {
        (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column))).collect()
    }
}

pub struct CoinRules;

impl Rules for CoinRules {
    type State = [Coordinates; 2];

    fn start(grid: &[String]) -> [Coordinates; 2] {
        find(grid, 'o').try_into().expect("there are two coins")
    }

    #[inline]
    fn step(grid: &[String], coins: [Coordinates; 2], letter: char) -> [Coordinates; 2] {
        coins.map(|(row, column)| {
            let ahead = match letter {
                'U' => (row - 1, column),
                'D' => (row + 1, column),
                'L' => (row, column - 1),
                'R' => (row, column + 1),
                _ => unreachable!("{letter} is not a move"),
            };
            if get_cell(grid, ahead) == Some(b'#') { (row, column) } else { ahead }
        })
    }

    #[inline]
    fn get_verdict(grid: &[String], coins: [Coordinates; 2]) -> Verdict {
        match coins.iter().filter(|&&coin| get_cell(grid, coin).is_none()).count() {
            0 => Verdict::InProgress,
            1 => Verdict::Solved,
            _ => Verdict::Fell,
        }
    }

    fn cells(coins: [Coordinates; 2]) -> Vec<Coordinates> {
        coins.into()
    }
}

#[inline]
fn get_cell(grid: &[String], (row, column): Coordinates) -> Option<u8> {
    grid.get(usize::try_from(row).ok()?)?.as_bytes().get(usize::try_from(column).ok()?).copied()
}

pub fn find(grid: &[String], character: char) -> Vec<Coordinates> {
    let mut cells = Vec::new();
    for (row, text) in (0..).zip(grid) {
        let columns =
            text.match_indices(character).filter_map(|(column, _)| column.try_into().ok());
        cells.extend(columns.map(|column: i32| (row, column)));
    }
    cells
}
