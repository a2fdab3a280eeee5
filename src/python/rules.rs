//! Rules, from values that Python has checked.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::Rules;
use crate::rules::PointsTable;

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
    ) -> Self {
        Self(Rules::new(min_length, points, letter_values.as_deref(), q_is_qu).into())
    }
}
