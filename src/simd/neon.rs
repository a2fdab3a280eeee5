//! Eight lanes with NEON, in two registers. That halves the trips from vector to scalar registers,
//! which are slow, and gives the CPU two chains of work to overlap.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::lanes::{Lanes, Pair, Task};

#[inline(never)]
pub fn run<T: Task>(task: T) -> T::Output {
    task.run(Neon)
}

/// The bytes with one bit set, and then nothing.
// SAFETY: any 16 bytes are a register.
const SINGLE_BITS: uint8x16_t = unsafe { transmute(0x8040_2010_0804_0201_u128) };

/// For each byte of four lanes, where its lane begins.
// SAFETY: any 16 bytes are a register.
const LANE_STARTS: uint8x16_t = unsafe { transmute([[0_u8; 4], [4; 4], [8; 4], [12; 4]]) };

/// A sum of some of these has a bit for each of their lanes in its low byte, and their count above.
// SAFETY: any 16 bytes are a register.
const LANE_MARKS: uint16x8_t =
    unsafe { transmute([0x101_u16, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180]) };

/// For each choice of lanes, the bytes of those lanes in order: NEON has no instruction to compress.
static CHOSEN_BYTES: [[uint8x16_t; 2]; 256] = {
    let mut table = [[0_u32; 8]; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        let (choice, lane) = (bit / 8, bit % 8);
        if choice >> lane & 1 != 0 {
            table[choice][(choice % (1 << lane)).count_ones() as usize] =
                lane as u32 * NEXT_NUMBER + FIRST_NUMBER;
        }
        bit += 1;
    }
    // SAFETY: any eight numbers are two registers.
    unsafe { transmute(table) }
};

/// NEON looks up only bytes. These are the places of the four bytes of a table's first number.
const FIRST_NUMBER: u32 = 0x0302_0100;
/// What those places gain from one number to the next.
const NEXT_NUMBER: u32 = 0x0404_0404;

/// Evaluates `body` for each of the two registers of the named vectors.
macro_rules! each_half {
    ($($vector:ident),* => $body:expr) => {
        [{ $(let $vector = $vector[0];)* $body }, { $(let $vector = $vector[1];)* $body }]
    };
}

/// This module is built only for targets on which every CPU has NEON.
#[derive(Clone, Copy)]
struct Neon;

impl Neon {
    /// For the position in each byte of `places`: which byte of a register has that bit of the
    /// lane, and the bit within that byte. From 32 to 63 there is no bit.
    #[inline(always)]
    fn locate(self, places: uint32x4_t) -> [uint8x16_t; 2] {
        // SAFETY: every CPU of this target has these instructions.
        unsafe {
            let places = vreinterpretq_u8_u32(places);
            let which_byte = vbslq_u8(vdupq_n_u8(3), vshrq_n_u8::<3>(places), LANE_STARTS);
            // A look-up past the end of its table gives 0.
            [which_byte, vqtbl1q_u8(SINGLE_BITS, vandq_u8(places, vdupq_n_u8(32 | 7)))]
        }
    }

    /// 255 in each byte for which the bit that [`Self::locate`] found is set in `a`, and else 0.
    #[inline(always)]
    fn test(self, a: uint32x4_t, [which_byte, bit]: [uint8x16_t; 2]) -> uint8x16_t {
        // SAFETY: every CPU of this target has these instructions.
        unsafe { vtstq_u8(vqtbl1q_u8(vreinterpretq_u8_u32(a), which_byte), bit) }
    }

    /// The sum of each lane's bytes.
    #[inline(always)]
    fn sum_bytes(self, a: uint8x16_t) -> uint32x4_t {
        // SAFETY: every CPU of this target has these instructions.
        unsafe { vpaddlq_u16(vpaddlq_u8(a)) }
    }

    /// NEON reads only the low byte of a shift's count, and takes it as signed.
    #[inline(always)]
    fn at_most_32(self, count: uint32x4_t) -> int32x4_t {
        // SAFETY: every CPU of this target has these instructions.
        unsafe { vreinterpretq_s32_u32(vminq_u32(count, vdupq_n_u32(32))) }
    }
}

