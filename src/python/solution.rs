//! Solving one board.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::board::{PyBoard, positions};
use super::dictionary::PyDictionary;
use super::interrupt::run;
use super::rules::PyRules;
use crate::solve::Verdict;
use crate::{Game, Reuse, Solution};

#[pyclass(name = "Solution", module = "wordgrid._native", frozen)]
pub struct PySolution(Solution);

type Path = Vec<(u32, u32)>;

pub fn game(dictionary: &PyDictionary, rules: &PyRules, reuse: Reuse) -> Game {
    Game::new(dictionary.0.clone(), rules.0.clone(), reuse)
}

/// `board` may be text, which spares a loop of calls one object each.
#[pyfunction]
pub fn solve(
    py: Python,
    board: &Bound<PyAny>,
    dictionary: &PyDictionary,
    rules: &PyRules,
    reuse: Reuse,
    timeout: Option<f64>,
) -> PyResult<PySolution> {
    let board = match board.cast::<PyBoard>() {
        Ok(board) => board.get().0.clone(),
        Err(_) => PyBoard::from_text(py, board, None)?.0,
    };
    run(py, timeout, |deadline| game(dictionary, rules, reuse).solve(board.clone(), deadline))
        .map(PySolution)
}

#[pymethods]
impl PySolution {
    #[getter]
    fn score(&self) -> u64 {
        self.0.totals().score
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

    /// A number that all spellings of a found word share, and its points.
    fn find(&self, word: &Bound<PyString>) -> Option<(u32, u64)> {
        self.0.find(word.to_str().ok()?)
    }

    fn words(&self, py: Python) -> PyResult<(Vec<String>, Vec<u64>)> {
        Ok(run(py, None, |deadline| self.0.words(deadline))?.into_iter().unzip())
    }

    /// A word that was not found has an empty path.
    fn paths(&self, py: Python, words: Vec<String>) -> PyResult<Vec<Path>> {
        let (topology, paths) =
            (self.0.board().topology(), run(py, None, |deadline| self.0.paths(&words, deadline))?);
        Ok(paths.into_iter().map(|path| positions(topology, path.unwrap_or_default())).collect())
    }

    fn tile_counts(&self, py: Python, timeout: Option<f64>) -> PyResult<Vec<u32>> {
        run(py, timeout, |deadline| self.0.tile_counts(deadline))
    }

    fn check(
        &self,
        py: Python,
        word: &Bound<PyString>,
        path: Option<Vec<(i64, i64)>>,
    ) -> PyResult<&'static str> {
        let word = word.to_string_lossy();
        Ok(match run(py, None, |deadline| self.0.check(&word, path.as_deref(), deadline))? {
            Verdict::TooShort => "too-short",
            Verdict::NotAWord => "not-a-word",
            Verdict::NotOnBoard => "not-on-board",
            Verdict::BadPath => "bad-path",
            Verdict::Ok => "ok",
        })
    }
}
