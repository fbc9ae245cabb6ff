//! An upper bound on an operation's memory, computed from the size of its body alone.
//! `tests/service/memory.rs` checks the bounds against the costliest bodies known.

pub const KIB: usize = 1 << 10;
pub const MIB: usize = 1 << 20;

/// The longest body of any small request. The judge's largest file is a quarter of it.
pub const MAX_SMALL_BODY_BYTES: usize = MIB;
/// The memory of any job, including a gzip decoder.
pub const BASE_BYTES: usize = 256 * KIB;

/// The functions take the body's size in bytes.
#[derive(Clone, Copy)]
#[expect(clippy::struct_field_names, reason = "the suffix is the unit")]
pub struct Cost {
    /// The longest body whose job is short enough for the small lane.
    pub max_small_body_bytes: usize,
    /// The working memory, apart from the grids and one search.
    pub working_bytes: fn(usize) -> usize,
    /// All that is allocated while the response is serialized, if that can exceed the rest.
    pub serializing_bytes: fn(usize) -> usize,
}

impl Cost {
    /// The peak memory of a job, including its response. `bytes_per_cell` is its puzzle's.
    pub fn estimate_peak_bytes(
        self,
        body_bytes: usize,
        max_cells: usize,
        bytes_per_cell: usize,
    ) -> usize {
        /// The text, the parser's copy of an escaped string as it doubles, and one more copy.
        /// Later, the same memory holds the grids and moves, and their JSON in the response.
        const PARSING_FACTOR: usize = 4;
        /// While one grid is searched, the rest of the body is stored as other grids or as moves.
        const RETAINED_FACTOR: usize = 3;
        let cell_count = body_bytes.min(max_cells);
        let search_bytes =
            RETAINED_FACTOR * (body_bytes - cell_count) + bytes_per_cell * cell_count;
        let running_bytes =
            search_bytes.max(PARSING_FACTOR * body_bytes) + (self.working_bytes)(body_bytes);
        BASE_BYTES + running_bytes.max((self.serializing_bytes)(body_bytes))
    }
}
