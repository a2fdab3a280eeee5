//! Questions about a dictionary. Each is a small automaton, and one walk of the trie serves them all.

use std::collections::{BTreeSet, HashMap};

use super::trie::ROOT;
use super::{Dictionary, MAX_WORD_LETTERS, NodeId};
use crate::{Deadline, Result, letters, memory};

/// One letter of a word, as a query sees it.
#[derive(Clone, Copy)]
struct Letter<'a> {
    text: &'a str,
    /// Its number among the letters that the query names, from 1, or else 0.
    number: usize,
}

/// The letters that a query names.
#[derive(Default)]
struct Named<'a>(HashMap<&'a str, usize>);

impl<'a> Named<'a> {
    fn add(&mut self, letter: &'a str) -> usize {
        let next = self.0.len() + 1;
        *self.0.entry(letter).or_insert(next)
    }

    fn letter<'t>(&self, text: &'t str) -> Letter<'t> {
        Letter { text, number: self.0.get(text).copied().unwrap_or(0) }
    }
}

/// Reads words a letter at a time.
trait Query {
    /// Reads `letter` after the first `depth` letters that it last took, and tells whether a word
    /// that starts so may be accepted.
    fn read(&mut self, depth: usize, letter: Letter) -> bool;

    /// Whether the `depth` letters just read are an answer.
    fn accepts(&self, depth: usize) -> bool;
}

/// Collects the letters that follow a prefix.
struct Followers {
    prefix: Vec<usize>,
    found: BTreeSet<String>,
}

impl Query for Followers {
    fn read(&mut self, depth: usize, letter: Letter) -> bool {
        if depth == self.prefix.len() {
            self.found.insert(letter.text.into());
        }
        self.prefix.get(depth) == Some(&letter.number)
    }

    fn accepts(&self, _: usize) -> bool {
        false
    }
}

/// A pattern with `?` and `*`. A state has a bit for each number of its letters that may have been
/// matched, so no star is ever tried twice.
struct Pattern<const BLOCKS: usize> {
    /// By a letter's number: the states that it leads into.
    entries: Vec<[u64; BLOCKS]>,
    /// The states that have a star, and so stay.
    stars: [u64; BLOCKS],
    last: usize,
    /// By depth.
    states: Vec<[u64; BLOCKS]>,
}

impl<const BLOCKS: usize> Pattern<BLOCKS> {
    fn new<'a>(pattern: &'a str, named: &mut Named<'a>) -> Self {
        let (mut entries, mut stars, mut last) = (vec![[0; BLOCKS]], [0; BLOCKS], 0);
        for letter in wildcards_and_letters(pattern) {
            last += usize::from(letter != "*");
            let (block, bit) = (last / 64, 1 << (last % 64));
            match letter {
                "*" => stars[block] |= bit,
                "?" => entries.iter_mut().for_each(|entry| entry[block] |= bit),
                _ => {
                    let number = named.add(letter);
                    entries.resize(entries.len().max(number + 1), entries[0]);
                    entries[number][block] |= bit;
                }
            }
        }
        let start = std::array::from_fn(|block| u64::from(block == 0));
        Self { entries, stars, last, states: vec![start; MAX_WORD_LETTERS + 1] }
    }
}

impl<const BLOCKS: usize> Query for Pattern<BLOCKS> {
    #[inline]
    fn read(&mut self, depth: usize, letter: Letter) -> bool {
        let (before, entries) = (self.states[depth], self.entries[letter.number]);
        self.states[depth + 1] = std::array::from_fn(|block| {
            let carry = block.checked_sub(1).map_or(0, |lower| before[lower] >> 63);
            (before[block] << 1 | carry) & entries[block] | before[block] & self.stars[block]
        });
        self.states[depth + 1] != [0; BLOCKS]
    }

    #[inline]
    fn accepts(&self, depth: usize) -> bool {
        self.states[depth][self.last / 64] >> (self.last % 64) & 1 != 0
    }
}

/// Letters to make words of.
struct Rack {
    /// By a letter's number, how many are left. The blanks are number 0.
    left: Vec<usize>,
    /// By depth: the number that was spent.
    spent: Vec<usize>,
    /// How many letters an answer has, unless it may leave some.
    length: Option<usize>,
}

impl Query for Rack {
    #[inline]
    fn read(&mut self, depth: usize, letter: Letter) -> bool {
        self.spent.drain(depth..).for_each(|number| self.left[number] += 1);
        let number = if self.left[letter.number] > 0 { letter.number } else { 0 };
        let fits =
            self.left[number] > 0 && (number > 0 || letter.text.starts_with(letters::fills_blank));
        if fits {
            self.left[number] -= 1;
            self.spent.push(number);
        }
        fits
    }

    fn accepts(&self, depth: usize) -> bool {
        self.length.is_none_or(|length| length == depth)
    }
}

/// Cuts at the wildcards first, since a mark after one would make a letter with it.
fn wildcards_and_letters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['?', '*']).flat_map(|run| {
        let plain = run.trim_end_matches(['?', '*']);
        letters::split(plain).chain(letters::split(&run[plain.len()..]))
    })
}

/// A node whose children the walk is going through.
struct Visit {
    /// The symbols of those that are left, and the first of them.
    symbols: u32,
    child: NodeId,
    /// The letters that the query has read.
    depth: usize,
}

