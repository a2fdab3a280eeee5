//! Scoring a stream of boards, a chunk at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyString};

use super::board::PyBoard;
use super::boards::PyBoards;
use super::dictionary::PyDictionary;
use super::interrupt::{detached, yield_periodically};
use super::rules::PyRules;
use super::solution::game;
use crate::board::{BoardSource, Keys, Shape, letter_keys};
use crate::read::TextArray;
use crate::solve::{Batch, Totals};
use crate::{Board, Deadline, Kernel, Place, Result, Reuse};

/// Cells in a chunk, for each thread: tens of milliseconds of work, beside which starting the
/// threads costs little.
const CELLS_PER_THREAD: usize = 1 << 18;
/// Even a chunk of huge boards has one for each thread, up to so many cells.
const MOST_CELLS: usize = 1 << 25;
/// A smaller board still takes about as long as one of so many cells.
const FEWEST_CELLS: usize = 16;

#[pyfunction]
pub fn kernel() -> PyResult<&'static str> {
    Ok(Kernel::chosen()?.name())
}

/// How an error names one board of a batch.
#[pyfunction]
pub fn board_at(index: usize) -> String {
    Place::Board(index).to_string()
}

/// A chunk's scores, word counts and longest words, as native `int64`, `int64` and `uint32`.
/// `None` if it has no boards.
type Columns<'py> = Option<[Bound<'py, PyBytes>; 3]>;

#[pyclass(name = "Batch", module = "wordgrid._native")]
pub struct PyBatch {
    batch: Batch,
    threads: usize,
    shape: Option<Shape>,
}

#[pymethods]
impl PyBatch {
    #[new]
    #[pyo3(signature = (dictionary, rules, reuse, threads, shape=None, counts_words=false))]
    fn new(
        dictionary: &PyDictionary,
        rules: &PyRules,
        reuse: Reuse,
        threads: usize,
        shape: Option<Shape>,
        counts_words: bool,
    ) -> Self {
        let batch = Batch::new(game(dictionary, rules, reuse), threads);
        Self { batch: if counts_words { batch.counting_words() } else { batch }, threads, shape }
    }

    /// How many boards have been scored.
    #[getter]
    fn done(&self) -> usize {
        self.batch.done()
    }

    /// How many boards of so many cells make a chunk.
    fn chunk_length(&self, cells: usize) -> usize {
        let cells = cells.max(FEWEST_CELLS);
        (self.threads * (CELLS_PER_THREAD / cells).max(1)).min(MOST_CELLS.div_ceil(cells))
    }

    /// Scores the next chunk of `boards`. `read(board, index)` takes each that is neither text nor
    /// plain lists.
    fn score<'py>(
        &mut self,
        boards: Bound<'py, PyIterator>,
        read: &Bound<'py, PyAny>,
    ) -> PyResult<Columns<'py>> {
        let py = read.py();
        let mut chunk = Gathered { items: Vec::new(), texts: String::new(), shape: self.shape };
        // A bad text comes before the board that could not be gathered, so it is reported first.
        let unread = match self.gather(boards, read, &mut chunk) {
            Err(error) if !error.is_instance_of::<PyValueError>(py) => return Err(error),
            unread => unread,
        };
        let columns = self.score_range(py, &chunk, 0..chunk.count())?;
        unread.map(|()| columns)
    }

    /// Scores the next chunk of `boards`, which are the whole batch.
    fn score_codes<'py>(&mut self, py: Python<'py>, boards: &PyBoards) -> PyResult<Columns<'py>> {
        let end = self.done() + self.chunk_length(boards.0.cell_count());
        self.score_range(py, &boards.0, self.done()..end.min(boards.0.count()))
    }

    /// Scores a chunk that is a [`TextArray`].
    fn score_array<'py>(
        &mut self,
        py: Python<'py>,
        units: &[u8],
        width: usize,
        axes: Vec<usize>,
        is_ascii: bool,
    ) -> PyResult<Columns<'py>> {
        let units = units.as_chunks().0;
        let shape = self.shape;
        let chunk = TextArray { units, width, axes: &axes, is_ascii, shape };
        self.score_range(py, &chunk, 0..chunk.count())
    }

    fn word_counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let counts = PyDict::new(py);
        let dictionary = self.batch.game().dictionary();
        for (index, (word, boards)) in self.batch.word_counts().enumerate() {
            yield_periodically(py, index, 1)?;
            // A word has a second number on straight boards.
            let spelling = dictionary.spelling_by_number(word).into_pyobject(py)?;
            let others: u64 = counts.get_item(&spelling)?.map_or(Ok(0), |count| count.extract())?;
            counts.set_item(spelling, others + boards)?;
        }
        Ok(counts)
    }
}

