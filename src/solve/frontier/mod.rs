//! The vector kernel. docs/design.md explains it.
//!
//! Its searches (`small.rs`, `large.rs`) are written once, against [`lanes::Lanes`], and compiled
//! for each kind of CPU; `dispatch.rs` picks among those builds at run time. All of the crate's
//! `unsafe` is in this folder.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod dispatch;
mod fetch;
mod lanes;
mod large;
mod portable;
mod queue;
mod sites;
mod small;
mod tally;
mod window;

use super::faces::Faces;
use crate::board::Topology;
use crate::dictionary::NodeId;
use crate::{Deadline, Dictionary};
pub use dispatch::Kernel;
pub(super) use lanes::MAX_WIDTH;
pub(super) use large::Starts;
pub(super) use queue::Storage;
pub(super) use sites::Sites;
pub(super) use small::{BANK, MAX_SMALL_CELLS, Neighbours};

/// One board for the kernel.
pub(super) struct Job<'a> {
    pub dictionary: &'a Dictionary,
    pub topology: Topology,
    pub faces: &'a Faces,
    pub reuse: bool,
    /// Words with lower nodes are too short to count, and need not be reported.
    pub first_word: NodeId,
    pub deadline: &'a Deadline<'a>,
}
