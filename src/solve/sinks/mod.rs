//! What a search can report to. Each sink keeps just what one kind of answer needs.

mod counts;
mod cover;
mod found;
mod group;
mod group_tally;
mod leaders;
mod list;
mod paths;
mod scores;
mod tally;

pub use counts::TileCounts;
pub use cover::Cover;
pub use found::{Found, Totals};
pub use group::FoundInGroup;
pub use group_tally::GroupTally;
pub use leaders::Leaders;
pub use paths::{BestPaths, Paths};
pub use scores::BestScores;
