//! Removing a few words in one pass over the trie, which is much faster than building it anew.

use super::trie::{IS_WORD, ROOT, Trie};
use super::{Dictionary, NodeId, Spellings};
use crate::{Deadline, Result, memory};

impl Dictionary {
    /// A copy without `words`. The alphabet stays, even if a character is no longer used.
    pub(crate) fn without(&self, words: &[NodeId], deadline: &Deadline) -> Result<Self> {
        let size = self.trie.nodes().len();
        let mut masks = memory::list(self.trie.nodes().iter().map(|node| node.mask))?;
        for &word in words {
            deadline.poll(64)?;
            masks[word as usize] &= !IS_WORD;
            // Every leaf must be a word, so a branch that leads to none is cut off.
            let mut id = word;
            while masks[id as usize] == 0
                && let Some((parent, symbol)) = self.trie.parent(id)
            {
                masks[parent as usize] &= !(1 << symbol);
                id = parent;
            }
        }

        // The nodes that are left are still in breadth-first order.
        let (mut kept, mut lengths) = (memory::with_capacity(size)?, memory::with_capacity(size)?);
        let mut spellings = Spellings::default();
        for (id, mask) in (ROOT..).zip(masks).filter(|&(id, mask)| id == ROOT || mask != 0) {
            deadline.poll(4)?;
            let is_word = mask & IS_WORD != 0;
            if is_word && let Some(spelling) = self.own_spelling(id) {
                spellings.push(kept.len() as NodeId, spelling)?;
            }
            kept.push(mask);
            lengths.push(if is_word { self.lengths[id as usize] } else { 0 });
        }
        let trie = Trie::from_masks(kept.into_iter())?.expect("a pruned trie is a trie");
        let (language, alphabet) = (self.language, self.alphabet.clone());
        Ok(Self { language, alphabet, trie, lengths, spellings, order: Default::default() })
    }
}
