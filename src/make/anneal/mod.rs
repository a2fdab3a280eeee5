//! Simulated annealing, for specs and hunts alike.

mod candidate;
mod checker;
mod hunt;
mod lively;
mod palette;
mod placement;
mod podium;
mod spec;
mod tray;

use std::ops::{ControlFlow, Range};

use crate::make::Random;
use crate::{Deadline, Result};
pub(crate) use candidate::Candidate;
pub use hunt::{Hunt, Objective};
pub use lively::Longest;
pub(crate) use palette::spelled_by_letters;
pub use podium::{Podium, ScoredBoard};
pub use spec::BoardSpec;

/// The first and last temperatures, before division by the number of free cells. Costs are
/// logarithms of scores, so the same temperatures suit any dictionary and any scale of points.
const HOT: f64 = 0.9;
const COLD: f64 = 0.3;

/// Fills the free cells at random, then tries one change for each of `steps` to lower the `cost`.
/// If `cost` breaks, so does this, and `candidate` is left as `cost` saw it.
fn anneal(
    candidate: &mut Candidate,
    steps: Range<usize>,
    random: &mut Random,
    deadline: &Deadline,
    mut cost: impl FnMut(&mut Candidate) -> Result<ControlFlow<(), f64>>,
) -> Result<ControlFlow<()>> {
    use ControlFlow::{Break, Continue};
    candidate.randomize(random, deadline)?;
    let Continue(mut current) = cost(candidate)? else { return Ok(Break(())) };
    let (end, free_cells) = (steps.end as f64, candidate.free.len());
    for step in steps.take_while(|_| free_cells > 0) {
        deadline.poll(64)?;
        let change = candidate.change(random);
        let Continue(next) = cost(candidate)? else { return Ok(Break(())) };
        let temperature = (HOT + (COLD - HOT) * step as f64 / end) / free_cells as f64;
        // The Metropolis rule: a worse board is kept with probability exp(-increase / temperature).
        if next <= current || next - current < -temperature * libm::log(random.fraction()) {
            current = next;
        } else {
            candidate.undo(change);
        }
    }
    Ok(Continue(()))
}

/// A score or a count on the scale of costs. `libm` rounds alike on every machine, unlike `f64::ln`.
fn log_scale(value: u64) -> f64 {
    libm::log(value as f64 + 1.0)
}
