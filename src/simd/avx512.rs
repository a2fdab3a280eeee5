//! Sixteen lanes with AVX-512, with or without its later popcount instruction.

use std::arch::x86_64::*;

use super::avx2;
use super::lanes::{Lanes, Task, targets_by_bit};

pub fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,bmi1,bmi2,popcnt")]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<false>)
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,bmi1,bmi2,popcnt,avx512vpopcntdq")]
pub fn run_with_popcount<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<true>)
}

/// Made only by the functions above, which run only on a CPU that has these instructions.
#[derive(Clone, Copy)]
struct Avx512<const POPCOUNT: bool>;

impl<const POPCOUNT: bool> Avx512<POPCOUNT> {
    /// The sum of each lane's bytes.
    #[inline(always)]
    fn add_bytes(self, a: __m512i) -> __m512i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            _mm512_madd_epi16(_mm512_maddubs_epi16(a, _mm512_set1_epi8(1)), _mm512_set1_epi16(1))
        }
    }
}

// SAFETY: each method does what the trait says; tests/lanes.rs checks that.
unsafe impl<const POPCOUNT: bool> Lanes for Avx512<POPCOUNT> {
    const WIDTH: usize = 16;
    type Vector = __m512i;
    type Choice = __mmask16;
    /// For each four bits of the input, the results of their 16 values.
    type BitMap = [__m512i; 8];

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        // SAFETY: `self` exists only on a CPU with this instruction.
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    operations! {
        and(a, b) => _mm512_and_si512(a, b);
        without(a, b) => _mm512_andnot_si512(b, a);
        or(a, b) => _mm512_or_si512(a, b);
        add(a, b) => _mm512_add_epi32(a, b);
        subtract(a, b) => _mm512_sub_epi32(a, b);
        shift_left(a, by) => _mm512_sllv_epi32(a, by);
        shift_right(a, by) => _mm512_srlv_epi32(a, by);
        bit_position(bit) => _mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(bit));
    }

    #[inline(always)]
    fn count_ones(self, a: __m512i) -> __m512i {
        // SAFETY: `self` exists only on a CPU with these instructions, and with the first if `POPCOUNT`.
        unsafe {
            if POPCOUNT {
                return _mm512_popcnt_epi32(a);
            }
            let by_nibble = _mm512_broadcast_i32x4(avx2::ONES_BY_NIBBLE);
            let nibbles = self.splat(0x0f0f_0f0f);
            let low = _mm512_shuffle_epi8(by_nibble, self.and(a, nibbles));
            let high = _mm512_shuffle_epi8(by_nibble, self.and(_mm512_srli_epi32::<4>(a), nibbles));
            self.add_bytes(self.add(low, high))
        }
    }

    #[inline(always)]
    fn weigh_bits(self, a: __m512i, places: __m512i, weights: [u8; 4]) -> __m512i {
        // SAFETY: `self` exists only on a CPU with these instructions. The steps are those for AVX2.
        unsafe {
            let which_byte = self.and(_mm512_srli_epi32::<3>(places), self.splat(0x0303_0303));
            let which_byte = self.or(which_byte, _mm512_broadcast_i32x4(avx2::LANE_STARTS));
            let which_bit =
                self.add(self.and(places, self.splat(0x2727_2727)), self.splat(0x6060_6060));
            let bits = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(avx2::SINGLE_BITS), which_bit);
            let hits = _mm512_test_epi8_mask(_mm512_shuffle_epi8(a, which_byte), bits);
            self.add_bytes(_mm512_maskz_mov_epi8(hits, self.splat(u32::from_le_bytes(weights))))
        }
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u32; N], index: __m512i) -> __m512i {
        // SAFETY: `self` exists only on a CPU with these instructions, and each slice is one vector long.
        unsafe {
            let (low, high) = (&table[..16], &table[N - 16..]);
            _mm512_permutex2var_epi32(self.load(low.as_ptr()), index, self.load(high.as_ptr()))
        }
    }

    #[inline(always)]
    fn look_up_byte<const N: usize>(self, table: &[u8; N], index: __m512i) -> __m512i {
        self.look_up(&table.map(u32::from), index)
    }

    #[inline(always)]
    fn bit_map<const N: usize>(self, sources: &[u8; N]) -> [__m512i; 8] {
        let mut tables = [self.splat(0); 8];
        for (table, group) in tables.iter_mut().zip(targets_by_bit(sources).as_chunks::<4>().0) {
            for (&mapped, subsets) in group.iter().zip([0xaaaa, 0xcccc, 0xf0f0, 0xff00]) {
                // SAFETY: `self` exists only on a CPU with this instruction.
                *table =
                    unsafe { _mm512_mask_or_epi32(*table, subsets, *table, self.splat(mapped)) };
            }
        }
        tables
    }

    #[inline(always)]
    fn map_bits<const N: usize>(self, tables: &[__m512i; 8], a: __m512i) -> __m512i {
        let mut mapped = self.splat(0);
        for (group, &table) in (0..).zip(tables) {
            let subset = self.shift_right(a, self.splat(4 * group));
            // SAFETY: `self` exists only on a CPU with this instruction.
            mapped = self.or(mapped, unsafe { _mm512_permutexvar_epi32(subset, table) });
        }
        mapped
    }

    #[inline(always)]
    fn nonzero(self, a: __m512i) -> (__mmask16, usize) {
        // SAFETY: `self` exists only on a CPU with this instruction.
        let choice = unsafe { _mm512_test_epi32_mask(a, a) };
        (choice, choice.count_ones() as usize)
    }

    #[inline(always)]
    fn compress(self, a: __m512i, choice: __mmask16) -> __m512i {
        // SAFETY: `self` exists only on a CPU with this instruction. Merging into `a` itself
        // spares Zen 4 a false dependency that the zeroing form has.
        unsafe { _mm512_mask_compress_epi32(a, choice, a) }
    }

    #[inline(always)]
    fn unzip(self, low: __m512i, high: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odd = self.add(even, self.splat(1));
            [_mm512_permutex2var_epi32(low, even, high), _mm512_permutex2var_epi32(low, odd, high)]
        }
    }

    #[inline(always)]
    unsafe fn load(self, from: *const u32) -> __m512i {
        // SAFETY: the caller's promise.
        unsafe { _mm512_loadu_si512(from.cast()) }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32, a: __m512i) {
        // SAFETY: the caller's promise.
        unsafe { _mm512_storeu_si512(to.cast(), a) }
    }

    #[inline(always)]
    unsafe fn copy_pairs(self, table: *const [u32; 2], indices: *const u32, to: *mut [u32; 2]) {
        // SAFETY: the caller's promise.
        unsafe { avx2::copy_pairs(&[0, 1, 2, 3, 4, 5, 6, 7], table, indices, to) }
    }
}
