//! Making boards.
//!
//! - `dice.rs` rolls them, and `deal.rs` makes dice.
//! - `anneal/` fills a template, to meet a spec or to score the most.
//! - `puzzles/` lays out given answers, as a word search or as Strands.

mod anneal;
mod avoid;
mod deal;
mod dice;
mod puzzles;
mod random;
mod template;

use crate::Error;
pub use anneal::{BoardSpec, Hunt, Longest, Objective, Podium, ScoredBoard};
pub(crate) use anneal::{Candidate, spelled_by_letters};
pub use avoid::Avoid;
pub use dice::Dice;
pub use puzzles::{Answers, Design, Layout, make_strands, make_word_search};
use random::Random;
pub use template::Template;

/// The error for an argument that no board can meet.
fn cannot_meet(argument: &str, cause: &str) -> Error {
    Error::Generation(format!("`{argument}` cannot be met: {cause}"))
}
