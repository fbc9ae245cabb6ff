//! Seeded grid generators. Terrain is built from `0` and `1`, then converted to a map or a board.

use fastrand::Rng;

#[derive(Clone)]
pub struct Terrain(Vec<Vec<u8>>);

impl Terrain {
    pub fn noise(rows: usize, columns: usize, blocked: f64, rng: &mut Rng) -> Self {
        let mut cell = || if rng.f64() < blocked { b'0' } else { b'1' };
        Self((0..rows).map(|_| (0..columns).map(|_| cell()).collect()).collect())
    }

    /// Open ground with solid blocks up to `block` cells across, like a city.
    pub fn blocks(side: usize, block: usize, rng: &mut Rng) -> Self {
        let mut terrain = Self::noise(side, side, 0.0, rng);
        for _ in 0..2 * side * side / (block * block) {
            let (top, left) = (rng.usize(..side), rng.usize(..side));
            terrain.fill(top, left, rng.usize(1..=block), rng.usize(1..=block), b'0');
        }
        terrain
    }

    /// A perfect maze, with a room in the top left corner.
    pub fn maze(side: usize, corridor: usize, wall: usize, rng: &mut Rng) -> Self {
        let pitch = corridor + wall;
        let rooms = (side + wall) / pitch;
        let mut terrain = Self(vec![vec![b'0'; rooms * pitch - wall]; rooms * pitch - wall]);
        let mut stack = vec![(0_usize, 0_usize)];
        while let Some(&(row, column)) = stack.last() {
            let mut neighbours = [
                (row + 1, column),
                (row.wrapping_sub(1), column),
                (row, column + 1),
                (row, column.wrapping_sub(1)),
            ];
            rng.shuffle(&mut neighbours);
            let is_new = |&(r, c): &(usize, usize)| {
                r.max(c) < rooms && terrain.0[r * pitch][c * pitch] == b'0'
            };
            if let Some((r, c)) = neighbours.into_iter().find(is_new) {
                let (rows, columns) = (row.abs_diff(r) * pitch, column.abs_diff(c) * pitch);
                terrain.fill(
                    row.min(r) * pitch,
                    column.min(c) * pitch,
                    rows + corridor,
                    columns + corridor,
                    b'1',
                );
                stack.push((r, c));
            } else {
                stack.pop();
            }
        }
        terrain
    }

    /// One corridor that folds back and forth, `4 * turns + 1` cells on a side.
    pub fn winding(turns: usize) -> Self {
        let side = 4 * turns + 1;
        let mut terrain = Self(vec![vec![b'0'; side]; side]);
        for turn in 0..=turns {
            terrain.fill(4 * turn, 0, 1, side, b'1');
            terrain.fill(4 * turn, if turn % 2 == 0 { side - 1 } else { 0 }, 4, 1, b'1');
        }
        terrain
    }

    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0[0].len())
    }

    pub fn fill(&mut self, top: usize, left: usize, rows: usize, columns: usize, cell: u8) {
        for row in self.0.iter_mut().skip(top).take(rows) {
            row.iter_mut().skip(left).take(columns).for_each(|old| *old = cell);
        }
    }

    /// Puts each marker (a start or a goal) on a random cell that has none.
    pub fn scatter(mut self, markers: &[u8], rng: &mut Rng) -> Self {
        let (rows, columns) = self.size();
        for &marker in markers {
            let mut candidates =
                std::iter::repeat_with(|| (rng.usize(..rows), rng.usize(..columns)));
            let (row, column) = candidates.find(|&(r, c)| self.0[r][c] < b'2').expect("it repeats");
            self.0[row][column] = marker;
        }
        self
    }

    /// Marks opposite corners as start and goal, each in an open square of side `open_side`.
    pub fn mark_corners(mut self, open_side: usize) -> Self {
        let (rows, columns) = self.size();
        self.fill(0, 0, open_side, open_side, b'1');
        self.fill(rows - open_side, columns - open_side, open_side, open_side, b'1');
        (self.0[0][0], self.0[rows - 1][columns - 1]) = (b'2', b'3');
        self
    }

    pub fn add_border_walls(self) -> Self {
        let wall = vec![b'0'; self.size().1 + 2];
        let inside = self.0.iter().map(|row| [b"0", row.as_slice(), b"0"].concat());
        Self([wall.clone()].into_iter().chain(inside).chain([wall]).collect())
    }

    /// Opens a random cell of the edge.
    pub fn add_random_exit(mut self, rng: &mut Rng) -> Self {
        let (rows, columns) = self.size();
        let (row, column) = (rng.usize(..rows), rng.usize(..columns));
        let exits = [(0, column), (rows - 1, column), (row, 0), (row, columns - 1)];
        let (row, column) = exits[rng.usize(..4)];
        self.0[row][column] = self.0[row][column].max(b'1');
        self
    }

    /// Toggles `flip_count` random cells between open and blocked, skipping the markers.
    pub fn flip_random_cells(mut self, flip_count: usize, rng: &mut Rng) -> Self {
        let (rows, columns) = self.size();
        for _ in 0..flip_count {
            let cell = &mut self.0[rng.usize(..rows)][rng.usize(..columns)];
            *cell ^= u8::from(*cell < b'2');
        }
        self
    }

    pub fn mirror(mut self) -> Self {
        self.0.iter_mut().for_each(|row| row.reverse());
        self
    }

    pub fn above(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
    }

    pub fn beside(self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(left, right)| [&left[..], right].concat()).collect())
    }

    /// An H-tree of corridors, whose leaves are goals and are equally far from the start at its
    /// centre. No shape makes a wider frontier.
    pub fn h_tree(depth: u32) -> Self {
        let side = (4 << depth) + 1;
        let mut terrain = Self(vec![vec![b'0'; side]; side]);
        let mut leaves = vec![(side / 2, side / 2)];
        for branch_length in (2..=depth).rev().map(|power| 1 << power) {
            for (row, column) in std::mem::take(&mut leaves) {
                terrain.fill(row, column - branch_length, 1, 2 * branch_length + 1, b'1');
                for column in [column - branch_length, column + branch_length] {
                    terrain.fill(row - branch_length, column, 2 * branch_length + 1, 1, b'1');
                    leaves.extend([(row - branch_length, column), (row + branch_length, column)]);
                }
            }
        }
        for (row, column) in leaves {
            terrain.0[row][column] = b'3';
        }
        terrain.0[side / 2][side / 2] = b'2';
        terrain
    }

    pub fn to_map(&self) -> Vec<String> {
        self.0.iter().map(|row| row.iter().copied().map(char::from).collect()).collect()
    }

    /// The start and goal both become coins.
    pub fn to_board(&self) -> Vec<String> {
        let cell = |&digit: &u8| ['#', '.', 'o', 'o'][usize::from(digit - b'0')];
        self.0.iter().map(|row| row.iter().map(cell).collect()).collect()
    }
}

