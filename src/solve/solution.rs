//! The words of one board. Their order, paths and tile counts are worked out only when asked for.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use super::sinks::{BestPaths, Found, Paths, TileCounts};
use super::{Game, Totals, Workspace};
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::parallel::once;
use crate::search::{CellSink, Engine, Problem, Searcher, Sink};
use crate::trace::{self, Graph, Moves, Trace};
use crate::{Board, Deadline, FaceId, Faces, Result, letters, memory};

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

/// How one tile of a path is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileRead {
    /// The folded text that it adds to the word.
    pub text: String,
    /// Whether the tile is swapped for that letter.
    pub is_swapped: bool,
}

/// The cells of some paths, in one list.
#[derive(Debug, PartialEq, Eq)]
pub struct CellPaths {
    cells: Vec<Cell>,
    ends: Vec<usize>,
}

impl CellPaths {
    /// The cells of each path.
    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.cells[start..end])
    }
}

/// Among so few words, looking at each is quicker than sorting them first.
const FEW_WORDS: usize = 256;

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
    faces: OnceLock<Faces>,
    graph: OnceLock<Graph>,
}

impl Solution {
    pub(super) fn new(
        game: Game,
        board: Arc<Board>,
        totals: Totals,
        workspace: &Workspace,
    ) -> Self {
        let mut found = workspace.found.words().to_vec();
        let engine = workspace.engine;
        let mut path_totals = workspace.path_totals.clone();
        if found.len() > totals.word_count as usize {
            let mut counts = found.iter().map(|&word| game.counts(word));
            path_totals.retain(|_| counts.next() == Some(true));
            found.retain(|&word| game.counts(word));
        }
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
        let word = self.game.dictionary.find(&self.board.word_of(text))?;
        if self.found.len() <= FEW_WORDS {
            return self.found.iter().position(|&found| found == word).map(|at| at as WordIndex);
        }
        let node_of = |&index: &WordIndex| self.found[index as usize];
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
        let length = self.length(index);
        self.game.rules.points(length, self.path_totals.get(index as usize).copied().unwrap_or(0))
    }

    /// What a word earns along these `(row, column)`s, if they are a legal path that spells it.
    pub fn points_along(
        &self,
        index: WordIndex,
        path: &[(i64, i64)],
        deadline: &Deadline,
    ) -> Result<Option<u64>> {
        let Game { dictionary, rules, moves, .. } = &self.game;
        let values = rules.values(dictionary.language());
        let word = self.folded(index);
        let total = trace::path_total(self.faces(deadline)?, values, &word, path, *moves)?;
        Ok(total.map(|total| rules.points(self.length(index), total)))
    }

    /// The table of lengths is mostly out of the cache, so a word's depth is the quicker answer.
    #[inline]
    fn length(&self, index: WordIndex) -> usize {
        let dictionary = &self.game.dictionary;
        let word = self.found[index as usize];
        match dictionary.lengths_are_depths() {
            true => dictionary.trie().depth_of(word),
            false => dictionary.length(word),
        }
    }

    /// The best `count` words: by points, then by length, then alphabetically.
    pub fn best(&self, count: usize, deadline: &Deadline) -> Result<Vec<WordIndex>> {
        deadline.poll(16 * self.found.len())?;
        let key = |index: WordIndex| {
            let length = self.length(index);
            Reverse((self.points(index), length))
        };
        let indices = 0..self.found.len() as WordIndex;
        let mut ranked = memory::list(indices.map(|index| (key(index), index)))?;
        // Only the words that tie with the last place, or beat it, need to be put in order.
        if (1..ranked.len()).contains(&count) {
            let last = ranked.select_nth_unstable_by_key(count - 1, |&(key, _)| key).1.0;
            ranked.retain(|&(key, _)| key <= last);
        }
        let nodes: Vec<_> = ranked.iter().map(|&(_, index)| self.found[index as usize]).collect();
        let mut order = self.game.dictionary.alphabetical_order(&nodes, deadline)?;
        order.sort_by_key(|&place| ranked[place as usize].0);
        order.truncate(count);
        order.iter_mut().for_each(|place| *place = ranked[*place as usize].1);
        Ok(order)
    }

    /// A best-scoring path for each of `words`, the same whatever engine and kernel found them.
    pub fn paths(&self, words: &[WordIndex], deadline: &Deadline) -> Result<CellPaths> {
        let faces = self.faces(deadline)?;
        let mut cells = memory::with_capacity(6 * words.len())?;
        let mut ends = memory::with_capacity(words.len())?;
        self.visit_paths(words, deadline, |path| {
            memory::grow(&mut cells, path.len())?;
            cells.extend(path.iter().map(|&face| faces.cell_of(face)));
            memory::push(&mut ends, cells.len())
        })?;
        Ok(CellPaths { cells, ends })
    }

