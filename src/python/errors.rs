//! The one place where the core's errors become exceptions.

use pyo3::exceptions::{
    PyKeyboardInterrupt, PyMemoryError, PyOverflowError, PyTimeoutError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::Error;

pyo3::import_exception!(wordgrid._errors, BoardError);
pyo3::import_exception!(wordgrid._errors, WordListError);
pyo3::import_exception!(wordgrid._errors, GenerationError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error.kind() {
            Error::Board(_) | Error::At(..) => BoardError::new_err(message),
            Error::WordList(_) => WordListError::new_err(message),
            Error::Invalid(_) => PyValueError::new_err(message),
            Error::Generation(_) => GenerationError::new_err(message),
            Error::Overflow => PyOverflowError::new_err(message),
            Error::TooManyPlaces(_) | Error::OutOfMemory => PyMemoryError::new_err(message),
            Error::Timeout => PyTimeoutError::new_err(message),
            Error::Interrupted => PyKeyboardInterrupt::new_err(message),
        }
    }
}

/// `object` as a `str`. An error calls it `place`.
pub fn str_of<'a, 'py>(
    object: &'a Bound<'py, PyAny>,
    place: impl Fn() -> String,
) -> PyResult<&'a Bound<'py, PyString>> {
    object.cast::<PyString>().or_else(|_| {
        let found = object.get_type().name()?;
        Err(PyTypeError::new_err(format!("{} must be a str, not {found}", place())))
    })
}

/// The text of `object`, which errors call `place`. A lone surrogate is an error of this `kind`.
pub fn text_of<'a>(
    object: &'a Bound<'_, PyAny>,
    place: impl Fn() -> String,
    kind: fn(String) -> Error,
) -> PyResult<&'a str> {
    let text = str_of(object, &place)?;
    let surrogate = |_| kind(format!("{} has a lone surrogate, so it is not valid text", place()));
    Ok(text.to_str().map_err(surrogate)?)
}
