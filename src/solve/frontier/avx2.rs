//! Eight lanes with AVX2.

use std::arch::x86_64::*;

use super::lanes::{Lanes, Task};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx2)
}

/// The set bits of each number below 16, a byte each.
// SAFETY: any 16 bytes are a vector.
pub const ONES_BY_NIBBLE: __m128i = unsafe {
    std::mem::transmute(*b"\0\x01\x01\x02\x01\x02\x02\x03\x01\x02\x02\x03\x02\x03\x03\x04")
};

/// For each choice of lanes, those lanes in order: AVX2 has no instruction to compress.
static CHOSEN_LANES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        let (choice, lane) = (bit / 8, bit % 8);
        if choice >> lane & 1 != 0 {
            table[choice][(choice % (1 << lane)).count_ones() as usize] = lane as u8;
        }
        bit += 1;
    }
    table
};

/// [`Lanes::copy_pairs`] for an even `count`. Two at a time spares loads and stores, which this
/// loop runs out of first.
///
/// # Safety
/// As for [`Lanes::copy_pairs`].
#[inline(always)]
pub unsafe fn copy_pairs(
    count: usize,
    table: *const [u32; 2],
    indices: *const u32,
    to: *mut [u32; 2],
) {
    for two in 0..count / 2 {
        // SAFETY: the caller's promise. Every x86-64 CPU has these instructions.
        unsafe {
            let both = indices.add(2 * two).cast::<u64>().read_unaligned();
            let first = _mm_loadl_epi64(table.add(both as u32 as usize).cast());
            let second = _mm_loadl_epi64(table.add((both >> 32) as usize).cast());
            _mm_storeu_si128(to.add(2 * two).cast(), _mm_unpacklo_epi64(first, second));
        }
    }
}

/// Made only by [`run`], which runs only on a CPU that has these instructions.
#[derive(Clone, Copy)]
struct Avx2;

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Vector = __m256i;
    /// A row of [`CHOSEN_LANES`].
    type Choice = __m256i;
    /// For each group of three symbols, the cells of its 8 subsets.
    type CellsBySymbols = [__m256i; 11];

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn without(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, by: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_sllv_epi32(a, by) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, by: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_srlv_epi32(a, by) }
    }

    #[inline(always)]
    fn count_ones(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let by_nibble = _mm256_broadcastsi128_si256(ONES_BY_NIBBLE);
            let nibbles = self.splat(0x0f0f_0f0f);
            let low = _mm256_shuffle_epi8(by_nibble, self.and(a, nibbles));
            let high = _mm256_shuffle_epi8(by_nibble, self.and(_mm256_srli_epi32::<4>(a), nibbles));
            let by_pair = _mm256_maddubs_epi16(self.add(low, high), _mm256_set1_epi8(1));
            _mm256_madd_epi16(by_pair, _mm256_set1_epi16(1))
        }
    }

    #[inline(always)]
    fn bit_position(self, bit: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions.
        unsafe {
            // As a float, a power of two has its position in the exponent, plus 127.
            let float = _mm256_castps_si256(_mm256_cvtepi32_ps(bit));
            self.add(_mm256_srli_epi32::<23>(float), self.splat(1))
        }
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 32], index: __m256i) -> __m256i {
        // SAFETY: `self` proves the instructions, and the table is four vectors long.
        unsafe {
            let mut rows = [_mm256_setzero_ps(); 4];
            for (row, entries) in rows.iter_mut().zip(table.chunks_exact(8)) {
                *row = _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(
                    self.load(entries.as_ptr()),
                    index,
                ));
            }
            let has_8 = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(index));
            let has_16 = _mm256_castsi256_ps(_mm256_slli_epi32::<27>(index));
            let low = _mm256_blendv_ps(rows[0], rows[1], has_8);
            let high = _mm256_blendv_ps(rows[2], rows[3], has_8);
            _mm256_castps_si256(_mm256_blendv_ps(low, high, has_16))
        }
    }

    #[inline(always)]
    fn cells_by_symbols(self, cells_by_symbol: &[u32; 32]) -> [__m256i; 11] {
        const ALL: u32 = u32::MAX;
        let subsets = [
            [0, ALL, 0, ALL, 0, ALL, 0, ALL],
            [0, 0, ALL, ALL, 0, 0, ALL, ALL],
            [0, 0, 0, 0, ALL, ALL, ALL, ALL],
        ];
        let mut tables = [self.splat(0); 11];
        for (group, table) in tables.iter_mut().enumerate() {
            for (symbol, subsets) in (3 * group..).zip(&subsets) {
                // SAFETY: each row is one vector long.
                let subsets = unsafe { self.load(subsets.as_ptr()) };
                *table =
                    self.or(*table, self.and(self.splat(cells_by_symbol[symbol.min(31)]), subsets));
            }
        }
        tables
    }

    #[inline(always)]
    fn cells_with(self, tables: &[__m256i; 11], symbols: __m256i) -> __m256i {
        let mut cells = self.splat(0);
        for (group, &table) in (0..).zip(tables) {
            let subset = self.shift_right(symbols, self.splat(3 * group));
            // SAFETY: `self` proves the instruction.
            cells = self.or(cells, unsafe { _mm256_permutevar8x32_epi32(table, subset) });
        }
        cells
    }

    #[inline(always)]
    fn nonzero(self, a: __m256i) -> (__m256i, usize) {
        // SAFETY: `self` proves the instructions, and a row of the table is eight bytes.
        unsafe {
            let zero =
                _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, self.splat(0))));
            let choice = !zero as u8;
            let lanes = _mm_loadl_epi64(CHOSEN_LANES[usize::from(choice)].as_ptr().cast());
            (_mm256_cvtepu8_epi32(lanes), choice.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn compress(self, a: __m256i, choice: __m256i) -> __m256i {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm256_permutevar8x32_epi32(a, choice) }
    }

    #[inline(always)]
    fn unzip(self, low: __m256i, high: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let (low, high) = (_mm256_castsi256_ps(low), _mm256_castsi256_ps(high));
            let even = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high));
            let odd = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high));
            // The shuffles work within each half, which leaves the middle quarters swapped.
            [
                _mm256_permute4x64_epi64::<0b11_01_10_00>(even),
                _mm256_permute4x64_epi64::<0b11_01_10_00>(odd),
            ]
        }
    }

    #[inline(always)]
    unsafe fn load(self, from: *const u32) -> __m256i {
        // SAFETY: the caller's promise.
        unsafe { _mm256_loadu_si256(from.cast()) }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32, a: __m256i) {
        // SAFETY: the caller's promise.
        unsafe { _mm256_storeu_si256(to.cast(), a) }
    }

    #[inline(always)]
    unsafe fn copy_pairs(self, table: *const [u32; 2], indices: *const u32, to: *mut [u32; 2]) {
        // SAFETY: the caller's promise.
        unsafe { copy_pairs(Self::WIDTH, table, indices, to) }
    }
}
