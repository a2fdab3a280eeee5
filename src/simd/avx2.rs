//! Eight lanes with AVX2.

use std::arch::x86_64::*;

use super::lanes::{Lanes, Pair, Task};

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

/// The bytes with one bit set, and then nothing.
// SAFETY: any 16 bytes are a vector.
pub const SINGLE_BITS: __m128i = unsafe { std::mem::transmute(0x8040_2010_0804_0201_u128) };

/// For each byte of four lanes, where its lane begins.
// SAFETY: any 16 bytes are a vector.
pub const LANE_STARTS: __m128i =
    unsafe { std::mem::transmute([[0_u8; 4], [4; 4], [8; 4], [12; 4]]) };

/// For each choice of lanes, those lanes in order: AVX2 has no instruction to compress. Four bits a
/// lane keep the table small, since the trie's nodes push it out of the cache.
static CHOSEN_LANES: [u32; 256] = {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        let (choice, lane) = (bit / 8, bit % 8);
        if choice >> lane & 1 != 0 {
            table[choice] |= (lane as u32) << (4 * (choice % (1 << lane)).count_ones());
        }
        bit += 1;
    }
    table
};

/// [`Lanes::copy_pairs`], two at a time, since the number of loads and stores limits this loop.
/// `order` says which two of the indices come first, second and so on.
///
/// # Safety
/// As for [`Lanes::copy_pairs`], and `order` must rearrange the numbers below half of `WIDTH`.
#[inline(always)]
pub unsafe fn copy_pairs(
    order: &[usize],
    table: *const Pair,
    indices: *const u32,
    shift: u32,
    to: *mut Pair,
) {
    for (place, &two) in order.iter().enumerate() {
        // SAFETY: the caller's promise. Every x86-64 CPU has these instructions.
        unsafe {
            let both = indices.add(2 * two).cast::<u64>().read_unaligned();
            let first = table.add((both as u32 >> shift) as usize).cast::<f64>().read_unaligned();
            let second = table.add((both >> 32 >> shift) as usize).cast::<f64>().read_unaligned();
            // As floats, the second is loaded straight into the upper half. No bit is changed.
            _mm_storeu_pd(to.add(2 * place).cast(), _mm_set_pd(second, first));
        }
    }
}

/// Made only by [`run`], which runs only on a CPU that has these instructions.
#[derive(Clone, Copy)]
struct Avx2;

impl Avx2 {
    /// The shuffle that brings, to each byte of `places`, the byte of its lane that has that bit.
    #[inline(always)]
    fn which_byte(self, places: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let within_lane = self.and(_mm256_srli_epi32::<3>(places), self.splat(0x0303_0303));
            self.or(within_lane, _mm256_broadcastsi128_si256(LANE_STARTS))
        }
    }

    /// The sum of each lane's bytes, times their weights.
    #[inline(always)]
    fn weigh_bytes(self, a: __m256i, weights: [u8; 4]) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let by_pair = _mm256_maddubs_epi16(a, self.splat(u32::from_le_bytes(weights)));
            _mm256_madd_epi16(by_pair, _mm256_set1_epi16(1))
        }
    }
}

