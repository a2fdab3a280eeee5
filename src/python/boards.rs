//! Many boards as codes, and the dice that roll them.

use std::sync::Arc;

use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyList};

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::{detached, run};
use crate::board::{BoardSource, Boards, code_size};
use crate::make::Dice;
use crate::{Board, Deadline, letters};

#[pyclass(name = "Boards", module = "wordgrid._native", frozen)]
pub struct PyBoards(pub Boards<PyBackedBytes>);

#[pymethods]
impl PyBoards {
    /// Shares `codes` with the caller, whose NumPy array is another view of them.
    #[new]
    fn new(
        py: Python,
        codes: PyBackedBytes,
        tiles: Vec<String>,
        frame: &PyBoard,
    ) -> PyResult<Self> {
        let boards = Boards::new(codes, &tiles, Board::clone(&frame.0))?;
        run(py, |deadline| boards.check_holes(deadline))?;
        Ok(Self(boards))
    }

    #[staticmethod]
    fn code_size(tile_count: usize) -> usize {
        code_size(tile_count)
    }

    /// The letters of a text that stands for a list of tiles.
    #[staticmethod]
    fn letters(text: &str) -> Vec<&str> {
        text.split_whitespace().flat_map(letters::split).collect()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn board(&self, py: Python, index: usize) -> PyResult<PyBoard> {
        if index >= self.0.count() {
            return Err(PyIndexError::new_err(index));
        }
        Ok(PyBoard(run(py, |deadline| self.0.read(index, deadline))?.into_owned().into()))
    }

    fn texts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (texts, count) = (PyList::empty(py), self.0.count());
        // A block at a time, so that the texts are not all held twice.
        let block = ((1 << 18) / self.0.cell_count()).max(1);
        for start in (0..count).step_by(block) {
            let lines = |deadline: &Deadline| {
                let line = |index| self.0.read(index, deadline)?.to_line(deadline);
                (start..count.min(start + block)).map(line).collect()
            };
            let lines: Vec<String> = detached(py, lines)?;
            lines.iter().try_for_each(|line| texts.append(line))?;
            py.check_signals()?;
        }
        Ok(texts)
    }

    fn has_same_boards(&self, py: Python, other: &Self) -> PyResult<bool> {
        run(py, |deadline| self.0.has_same_boards(&other.0, deadline))
    }
}

#[pyclass(name = "Dice", module = "wordgrid._native", frozen)]
pub struct PyDice(pub Arc<Dice>);

#[pymethods]
impl PyDice {
    #[new]
    fn new(faces: Vec<Vec<String>>) -> PyResult<Self> {
        Ok(Self(Dice::new(&faces)?.into()))
    }

    #[staticmethod]
    fn for_words(py: Python, dictionary: &PyDictionary, side: usize) -> PyResult<Self> {
        let dice = detached(py, |deadline| Dice::for_words(&dictionary.0, side, deadline))?;
        Ok(Self(dice.into()))
    }

    fn faces(&self) -> Vec<&[String]> {
        self.0.faces().collect()
    }

    /// The codes of `count` boards.
    fn roll<'py>(&self, py: Python<'py>, count: usize, seed: u64) -> PyResult<Bound<'py, PyBytes>> {
        let size = count.checked_mul(self.0.board_size()).filter(|&size| size <= usize::MAX / 4);
        let size = size.ok_or_else(|| PyMemoryError::new_err("so many boards fit in no memory"))?;
        PyBytes::new_with(py, size, |codes| {
            detached(py, |deadline| self.0.roll(seed, codes, deadline))
        })
    }
}
