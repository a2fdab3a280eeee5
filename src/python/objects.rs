//! Python objects that answers need over and over. Sharing one costs far less than making one.
//!
//! They are not kept in a `PyOnceLock`, which would hold its lock while it waits for the
//! interpreter. A forked child could inherit that.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::interrupt::yield_periodically;
use crate::board::{Cell, Topology};
use crate::dictionary::NodeId;
use crate::parallel::once;
use crate::simd::prefetch;
use crate::{Dictionary, memory};

pub type Texts<'py> = Vec<Bound<'py, PyString>>;

/// The spellings of one dictionary that have been asked for, by node, which keeps the common short
/// words close together. It stays empty until the dictionary has ranked its words for many lists.
#[derive(Default)]
pub struct Spellings(OnceLock<Vec<OnceLock<Py<PyString>>>>);

impl Spellings {
    /// Says that the spellings of these words will soon be asked for.
    pub fn prefetch(&self, words: &[NodeId]) {
        let Some(slots) = self.0.get() else { return };
        words.iter().for_each(|&word| prefetch(&slots[word as usize]));
        let texts = words.iter().filter_map(|&word| slots[word as usize].get());
        texts.for_each(|text| prefetch(text.as_ptr()));
    }

    /// The spellings of some words of `dictionary`.
    pub fn list<'py>(
        &self,
        py: Python<'py>,
        dictionary: &Dictionary,
        words: impl ExactSizeIterator<Item = NodeId>,
    ) -> PyResult<Texts<'py>> {
        if !dictionary.is_ranked() {
            return spelled_anew(py, dictionary, words);
        }
        let slots = once(&self.0, || {
            memory::list(dictionary.trie().nodes().iter().map(|_| OnceLock::new()))
        })?;
        let mut texts = memory::with_capacity(words.len())?;
        for (step, word) in words.enumerate() {
            let text = once(&slots[word as usize], || {
                spell(py, dictionary, step, word).map(Bound::unbind)
            })?;
            texts.push(text.bind(py).clone());
        }
        Ok(texts)
    }
}

/// The spellings of some words, each a new object.
pub fn spelled_anew<'py>(
    py: Python<'py>,
    dictionary: &Dictionary,
    words: impl Iterator<Item = NodeId>,
) -> PyResult<Texts<'py>> {
    let texts = words.enumerate().map(|(step, word)| spell(py, dictionary, step, word));
    memory::collect(texts)
}

fn spell<'py>(
    py: Python<'py>,
    dictionary: &Dictionary,
    step: usize,
    word: NodeId,
) -> PyResult<Bound<'py, PyString>> {
    yield_periodically(py, step, 8)?;
    Ok(PyString::new(py, &dictionary.spelling(word)))
}

/// Cells in so many rows and columns have shared tuples.
const SHARED_SIDE: u32 = 16;

/// A path as a list of `(row, column)`.
pub fn path<'py>(
    py: Python<'py>,
    topology: Topology,
    cells: &[Cell],
) -> PyResult<Bound<'py, PyList>> {
    // By the board's width, and then by cell.
    static SHARED: [OnceLock<Vec<Py<PyTuple>>>; SHARED_SIDE as usize] =
        [const { OnceLock::new() }; _];
    if topology.rows.max(topology.columns) > SHARED_SIDE {
        return PyList::new(py, cells.iter().map(|&cell| topology.position(cell)));
    }
    let shared = once(&SHARED[topology.columns as usize - 1], || {
        let tuple = |cell| Ok(topology.position(cell).into_pyobject(py)?.unbind());
        (0..SHARED_SIDE * topology.columns).map(tuple).collect::<PyResult<_>>()
    })?;
    PyList::new(py, cells.iter().map(|&cell| &shared[cell as usize]))
}

/// Makes `{"word", "points", "path"}` by copying a dict that has the keys, and the last points.
pub struct Records<'py> {
    keys: &'static [Py<PyString>; 3],
    template: Bound<'py, PyDict>,
    points: u64,
}

impl<'py> Records<'py> {
    pub fn new(py: Python<'py>) -> PyResult<Self> {
        static KEYS: OnceLock<[Py<PyString>; 3]> = OnceLock::new();
        let intern = |key| PyString::intern(py, key).unbind();
        let keys = once(&KEYS, || PyResult::Ok(["word", "points", "path"].map(intern)))?;
        let template = PyDict::new(py);
        // A copy counts a reference to each value. That goes quicker if they are different objects.
        let [word_key, points_key, path_key] = keys;
        template.set_item(word_key, "")?;
        template.set_item(points_key, 0)?;
        template.set_item(path_key, PyList::empty(py))?;
        Ok(Self { keys, template, points: 0 })
    }

    pub fn make(
        &mut self,
        word: Bound<'py, PyString>,
        points: u64,
        path: Bound<'py, PyList>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let [word_key, points_key, path_key] = self.keys;
        if points != self.points {
            self.template.set_item(points_key, points)?;
            self.points = points;
        }
        let record = self.template.copy()?;
        record.set_item(word_key, word)?;
        record.set_item(path_key, path)?;
        Ok(record)
    }
}
