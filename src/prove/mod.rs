//! Proving which boards are best, by branch and bound over all the ways to fill a template.
//!
//! The letters are split into two groups, and a *unit* gives each free cell one of them. Units are
//! independent, so any thread, process or machine can do one. A unit that is too large for memory
//! is done in *parts*, which give some cells fewer letters.

mod filing;
mod groups;
mod harvest;
mod layout;
mod scale;
mod search;
mod terms;
mod tiles;
mod tree;

use std::ops::ControlFlow::{Break, Continue};

use crate::make::{Candidate, Objective, Template};
use crate::solve::{Totals, Workspace};
use crate::{Board, Deadline, Error, Game, Result};
use harvest::Harvest;
pub use harvest::{Filling, Goal, MAX_RESULTS};
use layout::{Layout, Weight};
use scale::Scale;
use terms::{Loads, Patterns};
use tiles::{Spelling, Tiles};

/// The most free cells, which a term has room for.
const MAX_FREE_CELLS: usize = 16;
/// The most cells in all, which the mask of a path has room for.
const MAX_CELLS: usize = 32;
/// The most letters, which a field of a term has room for.
const MAX_LETTERS: usize = 63;

/// A set of letters, with a bit for each.
pub type Letters = u64;

/// A bit for each free cell, set if it has the second group of letters.
pub type Unit = u16;

/// A unit, or a part of one.
#[derive(Clone)]
pub struct Part {
    unit: Unit,
    /// The letters that each free cell may hold.
    choices: Vec<Letters>,
}

/// How to do a part.
enum Plan<'a> {
    Whole(Patterns<'a>, Loads),
    Halves([Part; 2]),
}

/// One question, made ready for its units to be run.
pub struct Proof {
    game: Game,
    objective: Objective,
    start: Candidate,
    tiles: Tiles,
    groups: [Letters; 2],
    /// Those that are worth anything.
    words: Vec<Spelling>,
    /// By the length of a word.
    values: Vec<u64>,
    max_edges: usize,
}

impl Proof {
    /// The proof for `template`. Without a `second_group` of letters, it chooses one.
    pub fn new(
        template: &Template,
        objective: Objective,
        second_group: Option<Letters>,
        deadline: &Deadline,
    ) -> Result<Self> {
        let game = template.game.clone();
        let dictionary = game.dictionary();
        if game.rules().values(dictionary.language()).is_some() {
            return Err(Error::Invalid("a proof cannot take rules with letter values".into()));
        }
        check_limit(template.board.topology().size(), MAX_CELLS, "cells in all")?;
        check_limit(template.free_cells.len(), MAX_FREE_CELLS, "free cells")?;
        let tiles = Tiles::new(template, deadline)?;
        let start = Candidate::with_letters(template, tiles.letters(), deadline)?;

        let value = |length: usize| match length >= game.rules().min_length() {
            true => objective(&Totals {
                score: game.rules().points(length, 0),
                word_count: 1,
                longest: None,
            }),
            false => 0,
        };
        let words = tiles.spell_words(dictionary, |length| value(length) > 0, deadline)?;
        let longest = words.iter().map(|word| word.length).max().unwrap_or(0);
        let (values, count) = ((0..=longest).map(value).collect(), tiles.letters().len());
        let all = (1 << count) - 1;
        let second = all & second_group.unwrap_or_else(|| groups::split(&words, count));
        let (groups, max_edges) = ([all & !second, second], tree::MAX_EDGES);
        Ok(Self { game, objective, start, tiles, groups, words, values, max_edges })
    }

    /// The same proof, which splits a part whose tree may have more edges than this. For tests.
    pub fn with_max_edges(self, max_edges: usize) -> Self {
        Self { max_edges, ..self }
    }

    /// The tiles that a free cell may hold, in the order of their numbers.
    pub fn letters(&self) -> &[String] {
        self.tiles.letters()
    }

    /// The letters of the second group.
    pub fn second_group(&self) -> Letters {
        self.groups[1]
    }

    /// Every unit that has boards, but only the lowest of those that are rotations or mirrors.
    pub fn units(&self) -> Vec<Unit> {
        let all = (0..1_u32 << self.start.free.len()).map(|unit| unit as Unit);
        let is_lowest = |unit| self.tiles.symmetries.iter().all(|map| image_of(unit, map) >= unit);
        all.filter(|&unit| is_lowest(unit) && !self.whole(unit).choices.contains(&0)).collect()
    }

    /// The template with these letters on its free cells.
    pub fn board(&self, letters: &[u8], deadline: &Deadline) -> Result<Board> {
        let is_known = |&letter: &u8| usize::from(letter) < self.letters().len();
        if letters.len() != self.start.free.len() || !letters.iter().all(is_known) {
            return Err(Error::Invalid("the letters do not fit the template".into()));
        }
        let mut candidate = self.start.copy()?;
        candidate.fill(letters);
        candidate.to_board(deadline)
    }

