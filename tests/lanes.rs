//! Holds each vector operation, on every build that this CPU has, to the portable one.
#![allow(unsafe_code)]

mod support;

use proptest::prelude::*;
use wordgrid::simd::{Kernel, Lanes, MAX_WIDTH, Rows, Task};

type Column = [u32; MAX_WIDTH];

/// Runs every operation on the same inputs, a vector at a time.
#[derive(Clone, Debug)]
struct EveryOperation {
    a: Column,
    b: Column,
    /// Shift counts on both sides of 32, and negative ones.
    shifts: Column,
    table: [u32; 32],
    sources: Rows<32>,
    weights: [u8; 4],
}

#[inline(always)]
fn numbers<L: Lanes>(lanes: L, vector: L::Vector) -> Vec<u32> {
    lanes.numbers(vector)[..L::WIDTH].to_vec()
}

impl Task for EveryOperation {
    type Output = Vec<(&'static str, Vec<u32>)>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let short_rows: Rows<16> = self.sources.map(|row| row.as_chunks().0[0]);
        let (short_table, short_sources) = (&self.table.as_chunks().0[0], &short_rows[0]);
        let (short_maps, long_maps) = (lanes.bit_maps(&short_rows), lanes.bit_maps(&self.sources));
        let (short_map, long_map) =
            (lanes.bit_map::<16>(short_sources), lanes.bit_map(&self.sources[0]));
        let pairs = self.table.as_chunks::<2>().0;
        let (mut results, mut kept) = (Self::Output::new(), Vec::new());
        for first in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let (a, b) = (lanes.read(&self.a[first..]), lanes.read(&self.b[first..]));
            let shifts = lanes.read(&self.shifts[first..]);
            let bit = lanes.shift_left(lanes.splat(1), lanes.and(b, lanes.splat(31)));
            let (indices, mut copied) = (self.b.map(|b| b % (16 << 3)), [[0; 2]; MAX_WIDTH]);
            // SAFETY: the indices are within `pairs`, and `copied` has room for any vector.
            unsafe {
                lanes.copy_pairs(pairs.as_ptr(), indices[first..].as_ptr(), 3, copied.as_mut_ptr())
            };
            let copied = copied.as_flattened();
            let unzipped = lanes.unzip(lanes.read(copied), lanes.read(&copied[L::WIDTH..]));
            let vectors = [
                ("splat", lanes.splat(self.table[0])),
                ("and", lanes.and(a, b)),
                ("without", lanes.without(a, b)),
                ("or", lanes.or(a, b)),
                ("add", lanes.add(a, b)),
                ("subtract", lanes.subtract(a, b)),
                ("max", lanes.max(a, b)),
                ("if_any", lanes.if_any(b, a, bit)),
                ("shift_left", lanes.shift_left(a, shifts)),
                ("shift_right", lanes.shift_right(a, shifts)),
                ("count_ones", lanes.count_ones(a)),
                ("weigh_bits", lanes.weigh_bits(a, b, self.weights)),
                ("bit_position", lanes.and(lanes.bit_position(bit), lanes.splat(31))),
                ("look_up 16", lanes.look_up::<16>(short_table, b)),
                ("look_up 32", lanes.look_up(&self.table, b)),
                ("look_up_byte 16", lanes.look_up_byte::<16>(short_sources, b)),
                ("look_up_byte 32", lanes.look_up_byte(&self.sources[0], b)),
                ("map_bits 16", lanes.map_bits::<16>(&short_map, a)),
                ("map_bits 32", lanes.map_bits::<32>(&long_map, a)),
                ("look_up_byte_by 16", lanes.look_up_byte_by(&short_rows, b, a)),
                ("look_up_byte_by 32", lanes.look_up_byte_by(&self.sources, b, a)),
                ("map_bits_by 16", lanes.map_bits_by::<16>(&short_maps, b, a)),
                ("map_bits_by 32", lanes.map_bits_by::<32>(&long_maps, b, a)),
                ("count_from", lanes.count_from(first)),
                ("lowest bit", lanes.split_lowest(a).0),
                ("other bits", lanes.split_lowest(a).1),
                ("first of a pair", unzipped[0]),
                ("second of a pair", unzipped[1]),
            ];
            results.resize(vectors.len(), Default::default());
            for (result, (name, vector)) in results.iter_mut().zip(vectors) {
                result.0 = name;
                result.1.extend(numbers(lanes, vector));
            }
            let (choice, count) = lanes.nonzero(a);
            kept.extend(&numbers(lanes, lanes.compress(b, choice))[..count]);
        }
        results.push(("compress", kept));
        results
    }
}

/// Some kernels compress by a table with a row for each choice of eight lanes.
#[test]
fn every_choice_of_eight_lanes_is_compressed() {
    let b: Column = std::array::from_fn(|lane| 0x0403_0201 + 0x0404_0404 * lane as u32);
    for choice in 0..256 {
        let a: Column = std::array::from_fn(|lane| (choice >> (lane % 8) & 1) << (2 * lane));
        let kept = (0..MAX_WIDTH).filter(|&lane| a[lane] != 0).map(|lane| b[lane]);
        let expected = ("compress", kept.collect());
        let task = EveryOperation {
            a,
            b,
            shifts: a,
            table: [0; _],
            sources: [[0; _]; _],
            weights: [0; _],
        };
        for kernel in Kernel::available() {
            assert_eq!(kernel.run(task.clone()).last(), Some(&expected), "{kernel:?}");
        }
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_has_the_neon_kernel() {
    assert_eq!(Vec::from_iter(Kernel::available().map(Kernel::name)), ["neon", "portable"]);
}

proptest! {
    #![proptest_config(support::seeded(1000))]

    #[test]
    fn every_operation_agrees_with_the_portable_one(
        a in prop::array::uniform(prop_oneof![Just(0), Just(u32::MAX), any::<u32>(), any::<u32>()]),
        (b, table) in any::<(Column, [u32; 32])>(),
        shifts in prop::array::uniform(prop_oneof![0..70_u32, 250..270_u32, u32::MAX - 40.., any::<u32>()]),
        sources in prop::array::uniform(prop::array::uniform(0..64_u8)),
        weights in prop::array::uniform(0..128_u8),
    ) {
        let task = EveryOperation { a, b, shifts, table, sources, weights };
        let expected = Kernel::default().run(task.clone());
        for kernel in Kernel::available() {
            for (found, expected) in kernel.run(task.clone()).iter().zip(&expected) {
                prop_assert_eq!(found, expected, "{:?}", kernel);
            }
        }
    }
}
