//! The distinct words found on one board, and their totals.

use super::frontier::{Kernel, MAX_WIDTH};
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
    /// The first `len` are the words. The rest is room for stores that may not count.
    words: Vec<NodeId>,
    len: usize,
    /// By node: the last `board` on which it was found.
    stamps: Vec<u16>,
    board: u16,
    /// Scratch for [`Self::extend`].
    is_new: Vec<u32>,
    /// By node: the worth of the best path so far. Empty unless the rules have letter values.
    worths: Vec<u64>,
}

impl Found {
    /// Empties the set, for the words of a trie of `nodes` nodes.
    pub fn reset(&mut self, nodes: usize, with_worths: bool) {
        if !with_worths {
            self.worths = Vec::new();
        } else if self.worths.len() < nodes {
            self.worths = vec![0; nodes];
        } else {
            self.words[..self.len].iter().for_each(|&word| self.worths[word as usize] = 0);
        }
        if self.stamps.len() < nodes || self.board == u16::MAX {
            (self.stamps, self.board) = (vec![0; nodes], 0);
        }
        (self.len, self.board) = (0, self.board + 1);
    }

    /// The words, in no particular order, and with those that are too short to count.
    pub fn words(&self) -> &[NodeId] {
        &self.words[..self.len]
    }

    #[inline]
    pub fn contains(&self, word: NodeId) -> bool {
        self.stamps[word as usize] == self.board
    }

    /// Adds a word.
    pub fn insert(&mut self, word: NodeId) {
        self.make_room(1);
        self.words[self.len] = word;
        self.len += usize::from(!self.contains(word));
        self.stamps[word as usize] = self.board;
    }

    /// Adds words. Repeats come at random, so a branch on them would often be mispredicted.
    #[inline]
    pub fn extend(&mut self, words: &[NodeId], kernel: Kernel) {
        self.make_room(words.len() + MAX_WIDTH);
        if self.is_new.len() < words.len() {
            self.is_new.resize(2 * words.len(), 0);
        }
        let (is_new, stamps, board) =
            (&mut self.is_new[..words.len()], &mut self.stamps[..], self.board);
        let mut stamp = |(&word, is_new): (&NodeId, &mut u32)| {
            *is_new =
                u32::from(std::mem::replace(&mut stamps[word as usize], board)) ^ u32::from(board);
        };
        // The compiler does not unroll a loop with bounds checks by itself.
        let ((fours, rest), (new_fours, new_rest)) =
            (words.as_chunks::<4>(), is_new.as_chunks_mut::<4>());
        fours
            .iter()
            .zip(new_fours)
            .for_each(|(four, is_new)| four.iter().zip(is_new).for_each(&mut stamp));
        rest.iter().zip(new_rest).for_each(stamp);
        self.len += kernel.keep_new(words, is_new, &mut self.words[self.len..]);
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.words.len() < self.len + more {
            self.words.resize(2 * (self.len + more), ROOT);
        }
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

    /// The totals of the words that count. A `kernel` makes this faster for most dictionaries.
    pub fn totals(
        &mut self,
        dictionary: &Dictionary,
        rules: &Rules,
        kernel: Option<Kernel>,
    ) -> Result<Totals> {
        let (mut score, mut word_count, min_length) = (0_u128, 0, rules.min_length());
        let mut count = |length, words: u32| {
            score += u128::from(rules.points(length)) * u128::from(words);
            word_count += words;
        };
        let longest = if let Some(kernel) = kernel.filter(|_| dictionary.lengths_are_depths()) {
            self.make_room(MAX_WIDTH);
            self.words[self.len..][..MAX_WIDTH].fill(ROOT);
            let (words, _) = self.words[..self.len.next_multiple_of(MAX_WIDTH)].as_chunks();
            kernel.count_by_depth(words, dictionary.trie(), min_length, count)
        } else {
            // The longest word, and of those the one with the lowest node.
            let mut best = 0;
            for &word in self.words() {
                let length = dictionary.length(word);
                count(length, u32::from(length >= min_length));
                best = best.max((length as u64) << 32 | u64::from(!word));
            }
            (word_count > 0).then(|| dictionary.first_as_long(!best as NodeId, self.words()))
        };
        if !self.worths.is_empty() {
            let all_count = word_count as usize == self.len;
            let counts = |word| u64::from(all_count || dictionary.length(word) >= min_length);
            let worths = self.words().iter().map(|&word| self.worths[word as usize] * counts(word));
            score += worths.map(u128::from).sum::<u128>();
        }
        let score = u64::try_from(score).ok().filter(|&score| score <= MAX_SCORE);
        Ok(Totals { score: score.ok_or(Error::Overflow)?, word_count, longest })
    }
}
