//! The characters of each puzzle's grids. They are defined together so that a grid sent to the
//! wrong puzzle can be detected.

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 32_768;

/// Every cell but a `blocked` one is open.
#[derive(Debug, PartialEq, Eq)]
pub struct Legend {
    /// The puzzle's name in paths and commands, and in prose.
    pub name: &'static str,
    pub title: &'static str,
    pub blocked: u8,
    pub free: u8,
    /// If the puzzle has goals, a grid needs at least one.
    pub goal: Option<u8>,
    /// Where a piece starts. A letter may be of either case.
    pub piece: u8,
    pub piece_count: usize,
    /// The rule on pieces, and the list of cells, as error messages give them.
    pub piece_rule: &'static str,
    pub cells: &'static str,
}

impl Legend {
    pub const BOX_DELIVERY: &Self = &Self {
        name: "box-delivery",
        title: "Box Delivery",
        blocked: b'0',
        free: b'1',
        goal: Some(b'3'),
        piece: b'2',
        piece_count: 1,
        piece_rule: "the grid needs exactly one start (2)",
        cells: "0 (hole), 1 (ground), 2 (start) and 3 (goal)",
    };

    pub const TWO_COINS: &Self = &Self {
        name: "two-coins",
        title: "Two Coins",
        blocked: b'#',
        free: b'.',
        goal: None,
        piece: b'o',
        piece_count: 2,
        piece_rule: "the grid needs exactly two coins (o)",
        cells: ". (empty), # (wall) and o (coin)",
    };

    #[inline]
    pub fn is_valid_cell(&self, cell: u8) -> bool {
        self.is_free_or_blocked(cell)
            || cell.to_ascii_lowercase() == self.piece
            || Some(cell) == self.goal
    }

    /// Whether a row starts with adjacent cells, which makes any separator in it an error.
    #[inline]
    pub(super) fn is_unseparated(&self, row: &[u8]) -> bool {
        row.iter().take(2).all(|&cell| self.is_valid_cell(cell))
    }

    /// Branchless, since a branch between the two would be mispredicted half of the time.
    #[inline(always)]
    pub(super) fn is_free_or_blocked(&self, cell: u8) -> bool {
        (cell ^ self.blocked).min(cell ^ self.free) == 0
    }

    /// The legend that has all of these cells.
    pub fn detect(cells: &[u8]) -> Option<&'static Self> {
        let has_all = |legend: &&Self| cells.iter().all(|&cell| legend.is_valid_cell(cell));
        [Self::BOX_DELIVERY, Self::TWO_COINS].into_iter().find(has_all)
    }
}
