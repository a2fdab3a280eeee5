//! The words of a game: an immutable trie of their folded texts.

mod alphabet;
mod builder;
mod compiled;
mod cursor;
mod sort;
mod spellings;
pub(crate) mod trie;

use std::cmp::Ordering;

use crate::{Language, Result, Watch, letters};
pub(crate) use alphabet::Alphabet;
use alphabet::SYMBOLS;
pub use builder::{Builder, MAX_LIST_BYTES, MAX_WORD_LETTERS};
pub use compiled::MAGIC;
pub use cursor::Cursor;
use spellings::Spellings;
pub use trie::NodeId;
use trie::{ROOT, Trie, bits};

/// A set of words that are compared by their folded texts and shown as they were spelled.
#[derive(Debug)]
pub struct Dictionary {
    language: Language,
    alphabet: Alphabet,
    trie: Trie,
    /// By node: the letters of the word that ends there, or 0.
    lengths: Vec<u8>,
    spellings: Spellings,
}

impl Dictionary {
    /// The dictionary of these words. A [`Builder`] takes them piece by piece.
    pub fn from_words(
        words: impl IntoIterator<Item = impl AsRef<str>>,
        language: Language,
    ) -> Result<Self> {
        let mut builder = Builder::new(language);
        for word in words {
            builder.add(word.as_ref())?;
        }
        builder.finish(&Watch::unlimited())
    }

    /// How words and tiles are folded.
    pub fn language(&self) -> Language {
        self.language
    }

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.trie.word_count()
    }

    /// Whether there is no word.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The word that `text` spells, in any case.
    pub fn find(&self, text: &str) -> Option<NodeId> {
        let id = self.prefix(&self.language.fold(letters::trim(text)))?;
        self.trie.node(id).is_word().then_some(id)
    }

    /// Whether some word starts with `prefix`.
    pub fn has_prefix(&self, prefix: &str) -> bool {
        !self.is_empty() && self.prefix(&self.language.fold(prefix)).is_some()
    }

    fn prefix(&self, folded: &str) -> Option<NodeId> {
        let mut symbols = Vec::with_capacity(folded.len());
        self.alphabet.encode(folded, &mut symbols)?;
        self.trie.follow(ROOT, &symbols)
    }

    /// How many letters `word` has.
    #[inline]
    pub fn length(&self, word: NodeId) -> usize {
        self.lengths[word as usize].into()
    }

    /// The folded text of `word`.
    pub fn folded(&self, word: NodeId) -> String {
        let up = std::iter::successors(self.trie.parent(word), |&(id, _)| self.trie.parent(id));
        let mut symbols = Vec::with_capacity(32);
        symbols.extend(up.map(|(_, symbol)| symbol));
        self.alphabet.decode(symbols.into_iter().rev())
    }

    /// `word` as the list spelled it.
    pub fn spelling(&self, word: NodeId) -> String {
        self.own_spelling(word).map_or_else(|| self.folded(word), str::to_owned)
    }

    /// The spelling of `word`, unless that is just its folded text.
    pub fn own_spelling(&self, word: NodeId) -> Option<&str> {
        self.spellings.get(word)
    }

    /// Whether both have the same language and the same folded words.
    pub fn has_same_words(&self, other: &Self, watch: &Watch) -> Result<bool> {
        if self.language != other.language || self.len() != other.len() {
            return Ok(false);
        }
        let (mut ours, mut theirs) = (Cursor::new(self, ""), Cursor::new(other, ""));
        while ours.next_word(self).is_some() {
            watch.spend(32)?;
            if theirs.next_word(other).is_none() || ours.folded() != theirs.folded() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The alphabetical order of two words of `length` letters.
    pub(crate) fn compare(&self, a: NodeId, b: NodeId, length: usize) -> Ordering {
        if self.has_plain_order(a, length) && self.has_plain_order(b, length) {
            a.cmp(&b)
        } else {
            self.folded(a).cmp(&self.folded(b))
        }
    }

    /// Words with one symbol to each letter are numbered alphabetically within their length.
    fn has_plain_order(&self, word: NodeId, length: usize) -> bool {
        self.trie.is_at_depth(word, length)
    }

    pub(crate) fn trie(&self) -> &Trie {
        &self.trie
    }

    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// Visits every character of several symbols that can follow `id`, with the node it leads to.
    pub(crate) fn rare_children(&self, id: NodeId, visit: &mut impl FnMut(char, NodeId)) {
        let node = self.trie.node(id);
        for escape in bits(node.mask & self.alphabet.escapes()) {
            self.finish_run(node.child(escape), escape, self.alphabet.tail(), visit);
        }
    }

    /// Recurses at most four deep, the longest tail that Unicode needs.
    fn finish_run(&self, id: NodeId, run: u32, left: u32, visit: &mut impl FnMut(char, NodeId)) {
        if left > 0 {
            let node = self.trie.node(id);
            for symbol in bits(node.symbols()) {
                self.finish_run(node.child(symbol), run * SYMBOLS + symbol, left - 1, visit);
            }
        } else if let Some(c) = self.alphabet.rare_char(run) {
            visit(c, id);
        }
    }
}
