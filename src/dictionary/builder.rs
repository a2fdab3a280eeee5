//! Builds a [`Dictionary`] from entries in any order.

use std::collections::HashSet;

use super::sort::sort_by_symbols;
use super::trie::{IS_WORD, Trie};
use super::{Alphabet, Cursor, Dictionary, NodeId, Spellings};
use crate::error::quoted;
use crate::{Deadline, Error, Language, Result, letters, memory};

/// The most letters that a word may have.
pub const MAX_WORD_LETTERS: usize = u8::MAX as usize;

/// The most text that the entries of a dictionary may add up to.
pub const MAX_LIST_BYTES: usize = 512 << 20;

/// A letter can have any number of combining marks, so a word's bytes need their own limit.
const MAX_WORD_BYTES: usize = MAX_WORD_LETTERS * 48;

/// Collects the entries of a dictionary.
#[derive(Default)]
pub struct Builder {
    language: Language,
    joins_phrases: bool,
    /// Of spellings that fold alike, that is kept whose number of capitals is nearest to this.
    usual_capitals: usize,
    entries: Vec<Entry>,
    /// Each entry's folded text, followed by its spelling if that differs.
    text: String,
    bytes_added: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    folded_bytes: u16,
    spelling_bytes: u16,
    letters: u8,
    is_unsuggested: bool,
}

impl Entry {
    fn folded<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start as usize..][..self.folded_bytes.into()]
    }

    fn spelling<'a>(&self, text: &'a str) -> &'a str {
        match usize::from(self.spelling_bytes) {
            0 => self.folded(text),
            bytes => &text[self.start as usize + usize::from(self.folded_bytes)..][..bytes],
        }
    }
}

/// A word as its range of symbols, and the entry that spells it.
#[derive(Clone, Copy)]
struct Encoded {
    start: u32,
    end: u32,
    entry: u32,
}

/// The symbols of all words, and where each word lies in them.
type Words = (Vec<u8>, Vec<Encoded>);

/// Nodes in breadth-first order: those of a whole trie, or of one of its levels.
#[derive(Default)]
pub(super) struct Nodes {
    pub masks: Vec<u32>,
    pub lengths: Vec<u8>,
    pub spellings: Spellings,
}

impl Nodes {
    pub fn with_capacity(size: usize) -> Result<Self> {
        let masks = memory::with_capacity(size)?;
        let lengths = memory::with_capacity(size)?;
        Ok(Self { masks, lengths, spellings: Spellings::default() })
    }

    #[inline]
    pub fn push(&mut self, mask: u32, length: u8) -> Result<()> {
        memory::push(&mut self.masks, mask)?;
        memory::push(&mut self.lengths, length)
    }

    pub fn finish(self, language: Language, alphabet: Alphabet) -> Result<Dictionary> {
        let trie = Trie::from_masks(self.masks.into_iter())?.ok_or_else(too_large)?;
        Ok(Dictionary::new(language, alphabet, trie, self.lengths, self.spellings))
    }
}

impl Builder {
    /// A builder with no entries yet.
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// The same builder, whose entries lose their spaces and punctuation.
    pub fn joining_phrases(self) -> Self {
        Self { joins_phrases: true, ..self }
    }

    /// Adds one entry, stripped of padding. A blank one is ignored.
    pub fn add(&mut self, entry: &str) -> Result<()> {
        let entry =
            if self.joins_phrases { letters::without_punctuation(entry) } else { entry.into() };
        let spelling = letters::trim(&entry);
        let too_long = || {
            let word = quoted(spelling);
            Error::WordList(format!("the word {word} has more than {MAX_WORD_LETTERS} letters"))
        };
        if spelling.len() > MAX_WORD_BYTES {
            return Err(too_long());
        }
        self.count_bytes(spelling)?;

        let start = self.text.len();
        self.language.fold_into(spelling, &mut self.text);
        let folded = &self.text[start..];
        if folded.is_empty() {
            return Ok(());
        }
        let own_spelling = if folded == spelling { "" } else { spelling };
        self.entries.push(Entry {
            start: start as u32,
            folded_bytes: folded.len().try_into().map_err(|_| too_long())?,
            spelling_bytes: own_spelling.len() as u16,
            letters: letters::count(folded).try_into().map_err(|_| too_long())?,
            is_unsuggested: false,
        });
        self.text.push_str(own_spelling);
        Ok(())
    }

    /// Adds an entry that is one of [`Dictionary::unsuggested`], unless another entry has its letters.
    pub fn add_unsuggested(&mut self, entry: &str) -> Result<()> {
        let before = self.entries.len();
        self.add(entry)?;
        self.entries[before..].iter_mut().for_each(|entry| entry.is_unsuggested = true);
        Ok(())
    }

