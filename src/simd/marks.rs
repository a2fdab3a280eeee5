//! Setting bits at scattered places without a branch.

use std::mem::MaybeUninit;

use super::{Kernel, Lanes, MAX_WIDTH, Task};

/// So many bits go through each step together.
const BLOCK: usize = 512;

impl Kernel {
    /// Sets each of `bits` in `table`, eight to a byte. Copies to `firsts` the index of each byte
    /// that was 0, once, and gives their count. `firsts` needs room for a vector more than `bits`.
    pub(crate) fn set_bits(self, table: &mut [u8], bits: &[u32], firsts: &mut [u32]) -> usize {
        self.run(SetBits(table, bits, firsts))
    }
}

/// A vector that straddles two cache lines takes twice as long to store.
#[repr(align(64))]
struct Column([MaybeUninit<u32>; BLOCK]);

struct SetBits<'a>(&'a mut [u8], &'a [u32], &'a mut [u32]);

impl Task for SetBits<'_> {
    type Output = usize;

    /// Only the writing is scalar. Vector loops do all that they can before and after it.
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self(table, bits, firsts) = self;
        assert!(firsts.len() >= bits.len() + L::WIDTH);
        let (whole, rest) = bits.split_at(bits.len() - bits.len() % MAX_WIDTH);
        let mut columns = [const { Column([MaybeUninit::uninit(); BLOCK]) }; 2];
        let [bytes, masks] = columns.each_mut().map(|column| column.0.as_mut_ptr().cast::<u32>());
        let (one, mut len) = (lanes.splat(1), 0);
        for block in whole.chunks(BLOCK) {
            let (rows, mut highest) = ((0..block.len()).step_by(L::WIDTH), lanes.splat(0));
            // SAFETY: the block is whole vectors that fit the columns, and the first loop fills
            // them. Its bytes are checked before any is used. `len` is at most the bits so far.
            unsafe {
                for row in rows.clone() {
                    let bit = lanes.load(block.as_ptr().add(row));
                    let byte = lanes.shift_right(bit, lanes.splat(3));
                    highest = lanes.max(highest, byte);
                    lanes.store(bytes.add(row), byte);
                    lanes.store(
                        masks.add(row),
                        lanes.shift_left(one, lanes.and(bit, lanes.splat(7))),
                    );
                }
                assert!(
                    (lanes.numbers(highest).into_iter().fold(0, u32::max) as usize) < table.len()
                );
                for first in (0..block.len()).step_by(MAX_WIDTH) {
                    for row in first..first + MAX_WIDTH {
                        let byte = table.get_unchecked_mut(*bytes.add(row) as usize);
                        *byte |= masks.add(row).replace((*byte).into()) as u8;
                    }
                }
                for row in rows {
                    let before = lanes.load(masks.add(row));
                    let (choice, count) =
                        lanes.nonzero(lanes.without(one, lanes.if_any(one, before, before)));
                    lanes.store(
                        firsts.as_mut_ptr().add(len),
                        lanes.compress(lanes.load(bytes.add(row)), choice),
                    );
                    len += count;
                }
            }
        }
        for &bit in rest {
            let byte = &mut table[bit as usize / 8];
            firsts[len] = bit / 8;
            len += usize::from(*byte == 0);
            *byte |= 1 << (bit % 8);
        }
        len
    }
}
