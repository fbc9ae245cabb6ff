//! Every guarantee of a generated level, against the reference.

#[path = "../support/variety.rs"]
mod variety;

use std::assert_matches;
use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use gridstep::{
    BoxDelivery, Cancel, GenerateError, Level, LevelSpec, Move, PackLevel, PackSpec, Puzzle,
    TwoCoins, generate, generate_pack,
};

use crate::reference::{self, BoxRules, CoinRules, Rules, Verdict, find};
use variety::{count_solo_steps, normalize_solution};

fn generate_level<P: Puzzle>(spec: LevelSpec) -> Result<Level<P>, GenerateError> {
    generate(spec, &Cancel::default())
}

const fn create_square_spec(side: u32, steps: Option<u32>, seed: u32) -> LevelSpec {
    LevelSpec { rows: side, columns: side, steps, seed }
}

/// Returns the rows and the steps.
fn check_level<P: Puzzle + PartialEq, R: Rules>(spec: LevelSpec) -> (Vec<String>, u32) {
    let Level { puzzle, moves } =
        generate_level::<P>(spec).unwrap_or_else(|error| unreachable!("{spec:?}: {error}"));
    let grid: Vec<_> = puzzle.rows().collect();
    assert_eq!(P::from_rows(&grid).as_ref(), Ok(&puzzle));
    assert_eq!([grid.len(), grid[0].len()], [spec.rows, spec.columns].map(|side| side as usize));

    let (start, steps) = (R::start(&grid), u32::try_from(moves.len()).unwrap());
    assert_eq!(steps, spec.steps.unwrap_or(steps));
    assert_eq!(R::find_min_steps(&grid, start), Some(steps), "{grid:#?}");
    assert_eq!(R::count_solutions(&grid, start), 1, "{grid:#?}");
    let (path, verdict) = R::play(&grid, start, &Move::spell(moves));
    assert_eq!(verdict, Verdict::Solved, "{grid:#?}");

    let reachable = R::find_reachable_states(&grid);
    let touched: HashSet<_> = reachable.iter().copied().flat_map(R::cells).collect();
    let open = [find(&grid, '1'), find(&grid, '.')].concat();
    assert!(open.iter().all(|cell| touched.contains(cell)), "{grid:#?}");
    let is_off_path =
        |state| !path.contains(&state) && R::get_verdict(&grid, state) == Verdict::InProgress;
    assert!(reachable.into_iter().any(is_off_path), "{grid:#?}");
    (grid, steps)
}

fn check_map(spec: LevelSpec) -> u32 {
    let (map, steps) = check_level::<BoxDelivery, BoxRules>(spec);
    assert_eq!(find(&map, '3').len(), 1, "{map:#?}");
    steps
}

fn check_board(spec: LevelSpec) -> u32 {
    let (board, steps) = check_level::<TwoCoins, CoinRules>(spec);
    assert!(count_solo_steps(&board) < steps, "{board:#?}");
    steps
}

fn draw_spec(seed: u32, min_steps: u32) -> LevelSpec {
    let mut rng = Rng::with_seed(seed.into());
    let (rows, columns) = (rng.u32(7..20), rng.u32(7..20));
    LevelSpec { rows, columns, steps: Some(rng.u32(min_steps..=rows.min(columns) + 4)), seed }
}

#[test]
fn maps_meet_every_guarantee() {
    (0..300).for_each(|seed| _ = check_map(draw_spec(seed, 1)));
    check_map(create_square_spec(10, Some(50), 0));
    check_map(create_square_spec(64, Some(150), 0));
    check_map(LevelSpec { rows: 1, columns: 64, steps: Some(9), seed: 0 });
}

#[test]
fn boards_meet_every_guarantee() {
    (0..150).for_each(|seed| _ = check_board(draw_spec(seed, 2)));
    check_board(create_square_spec(10, Some(20), 0));
    check_board(create_square_spec(64, Some(12), 0));
    check_board(LevelSpec { rows: 64, columns: 3, steps: Some(6), seed: 0 });
}

#[test]
fn with_no_steps_a_level_is_long() {
    assert!(check_map(create_square_spec(10, None, 0)) >= 85);
    assert!(check_board(create_square_spec(10, None, 0)) >= 30);
}