/// A board whose only door is in the top right corner, far from both coins.
pub fn generate_far_door(side: usize, rng: &mut Rng) -> Vec<String> {
    let mut terrain =
        Terrain::noise(side - 2, side - 2, 0.15, rng).mark_corners(4).add_border_walls();
    terrain.fill(1, side - 5, 4, 4, b'1');
    terrain.fill(0, side - 2, 1, 1, b'1');
    terrain.to_board()
}

/// The door is beside the coins, but the path to it starts in the far corner, so a search must
/// cover the whole board.
pub fn generate_hidden_door(side: usize, rng: &mut Rng) -> Vec<String> {
    let mut terrain = Terrain::noise(side - 2, side - 2, 0.15, rng).add_border_walls();
    terrain.fill(3, 1, 4, 4, b'1');
    terrain.fill(3, 1, 1, 2, b'2');
    terrain.fill(2, 1, 1, side, b'0');
    terrain.fill(2, side - 3, side, 1, b'0');
    terrain.fill(1, 0, 1, side - 1, b'1');
    terrain.fill(1, side - 2, side - 2, 1, b'1');
    terrain.fill(side - 6, side - 6, 5, 5, b'1');
    terrain.to_board()
}

/// A coin in each of two copies of a maze. Only the upper one has a door, at its far end.
pub fn generate_twin_mazes(side: usize, rng: &mut Rng) -> Vec<String> {
    let mut maze = Terrain::maze(side, 1, 1, rng).add_border_walls();
    maze.fill(1, 1, 1, 1, b'2');
    let (lower, (rows, columns)) = (maze.to_board(), maze.size());
    maze.fill(rows - 2, columns - 1, 1, 1, b'1');
    [maze.to_board(), lower].concat()
}

/// Two copies of one room, doors included, so the coins move in lockstep. They differ by one far
/// wall.
pub fn generate_twin_rooms(rows: usize, columns: usize, rng: &mut Rng) -> Vec<String> {
    let mut upper =
        Terrain::noise(rows / 2 - 2, columns - 2, 0.15, rng).mark_corners(4).add_border_walls();
    upper.fill(1, columns - 5, 4, 4, b'1');
    upper.fill(1, columns - 1, 1, 1, b'1');
    upper.fill(rows / 2 - 2, columns - 2, 1, 1, b'1');
    let mut lower = upper.clone();
    lower.fill(rows / 2 - 3, columns - 3, 1, 1, b'0');
    upper.above(lower).to_board()
}

/// Coins far apart in one row of a shaft that is open at the top. They stay tied at every offset
/// that its sides can reduce theirs to, until one far wall makes them diverge. So the pairs far
/// outnumber the cells.
pub fn generate_shaft(side: usize) -> Vec<String> {
    let mut terrain =
        Terrain::noise(3 * side, side, 0.0, &mut Rng::with_seed(0)).add_border_walls();
    terrain.fill(0, 1, 1, side, b'1');
    terrain.fill(1, 1, 1, 1, b'2');
    terrain.fill(1, side, 1, 1, b'2');
    terrain.fill(3 * side, side / 2, 1, 1, b'0');
    terrain.to_board()
}

/// An empty room with no top wall. The coins are `offset` apart in one row, and only one wall in
/// the bottom row can break their tie.
pub fn generate_open_top(rows: usize, columns: usize, offset: usize) -> Vec<String> {
    let mut terrain =
        Terrain::noise(rows - 2, columns - 2, 0.0, &mut Rng::with_seed(0)).add_border_walls();
    terrain.fill(0, 1, 1, columns - 2, b'1');
    terrain.fill(rows / 3, 1, 1, 1, b'2');
    terrain.fill(rows / 3, 1 + offset, 1, 1, b'2');
    terrain.fill(rows - 2, columns / 3, 1, 1, b'0');
    terrain.to_board()
}

/// Two empty rooms side by side, each with a door, that differ by one far wall. Their pairs at one
/// depth form a long diagonal.
pub fn generate_empty_twins(rows: usize, columns: usize) -> Vec<String> {
    let width = columns / 2;
    let mut right =
        Terrain::noise(rows - 2, width - 2, 0.0, &mut Rng::with_seed(0)).add_border_walls();
    right.fill(0, 1, 1, 1, b'1');
    right.fill(2, width - 2, 1, 1, b'2');
    let mut left = right.clone();
    left.fill(rows - 3, width - 4, 1, 1, b'0');
    left.beside(&right).to_board()
}
