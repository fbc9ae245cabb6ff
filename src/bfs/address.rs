//! A placement as a bit index into the depth labels, so that backtracking needs no rows or columns.

use std::marker::PhantomData;

use super::path_counter::State;
use super::piece::{Piece, Placement, Transition};
use crate::grid::{Bitmap, TILE_SIDE};
use crate::moves::Move;

const WORD_BITS: usize = u64::BITS as usize;

/// The index of the low bit of a placement's label.
#[derive(Clone, Copy)]
pub struct Address(usize);

impl Address {
    #[inline(always)]
    pub const fn word_and_bit(self) -> (usize, usize) {
        (self.0 / WORD_BITS, self.0 % WORD_BITS)
    }
}

impl State for Address {
    #[inline(always)]
    fn key(self) -> u64 {
        self.0 as u64
    }
}

/// Converts and moves the addresses of one piece on one grid.
pub struct AddressSpace<'a, P> {
    layout: &'a Bitmap,
    /// The offset from a tile to the one below it.
    band_bits: usize,
    /// [`Piece::TRANSITIONS`], as the bit offset between the poses and the distance in cells.
    transitions: [[(isize, isize); 2]; 4],
    piece: PhantomData<P>,
}

impl<'a, P: Piece> AddressSpace<'a, P> {
    /// A tile has a set of placements for the labels' low bits, and then one for their high bits.
    pub const SET_WORDS: usize = P::TRANSITIONS.len().next_power_of_two();
    pub const TILE_WORDS: usize = 2 * Self::SET_WORDS;
    const TILE_BITS: usize = Self::TILE_WORDS * WORD_BITS;

    #[inline(always)]
    pub fn new(piece: &'a P) -> Self {
        let (layout, mut transitions) = (&piece.grid().open, [[(0, 0); 2]; _]);
        for (from, (transitions, pose_transitions)) in
            (0..).zip(transitions.iter_mut().zip(P::TRANSITIONS))
        {
            *transitions = pose_transitions.map(|Transition { pose, distance }| {
                ((isize::from(pose) - from) * WORD_BITS.cast_signed(), distance.into())
            });
        }
        let band_bits = layout.neighbour(0, Move::Down) * Self::TILE_BITS;
        Self { layout, band_bits, transitions, piece: PhantomData }
    }

    pub fn to_address(&self, Placement { pose, centre }: Placement) -> Address {
        let (index, bit) = self.layout.locate(centre);
        Address(index * Self::TILE_BITS + usize::from(pose) * WORD_BITS + bit)
    }

    #[expect(clippy::cast_possible_truncation, reason = "the casts extract bit fields")]
    pub const fn to_placement(&self, address: Address) -> Placement {
        let (word, bit) = address.word_and_bit();
        let centre = self.layout.cell(word / Self::TILE_WORDS, bit as u32);
        Placement { pose: (word % Self::SET_WORDS) as u8, centre }
    }

    /// [`Piece::step`], for addresses.
    #[inline(always)]
    pub const fn step(&self, Address(from): Address, direction: Move) -> Address {
        let (pose_offset, distance) =
            self.transitions[from / WORD_BITS % Self::SET_WORDS][direction as usize / 2];
        let (cell_bits, tile_bits, cell_offset) = match direction {
            Move::Up => (1, self.band_bits, -distance),
            Move::Down => (1, self.band_bits, distance),
            Move::Left => (TILE_SIDE, Self::TILE_BITS, -distance),
            Move::Right => (TILE_SIDE, Self::TILE_BITS, distance),
        };
        let tiles_crossed =
            ((from / cell_bits % TILE_SIDE).cast_signed() + cell_offset) >> TILE_SIDE.ilog2();
        let tile_gap_bits = (tile_bits - TILE_SIDE * cell_bits).cast_signed();
        Address(from.wrapping_add_signed(
            pose_offset + cell_offset * cell_bits.cast_signed() + tiles_crossed * tile_gap_bits,
        ))
    }
}
