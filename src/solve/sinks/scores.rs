//! The best score of each word.

use super::Found;
use crate::Result;
use crate::dictionary::NodeId;
use crate::search::{Progress, TotalSink};

/// Keeps, for each word of `found`, the total of its best path.
pub struct BestScores<'a> {
    found: &'a mut Found,
    totals: &'a mut Vec<u64>,
}

impl<'a> BestScores<'a> {
    /// Both must be empty.
    pub fn new(found: &'a mut Found, totals: &'a mut Vec<u64>) -> Result<Self> {
        found.keep_indices()?;
        Ok(Self { found, totals })
    }
}

impl Progress for BestScores<'_> {}

impl TotalSink for BestScores<'_> {
    fn add_totals(&mut self, words: &[NodeId], totals: &[u64]) {
        self.found.extend(words);
        self.found.index_new_words();
        self.totals.resize(self.found.words().len(), 0);
        for (&word, &total) in words.iter().zip(totals) {
            let best = &mut self.totals[self.found.index(word)];
            *best = total.max(*best);
        }
    }
}
