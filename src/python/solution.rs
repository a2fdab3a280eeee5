//! Solving one board.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::{run, yield_periodically};
use super::objects;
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
    py: Python,
    board: &Bound<PyAny>,
    dictionary: Py<PyDictionary>,
    rules: &PyRules,
    reuse: Reuse,
    swaps: usize,
    best: Option<usize>,
) -> PyResult<PySolution> {
    let board = match board.cast::<PyBoard>() {
        Ok(board) => board.get().0.clone(),
        Err(_) => PyBoard::from_text(py, board, None)?.0,
    };
    let solution = run(py, |deadline| {
        let game = game(dictionary.get(), rules, reuse).with_swaps(swaps)?.on(&board, deadline)?;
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

    /// The words, alphabetically.
    fn words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let order = run(py, |deadline| self.0.alphabetical(deadline))?;
        self.spellings(py, order)
    }

    /// The points of the words, in the same order.
    fn points(&self, py: Python) -> PyResult<Vec<u64>> {
        let order = run(py, |deadline| self.0.alphabetical(deadline))?;
        Ok(order.iter().map(|&index| self.0.points(index)).collect())
    }

    /// The indices of the best words, their spellings and their points.
    fn best<'py>(
        &self,
        py: Python<'py>,
        count: usize,
    ) -> PyResult<(Vec<WordIndex>, Bound<'py, PyList>, Vec<u64>)> {
        let best = run(py, |deadline| self.0.best(count, deadline))?;
        let words = self.spellings(py, &best)?;
        let points = best.iter().map(|&index| self.0.points(index)).collect();
        Ok((best, words, points))
    }

    /// For each tile of a word's path, its text and whether it is swapped.
    fn tiles(&self, py: Python, word: WordIndex) -> PyResult<Vec<(String, bool)>> {
        let tiles = run(py, |deadline| self.0.tiles(word, deadline))?;
        Ok(tiles.into_iter().map(|tile| (tile.text, tile.is_swapped)).collect())
    }

    /// The records of the words with these indices, or else of all words alphabetically.
    fn records<'py>(
        &self,
        py: Python<'py>,
        indices: Option<Vec<WordIndex>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (order, paths) = run(py, |deadline| {
            let order = indices.as_deref().map_or_else(|| self.0.alphabetical(deadline), Ok)?;
            Ok((order, self.0.paths(order, deadline)?))
        })?;
        let words = self.spellings(py, order)?;
        let topology = self.0.board().topology();
        let mut records = Vec::with_capacity(order.len());
        for ((word, &index), path) in words.iter().zip(order).zip(&paths) {
            yield_periodically(py, records.len(), 8)?;
            records.push(objects::record(
                word,
                self.0.points(index),
                objects::path(py, topology, path)?,
            )?);
        }
        PyList::new(py, records)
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
    fn in_rows<'py>(&self, py: Python<'py>, counts: &[u32]) -> PyResult<Bound<'py, PyList>> {
        // Python's lists take a pointer for each count, and its larger numbers 32 bytes each.
        memory::ensure((8 + 32) * counts.len())?;
        PyList::new(py, counts.chunks(self.0.board().topology().columns as usize))
    }

    fn spellings<'py>(&self, py: Python<'py>, order: &[WordIndex]) -> PyResult<Bound<'py, PyList>> {
        let words = order.iter().map(|&index| self.0.found()[index as usize]);
        let PyDictionary(given, spellings) = self.1.get();
        let played = self.0.game().dictionary();
        if Arc::ptr_eq(given, played) {
            spellings.list(py, given, words)
        } else {
            objects::spelled_anew(py, played, words)
        }
    }
}
