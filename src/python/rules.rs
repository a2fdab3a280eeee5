//! Rules, from values that Python has checked.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::rules::PointsTable;
use crate::{Reuse, Rules};

impl FromPyObject<'_, '_> for Reuse {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(if object.is_truthy()? { Self::Allowed } else { Self::Forbidden })
    }
}

#[pyclass(name = "Rules", module = "wordgrid._native", frozen)]
pub struct PyRules(pub Arc<Rules>);

#[pymethods]
impl PyRules {
    #[new]
    fn new(
        min_length: usize,
        points: PointsTable,
        letter_values: Option<Vec<(String, u64)>>,
        q_is_qu: bool,
        multipliers: PointsTable,
        values_every_letter: bool,
    ) -> Self {
        let mut rules =
            Rules::new(min_length, points).with_q_is_qu(q_is_qu).with_multipliers(multipliers);
        rules.values_every_letter = values_every_letter;
        let Some(values) = letter_values else { return Self(rules.into()) };
        Self(rules.with_letter_values(&values).into())
    }
}