    /// How each tile of a word's path is read.
    pub fn tiles(&self, word: WordIndex, deadline: &Deadline) -> Result<Vec<TileRead>> {
        let faces = self.faces(deadline)?;
        let folded = self.folded(word);
        let mut chars = folded.chars();
        let mut read = |&id: &FaceId| {
            let face = faces.on(faces.cell_of(id)).find(|face| face.id == id);
            let length = face.map_or(1, |face| face.text.chars().count());
            TileRead { text: chars.by_ref().take(length).collect(), is_swapped: face.is_none() }
        };
        let mut tiles = Vec::new();
        self.visit_paths(&[word], deadline, |path| {
            tiles.extend(path.iter().map(&mut read));
            Ok(())
        })?;
        Ok(tiles)
    }

    /// Visits the path of each word, which comes from the first of three ways that can give it:
    /// tracing over masks, one search for all paths, or a tracer that takes any game.
    fn visit_paths(
        &self,
        words: &[WordIndex],
        deadline: &Deadline,
        mut visit: impl FnMut(&[FaceId]) -> Result<()>,
    ) -> Result<()> {
        let dictionary = &self.game.dictionary;
        let is_plain = self.engine == Engine::Small && self.game.moves == Moves::default();
        let faces = self.faces(deadline)?;
        let masks =
            is_plain.then(|| trace::MaskTracer::new(faces, dictionary.alphabet())).flatten();
        let mut tracer = None;
        let nodes = words.iter().map(|&word| self.found[word as usize]);
        let short_words = if masks.is_some() { dictionary.short_words(nodes)? } else { Vec::new() };
        for (index, &word) in words.iter().enumerate() {
            deadline.poll(32)?;
            if let Some(masks) = &masks
                && let Some(path) = masks.best_path(short_words[index])
            {
                visit(path.unpack(&mut Default::default()))?;
            } else if let Some(all) = self.all_paths(deadline)? {
                visit(all.faces(word as usize))?;
            } else {
                let tracer = match &mut tracer {
                    Some(tracer) => tracer,
                    None => tracer.insert(self.tracer(deadline)?),
                };
                visit(&tracer.best_path(&self.folded(word))?.unwrap_or_default())?;
            }
        }
        Ok(())
    }

    /// The paths of all words from one search, unless that gives up.
    fn all_paths(&self, deadline: &Deadline) -> Result<Option<&Paths>> {
        let search = |problem: &Problem, searcher: &mut Searcher, wanted: &mut Found| {
            let mut sink = BestPaths::new(wanted, problem.faces)?;
            let engine =
                searcher.try_vectors(problem, Engine::Large, &mut Sink::Paths(&mut sink))?;
            Ok(engine.map(|_| sink.finish()))
        };
        once(&self.lazy().paths, || self.search_again(deadline, search)).map(Option::as_ref)
    }

    /// For each cell, how many words have some path through it.
    pub fn tile_counts(&self, deadline: &Deadline) -> Result<Vec<u32>> {
        self.count_cells(|sink| Sink::Cells(sink), |tracer, word| tracer.cover(word), deadline)
    }

    /// For each cell, how many words have some path that starts on it.
    pub fn start_counts(&self, deadline: &Deadline) -> Result<Vec<u32>> {
        self.count_cells(|sink| Sink::Starts(sink), |tracer, word| tracer.starts(word), deadline)
    }

    /// Counts by one search into this `kind` of sink, or if that gives up, by the `cells` of each word.
    fn count_cells(
        &self,
        kind: fn(&mut dyn CellSink) -> Sink,
        cells: fn(&mut dyn Trace, &str) -> Result<Vec<Cell>>,
        deadline: &Deadline,
    ) -> Result<Vec<u32>> {
        let searched = self.search_again(deadline, |problem, searcher, wanted| {
            let mut sink = TileCounts::new(wanted, problem)?;
            let engine = searcher.try_vectors(problem, self.engine, &mut kind(&mut sink))?;
            Ok(engine.map(|_| sink.finish()))
        })?;
        if let Some(counts) = searched {
            return Ok(counts);
        }
        let mut tracer = self.tracer(deadline)?;
        let mut counts = memory::filled(0, self.board.topology().size())?;
        for word in 0..self.found.len() as WordIndex {
            for cell in cells(&mut *tracer, &self.folded(word))? {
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

    fn folded(&self, word: WordIndex) -> String {
        self.game.dictionary.folded(self.found[word as usize])
    }

    fn faces(&self, deadline: &Deadline) -> Result<&Faces> {
        once(&self.lazy().faces, || self.game.faces(&self.board, deadline))
    }

    fn tracer<'a>(&'a self, deadline: &'a Deadline) -> Result<Box<dyn Trace + 'a>> {
        self.game.moves.tracer(
            self.faces(deadline)?,
            &self.game.rules,
            &self.lazy().graph,
            deadline,
        )
    }

    /// Referees `text`, and the `(row, column)`s that a player says spell it.
    pub fn check(
        &self,
        text: &str,
        path: Option<&[(i64, i64)]>,
        deadline: &Deadline,
    ) -> Result<Verdict> {
        let text = &self.board.word_of(text);
        let folded = self.game.dictionary.language().fold(letters::trim(text));
        let is_legal = |path| trace::spells(self.faces(deadline)?, text, path, self.game.moves);
        Ok(if self.game.rules.is_too_short(&folded) {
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
