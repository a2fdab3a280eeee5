//! The distinct words of a group, and which of its boards have each.

use super::list::WordList;
use crate::dictionary::NodeId;
use crate::search::{GROUP, GroupSink};
use crate::simd::Kernel;
use crate::{Result, memory};

/// A set of words for each board of a group. A thread keeps it from group to group.
#[derive(Default)]
pub struct FoundInGroup {
    kernel: Kernel,
    list: WordList,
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
        self.kernel = kernel;
        self.is_finished = false;
        self.list.clear();
        Ok(())
    }

    /// Ends the search, and gives each word as `word << GROUP | boards`, with a bit for each board
    /// that has it. They come in whole vectors, filled up with 0.
    #[inline(never)]
    pub fn finish(&mut self) -> &[u32] {
        let words = self.list.padded();
        let boards = &mut self.boards[..];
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
        self.list.words().iter().map(|&word| (word >> GROUP, (word as u8).count_ones()))
    }
}

impl GroupSink for FoundInGroup {
    fn add_tagged_words(&mut self, tagged: &[u32]) {
        self.list.append(tagged.len(), |room| self.kernel.set_bits(&mut self.boards, tagged, room));
    }
}
