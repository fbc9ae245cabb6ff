//! The library's public API.

use std::collections::HashSet;

use gridstep::{
    BoxDelivery, Cancel, Cell, Grader, Move, Outcome, Position, Puzzle, Search, SearchError,
    Solution, TwoCoins,
};

const FULL_SEARCH: Search =
    Search { max_steps: u32::MAX, include_moves: true, include_solution_count: true };

#[test]
fn rejects_grid_of_other_puzzle() {
    let error = "2113".parse::<TwoCoins>().unwrap_err();
    assert!(error.to_string().contains("Box Delivery"), "{error}");
    let error = BoxDelivery::from_rows(["#oo."]).unwrap_err();
    assert!(error.to_string().contains("Two Coins"), "{error}");
}

#[test]
fn grid_error_reports_location() {
    let error = "2 4\r\n\r\n2113\r\n11x1".parse::<BoxDelivery>().unwrap_err();
    assert_eq!(
        (error.line(), error.row(), error.cell()),
        (Some(4), Some(1), Some(Cell { row: 1, column: 2 }))
    );
}

#[test]
fn finished_game_ignores_moves() {
    fn check<P: Puzzle>(puzzle: &P) {
        let (won, lost) = (puzzle.start().play(Move::Right), puzzle.start().play(Move::Up));
        assert_eq!((won.outcome(), lost.outcome()), (Outcome::Solved, Outcome::Fell));
        assert!(Move::ALL.into_iter().all(|next| won.play(next) == won && lost.play(next) == lost));
        let empty_solution = Solution::Solved { steps: 0, moves: Some(Vec::new()), count: Some(1) };
        assert_eq!(won.solve(FULL_SEARCH, &Cancel::default()), Ok(empty_solution));
        assert_eq!(lost.solve(FULL_SEARCH, &Cancel::default()), Ok(Solution::Unsolvable));
    }
    check(&"2113".parse::<BoxDelivery>().unwrap());
    check(&"#oo".parse::<TwoCoins>().unwrap());
}

#[test]
fn positions_hash_and_compare_by_puzzle_and_state() {
    let map: BoxDelivery = "211111113".parse().unwrap();
    let (start, copy) = (map.start(), map.clone());
    let round_trip = [start, start.play(Move::Right), start.play(Move::Right).play(Move::Left)];
    let mut visited: HashSet<Position<BoxDelivery>> = round_trip.into();
    assert_eq!(visited.len(), 2);
    assert!(copy == map && visited.insert(copy.start()));
}

#[test]
fn solution_has_only_requested_outputs() {
    let map: BoxDelivery = "2111\n0030".parse().unwrap();
    let (full, minimal) = (map.solve(FULL_SEARCH).unwrap(), map.solve(Search::default()).unwrap());
    assert_eq!((full.moves(), full.count()), (Some(&[Move::Right, Move::Down][..]), Some(1)));
    assert_eq!((minimal.steps(), minimal.moves(), minimal.count()), (Some(2), None, None));
    assert_eq!((Solution::Unsolvable.moves(), Solution::Unsolvable.count()), (None, None));
}

#[test]
fn debug_output_shows_rows() {
    let map = BoxDelivery::from_rows(["2111", "0030"]).unwrap();
    assert_eq!(format!("{map:?}"), r#"BoxDelivery(["2111", "0030"])"#);
    assert_eq!(format!("{:?}", TwoCoins::from_rows(["o.O"]).unwrap()), r#"TwoCoins(["o.o"])"#);
}

#[test]
fn moves_round_trip_through_display() {
    let letters: String = Move::ALL.iter().map(Move::to_string).collect();
    assert_eq!((&*letters, Move::parse_all(&letters)), ("UDLR", Ok(Move::ALL.into())));
}

#[test]
fn searches_stop_when_cancelled() {
    let cancel = Cancel::default();
    cancel.raise();
    let (map, board): (BoxDelivery, TwoCoins) = ("2113".parse().unwrap(), "#oo".parse().unwrap());
    assert_eq!(map.start().solve(FULL_SEARCH, &cancel), Err(SearchError::Cancelled));
    assert_eq!(board.start().solve(FULL_SEARCH, &cancel), Err(SearchError::Cancelled));
    assert_eq!(Grader::new(&map, &cancel).err(), Some(SearchError::Cancelled));
    assert_eq!(gridstep::positions(&map, 10, &cancel).err(), Some(SearchError::Cancelled));
}

#[test]
fn grader_stops_when_cancelled() {
    let (map, cancel): (BoxDelivery, _) = ("2113".parse().unwrap(), Cancel::default());
    let mut grader = Grader::new(&map, &cancel).unwrap();
    cancel.raise();
    assert_eq!(grader.grade("R", 1), Err(SearchError::Cancelled));
}
