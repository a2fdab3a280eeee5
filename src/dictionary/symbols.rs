//! The symbols of a short word, from its node.
//!
//! Walking up the trie is slow. A table of each node's symbols is much faster, but costs time and
//! eight bytes a node, so it is made only once enough words have been asked for.

use std::iter::successors;

use super::trie::bits;
use super::{Dictionary, NodeId};
use crate::{Result, memory};

const SYMBOL_BITS: usize = 5;
/// So many nodes of the table cost about as much as walking up from one word.
const NODES_PER_WALK: usize = 32;

/// The symbols of a word, the first lowest. All the bits above them are set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShortWord(i64);

impl ShortWord {
    pub const MAX_LENGTH: usize = 63 / SYMBOL_BITS;
    pub const EMPTY: Self = Self(-1);
    /// What [`Self::split_first`] gives past the end of a word. No symbol has this number.
    pub const END: u8 = (1 << SYMBOL_BITS) - 1;

    /// The first symbol, and the rest.
    #[inline]
    pub fn split_first(self) -> (u8, Self) {
        (self.0 as u8 & Self::END, Self(self.0 >> SYMBOL_BITS))
    }

    pub fn symbols(self) -> impl Iterator<Item = u8> {
        let splits = successors(Some(self.split_first()), |(_, rest)| Some(rest.split_first()));
        splits.map(|(symbol, _)| symbol).take_while(|&symbol| symbol != Self::END)
    }

    fn preceded_by(self, symbol: u8) -> Self {
        Self(self.0 << SYMBOL_BITS | i64::from(symbol))
    }

    fn followed_by(self, symbol: u8) -> Self {
        let used_bits = (64 - self.0.leading_ones() as usize).next_multiple_of(SYMBOL_BITS);
        Self(self.0 ^ i64::from(Self::END ^ symbol) << used_bits)
    }
}

impl Dictionary {
    /// The symbols of each word. One that is too long gets none.
    pub(crate) fn short_words(
        &self,
        words: impl ExactSizeIterator<Item = NodeId>,
    ) -> Result<Vec<ShortWord>> {
        let cost = self.trie.nodes().len() / NODES_PER_WALK;
        let Some(table) = self.short_words.get(words.len(), cost, || self.all_short_words())?
        else {
            return memory::list(words.map(|word| self.walk_up(word)));
        };
        // The table is mostly out of the cache. In a tight loop, its misses overlap.
        memory::list(
            words.map(|word| table.get(word as usize).copied().unwrap_or(ShortWord::EMPTY)),
        )
    }

    fn walk_up(&self, word: NodeId) -> ShortWord {
        if word >= self.trie.first_at_depth(ShortWord::MAX_LENGTH + 1) {
            return ShortWord::EMPTY;
        }
        self.trie.symbols_above(word).fold(ShortWord::EMPTY, ShortWord::preceded_by)
    }

    /// Nodes are in breadth-first order, so each one's children are the next to be added.
    fn all_short_words(&self) -> Result<Vec<ShortWord>> {
        let end = |length: usize| self.trie.first_at_depth(length + 1) as usize;
        let mut table = memory::with_capacity(end(ShortWord::MAX_LENGTH))?;
        table.push(ShortWord::EMPTY);
        for (id, node) in self.trie.nodes()[..end(ShortWord::MAX_LENGTH - 1)].iter().enumerate() {
            let prefix: ShortWord = table[id];
            table.extend(bits(node.symbols()).map(|symbol| prefix.followed_by(symbol as u8)));
        }
        Ok(table)
    }
}
