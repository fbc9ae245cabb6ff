//! An exact set of pairs of cell indices, in little more than a bit for each.
//!
//! Coins keep their offset until a wall blocks one, so the pairs that a search visits lie close
//! together at few offsets. For each offset, the set has a bitmap of the first coin's cells, in
//! blocks that are allocated on demand.

use foldhash::HashMap;

use super::distances::CellIndex;

const BLOCK_ROWS: u32 = 16;
const BLOCK_COLUMNS: u32 = u32::BITS;
/// A block, and its entry in the hash table during a resize.
const BYTES_PER_BLOCK: usize = 128;

pub struct PairSet {
    /// Keyed by the offset and the block's first cell index.
    blocks: HashMap<u64, Box<[u32; BLOCK_ROWS as usize]>>,
    /// The length of a row, with the border.
    width: u32,
}

impl PairSet {
    pub fn new(width: u32) -> Self {
        Self { blocks: HashMap::default(), width }
    }

    /// Returns whether the pair is new.
    #[inline]
    pub fn insert(&mut self, [first, second]: [CellIndex; 2]) -> bool {
        let (row, column) = (first / self.width % BLOCK_ROWS, first % self.width % BLOCK_COLUMNS);
        let (offset, corner) = (second.wrapping_sub(first), first - row * self.width - column);
        let block = self.blocks.entry(u64::from(offset) << CellIndex::BITS | u64::from(corner));
        let (bits, bit) = (&mut block.or_default()[row as usize], 1 << column);
        std::mem::replace(bits, *bits | bit) & bit == 0
    }

    pub fn size_in_bytes(&self) -> usize {
        self.blocks.len() * BYTES_PER_BLOCK
    }
}
