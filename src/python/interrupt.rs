//! Running the core without holding the GIL for long, and without missing a Ctrl-C.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{Deadline, Error, Result};

/// How often to check for signals. That needs the GIL, which a busy thread can hold for milliseconds.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(40);

/// Converts a timeout in seconds. One too long for a `Duration` means no timeout.
pub fn timeout(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    match seconds {
        Some(seconds) if seconds.is_nan() || seconds < 0.0 => {
            Err(PyValueError::new_err(format!("timeout must be 0 or more seconds, not {seconds}")))
        }
        _ => Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())),
    }
}

/// Runs `work` without the GIL. An exception from a signal handler ends it, and is raised.
pub fn detached<T: Send>(
    py: Python,
    timeout: Option<Duration>,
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
        let result = work(&Deadline::new(timeout, &has_signal));
        raised.take().map_or_else(|| Ok(result?), Err)
    })
}

/// As [`detached`], but first tries `work` with the GIL held, up to its first check on the deadline.
/// Most calls end within that fraction of a millisecond, and releasing the GIL would cost more.
pub fn run<T: Send>(
    py: Python,
    seconds: Option<f64>,
    work: impl Fn(&Deadline) -> Result<T> + Sync,
) -> PyResult<T> {
    let timeout = timeout(seconds)?;
    match work(&Deadline::new(None, &|| true)) {
        Err(Error::Interrupted) => detached(py, timeout, &work),
        result => Ok(result?),
    }
}

/// Lets other threads and signal handlers run, now and then, in a long loop that needs the GIL.
pub fn yield_periodically(py: Python, step: usize) -> PyResult<()> {
    if step % (1 << 17) == (1 << 17) - 1 {
        py.detach(|| ());
        py.check_signals()?;
    }
    Ok(())
}
