//! Python objects that answers need over and over. Sharing one costs far less than making one.
//!
//! They are not kept in a `PyOnceLock`, which would hold its lock while it waits for the
//! interpreter. A forked child could inherit that.

use std::hint::black_box;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::interrupt::yield_periodically;
use crate::board::{Cell, Topology};
use crate::dictionary::NodeId;
use crate::parallel::once;
use crate::{Dictionary, memory};

pub type Texts<'py> = Vec<Bound<'py, PyString>>;

/// The spellings of one dictionary that have been asked for, by node, which keeps the common short
/// words close together. It stays empty until the dictionary has ranked its words for many lists.
pub struct Spellings(OnceLock<Vec<OnceLock<Py<PyString>>>>);

impl Spellings {
    pub fn new() -> Self {
        Self(OnceLock::new())
    }

    /// The spellings of some words of `dictionary`.
    pub fn list<'py>(
        &self,
        py: Python<'py>,
        dictionary: &Dictionary,
        words: impl ExactSizeIterator<Item = NodeId> + Clone,
    ) -> PyResult<Texts<'py>> {
        if !dictionary.is_ranked() {
            return spelled_anew(py, dictionary, words);
        }
        let slots = once(&self.0, || {
            memory::list(dictionary.trie().nodes().iter().map(|_| OnceLock::new()))
        })?;
        // The table and the strings are mostly out of the cache. In tight loops, their misses overlap.
        let mut texts = memory::list(words.clone().map(|word| slots[word as usize].get()))?;
        for (step, (text, word)) in texts.iter_mut().zip(words).enumerate() {
            if text.is_none() {
                let spelling = spell(py, dictionary, step, word)?.unbind();
                *text = Some(slots[word as usize].get_or_init(|| spelling));
            }
        }
        black_box(
            texts.iter().flatten().fold(0, |all, text| all | text.bind(py).get_type_ptr().addr()),
        );
        Ok(memory::list(texts.into_iter().map(|text| text.expect("was filled").bind(py).clone()))?)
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
    static SHARED: OnceLock<Vec<Py<PyTuple>>> = OnceLock::new();
    let positions = cells.iter().map(|&cell| topology.position(cell));
    if topology.rows.max(topology.columns) > SHARED_SIDE {
        return PyList::new(py, positions);
    }
    let shared = once(&SHARED, || {
        let tuple = |at| PyTuple::new(py, [at / SHARED_SIDE, at % SHARED_SIDE]).map(Bound::unbind);
        (0..SHARED_SIDE * SHARED_SIDE).map(tuple).collect::<PyResult<_>>()
    })?;
    PyList::new(py, positions.map(|(row, column)| &shared[(row * SHARED_SIDE + column) as usize]))
}

/// `{"word", "points", "path"}`.
pub fn record<'py>(
    word: Bound<'py, PyString>,
    points: u64,
    path: Bound<'py, PyList>,
) -> PyResult<Bound<'py, PyDict>> {
    static KEYS: OnceLock<[Py<PyString>; 3]> = OnceLock::new();
    let py = word.py();
    let record = PyDict::new(word.py());
    let intern = |key| PyString::intern(py, key).unbind();
    let [word_key, points_key, path_key] =
        once(&KEYS, || PyResult::Ok(["word", "points", "path"].map(intern)))?;
    record.set_item(word_key, word)?;
    record.set_item(points_key, points)?;
    record.set_item(path_key, path)?;
    Ok(record)
}
