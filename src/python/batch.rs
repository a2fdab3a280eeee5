//! Scoring a stream of boards, a chunk at a time.

use std::ops::Range;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString};

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::detached;
use super::rules::PyRules;
use super::solution::game;
use crate::solve::{BoardSource, Totals};
use crate::{Board, Game, Kernel, Reuse};

/// Cells in a chunk, for each thread: about ten milliseconds of work.
const CELLS_PER_THREAD: usize = 1 << 17;
/// Even a chunk of huge boards has one for each thread, up to so many cells.
const MOST_CELLS: usize = 1 << 25;

#[pyfunction]
pub fn kernel() -> PyResult<&'static str> {
    Ok(Kernel::chosen()?.name())
}

enum Item {
    Text(Range<usize>),
    Board(Arc<Board>),
}

#[pyclass(name = "Batch", module = "wordgrid._native")]
pub struct PyBatch {
    game: Game,
    threads: usize,
    /// How many boards have been scored.
    #[pyo3(get)]
    done: usize,
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(dictionary: &PyDictionary, rules: &PyRules, reuse: Reuse, threads: usize) -> Self {
        Self { game: game(dictionary, rules, reuse), threads, done: 0 }
    }

    /// Scores the next chunk of `boards`, and gives its scores, word counts and longest words as
    /// native `int64`, `int64` and `uint32`. `read(board, index)` takes each that is not text.
    fn score<'py>(
        &mut self,
        boards: Bound<'py, PyIterator>,
        read: &Bound<'py, PyAny>,
    ) -> PyResult<Option<[Bound<'py, PyBytes>; 3]>> {
        let py = read.py();
        let (mut items, mut texts) = (Vec::new(), String::new());
        let unread = self.gather(boards, read, &mut items, &mut texts);
        let sources = items.iter().map(|item| match item {
            Item::Text(range) => BoardSource::Text(&texts[range.clone()]),
            Item::Board(board) => BoardSource::Board(board),
        });
        let sources: Vec<_> = sources.collect();
        // A bad text comes before the board that could not be gathered, so it is reported first.
        let unread = match unread {
            Err(error) if !error.is_instance_of::<PyValueError>(py) => return Err(error),
            unread => unread,
        };
        let all = detached(py, None, |deadline| {
            self.game.score_all(&sources, self.done, self.threads, deadline)
        })?;
        unread?;
        self.done += all.len();
        Ok((!all.is_empty()).then(|| {
            [
                column(py, &all, |totals| totals.score.to_ne_bytes()),
                column(py, &all, |totals| u64::from(totals.word_count).to_ne_bytes()),
                column(py, &all, |totals| totals.longest.unwrap_or(0).to_ne_bytes()),
            ]
        }))
    }
}

impl PyBatch {
    fn gather(
        &self,
        boards: Bound<PyIterator>,
        read: &Bound<PyAny>,
        items: &mut Vec<Item>,
        texts: &mut String,
    ) -> PyResult<()> {
        let mut cells = 0;
        for board in boards {
            let board = board?;
            let text = board.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
            if let Some(text) = text.filter(|text| text.len() < MOST_CELLS) {
                items.push(Item::Text(texts.len()..texts.len() + text.len()));
                texts.push_str(text);
                cells += text.len().max(16);
            } else {
                let read = read.call1((board, self.done + items.len()))?;
                let board = read.cast::<PyBoard>()?.get().0.clone();
                cells += board.topology().size().max(16);
                items.push(Item::Board(board));
            }
            if cells >= MOST_CELLS
                || (cells / self.threads >= CELLS_PER_THREAD && items.len() >= self.threads)
            {
                break;
            }
        }
        Ok(())
    }
}

fn column<'py, const N: usize>(
    py: Python<'py>,
    all: &[Totals],
    field: impl Fn(&Totals) -> [u8; N],
) -> Bound<'py, PyBytes> {
    PyBytes::new(py, all.iter().map(field).collect::<Vec<_>>().as_flattened())
}
