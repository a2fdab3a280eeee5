//! Finding all the words on a board.
//!
//! The vector kernel (`frontier/`) has one search for small boards and one for boards of any size.
//! A board with too many paths goes to `word_by_word.rs`. All give the same words.

mod faces;
mod found;
mod frontier;
mod large_board;
mod many;
mod solution;
mod unfound;
mod word_by_word;
mod worth;

use std::cell::Cell;
use std::sync::Arc;

use crate::board::Folding;
use crate::dictionary::NodeId;
use crate::{Board, Deadline, Dictionary, Result, Rules};
use faces::Faces;
use found::Found;
pub use found::Totals;
pub use frontier::Kernel;
pub use many::BoardSource;
pub use solution::{Solution, Verdict};
use worth::WorthByCells;

/// The first engine to try. Tests and benchmarks use this to reach each one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The kernel, with the search that suits the board.
    Kernel(Kernel),
    /// The kernel's search for large boards, whatever the size.
    Large(Kernel),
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
    storage: frontier::Storage,
    neighbours: frontier::Neighbours,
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
    pub fn folding(&self) -> Folding {
        self.rules.folding(self.dictionary.language())
    }

    /// Every word on `board`.
    pub fn solve(self, board: Arc<Board>, deadline: &Deadline) -> Result<Solution> {
        Workspace::with(|workspace| {
            let totals = self.totals(&board, workspace, deadline)?;
            Ok(Solution::new(self, board, totals, &workspace.found))
        })
    }

    /// The totals of `board`. Its words are left in the workspace.
    pub(crate) fn totals(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<Totals> {
        Ok(self.search(board, workspace, false, deadline)?.0)
    }

    /// The totals of `board`, and how many of its cells no word goes through, holes included.
    pub(crate) fn totals_and_idle_cells(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<(Totals, usize)> {
        let (totals, covered) = self.search(board, workspace, true, deadline)?;
        let busy = if let Some(covered) = covered {
            covered.count_ones() as usize
        } else {
            let solution =
                Solution::new(self.clone(), board.clone().into(), totals, &workspace.found);
            solution.tile_counts(deadline)?.iter().filter(|&&count| count > 0).count()
        };
        Ok((totals, board.topology().size() - busy))
    }

    fn counts(&self, word: NodeId) -> bool {
        self.dictionary.length(word) >= self.rules.min_length()
    }

    /// Fills `workspace.found`, and gives its totals. If `with_cover` and the kernel saw the cells
    /// of every path, also gives those that words which count go through.
    fn search(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        with_cover: bool,
        deadline: &Deadline,
    ) -> Result<(Totals, Option<u64>)> {
        self.rules.check(board)?;
        let Workspace { faces, found, storage, neighbours, worth_by_cells } = workspace;
        let (dictionary, topology) = (&*self.dictionary, board.topology());
        let values = self.rules.values(dictionary.language());
        found.reset(dictionary.trie().nodes().len(), values.is_some());
        faces.read(board, dictionary, self.folding(), deadline)?;
        let first_word = dictionary.trie().first_at_depth(self.rules.min_length());
        let job =
            &frontier::Job { dictionary, topology, faces, reuse: self.reuse, first_word, deadline };
        let (kernel, is_small) = match self.engine {
            None => (Some(Kernel::chosen()?), topology.size() <= frontier::MAX_SMALL_CELLS),
            Some(Engine::Kernel(kernel)) => {
                (Some(kernel), topology.size() <= frontier::MAX_SMALL_CELLS)
            }
            Some(Engine::Large(kernel)) => (Some(kernel), false),
            Some(Engine::WordByWord) => (None, false),
        };

        // With reuse the kernel does not note the cells of a path.
        let with_cells = is_small
            && !self.reuse
            && match values {
                Some(values) => {
                    worth_by_cells.fill(&values.of_cells(board, self.folding(), deadline)?)
                }
                None => with_cover,
            };
        let mut covered = 0;
        let finished = match kernel {
            Some(kernel) if is_small => kernel.search_small(
                job,
                with_cells,
                (storage, neighbours),
                &mut |words, used| {
                    found.extend(words, kernel);
                    if with_cells && values.is_some() {
                        worth_by_cells.raise(found, words, used);
                    }
                    if with_cover {
                        covered |= self.cover(words, used);
                    }
                },
            )?,
            Some(kernel) => large_board::search(kernel, job, storage, found)?,
            None => false,
        };
        if !finished {
            word_by_word::search(self, board, found, deadline)?;
        }
        let knows_cells = with_cells && finished;
        if let Some(values) = values.filter(|_| !knows_cells) {
            worth::trace_each(self, board, values, found, deadline)?;
        }
        Ok((found.totals(dictionary, &self.rules, kernel)?, knows_cells.then_some(covered)))
    }

    /// The cells of the paths of those `words` that count. `used` has them, bank by bank.
    fn cover(&self, words: &[NodeId], used: &[&[u32]]) -> u64 {
        used.iter().rev().fold(0, |later_banks, used| {
            let counted = words.iter().zip(*used).filter(|&(&word, _)| self.counts(word));
            later_banks << frontier::BANK
                | u64::from(counted.fold(0, |all, (_, cells)| all | cells))
        })
    }
}
