//! Lists of positions, against the reference.

use std::collections::HashMap;

use fastrand::Rng;
use gridstep::{BoxDelivery, Cancel, Move, Puzzle, SearchError, TwoCoins, positions};

use crate::check::{generate_small_board, generate_small_map, generate_small_twins, list_cells};
use crate::reference::{BoxRules, CoinRules, Rules, Verdict};

/// Gives the numbers of positions from which the game can and cannot be won.
fn check_positions<P: Puzzle, R: Rules>(grid: &[String]) -> [usize; 2] {
    let (puzzle, cancel) = (P::from_rows(grid).unwrap(), Cancel::default());
    let mut unlisted: HashMap<_, _> =
        R::find_reachable_states(grid).into_iter().map(|state| (R::cells(state), state)).collect();
    let count = u32::try_from(unlisted.len()).unwrap();
    let error = SearchError::TooManyPositions { limit: count - 1 };
    assert_eq!(positions(&puzzle, count - 1, &cancel).err(), Some(error), "{grid:#?}");

    let nodes = positions(&puzzle, count, &cancel).unwrap();
    assert_eq!(nodes[0].position, puzzle.start());
    for node in &nodes {
        let state = unlisted.remove(&list_cells(node.position)).unwrap();
        assert_eq!(node.steps_left, R::find_min_steps(grid, state), "{node:?} on {grid:#?}");
        for (direction, letter) in Move::ALL.into_iter().zip("UDLR".chars()) {
            let is_in_progress = R::get_verdict(grid, state) == Verdict::InProgress;
            let next = is_in_progress.then(|| R::step(grid, state, letter));
            let expected = next.filter(|&next| R::get_verdict(grid, next) != Verdict::Fell);
            let listed =
                node.next(direction).map(|index| list_cells(nodes[index as usize].position));
            assert_eq!(listed, expected.map(R::cells), "{letter} from {node:?} on {grid:#?}");
        }
    }
    assert!(unlisted.is_empty(), "{grid:#?}");
    let winnable = nodes.iter().filter(|node| node.steps_left.is_some()).count();
    [winnable, nodes.len() - winnable]
}

fn check_many<P: Puzzle, R: Rules>(
    count: u64,
    generate: impl Fn(&mut Rng) -> Vec<String>,
) -> Vec<[usize; 2]> {
    (0..count).map(|seed| check_positions::<P, R>(&generate(&mut Rng::with_seed(seed)))).collect()
}

#[test]
fn a_map_that_can_be_won_has_no_dead_end() {
    let counts = check_many::<BoxDelivery, BoxRules>(500, generate_small_map);
    assert!(counts.iter().all(|count| count.contains(&0)));
    assert!([0, 1].into_iter().all(|kind| counts.iter().any(|count| count[kind] > 20)));
}

#[test]
fn a_board_that_can_be_won_may_have_dead_ends() {
    let counts = check_many::<TwoCoins, CoinRules>(300, generate_small_board);
    assert!(counts.iter().any(|count| !count.contains(&0)));
}

#[test]
fn tied_boards() {
    let counts = check_many::<TwoCoins, CoinRules>(40, generate_small_twins);
    assert!([0, 1].into_iter().all(|kind| counts.iter().any(|count| count[kind] > 20)));
}
