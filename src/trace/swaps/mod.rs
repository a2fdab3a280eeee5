//! Tracing a word when some of its tiles may be swapped for any letter.
//!
//! The sweeps of `sets.rs` rule out most places. Branch and bound then searches those that are left.

mod search;
mod sets;

use fixedbitset::FixedBitSet;

use crate::board::Cell;
use crate::{Deadline, FaceId, Faces, Result, Rules};
use search::Search;

/// The most characters that a word may have with swaps, which bounds the depth of the recursion.
/// A dictionary's word can have more only if some of its letters are several characters.
pub const MAX_CHARS_WITH_SWAPS: usize = 255;

/// In a path, this is added to the number of a cell whose tile is swapped.
pub const SWAPPED: FaceId = 1 << 31;

/// Traces folded words with swaps on one board. It takes a word a character at a time, so that a
/// walk through a dictionary shares the work on each prefix.
pub trait SwapTracer {
    /// Cuts the current text down to `length` characters and adds `c`. Gives `false` if no path
    /// spells the result.
    fn push(&mut self, length: usize, c: char) -> Result<bool>;

    /// Gives `false` if no path spells a text that goes on from the current one.
    fn can_go_on(&self) -> bool;

    /// The [`PathScore::total`](crate::rules::PathScore::total) of a best path, if there is a path.
    fn best_total(&mut self) -> Result<Option<u64>>;

    /// Of the paths that earn the most `points` for their total, one with the fewest swaps.
    fn best_path(&mut self, points: &dyn Fn(u64) -> u64) -> Result<Vec<FaceId>>;

    /// Every cell that some path goes through.
    fn cover(&mut self) -> Result<Vec<Cell>>;

    /// Makes `word` the current text.
    fn set_word(&mut self, word: &str) -> Result<()> {
        word.chars().enumerate().try_for_each(|(length, c)| self.push(length, c).map(drop))
    }
}

/// A tracer for up to `swaps` swaps in a word.
pub fn swap_tracer<'a>(
    faces: &'a Faces,
    rules: &'a Rules,
    swaps: usize,
    deadline: &'a Deadline,
) -> Result<Box<dyn SwapTracer + 'a>> {
    Ok(if faces.topology().size() <= 64 {
        Box::new(Search::<u64>::new(faces, rules, swaps, deadline)?)
    } else {
        Box::new(Search::<FixedBitSet>::new(faces, rules, swaps, deadline)?)
    })
}
