//! The vector parts of the tally: dropping repeats, and counting words by length.

use super::Kernel;
use super::lanes::{Lanes, MAX_WIDTH, Task};
use crate::dictionary::NodeId;
use crate::dictionary::trie::Trie;

/// Words in whole vectors, filled up with the root.
type Words<'a> = &'a [[NodeId; MAX_WIDTH]];

impl Kernel {
    /// Copies to `new` each word whose number in `is_new` is not 0, and gives their count.
    /// `new` needs room for one vector more than the words.
    pub(in crate::solve) fn keep_new(
        self,
        words: &[NodeId],
        is_new: &[u32],
        new: &mut [NodeId],
    ) -> usize {
        self.run(Sieve { words, is_new, new })
    }

    /// Visits each depth from `least` on that has words, with their number, and gives the lowest
    /// of the deepest words.
    ///
    /// No word is looked up: nodes are numbered by depth, so a word is at least so deep just if
    /// its node is at least the first at that depth.
    pub(in crate::solve) fn count_by_depth(
        self,
        words: Words,
        trie: &Trie,
        least: usize,
        visit: impl FnMut(usize, u32),
    ) -> Option<NodeId> {
        self.run(Census { words, trie, least, visit })
    }
}

struct Sieve<'a> {
    words: &'a [NodeId],
    is_new: &'a [u32],
    new: &'a mut [NodeId],
}

impl Task for Sieve<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self { words, is_new, new } = self;
        assert!(new.len() >= words.len() + L::WIDTH);
        let (words, is_new) =
            (words.chunks_exact(L::WIDTH), is_new[..words.len()].chunks_exact(L::WIDTH));
        let (rest, mut len) = (words.remainder().iter().zip(is_new.remainder()), 0);
        for (words, is_new) in words.zip(is_new) {
            // SAFETY: both chunks are one vector long, and `len` is at most the words so far.
            unsafe {
                let (choice, count) = lanes.nonzero(lanes.load(is_new.as_ptr()));
                lanes.store(
                    new.as_mut_ptr().add(len),
                    lanes.compress(lanes.load(words.as_ptr()), choice),
                );
                len += count;
            }
        }
        for (&word, &is_new) in rest {
            new[len] = word;
            len += usize::from(is_new != 0);
        }
        len
    }
}

struct Census<'a, Visit> {
    words: Words<'a>,
    trie: &'a Trie,
    least: usize,
    visit: Visit,
}

impl<Visit: FnMut(usize, u32)> Task for Census<'_, Visit> {
    type Output = Option<NodeId>;

    /// These loops are plain enough for the compiler to vectorise, given the instructions.
    #[inline(always)]
    fn run<L: Lanes>(mut self, _: L) -> Option<NodeId> {
        let mut depth = self.least.max(1);
        let mut at_least = self.count_from(depth);
        if at_least == 0 {
            return None;
        }
        loop {
            let deeper = self.count_from(depth + 1);
            (self.visit)(depth, at_least - deeper);
            if deeper == 0 {
                break;
            }
            (depth, at_least) = (depth + 1, deeper);
        }
        // Shallower words wrap around to large numbers.
        let first = self.trie.first_at_depth(depth);
        let offsets = self.words.as_flattened().iter().map(|word| word.wrapping_sub(first));
        Some(first + offsets.fold(u32::MAX, u32::min))
    }
}

impl<Visit> Census<'_, Visit> {
    #[inline(always)]
    fn count_from(&self, depth: usize) -> u32 {
        // Node numbers are below 2^31, and signed comparisons are cheaper on older CPUs.
        let first = self.trie.first_at_depth(depth) as i32;
        self.words.as_flattened().iter().map(|&word| u32::from(word as i32 >= first)).sum()
    }
}
