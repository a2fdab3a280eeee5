//! A list of words that vector loops can write to and read.

use crate::dictionary::NodeId;
use crate::dictionary::trie::ROOT;
use crate::simd::MAX_WIDTH;

/// Words, and after them room for vector stores.
#[derive(Default)]
pub struct WordList {
    /// The first `len` are the words.
    slots: Vec<NodeId>,
    len: usize,
}

impl WordList {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn words(&self) -> &[NodeId] {
        &self.slots[..self.len]
    }

    /// `write` gets room for `most` words and a vector more, and tells how many it added.
    #[inline]
    pub fn append(&mut self, most: usize, write: impl FnOnce(&mut [NodeId]) -> usize) {
        self.len += write(self.room(most + MAX_WIDTH));
    }

    /// The words in whole vectors, filled up with the root.
    #[inline]
    pub fn padded(&mut self) -> &mut [NodeId] {
        self.room(MAX_WIDTH)[..MAX_WIDTH].fill(ROOT);
        &mut self.slots[..self.len.next_multiple_of(MAX_WIDTH)]
    }

    #[inline]
    fn room(&mut self, more: usize) -> &mut [NodeId] {
        if self.slots.len() < self.len + more {
            self.slots.resize(2 * (self.len + more), ROOT);
        }
        &mut self.slots[self.len..]
    }
}
