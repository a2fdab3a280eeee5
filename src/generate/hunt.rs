//! Annealing toward the best board.
//!
//! A hunt is a numbered series of independent runs. Each depends only on its seed and its length,
//! so threads, processes or machines may share them out in any way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::canvas::Canvas;
use super::random::ln;
use super::{Random, palette};
use crate::solve::Workspace;
use crate::{Board, Deadline, Error, Game, Result};

/// What a hunt maximises.
#[derive(Clone, Copy, Debug)]
pub enum Objective {
    /// The points of all words.
    Score,
    /// The number of words.
    WordCount,
}

/// A good board.
pub struct Find {
    /// Its score or its word count.
    pub value: u64,
    /// Equal for rotations and mirrors of one board.
    pub key: Vec<u32>,
    /// The board.
    pub board: Board,
}

/// What one run gave.
pub struct Run {
    /// Best first.
    pub finds: Vec<Find>,
    /// How many boards it scored.
    pub evaluations: usize,
}

/// A search for the best ways to fill the blanks of a template.
pub struct Hunt {
    game: Game,
    canvas: Canvas,
    objective: Objective,
    top: usize,
}

/// The best distinct boards so far.
#[derive(Default)]
struct Podium {
    boards: BTreeMap<(Reverse<u64>, Vec<u32>), Board>,
    values: HashMap<Vec<u32>, u64>,
}

impl Hunt {
    /// A hunt in which each run keeps its `top` best boards.
    pub fn new(
        game: Game,
        template: &Board,
        objective: Objective,
        top: usize,
        deadline: &Deadline,
    ) -> Result<Self> {
        game.rules().check(template)?;
        let canvas = Canvas::new(template, &[], &palette::weights(&game, template, deadline)?)?;
        Ok(Self { game, canvas, objective, top })
    }

    /// How many cells the hunt fills.
    pub fn free_cells(&self) -> usize {
        self.canvas.free_cells()
    }

    /// Scores up to `steps` boards. Ends early on reaching `target` or when `deadline` says so, and
    /// still gives the best so far.
    pub fn run(
        &self,
        seed: u64,
        steps: usize,
        target: Option<u64>,
        deadline: &Deadline,
    ) -> Result<Run> {
        let (mut podium, mut evaluations) = (Podium::default(), 0);
        let outcome = Workspace::with(|workspace| {
            self.anneal(seed, steps, deadline, |canvas| {
                let totals = self.game.totals(canvas.board(), workspace, deadline)?;
                let value = match self.objective {
                    Objective::Score => totals.score,
                    Objective::WordCount => totals.word_count.into(),
                };
                evaluations += 1;
                podium.offer(value, canvas, self.top);
                Ok(target.is_none_or(|target| value < target).then_some(value))
            })
        });
        if let Err(error) = outcome
            && !matches!(error, Error::Timeout | Error::Interrupted)
        {
            return Err(error);
        }
        let finds = podium.boards.into_iter().map(|((Reverse(value), key), board)| Find {
            value,
            key,
            board,
        });
        Ok(Run { finds: finds.collect(), evaluations })
    }

    /// Anneals until `evaluate` gives no value, or has been called `steps` times.
    fn anneal(
        &self,
        seed: u64,
        steps: usize,
        deadline: &Deadline,
        mut evaluate: impl FnMut(&Canvas) -> Result<Option<u64>>,
    ) -> Result<()> {
        let (mut random, mut canvas) = (Random::new(seed), self.canvas.clone());
        let height = |value: u64| ln(value as f64 + 1.0);
        canvas.scatter(&mut random, deadline)?;
        let Some(mut current) = evaluate(&canvas)?.map(height) else { return Ok(()) };
        for step in (1..steps).take_while(|_| self.free_cells() > 0) {
            deadline.poll(64)?;
            let change = canvas.change(&mut random);
            let Some(next) = evaluate(&canvas)?.map(height) else { break };
            if random.accepts(current - next, canvas.temperature(step, steps)) {
                current = next;
            } else {
                canvas.undo(change);
            }
        }
        Ok(())
    }
}

impl Podium {
    fn offer(&mut self, value: u64, canvas: &Canvas, places: usize) {
        let worst = self.boards.last_key_value().map(|((Reverse(worst), _), _)| *worst);
        if self.boards.len() == places && worst >= Some(value) {
            return;
        }
        let key = canvas.key();
        // Bonuses can give a board and its mirror different values; the better one stays.
        if let Some(&known) = self.values.get(&key) {
            if known >= value {
                return;
            }
            self.boards.remove(&(Reverse(known), key.clone()));
        }
        self.values.insert(key.clone(), value);
        self.boards.insert((Reverse(value), key), canvas.to_board());
        if self.boards.len() > places
            && let Some(((_, key), _)) = self.boards.pop_last()
        {
            self.values.remove(&key);
        }
    }
}
