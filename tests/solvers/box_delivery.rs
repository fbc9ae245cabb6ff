//! `cov_mark::check!` fails a test whose grids no longer reach the branch that it names.

use fastrand::Rng;
use gridstep::{BoxDelivery, Solution};

use crate::check::{
    self, StepsAndCount, generate_beam_terrain, generate_small_map, generate_tile_edge_terrain,
    pick_start_and_goals,
};
use crate::grids::Terrain;
use crate::reference::BoxRules;

fn check_many(count: u64, min_longest_steps: u32, generate: impl Fn(&mut Rng) -> Terrain) -> u32 {
    check::check_many::<BoxDelivery, BoxRules>(count, min_longest_steps, |rng| {
        generate(rng).to_map()
    })
}

fn check_one(terrain: &Terrain) -> StepsAndCount {
    check::check::<BoxDelivery, BoxRules>(&terrain.to_map(), &mut Rng::with_seed(0))
}

#[test]
fn matches_reference_on_small_maps() {
    check::check_many::<BoxDelivery, BoxRules>(6000, 15, generate_small_map);
}

#[test]
fn matches_reference_at_tile_edges() {
    check_many(800, 40, |rng| generate_tile_edge_terrain(rng, 0.6).scatter(b"23", rng));
}

#[test]
fn matches_reference_with_beam_search() {
    cov_mark::check!(beam_search_met_lower_bound);
    cov_mark::check!(exact_pass_confirmed_incumbent);
    cov_mark::check!(exact_pass_improved_incumbent);
    cov_mark::check!(goals_disconnected);
    cov_mark::check!(cost_bound_raised);
    let max_count = check_many(300, 200, |rng| {
        generate_beam_terrain(rng).scatter(pick_start_and_goals(rng), rng)
    });
    assert_eq!(max_count, Solution::MAX_COUNT);
}

/// Several goals in one tile, or across a tile's edge, give goal bounds larger than one cell.
#[test]
fn matches_reference_with_clustered_goals() {
    cov_mark::check!(beam_search_met_lower_bound);
    cov_mark::check!(exact_pass_confirmed_incumbent);
    check_many(150, 100, |rng| {
        let mut terrain = generate_beam_terrain(rng);
        let (rows, columns) = terrain.size();
        let (top, left) = (rng.usize(..rows - 10), rng.usize(..columns - 10));
        for _ in 0..rng.u8(2..8) {
            terrain.fill(top + rng.usize(..10), left + rng.usize(..10), 1, rng.usize(1..3), b'3');
        }
        terrain.scatter(b"2", rng)
    });
}

/// The goal is near, but in a dead end whose entrance is far, so many states around the start are
/// deferred.
#[test]
fn matches_reference_when_cost_bound_is_abandoned() {
    cov_mark::check!(cost_bound_abandoned);
    check_many(30, 70, |rng| {
        let mut terrain = Terrain::noise(136, 136, 0.35 + rng.f64() * 0.2, rng);
        terrain.fill(60, 50, 70, 14, b'0');
        terrain.fill(64, 54, 70, 6, b'1');
        terrain.fill(56, 56, 1, 1, b'2');
        terrain.fill(65, 56, 1, 1, b'3');
        terrain
    });
}

#[test]
fn solves_path_longer_than_u16_max() {
    assert!(check_one(&Terrain::winding(184).mark_corners(1)) > Some((65_535, 0)));
}

#[test]
fn counts_paths_to_every_goal() {
    assert!(check_one(&Terrain::h_tree(5)).unwrap().1 >= 256);
}

#[test]
fn solves_strips_of_max_side() {
    for (rows, columns) in [(1, 32_768), (32_768, 1)] {
        let strip = Terrain::noise(rows, columns, 0.0, &mut Rng::with_seed(0)).mark_corners(1);
        assert_eq!(check_one(&strip), Some((16_383, 1)));
    }
}