    /// The part that is all of `unit`.
    pub fn whole(&self, unit: Unit) -> Part {
        let group = |cell| self.groups[usize::from(unit >> cell & 1)];
        Part { unit, choices: (0..self.start.free.len()).map(group).collect() }
    }

    /// The halves in which `part` is done, if it is too large. For benchmarks to take samples.
    pub fn halves(&self, part: &Part, deadline: &Deadline) -> Result<Option<[Part; 2]>> {
        Ok(match self.plan(part, Scale::new(&self.values, 0), deadline)? {
            Plan::Halves(halves) => Some(halves),
            Plan::Whole(..) => None,
        })
    }

    /// The boards of `part` that meet `goal`, but for rotations and mirrors. Once they are more
    /// than [`MAX_RESULTS`], no more of that value are added.
    pub fn run(&self, part: &Part, goal: Goal, deadline: &Deadline) -> Result<Vec<Filling>> {
        let (mut harvest, mut candidate) = (Harvest::new(goal), self.start.copy()?);
        let keeps_unit = |map: &&Vec<usize>| image_of(part.unit, map) == part.unit;
        let symmetries: Vec<_> = self.tiles.symmetries.iter().filter(keeps_unit).collect();
        let scale = Scale::new(&self.values, harvest.mark);
        Workspace::with(|workspace| {
            self.search(part, scale, scale.steps(harvest.mark), deadline, |letters| {
                if symmetries.iter().all(|map| map.iter().map(|&from| &letters[from]).ge(letters)) {
                    deadline.poll(256)?;
                    candidate.fill(letters);
                    let totals = self.game.totals(&candidate.board, workspace, deadline)?;
                    if harvest.offer((self.objective)(&totals), letters).is_break() {
                        return Ok(Break(()));
                    }
                }
                Ok(match scale.steps(harvest.mark) {
                    Weight::MAX => Break(()),
                    steps => Continue(steps),
                })
            })
        })?;
        match scale.steps(harvest.mark) {
            // The mark has outgrown the scale, and a new start takes longer steps.
            Weight::MAX => self.run(part, Goal::Best(harvest.found[0].0), deadline),
            _ => Ok(harvest.found),
        }
    }

    /// Visits each filling of `part` whose bound reaches `mark`.
    fn search(
        &self,
        part: &Part,
        scale: Scale,
        mut mark: Weight,
        deadline: &Deadline,
        mut visit: impl search::Visit,
    ) -> Result<()> {
        let heaviest = scale.steps(self.values.iter().copied().fold(0, u64::max));
        let mut parts = vec![part.clone()];
        while let Some(part) = parts.pop() {
            let (patterns, loads) = match self.plan(&part, scale, deadline)? {
                Plan::Whole(patterns, loads) => (patterns, loads),
                Plan::Halves(halves) => {
                    parts.extend(halves);
                    continue;
                }
            };
            let layout = &Layout::new(&part.choices, &loads.by_cell, heaviest);
            // Narrow terms take half the memory, and sort faster.
            let tree = if layout.width() < u64::BITS {
                filing::file(patterns.terms::<u64>(layout, &loads, deadline)?, layout, deadline)
            } else {
                filing::file(patterns.terms::<u128>(layout, &loads, deadline)?, layout, deadline)
            }?;
            match search::search(tree, layout, mark, deadline, &mut visit)? {
                Continue(raised) => mark = raised,
                Break(()) => break,
            }
        }
        Ok(())
    }

    /// A part that is too large is halved at the busiest of the cells with the most letters.
    fn plan(&self, part: &Part, scale: Scale, deadline: &Deadline) -> Result<Plan<'_>> {
        let (choices, weight) = (&part.choices, |length: usize| scale.steps(self.values[length]));
        let patterns = Patterns::new(&self.words, weight, &self.tiles, choices, deadline)?;
        let loads = patterns.loads(self.max_edges, deadline)?;
        if loads.edges <= self.max_edges {
            return Ok(Plan::Whole(patterns, loads));
        }
        let cells = (0..choices.len()).filter(|&cell| choices[cell].count_ones() > 1);
        let cell = cells.max_by_key(|&cell| (choices[cell].count_ones(), loads.by_cell[cell]));
        let Some(cell) = cell else {
            let loads = patterns.loads(usize::MAX, deadline)?;
            return Ok(Plan::Whole(patterns, loads));
        };
        Ok(Plan::Halves(groups::halves(choices[cell]).map(|letters| {
            let mut half = part.clone();
            half.choices[cell] = letters;
            half
        })))
    }
}

/// `unit` after a symmetry, which gives for each free cell the one that it comes from.
fn image_of(unit: Unit, map: &[usize]) -> Unit {
    map.iter().enumerate().map(|(cell, &from)| (unit >> from & 1) << cell).sum()
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        return Err(Error::Invalid(format!("a proof takes up to {limit} {what}, not {count}")));
    }
    Ok(())
}
