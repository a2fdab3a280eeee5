//! One board: reading it from Python's objects, and giving its parts back.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString, PyTuple};

use super::errors::text_of;
use super::interrupt::{detached, run, yield_periodically};
use crate::board::{BoardBuilder, Shape, Step, check_shape};
use crate::read::{self, fewest_tiles};
use crate::{Board, Deadline, Error, memory};

#[pyclass(name = "Board", module = "wordgrid._native", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyBoard(pub Arc<Board>);

/// Each is a `(row, column)` and a name.
type Bonuses = Vec<((i64, i64), String)>;

/// The most rows, tiles in a row, or bytes in a row's text, that `from_lists` takes. It cannot be
/// interrupted.
const MOST_IN_LIST: usize = 256;

/// Calls `visit` on each item of a short list or tuple, until it gives `None`.
fn visit_items<'py>(
    items: &Bound<'py, PyAny>,
    visit: impl FnMut(Bound<'py, PyAny>) -> Option<()>,
) -> Option<()> {
    if let Ok(list) = items.cast_exact::<PyList>() {
        (list.len() <= MOST_IN_LIST).then(|| list.iter())?.try_for_each(visit)
    } else {
        let tuple = items.cast_exact::<PyTuple>().ok()?;
        (tuple.len() <= MOST_IN_LIST).then(|| tuple.iter())?.try_for_each(visit)
    }
}

fn short_text<'a>(item: &'a Bound<PyAny>) -> Option<&'a str> {
    item.cast::<PyString>().ok()?.to_str().ok().filter(|text| text.len() <= MOST_IN_LIST)
}

#[pyfunction]
pub fn is_json_too_deep(py: Python, text: &Bound<PyString>) -> bool {
    let text = text.to_string_lossy();
    py.detach(|| read::is_json_too_deep(&text))
}

#[pymethods]
impl PyBoard {
    #[staticmethod]
    pub fn from_text(py: Python, text: &Bound<PyAny>, shape: Option<Shape>) -> PyResult<Self> {
        let text = text_of(text, || "the board".into(), Error::Board)?;
        Ok(Self(run(py, |deadline| Board::from_text(text, shape, deadline))?.into()))
    }

    /// A fast path for a small board whose rows are all text, or all lists of tiles. It leaves
    /// anything else, and every error, to the full readers.
    #[staticmethod]
    pub fn from_lists(rows: &Bound<PyAny>, shape: Option<Shape>) -> Option<Self> {
        let mut builder = None;
        let mut text_rows = Vec::new();
        visit_items(rows, |row| {
            if row.is_exact_instance_of::<PyString>() {
                text_rows.push(row);
                return Some(());
            }
            let builder = builder.get_or_insert_with(|| BoardBuilder::with_capacity(36));
            visit_items(&row, |tile| builder.push(short_text(&tile)?).ok())?;
            builder.end_row().ok()
        })?;
        let board = match builder {
            Some(builder) => text_rows.is_empty().then(|| builder.finish(shape))?,
            None => {
                let texts: Vec<_> = text_rows.iter().map(short_text).collect::<Option<_>>()?;
                Board::from_rows(&texts, shape, &Deadline::never())
            }
        };
        Some(Self(board.ok()?.into()))
    }

