//! What a path on a large board remembers: the cells that it used within two steps of where it is.
//!
//! A *window* is a mask of 5x5 cells with the path's last cell in the centre. Rows lie six bits
//! apart, so that what slides off one side does not come in at the other.

use super::sites::DIRECTIONS;
use crate::board::Step;
use crate::simd::Lanes;

const ALL_CELLS: u32 = 0b011111_011111_011111_011111_011111;
/// The bit of the path's last cell.
pub const CENTRE: u32 = 14;
/// A path needs more tiles than this to leave a cell outside its window and then come back to it.
pub const TILES_REMEMBERED: usize = 6;

/// The bit of the cell in a direction. No two of the eight are the same modulo 16.
pub const fn bit((down, right): Step) -> u32 {
    CENTRE.wrapping_add_signed(6 * down + right)
}

/// A window, as it is seen after a step `to` one of its bits.
#[inline(always)]
pub fn slide<L: Lanes>(lanes: L, window: L::Vector, to: L::Vector) -> L::Vector {
    // One of the two distances is negative, which as a `u32` shifts everything out.
    let left = lanes.shift_left(window, lanes.subtract(lanes.splat(CENTRE), to));
    let right = lanes.shift_right(window, lanes.subtract(to, lanes.splat(CENTRE)));
    lanes.and(lanes.or(left, right), lanes.splat(ALL_CELLS))
}

/// The window of those neighbours of a site whose first symbols are in the mask `symbols`.
#[inline(always)]
pub fn neighbours_with<L: Lanes>(lanes: L, site: [L::Vector; 2], symbols: L::Vector) -> L::Vector {
    let mut window = lanes.splat(0);
    for (&half, four) in site.iter().zip(DIRECTIONS.as_chunks::<4>().0) {
        let (lowest, mut weights) = (bit(four[0]), [0; 4]);
        for (weight, &direction) in weights.iter_mut().zip(four) {
            *weight = 1 << (bit(direction) - lowest);
        }
        let bits = lanes.weigh_bits(symbols, half, weights);
        window = lanes.or(window, lanes.shift_left(bits, lanes.splat(lowest)));
    }
    window
}
