//! Making boards: rolling dice, filling a template to meet constraints, and hunting for the best.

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
mod puzzle;
mod random;
mod strands;
mod template;
mod word_search;

pub use answers::{Answers, Layout};
pub use avoid::Avoid;
pub(crate) use candidate::Candidate;
pub use dice::Dice;
pub use hunt::{Hunt, Objective};
pub(crate) use palette::spelled_by_letters;
pub use podium::{Podium, ScoredBoard};
pub use puzzle::PuzzleSpec;
use random::Random;
pub use strands::make_strands;
pub use template::Template;
pub use word_search::make_word_search;