// SAFETY: each method does what the trait says; tests/lanes.rs checks that.
unsafe impl Lanes for Neon {
    const WIDTH: usize = 8;
    type Vector = [uint32x4_t; 2];
    /// A row of [`CHOSEN_BYTES`].
    type Choice = [uint8x16_t; 2];
    /// Each byte of a lane makes a quarter of the result, one bit a step, as with AVX2.
    type BitMap = [[uint8x16_t; 2]; 8];

    #[inline(always)]
    fn splat(self, value: u32) -> Self::Vector {
        // SAFETY: every CPU of this target has this instruction.
        [unsafe { vdupq_n_u32(value) }; 2]
    }

    operations! {
        and(a, b) => each_half!(a, b => vandq_u32(a, b));
        without(a, b) => each_half!(a, b => vbicq_u32(a, b));
        or(a, b) => each_half!(a, b => vorrq_u32(a, b));
        add(a, b) => each_half!(a, b => vaddq_u32(a, b));
        subtract(a, b) => each_half!(a, b => vsubq_u32(a, b));
        max(a, b) => each_half!(a, b => vmaxq_u32(a, b));
        if_any(a, test, bits) => each_half!(a, test, bits => vandq_u32(a, vtstq_u32(test, bits)));
        shift_left(a, by) => each_half!(a, by => vshlq_u32(a, Neon.at_most_32(by)));
        shift_right(a, by) => each_half!(a, by => vshlq_u32(a, vnegq_s32(Neon.at_most_32(by))));
        count_ones(a) => each_half!(a => Neon.sum_bytes(vcntq_u8(vreinterpretq_u8_u32(a))));
        bit_position(bit) => each_half!(bit => vsubq_u32(vdupq_n_u32(31), vclzq_u32(bit)));
    }

