//! Dictionaries, their builder and their iterator.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use super::errors::text_of;
use super::interrupt::{detached, run, yield_periodically};
use super::objects::{Spellings, Texts};
use crate::dictionary::{Builder, Cursor, Encoding, Hunspell, NodeId, Selection};
use crate::parallel::lock;
use crate::{Dictionary, Error, Language, letters};

#[pyclass(name = "Dictionary", module = "wordgrid._native", frozen)]
pub struct PyDictionary(pub Arc<Dictionary>, pub Spellings);

impl PyDictionary {
    pub fn new(dictionary: impl Into<Arc<Dictionary>>) -> Self {
        Self(dictionary.into(), Spellings::default())
    }
}

#[pymethods]
impl PyDictionary {
    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        Ok(Self::new(py.detach(|| Dictionary::from_bytes(bytes))?))
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = py.detach(|| self.0.to_bytes())?;
        PyBytes::new_with(py, bytes.len(), |copy| {
            copy.copy_from_slice(&bytes);
            Ok(())
        })
    }

    #[getter]
    fn language(&self) -> Option<&'static str> {
        self.0.language().code()
    }

    /// The text that gives the same folding as a `language=`.
    #[getter]
    fn tag(&self) -> Option<String> {
        self.0.language().tag()
    }

    fn unsuggested(&self) -> Vec<&str> {
        self.0.unsuggested().lines().collect()
    }

    /// The characters that the words use.
    fn alphabet(&self) -> String {
        self.0.alphabet().chars().iter().collect()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn contains(&self, word: &Bound<PyString>) -> bool {
        word.to_str().is_ok_and(|word| self.0.find(word).is_some())
    }

    fn has_prefix(&self, prefix: &str) -> bool {
        self.0.has_prefix(prefix)
    }

    fn words(&self, prefix: &str) -> PyWords {
        PyWords { cursor: Cursor::new(&self.0, prefix).into(), dictionary: self.0.clone() }
    }

    /// The word with a number from `Batch.score`, where 0 is none.
    fn spelling(&self, word: NodeId) -> Option<String> {
        self.0.spelling_by_number(word)
    }

    fn joined(&self, py: Python) -> PyResult<Self> {
        Ok(Self::new(run(py, |deadline| self.0.joined(deadline).cloned())?))
    }

    fn has_same_words(&self, py: Python, other: &Self) -> PyResult<bool> {
        run(py, |deadline| self.0.has_same_words(&other.0, deadline))
    }

    fn union(&self, py: Python, other: &Self) -> PyResult<Self> {
        Ok(Self::new(run(py, |deadline| self.0.union(&other.0, deadline))?))
    }

    fn difference(&self, py: Python, other: &Self) -> PyResult<Self> {
        Ok(Self::new(run(py, |deadline| self.0.difference(&other.0, deadline))?))
    }

    fn intersection(&self, py: Python, other: &Self) -> PyResult<Self> {
        Ok(Self::new(run(py, |deadline| self.0.intersection(&other.0, deadline))?))
    }

    fn count_shared(&self, py: Python, other: &Self) -> PyResult<usize> {
        Ok(run(py, |deadline| self.0.shared(&other.0, deadline))?.len())
    }

    fn next_letters(&self, py: Python, prefix: &str) -> PyResult<Vec<String>> {
        run(py, |deadline| self.0.next_letters(prefix, deadline))
    }

    fn matching<'py>(&self, py: Python<'py>, pattern: &str) -> PyResult<Texts<'py>> {
        let words = run(py, |deadline| self.0.matching(pattern, deadline))?;
        self.1.list(py, &self.0, words.into_iter())
    }

    fn anagrams<'py>(&self, py: Python<'py>, letters: &str, partial: bool) -> PyResult<Texts<'py>> {
        let words = run(py, |deadline| self.0.anagrams(letters, partial, deadline))?;
        self.1.list(py, &self.0, words.into_iter())
    }
}

/// `text` as a language compares it.
#[pyfunction]
pub fn fold(text: &str, language: Option<&str>) -> PyResult<String> {
    Ok(Language::from_tag(language)?.fold(text))
}

/// The part of a phrase that gets tiles. A lone surrogate becomes a character that no tile has.
#[pyfunction]
pub fn letters_of(phrase: &Bound<PyString>) -> String {
    letters::without_punctuation(&phrase.to_string_lossy()).into_owned()
}

/// A language's tag without its region. `stored` is a text from a format that kept learners' marks.
#[pyfunction]
#[pyo3(signature = (language, stored = ""))]
pub fn tag_of(language: Option<&str>, stored: &str) -> PyResult<Option<String>> {
    Ok(Language::from_tag(language)?.keeping_marks_of(stored).tag())
}

#[pyclass(name = "Words", module = "wordgrid._native", frozen)]
pub struct PyWords {
    dictionary: Arc<Dictionary>,
    /// Threads may share the iterator. The holder of this lock stays attached and never calls
    /// Python, so it cannot be paused for a garbage collection or a fork.
    cursor: Mutex<Cursor>,
}

#[pymethods]
impl PyWords {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<String>> {
        // `list()` of an iterator never looks for signals itself.
        py.check_signals()?;
        let mut cursor = lock(&self.cursor);
        Ok(cursor.next_spelling(&self.dictionary).map(String::from))
    }
}

#[pyclass(name = "Builder", module = "wordgrid._native")]
pub struct PyBuilder(Builder);

#[pymethods]
impl PyBuilder {
    #[new]
    fn new(language: Option<&str>, phrases: bool) -> PyResult<Self> {
        let builder = Builder::new(Language::from_tag(language)?);
        Ok(Self(if phrases { builder.joining_phrases() } else { builder }))
    }

    fn add_words(&mut self, words: &Bound<PyAny>) -> PyResult<()> {
        for (index, word) in words.try_iter()?.enumerate() {
            yield_periodically(words.py(), index, 4)?;
            let place = || format!("the entry at index {index}");
            self.0.add(text_of(&word?, place, Error::WordList)?)?;
        }
        Ok(())
    }

    fn add_dictionary(&mut self, py: Python, words: &PyDictionary) -> PyResult<()> {
        detached(py, |deadline| self.0.add_dictionary(&words.0, deadline))
    }

    fn add_lines(&mut self, py: Python, text: &Bound<PyAny>) -> PyResult<()> {
        let text = text_of(text, || "an entry".into(), Error::WordList)?;
        detached(py, |deadline| self.0.add_lines(text, deadline))
    }

    /// `table` has the character of each byte, unless the files are UTF-8.
    fn add_hunspell(
        &mut self,
        py: Python,
        dic: &[u8],
        aff: &[u8],
        table: Option<[char; 256]>,
        inflections: bool,
        fixed_case: bool,
    ) -> PyResult<()> {
        detached(py, |deadline| {
            let files = Hunspell::new(
                dic,
                aff,
                table.as_ref().map_or(Encoding::Utf8, Encoding::Table),
                deadline,
            )?;
            files.add_to(&mut self.0, Selection { inflections, fixed_case }, deadline)
        })
    }

    fn drop_proper_nouns(&mut self, py: Python, nouns_have_capitals: bool) -> PyResult<()> {
        detached(py, |deadline| self.0.drop_proper_nouns(nouns_have_capitals, deadline))
    }

    /// The builder is not to be used again.
    fn finish(&mut self, py: Python) -> PyResult<PyDictionary> {
        let builder = std::mem::take(&mut self.0);
        detached(py, |deadline| Ok(PyDictionary::new(builder.finish(deadline)?)))
    }
}
