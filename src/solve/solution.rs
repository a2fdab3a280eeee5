//! The words of one board. Their order, paths and tile counts are worked out only when asked for.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::sinks::{BestPaths, Found, Paths, TileCounts};
use super::{Game, Totals, Workspace};
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::search::{Engine, Problem, Searcher};
use crate::trace::{Graph, Tracer};
use crate::{Board, Deadline, Faces, Result, letters, memory};

/// A referee's answer: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The word has fewer letters than the rules ask for.
    TooShort,
    /// The dictionary does not have it.
    NotAWord,
    /// No path spells it.
    NotOnBoard,
    /// The path that was given does not spell it.
    BadPath,
    /// It counts.
    Ok,
}

/// A word of a [`Solution`]: its index among [`Solution::found`].
pub type WordIndex = u32;

/// Every word on one board.
#[derive(Debug)]
pub struct Solution {
    game: Game,
    board: Arc<Board>,
    totals: Totals,
    engine: Engine,
    /// The words that count, in the order in which they were found.
    found: Vec<NodeId>,
    /// For each of `found`, if the rules have letter values.
    path_totals: Vec<u64>,
    /// Boxed, since every solution is moved about and most are asked only for their totals.
    lazy: OnceLock<Box<Lazy>>,
}

#[derive(Debug, Default)]
struct Lazy {
    by_node: OnceLock<Vec<WordIndex>>,
    alphabetical: OnceLock<Vec<WordIndex>>,
    /// `None` if the board has too many paths to compare them all.
    paths: OnceLock<Option<Paths>>,
    graph: OnceLock<(Faces, Graph)>,
}

/// The value in `cell`, which `make` gives the first time.
fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| make().map(|value| cell.get_or_init(|| value)), Ok)
}

impl Solution {
    pub(super) fn new(
        game: Game,
        board: Arc<Board>,
        totals: Totals,
        workspace: &Workspace,
    ) -> Self {
        let (mut found, engine) = (workspace.found.words().to_vec(), workspace.engine);
        if found.len() > totals.word_count as usize {
            found.retain(|&word| game.counts(word));
        }
        let path_totals = found.iter().map_while(|&word| workspace.found.note(word)).collect();
        Self { game, board, totals, engine, found, path_totals, lazy: OnceLock::new() }
    }

    /// The engine that finished the search.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The board that was solved.
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The score, the count and the longest word.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The words, in no particular order.
    pub fn found(&self) -> &[NodeId] {
        &self.found
    }

    fn lazy(&self) -> &Lazy {
        self.lazy.get_or_init(Box::default)
    }

    /// The words in alphabetical order.
    pub fn alphabetical(&self, deadline: &Deadline) -> Result<&[WordIndex]> {
        let sort = || self.game.dictionary.alphabetical_order(&self.found, deadline);
        once(&self.lazy().alphabetical, sort).map(Vec::as_slice)
    }

    /// The word that `text` spells, if it was found.
    pub fn find(&self, text: &str) -> Option<WordIndex> {
        let (word, node_of) =
            (self.game.dictionary.find(text)?, |&index: &WordIndex| self.found[index as usize]);
        let by_node = self.lazy().by_node.get_or_init(|| {
            let mut indices: Vec<_> = (0..self.found.len() as WordIndex).collect();
            indices.sort_unstable_by_key(node_of);
            indices
        });
        by_node.binary_search_by_key(&word, node_of).ok().map(|at| by_node[at])
    }

    /// What a word earns.
    #[inline]
    pub fn points(&self, index: WordIndex) -> u64 {
        let length = self.game.dictionary.length(self.found[index as usize]);
        self.game.rules.points(length, self.path_totals.get(index as usize).copied().unwrap_or(0))
    }

    /// A best-scoring path for each of `words`, the same whatever engine and kernel found them.
    pub fn paths(&self, words: &[WordIndex], deadline: &Deadline) -> Result<Vec<Cow<'_, [Cell]>>> {
        let all = once(&self.lazy().paths, || {
            self.search_again(deadline, |problem, searcher, wanted| {
                let mut sink = BestPaths::new(wanted, problem.faces);
                Ok(searcher.try_vectors(problem, Engine::Large, &mut sink)?.map(|_| sink.finish()))
            })
        })?;
        if let Some(all) = all {
            return Ok(words.iter().map(|&index| all.get(index as usize).into()).collect());
        }
        let (faces, graph) = self.graph(deadline)?;
        let mut tracer = Tracer::new(graph, self.game.reuse, deadline);
        let trace = |&index: &WordIndex| {
            let word = self.game.dictionary.folded(self.found[index as usize]);
            Ok(tracer.best_path(&word, faces)?.unwrap_or_default().into())
        };
        words.iter().map(trace).collect()
    }

    /// For each cell, how many words have some path through it.
    pub fn tile_counts(&self, deadline: &Deadline) -> Result<Vec<u32>> {
        let size = self.board.topology().size();
        if size <= TileCounts::MAX_CELLS {
            let counts = self.search_again(deadline, |problem, searcher, wanted| {
                let mut sink = TileCounts::new(wanted, size);
                Ok(searcher.try_vectors(problem, self.engine, &mut sink)?.map(|_| sink.finish()))
            })?;
            if let Some(counts) = counts {
                return Ok(counts);
            }
        }
        let mut tracer = Tracer::new(&self.graph(deadline)?.1, self.game.reuse, deadline);
        memory::ensure(4 * size)?;
        let mut counts = vec![0; size];
        for &word in &self.found {
            for cell in tracer.cover(&self.game.dictionary.folded(word))? {
                counts[cell as usize] += 1;
            }
        }
        Ok(counts)
    }

    /// Sets up another search of the board, with the solution's words in a [`Found`].
    fn search_again<T>(
        &self,
        deadline: &Deadline,
        search: impl FnOnce(&Problem, &mut Searcher, &mut Found) -> Result<T>,
    ) -> Result<T> {
        Workspace::with(|Workspace { faces, found, searcher, .. }| {
            let problem = self.game.problem(&self.board, faces, found, deadline)?;
            found.extend(&self.found);
            search(&problem, searcher, found)
        })
    }

    fn graph(&self, deadline: &Deadline) -> Result<&(Faces, Graph)> {
        once(&self.lazy().graph, || {
            let faces = self.game.faces(&self.board, deadline)?;
            Graph::new(&faces, deadline).map(|graph| (faces, graph))
        })
    }

    /// Referees `text`, and the `(row, column)`s that a player says spell it.
    pub fn check(
        &self,
        text: &str,
        path: Option<&[(i64, i64)]>,
        deadline: &Deadline,
    ) -> Result<Verdict> {
        let folded = self.game.dictionary.language().fold(letters::trim(text));
        let is_legal = |path: &[(i64, i64)]| -> Result<bool> {
            let cells: Option<Vec<_>> =
                path.iter().map(|&at| self.board.topology().cell(at)).collect();
            let graph = &self.graph(deadline)?.1;
            Ok(cells.is_some_and(|cells| graph.spells(&folded, &cells, self.game.reuse)))
        };
        Ok(if letters::count(&folded) < self.game.rules.min_length() {
            Verdict::TooShort
        } else if self.game.dictionary.find(text).is_none() {
            Verdict::NotAWord
        } else if self.find(text).is_none() {
            Verdict::NotOnBoard
        } else if path.map(is_legal).transpose()? == Some(false) {
            Verdict::BadPath
        } else {
            Verdict::Ok
        })
    }
}
