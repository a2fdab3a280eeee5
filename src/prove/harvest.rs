//! The boards that a search keeps.

use std::ops::ControlFlow::{self, Break, Continue};

/// The most boards that a proof gives.
pub const MAX_RESULTS: usize = 100_000;

/// The value of a board, and the letter on each of its free cells.
pub type Filling = (u64, Vec<u8>);

/// Which boards to keep.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// All that have at least this value.
    AtLeast(u64),
    /// Those that tie for the best, if that is at least this value.
    Best(u64),
}

pub struct Harvest {
    only_best: bool,
    /// The least value that is still wanted.
    pub mark: u64,
    pub found: Vec<Filling>,
}

impl Harvest {
    pub fn new(goal: Goal) -> Self {
        let (Goal::AtLeast(mark) | Goal::Best(mark)) = goal;
        Self { only_best: matches!(goal, Goal::Best(_)), mark, found: Vec::new() }
    }

    /// Keeps a board if it is wanted, and says whether any more can be.
    pub fn offer(&mut self, value: u64, letters: &[u8]) -> ControlFlow<()> {
        if value < self.mark {
            return Continue(());
        }
        if self.only_best {
            if self.found.first().is_some_and(|&(best, _)| best < value) {
                self.found.clear();
            }
            self.mark = value;
        }
        self.found.push((value, letters.to_vec()));
        if self.found.len() > MAX_RESULTS {
            if !self.only_best {
                return Break(());
            }
            // Too many ties are no fault if a better board is still to come.
            self.mark = value + 1;
        }
        Continue(())
    }
}