    /// Any iterable of rows, each text or an iterable of tiles. `check_row(row, number)` refuses
    /// what is neither. Tiles are counted as they come, since the rows may be endless.
    #[staticmethod]
    fn from_rows(
        rows: &Bound<PyAny>,
        shape: Option<Shape>,
        check_row: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let py = rows.py();
        let mut steps = 0..;
        let mut cells = 0;
        let mut step = || yield_periodically(py, steps.next().unwrap_or(0), 4);
        // Text waits here, since if all the rows are text they are read together.
        let mut waiting = Vec::new();
        let mut builder = BoardBuilder::default();
        let mut has_tiles = false;
        let flush = |waiting: &mut Vec<PyBackedStr>, builder: &mut BoardBuilder| {
            waiting.drain(..).try_for_each(|row| match row.len() {
                ..=MOST_IN_LIST => Ok(builder.push_row(&row, &Deadline::never())?),
                _ => detached(py, |deadline| builder.push_row(&row, deadline)),
            })
        };
        for (number, row) in (1_usize..).zip(rows.try_iter()?) {
            let row = step().and(row)?;
            if row.is_instance_of::<PyString>() {
                let text = text_of(&row, || format!("row {number}"), Error::Board)?;
                cells += run(py, |deadline| fewest_tiles(text, shape.is_some(), deadline))?;
                check_shape((cells, 1))?;
                memory::push(&mut waiting, row.extract()?)?;
            } else {
                if !row.is_exact_instance_of::<PyList>() {
                    check_row.call1((&row, number))?;
                }
                has_tiles = true;
                flush(&mut waiting, &mut builder)?;
                for tile in row.try_iter()? {
                    let (tile, place) = (step().and(tile)?, || format!("a tile in row {number}"));
                    builder.push(text_of(&tile, place, Error::Board)?)?;
                }
                builder.end_row()?;
            }
            if has_tiles {
                flush(&mut waiting, &mut builder)?;
            }
        }
        if has_tiles {
            return Ok(Self(builder.finish(shape)?.into()));
        }
        let board = run(py, |deadline| {
            let texts = waiting.iter().map(|row| deadline.poll(8).map(|()| &**row));
            Board::from_rows(&memory::collect(texts)?, shape, deadline)
        })?;
        Ok(Self(board.into()))
    }

    #[staticmethod]
    fn unpack(py: Python, packed: &str, shape: Shape) -> PyResult<Self> {
        Ok(Self(run(py, |deadline| Board::unpack(packed, shape, deadline))?.into()))
    }

    fn pack(&self, py: Python) -> PyResult<String> {
        run(py, |deadline| self.0.pack(deadline))
    }

    #[staticmethod]
    fn check_shape(shape: Shape) -> PyResult<()> {
        Ok(check_shape(shape)?)
    }

    fn with_options(
        &self,
        diagonals: bool,
        wrap: bool,
        straight: bool,
        bonuses: Bonuses,
        values: Vec<((i64, i64), u64)>,
    ) -> PyResult<Self> {
        let board = Board::clone(&self.0).with_neighbours(diagonals, wrap).with_straight(straight);
        Ok(Self(board.with_bonuses(&bonuses)?.with_values(&values)?.into()))
    }

    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.0.topology().rows, self.0.topology().columns)
    }

    #[getter]
    fn diagonals(&self) -> bool {
        self.0.topology().diagonals
    }

    #[getter]
    fn wrap(&self) -> bool {
        self.0.topology().wrap
    }

    #[getter]
    fn straight(&self) -> bool {
        self.0.topology().straight
    }

    #[getter]
    fn has_phrases(&self) -> bool {
        self.0.has_phrases()
    }

    fn values(&self) -> Vec<((u32, u32), u64)> {
        let values = self.0.values().iter();
        values.map(|&(cell, value)| (self.0.topology().position(cell), value)).collect()
    }

    fn bonuses(&self) -> Vec<((u32, u32), &'static str)> {
        let bonuses = self.0.bonuses().iter();
        bonuses.map(|&(cell, bonus)| (self.0.topology().position(cell), bonus.name())).collect()
    }

    /// The tiles of one row from column `start` up to `stop`, as far as the board has them.
    fn tiles(&self, py: Python, row: i64, start: i64, stop: i64) -> PyResult<Py<PyTuple>> {
        let cells = (start..stop).map_while(|column| self.0.topology().cell((row, column)));
        let tiles = cells.map(|cell| {
            yield_periodically(py, cell as usize, 1)?;
            PyResult::Ok(PyString::new(py, self.0.tile(cell).text(&mut [0; 4])))
        });
        Ok(PyTuple::new(py, memory::collect(tiles)?)?.unbind())
    }

    /// The `(down, right)` of each step of a legal path.
    fn steps(&self, path: Vec<(i64, i64)>) -> Vec<Step> {
        let topology = self.0.topology();
        let cells: Vec<_> = path.into_iter().filter_map(|at| topology.cell(at)).collect();
        cells.windows(2).map(|pair| topology.step(pair[0], pair[1])).collect()
    }

    /// The `(down, right)` of each step that a path may take.
    fn allowed_steps(&self) -> Vec<Step> {
        self.0.topology().steps().to_vec()
    }

    fn text(&self, py: Python) -> PyResult<String> {
        run(py, |deadline| self.0.to_text(deadline))
    }

    fn line(&self, py: Python) -> PyResult<String> {
        run(py, |deadline| self.0.to_line(deadline))
    }
}