impl PyBatch {
    fn score_range<'py>(
        &mut self,
        py: Python<'py>,
        boards: &dyn BoardSource,
        range: Range<usize>,
    ) -> PyResult<Columns<'py>> {
        if range.is_empty() {
            return Ok(None);
        }
        let all = detached(py, |deadline| self.batch.score(boards, range, deadline))?;
        Ok(Some([
            column(py, &all, |totals| totals.score.to_ne_bytes()),
            column(py, &all, |totals| u64::from(totals.word_count).to_ne_bytes()),
            column(py, &all, |totals| totals.longest.unwrap_or(0).to_ne_bytes()),
        ]))
    }

    fn gather(
        &self,
        boards: Bound<PyIterator>,
        read: &Bound<PyAny>,
        Gathered { items, texts, .. }: &mut Gathered,
    ) -> PyResult<()> {
        let mut cells = 0;
        for board in boards {
            let board = board?;
            let text = board.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
            if let Some(text) = text.filter(|text| text.len() < MOST_CELLS) {
                items.push(Item::Text(texts.len() as u32..(texts.len() + text.len()) as u32));
                texts.push_str(text);
                cells += text.len().max(FEWEST_CELLS);
            } else {
                let board = match PyBoard::from_lists(&board, self.shape) {
                    Some(board) => board.0,
                    None => {
                        let read = read.call1((board, self.done() + items.len()))?;
                        read.cast::<PyBoard>()?.get().0.clone()
                    }
                };
                cells += board.topology().size().max(FEWEST_CELLS);
                items.push(Item::Board(board));
            }
            if cells >= MOST_CELLS
                || (cells >= self.threads * CELLS_PER_THREAD && items.len() >= self.threads)
            {
                break;
            }
        }
        Ok(())
    }
}

/// Boards that were taken from an iterator.
struct Gathered {
    items: Vec<Item>,
    texts: String,
    shape: Option<Shape>,
}

enum Item {
    /// Its part of the texts, which are under twice [`MOST_CELLS`] long.
    Text(Range<u32>),
    Board(Arc<Board>),
}

impl Gathered {
    fn text(&self, range: &Range<u32>) -> &str {
        &self.texts[range.start as usize..range.end as usize]
    }
}

impl BoardSource for Gathered {
    fn count(&self) -> usize {
        self.items.len()
    }

    fn read(&self, index: usize, deadline: &Deadline) -> Result<Cow<'_, Board>> {
        Ok(match &self.items[index] {
            Item::Text(range) => {
                Cow::Owned(Board::from_text(self.text(range), self.shape, deadline)?)
            }
            Item::Board(board) => Cow::Borrowed(board),
        })
    }

    fn keys(&self, index: usize, like: usize) -> Option<Keys> {
        let (Item::Text(own), Item::Text(like)) = (&self.items[index], &self.items[like]) else {
            return None;
        };
        letter_keys(self.text(own).as_bytes(), self.text(like).as_bytes(), u32::from)
    }
}

fn column<'py, const N: usize>(
    py: Python<'py>,
    all: &[Totals],
    field: impl Fn(&Totals) -> [u8; N],
) -> Bound<'py, PyBytes> {
    PyBytes::new(py, all.iter().map(field).collect::<Vec<_>>().as_flattened())
}
