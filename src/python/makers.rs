//! Word searches and Strands.

use pyo3::prelude::*;

use super::board::PyBoard;
use super::dictionary::PyDictionary;
use super::interrupt::detached;
use crate::board::Step;
use crate::make::{self, Answers, Avoid, Design, Layout};
use crate::{Deadline, Language, Result};

#[derive(FromPyObject)]
pub struct Order<'py> {
    answers: Vec<String>,
    language: Option<String>,
    avoid: Bound<'py, PyDictionary>,
}

/// The board, and each answer with its path.
type Made = (PyBoard, Vec<(String, Vec<(u32, u32)>)>);

fn make(
    py: Python,
    Order { answers: given, language, avoid }: Order,
    maker: impl FnOnce(&mut Answers, &Deadline) -> Result<Layout> + Send,
) -> PyResult<Made> {
    let language = Language::from_tag(language.as_deref())?;
    let avoid = Avoid::new(avoid.get().0.clone());
    detached(py, |deadline| {
        let mut answers = Answers::new(&given, language, avoid, deadline)?;
        let (board, paths) = maker(&mut answers, deadline)?;
        let topology = board.topology();
        let paths = paths.iter().map(|path| path.iter().map(|&c| topology.position(c)).collect());
        Ok((PyBoard(board.into()), answers.typed.into_iter().zip(paths).collect()))
    })
}

/// `message` is a text, and whether it runs from the right.
#[pyfunction]
pub fn make_word_search(
    py: Python,
    order: Order,
    template: Option<&PyBoard>,
    steps: Vec<Step>,
    message: Option<(String, bool)>,
    filler: Option<&str>,
    seed: u64,
) -> PyResult<Made> {
    let template = template.map(|template| &*template.0);
    let reads_from_right = message.as_ref().is_some_and(|message| message.1);
    let message = message.as_ref().map(|message| message.0.as_str());
    let design = Design { template, steps: &steps, message, reads_from_right, filler };
    make(py, order, |answers, deadline| make::make_word_search(answers, design, seed, deadline))
}

#[pyfunction]
pub fn make_strands(py: Python, order: Order, template: &PyBoard, seed: u64) -> PyResult<Made> {
    make(py, order, |answers, deadline| make::make_strands(answers, &template.0, seed, deadline))
}
