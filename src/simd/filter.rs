//! Filtering a list without a branch.

use super::{Kernel, Lanes, Task};

impl Kernel {
    /// Copies to `kept` each item whose number in `tests` is not 0, and gives their count.
    /// `kept` needs room for one vector more than the items.
    pub(crate) fn filter(self, items: &[u32], tests: &[u32], kept: &mut [u32]) -> usize {
        self.run(Filter(items, tests, kept))
    }
}

struct Filter<'a>(&'a [u32], &'a [u32], &'a mut [u32]);

impl Task for Filter<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self(items, tests, kept) = self;
        assert!(kept.len() >= items.len() + L::WIDTH);
        let (items, tests) =
            (items.chunks_exact(L::WIDTH), tests[..items.len()].chunks_exact(L::WIDTH));
        let (rest, mut len) = (items.remainder().iter().zip(tests.remainder()), 0);
        for (items, tests) in items.zip(tests) {
            // SAFETY: both chunks are one vector long, and `len` is at most the items so far.
            unsafe {
                let (choice, count) = lanes.nonzero(lanes.load(tests.as_ptr()));
                let chosen = lanes.compress(lanes.load(items.as_ptr()), choice);
                lanes.store(kept.as_mut_ptr().add(len), chosen);
                len += count;
            }
        }
        for (&item, &test) in rest {
            kept[len] = item;
            len += usize::from(test != 0);
        }
        len
    }
}
