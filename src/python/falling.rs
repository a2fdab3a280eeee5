//! Clearing a board whose tiles fall.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::detached;
use super::objects;
use crate::falling::Falling;
use crate::{Game, Reuse, Rules};

/// Only one generator of Python's ever holds it, so no two threads use it at once.
#[pyclass(name = "Falling", module = "wordgrid._native")]
pub struct PyFalling {
    search: Falling,
    game: Game,
}

#[pymethods]
impl PyFalling {
    #[new]
    fn new(
        py: Python,
        board: &PyBoard,
        patterns: Vec<String>,
        words: &PyDictionary,
    ) -> PyResult<Self> {
        detached(py, |deadline| {
            let game = Game::new(words.0.clone(), Rules::plain(), Reuse::Forbidden);
            let game = game.on(&board.0, deadline)?;
            let search = Falling::new(&board.0, &patterns, game.dictionary(), deadline)?;
            Ok(Self { search, game })
        })
    }

    /// A record for each move of the next solution.
    fn next<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Vec<Bound<'py, PyDict>>>> {
        let moves = detached(py, |deadline| self.search.next(deadline))?;
        let mut maker = objects::Records::new(py)?;
        let record = |(word, path): (_, Vec<_>)| {
            let spelling = PyString::new(py, &self.game.dictionary().spelling(word));
            let points = self.game.rules().points(path.len(), 0);
            maker.make(spelling, points, objects::path(py, self.search.topology(), &path)?)
        };
        moves.map(|moves| moves.into_iter().map(record).collect()).transpose()
    }
}
