//! Finding all the words on a board. docs/design.md explains how.
//!
//! Three engines give the same words: the vector search for small boards, the vector search for
//! boards of any size, and tracing word by word. A fourth takes swaps. Each reports to a [`Sink`].

mod large;
mod small;
mod swaps;
mod symbols;
mod word_by_word;

use crate::dictionary::NodeId;
use crate::dictionary::trie::{Node, Trie};
use crate::simd::{Kernel, Storage};
use crate::trace::Reuse;
use crate::{Deadline, Dictionary, FaceId, Faces, Result, Rules};
pub(crate) use small::CellSets;
use small::{Neighbours, SmallBoard};
use symbols::Symbols;

/// A way to search, from the fastest to the most general.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// The vector search for boards of up to 64 cells.
    #[default]
    Small,
    /// The vector search for boards of any size.
    Large,
    /// Tracing each word on its own, for boards with far more paths than words.
    WordByWord,
    /// The only search that takes swaps.
    Swaps,
}

/// What a sink must learn about each word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needs {
    /// Only that it is on the board.
    Word,
    /// Its best-scoring path.
    BestPath,
    /// Every cell that some path for it goes through.
    AllCells,
}

/// Takes what a search finds. A word may come many times, and may be too short to count.
pub(crate) trait Sink {
    fn needs(&self) -> Needs;

    /// Whether a path's set of cells, in no order, is enough for this sink.
    fn takes_cell_sets(&self) -> bool {
        true
    }

    /// Whether the search may skip all further paths for `word`.
    fn is_done_with(&self, _word: NodeId) -> bool {
        false
    }

    /// Takes some words. Unless the sink needs only [`Needs::Word`], each has a set of `cells`.
    /// For [`Needs::BestPath`], a set also has the further faces that its path used.
    fn add_words(&mut self, words: &[NodeId], cells: CellSets);

    /// Takes one word and the faces of a path. For [`Needs::AllCells`], those are just its cells,
    /// and may be of many paths.
    fn add_path(&mut self, word: NodeId, path: &[FaceId]);

    /// Takes one word and the total of its best path, from a search that has no faces to report.
    fn add_best_total(&mut self, word: NodeId, _total: u64) {
        self.add_path(word, &[]);
    }

    /// Hears that the large search has reported every path that starts before some cell. Those
    /// cells do not depend on the kernel.
    fn end_band(&mut self) {}
}

/// One board to search.
pub(crate) struct Problem<'a> {
    pub dictionary: &'a Dictionary,
    pub faces: &'a Faces,
    pub reuse: Reuse,
    pub swaps: usize,
    pub rules: &'a Rules,
    pub kernel: Kernel,
    pub deadline: &'a Deadline<'a>,
}

/// Memory that is kept from one search to the next.
#[derive(Default)]
pub(crate) struct Searcher {
    symbols: Symbols,
    storage: Storage,
    neighbours: Neighbours,
}

impl Searcher {
    /// Reports the words of `problem` to `sink`, and gives the engine that finished the search.
    /// That is the fastest, from `first` on, that takes the board and does not give up on it.
    pub fn search(
        &mut self,
        problem: &Problem,
        first: Engine,
        sink: &mut dyn Sink,
    ) -> Result<Engine> {
        match self.try_vectors(problem, first, sink)? {
            Some(engine) => Ok(engine),
            None if problem.swaps > 0 => swaps::search(problem, sink).map(|()| Engine::Swaps),
            None => word_by_word::search(problem, sink).map(|()| Engine::WordByWord),
        }
    }

    /// As [`Self::search`], but gives `None` where that would trace words.
    pub fn try_vectors(
        &mut self,
        problem: &Problem,
        first: Engine,
        sink: &mut dyn Sink,
    ) -> Result<Option<Engine>> {
        let Self { symbols, storage, neighbours } = self;
        if first >= Engine::WordByWord || problem.swaps > 0 {
            return Ok(None);
        }
        symbols.read(problem)?;
        Ok(match (first, SmallBoard::new(problem, symbols, sink)) {
            (Engine::Small, Some(board)) => {
                board.search(storage, neighbours, sink)?.then_some(first)
            }
            _ => large::search(problem, symbols, storage, sink)?.then_some(Engine::Large),
        })
    }
}

/// The nodes of a trie as `[mask, first_child]`, for the vector loops to fetch.
#[allow(unsafe_code)]
fn node_pairs(trie: &Trie) -> &[[u32; 2]] {
    const {
        assert!(size_of::<Node>() == 8 && align_of::<Node>() == 4);
        assert!(
            std::mem::offset_of!(Node, mask) == 0 && std::mem::offset_of!(Node, first_child) == 4
        );
    }
    // SAFETY: the assertions show that both types have the same layout.
    unsafe { std::slice::from_raw_parts(trie.nodes().as_ptr().cast(), trie.nodes().len()) }
}
