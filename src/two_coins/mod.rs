//! Two Coins: each press moves both coins, and exactly one must fall off the board.
//!
//! Coins do not block each other, so no solution is shorter than the nearer coin's own shortest
//! exit path. That path is a solution unless it drops both coins, which requires a tie: equal
//! distances, and much the same surroundings. The coins are then searched in lockstep to where they
//! can diverge, and only if that fails too are pairs of cells searched.

mod coin;
mod count;
mod disjoint_sets;
mod distances;
mod generator;
mod lockstep;
mod pair_search;
mod pair_set;

use std::fmt;
use std::str::FromStr;

use crate::bfs::{self, Path, Placement, SearchResult, Start};
use crate::cancel::Cancel;
use crate::cell::Cell;
use crate::grid::{self, Grid, GridError, Legend};
use crate::moves::Move;
use crate::puzzle::{Outcome, Puzzle, Rules};
use crate::solution::{NoPath, Search, Solution};
use coin::Coin;
use distances::Distances;

/// A board of empty cells (`.`), walls (`#`) and two coins (`o`). Each press moves both coins, and
/// exactly one must fall off the board.
#[derive(Clone, PartialEq, Eq)]
pub struct TwoCoins(Coin);

impl Puzzle for TwoCoins {}

impl fmt::Debug for TwoCoins {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("TwoCoins").field(&self.rows().collect::<Vec<_>>()).finish()
    }
}

impl FromStr for TwoCoins {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        grid::read_text(text.as_bytes(), Self::LEGEND).map(Self::new)
    }
}

impl Rules for TwoCoins {
    type Pieces = [Cell; 2];
    type Piece = Coin;
    type Generator = generator::CoinGenerator;

    const LEGEND: &Legend = Legend::TWO_COINS;
    const STEPS_AFTER_GOAL: u32 = 1;

    fn new(board: Grid) -> Self {
        Self(Coin { board })
    }

    fn grid(&self) -> &Grid {
        &self.0.board
    }

    fn piece(&self) -> &Coin {
        &self.0
    }

    fn placements(coins: [Cell; 2]) -> impl Iterator<Item = Placement> {
        coins.into_iter().map(Coin::placement_at)
    }

    fn start_pieces(&self) -> [Cell; 2] {
        [self.0.board.pieces[0], self.0.board.pieces[1]]
    }

    #[inline(always)]
    fn play(&self, [first, second]: [Cell; 2], direction: Move) -> ([Cell; 2], Outcome) {
        let coins = [self.0.slide(first, direction), self.0.slide(second, direction)];
        let outcome = match (self.0.board.contains(coins[0]), self.0.board.contains(coins[1])) {
            (true, true) => Outcome::InProgress,
            (false, false) => Outcome::Fell,
            _ => Outcome::Solved,
        };
        (coins, outcome)
    }

    fn cells(coins: [Cell; 2]) -> impl Iterator<Item = Cell> {
        coins.into_iter()
    }

    /// The cells that either coin could reach alone.
    fn bound_reachable_cells(&self) -> Option<usize> {
        let board = self.grid();
        let (mut unvisited, mut stack, mut count) = (board.open.clone(), board.pieces.clone(), 0);
        while let Some(cell) = stack.pop() {
            if board.contains(cell) && unvisited.get(cell) {
                unvisited.set(cell, false);
                stack.extend(Move::ALL.map(|direction| direction.step(cell, 1)));
                count += 1;
            }
        }
        Some(count)
    }

    fn search(
        &self,
        coins: [Cell; 2],
        search: Search,
        cancel: &Cancel,
    ) -> Result<Solution, NoPath> {
        if coins[0] == coins[1] {
            cov_mark::hit!(coins_share_a_cell);
            return Err(NoPath::Unsolvable);
        }
        let max_steps = search.max_steps.checked_sub(1).ok_or(NoPath::LimitReached)?;
        let edge_search = Search { max_steps, ..search };
        if lockstep::may_fall_together(&self.0, coins) {
            return self.search_with_ties(coins, search, edge_search, cancel);
        }
        cov_mark::hit!(tie_impossible);
        let SearchResult { steps, path, path_counter } =
            self.search_nearer_coin(coins, edge_search, cancel)?;
        let append_exit_move = |Path { mut moves, goal, .. }| {
            moves.extend(self.0.exit_moves(goal.centre).next());
            moves
        };
        let (moves, count) =
            (path.map(append_exit_move), path_counter.map(|counter| counter.path_count()));
        Ok(Solution::Solved { steps: steps + 1, moves, count })
    }
}

impl TwoCoins {
    fn search_nearer_coin(
        &self,
        coins: [Cell; 2],
        search: Search,
        cancel: &Cancel,
    ) -> Result<SearchResult, NoPath> {
        bfs::search(&self.0, &coins.map(|coin| Start::at(Coin::placement_at(coin))), search, cancel)
    }

    /// Tries three methods, cheapest first. Each of the first two finds a path whose length is a
    /// lower bound, and the next runs only if that path does not win.
    fn search_with_ties(
        &self,
        coins: [Cell; 2],
        search: Search,
        edge_search: Search,
        cancel: &Cancel,
    ) -> Result<Solution, NoPath> {
        let SearchResult { steps, path, path_counter } =
            self.search_nearer_coin(coins, Search { include_moves: true, ..edge_search }, cancel)?;
        let complete_solution = |moves: Option<Vec<Move>>| self.append_winning_press(coins, moves?);
        let compute_distances = || Distances::compute(&self.0, search.max_steps, cancel);
        let mut cached_distances = None;

        let moves = if let Some(moves) = complete_solution(path.map(|path| path.moves)) {
            cov_mark::hit!(nearer_coin_path_won);
            moves
        } else if let Some(moves) = complete_solution(lockstep::find_path_to_edge(
            &self.0,
            coins,
            edge_search.max_steps,
            cancel,
        )?) {
            cov_mark::hit!(lockstep_search_broke_tie);
            moves
        } else {
            let distances = cached_distances.insert(compute_distances()?);
            pair_search::search(
                distances,
                distances.create_tied_pair(coins, steps + 1),
                search.max_steps,
                cancel,
            )?
        };
        let count = match path_counter {
            Some(nearest) if nearest.state_count() == coins.len() => {
                let distances = cached_distances.map_or_else(compute_distances, Ok)?;
                let start = distances.create_tied_pair(coins, steps + 1);
                Some(count::count_solutions(&distances, start, Move::count_steps(&moves), cancel)?)
            }
            nearest => nearest.map(|nearest| nearest.path_count()),
        };
        let (steps, moves) = (Move::count_steps(&moves), search.include_moves.then_some(moves));
        Ok(Solution::Solved { steps, moves, count })
    }

    /// Appends to a coin's path to the edge a press that drops only that coin, if there is one.
    fn append_winning_press(&self, coins: [Cell; 2], mut moves: Vec<Move>) -> Option<Vec<Move>> {
        let coins = moves.iter().fold(coins, |coins, &press| self.play(coins, press).0);
        let is_winning = |&press: &Move| self.play(coins, press).1 == Outcome::Solved;
        moves.push(Move::ALL.into_iter().find(is_winning)?);
        Some(moves)
    }
}
