//! What every layer needs, and that knows nothing of words.

pub mod deadline;
pub mod error;
pub mod memory;
pub mod parallel;