impl Dictionary {
    /// The folded letters that can follow `prefix`, in order.
    pub fn next_letters(&self, prefix: &str, deadline: &Deadline) -> Result<Vec<String>> {
        let (prefix, mut named) = (self.language.fold(prefix), Named::default());
        let prefix = letters::split(&prefix)
            .take(MAX_WORD_LETTERS)
            .map(|letter| named.add(letter))
            .collect();
        let mut query = Followers { prefix, found: BTreeSet::new() };
        self.walk(&mut query, &named, deadline)?;
        Ok(query.found.into_iter().collect())
    }

    /// The words that fit `pattern`, in order. `?` is one letter, and `*` any number.
    pub fn matching(&self, pattern: &str, deadline: &Deadline) -> Result<Vec<NodeId>> {
        let (pattern, mut named) = (self.language.fold(letters::trim(pattern)), Named::default());
        match wildcards_and_letters(&pattern).filter(|&letter| letter != "*").take(256).count() {
            ..64 => self.walk(&mut Pattern::<1>::new(&pattern, &mut named), &named, deadline),
            64..=MAX_WORD_LETTERS => {
                self.walk(&mut Pattern::<4>::new(&pattern, &mut named), &named, deadline)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The words that use all of `rack`, or if `is_partial` some of it, in order. `?` is a blank,
    /// and spaces do not count.
    pub fn anagrams(
        &self,
        rack: &str,
        is_partial: bool,
        deadline: &Deadline,
    ) -> Result<Vec<NodeId>> {
        let (rack, mut named, mut left) = (self.language.fold(rack), Named::default(), vec![0]);
        for letter in rack.split(letters::is_padding).flat_map(wildcards_and_letters) {
            deadline.poll(16)?;
            let number = if letter == "?" { 0 } else { named.add(letter) };
            left.resize(left.len().max(number + 1), 0);
            left[number] += 1;
        }
        let length = (!is_partial).then(|| left.iter().sum());
        self.walk(&mut Rack { left, spent: Vec::new(), length }, &named, deadline)
    }

    /// The words that `query` accepts, in order.
    fn walk(
        &self,
        query: &mut impl Query,
        named: &Named,
        deadline: &Deadline,
    ) -> Result<Vec<NodeId>> {
        if !self.alphabet.is_plain() {
            return self.walk_by_text(query, named, deadline);
        }
        // A fast path: here each symbol is a letter.
        let texts: Vec<String> = self.alphabet.chars().iter().map(char::to_string).collect();
        let by_symbol: [_; 32] =
            std::array::from_fn(|symbol| named.letter(texts.get(symbol).map_or("", |text| text)));
        let visit = |id, depth| {
            let node = self.trie.node(id);
            Visit { symbols: node.symbols(), child: node.first_child, depth }
        };
        let (mut found, mut waiting) = (Vec::new(), vec![visit(ROOT, 0)]);
        while let Some(mut at) = waiting.pop() {
            while at.symbols != 0 && at.depth < MAX_WORD_LETTERS {
                deadline.poll(2)?;
                let (id, letter) = (at.child, by_symbol[at.symbols.trailing_zeros() as usize % 32]);
                (at.symbols, at.child) = (at.symbols & (at.symbols - 1), id + 1);
                if query.read(at.depth, letter) {
                    let below = visit(id, at.depth + 1);
                    if query.accepts(below.depth) && self.trie.node(id).is_word() {
                        memory::push(&mut found, id)?;
                    }
                    let rest = std::mem::replace(&mut at, below);
                    waiting.extend((rest.symbols != 0).then_some(rest));
                }
            }
        }
        Ok(found)
    }

    /// As [`Self::walk`], in any alphabet. A letter is read once the next one starts, or a word ends.
    fn walk_by_text(
        &self,
        query: &mut impl Query,
        named: &Named,
        deadline: &Deadline,
    ) -> Result<Vec<NodeId>> {
        let (mut cursor, mut found) = (super::Cursor::new(self, ""), Vec::new());
        // Where each letter of the current prefix starts.
        let mut starts: Vec<usize> = Vec::new();
        let may_join = !self.alphabet.chars().iter().all(|&c| letters::stands_alone(c));
        while let Some(id) = cursor.next_prefix(self) {
            deadline.poll(16)?;
            let text = cursor.folded();
            let Some((last, _)) = text.char_indices().next_back() else { continue };
            starts.truncate(starts.partition_point(|&start| start < last));
            let open = starts.last().map_or("", |&start| &text[start..]);
            if letters::split(open).next() != Some(open) {
                starts.push(last);
            }
            let depth = starts.len();
            let mut read = |at: usize, end: usize| {
                depth <= MAX_WORD_LETTERS && query.read(at, named.letter(&text[starts[at]..end]))
            };
            let is_new = starts[depth - 1] == last;
            if may_join && is_new && depth > 1 && !read(depth - 2, last) {
                cursor.skip_longer();
                continue;
            }
            let is_word = self.trie.node(id).is_word();
            let fits = (is_word || !may_join) && read(depth - 1, text.len());
            if fits && is_word && query.accepts(depth) {
                memory::push(&mut found, id)?;
            } else if !fits && !may_join {
                cursor.skip_longer();
            }
        }
        Ok(found)
    }
}
