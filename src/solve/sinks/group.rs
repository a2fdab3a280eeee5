//! The distinct words of a group, and which of its boards have each.

use crate::dictionary::NodeId;
use crate::dictionary::trie::ROOT;
use crate::search::{GROUP, Needs, Sink};
use crate::simd::{Kernel, MAX_WIDTH};
use crate::{Result, memory};

/// A set of words for each board of a group. A thread keeps it from group to group.
#[derive(Default)]
pub struct FoundInGroup {
    kernel: Kernel,
    /// The first `len` are the words. The rest is room for vector stores.
    words: Vec<u32>,
    len: usize,
    /// By node: a bit for each board that has the word. [`Self::finish`] leaves it all 0.
    boards: Vec<u8>,
    is_finished: bool,
}

impl FoundInGroup {
    /// Empties the set, for the words of a trie of `nodes` nodes.
    pub fn reset(&mut self, nodes: usize, kernel: Kernel) -> Result<()> {
        if self.boards.len() < nodes || !self.is_finished {
            self.boards = memory::filled(0, nodes)?;
        }
        (self.kernel, self.len, self.is_finished) = (kernel, 0, false);
        Ok(())
    }

    /// Ends the search, and gives each word as `word << GROUP | boards`, with a bit for each board
    /// that has it. They come in whole vectors, filled up with 0.
    #[inline(never)]
    pub fn finish(&mut self) -> &[u32] {
        self.make_room(MAX_WIDTH);
        self.words[self.len..][..MAX_WIDTH].fill(ROOT);
        let (words, boards) =
            (&mut self.words[..self.len.next_multiple_of(MAX_WIDTH)], &mut self.boards[..]);
        for four in words.as_chunks_mut::<4>().0 {
            for word in four {
                *word = *word << GROUP | u32::from(std::mem::take(&mut boards[*word as usize]));
            }
        }
        self.is_finished = true;
        words
    }

    /// After [`Self::finish`]: each word, with the number of boards that have it.
    pub fn counts(&self) -> impl Iterator<Item = (NodeId, u32)> {
        self.words[..self.len].iter().map(|&word| (word >> GROUP, (word as u8).count_ones()))
    }

    fn make_room(&mut self, more: usize) {
        if self.words.len() < self.len + more {
            self.words.resize(2 * (self.len + more), ROOT);
        }
    }
}

impl Sink for FoundInGroup {
    fn needs(&self) -> Needs {
        Needs::Word
    }

    fn add_tagged_words(&mut self, tagged: &[u32]) {
        self.make_room(tagged.len() + MAX_WIDTH);
        self.len += self.kernel.set_bits(&mut self.boards, tagged, &mut self.words[self.len..]);
    }
}
