//! Solving one board.

use std::sync::Arc;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::errors::str_of;
use super::interrupt::{run, yield_periodically};
use super::objects::{self, Spellings, Texts};
use super::rules::PyRules;
use crate::solve::{Verdict, WordIndex};
use crate::{Game, Reuse, Solution, memory};

#[pyclass(name = "Solution", module = "wordgrid._native", frozen)]
pub struct PySolution(Solution, Py<PyDictionary>);

pub fn game(dictionary: &PyDictionary, rules: &PyRules, reuse: Reuse) -> Game {
    Game::new(dictionary.0.clone(), rules.0.clone(), reuse)
}

/// `board` may be text, which spares a loop of calls one object each.
/// With `best`, only so many of the best words are sure to be there.
#[pyfunction]
pub fn solve(
    board: &Bound<PyAny>,
    dictionary: Py<PyDictionary>,
    rules: &PyRules,
    reuse: Reuse,
    swaps: usize,
    best: Option<usize>,
    threads: Option<usize>,
) -> PyResult<PySolution> {
    let py = board.py();
    let board = match board.cast::<PyBoard>() {
        Ok(board) => board.get().0.clone(),
        Err(_) => PyBoard::from_text(py, board, None)?.0,
    };
    let solution = run(py, |deadline| {
        let game = game(dictionary.get(), rules, reuse).with_swaps(swaps)?.with_threads(threads);
        let game = game.on(&board, deadline)?;
        match best {
            Some(count) => game.solve_for_best(board.clone(), count, deadline),
            None => game.solve(board.clone(), deadline),
        }
    })?;
    Ok(PySolution(solution, dictionary))
}

#[pymethods]
impl PySolution {
    #[getter]
    fn score(&self) -> u64 {
        self.0.totals().score
    }

    #[getter]
    fn reuse(&self) -> bool {
        self.0.game().moves().reuse == Reuse::Allowed
    }

    #[getter]
    fn swaps(&self) -> usize {
        self.0.game().moves().swaps
    }

    #[getter]
    fn word_count(&self) -> u32 {
        self.0.totals().word_count
    }