// SAFETY: each method does what the trait says; tests/lanes.rs checks that.
unsafe impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Vector = __m256i;
    /// An entry of [`CHOSEN_LANES`], spread out. Only the low three bits of a lane count.
    type Choice = __m256i;
    /// Each byte of a lane makes a quarter of the result, one bit a step. A step has the byte of
    /// the input that holds the source, and the bit within that byte. AVX2 moves numbers between
    /// lanes slowly, so this is faster than the tables that AVX-512 uses.
    type BitMap = [[__m256i; 2]; 8];

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` exists only on a CPU with this instruction.
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    operations! {
        and(a, b) => _mm256_and_si256(a, b);
        without(a, b) => _mm256_andnot_si256(b, a);
        or(a, b) => _mm256_or_si256(a, b);
        add(a, b) => _mm256_add_epi32(a, b);
        subtract(a, b) => _mm256_sub_epi32(a, b);
        max(a, b) => _mm256_max_epu32(a, b);
        if_any(a, test, bits) => _mm256_andnot_si256(_mm256_cmpeq_epi32(_mm256_and_si256(test, bits), _mm256_setzero_si256()), a);
        shift_left(a, by) => _mm256_sllv_epi32(a, by);
        shift_right(a, by) => _mm256_srlv_epi32(a, by);
    }

    #[inline(always)]
    fn count_ones(self, a: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let by_nibble = _mm256_broadcastsi128_si256(ONES_BY_NIBBLE);
            let nibbles = self.splat(0x0f0f_0f0f);
            let low = _mm256_shuffle_epi8(by_nibble, self.and(a, nibbles));
            let high = _mm256_shuffle_epi8(by_nibble, self.and(_mm256_srli_epi32::<4>(a), nibbles));
            self.weigh_bytes(self.add(low, high), [1; 4])
        }
    }

    #[inline(always)]
    fn weigh_bits(self, a: __m256i, places: __m256i, weights: [u8; 4]) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            // A place from 32 on carries into the top bit, for which a shuffle gives 0.
            let which_bit =
                self.add(self.and(places, self.splat(0x2727_2727)), self.splat(0x6060_6060));
            let bits = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(SINGLE_BITS), which_bit);
            let hits = self.and(_mm256_shuffle_epi8(a, self.which_byte(places)), bits);
            self.weigh_bytes(_mm256_min_epu8(hits, _mm256_set1_epi8(1)), weights)
        }
    }

    #[inline(always)]
    fn bit_position(self, bit: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            // As a float, a power of two has its position in the exponent, plus 127.
            let float = _mm256_castps_si256(_mm256_cvtepi32_ps(bit));
            self.subtract(_mm256_srli_epi32::<23>(float), self.splat(127))
        }
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u32; N], index: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions, and each chunk is one vector long.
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
            _mm256_castps_si256(if N == 16 { low } else { _mm256_blendv_ps(low, high, has_16) })
        }
    }

    #[inline(always)]
    fn look_up_byte<const N: usize>(self, table: &[u8; N], index: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions, and each half is 16 bytes.
        unsafe {
            let low = _mm256_broadcastsi128_si256(_mm_loadu_si128(table[..16].as_ptr().cast()));
            let high =
                _mm256_broadcastsi128_si256(_mm_loadu_si128(table[N - 16..].as_ptr().cast()));
            // A shuffle gives 0 for a byte with its top bit set.
            let bytes = self.or(self.and(index, self.splat(15)), self.splat(0x8080_8000));
            let low = _mm256_castsi256_ps(_mm256_shuffle_epi8(low, bytes));
            let high = _mm256_castsi256_ps(_mm256_shuffle_epi8(high, bytes));
            let has_16 = _mm256_castsi256_ps(_mm256_slli_epi32::<27>(index));
            _mm256_castps_si256(if N == 16 { low } else { _mm256_blendv_ps(low, high, has_16) })
        }
    }

    #[inline(always)]
    fn bit_map<const N: usize>(self, sources: &[u8; N]) -> [[__m256i; 2]; 8] {
        let mut steps = [[self.splat(0); 2]; 8];
        for (target, step) in steps.iter_mut().enumerate().take(N / 4) {
            let place = |quarter: usize| sources[quarter * N / 4 + target];
            let places = self.splat(u32::from_le_bytes([place(0), place(1), place(2), place(3)]));
            // SAFETY: `self` exists only on a CPU with these instructions.
            unsafe {
                // A shuffle gives 0 for a byte with its top bit set.
                let nothing = _mm256_cmpgt_epi8(places, _mm256_set1_epi8(30));
                let which_bit = self.and(places, self.splat(0x0707_0707));
                *step = [
                    self.or(self.which_byte(places), nothing),
                    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(SINGLE_BITS), which_bit),
                ];
            }
        }
        steps
    }

    #[inline(always)]
    fn map_bits<const N: usize>(self, steps: &[[__m256i; 2]; 8], a: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let mut mapped = self.splat(0);
            for &[which_byte, bit] in &steps[..N / 4] {
                let hits = self.and(_mm256_shuffle_epi8(a, which_byte), bit);
                // The average with 0 or 255 shifts a byte down, and a 0 or a 1 in at its top.
                mapped = _mm256_avg_epu8(mapped, _mm256_cmpeq_epi8(hits, bit));
            }
            if N == 32 {
                return mapped;
            }
            // Only the upper half of each byte has been filled.
            let by_pair = _mm256_maddubs_epi16(mapped, _mm256_set1_epi16(16 << 8 | 1));
            _mm256_srli_epi32::<4>(_mm256_madd_epi16(by_pair, self.splat(256 << 16 | 1)))
        }
    }

    #[inline(always)]
    fn nonzero(self, a: __m256i) -> (__m256i, usize) {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let zero =
                _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, self.splat(0))));
            let choice = !zero as u8;
            let places = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
            let lanes = self.shift_right(self.splat(CHOSEN_LANES[usize::from(choice)]), places);
            (lanes, choice.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn compress(self, a: __m256i, choice: __m256i) -> __m256i {
        // SAFETY: `self` exists only on a CPU with this instruction.
        unsafe { _mm256_permutevar8x32_epi32(a, choice) }
    }

    #[inline(always)]
    fn unzip(self, low: __m256i, high: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let (low, high) = (_mm256_castsi256_ps(low), _mm256_castsi256_ps(high));
            let even = _mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(low, high));
            let odd = _mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(low, high));
            [even, odd]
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
    unsafe fn copy_pairs(self, table: *const Pair, indices: *const u32, shift: u32, to: *mut Pair) {
        // SAFETY: the caller's promise. The shuffles of `unzip` swap the middle two back.
        unsafe { copy_pairs(&[0, 2, 1, 3], table, indices, shift, to) }
    }
}
