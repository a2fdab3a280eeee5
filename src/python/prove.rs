//! Proofs.

use pyo3::prelude::*;

use super::board::PyBoard;
use super::generate::objective_named;
use super::interrupt::{StopFlag, detached};
use crate::make::Template;
use crate::prove::{Filling, Goal, Letters, MAX_RESULTS, Proof, Unit};
use crate::{Deadline, Error};

#[pyclass(name = "Proof", module = "wordgrid._native", frozen)]
pub struct PyProof {
    proof: Proof,
    flag: StopFlag,
}

#[pymethods]
impl PyProof {
    #[classattr]
    const MAX_RESULTS: usize = MAX_RESULTS;

    #[new]
    fn new(
        py: Python,
        template: Template,
        objective: &str,
        group: Option<Letters>,
    ) -> PyResult<Self> {
        let objective = objective_named(objective)?;
        let proof = detached(py, |deadline| Proof::new(&template, objective, group, deadline))?;
        Ok(Self { proof, flag: StopFlag::default() })
    }

    fn letters(&self) -> Vec<String> {
        self.proof.letters().to_vec()
    }

    fn group(&self) -> Letters {
        self.proof.second_group()
    }

    fn units(&self) -> Vec<Unit> {
        self.proof.units()
    }

    fn board(&self, letters: &[u8]) -> PyResult<PyBoard> {
        Ok(PyBoard(self.proof.board(letters, &Deadline::never())?.into()))
    }

    /// Gives `None` if `stop` or the time limit cut the unit short.
    fn run(
        &self,
        py: Python,
        unit: Unit,
        mark: u64,
        only_best: bool,
    ) -> PyResult<Option<Vec<Filling>>> {
        let goal = if only_best { Goal::Best(mark) } else { Goal::AtLeast(mark) };
        let part = self.proof.whole(unit);
        self.flag.detached(py, |deadline| match self.proof.run(&part, goal, deadline) {
            Err(Error::Interrupted) => Ok(None),
            result => result.map(Some),
        })
    }

    fn stop(&self) {
        self.flag.stop();
    }
}
