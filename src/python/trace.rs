//! Tracing one word.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::board::PyBoard;
use super::interrupt::{detached, run};
use super::objects;
use super::rules::PyRules;
use crate::board::Cell;
use crate::trace::{self, AllPaths};
use crate::{Deadline, Face, Faces, Language, Result, Reuse, letters};

/// Runs `work` on the faces of `board`.
fn with_faces<T: Send>(
    py: Python,
    board: &PyBoard,
    rules: &PyRules,
    language: Option<&str>,
    work: impl Fn(Faces, &Deadline) -> Result<T> + Sync,
) -> PyResult<T> {
    let language = Language::from_tag(language)?;
    run(py, |deadline| work(Faces::new(&board.0, language, &rules.0, deadline)?, deadline))
}

/// What the tiles must spell for `entry` to count. The empty word is on no board.
fn word_of<'a>(entry: &'a str, board: &PyBoard, rules: &PyRules, faces: &Faces) -> Cow<'a, str> {
    let word = board.0.word_of(entry);
    let folded = || faces.language().fold(letters::trim(&word));
    if rules.0.min_length() > 1 && rules.0.is_too_short(&folded()) { "".into() } else { word }
}

#[pyfunction]
pub fn word_exists(
    py: Python,
    board: &PyBoard,
    word: &str,
    rules: &PyRules,
    reuse: Reuse,
    language: Option<&str>,
) -> PyResult<bool> {
    with_faces(py, board, rules, language, |faces, deadline| {
        trace::word_exists(&faces, &word_of(word, board, rules, &faces), reuse, deadline)
    })
}

#[pyfunction]
pub fn find_path<'py>(
    py: Python<'py>,
    board: &PyBoard,
    word: &str,
    rules: &PyRules,
    reuse: Reuse,
    language: Option<&str>,
) -> PyResult<Option<Bound<'py, PyList>>> {
    let path = with_faces(py, board, rules, language, |faces, deadline| {
        trace::find_path(&faces, &word_of(word, board, rules, &faces), reuse, deadline)
    })?;
    path.map(|path| objects::path(py, board.0.topology(), &path)).transpose()
}

/// The index of the first word that its path does not spell. This takes no search.
#[pyfunction]
pub fn first_misspelled(
    py: Python,
    board: &PyBoard,
    answers: Vec<(String, Vec<(i64, i64)>)>,
    rules: &PyRules,
    language: Option<&str>,
) -> PyResult<Option<usize>> {
    with_faces(py, board, rules, language, |faces, deadline| {
        for (index, (word, path)) in answers.iter().enumerate() {
            deadline.poll(32 * path.len())?;
            if !trace::spells(&faces, word, path, trace::Moves::default())? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    })
}

/// For each cell, its faces: the folded text, or `None` for any letter, and whether it may stand
/// after a word's start and before its end.
#[pyfunction]
pub fn faces_of(
    py: Python,
    board: &PyBoard,
    rules: &PyRules,
    language: Option<&str>,
) -> PyResult<Vec<Vec<PyFace>>> {
    with_faces(py, board, rules, language, |faces, _| {
        let convert = |face: Face| {
            (face.text.fixed(), face.affix.allows(false, true), face.affix.allows(true, false))
        };
        Ok((0..faces.topology().size() as Cell)
            .map(|cell| faces.on(cell).map(convert).collect())
            .collect())
    })
}

type PyFace = (Option<String>, bool, bool);

/// Only one generator of Python's ever holds it, so no two threads use it at once.
#[pyclass(name = "AllPaths", module = "wordgrid._native")]
pub struct PyAllPaths(AllPaths);

#[pymethods]
impl PyAllPaths {
    #[new]
    fn new(
        py: Python,
        board: &PyBoard,
        word: &str,
        rules: &PyRules,
        reuse: Reuse,
        language: Option<&str>,
    ) -> PyResult<Self> {
        with_faces(py, board, rules, language, |faces, deadline| {
            let word = word_of(word, board, rules, &faces);
            AllPaths::new(faces, &word, reuse, deadline).map(Self)
        })
    }

    fn next<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let path = detached(py, |deadline| self.0.next(deadline))?;
        path.map(|path| objects::path(py, self.0.faces().topology(), &path)).transpose()
    }
}
