//! The words of one board. Their texts, order and paths are worked out only when asked for.

use std::sync::{Arc, OnceLock};

use super::{Game, Totals, Workspace};
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::search::Engine;
use crate::trace::{Graph, Tracer};
use crate::{Board, Deadline, Faces, Result, letters};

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

/// Every word on one board.
#[derive(Debug)]
pub struct Solution {
    game: Game,
    board: Arc<Board>,
    totals: Totals,
    engine: Engine,
    /// As they were found, with those that are too short.
    found: Vec<NodeId>,
    /// For each of `found`, if the rules have letter values.
    path_totals: Vec<u64>,
    /// The words that count and their points, in the order of their nodes.
    points: OnceLock<Vec<(NodeId, u64)>>,
    /// Boxed, since every solution is moved about and few are traced.
    tracing: OnceLock<Box<(Faces, Graph)>>,
}

impl Solution {
    pub(super) fn new(
        game: Game,
        board: Arc<Board>,
        totals: Totals,
        workspace: &Workspace,
    ) -> Self {
        let (found, engine) = (workspace.found.words().to_vec(), workspace.engine);
        let path_totals =
            found.iter().map_while(|&word| workspace.found.path_total(word)).collect();
        let (points, tracing) = (OnceLock::new(), OnceLock::new());
        Self { game, board, totals, engine, found, path_totals, points, tracing }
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

    fn all_points(&self) -> &[(NodeId, u64)] {
        self.points.get_or_init(|| {
            let Game { dictionary, rules, .. } = &self.game;
            let totals = self.path_totals.iter().copied().chain(std::iter::repeat(0));
            let counted =
                self.found.iter().zip(totals).filter(|&(&word, _)| self.game.counts(word));
            let points =
                counted.map(|(&word, total)| (word, rules.points(dictionary.length(word), total)));
            let mut points: Vec<_> = points.collect();
            points.sort_unstable();
            points
        })
    }

    /// The found word that `text` spells, and its points.
    pub fn find(&self, text: &str) -> Option<(NodeId, u64)> {
        let (word, all) = (self.game.dictionary.find(text)?, self.all_points());
        all.binary_search_by_key(&word, |&(word, _)| word).ok().map(|index| all[index])
    }

    /// The spelling and the points of each word, alphabetically.
    pub fn words(&self, deadline: &Deadline) -> Result<Vec<(String, u64)>> {
        let dictionary = &self.game.dictionary;
        let mut words = Vec::with_capacity(self.totals.word_count as usize);
        for &(word, points) in self.all_points() {
            deadline.poll(32)?;
            words.push((dictionary.folded(word), word, points));
        }
        // Each length is nearly in order already, which the stable sort makes use of.
        words.sort_by(|a, b| a.0.cmp(&b.0));
        let spell = |(folded, word, points): (String, _, _)| {
            (dictionary.own_spelling(word).map_or(folded, str::to_owned), points)
        };
        Ok(words.into_iter().map(spell).collect())
    }

    fn tracing(&self, deadline: &Deadline) -> Result<&(Faces, Graph)> {
        if let Some(tracing) = self.tracing.get() {
            return Ok(tracing);
        }
        let faces = self.game.faces(&self.board, deadline)?;
        let graph = Graph::new(&faces, deadline)?;
        Ok(self.tracing.get_or_init(|| Box::new((faces, graph))))
    }

    /// For each of `texts` that was found, a best-scoring path, whatever engine found it.
    pub fn paths(
        &self,
        texts: &[impl AsRef<str>],
        deadline: &Deadline,
    ) -> Result<Vec<Option<Vec<Cell>>>> {
        let (faces, graph) = self.tracing(deadline)?;
        let mut tracer = Tracer::new(graph, self.game.reuse, deadline);
        let path = |text: &str| {
            self.find(text).map_or(Ok(None), |_| tracer.best_path(&self.fold(text), faces))
        };
        texts.iter().map(AsRef::as_ref).map(path).collect()
    }

    /// For each cell, how many words have some path through it.
    pub fn tile_counts(&self, deadline: &Deadline) -> Result<Vec<u32>> {
        let mut tracer = Tracer::new(&self.tracing(deadline)?.1, self.game.reuse, deadline);
        let mut counts = vec![0; self.board.topology().size()];
        for &(word, _) in self.all_points() {
            for cell in tracer.cover(&self.game.dictionary.folded(word))? {
                counts[cell as usize] += 1;
            }
        }
        Ok(counts)
    }

    /// Referees `text`, and the `(row, column)`s that a player says spell it.
    pub fn check(
        &self,
        text: &str,
        path: Option<&[(i64, i64)]>,
        deadline: &Deadline,
    ) -> Result<Verdict> {
        let folded = self.fold(text);
        let is_legal = |path: &[(i64, i64)]| -> Result<bool> {
            let cells: Option<Vec<_>> =
                path.iter().map(|&at| self.board.topology().cell(at)).collect();
            let graph = &self.tracing(deadline)?.1;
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

    fn fold(&self, text: &str) -> String {
        self.game.dictionary.language().fold(letters::trim(text))
    }
}
