//! Compares a solver with the reference, and generates the grids to compare them on.

use fastrand::Rng;
use gridstep::{Cancel, Move, Outcome, Position, Puzzle, Search, Solution};

use crate::grids::Terrain;
use crate::reference::{Coordinates, Rules, Verdict};

/// Brute force is fast up to this length.
const MAX_BRUTE_FORCE_STEPS: u32 = 7;

/// The fewest moves, and the number of solutions with that many.
pub type StepsAndCount = Option<(u32, u32)>;

/// Checks a solve from the start, then a random game and a solve from where it stops.
pub fn check<P: Puzzle, R: Rules>(grid: &[String], rng: &mut Rng) -> StepsAndCount {
    let puzzle = P::from_rows(grid).unwrap();
    assert_eq!(puzzle.rows().collect::<Vec<_>>(), grid);
    let result = check_solve::<P, R>(grid, puzzle.start(), R::start(grid));

    let moves: Vec<_> = (0..rng.usize(1..6)).map(|_| Move::ALL[rng.usize(..4)]).collect();
    let letters = Move::spell(moves.clone());
    let (states, verdict) = R::play(grid, R::start(grid), &letters);
    let mut position = puzzle.start();
    for (move_count, direction) in (1..).zip(moves) {
        position = position.play(direction);
        assert_eq!(
            list_cells(position),
            R::cells(states[move_count.min(states.len() - 1)]),
            "{letters} on {grid:#?}"
        );
    }
    match (position.outcome(), verdict) {
        (Outcome::InProgress, Verdict::InProgress) => {
            check_solve::<P, R>(grid, position, states[states.len() - 1]);
        }
        (Outcome::Solved, Verdict::Solved) | (Outcome::Fell, Verdict::Fell) => {}
        mismatch => unreachable!("{mismatch:?} after {letters} on {grid:#?}"),
    }
    result
}

pub fn list_cells(position: Position<impl Puzzle>) -> Vec<Coordinates> {
    position.cells().map(|cell| (cell.row, cell.column)).collect()
}

fn check_solve<P: Puzzle, R: Rules>(
    grid: &[String],
    position: Position<P>,
    state: R::State,
) -> StepsAndCount {
    let solve = |max_steps, include_moves, include_solution_count| {
        let search = Search { max_steps, include_moves, include_solution_count };
        position.solve(search, &Cancel::default()).unwrap()
    };
    let Some(steps) = R::find_min_steps(grid, state) else {
        let sufficient_limit = u32::try_from(3 * grid.len() * grid[0].len()).unwrap();
        for (limit, include_count) in
            [(sufficient_limit, false), (Search::UNLIMITED, false), (u32::MAX, true)]
        {
            assert_eq!(solve(limit, true, include_count), Solution::Unsolvable, "{grid:#?}");
        }
        assert_eq!(solve(5, false, false).steps(), None, "{grid:#?}");
        return None;
    };
    let count = R::count_solutions(grid, state);
    if steps <= MAX_BRUTE_FORCE_STEPS {
        assert_eq!(R::count_by_brute_force(grid, state, steps), count);
    }
    let count = count.min(Solution::MAX_COUNT.into()).try_into().unwrap();

    for (limit, include_count) in
        [(0, false), (steps / 2, false), (steps - 1, false), (steps - 1, true)]
    {
        assert_eq!(
            solve(limit, false, include_count),
            Solution::LimitReached,
            "within {limit} on {grid:#?}"
        );
    }
    for limit in [steps, steps + 1, Search::UNLIMITED] {
        assert_eq!(
            solve(limit, false, false),
            Solution::Solved { steps, moves: None, count: None },
            "{grid:#?}"
        );
        for include_count in [false, true] {
            let Solution::Solved { moves: Some(moves), count: actual_count, .. } =
                solve(limit, true, include_count)
            else {
                unreachable!("no moves within {limit} on {grid:#?}");
            };
            let letters = Move::spell(moves);
            let (states, verdict) = R::play(grid, state, &letters);
            let lengths = [letters.len(), states.len() - 1];
            let expected = (Verdict::Solved, [steps as usize; 2], include_count.then_some(count));
            assert_eq!((verdict, lengths, actual_count), expected, "within {limit} on {grid:#?}");
        }
    }
    Some((steps, count))
}