    /// Adds all the words of a dictionary, which may be in another language.
    pub fn add_dictionary(&mut self, dictionary: &Dictionary, deadline: &Deadline) -> Result<()> {
        let unsuggested =
            Dictionary::from_words(dictionary.unsuggested().lines(), dictionary.language)?;
        let mut cursor = Cursor::new(dictionary, "");
        while let Some(spelling) = cursor.next_spelling(dictionary) {
            deadline.poll(4 * spelling.len())?;
            if !unsuggested.is_empty() && unsuggested.find(spelling).is_some() {
                self.add_unsuggested(spelling)?;
            } else {
                self.add(spelling)?;
            }
        }
        Ok(())
    }

    /// Adds each line of `text` as an entry.
    pub fn add_lines(&mut self, text: &str, deadline: &Deadline) -> Result<()> {
        memory::grow_text(&mut self.text, text.len())?;
        let mut rest = text;
        while !rest.is_empty() {
            let plain = rest.bytes().take_while(u8::is_ascii_lowercase).count();
            let end = match rest.as_bytes().get(plain) {
                Some(b'\n') => plain,
                _ => rest.find('\n').unwrap_or(rest.len()),
            };
            deadline.poll(end + 1)?;
            if end == plain && (1..=MAX_WORD_LETTERS).contains(&end) {
                self.add_lowercase_ascii(&rest[..end])?;
            } else {
                self.add(&rest[..end])?;
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        Ok(())
    }

    /// A shortcut for a word of `a` to `z`, which is its own folded text in every language.
    fn add_lowercase_ascii(&mut self, word: &str) -> Result<()> {
        self.count_bytes(word)?;
        let start = self.text.len() as u32;
        let letters = word.len() as u8;
        let folded_bytes = letters.into();
        let entry =
            Entry { start, folded_bytes, spelling_bytes: 0, letters, is_unsuggested: false };
        self.entries.push(entry);
        self.text.push_str(word);
        Ok(())
    }

    fn count_bytes(&mut self, entry: &str) -> Result<()> {
        memory::grow(&mut self.entries, 1)?;
        // The spelling follows the folded text.
        memory::grow_text(&mut self.text, (letters::MAX_GROWTH + 1) * entry.len())?;
        self.bytes_added += entry.len();
        if self.bytes_added > MAX_LIST_BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// Leaves out names and abbreviations, which are the entries with a capital or a final full
    /// stop. With `nouns_have_capitals`, the first letter tells nothing. A list that is mostly all
    /// in capitals stays whole.
    pub fn drop_proper_nouns(
        &mut self,
        nouns_have_capitals: bool,
        deadline: &Deadline,
    ) -> Result<()> {
        // "Wetter" is a word that everybody knows, and "wetter" a rare form of a verb.
        self.usual_capitals = nouns_have_capitals.into();
        let mut common = Vec::new();
        let mut in_capitals = 0;
        for entry in &self.entries {
            let spelling = entry.spelling(&self.text);
            deadline.poll(spelling.len())?;
            let mut telling = spelling.chars().skip(nouns_have_capitals.into());
            if !telling.any(char::is_uppercase) && !spelling.ends_with('.') {
                memory::push(&mut common, *entry)?;
            } else if !spelling.chars().any(char::is_lowercase) {
                in_capitals += 1;
            }
        }
        if 2 * in_capitals <= self.entries.len() {
            self.entries = common;
        }
        Ok(())
    }

    /// The dictionary of all the entries.
    pub fn finish(self, deadline: &Deadline) -> Result<Dictionary> {
        let alphabet = self.alphabet(deadline)?;
        self.finish_in(alphabet, deadline)
    }

    /// As [`Self::finish`], with the words of `dictionary` too.
    pub(super) fn finish_with(
        mut self,
        dictionary: &Dictionary,
        deadline: &Deadline,
    ) -> Result<Dictionary> {
        self.add_dictionary(dictionary, deadline)?;
        self.finish(deadline)
    }

    /// As [`Self::finish`], with an alphabet that has all the entries' characters.
    pub(super) fn finish_in(self, alphabet: Alphabet, deadline: &Deadline) -> Result<Dictionary> {
        let levels = self.levels(self.sorted_words(&alphabet, deadline)?, deadline)?;
        // Free the entries first, so that the trie reuses their memory.
        let language = self.language;
        let unsuggested = self.unsuggested(deadline)?;
        drop(self);

        // Joining the levels gives the trie in breadth-first order.
        let mut nodes = Nodes::with_capacity(levels.iter().map(|level| level.masks.len()).sum())?;
        for level in levels {
            deadline.poll(level.masks.len())?;
            nodes.spellings.append(&level.spellings, nodes.masks.len() as NodeId)?;
            nodes.masks.extend(level.masks);
            nodes.lengths.extend(level.lengths);
        }
        nodes.finish(language, alphabet)?.discouraging(&unsuggested)
    }

    /// The folded words all of whose entries are unsuggested, each on a line.
    fn unsuggested(&self, deadline: &Deadline) -> Result<String> {
        let folded = |is_unsuggested| {
            let entries = self.entries.iter().filter(move |it| it.is_unsuggested == is_unsuggested);
            entries.map(|entry| entry.folded(&self.text))
        };
        let mut words = HashSet::new();
        memory::grow_table(words.try_reserve(folded(true).count()))?;
        words.extend(folded(true));
        for word in folded(false) {
            if words.is_empty() {
                break;
            }
            deadline.poll(16)?;
            words.remove(word);
        }
        let mut lines = String::new();
        for word in folded(true).filter(|word| words.remove(word)) {
            deadline.poll(16)?;
            memory::grow_text(&mut lines, word.len() + 1)?;
            lines.extend([word, "\n"]);
        }
        Ok(lines)
    }

    fn alphabet(&self, deadline: &Deadline) -> Result<Alphabet> {
        let mut counts = vec![0; 128];
        for entry in &self.entries {
            deadline.poll(entry.folded_bytes.into())?;
            for c in entry.folded(&self.text).chars() {
                if c as usize >= counts.len() {
                    counts.resize(c as usize + 1, 0);
                }
                counts[c as usize] += 1;
            }
        }
        let used = (0..).zip(counts).filter(|&(_, count)| count > 0);
        let used = used.filter_map(|(code, count)| Some((char::from_u32(code)?, count)));
        Ok(Alphabet::from_counts(used.collect()))
    }

    /// The distinct words in the order of their symbols, each with its best spelling.
    fn sorted_words(&self, alphabet: &Alphabet, deadline: &Deadline) -> Result<Words> {
        let mut symbols = memory::with_capacity(self.text.len())?;
        let mut words: Vec<Encoded> = memory::with_capacity(self.entries.len())?;
        let mut ascending = true;
        for (index, entry) in (0..).zip(&self.entries) {
            deadline.poll(entry.folded_bytes.into())?;
            let start = symbols.len();
            memory::grow(
                &mut symbols,
                (1 + alphabet.tail() as usize) * usize::from(entry.folded_bytes),
            )?;
            alphabet.encode(entry.folded(&self.text), &mut symbols);
            let before = words.last().map_or(0, |word| word.start as usize);
            ascending = ascending && symbols[before..start] < symbols[start..];
            let end = symbols.len().try_into().map_err(|_| too_large())?;
            words.push(Encoded { start: start as u32, end, entry: index });
        }
        if ascending {
            return Ok((symbols, words));
        }

        let symbols_of = |word: &Encoded| &symbols[word.start as usize..word.end as usize];
        sort_by_symbols(&mut words, symbols_of, deadline)?;
        let preference = |word: &Encoded| {
            let spelling = self.entries[word.entry as usize].spelling(&self.text);
            (capitals(spelling).abs_diff(self.usual_capitals), spelling)
        };
        let mut distinct: Vec<Encoded> = memory::with_capacity(words.len())?;
        for word in words {
            deadline.poll(8)?;
            match distinct.last_mut().filter(|kept| symbols_of(kept) == symbols_of(&word)) {
                Some(kept) => *kept = std::cmp::min_by_key(*kept, word, preference),
                None => distinct.push(word),
            }
        }
        Ok((symbols, distinct))
    }

    /// Builds the trie's levels. The words are sorted, so each new node goes at the end of its level.
    fn levels(&self, (symbols, words): Words, deadline: &Deadline) -> Result<Vec<Nodes>> {
        let mut levels = vec![Nodes { masks: vec![0], lengths: vec![0], ..Nodes::default() }];
        let mut previous: &[u8] = &[];
        for Encoded { start, end, entry } in words {
            let word = &symbols[start as usize..end as usize];
            let entry = self.entries[entry as usize];
            deadline.poll(word.len())?;
            if levels.len() <= word.len() {
                levels.resize_with(word.len() + 1, Nodes::default);
            }
            let shared = word.iter().zip(previous).take_while(|(a, b)| a == b).count();
            if let Some(fork) = levels[shared].masks.last_mut() {
                *fork |= 1 << word[shared];
            }
            for (level, &symbol) in levels[shared + 1..].iter_mut().zip(&word[shared + 1..]) {
                level.push(1 << symbol, 0)?;
            }
            let level = &mut levels[word.len()];
            if entry.spelling_bytes > 0 {
                level.spellings.push(level.masks.len() as NodeId, entry.spelling(&self.text))?;
            }
            level.push(IS_WORD, entry.letters)?;
            previous = word;
        }
        Ok(levels)
    }
}

pub(super) fn capitals(spelling: &str) -> usize {
    spelling.chars().filter(|c| c.is_uppercase()).count()
}

fn too_large() -> Error {
    Error::WordList(format!("the word list is larger than {} MiB", MAX_LIST_BYTES >> 20))
}
