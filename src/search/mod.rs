//! Finding all the words on a board. docs/design.md explains how.
//!
//! Three engines give the same words: the vector search for small boards, the vector search for
//! boards of any size, and tracing word by word. Each reports to a [`Sink`].

mod large;
mod rack;
mod sink;
mod small;
mod symbols;
mod word_by_word;

use crate::dictionary::trie::{Node, Trie};
use crate::simd::{Kernel, Storage};
use crate::trace::Moves;
use crate::{Deadline, Dictionary, Faces, Result, Rules};
pub(crate) use sink::{CellSink, GroupSink, PathSink, Progress, Sink, TotalSink, WordSink};
use small::Neighbours;
pub(crate) use small::{CellSets, GROUP, MAX_GROUP_NODES, are_a_group};
pub(crate) use symbols::{Palette, Symbols};

/// A way to search, from the fastest to the most general.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// The search for small boards, on several boards of a batch at once.
    Group,
    /// The vector search for boards of up to 64 cells.
    #[default]
    Small,
    /// The vector search for boards of any size.
    Large,
    /// Tracing each word on its own, for swaps and for boards with far more paths than words.
    WordByWord,
}

/// One board to search.
pub(crate) struct Problem<'a> {
    pub dictionary: &'a Dictionary,
    pub faces: &'a Faces,
    pub moves: Moves,
    pub rules: &'a Rules,
    pub kernel: Kernel,
    /// The most threads for a large board. `None` is one for each core.
    pub threads: Option<usize>,
    pub deadline: &'a Deadline<'a>,
}

/// Memory that is kept from one search to the next.
#[derive(Default)]
pub(crate) struct Searcher {
    board: Symbols,
    storage: Storage,
    neighbours: Neighbours,
}

impl Searcher {
    /// Keeps only the memory whose size does not depend on the board.
    pub fn without_board(self) -> Self {
        Self { board: Symbols::default(), ..self }
    }

    /// Reports the words of `problem` to `sink`, and gives the engine that finished the search.
    /// That is the fastest, from `first` on, that takes the board and does not give up on it.
    pub fn search(&mut self, problem: &Problem, first: Engine, mut sink: Sink) -> Result<Engine> {
        match self.try_vectors(problem, first, &mut sink)? {
            Some(engine) => Ok(engine),
            None => word_by_word::search(problem, &mut sink).map(|()| Engine::WordByWord),
        }
    }

    /// As [`Self::search`], but gives `None` where that would trace words.
    pub fn try_vectors(
        &mut self,
        problem: &Problem,
        first: Engine,
        sink: &mut Sink,
    ) -> Result<Option<Engine>> {
        let Self { board, storage, neighbours } = self;
        // With swaps nearly every short path spells something, so no queue could hold them.
        if first >= Engine::WordByWord || problem.moves.swaps > 0 {
            return Ok(None);
        }
        board.read(problem)?;
        if first <= Engine::Small
            && let Some(is_done) = small::search(problem, board, storage, neighbours, sink)?
        {
            return Ok(is_done.then_some(Engine::Small));
        }
        Ok(large::search(problem, board, storage, sink)?.then_some(Engine::Large))
    }

    /// Reports to `sink` the words of a small board. `problem` is that of any board, and has no
    /// swaps. Gives `false` if the board must be searched in another way.
    pub fn search_small(
        &mut self,
        problem: &Problem,
        board: &Symbols,
        sink: &mut dyn WordSink,
    ) -> Result<bool> {
        let Self { storage, neighbours, .. } = self;
        let outcome = small::search(problem, board, storage, neighbours, &mut Sink::Words(sink))?;
        Ok(outcome == Some(true))
    }

    /// As [`Self::search_small`], for boards that [`are_a_group`].
    pub fn search_group(
        &mut self,
        problem: &Problem,
        boards: &[Symbols],
        sink: &mut dyn GroupSink,
    ) -> Result<bool> {
        small::search_group(problem, boards, &mut self.storage, &mut self.neighbours, sink)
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
