//! Filling templates: to meet a spec, or in a hunt for the best.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::{StopFlag, detached};
use super::solution::game;
use crate::Reuse;
use crate::make::{BoardSpec, Hunt, Objective, Podium, Template};

/// A template comes as `(board, dictionary, rules)`.
impl FromPyObject<'_, '_> for Template {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (board, words, rules): (PyRef<PyBoard>, PyRef<_>, PyRef<_>) = object.extract()?;
        let (board, game) = (&board.0, game(&words, &rules, Reuse::Forbidden));
        detached(object.py(), |deadline| Self::new(board, game, deadline))
    }
}

/// `(word_count, score, include, exclude, every_tile_used)`.
type SpecFields = ((u64, u64), (u64, u64), Vec<String>, Vec<String>, bool);

#[pyfunction]
pub fn fill_template(
    py: Python,
    template: Template,
    spec: SpecFields,
    avoid: &PyDictionary,
    seed: u64,
) -> PyResult<(PyBoard, PyDictionary)> {
    let ((min_words, max_words), (min_score, max_score), include, exclude, every_tile_used) = spec;
    let (word_count, score) = (min_words..=max_words, min_score..=max_score);
    let avoid = avoid.0.clone();
    let spec = BoardSpec { word_count, score, include, exclude, avoid, every_tile_used };
    let (board, game) = detached(py, |deadline| spec.fill(&template, seed, deadline))?;
    Ok((PyBoard(board.into()), PyDictionary::new(game.dictionary().clone())))
}

pub fn objective_named(name: &str) -> PyResult<Objective> {
    match name {
        "score" => Ok(|totals| totals.score),
        "word_count" => Ok(|totals| totals.word_count.into()),
        _ => Err(PyValueError::new_err(format!("unknown objective {name:?}"))),
    }
}

#[pyclass(name = "Hunt", module = "wordgrid._native", frozen)]
pub struct PyHunt {
    hunt: Hunt,
    #[pyo3(get)]
    free_cell_count: usize,
    flag: StopFlag,
}

#[pymethods]
impl PyHunt {
    #[new]
    fn new(py: Python, template: Template, objective: &str, top: usize) -> PyResult<Self> {
        let objective = objective_named(objective)?;
        let free_cell_count = template.free_cells.len();
        let hunt = detached(py, |deadline| Hunt::new(template, objective, top, deadline))?;
        Ok(Self { hunt, free_cell_count, flag: StopFlag::default() })
    }

    /// The best boards and how many were scored, even if `stop` or the time limit cut the run short.
    fn run(
        &self,
        py: Python,
        seed: u64,
        steps: usize,
        target: Option<u64>,
    ) -> PyResult<(Vec<PyScoredBoard>, usize)> {
        let (podium, evaluations) =
            self.flag.detached(py, |deadline| self.hunt.run(seed, steps, target, deadline))?;
        Ok((PyPodium(podium).ranking(), evaluations))
    }

    fn stop(&self) {
        self.flag.stop();
    }
}

/// `(value, key, board)`.
type PyScoredBoard = (u64, Vec<u8>, PyBoard);

#[pyclass(name = "Podium", module = "wordgrid._native")]
pub struct PyPodium(Podium);

#[pymethods]
impl PyPodium {
    #[new]
    fn new(places: usize) -> Self {
        Self(Podium::new(places))
    }

    fn add(&mut self, value: u64, key: &[u8], board: &PyBoard) {
        self.0.add((value, key.into(), board.0.clone()));
    }

    fn ranking(&self) -> Vec<PyScoredBoard> {
        self.0.ranking().map(|(value, key, board)| (value, key, PyBoard(board))).collect()
    }
}
