//! Reading from a table at scattered places, ahead of the vector loop that needs the values.
//!
//! In a loop of their own, many cache misses are under way at once. That beats both the gather
//! instructions and the same loads within the vector loop.

use std::mem::MaybeUninit;

use super::lanes::{Lanes, MAX_WIDTH, Pair};

/// Up to `ROWS` pairs.
#[repr(align(64))]
pub struct Fetched<const ROWS: usize>([MaybeUninit<Pair>; ROWS]);

impl<const ROWS: usize> Fetched<ROWS> {
    #[inline(always)]
    pub fn new() -> Self {
        const { assert!(ROWS.is_multiple_of(MAX_WIDTH)) };
        Self([MaybeUninit::uninit(); ROWS])
    }

    /// Fetches `count` pairs, rounded up to whole vectors. Each index loses its low `shift` bits.
    ///
    /// # Safety
    /// So many numbers at `indices` must be readable, and each must then be an index into `table`.
    #[inline(always)]
    pub unsafe fn fill<L: Lanes>(
        &mut self,
        lanes: L,
        table: &[Pair],
        indices: *const u32,
        shift: u32,
        count: usize,
    ) {
        let vectors = self.0[..count.next_multiple_of(L::WIDTH)].chunks_exact_mut(L::WIDTH);
        for (vector, pairs) in vectors.enumerate() {
            // SAFETY: the caller's promise, and `pairs` is one vector long.
            unsafe {
                let indices = indices.add(vector * L::WIDTH);
                debug_assert!(
                    (0..L::WIDTH)
                        .all(|lane| ((*indices.add(lane) >> shift) as usize) < table.len())
                );
                lanes.copy_pairs(table.as_ptr(), indices, shift, pairs.as_mut_ptr().cast())
            }
        }
    }

    /// The first and the second numbers of the pairs from `row` on.
    ///
    /// # Safety
    /// That whole vector must have been fetched.
    #[inline(always)]
    pub unsafe fn load<L: Lanes>(&self, lanes: L, row: usize) -> [L::Vector; 2] {
        debug_assert!(row + L::WIDTH <= ROWS);
        // SAFETY: the caller's promise.
        unsafe {
            let from = self.0.as_ptr().add(row).cast::<u32>();
            lanes.unzip(lanes.load(from), lanes.load(from.add(L::WIDTH)))
        }
    }
}

/// Starts to bring what is at `address` into the cache, and does not wait for it.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such CPU has this instruction, and no address can make it fail.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}
