//! The hunt for the best boards: a series of independent runs of annealing.
//!
//! A run depends only on its seed and its length, so any thread, process or machine can do it.

use std::ops::ControlFlow::{Break, Continue};

use super::candidate::Candidate;
use super::placement::Placed;
use super::{Podium, palette};
use super::{anneal, log_scale};
use crate::make::{Random, Template};
use crate::solve::{Totals, Workspace};
use crate::{Deadline, Error, Game, Result};

/// What a hunt maximises.
pub type Objective = fn(&Totals) -> u64;

/// A search for the best ways to fill a template.
pub struct Hunt {
    game: Game,
    start: Candidate,
    objective: Objective,
    top: usize,
}

impl Hunt {
    /// A hunt in which each run keeps its `top` best boards.
    pub fn new(
        template: Template,
        objective: Objective,
        top: usize,
        deadline: &Deadline,
    ) -> Result<Self> {
        let weights = palette::weights(&template.game, &template, deadline)?;
        let start = Candidate::new(&template, &Placed::new(), &weights, deadline)?;
        Ok(Self { game: template.game, start, objective, top })
    }

    /// Scores up to `steps` boards, and returns the best ones and how many it scored. Reaching
    /// `target` or the deadline ends the run early, and is not an error.
    pub fn run(
        &self,
        seed: u64,
        steps: usize,
        target: Option<u64>,
        deadline: &Deadline,
    ) -> Result<(Podium, usize)> {
        let (mut podium, mut evaluations) = (Podium::new(self.top), 0);
        let (mut candidate, mut random) = (self.start.copy()?, Random::new(seed));
        let outcome = Workspace::with(|workspace| {
            // Step 0 is the random board that annealing starts from.
            anneal(&mut candidate, 1..steps, &mut random, deadline, |candidate| {
                let totals = self.game.totals(&candidate.board, workspace, deadline)?;
                let value = (self.objective)(&totals);
                evaluations += 1;
                if podium.has_place_for(value) {
                    podium.add((
                        value,
                        candidate.symmetry_key(deadline)?.into(),
                        candidate.to_board(deadline)?.into(),
                    ));
                }
                let is_done = target.is_some_and(|target| value >= target);
                Ok(if is_done { Break(()) } else { Continue(-log_scale(value)) })
            })
        });
        match outcome {
            Ok(_) | Err(Error::Timeout | Error::Interrupted) => Ok((podium, evaluations)),
            Err(error) => Err(error),
        }
    }
}
