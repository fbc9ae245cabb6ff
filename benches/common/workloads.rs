//! The inputs on which gridstep is compared with its peers.

use fastrand::Rng;

use crate::support::grids::{
    Terrain, generate_far_door, generate_hidden_door, generate_shaft, generate_twin_mazes,
    generate_twin_rooms,
};

pub struct Workload {
    pub name: &'static str,
    pub is_box: bool,
    pub grid: Vec<String>,
}

pub fn generate_field(rows: usize, columns: usize, holes: f64, rng: &mut Rng) -> Terrain {
    Terrain::noise(rows, columns, holes, rng).mark_corners(6)
}

/// A maze of wide corridors, with a coin in two corners and a door in a third.
pub fn generate_winding_rooms(side: usize, rng: &mut Rng) -> Vec<String> {
    let mut rooms = Terrain::maze(side - 2, 14, 2, rng).mark_corners(1).add_border_walls();
    rooms.fill(0, rooms.size().1 - 2, 1, 1, b'1');
    rooms.to_board()
}

pub fn generate_all(rng: &mut Rng) -> Vec<Workload> {
    let mut chasm = generate_field(500, 500, 0.1, rng);
    chasm.fill(250, 0, 4, 500, b'0');
    let add_markers = |mut terrain: Terrain, markers: &[(usize, usize, u8)]| {
        for &(row, column, marker) in markers {
            terrain.fill(row, column, 1, 1, marker);
        }
        terrain
    };
    let mut open = || Terrain::noise(1000, 1000, 0.0, rng);
    let near = add_markers(open(), &[(500, 500, b'2'), (500, 516, b'3')]);
    let straight = add_markers(open(), &[(0, 0, b'2'), (996, 996, b'3')]);
    let scattered = add_markers(open(), &[(500, 500, b'2'), (20, 21, b'3'), (981, 980, b'3')]);
    let (mut fenced, mut island) = (open(), open());
    fenced.fill(400, 500, 200, 4, b'0');
    let fenced = add_markers(fenced, &[(500, 400, b'2'), (500, 600, b'3')]);
    island.fill(890, 890, 20, 20, b'0');
    let island = add_markers(island, &[(0, 0, b'2'), (900, 900, b'3')]);
    let maps = [
        ("20% holes, 500²", generate_field(500, 500, 0.2, rng)),
        ("40% holes, 500²", generate_field(500, 500, 0.4, rng)),
        ("40% holes, 1600²", generate_field(1600, 1600, 0.4, rng)),
        ("unsolvable, 500²", chasm),
        ("city blocks, 1000²", Terrain::blocks(1000, 30, rng).mark_corners(60)),
        ("wide maze, 1000²", Terrain::maze(1000, 12, 4, rng).mark_corners(1)),
        ("narrow maze, 1000²", Terrain::maze(1000, 1, 3, rng).mark_corners(1)),
        ("one corridor, 1000²", Terrain::winding(250).mark_corners(1)),
        ("strip, 12×20000", generate_field(12, 20_000, 0.1, rng)),
        ("goal 8 moves away, 1000²", near),
        ("no holes, no wasted move, 1000²", straight),
        ("no holes, opposite goals, 1000²", scattered),
        ("no holes, a fence in the way, 1000²", fenced),
        ("no holes, goal on an island, 1000²", island),
    ];
    // Its doors lead into a large room of their own, so neither side's search ends early.
    let mut walled_off = Terrain::noise(998, 998, 0.15, rng).add_border_walls();
    walled_off.fill(1, 1, 4, 4, b'1');
    walled_off.fill(1, 1, 1, 2, b'2');
    walled_off.fill(800, 0, 1, 1000, b'0');
    walled_off.fill(990, 500, 10, 10, b'1');
    let boards = [
        ("far door, 20²", generate_far_door(20, rng)),
        ("far door, 64²", generate_far_door(64, rng)),
        ("far door, 1000²", generate_far_door(1000, rng)),
        ("hidden door, 1000²", generate_hidden_door(1000, rng)),
        ("unsolvable, 1000²", walled_off.to_board()),
        ("winding rooms, 1000²", generate_winding_rooms(1000, rng)),
        ("twin mazes, 1000×500", generate_twin_mazes(497, rng)),
        ("twin rooms, 1000×500", generate_twin_rooms(1000, 500, rng)),
        ("tied at every offset, 1200×400", generate_shaft(400)),
    ];
    let maps = maps.map(|(name, terrain)| Workload { name, is_box: true, grid: terrain.to_map() });
    let boards = boards.map(|(name, grid)| Workload { name, is_box: false, grid });
    maps.into_iter().chain(boards).collect()
}
