//! The few operations that the searches need from a CPU.

use super::rows::{self, BitMaps, Rows};

/// The most lanes that any CPU has here.
pub const MAX_WIDTH: usize = 16;

/// Two numbers that are read together, such as a node's mask and its first child.
pub type Pair = [u32; 2];

/// The inverse of [`Lanes::bit_map`]'s `sources`: for each bit, the bits that are copied from it.
#[inline(always)]
pub fn targets_by_bit(sources: &[u8]) -> [u32; 32] {
    let mut table = [0; 32];
    for (target, &source) in sources.iter().enumerate() {
        table[usize::from(source.min(31))] |= 1 << target;
    }
    table[31] = 0;
    table
}

/// Operations on vectors of 32-bit lanes. Every method must be `#[inline(always)]`, or it would be
/// compiled without the CPU's instructions.
///
/// # Safety
/// A value of the type must exist only on a CPU that has its instructions. Each method must do
/// just what is said here, since the searches use the results as indices without checking them.
pub unsafe trait Lanes: Copy {
    /// How many lanes a vector has: a power of two up to [`MAX_WIDTH`].
    const WIDTH: usize;
    /// A number in each lane.
    type Vector: Copy;
    /// Some of the lanes.
    type Choice: Copy;
    /// A table for [`Self::map_bits`].
    type BitMap;

    /// The same number in every lane.
    fn splat(self, value: u32) -> Self::Vector;
    /// `a & b`.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a | b`.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn subtract(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The larger number.
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a` where `test` has any of `bits`, and 0 elsewhere.
    fn if_any(self, a: Self::Vector, test: Self::Vector, bits: Self::Vector) -> Self::Vector;
    /// From 32 on, the result is 0.
    fn shift_left(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// From 32 on, the result is 0.
    fn shift_right(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// The number of set bits in each lane.
    fn count_ones(self, a: Self::Vector) -> Self::Vector;
    /// The low six bits of each byte of `places` are a position in `a`. Gives the sum of the
    /// `weights` of the bytes whose bits are set. From 32 on, no bit is. Weights are below 128.
    fn weigh_bits(self, a: Self::Vector, places: Self::Vector, weights: [u8; 4]) -> Self::Vector;
    /// The position of the one set bit in each lane. That of the top bit is right only modulo 32,
    /// and with no bit set it is anything.
    fn bit_position(self, bit: Self::Vector) -> Self::Vector;
    /// The entry of `table` at each index, modulo `N`, which is 16 or 32.
    fn look_up<const N: usize>(self, table: &[u32; N], index: Self::Vector) -> Self::Vector;

    /// As [`Self::look_up`], but for a table of bytes, which is faster with AVX2.
    fn look_up_byte<const N: usize>(self, table: &[u8; N], index: Self::Vector) -> Self::Vector;

    /// The table with which bit `i` of a result is bit `sources[i]` of the input, or 0 for a source
    /// from 31 to 63. `N` is 16 or 32.
    fn bit_map<const N: usize>(self, sources: &[u8; N]) -> Self::BitMap;
    /// Rearranges the bits of each lane. `N` must be as it was for the table.
    fn map_bits<const N: usize>(self, table: &Self::BitMap, a: Self::Vector) -> Self::Vector;

    /// The lanes that are not 0, and how many they are.
    fn nonzero(self, a: Self::Vector) -> (Self::Choice, usize);
    /// The chosen lanes moved to the front. The others hold anything.
    fn compress(self, a: Self::Vector, choice: Self::Choice) -> Self::Vector;
    /// The first and the second numbers of the two vectors that [`Self::copy_pairs`] wrote.
    fn unzip(self, low: Self::Vector, high: Self::Vector) -> [Self::Vector; 2];

    /// Reads a vector.
    ///
    /// # Safety
    /// `WIDTH` numbers at `from` must be readable.
    unsafe fn load(self, from: *const u32) -> Self::Vector;
    /// Writes a vector.
    ///
    /// # Safety
    /// `WIDTH` numbers at `to` must be writable.
    unsafe fn store(self, to: *mut u32, a: Self::Vector);

    /// Copies the entries of `table` at `WIDTH` indices, in the order that suits [`Self::unzip`].
    /// Each index is first shifted right by `shift`, which is below 32.
    ///
    /// # Safety
    /// Those indices must be readable and within `table`, and as many pairs at `to` writable.
    unsafe fn copy_pairs(self, table: *const Pair, indices: *const u32, shift: u32, to: *mut Pair);

    /// As [`Self::bit_map`], for each row of `N` sources.
    #[inline(always)]
    fn bit_maps<const N: usize>(self, sources: &Rows<N>) -> BitMaps {
        rows::bit_maps::<N>(sources)
    }

    /// As [`Self::map_bits`], by each lane's own `row`, modulo the number of rows.
    #[inline(always)]
    fn map_bits_by<const N: usize>(
        self,
        tables: &BitMaps,
        row: Self::Vector,
        a: Self::Vector,
    ) -> Self::Vector {
        rows::map_bits_by::<Self, N>(self, tables, row, a)
    }

    /// As [`Self::look_up_byte`], in each lane's own `row`, modulo the number of rows.
    #[inline(always)]
    fn look_up_byte_by<const N: usize>(
        self,
        table: &Rows<N>,
        row: Self::Vector,
        index: Self::Vector,
    ) -> Self::Vector {
        rows::look_up_byte_by::<Self, N>(self, table, row, index)
    }

    /// The first `WIDTH` of `numbers`.
    #[inline(always)]
    fn read(self, numbers: &[u32]) -> Self::Vector {
        // SAFETY: the slice is one vector long.
        unsafe { self.load(numbers[..Self::WIDTH].as_ptr()) }
    }

    /// The lanes, and then zeros.
    #[inline(always)]
    fn numbers(self, a: Self::Vector) -> [u32; MAX_WIDTH] {
        let mut numbers = [0; MAX_WIDTH];
        // SAFETY: no vector is longer than that.
        unsafe { self.store(numbers.as_mut_ptr(), a) };
        numbers
    }

    /// `first`, `first + 1` and so on.
    #[inline(always)]
    fn count_from(self, first: usize) -> Self::Vector {
        let numbers: [u32; MAX_WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        self.add(self.splat(first as u32), self.read(&numbers))
    }

    /// The lowest set bit of each lane, and the other bits.
    #[inline(always)]
    fn split_lowest(self, a: Self::Vector) -> (Self::Vector, Self::Vector) {
        let others = self.and(a, self.subtract(a, self.splat(1)));
        (self.without(a, others), others)
    }
}

/// Work that is written once and compiled for each kind of [`Lanes`].
pub trait Task {
    /// What the work gives.
    type Output;

    /// Must be `#[inline(always)]`, like the methods of [`Lanes`].
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}
