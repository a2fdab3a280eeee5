//! Deadlines and cancellation. Every loop that can run long polls a [`Deadline`].

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Units of work between two readings of the clock. A unit is a few nanoseconds.
const WORK_PER_CHECK: usize = 50_000;

/// Tells long work when to stop.
pub struct Deadline<'a> {
    end: Option<Instant>,
    should_stop: &'a dyn Fn() -> bool,
    work_left: Cell<usize>,
}

impl<'a> Deadline<'a> {
    /// A deadline that ends work after `timeout`, or once `should_stop` says so.
    pub fn new(timeout: Option<Duration>, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            end: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            should_stop,
            work_left: Cell::new(WORK_PER_CHECK),
        }
    }

    /// A deadline that never passes.
    pub fn never() -> Self {
        Self::new(None, &|| false)
    }

    /// Records `work` units done. Reading the clock is slow, so this checks only now and then.
    #[inline]
    pub fn poll(&self, work: usize) -> Result<()> {
        match self.work_left.get().checked_sub(work) {
            Some(left) => {
                self.work_left.set(left);
                Ok(())
            }
            None => self.check(),
        }
    }

    /// Checks now whether to stop.
    #[cold]
    pub fn check(&self) -> Result<()> {
        self.work_left.set(WORK_PER_CHECK);
        if (self.should_stop)() {
            Err(Error::Interrupted)
        } else if self.end.is_some_and(|end| Instant::now() >= end) {
            Err(Error::Timeout)
        } else {
            Ok(())
        }
    }
}
