//! Running the core without holding the GIL for long, and without missing a Ctrl-C or a timeout.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::{Deadline, Error, Result, memory};

/// How often to check for signals. That needs the GIL, which a busy thread can hold for milliseconds.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// The steps of a loop between two yields add up to this cost, which takes a few milliseconds.
const COST_PER_YIELD: usize = 1 << 17;

thread_local! {
    /// When each [`PyTimeLimit`] that this thread has entered ends, or `None` for never.
    static LIMITS: RefCell<Vec<Option<Instant>>> = const { RefCell::new(Vec::new()) };
}

/// When the work of this thread must end.
fn end_of_time() -> Option<Instant> {
    LIMITS.with_borrow(|limits| limits.iter().flatten().copied().min())
}

/// Within `with TimeLimit(seconds)`, every call into the core shares one timeout. So it holds for
/// all the phases of a public function, such as reading the board and building the dictionary.
#[pyclass(name = "TimeLimit", module = "wordgrid._native", frozen)]
pub struct PyTimeLimit(Option<Instant>);

#[pymethods]
impl PyTimeLimit {
    /// `None`, or more seconds than the clock can count, is no limit.
    #[new]
    fn new(seconds: Option<f64>) -> PyResult<Self> {
        if let Some(seconds) = seconds.filter(|seconds| seconds.is_nan() || *seconds < 0.0) {
            return Err(PyValueError::new_err(format!(
                "timeout must be 0 or more seconds, not {seconds}"
            )));
        }
        let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Self(duration.and_then(|duration| Instant::now().checked_add(duration))))
    }

    fn __enter__(&self) {
        LIMITS.with_borrow_mut(|limits| limits.push(self.0));
    }

    #[pyo3(signature = (*_error))]
    fn __exit__(&self, _error: &Bound<PyTuple>) {
        LIMITS.with_borrow_mut(Vec::pop);
    }

    /// The seconds that are left, or `None` if there is no limit.
    fn seconds_left(&self) -> Option<f64> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64())
    }

    /// Raises `TimeoutError` if time is up. It is for long loops in Python.
    #[staticmethod]
    fn check() -> PyResult<()> {
        Ok(Deadline::new(end_of_time(), &|| false).check()?)
    }
}

/// Runs `work` without the GIL. An exception from a signal handler ends it, and is raised.
pub fn detached<T: Send>(
    py: Python,
    work: impl FnOnce(&Deadline) -> Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (last_check, raised) = (Cell::new(Instant::now()), Cell::new(None));
        let has_signal = || {
            if last_check.get().elapsed() < SIGNAL_INTERVAL {
                return false;
            }
            let error = Python::try_attach(|py| py.check_signals().err()).flatten();
            last_check.set(Instant::now());
            error.map(|error| raised.set(Some(error))).is_some()
        };
        let result = work(&Deadline::new(end_of_time(), &has_signal));
        raised.take().map_or_else(|| Ok(result?), Err)
    })
}

/// As [`detached`], but first tries `work` with the GIL held, up to its first check on the deadline.
/// Most calls end within that fraction of a millisecond, and releasing the GIL would cost more.
pub fn run<T: Send>(py: Python, work: impl Fn(&Deadline) -> Result<T> + Sync) -> PyResult<T> {
    match work(&Deadline::new(None, &|| true)) {
        Err(Error::Interrupted) => detached(py, &work),
        result => Ok(result?),
    }
}

/// Ends the runs of a hunt or a proof from another thread. A worker thread gets no signals.
#[derive(Default)]
pub struct StopFlag(AtomicBool);

impl StopFlag {
    /// Ends every run, now and later.
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    /// As [`detached`]. To `work`, the flag and the time limit are both [`Error::Interrupted`].
    pub fn detached<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Deadline) -> Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, |outer| {
            // A lack of memory must not pass for a stop. The inner deadline reports it.
            let is_over = || matches!(outer.check(), Err(Error::Interrupted | Error::Timeout));
            work(&Deadline::new(None, &|| self.0.load(Relaxed) || is_over()))
        })
    }
}

/// For a long loop that needs the GIL: now and then, lets other threads and signal handlers run,
/// and checks the time and the memory that are left. `step` counts from 0, and `cost` is 1 for the
/// cheapest steps and a larger power of two for slower ones.
#[inline]
pub fn yield_periodically(py: Python, step: usize, cost: usize) -> PyResult<()> {
    if (step + 1).is_multiple_of(COST_PER_YIELD / cost) {
        py.detach(|| ());
        py.check_signals()?;
        PyTimeLimit::check()?;
        memory::ensure_headroom(0)?;
    }
    Ok(())
}
