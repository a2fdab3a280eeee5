//! A table by node, which is made only once it has been wanted for enough words to pay.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::NodeId;
use crate::Result;
use crate::parallel::once;
use crate::simd::prefetch;

#[derive(Debug, Default)]
pub struct LazyTable<T> {
    words_wanted: AtomicUsize,
    pub entries: OnceLock<Vec<T>>,
}

impl<T> LazyTable<T> {
    /// The table for so many `words`, unless the words so far are no more than it would `cost`.
    pub fn get(
        &self,
        words: usize,
        cost: usize,
        make: impl FnOnce() -> Result<Vec<T>>,
    ) -> Result<Option<&Vec<T>>> {
        let pays = || self.words_wanted.fetch_add(words, Relaxed) + words > cost;
        (self.entries.get().is_some() || pays()).then(|| once(&self.entries, make)).transpose()
    }

    /// Says that the entries of these words will soon be wanted.
    pub fn prefetch(&self, words: &[NodeId]) {
        if let Some(entries) = self.entries.get() {
            words.iter().filter_map(|&word| entries.get(word as usize)).for_each(|it| prefetch(it));
        }
    }
}
