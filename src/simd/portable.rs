//! One lane in plain Rust: the twin of the vector kernels, and still free of branches.

use super::lanes::{Lanes, Pair, targets_by_bit};

/// Bits of input per table. Wider tables need fewer look-ups, but cost more to make.
const GROUP: usize = 8;
const GROUPS: usize = 32_usize.div_ceil(GROUP);

/// Plain x86-64 counts bits in a dozen instructions, though nearly every such CPU has one for it.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt")]
pub fn run_with_popcount<T: super::lanes::Task>(task: T) -> T::Output {
    task.run(Portable)
}

#[derive(Clone, Copy)]
pub struct Portable;

// SAFETY: each method does what the trait says; tests/lanes.rs checks that.
#[allow(unused_unsafe)]
unsafe impl Lanes for Portable {
    const WIDTH: usize = 1;
    type Vector = u32;
    type Choice = ();
    type BitMap = [[u32; 1 << GROUP]; GROUPS];

    #[inline(always)]
    fn splat(self, value: u32) -> u32 {
        value
    }

    operations! {
        and(a, b) => a & b;
        without(a, b) => a & !b;
        or(a, b) => a | b;
        add(a, b) => a.wrapping_add(b);
        subtract(a, b) => a.wrapping_sub(b);
        max(a, b) => a.max(b);
        if_any(a, test, bits) => if test & bits != 0 { a } else { 0 };
        shift_left(a, by) => a.unbounded_shl(by);
        shift_right(a, by) => a.unbounded_shr(by);
        count_ones(a) => a.count_ones();
        bit_position(bit) => bit.trailing_zeros();
    }

    #[inline(always)]
    fn weigh_bits(self, a: u32, places: u32, weights: [u8; 4]) -> u32 {
        let bit = |byte: usize| (u64::from(a) >> (places >> (8 * byte) & 63)) as u32 & 1;
        (0..4).map(|byte| bit(byte) * u32::from(weights[byte])).sum()
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u32; N], index: u32) -> u32 {
        table[index as usize % N]
    }

    #[inline(always)]
    fn look_up_byte<const N: usize>(self, table: &[u8; N], index: u32) -> u32 {
        table[index as usize % N].into()
    }

    #[inline(always)]
    fn bit_map<const N: usize>(self, sources: &[u8; N]) -> Self::BitMap {
        let mut tables = [[0; 1 << GROUP]; GROUPS];
        for (table, group) in tables.iter_mut().zip(targets_by_bit(sources).chunks(GROUP)) {
            for (bit, mapped) in group.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | mapped);
            }
        }
        tables
    }

    #[inline(always)]
    fn map_bits<const N: usize>(self, tables: &Self::BitMap, a: u32) -> u32 {
        let entry = |group: usize| tables[group][(a >> (group * GROUP)) as usize % (1 << GROUP)];
        (0..GROUPS).fold(0, |mapped, group| mapped | entry(group))
    }

    #[inline(always)]
    fn nonzero(self, a: u32) -> ((), usize) {
        ((), usize::from(a != 0))
    }

    #[inline(always)]
    fn compress(self, a: u32, (): ()) -> u32 {
        a
    }

    #[inline(always)]
    fn unzip(self, low: u32, high: u32) -> [u32; 2] {
        [low, high]
    }

    #[inline(always)]
    unsafe fn load(self, from: *const u32) -> u32 {
        // SAFETY: the caller's promise.
        unsafe { *from }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32, a: u32) {
        // SAFETY: the caller's promise.
        unsafe { *to = a }
    }

    #[inline(always)]
    unsafe fn copy_pairs(self, table: *const Pair, indices: *const u32, shift: u32, to: *mut Pair) {
        // SAFETY: the caller's promise.
        unsafe { *to = *table.add((*indices >> shift) as usize) }
    }
}
