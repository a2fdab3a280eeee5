//! Filling templates: to meet a spec, or in a hunt for the best.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::board::PyBoard;
use super::boards::PyDice;
use super::dictionary::PyDictionary;
use super::interrupt::{StopFlag, detached};
use super::rules::PyRules;
use super::solution::game;
use crate::make::{BoardSpec, Hunt, Longest, Objective, Podium, ScoredBoard, Template};
use crate::{Reuse, memory};

/// The parts of a [`Template`], each by its name.
#[derive(FromPyObject)]
struct TemplateFields<'py> {
    board: Bound<'py, PyBoard>,
    dictionary: Bound<'py, PyDictionary>,
    rules: Bound<'py, PyRules>,
}

impl FromPyObject<'_, '_> for Template {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let TemplateFields { board, dictionary, rules } = object.extract()?;
        let (board, game) = (&board.get().0, game(dictionary.get(), rules.get(), Reuse::Forbidden));
        detached(object.py(), |deadline| Self::new(board, game, deadline))
    }
}

/// The fields of a [`BoardSpec`]. Each range is `(low, high)`.
#[derive(FromPyObject)]
pub struct SpecFields<'py> {
    word_count: (u64, u64),
    score: (u64, u64),
    include: Vec<String>,
    exclude: Vec<String>,
    avoid: Bound<'py, PyDictionary>,
    every_tile_used: bool,
    dice: Option<Bound<'py, PyDice>>,
    is_lively: bool,
    longest: Option<usize>,
}

#[pyfunction]
pub fn fill_template(
    py: Python,
    template: Template,
    spec: SpecFields,
    seed: u64,
) -> PyResult<(PyBoard, PyDictionary)> {
    let lively = spec.is_lively.then(|| spec.longest.map_or(Longest::Usual, Longest::AtLeast));
    let dice = spec.dice.as_ref().map(|dice| dice.get().0.clone());
    let SpecFields { word_count, score, include, exclude, avoid, every_tile_used, .. } = spec;
    let [word_count, score] = [word_count, score].map(|(low, high)| low..=high);
    let avoid = avoid.get().0.clone();
    let spec =
        BoardSpec { word_count, score, include, exclude, avoid, every_tile_used, dice, lively };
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
        Ok((PyPodium(podium).ranking()?, evaluations))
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

    fn add(&mut self, value: u64, key: &[u8], board: &PyBoard) -> PyResult<()> {
        self.0.add((value, memory::list(key.iter().copied())?.into(), board.0.clone()));
        Ok(())
    }

    fn ranking(&self) -> PyResult<Vec<PyScoredBoard>> {
        let convert = |(value, key, board): ScoredBoard| {
            Ok((value, memory::list(key.iter().copied())?, PyBoard(board)))
        };
        self.0.ranking().map(convert).collect()
    }
}
