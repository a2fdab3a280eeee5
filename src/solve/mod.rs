//! Finding all the words on a board.
//!
//! Three engines give the same words. Each hands a board on when it meets too many paths:
//! the vector kernel (`frontier/`), the engine for any size (`wide.rs`), and `word_by_word.rs`.

mod batch;
mod faces;
mod found;
mod frontier;
mod solution;
mod wide;
mod word_by_word;
mod worth;

use std::cell::Cell;
use std::sync::Arc;

use crate::board::Reading;
use crate::dictionary::NodeId;
use crate::{Board, Dictionary, Result, Rules, Watch};
pub use batch::BoardSource;
use faces::Faces;
use found::Found;
pub use found::Totals;
pub use frontier::Kernel;
pub use solution::{Solution, Verdict};
use worth::WorthByCells;

/// The first engine to try. Tests and benchmarks use this to reach each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The vector kernel.
    Kernel(Kernel),
    /// The engine for boards of any size.
    Wide,
    /// Tracing each word on its own.
    WordByWord,
}

/// A dictionary and the rules to play it by.
#[derive(Clone, Debug)]
pub struct Game {
    dictionary: Arc<Dictionary>,
    rules: Arc<Rules>,
    reuse: bool,
    /// `None` is [`Kernel::chosen`].
    engine: Option<Engine>,
}

/// Memory that a thread keeps from one board to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    faces: Faces,
    found: Found,
    buffers: frontier::Buffers,
    worth_by_cells: WorthByCells,
}

impl Workspace {
    /// Lends out this thread's workspace. A call from within `work` gets a new one.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) });
        let mut workspace = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let result = work(&mut workspace);
        // What a huge board needed is not worth keeping.
        if workspace.faces.heads.len() <= 1 << 16 {
            _ = SPARE.try_with(|spare| spare.set(Some(workspace)));
        }
        result
    }
}

impl Game {
    /// A game in which, with `reuse`, a word may come back to a tile.
    pub fn new(
        dictionary: impl Into<Arc<Dictionary>>,
        rules: impl Into<Arc<Rules>>,
        reuse: bool,
    ) -> Self {
        Self { dictionary: dictionary.into(), rules: rules.into(), reuse, engine: None }
    }

    /// The same game, solved by another engine.
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// The same game with other words.
    pub fn with_dictionary(self, dictionary: Dictionary) -> Self {
        Self { dictionary: dictionary.into(), ..self }
    }

    /// The words that count.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How tiles are read.
    pub fn reading(&self) -> Reading {
        self.rules.reading(self.dictionary.language())
    }

    /// Every word on `board`.
    pub fn solve(self, board: Arc<Board>, watch: &Watch) -> Result<Solution> {
        Workspace::with(|workspace| {
            let totals = self.totals(&board, workspace, watch)?;
            Ok(Solution::new(self, board, totals, &workspace.found))
        })
    }

    /// The totals of `board`. Its words are left in the workspace.
    pub(crate) fn totals(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        watch: &Watch,
    ) -> Result<Totals> {
        self.find_words(board, workspace, None, watch)?;
        workspace.found.totals(&self.dictionary, &self.rules)
    }

    /// The totals of `board`, and how many of its cells no word goes through, holes included.
    pub(crate) fn totals_and_idle_cells(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        watch: &Watch,
    ) -> Result<(Totals, usize)> {
        let mut covered = [0; frontier::MAX_CELLS / frontier::BANK];
        let knows_cells = self.find_words(board, workspace, Some(&mut covered), watch)?;
        let totals = workspace.found.totals(&self.dictionary, &self.rules)?;
        let busy = if knows_cells {
            covered.iter().map(|cells| cells.count_ones() as usize).sum()
        } else {
            let solution =
                Solution::new(self.clone(), board.clone().into(), totals, &workspace.found);
            solution.tile_counts(watch)?.iter().filter(|&&count| count > 0).count()
        };
        Ok((totals, board.grid().size() - busy))
    }

    fn counts(&self, word: NodeId) -> bool {
        self.dictionary.length(word) >= self.rules.min_length()
    }

    /// Fills `workspace.found`. Tells whether the kernel saw the cells of every path, in which
    /// case `covered` has gained those of the words that count.
    fn find_words(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        mut covered: Option<&mut [u32]>,
        watch: &Watch,
    ) -> Result<bool> {
        self.rules.check(board)?;
        let Workspace { faces, found, buffers, worth_by_cells } = workspace;
        let (dictionary, grid) = (&*self.dictionary, board.grid());
        let values = self.rules.values(dictionary.language());
        found.reset(dictionary.trie().nodes().len(), values.is_some());
        faces.read(board, dictionary, self.reading(), watch)?;

        let engine = self.engine.map_or_else(|| Kernel::chosen().map(Engine::Kernel), Ok)?;
        let (mut finished, mut knows_cells) = (false, false);
        if let Engine::Kernel(kernel) = engine
            && grid.size() <= frontier::MAX_CELLS
        {
            // With reuse a set of cells does not tell how often each was stepped on.
            let values = values.filter(|_| !self.reuse);
            if let Some(values) = values {
                worth_by_cells.fill(&values.of_cells(board, self.reading()));
            }
            let with_cells = values.is_some() || covered.is_some();
            let job =
                frontier::Job { dictionary, grid, faces, reuse: self.reuse, with_cells, watch };
            finished = kernel.search(&job, buffers, &mut |words: &[NodeId], used: &[&[u32]]| {
                found.add(words);
                if values.is_some() {
                    worth_by_cells.raise(found, words, used);
                }
                for (covered, used) in covered.iter_mut().flat_map(|all| all.iter_mut()).zip(used) {
                    let counted = words.iter().zip(*used).filter(|&(&word, _)| self.counts(word));
                    *covered |= counted.fold(0, |all, (_, cells)| all | cells);
                }
            })?;
            knows_cells = finished && !self.reuse;
        }
        if !finished && engine != Engine::WordByWord {
            finished = wide::search(self, grid, faces, found, watch)?;
        }
        if !finished {
            word_by_word::search(self, board, found, watch)?;
        }
        if let Some(values) = values.filter(|_| !knows_cells) {
            worth::trace_each(self, board, values, found, watch)?;
        }
        Ok(knows_cells)
    }
}