#[test]
fn different_seeds_give_different_levels() {
    fn count_distinct_grids<P: Puzzle>() -> usize {
        let rows = |seed| {
            generate_level::<P>(create_square_spec(10, Some(8), seed))
                .unwrap()
                .puzzle
                .rows()
                .collect()
        };
        (0..50).map(rows).collect::<HashSet<String>>().len()
    }
    assert_eq!(
        [count_distinct_grids::<BoxDelivery>(), count_distinct_grids::<TwoCoins>()],
        [50, 50]
    );
}

/// Another machine must get these too. A release may change them, with a line in the changelog.
#[test]
fn a_seed_gives_one_level() {
    let (map, board) = (create_square_spec(6, Some(15), 7), create_square_spec(7, Some(9), 7));
    assert_eq!(
        check_level::<BoxDelivery, BoxRules>(map).0.join(" "),
        "111111 300111 000111 101110 012111 111101"
    );
    assert_eq!(
        check_level::<TwoCoins, CoinRules>(board).0.join(" "),
        "####### #o##o## #..#..# ##.##.# #..#..# #.#..## #.##.##"
    );
}

#[test]
fn coin_levels_have_varied_solutions() {
    for (side, steps, min_distinct_count) in
        [(7, 10, 50), (8, 10, 125), (10, 15, 185), (20, 10, 175)]
    {
        let (mut counts, mut near_exit_count) = (HashMap::<_, u32>::new(), 0);
        for seed in 1_000_000..1_000_200 {
            let Level { puzzle, moves } =
                generate_level::<TwoCoins>(create_square_spec(side, Some(steps), seed)).unwrap();
            *counts.entry(normalize_solution(&Move::spell(moves))).or_default() += 1;
            near_exit_count += u32::from(count_solo_steps(&puzzle.rows().collect::<Vec<_>>()) <= 2);
        }
        let (distinct_count, max_repeats) = (counts.len(), counts.into_values().max().unwrap());
        assert!(
            distinct_count >= min_distinct_count && max_repeats <= 30 && near_exit_count <= 80,
            "side {side}: {distinct_count} distinct, {max_repeats} repeats, {near_exit_count} near an exit"
        );
    }
}

/// Returns the error's `nearest_steps`.
fn check_no_level<P: Puzzle>(side: u32, steps: u32, expect_impossible: bool, advice: &str) -> u32 {
    let error = generate_level::<P>(create_square_spec(side, Some(steps), 0)).unwrap_err();
    let GenerateError::NoLevelFound { nearest_steps: Some(nearest_steps), is_impossible, .. } =
        error
    else {
        unreachable!("{error}")
    };
    assert_eq!(is_impossible, expect_impossible, "{error}");
    let expected = format!("length {nearest_steps}; ask for {advice}");
    assert!(error.to_string().ends_with(&expected), "{error}");
    nearest_steps
}

#[test]
fn an_unreachable_length_is_rejected_with_the_nearest_length() {
    // A 4×4 map has 32 positions.
    let advice = "fewer steps, a larger grid or another seed";
    let nearest_steps = check_no_level::<BoxDelivery>(4, 31, false, advice);
    check_map(create_square_spec(4, Some(nearest_steps), 0));
}

#[test]
fn counting_rules_out_a_length() {
    let advice = "fewer steps or a larger grid";
    for steps in [32, u32::MAX] {
        let nearest_steps = check_no_level::<BoxDelivery>(4, steps, true, advice);
        check_map(create_square_spec(4, Some(nearest_steps), 0));
    }
    check_no_level::<TwoCoins>(8, 65, true, advice);
    assert_eq!(check_no_level::<TwoCoins>(5, 1, true, "more steps"), 2);
    assert_eq!(check_no_level::<BoxDelivery>(5, 0, true, "more steps"), 1);
}

const fn create_pack_spec(min_steps: u32, max_steps: u32, count: u32) -> PackSpec {
    PackSpec { rows: 8, columns: 9, min_steps, max_steps, count, seed: count }
}

