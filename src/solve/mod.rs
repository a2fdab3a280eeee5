//! Playing a game on boards: running a search into the right sink, and totalling its words.

mod batch;
mod series;
mod sinks;
mod solution;

use std::cell::Cell;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::dictionary::NodeId;
use crate::faces::Scoring;
use crate::search::{Engine, Problem, Searcher, Sink};
use crate::trace::{MAX_CHARS_WITH_SWAPS, Moves};
use crate::{Board, Deadline, Dictionary, Error, Faces, Kernel, Result, Reuse, Rules, memory};
pub use batch::Batch;
pub use sinks::Totals;
use sinks::{BestScores, Cover, Found, FoundInGroup, Leaders};
pub use solution::{CellPaths, Solution, TileRead, Verdict, WordIndex};

/// If all paths for a word score the same, its letters give its score. Spelling each word out is
/// slower than scoring every path, though, unless the board is larger than this.
const MAX_CELLS_SCORED_BY_PATHS: usize = 1 << 12;

/// A dictionary and the rules to play it by.
#[derive(Clone, Debug)]
pub struct Game {
    dictionary: Arc<Dictionary>,
    rules: Arc<Rules>,
    moves: Moves,
    first_engine: Engine,
    /// `None` is [`Kernel::chosen`].
    kernel: Option<Kernel>,
    /// See [`Problem::threads`].
    threads: Option<usize>,
}

/// Memory that a thread keeps from one board to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    faces: Faces,
    found: Found,
    found_in_group: FoundInGroup,
    lineup: series::Lineup,
    /// For each word of `found`, if the rules have letter values.
    path_totals: Vec<u64>,
    searcher: Searcher,
    /// The engine that finished the last search.
    engine: Engine,
}

impl Workspace {
    /// Lends out this thread's workspace. A call from within `work` gets a new one.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SPARE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) });
        let mut workspace = SPARE.try_with(Cell::take).ok().flatten().unwrap_or_default();
        let result = work(&mut workspace);
        // The memory that a huge board needed is not worth keeping.
        if workspace.faces.topology().size() > 1 << 16 {
            let searcher = workspace.searcher.without_board();
            *workspace = Self { searcher, ..Self::default() };
        }
        _ = SPARE.try_with(|spare| spare.set(Some(workspace)));
        result
    }
}

impl Game {
    /// The game of these words under these rules.
    pub fn new(
        dictionary: impl Into<Arc<Dictionary>>,
        rules: impl Into<Arc<Rules>>,
        reuse: Reuse,
    ) -> Self {
        let dictionary = dictionary.into();
        let rules = rules.into();
        Self {
            dictionary,
            rules,
            moves: Moves { reuse, swaps: 0 },
            first_engine: Engine::Group,
            kernel: None,
            threads: Some(1),
        }
    }

    /// The same game, where up to `swaps` tiles of a word may each be replaced by any letter.
    pub fn with_swaps(self, swaps: usize) -> Result<Self> {
        if swaps > 0 && self.moves.reuse == Reuse::Allowed {
            return Err(Error::Invalid("`swaps` cannot be combined with `reuse`".into()));
        }
        Ok(Self { moves: Moves { swaps: swaps.min(MAX_CHARS_WITH_SWAPS), ..self.moves }, ..self })
    }

    /// The same game, in which a large board is searched on so many threads, or else on all cores.
    pub fn with_threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// The same game, with the earlier engines and all other kernels ruled out. For tests and
    /// benchmarks: [`Engine::Group`] then runs even on a kernel where it does not pay.
    pub fn with_engine(self, first_engine: Engine, kernel: Kernel) -> Self {
        Self { first_engine, kernel: Some(kernel), ..self }
    }

    /// The same game with other words.
    pub(crate) fn with_dictionary(self, dictionary: Dictionary) -> Self {
        Self { dictionary: dictionary.into(), ..self }
    }

    /// The game as it is played on `board`, whose tiles say what an entry's word is.
    #[inline]
    pub fn on(mut self, board: &Board, deadline: &Deadline) -> Result<Self> {
        if board.has_phrases() {
            self.dictionary = self.dictionary.joined(deadline)?.clone();
        }
        Ok(self)
    }

    /// How a path may move.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The words that count.
    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What the tiles of `board` mean in this game.
    pub fn faces(&self, board: &Board, deadline: &Deadline) -> Result<Faces> {
        Faces::new(board, self.dictionary.language(), &self.rules, deadline)
    }

    /// Every word on `board`.
    pub fn solve(self, board: Arc<Board>, deadline: &Deadline) -> Result<Solution> {
        Workspace::with(|workspace| {
            let totals = self.totals(&board, workspace, deadline)?;
            Ok(Solution::new(self, board, totals, workspace))
        })
    }

