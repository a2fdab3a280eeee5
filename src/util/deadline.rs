//! Deadlines and cancellation. Every loop that can run long polls a [`Deadline`].

use std::cell::Cell;
use std::time::Instant;

use crate::{Error, Result, memory};

/// Units of work between two readings of the clock. A unit is a few nanoseconds.
const WORK_PER_CHECK: usize = 50_000;

/// The work between so many checks allocates less than the headroom that `memory` keeps.
const CHECKS_PER_MEMORY_CHECK: u32 = 16;

/// Tells long work when to stop.
pub struct Deadline<'a> {
    end: Option<Instant>,
    should_stop: &'a dyn Fn() -> bool,
    work_left: Cell<usize>,
    checks: Cell<u32>,
}

impl<'a> Deadline<'a> {
    /// A deadline that ends work at `end`, or once `should_stop` says so.
    pub fn new(end: Option<Instant>, should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { end, should_stop, work_left: Cell::new(WORK_PER_CHECK), checks: Cell::new(0) }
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
        self.checks.set(self.checks.get().wrapping_add(1));
        if (self.should_stop)() {
            Err(Error::Interrupted)
        } else if self.end.is_some_and(|end| Instant::now() >= end) {
            Err(Error::Timeout)
        } else if self.checks.get().is_multiple_of(CHECKS_PER_MEMORY_CHECK) {
            memory::ensure_headroom(0)
        } else {
            Ok(())
        }
    }
}
