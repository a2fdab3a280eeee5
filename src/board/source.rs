//! What a batch needs of its boards, however they are stored.

use std::borrow::Cow;

use super::Board;
use crate::{Deadline, Result};

/// Numbered boards. Each is read by the thread that solves it.
pub trait BoardSource: Sync {
    /// The number of boards.
    fn count(&self) -> usize;

    /// The board at `index`, which must be below the count.
    fn read(&self, index: usize, deadline: &Deadline) -> Result<Cow<'_, Board>>;
}

impl BoardSource for &[Board] {
    fn count(&self) -> usize {
        self.len()
    }

    fn read(&self, index: usize, _: &Deadline) -> Result<Cow<'_, Board>> {
        Ok(Cow::Borrowed(&self[index]))
    }
}