    #[inline(always)]
    fn weigh_bits(self, a: Self::Vector, places: Self::Vector, weights: [u8; 4]) -> Self::Vector {
        // SAFETY: every CPU of this target has these instructions.
        unsafe {
            let weights = vreinterpretq_u8_u32(vdupq_n_u32(u32::from_le_bytes(weights)));
            each_half!(a, places => {
                self.sum_bytes(vandq_u8(self.test(a, self.locate(places)), weights))
            })
        }
    }

    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u32; N], index: Self::Vector) -> Self::Vector {
        let index = self.and(index, self.splat(N as u32 - 1));
        // SAFETY: every CPU of this target has these instructions, and each half is 64 bytes.
        unsafe {
            let low = vld1q_u8_x4(table[..16].as_ptr().cast());
            let high = vld1q_u8_x4(table[N - 16..].as_ptr().cast());
            each_half!(index => {
                let bytes = vmlaq_n_u32(vdupq_n_u32(FIRST_NUMBER), index, NEXT_NUMBER);
                let bytes = vreinterpretq_u8_u32(bytes);
                let mut found = vqtbl4q_u8(low, bytes);
                if N == 32 {
                    found = vorrq_u8(found, vqtbl4q_u8(high, veorq_u8(bytes, vdupq_n_u8(64))));
                }
                vreinterpretq_u32_u8(found)
            })
        }
    }

    #[inline(always)]
    fn look_up_byte<const N: usize>(self, table: &[u8; N], index: Self::Vector) -> Self::Vector {
        // The upper bytes of each lane point past the end of the table, and so give 0.
        let index = self.or(self.and(index, self.splat(N as u32 - 1)), self.splat(0xffff_ff00));
        // SAFETY: every CPU of this target has these instructions, and each half is 16 bytes.
        unsafe {
            let (low, high) = (vld1q_u8(table[..16].as_ptr()), vld1q_u8(table[N - 16..].as_ptr()));
            each_half!(index => {
                let bytes = vreinterpretq_u8_u32(index);
                vreinterpretq_u32_u8(match N {
                    16 => vqtbl1q_u8(low, bytes),
                    _ => vqtbl2q_u8(uint8x16x2_t(low, high), bytes),
                })
            })
        }
    }

    #[inline(always)]
    fn bit_map<const N: usize>(self, sources: &[u8; N]) -> Self::BitMap {
        // With 16 bits, this order lets `map_bits` join the quarters in one step.
        let quarters = if N == 16 { [0, 2, 1, 3] } else { [0, 1, 2, 3] };
        // Source 31 must give 0, as those above it do.
        let sources = sources.map(|source| if source == 31 { 32 } else { source });
        let mut steps = [[SINGLE_BITS; 2]; 8];
        for (target, step) in steps.iter_mut().enumerate().take(N / 4) {
            let places = quarters.map(|quarter| sources[quarter * N / 4 + target]);
            *step = self.locate(self.splat(u32::from_le_bytes(places))[0]);
        }
        steps
    }

    #[inline(always)]
    fn map_bits<const N: usize>(self, steps: &Self::BitMap, a: Self::Vector) -> Self::Vector {
        // SAFETY: every CPU of this target has these instructions.
        unsafe {
            let mut mapped = [vdupq_n_u8(0); 2];
            for &step in &steps[..N / 4] {
                // The average with 0 or 255 shifts a byte down, and a 0 or a 1 in at its top.
                mapped = each_half!(mapped, a => vrhaddq_u8(mapped, self.test(a, step)));
            }
            let mapped = each_half!(mapped => vreinterpretq_u32_u8(mapped));
            if N == 32 {
                return mapped;
            }
            // Only the upper half of each byte is filled. The low bytes go in the high ones' gaps.
            each_half!(mapped => vshrq_n_u32::<16>(vorrq_u32(mapped, vshlq_n_u32::<12>(mapped))))
        }
    }

    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> (Self::Choice, usize) {
        // SAFETY: every CPU of this target has these instructions.
        let marks = usize::from(unsafe {
            let [low, high] = each_half!(a => vreinterpretq_u16_u32(vtstq_u32(a, a)));
            vaddvq_u16(vandq_u16(vuzp1q_u16(low, high), LANE_MARKS))
        });
        (CHOSEN_BYTES[marks % 256], marks / 256)
    }

    #[inline(always)]
    fn compress(self, [low, high]: Self::Vector, choice: Self::Choice) -> Self::Vector {
        // SAFETY: every CPU of this target has these instructions.
        unsafe {
            let (low, high) = (vreinterpretq_u8_u32(low), vreinterpretq_u8_u32(high));
            each_half!(choice => vreinterpretq_u32_u8(vqtbl2q_u8(uint8x16x2_t(low, high), choice)))
        }
    }

    #[inline(always)]
    fn unzip(self, low: Self::Vector, high: Self::Vector) -> [Self::Vector; 2] {
        let pairs = [low, high];
        // SAFETY: every CPU of this target has these instructions.
        unsafe {
            [
                each_half!(pairs => vuzp1q_u32(pairs[0], pairs[1])),
                each_half!(pairs => vuzp2q_u32(pairs[0], pairs[1])),
            ]
        }
    }

    #[inline(always)]
    unsafe fn load(self, from: *const u32) -> Self::Vector {
        // SAFETY: the caller's promise.
        unsafe { [vld1q_u32(from), vld1q_u32(from.add(4))] }
    }

    #[inline(always)]
    unsafe fn store(self, to: *mut u32, [low, high]: Self::Vector) {
        // SAFETY: the caller's promise.
        unsafe {
            vst1q_u32(to, low);
            vst1q_u32(to.add(4), high);
        }
    }

    #[inline(always)]
    unsafe fn copy_pairs(self, table: *const Pair, indices: *const u32, shift: u32, to: *mut Pair) {
        // Two at a time, since one instruction can load two indices, and one can store two pairs.
        for lane in (0..Self::WIDTH).step_by(2) {
            // SAFETY: the caller's promise.
            unsafe {
                let (first, second) =
                    (*indices.add(lane) >> shift, *indices.add(lane + 1) >> shift);
                (*to.add(lane), *to.add(lane + 1)) =
                    (*table.add(first as usize), *table.add(second as usize));
            }
        }
    }
}
