//! Sixteen lanes with AVX-512, with or without its later instructions: VBMI and popcount.

use std::arch::x86_64::*;

use super::avx2;
use super::lanes::{Lanes, Pair, Task, targets_by_bit};
use super::rows::{self, BitMaps, Rows};

pub fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
}

pub fn has_vbmi() -> bool {
    is_supported()
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,bmi1,bmi2,popcnt")]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<false>)
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,bmi1,bmi2,popcnt,avx512vbmi,avx512vpopcntdq")]
pub fn run_with_vbmi<T: Task>(task: T) -> T::Output {
    task.run(Avx512::<true>)
}

/// Made only by the functions above, which run only on a CPU that has these instructions.
#[derive(Clone, Copy)]
struct Avx512<const VBMI: bool>;

impl<const VBMI: bool> Avx512<VBMI> {
    /// The sum of each lane's bytes.
    #[inline(always)]
    fn add_bytes(self, a: __m512i) -> __m512i {
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            _mm512_madd_epi16(_mm512_maddubs_epi16(a, _mm512_set1_epi8(1)), _mm512_set1_epi16(1))
        }
    }

    /// `a`, but with `bits` taken from `b`.
    #[inline(always)]
    fn blend(self, a: __m512i, b: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` exists only on a CPU with this instruction.
        unsafe { _mm512_ternarylogic_epi32::<0xd8>(a, b, self.splat(bits)) }
    }

    /// The byte of `table` at each byte of `places`, modulo its size.
    ///
    /// # Safety
    /// `VBMI` must be true.
    #[inline(always)]
    unsafe fn bytes_at<const N: usize>(self, table: &Rows<N>, places: __m512i) -> __m512i {
        // SAFETY: the caller's promise, and each part is one vector long.
        unsafe {
            let (parts, mut halves) = (table.as_flattened().as_chunks::<64>().0, [places; 2]);
            for (half, first) in halves.iter_mut().zip([0, parts.len() - 2]) {
                let (low, high) = (parts[first].as_ptr().cast(), parts[first + 1].as_ptr().cast());
                *half = _mm512_permutex2var_epi8(self.load(low), places, self.load(high));
            }
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(places), halves[0], halves[1])
        }
    }
}

// SAFETY: each method does what the trait says; tests/lanes.rs checks that.
unsafe impl<const VBMI: bool> Lanes for Avx512<VBMI> {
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
        max(a, b) => _mm512_max_epu32(a, b);
        if_any(a, test, bits) => _mm512_maskz_mov_epi32(_mm512_test_epi32_mask(test, bits), a);
        shift_left(a, by) => _mm512_sllv_epi32(a, by);
        shift_right(a, by) => _mm512_srlv_epi32(a, by);
        bit_position(bit) => _mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(bit));
    }

    #[inline(always)]
    fn count_ones(self, a: __m512i) -> __m512i {
        // SAFETY: `self` exists only on a CPU with these instructions, and with the first if `VBMI`.
        unsafe {
            if VBMI {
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
        // SAFETY: `self` exists only on a CPU with these instructions.
        unsafe {
            let (low, high) = (self.read(table), self.read(&table[N - 16..]));
            match N {
                16 => _mm512_permutexvar_epi32(index, low),
                _ => _mm512_permutex2var_epi32(low, index, high),
            }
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

    /// With VBMI, a step gives each byte of a lane one bit of the result. Its table has the rotation
    /// that brings the source to that bit. Two lanes rotate as one, so the upper eight entries,
    /// which odd lanes use, have 32 more.
    #[inline(always)]
    fn bit_maps<const N: usize>(self, sources: &Rows<N>) -> BitMaps {
        if !VBMI {
            return rows::bit_maps::<N>(sources);
        }
        let (places, rotations) = const {
            let (mut places, mut rotations, mut byte) = ([0; 64], [0; 64], 0);
            while byte < 64 {
                let first_bit = if N == 16 { [0, 8, 4, 12] } else { [0, 8, 16, 24] }[byte % 4];
                places[byte] = ((byte / 4 * N + first_bit) % size_of::<Rows<N>>()) as u8;
                rotations[byte] = (64 + byte / 32 * 32 - first_bit % 8) as u8;
                byte += 1;
            }
            // SAFETY: any 64 bytes are a vector.
            unsafe { std::mem::transmute::<[[u8; 64]; 2], [__m512i; 2]>([places, rotations]) }
        }
        .into();
        let mut steps = BitMaps::default();
        for (k, step) in (0..).zip(&mut steps[..N / 4]) {
            let k = self.splat(0x0101_0101 * k);
            // SAFETY: `VBMI` is true, and `step` is one vector long.
            unsafe {
                let source = _mm512_min_epu8(
                    self.bytes_at(sources, self.add(places, k)),
                    _mm512_set1_epi8(31),
                );
                self.store(step.as_mut_ptr(), self.add(source, self.subtract(rotations, k)));
            }
        }
        steps
    }

    #[inline(always)]
    fn map_bits_by<const N: usize>(self, steps: &BitMaps, row: __m512i, a: __m512i) -> __m512i {
        if !VBMI {
            return rows::map_bits_by::<Self, N>(self, steps, row, a);
        }
        // SAFETY: with `VBMI`, `self` exists only on a CPU with these instructions.
        unsafe {
            let entry = self.or(self.and(row, self.splat(7)), _mm512_set1_epi64(8 << 32));
            let (a, mut mapped) = (self.and(a, self.splat(u32::MAX >> 1)), a);
            let first_bits: u32 = if N == 16 { 0x1111_1111 } else { 0x0101_0101 };
            for (k, step) in steps[..N / 4].iter().enumerate() {
                let rotations = _mm512_permutexvar_epi32(entry, self.load(step.as_ptr()));
                let rotated = _mm512_multishift_epi64_epi8(rotations, a);
                mapped =
                    if k == 0 { rotated } else { self.blend(mapped, rotated, first_bits << k) };
            }
            if N == 32 {
                return mapped;
            }
            // The lower two bytes have made their low halves, and the upper two the high ones.
            let folded = self.blend(mapped, _mm512_srli_epi32::<16>(mapped), 0xf0f0);
            self.and(folded, self.splat(0xffff))
        }
    }

    #[inline(always)]
    fn look_up_byte_by<const N: usize>(
        self,
        table: &Rows<N>,
        row: __m512i,
        index: __m512i,
    ) -> __m512i {
        if !VBMI {
            return rows::look_up_byte_by::<Self, N>(self, table, row, index);
        }
        // SAFETY: `VBMI` is true.
        let bytes = unsafe { self.bytes_at(table, rows::place::<Self, N>(self, row, index)) };
        self.and(bytes, self.splat(0xff))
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
    unsafe fn copy_pairs(self, table: *const Pair, indices: *const u32, shift: u32, to: *mut Pair) {
        // SAFETY: the caller's promise.
        unsafe { avx2::copy_pairs(&[0, 1, 2, 3, 4, 5, 6, 7], table, indices, shift, to) }
    }
}