    /// As [`Self::solve`], but the solution may lack any word that is not among its best `count`.
    pub fn solve_for_best(
        self,
        board: Arc<Board>,
        count: usize,
        deadline: &Deadline,
    ) -> Result<Solution> {
        // Without swaps, all the words take less time than a bound would.
        if self.moves.swaps == 0 {
            return self.solve(board, deadline);
        }
        Workspace::with(|workspace| {
            let Workspace { faces, found, path_totals, searcher, engine, .. } = workspace;
            let problem = &self.problem(&board, faces, found, deadline)?;
            path_totals.clear();
            let mut sink =
                Leaders::new(BestScores::new(found, path_totals)?, problem, count.max(1));
            *engine = searcher.search(problem, self.first_engine, Sink::Totals(&mut sink))?;
            let totals = found.totals(&self.dictionary, &self.rules, path_totals)?;
            Ok(Solution::new(self, board, totals, workspace))
        })
    }

    /// The totals of `board`. Its words are left in the workspace.
    pub(crate) fn totals(
        &self,
        board: &Board,
        workspace: &mut Workspace,
        deadline: &Deadline,
    ) -> Result<Totals> {
        let Workspace { faces, found, path_totals, searcher, engine, .. } = workspace;
        let problem = &self.problem(board, faces, found, deadline)?;
        let faces = problem.faces;
        let values = self.rules.values(self.dictionary.language());
        path_totals.clear();
        let scores_paths = match faces.scoring() {
            Scoring::Length => false,
            Scoring::Letters => faces.topology().size() <= MAX_CELLS_SCORED_BY_PATHS,
            Scoring::Path => true,
        };
        if scores_paths {
            let mut sink = BestScores::new(found, path_totals)?;
            *engine = searcher.search(problem, self.first_engine, Sink::Totals(&mut sink))?;
        } else {
            *engine = searcher.search(problem, self.first_engine, Sink::Words(found))?;
            if let Some(values) = values {
                for &word in found.words() {
                    deadline.poll(64)?;
                    memory::push(path_totals, values.of_chars(&self.dictionary.folded(word)))?;
                }
            }
        }
        found.totals(&self.dictionary, &self.rules, path_totals)
    }

    /// The totals of `board`, and how many of its cells no word goes through, holes included.
    pub fn totals_and_idle_cells(
        &self,
        board: &Board,
        deadline: &Deadline,
    ) -> Result<(Totals, usize)> {
        Workspace::with(|workspace| {
            let Workspace { faces, found, searcher, .. } = workspace;
            let problem = &self.problem(board, faces, found, deadline)?;
            let cells = FixedBitSet::with_capacity(board.topology().size());
            let mut cover = Cover { found, counts: |word| self.counts(word), cells };
            searcher.search(problem, self.first_engine, Sink::Cells(&mut cover))?;
            let idle = cover.cells.count_zeroes(..);
            match faces.scoring() {
                Scoring::Length => Ok((found.totals(&self.dictionary, &self.rules, &[])?, idle)),
                _ => Ok((self.totals(board, workspace, deadline)?, idle)),
            }
        })
    }

    /// The cells of `board` on which some word starts.
    pub(crate) fn start_cells(&self, board: &Board, deadline: &Deadline) -> Result<FixedBitSet> {
        Workspace::with(|Workspace { faces, found, searcher, .. }| {
            let problem = &self.problem(board, faces, found, deadline)?;
            let cells = FixedBitSet::with_capacity(board.topology().size());
            let mut cover = Cover { found, counts: |word| self.counts(word), cells };
            searcher.search(problem, self.first_engine, Sink::Starts(&mut cover))?;
            Ok(cover.cells)
        })
    }

    /// Reads `board` into `faces` and empties `found`, ready for a search.
    #[inline]
    fn problem<'a>(
        &'a self,
        board: &Board,
        faces: &'a mut Faces,
        found: &mut Found,
        deadline: &'a Deadline,
    ) -> Result<Problem<'a>> {
        let problem = self.read(board, faces, deadline)?;
        found.reset(self.dictionary.trie().nodes().len(), problem.kernel)?;
        Ok(problem)
    }

    /// Reads `board` into `faces`.
    #[inline]
    fn read<'a>(
        &'a self,
        board: &Board,
        faces: &'a mut Faces,
        deadline: &'a Deadline,
    ) -> Result<Problem<'a>> {
        self.rules.check(board)?;
        faces.read(board, self.dictionary.language(), &self.rules, deadline)?;
        self.problem_of(faces, deadline)
    }

    #[inline]
    fn problem_of<'a>(&'a self, faces: &'a Faces, deadline: &'a Deadline) -> Result<Problem<'a>> {
        let Self { dictionary, rules, moves, threads, .. } = self;
        let kernel = self.kernel.map_or_else(Kernel::chosen, Ok)?;
        Ok(Problem { dictionary, faces, moves: *moves, rules, kernel, threads: *threads, deadline })
    }

    fn counts(&self, word: NodeId) -> bool {
        self.dictionary.length(word) >= self.rules.min_length()
    }
}
