//! Dice, puzzles and hunts.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::{self, detached};
use super::rules::PyRules;
use super::solution::game;
use crate::generate::{Dice, Hunt, Objective, PuzzleSpec, Random};
use crate::{Deadline, letters};

/// A die: its faces, or one text with a face for each letter.
#[derive(FromPyObject)]
enum Die {
    Letters(String),
    Faces(Vec<String>),
}

#[pyclass(name = "Dice", module = "wordgrid._native")]
pub struct PyDice {
    dice: Dice,
    random: Random,
}

#[pymethods]
impl PyDice {
    #[new]
    fn new(dice: Vec<Die>, seed: u64) -> PyResult<Self> {
        let faces = dice.into_iter().map(|die| match die {
            Die::Letters(text) => {
                text.split_whitespace().flat_map(letters::split).map(str::to_owned).collect()
            }
            Die::Faces(faces) => faces,
        });
        Ok(Self { dice: Dice::new(faces.collect())?, random: Random::new(seed) })
    }

    fn roll(&mut self) -> PyResult<PyBoard> {
        Ok(PyBoard(self.dice.roll(&mut self.random)?.into()))
    }
}

/// `(word_count, score, include, exclude, every_tile_used)`.
type OrderFields = ((u64, u64), (u64, u64), Vec<String>, Vec<String>, bool);

#[pyfunction]
pub fn fill_order(
    py: Python,
    template: &PyBoard,
    dictionary: &PyDictionary,
    rules: &PyRules,
    order: OrderFields,
    seed: u64,
    timeout: Option<f64>,
) -> PyResult<(PyBoard, PyDictionary)> {
    let (counts, scores, include, exclude, every_tile_used) = order;
    let order = PuzzleSpec {
        word_count: counts.0..=counts.1,
        score: scores.0..=scores.1,
        include,
        exclude,
        every_tile_used,
    };
    let game = game(dictionary, rules, false);
    let (board, game) = detached(py, interrupt::timeout(timeout)?, |deadline| {
        order.fill(&template.0, &game, seed, deadline)
    })?;
    Ok((PyBoard(board.into()), PyDictionary(game.dictionary().clone())))
}

#[pyclass(name = "Hunt", module = "wordgrid._native", frozen)]
pub struct PyHunt {
    hunt: Hunt,
    stopped: AtomicBool,
}

/// `(value, key, board)`.
type FindFields<'py> = (u64, Bound<'py, PyBytes>, PyBoard);

#[pymethods]
impl PyHunt {
    #[new]
    fn new(
        py: Python,
        template: &PyBoard,
        dictionary: &PyDictionary,
        rules: &PyRules,
        by_word_count: bool,
        top: usize,
    ) -> PyResult<Self> {
        let objective = if by_word_count { Objective::WordCount } else { Objective::Score };
        let game = game(dictionary, rules, false);
        let hunt =
            detached(py, None, |deadline| Hunt::new(game, &template.0, objective, top, deadline))?;
        Ok(Self { hunt, stopped: AtomicBool::new(false) })
    }

    #[getter]
    fn free_cells(&self) -> usize {
        self.hunt.free_cells()
    }

    /// One run, for a worker thread: it looks for `stop`, not for signals.
    fn run<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        steps: usize,
        target: Option<u64>,
        timeout: Option<f64>,
    ) -> PyResult<(Vec<FindFields<'py>>, usize)> {
        let timeout = interrupt::timeout(timeout)?;
        let run = py.detach(|| {
            self.hunt.run(
                seed,
                steps,
                target,
                &Deadline::new(timeout, &|| self.stopped.load(Relaxed)),
            )
        })?;
        let finds = run.finds.into_iter().map(|find| {
            let key: Vec<u8> = find.key.into_iter().flat_map(u32::to_be_bytes).collect();
            (find.value, PyBytes::new(py, &key), PyBoard(find.board.into()))
        });
        Ok((finds.collect(), run.evaluations))
    }

    /// Ends every run, now and later.
    fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }
}
