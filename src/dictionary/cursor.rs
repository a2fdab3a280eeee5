//! Walking a dictionary in alphabetical order.

use super::trie::bits;
use super::{Dictionary, NodeId};

/// A position in a depth-first walk of a trie. It borrows nothing, so a Python iterator can own it.
#[derive(Default)]
pub struct Cursor {
    folded: String,
    /// Prefixes still to visit, the next one last.
    pending: Vec<Prefix>,
    /// The current prefix, unless what extends it is to be skipped.
    current: Option<NodeId>,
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
        Self { folded, pending: Vec::from_iter(start), current: None }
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
    #[inline]
    pub(crate) fn next_prefix(&mut self, dictionary: &Dictionary) -> Option<NodeId> {
        if let Some(id) = self.current {
            self.add_children(id, dictionary);
        }
        self.current = None;
        let Prefix { node, parent_len, last } = self.pending.pop()?;
        self.folded.truncate(parent_len);
        last.into_iter().for_each(|c| self.folded.push(c));
        self.current = Some(node);
        self.current
    }

    fn add_children(&mut self, id: NodeId, dictionary: &Dictionary) {
        let (first, parent_len) = (self.pending.len(), self.folded.len());
        let prefix = |(c, node)| Prefix { node, parent_len, last: Some(c) };
        let (node, alphabet) = (dictionary.trie.node(id), &dictionary.alphabet);
        for (symbol, child) in bits(node.symbols() & !alphabet.escapes()).zip(node.first_child..) {
            self.pending.extend(alphabet.chars().get(symbol as usize).map(|&c| prefix((c, child))));
        }
        if node.mask & alphabet.escapes() != 0 {
            self.pending
                .extend(dictionary.trie.rare_children(id, alphabet).into_iter().map(prefix));
            self.pending[first..].sort_unstable_by_key(|prefix| prefix.last);
        }
        self.pending[first..].reverse();
    }

    /// Skips everything that extends the current prefix.
    pub(crate) fn skip_longer(&mut self) {
        self.current = None;
    }
}
