//! What a search reports to. A word may come many times, and may be too short to count.

use std::hint::select_unpredictable;

use super::small::CellSets;
use crate::FaceId;
use crate::board::{Cell, CellSet};
use crate::dictionary::NodeId;
use crate::dictionary::trie::ROOT;

/// A sink, by what it must learn about each word.
pub enum Sink<'a> {
    /// Only that it is on the board.
    Words(&'a mut dyn WordSink),
    /// What its best path is worth.
    Totals(&'a mut dyn TotalSink),
    /// Its best path, perhaps among others.
    Paths(&'a mut dyn PathSink),
    /// Every cell that some path for it goes through.
    Cells(&'a mut dyn CellSink),
    /// Every cell that some path for it starts on.
    Starts(&'a mut dyn CellSink),
}

impl Sink<'_> {
    pub fn progress(&mut self) -> &mut dyn Progress {
        match self {
            Self::Words(sink) => *sink,
            Self::Totals(sink) => *sink,
            Self::Paths(sink) => *sink,
            Self::Cells(sink) | Self::Starts(sink) => *sink,
        }
    }
}

/// What any sink can tell a search, and hear from it, about how far they have come.
pub trait Progress {
    /// Whether the search may skip all further paths for `word`.
    fn is_done_with(&self, _word: NodeId) -> bool {
        false
    }

    /// Puts the root in place of each of `words` that it is done with. In one loop with no call
    /// and no branch, the cache misses overlap.
    fn strike_out_done(&self, words: &mut [NodeId]) {
        for word in words {
            *word = select_unpredictable(self.is_done_with(*word), ROOT, *word);
        }
    }

    /// Hears that the large search has reported every path that starts before `next`. Those
    /// cells do not depend on the kernel.
    fn end_band(&mut self, _next: Cell) {}
}

pub trait WordSink: Progress {
    fn add_words(&mut self, words: &[NodeId]);
}

pub trait TotalSink: Progress {
    /// Takes some words, each with the total of one of its paths.
    fn add_totals(&mut self, words: &[NodeId], totals: &[u64]);

    /// For a sink that wants only the best words of a game without reuse: the points below which
    /// the search may skip a word. They never fall.
    fn least_wanted(&self) -> Option<u64> {
        None
    }
}

pub trait PathSink: Progress {
    fn add_path(&mut self, word: NodeId, path: &[FaceId]);
}

pub trait CellSink: Progress {
    /// Takes a word and some of its cells, in any order.
    fn add_cells(&mut self, word: NodeId, cells: &[Cell]);

    /// As [`Self::add_cells`], for many words on a board of up to 64 cells.
    fn add_cell_sets(&mut self, words: &[NodeId], sets: CellSets) {
        for (&word, set) in words.iter().zip(sets.iter()) {
            self.add_cells(word, &Vec::from_iter(set.cells()));
        }
    }
}

/// Takes the words of several boards that are searched together.
pub trait GroupSink {
    /// Each is `word * GROUP + board`, and is deep enough in the trie to count.
    fn add_tagged_words(&mut self, tagged: &[u32]);
}
