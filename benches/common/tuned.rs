//! The tuned solvers: the best scalar algorithm for each puzzle, on flat arrays.
#![expect(clippy::needless_bitwise_bool, reason = "one branch is quicker than several")]

use std::collections::VecDeque;

use crate::support::reference::{Coordinates, find};

const OUTSIDE: u8 = 0;

/// The cells in row-major order, inside a margin that no move can cross.
struct PaddedGrid {
    cells: Vec<u8>,
    width: usize,
}

impl PaddedGrid {
    const MARGIN: usize = 3;

    fn new(grid: &[String]) -> Self {
        let width = grid[0].len() + Self::MARGIN;
        let mut cells = Vec::with_capacity(width * (grid.len() + 2 * Self::MARGIN));
        cells.resize(width * Self::MARGIN, OUTSIDE);
        for row in grid {
            cells.extend_from_slice(row.as_bytes());
            cells.extend([OUTSIDE; Self::MARGIN]);
        }
        cells.resize(width * (grid.len() + 2 * Self::MARGIN), OUTSIDE);
        Self { cells, width }
    }

    fn to_index(&self, (row, column): Coordinates) -> usize {
        (row + 3).unsigned_abs() as usize * self.width + column.unsigned_abs() as usize
    }

    fn offset(&self, (down, right): Coordinates) -> isize {
        down as isize * self.width.cast_signed() + right as isize
    }
}

/// A*, with a stack for each f-value, so that the deepest state is expanded first.
pub fn box_delivery(grid: &[String]) -> Option<u32> {
    /// For standing, along a row and along a column: the centre's displacement, and the next pose.
    const TRANSITIONS: [[(Coordinates, usize); 4]; 3] = [
        [((-2, 0), 2), ((0, -2), 1), ((2, 0), 2), ((0, 2), 1)],
        [((-1, 0), 1), ((0, -2), 0), ((1, 0), 1), ((0, 2), 0)],
        [((-2, 0), 0), ((0, -1), 2), ((2, 0), 0), ((0, 1), 2)],
    ];
    let (map, goals, start) = (PaddedGrid::new(grid), find(grid, '3'), find(grid, '2')[0]);
    let heuristic = |(row, column): Coordinates| {
        let estimates =
            goals.iter().map(|goal| row.abs_diff(goal.0).midpoint(column.abs_diff(goal.1)));
        estimates.min().unwrap_or(0)
    };
    let get_covered_cells = |index: usize, pose: usize| {
        let end_offset = [0, 1, map.width][pose];
        [map.cells[index - end_offset], map.cells[index], map.cells[index + end_offset]]
    };
    let mut closed = vec![0_u8; map.cells.len()];
    // A move raises the f-value by at most 2.
    let mut stacks = [vec![(start, map.to_index(start), 0, 0)], Vec::new(), Vec::new()];
    let mut cost_bound = heuristic(start);
    while stacks.iter().any(|stack| !stack.is_empty()) {
        while let Some((centre, index, pose, steps)) = stacks[0].pop() {
            if closed[index] & 1 << pose != 0 {
                continue;
            }
            closed[index] |= 1 << pose;
            if steps == cost_bound && get_covered_cells(index, pose).contains(&b'3') {
                return Some(steps);
            }
            for (displacement, pose) in TRANSITIONS[pose] {
                let index = index.wrapping_add_signed(map.offset(displacement));
                let [first_end, middle, second_end] = get_covered_cells(index, pose);
                let ends = first_end.min(second_end);
                if (ends != OUTSIDE) & (ends.max(middle) > b'0') & (closed[index] & 1 << pose == 0)
                {
                    let centre = (centre.0 + displacement.0, centre.1 + displacement.1);
                    stacks[(steps + 1 + heuristic(centre) - cost_bound) as usize].push((
                        centre,
                        index,
                        pose,
                        steps + 1,
                    ));
                }
            }
        }
        stacks.rotate_left(1);
        cost_bound += 1;
    }
    None
}

/// The nearer coin's shortest exit path, and a search over pairs if that drops both.
pub fn two_coins(grid: &[String]) -> Option<u32> {
    const START: u8 = u8::MAX;
    let board = PaddedGrid::new(grid);
    let presses = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|press| board.offset(press));
    let coins = find(grid, 'o');
    let coins = [board.to_index(coins[0]), board.to_index(coins[1])];
    // One more than the press that first reached each cell.
    let mut reached_by = vec![0; board.cells.len()];
    (reached_by[coins[0]], reached_by[coins[1]]) = (START, START);
    let mut queue = VecDeque::from(coins);
    let mut index = loop {
        let index = queue.pop_front()?;
        if board.cells[index] == OUTSIDE {
            break index;
        }
        for (label, press) in (1..).zip(presses) {
            let next = index.wrapping_add_signed(press);
            if (board.cells[next] != b'#') & (reached_by[next] == 0) {
                reached_by[next] = label;
                queue.push_back(next);
            }
        }
    };
    let mut reverse_path = Vec::new();
    while reached_by[index] != START {
        let press = presses[usize::from(reached_by[index]) - 1];
        reverse_path.push(press);
        index = index.wrapping_add_signed(-press);
    }
    let other = coins[usize::from(coins[0] == index)];
    let other = reverse_path.iter().rfold(other, |other, &press| slide(&board, other, press));
    if board.cells[other] == OUTSIDE {
        search_pairs(&board, presses, coins)
    } else {
        reverse_path.len().try_into().ok()
    }
}

fn slide(board: &PaddedGrid, index: usize, press: isize) -> usize {
    let next = index.wrapping_add_signed(press);
    if board.cells[next] == b'#' { index } else { next }
}

/// Hopcroft and Karp's search, which skips a pair whose cells earlier pairs already connect.
fn search_pairs(board: &PaddedGrid, presses: [isize; 4], coins: [usize; 2]) -> Option<u32> {
    let mut parents = vec![0_u32; board.cells.len()];
    let mut union = |pair: [usize; 2]| {
        let [first, second] = pair.map(|mut index| {
            while let parent @ 1.. = parents[index] {
                let grandparent = parents[parent as usize];
                parents[index] = if grandparent == 0 { parent } else { grandparent };
                index = parent as usize;
            }
            index
        });
        if first != second {
            parents[first.max(second)] = first.min(second).try_into().expect("the board is small");
        }
        first != second
    };
    union(coins);
    let mut queue = VecDeque::from([(coins, 1)]);
    while let Some((coins, steps)) = queue.pop_front() {
        for press in presses {
            let next = coins.map(|index| slide(board, index, press));
            match next.map(|index| board.cells[index] == OUTSIDE) {
                [false, false] if union(next) => queue.push_back((next, steps + 1)),
                [true, false] | [false, true] => return Some(steps),
                _ => {}
            }
        }
    }
    None
}
