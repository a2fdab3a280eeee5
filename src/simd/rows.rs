//! Tables with several rows, of which each lane chooses its own.
//!
//! These are the plain forms, made of other operations. AVX-512 with VBMI has faster ones.

use super::lanes::{Lanes, MAX_WIDTH};

/// How many rows a table has.
pub const ROWS: usize = 8;

/// Rows of `N` bytes, which is 16 or 32.
pub type Rows<const N: usize> = [[u8; N]; ROWS];

/// A table for [`Lanes::map_bits_by`]. For each step, it has a number for each row, repeated to
/// fill the widest vector.
pub type BitMaps = [[u32; MAX_WIDTH]; 8];

/// Step `k` has the sources of bits `4 * k` to `4 * k + 3`.
#[inline(always)]
pub fn bit_maps<const N: usize>(sources: &Rows<N>) -> BitMaps {
    let mut steps = BitMaps::default();
    for (k, step) in steps.iter_mut().enumerate().take(N / 4) {
        *step = std::array::from_fn(|row| u32::from_le_bytes(sources[row % ROWS].as_chunks().0[k]));
    }
    steps
}

#[inline(always)]
pub fn map_bits_by<L: Lanes, const N: usize>(
    lanes: L,
    steps: &BitMaps,
    row: L::Vector,
    a: L::Vector,
) -> L::Vector {
    let (a, mut mapped) = (lanes.and(a, lanes.splat(u32::MAX >> 1)), lanes.splat(0));
    for (k, step) in (0..).zip(&steps[..N / 4]) {
        let four = lanes.weigh_bits(a, lanes.look_up(step, row), [1, 2, 4, 8]);
        mapped = lanes.or(mapped, lanes.shift_left(four, lanes.splat(4 * k)));
    }
    mapped
}

/// Where a byte lies in its table, modulo the table's size.
#[inline(always)]
pub fn place<L: Lanes, const N: usize>(lanes: L, row: L::Vector, index: L::Vector) -> L::Vector {
    let start = lanes.shift_left(row, lanes.splat(N.ilog2()));
    lanes.or(start, lanes.and(index, lanes.splat(N as u32 - 1)))
}

#[inline(always)]
pub fn look_up_byte_by<L: Lanes, const N: usize>(
    lanes: L,
    table: &Rows<N>,
    row: L::Vector,
    index: L::Vector,
) -> L::Vector {
    let place = place::<L, N>(lanes, row, index);
    let (fours, at) =
        (table.as_flattened().as_chunks().0, lanes.shift_right(place, lanes.splat(2)));
    let [low, high]: [[u32; 32]; 2] = [0, fours.len() - 32]
        .map(|first| std::array::from_fn(|at| u32::from_le_bytes(fours[first + at])));
    let (low, high) = (lanes.look_up(&low, at), lanes.look_up(&high, at));
    let four = lanes.add(low, lanes.if_any(lanes.subtract(high, low), at, lanes.splat(32)));
    let shift = lanes.shift_left(lanes.and(place, lanes.splat(3)), lanes.splat(3));
    lanes.and(lanes.shift_right(four, shift), lanes.splat(0xff))
}
