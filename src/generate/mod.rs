//! Making boards.
//!
//! - `dice.rs` rolls them.
//! - `spec.rs` fills a template to meet constraints, and `hunt.rs` to score the most. Both anneal
//!   a `Candidate`.
//! - `word_search.rs` and `strands.rs` lay out given `Answers`.

mod anneal;
mod answers;
mod avoid;
mod candidate;
mod dice;
mod hunt;
mod lines;
mod palette;
mod placement;
mod podium;
mod random;
mod spec;
mod strands;
mod template;
mod word_search;

use crate::Error;
pub use answers::{Answers, Layout};
pub use avoid::Avoid;
pub(crate) use candidate::Candidate;
pub use dice::Dice;
pub use hunt::{Hunt, Objective};
pub(crate) use palette::spelled_by_letters;
pub use podium::{Podium, ScoredBoard};
use random::Random;
pub use spec::BoardSpec;
pub use strands::make_strands;
pub use template::Template;
pub use word_search::make_word_search;

/// The error for an argument, named as the user knows it, that no board can meet.
fn cannot_meet(constraint: &str, cause: &str) -> Error {
    Error::Generation(format!("{constraint} cannot be met: {cause}"))
}
