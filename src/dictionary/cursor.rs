//! Walking a dictionary in alphabetical order.

use std::cmp::Reverse;

use super::trie::bits;
use super::{Dictionary, NodeId};

/// A position in a depth-first walk of a trie. It borrows nothing, so a Python iterator can own it.
#[derive(Default)]
pub struct Cursor {
    folded: String,
    /// Prefixes still to visit, the next one last.
    pending: Vec<Prefix>,
    /// Where the children of the current prefix start in `pending`.
    first_child: usize,
}

struct Prefix {
    node: NodeId,
    /// The length in bytes of its parent's folded text.
    parent_len: usize,
    last: Option<char>,
}

impl Cursor {
    /// A walk through everything that starts with `prefix`.
    pub fn new(dictionary: &Dictionary, prefix: &str) -> Self {
        let folded = dictionary.language.fold(prefix);
        let start = dictionary.prefix(&folded);
        let start = start.map(|node| Prefix { node, parent_len: folded.len(), last: None });
        Self { folded, pending: Vec::from_iter(start), first_child: 0 }
    }

    /// The folded text of the current prefix.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// Moves to the next word.
    pub fn next_word(&mut self, dictionary: &Dictionary) -> Option<NodeId> {
        std::iter::from_fn(|| self.next_prefix(dictionary))
            .find(|&id| dictionary.trie.node(id).is_word())
    }

    /// Moves to the next word, and gives its spelling.
    pub fn next_spelling<'a>(&'a mut self, dictionary: &'a Dictionary) -> Option<&'a str> {
        let word = self.next_word(dictionary)?;
        Some(dictionary.own_spelling(word).unwrap_or(&self.folded))
    }

    /// Moves to the next prefix, whether or not it is a word.
    pub(crate) fn next_prefix(&mut self, dictionary: &Dictionary) -> Option<NodeId> {
        let Prefix { node: id, parent_len, last } = self.pending.pop()?;
        self.folded.truncate(parent_len);
        self.folded.extend(last);
        self.first_child = self.pending.len();

        let parent_len = self.folded.len();
        let mut push = |c, node| self.pending.push(Prefix { node, parent_len, last: Some(c) });
        let (node, alphabet) = (dictionary.trie.node(id), &dictionary.alphabet);
        for symbol in bits(node.symbols() & !alphabet.escapes()) {
            if let Some(&c) = alphabet.chars().get(symbol as usize) {
                push(c, node.child(symbol));
            }
        }
        if node.mask & alphabet.escapes() != 0 {
            for (c, child) in dictionary.trie.rare_children(id, alphabet) {
                push(c, child);
            }
        }
        self.pending[self.first_child..].sort_unstable_by_key(|prefix| Reverse(prefix.last));
        Some(id)
    }

    /// Skips everything that extends the current prefix.
    pub(crate) fn skip_longer(&mut self) {
        self.pending.truncate(self.first_child);
    }
}