/// Checks `count` grids, that over a fifth are solvable, and that the longest solution has at least
/// `min_longest_steps`. Returns the largest number of solutions.
pub fn check_many<P: Puzzle, R: Rules>(
    count: u64,
    min_longest_steps: u32,
    generate: impl Fn(&mut Rng) -> Vec<String>,
) -> u32 {
    let check_seed = |seed| {
        let mut rng = Rng::with_seed(seed);
        check::<P, R>(&generate(&mut rng), &mut rng)
    };
    let (steps, counts): (Vec<u32>, Vec<u32>) = (0..count).filter_map(check_seed).unzip();
    assert!(steps.len() as u64 > count / 5, "only {} were solvable", steps.len());
    assert!(steps.iter().max() >= Some(&min_longest_steps), "{:?}", steps.iter().max());
    counts.into_iter().max().unwrap()
}

/// Noise whose sides are near the edges of tiles.
pub fn generate_tile_edge_terrain(rng: &mut Rng, max_blocked_ratio: f64) -> Terrain {
    const SIDES: [usize; 9] = [1, 2, 3, 7, 8, 9, 63, 64, 65];
    let rows = SIDES[rng.usize(..SIDES.len())];
    let columns = SIDES[rng.usize(usize::from(rows == 1)..SIDES.len())];
    Terrain::noise(rows, columns, rng.f64() * max_blocked_ratio, rng)
}

/// Terrain of several kinds, square or oblong, that is wide enough for the beam searches to run.
pub fn generate_beam_terrain(rng: &mut Rng) -> Terrain {
    let (short, long) = (rng.usize(96..130), rng.usize(96..260));
    let (rows, columns) = if rng.bool() { (short, long) } else { (long, short) };
    match rng.u8(..4) {
        0 => Terrain::noise(rows, columns, rng.f64() * 0.1, rng),
        1 => Terrain::noise(rows, columns, rng.f64() * 0.6, rng),
        2 => Terrain::blocks(short + 20, rng.usize(5..40), rng),
        _ => Terrain::maze(short + 30, rng.usize(1..12), rng.usize(1..5), rng),
    }
}

pub fn add_exits(terrain: Terrain, exit_count: u8, rng: &mut Rng) -> Terrain {
    (0..exit_count).fold(terrain.add_border_walls(), |terrain, _| terrain.add_random_exit(rng))
}

/// Twin or mirrored rooms with a cell or two changed, where coins are often tied.
pub fn generate_small_twins(rng: &mut Rng) -> Vec<String> {
    let inside = Terrain::noise(rng.usize(1..11), rng.usize(1..11), rng.f64() * 0.35, rng);
    let room = add_exits(inside.scatter(b"2", rng), rng.u8(1..4), rng);
    let twin = if rng.u8(..3) == 0 { room.clone().mirror() } else { room.clone() };
    let twin = twin.flip_random_cells(rng.usize(..3), rng);
    if rng.bool() { room.above(twin) } else { room.beside(&twin) }.to_board()
}

/// Noise with one goal or several.
pub fn generate_small_map(rng: &mut Rng) -> Vec<String> {
    let terrain = Terrain::noise(rng.usize(1..12), rng.usize(5..12), rng.f64() * 0.7, rng);
    terrain.scatter(pick_start_and_goals(rng), rng).to_map()
}

pub fn pick_start_and_goals(rng: &mut Rng) -> &'static [u8] {
    &b"23333"[..[2, 2, 3, 5][rng.usize(..4)]]
}

pub fn generate_small_board(rng: &mut Rng) -> Vec<String> {
    let terrain = Terrain::noise(rng.usize(1..10), rng.usize(2..10), rng.f64() * 0.6, rng);
    terrain.scatter(b"22", rng).to_board()
}