    #[getter]
    fn longest(&self) -> Option<String> {
        Some(self.0.game().dictionary().spelling(self.0.totals().longest?))
    }

    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.0.board().clone())
    }

    /// The index of a found word, which all its spellings share, and its points.
    fn find(&self, word: &Bound<PyString>) -> Option<(WordIndex, u64)> {
        self.0.find(word.to_str().ok()?).map(|index| (index, self.0.points(index)))
    }

    /// What a found word earns along a path, unless that does not spell it.
    fn points_along(
        &self,
        py: Python,
        word: WordIndex,
        path: Vec<(i64, i64)>,
    ) -> PyResult<Option<u64>> {
        run(py, |deadline| self.0.points_along(word, &path, deadline))
    }

    /// The words, alphabetically.
    fn words<'py>(&self, py: Python<'py>) -> PyResult<Texts<'py>> {
        self.prefetch_words();
        let order = run(py, |deadline| self.0.alphabetical(deadline))?;
        self.spellings(py, order)
    }

    /// The spellings of the best words, and their points.
    fn best<'py>(&self, py: Python<'py>, count: usize) -> PyResult<(Texts<'py>, Vec<u64>)> {
        let best = run(py, |deadline| self.0.best(count, deadline))?;
        let points = best.iter().map(|&index| self.0.points(index)).collect();
        Ok((self.spellings(py, &best)?, points))
    }

    /// For each tile of a word's path, its text and whether it is swapped.
    fn tiles(&self, py: Python, word: WordIndex) -> PyResult<Vec<(String, bool)>> {
        let tiles = run(py, |deadline| self.0.tiles(word, deadline))?;
        Ok(tiles.into_iter().map(|tile| (tile.text, tile.is_swapped)).collect())
    }

    /// The path of a found word.
    fn path<'py>(&self, word: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let missing = || PyKeyError::new_err(word.clone().unbind());
        let (index, _) = self.find(str_of(word, || "word".into())?).ok_or_else(missing)?;
        let paths = run(word.py(), |deadline| self.0.paths(&[index], deadline))?;
        objects::path(word.py(), self.0.board().topology(), paths.iter().next().unwrap_or_default())
    }

    /// The records of the `best` words in order, or else of all words alphabetically.
    fn records<'py>(&self, py: Python<'py>, best: Option<usize>) -> PyResult<Bound<'py, PyList>> {
        if let Some(count) = best {
            let best = run(py, |deadline| self.0.best(count, deadline))?;
            return PyList::new(py, self.records_of(py, &best)?);
        }
        self.prefetch_words();
        // Words are found roughly by length, so in that order the CPU foresees where loops end.
        let as_found = memory::list(0..self.0.found().len() as WordIndex)?;
        let mut records = memory::list(self.records_of(py, &as_found)?.into_iter().map(Some))?;
        let order = run(py, |deadline| self.0.alphabetical(deadline))?;
        PyList::new(py, order.iter().map(|&index| records[index as usize].take()))
    }

    /// The counts in rows.
    fn tile_counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let counts = run(py, |deadline| self.0.tile_counts(deadline))?;
        self.in_rows(py, &counts)
    }

    /// The counts in rows.
    fn start_counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let counts = run(py, |deadline| self.0.start_counts(deadline))?;
        self.in_rows(py, &counts)
    }

    fn check(
        &self,
        py: Python,
        word: &Bound<PyString>,
        path: Option<Vec<(i64, i64)>>,
    ) -> PyResult<&'static str> {
        let word = word.to_string_lossy();
        Ok(match run(py, |deadline| self.0.check(&word, path.as_deref(), deadline))? {
            Verdict::TooShort => "too-short",
            Verdict::NotAWord => "not-a-word",
            Verdict::NotOnBoard => "not-on-board",
            Verdict::BadPath => "bad-path",
            Verdict::Ok => "ok",
        })
    }
}

impl PySolution {
    /// The tables that sort, trace and spell words are mostly out of the cache. This way, their
    /// misses overlap.
    fn prefetch_words(&self) {
        self.0.game().dictionary().prefetch(self.0.found());
        if let Some(spellings) = self.kept_spellings() {
            spellings.prefetch(self.0.found());
        }
    }

    /// The strings that the dictionary keeps, unless the game has other words, as with phrases.
    fn kept_spellings(&self) -> Option<&Spellings> {
        let PyDictionary(given, spellings) = self.1.get();
        Arc::ptr_eq(given, self.0.game().dictionary()).then_some(spellings)
    }

    fn records_of<'py>(
        &self,
        py: Python<'py>,
        words: &[WordIndex],
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let paths = run(py, |deadline| self.0.paths(words, deadline))?;
        let spellings = self.spellings(py, words)?;
        let topology = self.0.board().topology();
        let mut maker = objects::Records::new(py)?;
        let mut records = memory::with_capacity(words.len())?;
        for ((&word, spelling), path) in words.iter().zip(spellings).zip(paths.iter()) {
            yield_periodically(py, records.len(), 8)?;
            let path = objects::path(py, topology, path)?;
            records.push(maker.make(spelling, self.0.points(word), path)?);
        }
        Ok(records)
    }

    fn in_rows<'py>(&self, py: Python<'py>, counts: &[u32]) -> PyResult<Bound<'py, PyList>> {
        // Python's lists take a pointer for each count, and its larger numbers 32 bytes each.
        memory::ensure((8 + 32) * counts.len())?;
        PyList::new(py, counts.chunks(self.0.board().topology().columns as usize))
    }

    fn spellings<'py>(&self, py: Python<'py>, order: &[WordIndex]) -> PyResult<Texts<'py>> {
        let words = order.iter().map(|&index| self.0.found()[index as usize]);
        let dictionary = self.0.game().dictionary();
        match self.kept_spellings() {
            Some(spellings) => spellings.list(py, dictionary, words),
            None => objects::spelled_anew(py, dictionary, words),
        }
    }
}
