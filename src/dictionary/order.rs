//! Putting some of a dictionary's words in alphabetical order.
//!
//! Spelling out each word to compare it is slow. A table of each word's rank is much faster, but
//! costs time and four bytes a node, so it is made only once enough words have been sorted.

use super::{Cursor, Dictionary, NodeId};
use crate::{Deadline, Result, memory};

/// Ranking so many words costs about as much as spelling out one.
const RANKED_PER_SPELLED: usize = 4;

impl Dictionary {
    /// The indices of `words` in alphabetical order.
    pub(crate) fn alphabetical_order(
        &self,
        words: &[NodeId],
        deadline: &Deadline,
    ) -> Result<Vec<u32>> {
        let cost = self.len() / RANKED_PER_SPELLED;
        if let Some(ranks) = self.ranks.get(words.len(), cost, || self.rank_all(deadline))? {
            deadline.poll(8 * words.len())?;
            let keys = words
                .iter()
                .enumerate()
                .map(|(index, &word)| u64::from(ranks[word as usize]) << 32 | index as u64);
            let mut keys = memory::list(keys)?;
            keys.sort_unstable();
            return memory::list(keys.iter().map(|&key| key as u32));
        }
        let spelled = words
            .iter()
            .zip(0..)
            .map(|(&word, index)| deadline.poll(64).map(|()| (self.folded(word), index)));
        let mut spelled = memory::collect(spelled)?;
        spelled.sort_unstable();
        memory::list(spelled.into_iter().map(|(_, index)| index))
    }

    fn rank_all(&self, deadline: &Deadline) -> Result<Vec<u32>> {
        let (mut ranks, mut cursor) =
            (memory::filled(0, self.trie.nodes().len())?, Cursor::new(self, ""));
        for (rank, word) in std::iter::from_fn(|| cursor.next_word(self)).enumerate() {
            deadline.poll(32)?;
            ranks[word as usize] = rank as u32;
        }
        Ok(ranks)
    }
}
