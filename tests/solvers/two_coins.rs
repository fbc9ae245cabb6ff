//! `cov_mark::check!` fails a test whose grids no longer reach the branch that it names.

use fastrand::Rng;
use gridstep::{Puzzle, Search, SearchError, Solution, TwoCoins};

use crate::check::{
    self, add_exits, check, generate_beam_terrain, generate_small_board, generate_small_twins,
    generate_tile_edge_terrain,
};
use crate::grids::{
    Terrain, generate_empty_twins, generate_far_door, generate_hidden_door, generate_open_top,
    generate_shaft, generate_twin_mazes, generate_twin_rooms,
};
use crate::reference::{CoinRules, Rules};

fn check_many(
    count: u64,
    min_longest_steps: u32,
    generate: impl Fn(&mut Rng) -> Vec<String>,
) -> u32 {
    check::check_many::<TwoCoins, CoinRules>(count, min_longest_steps, generate)
}

#[test]
fn matches_reference_on_small_boards() {
    cov_mark::check!(tie_impossible);
    cov_mark::check!(nearer_coin_path_won);
    cov_mark::check!(lockstep_search_broke_tie);
    cov_mark::check!(pair_search_broke_tie);
    cov_mark::check!(coins_share_a_cell);
    check_many(6000, 7, generate_small_board);
}

#[test]
fn matches_reference_at_tile_edges() {
    check_many(300, 15, |rng| generate_tile_edge_terrain(rng, 0.5).scatter(b"22", rng).to_board());
}

#[test]
fn matches_reference_with_coins_on_edge() {
    cov_mark::check!(pair_search_broke_tie);
    check_many(2000, 3, |rng| {
        let (rows, columns) = (rng.usize(..8), rng.usize(2..12));
        let edge = Terrain::noise(1, columns, 0.4, rng).scatter(b"22", rng);
        edge.above(Terrain::noise(rows, columns, 0.4, rng)).to_board()
    });
}

#[test]
fn matches_reference_with_few_exits() {
    check_many(1000, 30, |rng| {
        let inside = Terrain::noise(rng.usize(2..26), rng.usize(2..26), rng.f64() * 0.4, rng);
        add_exits(inside.scatter(b"22", rng), rng.u8(..3), rng).to_board()
    });
}

#[test]
fn matches_reference_on_mutated_twin_rooms() {
    cov_mark::check!(nearer_coin_path_won);
    cov_mark::check!(lockstep_search_broke_tie);
    cov_mark::check!(coins_never_diverge);
    cov_mark::check!(pair_search_broke_tie);
    cov_mark::check!(pair_search_exhausted);
    check_many(3000, 20, generate_small_twins);
}

/// On an open board, coins stay tied at many offsets, which twin rooms never allow.
#[test]
fn matches_reference_on_open_tied_boards() {
    cov_mark::check!(divergence_limit_exceeded);
    cov_mark::check!(pair_search_broke_tie);
    check_many(600, 9, |rng| {
        let columns = rng.usize(2..12);
        let mut noise = |rows| Terrain::noise(rows, columns, 0.03, rng);
        let [above, coins, below] = [6, 1, 8].map(&mut noise);
        let mut terrain = above.above(coins.scatter(b"22", rng)).above(below).add_border_walls();
        terrain.fill(0, 1, 1, columns, b'1');
        terrain.to_board()
    });
}

#[test]
fn matches_reference_on_long_solutions() {
    check_many(20, 300, |rng| generate_twin_mazes(rng.usize(5..70), rng));
    check_many(8, 25, |rng| generate_far_door(rng.usize(12..30), rng));
    check_many(8, 60, |rng| generate_hidden_door(rng.usize(12..25), rng));
    check_many(8, 50, |rng| generate_twin_rooms(rng.usize(20..50), rng.usize(10..25), rng));
}

/// The reference could not search the pairs of so large a board, so one coin has a cell to itself.
#[test]
fn matches_reference_with_beam_search() {
    cov_mark::check!(beam_search_met_lower_bound);
    cov_mark::check!(exact_pass_confirmed_incumbent);
    cov_mark::check!(exact_pass_improved_incumbent);
    cov_mark::check!(goals_disconnected);
    cov_mark::check!(cost_bound_raised);
    cov_mark::check!(cost_bound_abandoned);
    let max_count = check_many(300, 200, |rng| {
        let mut terrain = generate_beam_terrain(rng);
        let (row, column) = (rng.usize(..90), rng.usize(..90));
        terrain.fill(row, column, 3, 3, b'0');
        terrain.fill(row + 1, column + 1, 1, 1, b'2');
        add_exits(terrain.scatter(b"2", rng), rng.u8(1..5), rng).to_board()
    });
    assert_eq!(max_count, Solution::MAX_COUNT);
}

/// In twin mazes the coins move in lockstep, so the reference visits few pairs even at this size.
#[test]
fn matches_reference_on_twin_mazes_with_beam_search() {
    cov_mark::check!(lockstep_search_broke_tie);
    check_many(12, 300, |rng| {
        let mut maze = Terrain::maze(97, 1, 1, rng).scatter(b"2", rng).add_border_walls();
        maze.fill(1, 0, 1, 1, b'1');
        let mut twin = maze.clone();
        twin.fill(3, 0, 1, 1, b'1');
        twin.fill(2 * rng.usize(..49) + 1, 98, 1, 1, b'1');
        maze.above(twin.flip_random_cells(1, rng)).to_board()
    });
}

