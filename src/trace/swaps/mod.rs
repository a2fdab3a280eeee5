//! Tracing a word when some of its tiles may be swapped for any letter.
//!
//! The sweeps of `sets.rs` rule out most places. Branch and bound then searches those that are left.

mod search;
mod sets;

pub use search::SwapTracer;

/// The most characters that a word may have with swaps, which bounds the depth of the recursion.
/// A dictionary's word can have more only if some of its letters are several characters.
pub const MAX_CHARS_WITH_SWAPS: usize = 255;
