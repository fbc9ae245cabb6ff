//! Grades, against a search by the reference after every move.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use gridstep::{
    BoxDelivery, Cancel, Grade, Grader, Move, Puzzle, Search, TwoCoins, Verdict, positions,
};

use crate::check::{generate_small_board, generate_small_map, generate_small_twins};
use crate::grids::{Terrain, generate_far_door, generate_shaft, generate_twin_mazes};
use crate::reference::{self, BoxRules, CoinRules, Rules};

fn find_steps_left<R: Rules>(grid: &[String], state: R::State) -> Option<u32> {
    R::find_min_steps(grid, state)
        .filter(|_| R::get_verdict(grid, state) != reference::Verdict::Fell)
}

/// A player who mostly follows hints, and may stop early or continue after the end.
fn generate_attempt(puzzle: &impl Puzzle, rng: &mut Rng) -> String {
    let (mut position, mut moves, error_rate) = (puzzle.start(), Vec::new(), rng.f64().powi(4));
    let with_moves = Search { include_moves: true, ..Search::default() };
    for _ in 0..rng.usize(..120) {
        let hint = position.solve(with_moves, &Cancel::default()).unwrap();
        if hint.steps() == Some(0) && rng.u8(..4) > 0 {
            break;
        }
        let best = hint.moves().and_then(<[_]>::first).filter(|_| rng.f64() >= error_rate);
        let direction = best.copied().unwrap_or_else(|| Move::ALL[rng.usize(..4)]);
        position = position.play(direction);
        moves.push(direction);
    }
    Move::spell(moves) + if rng.u8(..20) == 0 { "x" } else { "" }
}

fn check_grade<R: Rules>(grid: &[String], letters: &str, max_steps: u32, grade: &Grade) {
    let parsed = Move::parse_all(letters);
    let (states, end) = R::play(grid, R::start(grid), if parsed.is_ok() { letters } else { "" });
    let (steps, fewest) = (states.len() - 1, find_steps_left::<R>(grid, states[0]));
    let is_on_shortest_solution = |state, played: usize| {
        find_steps_left::<R>(grid, state).map(|left| left as usize + played)
            == fewest.map(|fewest| fewest as usize)
    };
    let mistake = (0..steps).find(|&index| !is_on_shortest_solution(states[index + 1], index + 1));
    let verdict = match (parsed, end) {
        (Err(letter), _) => Verdict::Invalid(letter),
        (_, reference::Verdict::Fell) => Verdict::Fell,
        (_, reference::Verdict::InProgress) => Verdict::Unfinished,
        _ if steps < letters.len() => Verdict::ExtraMoves,
        _ if steps > max_steps as usize => Verdict::OverLimit,
        _ if steps > fewest.unwrap() as usize => Verdict::Longer,
        _ => Verdict::Shortest,
    };
    assert_eq!(
        (
            &grade.verdict,
            grade.steps,
            grade.steps_left,
            grade.first_mistake.map(|mistake| mistake.index)
        ),
        (&verdict, steps, find_steps_left::<R>(grid, states[steps]), mistake),
        "{letters} on {grid:#?}"
    );
    if let Some(gridstep::Mistake { index, better_move }) = grade.first_mistake {
        let better = R::step(grid, states[index], better_move.to_string().parse().unwrap());
        assert!(is_on_shortest_solution(better, index + 1), "{letters} on {grid:#?}");
    }
}

/// Grades some attempts on each of `count` grids, which must produce all seven verdicts.
fn check_many<P: Puzzle, R: Rules>(count: u64, generate: impl Fn(&mut Rng) -> Vec<String>) {
    let (mut verdicts, cancel) = (HashSet::new(), Cancel::default());
    for mut rng in (0..count).map(Rng::with_seed) {
        let grid = generate(&mut rng);
        let puzzle = P::from_rows(&grid).unwrap();
        let mut grader = Grader::new(&puzzle, &cancel).unwrap();
        assert_eq!(grader.fewest_steps(), R::find_min_steps(&grid, R::start(&grid)), "{grid:#?}");
        for _ in 0..8 {
            let letters = generate_attempt(&puzzle, &mut rng);
            let max_steps = grader.fewest_steps().unwrap_or(1) - 1 + rng.u32(..6);
            let grade = grader.grade(&letters, max_steps).unwrap();
            check_grade::<R>(&grid, &letters, max_steps, &grade);
            verdicts.insert(discriminant(&grade.verdict));
        }
    }
    assert_eq!(verdicts.len(), 7);
}

