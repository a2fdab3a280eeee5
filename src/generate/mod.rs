//! Making boards: rolling dice, filling a template to meet constraints, and hunting for the best.

mod anneal;
mod avoid;
mod candidate;
mod dice;
mod hunt;
mod palette;
mod placement;
mod podium;
mod puzzle;
mod random;
mod template;

pub use avoid::Avoid;
pub use dice::Dice;
pub use hunt::{Hunt, Objective};
pub use podium::{Podium, ScoredBoard};
pub use puzzle::PuzzleSpec;
use random::Random;
pub use template::Template;
