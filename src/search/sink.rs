//! What a search reports to.

use std::hint::select_unpredictable;

use super::small::CellSets;
use crate::FaceId;
use crate::board::{Cell, CellSet};
use crate::dictionary::NodeId;
use crate::dictionary::trie::ROOT;

/// What a sink must learn about each word, and so which of its methods every engine calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// Only that it is on the board: [`Sink::add_words`], or in a group [`Sink::add_tagged_words`].
    Word,
    /// What its best path is worth: [`Sink::add_totals`].
    BestTotal,
    /// Its best path: [`Sink::add_path`]. The large search reports all the others too.
    BestPath,
    /// Every cell that some path for it goes through: [`Sink::add_cells`].
    AllCells,
}

/// Takes what a search finds. A word may come many times, and may be too short to count.
pub trait Sink {
    fn needs(&self) -> Needs;

    /// Whether the search may skip all further paths for `word`.
    fn is_done_with(&self, _word: NodeId) -> bool {
        false
    }

    /// For a sink that wants only the best words of a game without reuse: the points below which
    /// the search may skip a word. They never fall.
    fn least_wanted(&self) -> Option<u64> {
        None
    }

    /// Puts the root in place of each of `words` that it is done with. In one loop with no call
    /// and no branch, the cache misses overlap.
    fn strike_out_done(&self, words: &mut [NodeId]) {
        for word in words {
            *word = select_unpredictable(self.is_done_with(*word), ROOT, *word);
        }
    }

    /// Takes some words.
    fn add_words(&mut self, _words: &[NodeId]) {
        unreachable!("this sink needs more than words")
    }

    /// Takes some words of a group, each as `word * GROUP + board`. These are deep enough in the
    /// trie to count.
    fn add_tagged_words(&mut self, _tagged: &[u32]) {
        unreachable!("this sink is for one board")
    }

    /// Takes some words, each with the total of one of its paths.
    fn add_totals(&mut self, _words: &[NodeId], _totals: &[u64]) {
        unreachable!("this sink needs no totals")
    }

    /// Takes a word and one of its paths.
    fn add_path(&mut self, _word: NodeId, _path: &[FaceId]) {
        unreachable!("this sink needs no paths")
    }

    /// Takes a word and some cells that it goes through, in any order.
    fn add_cells(&mut self, _word: NodeId, _cells: &[Cell]) {
        unreachable!("this sink needs no cells")
    }

    /// As [`Self::add_cells`], for many words on a board of up to 64 cells.
    fn add_cell_sets(&mut self, words: &[NodeId], sets: CellSets) {
        for (&word, set) in words.iter().zip(sets.iter()) {
            self.add_cells(word, &Vec::from_iter(set.cells()));
        }
    }

    /// Hears that the large search has reported every path that starts before `next`. Those
    /// cells do not depend on the kernel.
    fn end_band(&mut self, _next: Cell) {}
}
