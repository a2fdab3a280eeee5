//! Deadlines and cancellation. Every loop that can run long reports its work to a [`Watch`].

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Units of work between two looks at the clock. A unit is a few nanoseconds.
const WORK_PER_CHECK: usize = 50_000;

/// Tells long work when to stop.
pub struct Watch<'a> {
    deadline: Option<Instant>,
    should_stop: &'a dyn Fn() -> bool,
    work_left: Cell<usize>,
}

impl<'a> Watch<'a> {
    /// A watch that ends work after `timeout`, or once `should_stop` says so.
    pub fn new(timeout: Option<Duration>, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self {
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            should_stop,
            work_left: Cell::new(WORK_PER_CHECK),
        }
    }

    /// A watch that never ends the work.
    pub fn unlimited() -> Self {
        Self::new(None, &|| false)
    }

    /// Reports `work`, and checks whether to stop once enough of it has added up.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<()> {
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
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Error::Timeout)
        } else {
            Ok(())
        }
    }
}
