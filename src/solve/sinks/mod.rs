//! What a search can report to. Each sink keeps just what one kind of answer needs.

mod cover;
mod found;
mod paths;
mod scores;
mod tally;

pub use cover::{Cover, TileCounts};
pub use found::{Found, Totals};
pub use paths::{BestPaths, Paths};
pub use scores::BestScores;
