//! What the API knows about each puzzle beyond its rules.

use crate::{BoxDelivery, Puzzle, Search, TwoCoins};

pub trait PuzzleApi: Puzzle + 'static {
    /// The rules in Markdown, for the OpenAPI document.
    const RULES: &str;
    const EXAMPLE_GRID: &[&str];
    /// An attempt at the example that leaves the game in progress.
    const EXAMPLE_MOVES: &str;
    const DEFAULT_MAX_STEPS: u32;
    /// What the judge prints when there is no solution.
    const JUDGE_NO_SOLUTION: i8;
    /// The most memory that a search takes, with its moves and its count.
    const BYTES_PER_CELL: usize;
    /// The largest grid whose reachable cells may be requested, which visits every position.
    const MAX_REACHABLE_CELLS: usize;

    fn count_max_positions(cell_count: usize) -> usize;
}

impl PuzzleApi for BoxDelivery {
    const RULES: &str = "\
        Cells are `0` (hole), `1` (ground), `2` (the one start) and `3` (a goal; at least one). \
        The start and goals are ground.\n\n\
        A 1×1×3 box stands on the start, and each move tips it over one bottom edge. It falls \
        unless it is wholly on the map and its centre, or both of its ends, are on ground. It is \
        delivered when it has not fallen and any cell under it is a goal.\n\n\
        By default there is no limit on the steps.";
    const EXAMPLE_GRID: &[&str] = &["2111", "0030"];
    const EXAMPLE_MOVES: &str = "R";
    const DEFAULT_MAX_STEPS: u32 = Search::UNLIMITED;
    const JUDGE_NO_SOLUTION: i8 = -2;
    const BYTES_PER_CELL: usize = 8;
    const MAX_REACHABLE_CELLS: usize = 1024 * 1024;

    fn count_max_positions(cell_count: usize) -> usize {
        3 * cell_count
    }
}

impl PuzzleApi for TwoCoins {
    const RULES: &str = "\
        Cells are `.` (empty), `#` (wall) and `o` (a coin; exactly two).\n\n\
        A press moves both coins one cell the same way. A coin that faces a wall stays, a coin \
        that leaves the board falls, and the coins may share a cell. The aim is that exactly one \
        falls; if both fall on the same press, the game is lost.\n\n\
        By default the limit is 10 presses, as the puzzle states. For no limit, set `max_steps` to \
        2147483647.";
    const EXAMPLE_GRID: &[&str] = &["#####", "#oo..", "#####"];
    const EXAMPLE_MOVES: &str = "R";
    const DEFAULT_MAX_STEPS: u32 = 10;
    const JUDGE_NO_SOLUTION: i8 = -1;
    const BYTES_PER_CELL: usize = 9;
    const MAX_REACHABLE_CELLS: usize = 64 * 64;

    fn count_max_positions(cell_count: usize) -> usize {
        cell_count.saturating_mul(cell_count)
    }
}
