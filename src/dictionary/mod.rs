//! The words of a game: an immutable trie of their folded texts.

mod alphabet;
mod builder;
mod compiled;
mod cursor;
mod hunspell;
mod order;
mod query;
mod sets;
mod sort;
mod spellings;
mod symbols;
mod table;
pub(crate) mod trie;

use std::sync::{Arc, OnceLock};

use crate::parallel::once;
use crate::{Deadline, Language, Result, letters, memory};
pub(crate) use alphabet::Alphabet;
pub use builder::{Builder, MAX_LIST_BYTES, MAX_WORD_LETTERS};
pub use compiled::MAGIC;
pub use cursor::Cursor;
pub use hunspell::{Encoding, Hunspell, Selection};
use spellings::Spellings;
pub(crate) use symbols::ShortWord;
use table::LazyTable;
pub use trie::NodeId;
use trie::{ROOT, Trie};

/// A set of words that are compared by their folded texts and shown as they were spelled.
#[derive(Debug)]
pub struct Dictionary {
    language: Language,
    alphabet: Alphabet,
    trie: Trie,
    /// By node: the letters of the word that ends there, or 0.
    lengths: Vec<u8>,
    spellings: Spellings,
    /// See [`Self::unsuggested`].
    unsuggested: String,
    /// How many words come before each.
    ranks: LazyTable<u32>,
    short_words: LazyTable<ShortWord>,
    /// See [`Self::joined`].
    joined: OnceLock<Arc<Dictionary>>,
}

impl Dictionary {
    fn new(
        language: Language,
        alphabet: Alphabet,
        trie: Trie,
        lengths: Vec<u8>,
        spellings: Spellings,
    ) -> Self {
        Self {
            language,
            alphabet,
            trie,
            lengths,
            spellings,
            unsuggested: String::new(),
            ranks: LazyTable::default(),
            short_words: LazyTable::default(),
            joined: OnceLock::new(),
        }
    }

    /// The same dictionary, with these lines among [`Self::unsuggested`].
    fn discouraging(mut self, lines: &str) -> Result<Self> {
        if !self.unsuggested.contains(lines) {
            memory::grow_text(&mut self.unsuggested, lines.len())?;
            self.unsuggested.push_str(lines);
        }
        Ok(self)
    }

    /// The words that their source would never suggest, such as slurs, each on a line. They count
    /// as any other word does, but a puzzle should not ask for them.
    pub fn unsuggested(&self) -> &str {
        &self.unsuggested
    }

    /// The dictionary of these words. Use a [`Builder`] to add words one at a time.
    pub fn from_words(
        words: impl IntoIterator<Item = impl AsRef<str>>,
        language: Language,
    ) -> Result<Self> {
        let mut builder = Builder::new(language);
        for word in words {
            builder.add(word.as_ref())?;
        }
        builder.finish(&Deadline::never())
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
        self.find_folded(&self.language.fold(letters::trim(text)))
    }

    fn find_folded(&self, folded: &str) -> Option<NodeId> {
        let id = self.prefix(folded)?;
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
    pub(crate) fn length(&self, word: NodeId) -> usize {
        self.lengths[word as usize].into()
    }

    /// The folded text of `word`.
    pub fn folded(&self, word: NodeId) -> String {
        // Each step up the trie may miss the cache, so the table is quicker once it is there.
        if let Some(short) = self.short_words.entries.get().and_then(|all| all.get(word as usize)) {
            return self.alphabet.decode(short.symbols());
        }
        let mut symbols = Vec::with_capacity(32);
        symbols.extend(self.trie.symbols_above(word));
        self.alphabet.decode(symbols.into_iter().rev())
    }

    /// `word` as the list spelled it.
    pub fn spelling(&self, word: NodeId) -> String {
        self.own_spelling(word).map_or_else(|| self.folded(word), str::to_owned)
    }

    /// The spelling of `word`, unless that is just its folded text.
    pub(crate) fn own_spelling(&self, word: NodeId) -> Option<&str> {
        self.spellings.get(word)
    }

    /// Whether so many words have been sorted that the table of ranks has been made.
    pub fn is_ranked(&self) -> bool {
        self.ranks.entries.get().is_some()
    }

    /// Says that these words will soon be put in order, and perhaps traced.
    pub fn prefetch(&self, words: &[NodeId]) {
        self.ranks.prefetch(words);
        self.short_words.prefetch(words);
    }

    /// The same entries without their spaces and punctuation. It is made once, and only if some
    /// entry has any.
    pub fn joined(self: &Arc<Self>, deadline: &Deadline) -> Result<&Arc<Self>> {
        if !self.alphabet.chars().iter().any(|&c| letters::is_punctuation(c)) {
            return Ok(self);
        }
        let builder = Builder::new(self.language).joining_phrases();
        once(&self.joined, || builder.finish_with(self, deadline).map(Arc::new))
    }

    /// The spelling of a word of a [`Batch`](crate::solve::Batch), which numbers the words of
    /// [`Self::joined`] after this dictionary's nodes.
    pub fn spelling_by_number(&self, number: NodeId) -> Option<String> {
        let nodes = self.trie.nodes();
        match nodes.get(number as usize) {
            Some(node) => node.is_word().then(|| self.spelling(number)),
            None => self.joined.get()?.spelling_by_number(number - nodes.len() as NodeId),
        }
    }

    /// Whether both have the same language and the same folded words.
    pub fn has_same_words(&self, other: &Self, deadline: &Deadline) -> Result<bool> {
        if self.language != other.language || self.len() != other.len() {
            return Ok(false);
        }
        let mut ours = Cursor::new(self, "");
        let mut theirs = Cursor::new(other, "");
        while ours.next_word(self).is_some() {
            deadline.poll(32)?;
            if theirs.next_word(other).is_none() || ours.folded() != theirs.folded() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The alphabetically first of the `words` that have as many letters as `lowest`, which must
    /// be the one of them with the lowest node number.
    pub(crate) fn first_as_long(&self, lowest: NodeId, words: &[NodeId]) -> NodeId {
        // Nodes at one depth are in alphabetical order, and a word with one symbol per letter is
        // at the depth of its length. So only deeper words need to be spelled out and compared.
        let length = self.length(lowest);
        let deeper = self.trie.first_at_depth(length + 1);
        if words.iter().fold(true, |plain, &word| plain & (word < deeper)) {
            return lowest;
        }
        let rivals = words
            .iter()
            .copied()
            .filter(|&word| word > lowest && word >= deeper && self.length(word) == length);
        rivals.fold(lowest, |first, rival| {
            std::cmp::min_by_key(first, rival, |&word| self.folded(word))
        })
    }

    /// Whether every letter is one symbol, so that a word's length is its depth in the trie.
    pub(crate) fn lengths_are_depths(&self) -> bool {
        self.alphabet.is_plain() && self.trie.depth() <= MAX_WORD_LETTERS
    }

    pub(crate) fn trie(&self) -> &Trie {
        &self.trie
    }

    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }
}
