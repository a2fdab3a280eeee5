//! Making boards: rolling dice, puzzles to order, and the hunt for the best board.

mod canvas;
mod dice;
mod hunt;
mod palette;
mod placement;
mod puzzle;
mod random;

pub use dice::Dice;
pub use hunt::{Find, Hunt, Objective, Run};
pub use puzzle::PuzzleSpec;
pub use random::Random;