#[test]
fn small_maps() {
    check_many::<BoxDelivery, BoxRules>(800, generate_small_map);
}

#[test]
fn maps_of_many_tiles() {
    check_many::<BoxDelivery, BoxRules>(40, |rng| {
        Terrain::noise(rng.usize(15..40), rng.usize(15..40), 0.25, rng)
            .scatter(b"233", rng)
            .to_map()
    });
}

#[test]
fn small_boards() {
    check_many::<TwoCoins, CoinRules>(800, generate_small_board);
}

#[test]
fn tied_boards() {
    cov_mark::check!(tie_searched_for_a_grade);
    check_many::<TwoCoins, CoinRules>(300, |rng| {
        if rng.u8(..8) == 0 {
            generate_twin_mazes(rng.usize(5..12), rng)
        } else {
            generate_small_twins(rng)
        }
    });
}

#[test]
fn a_mistake_is_found_far_into_a_long_attempt() {
    let (map, cancel) = (Terrain::winding(240).mark_corners(1).to_map(), Cancel::default());
    let puzzle = BoxDelivery::from_rows(&map).unwrap();
    let solution = puzzle.solve(Search { include_moves: true, ..Search::default() }).unwrap();
    let best = solution.moves().unwrap();
    let attempt = [&best[..100_000], &[best[99_999].opposite()], &best[99_999..]].concat();
    let grade = Grader::new(&puzzle, &cancel).unwrap().grade(&Move::spell(attempt), u32::MAX);
    let first_mistake = Some(gridstep::Mistake { index: 100_000, better_move: best[100_000] });
    let (verdict, steps) = (Verdict::Longer, best.len() + 2);
    assert_eq!(grade, Ok(Grade { verdict, steps, steps_left: Some(0), first_mistake }));
}

/// Each attempt ends at a different position, and there are more of them than the graph holds.
#[test]
fn grades_are_right_while_the_state_graph_fills_and_is_cleared() {
    cov_mark::check!(state_graph_was_cleared);
    let (rng, cancel) = (&mut Rng::with_seed(0), Cancel::default());
    let grid = generate_far_door(28, rng);
    let puzzle = TwoCoins::from_rows(&grid).unwrap();
    let nodes = positions(&puzzle, u32::MAX, &cancel).unwrap();
    // The nodes are in breadth-first order, so each is first reached from an earlier one.
    let mut attempts = vec![String::new()];
    for (index, node) in nodes.iter().enumerate() {
        for direction in Move::ALL {
            if node.next(direction).is_some_and(|next| next as usize == attempts.len()) {
                attempts.push(format!("{}{direction}", attempts[index]));
            }
        }
    }
    let mut cases: Vec<_> = attempts.iter().zip(&nodes).collect();
    rng.shuffle(&mut cases);
    let mut grader = Grader::new(&puzzle, &cancel).unwrap();
    for (index, (letters, node)) in cases.into_iter().enumerate() {
        let grade = grader.grade(letters, u32::MAX).unwrap();
        assert_eq!((grade.steps, grade.steps_left), (letters.len(), node.steps_left));
        if index % 10_000 == 0 {
            check_grade::<CoinRules>(&grid, letters, u32::MAX, &grade);
        }
    }
}

#[test]
fn attempts_along_a_tied_solution_need_only_the_first_search() {
    let (puzzle, cancel) = (TwoCoins::from_rows(generate_shaft(40)).unwrap(), Cancel::default());
    let solution = puzzle.solve(Search { include_moves: true, ..Search::default() }).unwrap();
    let moves = solution.moves().unwrap();
    cov_mark::check_count!(tie_searched_for_a_grade, 1);
    let mut grader = Grader::new(&puzzle, &cancel).unwrap();
    for length in (0..=moves.len()).rev() {
        let grade = grader.grade_moves(&moves[..length], u32::MAX).unwrap();
        let steps_left = u32::try_from(moves.len() - length).ok();
        assert_eq!((grade.steps_left, grade.first_mistake), (steps_left, None));
    }
}
