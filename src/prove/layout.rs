//! A *term* is a word on one path: the letters that it needs on free cells, and its weight. A board
//! is worth at most the sum of the terms that it matches.
//!
//! A term is one number, with its weight in the lowest bits. Each free cell has a field above
//! those, at its *level*. The field is 0 if the term does not need the cell, or else the *rank* of
//! the letter among those that the cell may hold, from 1. The search begins at the top level, so
//! sorting the terms brings together those that it meets together.

use std::ops::{BitOr, BitXor, Shl, Shr};

use super::{Letters, MAX_LETTERS};

/// A weight or a bound. Sums stop at the largest value, which no mark exceeds.
pub type Weight = u16;

/// A *slot* stands for one letter on one cell. It is the level times this, plus the rank.
pub const RANKS: usize = MAX_LETTERS + 1;
/// The slot for terms that need no more letters.
pub const END: usize = 0;

/// A number wide enough for the terms of a layout.
pub trait Term:
    Copy
    + Default
    + Ord
    + From<Weight>
    + Into<u128>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The number of bits up to the highest that is set.
    fn width(self) -> usize {
        (u128::BITS - self.into().leading_zeros()) as usize
    }

    /// Its lowest 64 bits.
    fn low(self) -> u64 {
        self.into() as u64
    }
}

impl Term for u64 {}
impl Term for u128 {}

/// One free cell's field in a term.
pub struct Field {
    /// The number of the cell among the free ones.
    pub cell: usize,
    /// What it may hold, in the order of their ranks.
    pub letters: Vec<u8>,
    /// The field's lowest bit.
    shift: u32,
}

/// Which bits of a term mean what.
pub struct Layout {
    /// By level.
    pub fields: Vec<Field>,
    /// By the width of a term: the level and the shift of its highest field, if it has any.
    tops: Vec<Option<(u8, u8)>>,
    weight_mask: Weight,
}

impl Layout {
    /// The cells with the highest `loads` go on top, since to choose them tightens the bound most.
    pub fn new(choices: &[Letters], loads: &[usize], heaviest: Weight) -> Self {
        // Of equals, the first goes on top. Then the lowest of a board's mirrors comes first, and
        // a proof with too many boards finds that out soon.
        let mut cells: Vec<_> = (0..choices.len()).rev().collect();
        cells.sort_by_key(|&cell| loads[cell]);
        let (mut fields, mut tops) = (Vec::new(), vec![None; 1 + u64::from(heaviest).width()]);
        for (level, cell) in (0..).zip(cells) {
            let letters: Vec<_> = (0..64).filter(|bit| choices[cell] >> bit & 1 != 0).collect();
            let shift = tops.len() as u8 - 1;
            tops.extend(vec![Some((level, shift)); (letters.len() as u64).width()]);
            fields.push(Field { cell, letters, shift: shift.into() });
        }
        Self { fields, tops, weight_mask: Weight::MAX.unbounded_shr(heaviest.leading_zeros()) }
    }

    /// The bits in a term.
    pub fn width(&self) -> u32 {
        self.tops.len() as u32 - 1
    }

    /// The bits of a term that ask for `letter` on the free `cell`, if that may hold it.
    pub fn need<T: Term>(&self, cell: usize, letter: usize) -> Option<T> {
        let field = self.fields.iter().find(|field| field.cell == cell)?;
        let rank = 1 + field.letters.iter().position(|&other| usize::from(other) == letter)?;
        Some(T::from(rank as Weight) << field.shift)
    }

    #[inline]
    pub fn weight<T: Term>(&self, term: T) -> Weight {
        term.low() as Weight & self.weight_mask
    }

    /// The slot of the first letter that `term` needs, and the lowest bit of its field.
    #[inline]
    pub fn first<T: Term>(&self, term: T) -> Option<(usize, u32)> {
        let (level, shift) = self.tops[term.width()]?;
        let rank = (term >> shift.into()).low() as usize;
        Some((usize::from(level) * RANKS + rank, shift.into()))
    }
}