/// Returns the levels' lengths.
fn check_pack<P: Puzzle + PartialEq>(spec: PackSpec, check_spec: fn(LevelSpec) -> u32) -> Vec<u32> {
    let pack = generate_pack::<P>(spec, &Cancel::default()).unwrap();
    let solutions: HashSet<_> = pack
        .iter()
        .map(|entry| normalize_solution(&Move::spell(entry.level.moves.clone())))
        .collect();
    assert_eq!([pack.len(), solutions.len()], [spec.count as usize; 2], "{spec:?}");
    let check_entry = |PackLevel { level, seed }: PackLevel<P>| {
        let steps = u32::try_from(level.moves.len()).ok();
        let level_spec = LevelSpec { rows: spec.rows, columns: spec.columns, steps, seed };
        assert!(i32::try_from(seed).is_ok());
        assert_eq!(generate_level(level_spec), Ok(level));
        check_spec(level_spec)
    };
    let lengths: Vec<_> = pack.into_iter().map(check_entry).collect();
    let counts: Vec<_> = (spec.min_steps..=spec.max_steps)
        .map(|steps| lengths.iter().filter(|&&length| length == steps).count())
        .collect();
    assert!(lengths.is_sorted(), "{lengths:?}");
    assert_eq!(counts.iter().sum::<usize>(), lengths.len(), "{lengths:?}");
    assert!(counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1, "{lengths:?}");
    lengths
}

#[test]
fn packs_meet_every_guarantee() {
    let mut rng = Rng::with_seed(0);
    for _ in 0..8 {
        let min_steps = rng.u32(6..9);
        let spec = create_pack_spec(min_steps, min_steps + rng.u32(..6), rng.u32(1..16));
        check_pack::<BoxDelivery>(spec, check_map);
        check_pack::<TwoCoins>(spec, check_board);
    }
}

#[test]
fn a_small_pack_spans_its_range() {
    assert_eq!(check_pack::<BoxDelivery>(create_pack_spec(5, 20, 4), check_map), [5, 10, 15, 20]);
}

/// Apart from rotations and reflections, three moves that never undo one another are `RRR`, `RRD`,
/// `RDD`, `RDR` and `RDL`.
#[test]
fn a_pack_that_runs_out_reports_a_count_that_succeeds() {
    let spec = create_pack_spec(3, 4, 12);
    let error = generate_pack::<BoxDelivery>(spec, &Cancel::default()).unwrap_err();
    let GenerateError::TooFewLevels {
        steps: 3, found_count: count @ 3..=5, required_count: 6, ..
    } = error
    else {
        unreachable!("{error}")
    };
    check_pack::<BoxDelivery>(PackSpec { max_steps: 3, count, ..spec }, check_map);
}

#[test]
fn an_invalid_pack_is_rejected() {
    let get_error = |spec| generate_pack::<TwoCoins>(spec, &Cancel::default()).unwrap_err();
    assert_eq!(get_error(create_pack_spec(6, 5, 1)), GenerateError::BadStepRange);
    assert_eq!(
        get_error(PackSpec { rows: 65, ..create_pack_spec(5, 6, 1) }),
        GenerateError::BadSize
    );
    for spec in [create_pack_spec(1, 9, 1), create_pack_spec(9, u32::MAX, u32::MAX)] {
        assert_matches!(get_error(spec), GenerateError::NoLevelFound { is_impossible: true, .. });
    }
}

#[test]
fn an_invalid_or_too_small_size_is_rejected() {
    let expected = GenerateError::NoLevelFound {
        target_steps: None,
        nearest_steps: None,
        is_impossible: false,
    };
    assert_eq!(generate_level::<BoxDelivery>(create_square_spec(1, None, 0)), Err(expected));
    assert_eq!(generate_level::<TwoCoins>(create_square_spec(1, None, 0)), Err(expected));
    for (rows, columns) in [(0, 5), (5, 0), (65, 5), (5, u32::MAX)] {
        let spec = LevelSpec { rows, columns, steps: None, seed: 0 };
        assert_eq!(generate_level::<BoxDelivery>(spec), Err(GenerateError::BadSize));
    }
}

#[test]
fn the_search_stops_when_cancelled() {
    let cancel = Cancel::default();
    cancel.raise();
    assert_eq!(
        generate::<TwoCoins>(create_square_spec(64, None, 0), &cancel),
        Err(GenerateError::Cancelled)
    );
    let pack = generate_pack::<TwoCoins>(create_pack_spec(5, 9, 5), &cancel);
    assert_eq!(pack, Err(GenerateError::Cancelled));
}
