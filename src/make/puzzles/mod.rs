//! Laying out given answers: in straight lines, or as Strands.

mod answers;
mod lines;
mod strands;
mod word_search;

pub use answers::{Answers, Layout};
pub use strands::make_strands;
pub use word_search::{Design, make_word_search};
