//! Counting words by length without looking any of them up.
//!
//! Nodes are numbered by depth. So where every letter is one symbol, a word has at least some
//! length just if its node is at least the first at that depth, which vectors can test.

use super::Kernel;
use super::lanes::{Lanes, MAX_WIDTH, Task};
use crate::dictionary::NodeId;
use crate::dictionary::trie::Trie;

/// Words in whole vectors, filled up with the root.
type Words<'a> = &'a [[NodeId; MAX_WIDTH]];

impl Kernel {
    /// Visits each depth from `least` on that has words, with their number, and gives the lowest
    /// of the deepest words.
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