/// The second BFS's starts have different depths, under beam searches and a cost bound too. The
/// rooms are small enough for the reference, and walls fill the rest of the board.
#[test]
fn matches_reference_on_twin_rooms_with_beam_search() {
    cov_mark::check!(lockstep_search_broke_tie);
    cov_mark::check!(exact_pass_confirmed_incumbent);
    cov_mark::check!(cost_bound_raised);
    check_many(200, 150, |rng| {
        let inside = if rng.bool() {
            Terrain::noise(21, 21, 0.3, rng)
        } else {
            Terrain::maze(21, 1, 1, rng).flip_random_cells(6, rng)
        };
        let mut room = inside.scatter(b"2", rng).add_border_walls();
        room.fill(rng.usize(1..20), 0, 2, 1, b'1');
        let rooms = room.clone().above(room.flip_random_cells(rng.usize(1..6), rng));
        rooms
            .above(Terrain::noise(50, 23, 1.0, rng))
            .beside(&Terrain::noise(96, 73, 1.0, rng))
            .to_board()
    });
}

#[test]
fn tied_count_saturates() {
    let mut upper = Terrain::noise(22, 22, 0.0, &mut Rng::with_seed(0)).add_border_walls();
    upper.fill(1, 1, 1, 1, b'2');
    upper.fill(22, 23, 1, 1, b'1');
    let mut lower = upper.clone();
    lower.fill(20, 21, 1, 1, b'0');
    cov_mark::check!(pairs_counted);
    let result =
        check::<TwoCoins, CoinRules>(&upper.above(lower).to_board(), &mut Rng::with_seed(0));
    assert_eq!(result, Some((44, Solution::MAX_COUNT)));
}

fn count_solutions(board: &[String]) -> Result<Option<u32>, SearchError> {
    let search = Search { include_solution_count: true, ..Search::default() };
    TwoCoins::from_rows(board).unwrap().solve(search).map(|solution| solution.count())
}

/// In an empty room, each pair can be reached again and again.
#[test]
fn count_fails_only_over_pair_limits() {
    assert_eq!(count_solutions(&generate_open_top(46, 46, 17)), Ok(Some(4495)));
    assert_eq!(count_solutions(&generate_open_top(200, 200, 2)), Ok(Some(Solution::MAX_COUNT)));
    let mut error_count = 0;
    for mut rng in (0..24).map(Rng::with_seed) {
        let (rows, columns) = (rng.usize(20..140), rng.usize(20..100));
        let board = generate_open_top(rows, columns, rng.usize(1..columns - 2));
        let (max_total, max_per_depth) =
            (65_536 + 16 * rows * columns, 4096 + rows * columns / 128);
        if let Ok(count) = count_solutions(&board) {
            let expected = CoinRules::count_solutions(&board, CoinRules::start(&board));
            assert_eq!(count.map(u64::from), Some(expected.min(Solution::MAX_COUNT.into())));
        } else {
            assert_eq!(
                count_solutions(&board),
                Err(SearchError::TooManyPairs { max_total, max_per_depth })
            );
            let frontier_sizes = CoinRules::count_states_by_depth(&board);
            assert!(
                frontier_sizes.iter().sum::<usize>() > max_total
                    || frontier_sizes.iter().max() > Some(&max_per_depth)
            );
            error_count += 1;
        }
    }
    assert!((1..12).contains(&error_count), "{error_count}");
}

#[test]
fn solves_board_over_count_limits() {
    assert!(check::<TwoCoins, CoinRules>(&generate_shaft(20), &mut Rng::with_seed(0)).is_some());
    let board = generate_shaft(80);
    assert!(matches!(count_solutions(&board), Err(SearchError::TooManyPairs { .. })));
    let solution = TwoCoins::from_rows(&board).unwrap().solve(Search::default()).unwrap();
    assert_eq!(solution.steps(), CoinRules::find_min_steps(&board, CoinRules::start(&board)));
}

/// On a strip two cells wide, the pairs at each offset fill little of the blocks that hold them.
#[test]
fn count_fails_over_memory_limit() {
    let mut strip = Terrain::noise(8000, 2, 0.0, &mut Rng::with_seed(0)).add_border_walls();
    strip.fill(1, 0, 8000, 1, b'1');
    for (row, column, cell) in [(1, 1, b'2'), (4000, 1, b'2'), (8000, 2, b'0')] {
        strip.fill(row, column, 1, 1, cell);
    }
    let max_bytes = 512 * 1024 + 5 * 8002 * 4;
    assert_eq!(count_solutions(&strip.to_board()), Err(SearchError::ScatteredPairs { max_bytes }));
}

#[test]
fn counts_empty_twin_rooms_of_any_width() {
    cov_mark::check!(pairs_counted);
    check_many(12, 20, |rng| generate_empty_twins(rng.usize(6..10), rng.usize(12..40)));
}

#[test]
fn solves_strips_of_max_side() {
    let rng = &mut Rng::with_seed(0);
    for (rows, columns) in [(1, 32_768), (32_768, 1)] {
        let grid = Terrain::noise(rows, columns, 0.0, rng).mark_corners(1).to_board();
        assert_eq!(check::<TwoCoins, CoinRules>(&grid, rng), Some((1, 2)));
    }
    let mut corridor = Terrain::noise(3, 32_768, 1.0, rng);
    corridor.fill(1, 1, 1, 32_767, b'1');
    corridor.fill(1, 1, 1, 2, b'2');
    let solution = TwoCoins::from_rows(corridor.to_board()).unwrap().solve(Search::default());
    assert_eq!(solution.unwrap().steps(), Some(32_766));
}
