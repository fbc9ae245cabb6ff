//! The baseline solvers, which all use the reference rules.

use pathfinding::prelude::{astar, bfs};

use super::tuned;
use crate::support::reference::{BoxRules, CoinRules, Coordinates, Rules, Verdict, find};

pub type Peer = fn(&[String]) -> Option<u32>;

pub fn baseline_solvers(is_box: bool) -> &'static [(&'static str, Peer)] {
    if is_box {
        &[
            ("array-bfs", solve_with_array_bfs),
            ("pathfinding-bfs", solve_with_pathfinding_bfs::<BoxRules>),
            ("pathfinding-astar", solve_with_pathfinding_astar),
        ]
    } else {
        &[
            ("reference", reference::<CoinRules>),
            ("pathfinding-bfs", solve_with_pathfinding_bfs::<CoinRules>),
        ]
    }
}

pub fn tuned_solver(is_box: bool) -> (&'static str, Peer) {
    ("tuned", if is_box { tuned::box_delivery } else { tuned::two_coins })
}

pub fn reference<R: Rules>(grid: &[String]) -> Option<u32> {
    R::find_min_steps(grid, R::start(grid))
}

fn solve_with_pathfinding_bfs<R: Rules>(grid: &[String]) -> Option<u32> {
    let is_solved = |&state: &R::State| R::get_verdict(grid, state) == Verdict::Solved;
    let path = bfs(&R::start(grid), |&state| R::successors(grid, state), is_solved)?;
    u32::try_from(path.len() - 1).ok()
}

fn solve_with_pathfinding_astar(grid: &[String]) -> Option<u32> {
    let goals = find(grid, '3');
    let heuristic = |&[(top, left), (bottom, right)]: &[Coordinates; 2]| {
        let (row, column) = (top.midpoint(bottom), left.midpoint(right));
        let moves = goals.iter().map(|goal| row.abs_diff(goal.0).midpoint(column.abs_diff(goal.1)));
        moves.min().unwrap_or(0)
    };
    let successors = |&state: &_| BoxRules::successors(grid, state).map(|next| (next, 1));
    let is_solved = |&state: &_| BoxRules::get_verdict(grid, state) == Verdict::Solved;
    astar(&BoxRules::start(grid), successors, heuristic, is_solved).map(|(_, steps)| steps)
}

/// The reference search with a flat array in place of its hash set, as a contestant would write it.
fn solve_with_array_bfs(grid: &[String]) -> Option<u32> {
    let width = grid[0].len();
    let mut visited = vec![false; 3 * grid.len() * width];
    BoxRules::search(grid, BoxRules::start(grid), |[(top, left), (bottom, right)]| {
        let pose = usize::from(bottom > top) + 2 * usize::from(right > left);
        let cell = top.unsigned_abs() as usize * width + left.unsigned_abs() as usize;
        !std::mem::replace(&mut visited[3 * cell + pose], true)
    })
}
