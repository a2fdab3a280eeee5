//! The simplest sink: the distinct words of one board.

use super::list::WordList;
use super::tally::CountByDepth;
use crate::dictionary::{Dictionary, NodeId};
use crate::rules::{MAX_SCORE, Rules};
use crate::search::{Progress, WordSink};
use crate::simd::Kernel;
use crate::{Error, Result, memory};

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

/// A set of words. A thread keeps it from board to board, so the shared trie is never written.
#[derive(Default)]
pub struct Found {
    kernel: Kernel,
    list: WordList,
    /// By node: the last `stamp` under which it was found. A new stamp empties the set at once.
    stamps: Vec<u16>,
    stamp: u16,
    /// Scratch for [`Self::extend`].
    is_new: Vec<u32>,
    /// By node: the place in `list` of each of the first `indexed` words.
    indices: Vec<u32>,
    indexed: usize,
}

impl Found {
    /// Empties the set, for the words of a trie of `nodes` nodes.
    pub fn reset(&mut self, nodes: usize, kernel: Kernel) -> Result<()> {
        if self.stamps.len() < nodes || self.stamp == u16::MAX {
            self.stamps = memory::filled(0, nodes)?;
            self.stamp = 0;
        }
        self.kernel = kernel;
        self.indexed = 0;
        self.stamp += 1;
        self.list.clear();
        Ok(())
    }

    /// Makes [`Self::index`] work, so that another sink can keep a list of its own beside the words.
    pub fn keep_indices(&mut self) -> Result<()> {
        if self.indices.len() < self.stamps.len() {
            self.indices = memory::filled(0, self.stamps.len())?;
        }
        self.index_new_words();
        Ok(())
    }

    /// Gives their indices to the words that came since the last call.
    #[inline]
    pub fn index_new_words(&mut self) {
        let words = self.list.words();
        for index in std::mem::replace(&mut self.indexed, words.len())..words.len() {
            self.indices[words[index] as usize] = index as u32;
        }
    }

    /// The place of `word` among [`Self::words`]. For a word that is not in the set it is anything.
    #[inline]
    pub fn index(&self, word: NodeId) -> usize {
        self.indices[word as usize] as usize
    }

    /// The words, in no particular order, and with those that are too short to count.
    pub fn words(&self) -> &[NodeId] {
        self.list.words()
    }

    #[inline]
    pub fn contains(&self, word: NodeId) -> bool {
        self.stamps[word as usize] == self.stamp
    }

    /// Adds words.
    ///
    /// Repeats come at random, so a branch on them would often be mispredicted. One loop stamps
    /// all the words, and a vector loop then keeps those whose stamp changed.
    pub fn extend(&mut self, words: &[NodeId]) {
        if let &[word] = words {
            let before = std::mem::replace(&mut self.stamps[word as usize], self.stamp);
            return self.list.append(1, |room| {
                room[0] = word;
                usize::from(before != self.stamp)
            });
        }
        if self.is_new.len() < words.len() {
            self.is_new.resize(2 * words.len(), 0);
        }
        let is_new = &mut self.is_new[..words.len()];
        let stamps = &mut self.stamps[..];
        let now = self.stamp;
        let mut stamp = |(&word, is_new): (&NodeId, &mut u32)| {
            *is_new =
                u32::from(std::mem::replace(&mut stamps[word as usize], now)) ^ u32::from(now);
        };
        // The compiler does not unroll a loop with bounds checks by itself.
        let ((fours, rest), (new_fours, new_rest)) =
            (words.as_chunks::<4>(), is_new.as_chunks_mut::<4>());
        fours
            .iter()
            .zip(new_fours)
            .for_each(|(four, new)| four.iter().zip(new).for_each(&mut stamp));
        rest.iter().zip(new_rest).for_each(stamp);
        self.list.append(words.len(), |room| self.kernel.filter(words, is_new, room));
    }

    /// The totals of the words that count. With letter values, each word has one of `path_totals`.
    pub fn totals(
        &mut self,
        dictionary: &Dictionary,
        rules: &Rules,
        path_totals: &[u64],
    ) -> Result<Totals> {
        let mut score = 0_u128;
        let mut word_count = 0;
        let min_length = rules.min_length();
        let mut count = |points: u64, words: u32| {
            score += u128::from(points) * u128::from(words);
            word_count += words;
        };
        let longest = if dictionary.lengths_are_depths() && path_totals.is_empty() {
            let (words, _) = self.list.padded().as_chunks();
            let visit = |length, words| count(rules.points(length, 0), words);
            self.kernel.run(CountByDepth {
                words,
                trie: dictionary.trie(),
                min_depth: min_length,
                visit,
            })
        } else {
            // The largest key is that of the longest word, and of those the lowest node.
            let mut key = 0;
            for (index, &word) in self.words().iter().enumerate() {
                let length = dictionary.length(word);
                count(
                    rules.points(length, path_totals.get(index).copied().unwrap_or(0)),
                    u32::from(length >= min_length),
                );
                key = key.max((length as u64) << 32 | u64::from(!word));
            }
            (word_count > 0).then(|| dictionary.first_as_long(!key as NodeId, self.words()))
        };
        let score = u64::try_from(score).ok().filter(|&score| score <= MAX_SCORE);
        Ok(Totals { score: score.ok_or(Error::Overflow)?, word_count, longest })
    }
}

impl Progress for Found {
    fn is_done_with(&self, word: NodeId) -> bool {
        self.contains(word)
    }
}

impl WordSink for Found {
    fn add_words(&mut self, words: &[NodeId]) {
        self.extend(words);
    }
}
