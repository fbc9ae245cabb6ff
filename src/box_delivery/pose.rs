//! The box's three poses, and the transitions between them.

use crate::bfs::{Placement, Transition};
use crate::cell::Cell;
use crate::moves::Move;

pub const STANDING: u8 = 0;
const ALONG_ROW: u8 = 1;
const ALONG_COLUMN: u8 = 2;

pub const ALL: [u8; 3] = [STANDING, ALONG_ROW, ALONG_COLUMN];

pub const TRANSITIONS: &[[Transition; 2]] = &[
    // Up or down          Left or right
    [roll_to(ALONG_COLUMN, 2), roll_to(ALONG_ROW, 2)],
    [roll_to(ALONG_ROW, 1), roll_to(STANDING, 2)],
    [roll_to(STANDING, 2), roll_to(ALONG_COLUMN, 1)],
];

const fn roll_to(pose: u8, distance: u8) -> Transition {
    Transition { pose, distance }
}

/// The direction from the centre to a lying box's far end.
#[inline(always)]
pub const fn long_axis(pose: u8) -> Option<Move> {
    match pose {
        ALONG_ROW => Some(Move::Right),
        ALONG_COLUMN => Some(Move::Down),
        _ => None,
    }
}

/// The cells under the box, in reading order.
pub fn cells(Placement { pose, centre }: Placement) -> impl Iterator<Item = Cell> {
    let (long_axis, half_length) =
        long_axis(pose).map_or((Move::Right, 0), |long_axis| (long_axis, 1));
    (-half_length..=half_length).map(move |offset| long_axis.step(centre, offset))
}
