//! Counting words by length without looking any of them up.
//!
//! Nodes are numbered by depth, so a word is at least so deep just if its node is at least the
//! first node at that depth.

use crate::dictionary::NodeId;
use crate::dictionary::trie::Trie;
use crate::simd::{Lanes, MAX_WIDTH, Task};

/// Calls `visit` with each depth from `min_depth` on and its number of words, and gives the lowest
/// node among the deepest words.
pub struct CountByDepth<'a, Visit> {
    /// In whole vectors, filled up with the root.
    pub words: &'a [[NodeId; MAX_WIDTH]],
    pub trie: &'a Trie,
    pub min_depth: usize,
    pub visit: Visit,
}

impl<Visit: FnMut(usize, u32)> Task for CountByDepth<'_, Visit> {
    type Output = Option<NodeId>;

    /// These loops are plain enough for the compiler to vectorise, given the instructions.
    #[inline(always)]
    fn run<L: Lanes>(mut self, _: L) -> Option<NodeId> {
        let (words, mut depth) = (self.words.as_flattened(), self.min_depth.max(1));
        let mut at_least = count_from(words, self.trie.first_at_depth(depth));
        while at_least > 0 {
            let deeper = count_from(words, self.trie.first_at_depth(depth + 1));
            (self.visit)(depth, at_least - deeper);
            if deeper == 0 {
                // Shallower words wrap around to large numbers.
                let first = self.trie.first_at_depth(depth);
                return Some(
                    first
                        + words
                            .iter()
                            .map(|word| word.wrapping_sub(first))
                            .fold(u32::MAX, u32::min),
                );
            }
            (depth, at_least) = (depth + 1, deeper);
        }
        None
    }
}

#[inline(always)]
fn count_from(words: &[NodeId], first: NodeId) -> u32 {
    // Node numbers are below 2^31, and signed comparisons are cheaper on older CPUs.
    words.iter().map(|&word| u32::from(word as i32 >= first as i32)).sum()
}
