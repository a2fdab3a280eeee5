//! The distinct words found on one board, and their totals.

use crate::dictionary::trie::ROOT;
use crate::dictionary::{Dictionary, NodeId};
use crate::rules::{MAX_SCORE, Rules};
use crate::{Error, Result};

/// A board's result in brief.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The points of all words. At most [`MAX_SCORE`].
    pub score: u64,
    /// How many words count.
    pub word_count: u32,
    /// The longest word, and of those the alphabetically first.
    pub longest: Option<NodeId>,
}

/// A set of words. It is kept from board to board, so the trie itself is never written.
#[derive(Default)]
pub struct Found {
    /// The first `len` are the words. The rest is room for a store that may not count.
    words: Vec<NodeId>,
    len: usize,
    /// A bit for each node.
    seen: Vec<u64>,
    /// By node: the worth of the best path so far. Empty unless the rules have letter values.
    worths: Vec<u64>,
    /// Room to collect the longest words.
    longest: Vec<NodeId>,
}

impl Found {
    /// Empties the set, for the words of a trie of `nodes` nodes.
    pub fn reset(&mut self, nodes: usize, with_worths: bool) {
        for &word in &self.words[..self.len] {
            self.seen[word as usize / 64] = 0;
        }
        if !with_worths {
            self.worths = Vec::new();
        } else if self.worths.len() < nodes {
            self.worths = vec![0; nodes];
        } else {
            self.words[..self.len].iter().for_each(|&word| self.worths[word as usize] = 0);
        }
        self.len = 0;
        if self.seen.len() < nodes.div_ceil(64) {
            self.seen = vec![0; nodes.div_ceil(64)];
        }
    }

    /// The words, in no particular order, and with those that are too short to count.
    pub fn words(&self) -> &[NodeId] {
        &self.words[..self.len]
    }

    pub fn contains(&self, word: NodeId) -> bool {
        self.seen[word as usize / 64] >> (word % 64) & 1 != 0
    }

    /// Adds words. Repeats come at random, so a branch on them would often be mispredicted.
    #[inline(always)]
    pub fn add(&mut self, words: &[NodeId]) {
        if self.words.len() < self.len + words.len() {
            self.words.resize(2 * (self.len + words.len()), ROOT);
        }
        let (room, seen) = (&mut self.words[self.len..], &mut self.seen[..]);
        let mut new = 0;
        for &word in words {
            let (group, bit) = (&mut seen[word as usize / 64], 1 << (word % 64));
            room[new] = word;
            new += usize::from(*group & bit == 0);
            *group |= bit;
        }
        self.len += new;
    }

    /// Notes a path of this worth for a word that has been added.
    #[inline]
    pub fn raise_worth(&mut self, word: NodeId, worth: u64) {
        let best = &mut self.worths[word as usize];
        *best = worth.max(*best);
    }

    /// The worth of the best path for `word`, if the rules have letter values.
    #[inline]
    pub fn worth(&self, word: NodeId) -> Option<u64> {
        self.worths.get(word as usize).copied()
    }

    pub fn totals(&mut self, dictionary: &Dictionary, rules: &Rules) -> Result<Totals> {
        let words = &self.words[..self.len];
        let (mut score, mut word_count, mut most) = (0_u128, 0, 0);
        for &word in words {
            let length = dictionary.length(word);
            score += u128::from(rules.points(length));
            word_count += u32::from(length >= rules.min_length());
            most = most.max(length);
        }
        if !self.worths.is_empty() {
            let counted =
                words.iter().filter(|&&word| dictionary.length(word) >= rules.min_length());
            score += counted.map(|&word| u128::from(self.worths[word as usize])).sum::<u128>();
        }
        if score > MAX_SCORE.into() {
            return Err(Error::Overflow);
        }
        self.longest.clear();
        self.longest.extend(words.iter().filter(|&&word| dictionary.length(word) == most));
        let first = self.longest.iter().copied().min_by(|&a, &b| dictionary.compare(a, b, most));
        Ok(Totals { score: score as u64, word_count, longest: first.filter(|_| word_count > 0) })
    }
}
