//! Sets of cells with a bit for each: a `u64` on a board of up to 64 cells, or a [`FixedBitSet`].

use fixedbitset::{Block, FixedBitSet};

use super::Cell;

/// A set of the cells of a board that has `size` cells.
pub(crate) trait CellSet: Clone {
    /// No cell.
    fn empty(size: usize) -> Self;
    /// Every cell.
    fn full(size: usize) -> Self;
    /// These cells.
    fn of(size: usize, cells: impl Iterator<Item = Cell>) -> Self;
    /// Whether there is no cell.
    fn is_empty(&self) -> bool;
    /// Whether `cell` is in the set.
    fn contains(&self, cell: Cell) -> bool;
    /// Adds a cell.
    fn insert(&mut self, cell: Cell);
    /// The cells, in order.
    fn cells(&self) -> impl Iterator<Item = Cell>;
    /// The intersection.
    fn and(self, other: &Self) -> Self;
    /// The union.
    fn or(self, other: &Self) -> Self;
    /// The difference.
    fn without(self, other: &Self) -> Self;
    /// Adds `cell + by` for each of `cells`, if that is in `within`.
    fn add_shifted(&mut self, cells: &Self, by: isize, within: &Self);
}

#[rustfmt::skip]
impl CellSet for u64 {
    fn empty(_: usize) -> Self { 0 }
    fn full(size: usize) -> Self { u64::MAX >> (64 - size) }
    fn of(_: usize, cells: impl Iterator<Item = Cell>) -> Self { cells.map(|cell| 1 << cell).sum() }
    fn is_empty(&self) -> bool { *self == 0 }
    fn contains(&self, cell: Cell) -> bool { self >> cell & 1 != 0 }
    fn insert(&mut self, cell: Cell) { *self |= 1 << cell }
    fn and(self, other: &Self) -> Self { self & other }
    fn or(self, other: &Self) -> Self { self | other }
    fn without(self, other: &Self) -> Self { self & !other }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let rests = std::iter::successors(Some(*self), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
    }

    fn add_shifted(&mut self, cells: &Self, by: isize, within: &Self) {
        // One of the two distances is negative, which as a `u32` shifts everything out.
        *self |= within & (cells.unbounded_shl(by as u32) | cells.unbounded_shr(-by as u32));
    }
}

#[rustfmt::skip]
impl CellSet for FixedBitSet {
    fn empty(size: usize) -> Self { Self::with_capacity(size) }
    fn full(size: usize) -> Self { Self::with_capacity_and_blocks(size, std::iter::repeat(!0)) }
    fn cells(&self) -> impl Iterator<Item = Cell> { self.ones().map(|cell| cell as Cell) }
    fn is_empty(&self) -> bool { self.is_clear() }
    fn contains(&self, cell: Cell) -> bool { Self::contains(self, cell as usize) }
    fn insert(&mut self, cell: Cell) { Self::insert(self, cell as usize) }
    fn and(mut self, other: &Self) -> Self { self.intersect_with(other); self }
    fn or(mut self, other: &Self) -> Self { self.union_with(other); self }
    fn without(mut self, other: &Self) -> Self { self.difference_with(other); self }

    fn of(size: usize, cells: impl Iterator<Item = Cell>) -> Self {
        let mut set = Self::empty(size);
        set.extend(cells.map(|cell| cell as usize));
        set
    }

    fn add_shifted(&mut self, cells: &Self, by: isize, within: &Self) {
        let bits = Block::BITS as isize;
        let (blocks, up) = (by.div_euclid(bits), by.rem_euclid(bits) as u32);
        let from = |at: isize| cells.as_slice().get(at as usize).copied().unwrap_or(0);
        for (at, (to, within)) in (-blocks..).zip(self.as_mut_slice().iter_mut().zip(within.as_slice())) {
            *to |= within & (from(at) << up | from(at - 1).unbounded_shr(Block::BITS - up));
        }
    }
}
