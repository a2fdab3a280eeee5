//! The symbols of a short word, from its node.
//!
//! Walking up the trie is slow. A table of each node's symbols is much faster, but costs time and
//! eight bytes a node, so it is made only once enough words have been asked for.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::trie::bits;
use super::{Dictionary, NodeId};
use crate::parallel::once;
use crate::{Result, memory};

const SYMBOL_BITS: usize = 5;
const LENGTH_BITS: usize = 4;
/// So many nodes of the table cost about as much as walking up from one word.
const NODES_PER_WALK: usize = 32;

/// The length of a word, and above that its symbols, the first lowest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ShortWord(u64);

impl ShortWord {
    pub const MAX_LENGTH: usize = (64 - LENGTH_BITS) / SYMBOL_BITS;

    pub fn length(self) -> usize {
        self.0 as usize % (1 << LENGTH_BITS)
    }

    pub fn symbol(self, position: usize) -> u8 {
        (self.0 >> (LENGTH_BITS + SYMBOL_BITS * position)) as u8 % (1 << SYMBOL_BITS)
    }

    fn followed_by(self, symbol: u8) -> Self {
        Self(self.0 + 1 + (u64::from(symbol) << (LENGTH_BITS + SYMBOL_BITS * self.length())))
    }
}

#[derive(Debug, Default)]
pub(super) struct SymbolTable {
    walks: AtomicUsize,
    by_node: OnceLock<Vec<ShortWord>>,
}

impl Dictionary {
    /// The symbols of each word that is short.
    pub(crate) fn short_words(
        &self,
        words: impl ExactSizeIterator<Item = NodeId>,
    ) -> Result<Vec<Option<ShortWord>>> {
        let SymbolTable { walks, by_node } = &self.symbol_table;
        let is_worth_making = || {
            let walks = walks.fetch_add(words.len(), Relaxed) + words.len();
            walks > self.trie.nodes().len() / NODES_PER_WALK
        };
        if by_node.get().is_none() && !is_worth_making() {
            return memory::list(words.map(|word| self.walk_up(word)));
        }
        // The table is mostly out of the cache. In a tight loop, its misses overlap.
        let table = once(by_node, || self.all_short_words())?;
        memory::list(words.map(|word| table.get(word as usize).copied()))
    }

    fn walk_up(&self, word: NodeId) -> Option<ShortWord> {
        if word >= self.trie.first_at_depth(ShortWord::MAX_LENGTH + 1) {
            return None;
        }
        let backwards: Vec<_> = self.trie.symbols_above(word).collect();
        Some(backwards.into_iter().rev().fold(ShortWord::default(), ShortWord::followed_by))
    }

    /// Nodes are in breadth-first order, so each one's children are the next to be added.
    fn all_short_words(&self) -> Result<Vec<ShortWord>> {
        let end = |length: usize| self.trie.first_at_depth(length + 1) as usize;
        let mut table = memory::with_capacity(end(ShortWord::MAX_LENGTH))?;
        table.push(ShortWord::default());
        for (id, node) in self.trie.nodes()[..end(ShortWord::MAX_LENGTH - 1)].iter().enumerate() {
            let prefix: ShortWord = table[id];
            table.extend(bits(node.symbols()).map(|symbol| prefix.followed_by(symbol as u8)));
        }
        Ok(table)
    }
}
