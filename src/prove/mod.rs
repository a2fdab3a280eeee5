//! Proving which boards are best, by branch and bound over all the ways to fill a template.
//!
//! The letters are split into two groups, and a *unit* gives each free cell one of them. Units are
//! independent, so any thread, process or machine can do one.

mod groups;
mod search;
mod terms;
mod tiles;
mod tree;

use std::ops::ControlFlow::{Break, Continue};

use crate::generate::{Candidate, Objective, Template};
use crate::solve::{Totals, Workspace};
use crate::{Board, Deadline, Error, Game, Result};
use terms::{Layout, Patterns};
use tiles::Tiles;
use tree::Tree;

/// The most free cells, which a term has room for.
const MAX_FREE_CELLS: usize = 16;
/// The most cells in all, which the mask of a path has room for.
const MAX_CELLS: usize = 32;
/// The most letters, which a field of a term has room for.
const MAX_LETTERS: usize = 63;
/// The most boards that a proof gives.
pub const MAX_RESULTS: usize = 100_000;
/// A unit with more terms is done in parts, to stay within about 1.2 GB.
const MAX_TERMS: usize = 1 << 25;

/// A set of letters, with a bit for each.
pub type Letters = u64;

/// A bit for each free cell, set if it has the second group of letters.
pub type Unit = u16;

/// The value of a board, and the letter on each of its free cells.
pub type Filling = (u64, Vec<u8>);

/// Which boards of a unit to keep.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// All that have at least this value.
    AtLeast(u64),
    /// Those that tie for the unit's best, if that is at least this value.
    Best(u64),
}

/// One question, made ready for its units to be run.
pub struct Proof {
    game: Game,
    objective: Objective,
    start: Candidate,
    tiles: Tiles,
    groups: [Letters; 2],
    patterns: Patterns,
    /// The bounds count in so many points, rounded up, so that any points fit in a term.
    scale: u64,
    max_terms: usize,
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
        let most = words.iter().map(|word| value(word.length)).max().unwrap_or(0);
        let scale = most.div_ceil(terms::MAX_WEIGHT).max(1);
        let all = (1 << tiles.letters().len()) - 1;
        let second =
            all & second_group.unwrap_or_else(|| groups::split(&words, tiles.letters().len()));
        let weight = |length| value(length).div_ceil(scale) as u32;
        let patterns = Patterns::new(&words, &tiles, second, weight, deadline)?;
        let groups = [all & !second, second];
        Ok(Self { game, objective, start, tiles, groups, patterns, scale, max_terms: MAX_TERMS })
    }

    /// The same proof, which splits a unit at so many terms. For tests.
    pub fn with_max_terms(self, max_terms: usize) -> Self {
        Self { max_terms, ..self }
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
        all.filter(|&unit| is_lowest(unit) && !self.choices(unit).contains(&0)).collect()
    }

    /// The template with these letters on its free cells.
    pub fn board(&self, letters: &[u8], deadline: &Deadline) -> Result<Board> {
        let is_known = |&letter: &u8| usize::from(letter) < self.letters().len();
        if letters.len() != self.start.free.len() || !letters.iter().all(is_known) {
            return Err(Error::Invalid("the letters do not fit the template".into()));
        }
        let mut candidate = self.start.clone();
        candidate.fill(letters);
        candidate.to_board(deadline)
    }

    /// The boards of `unit` that meet `goal`, but for rotations and mirrors. Once they are more
    /// than [`MAX_RESULTS`], no more of that value are added.
    pub fn run(&self, unit: Unit, goal: Goal, deadline: &Deadline) -> Result<Vec<Filling>> {
        let (Goal::AtLeast(mut mark) | Goal::Best(mut mark)) = goal;
        let (mut found, mut candidate) = (Vec::<Filling>::new(), self.start.clone());
        let keeps_unit = |map: &&Vec<usize>| image_of(unit, map) == unit;
        let own_symmetries: Vec<_> = self.tiles.symmetries.iter().filter(keeps_unit).collect();
        let scaled = |mark: u64| u32::try_from(mark.div_ceil(self.scale)).unwrap_or(u32::MAX);
        let first_mark = scaled(mark);
        Workspace::with(|workspace| {
            self.search(self.choices(unit), first_mark, deadline, |letters| {
                let is_lowest =
                    |map: &&Vec<usize>| map.iter().map(|&from| &letters[from]).ge(letters);
                if own_symmetries.iter().all(is_lowest) {
                    deadline.poll(256)?;
                    candidate.fill(letters);
                    let value = (self.objective)(&self.game.totals(
                        &candidate.board,
                        workspace,
                        deadline,
                    )?);
                    if let Goal::Best(_) = goal
                        && value >= mark
                    {
                        if found.first().is_some_and(|&(best, _)| best < value) {
                            found.clear();
                        }
                        mark = value;
                    }
                    found.extend((value >= mark).then(|| (value, letters.to_vec())));
                    match goal {
                        _ if found.len() <= MAX_RESULTS => {}
                        Goal::AtLeast(_) => return Ok(Break(())),
                        Goal::Best(_) => mark = found[0].0 + 1,
                    }
                }
                Ok(Continue(scaled(mark)))
            })
        })?;
        Ok(found)
    }

    /// The letters that each free cell may hold in `unit`.
    fn choices(&self, unit: Unit) -> Vec<Letters> {
        (0..self.start.free.len()).map(|cell| self.groups[usize::from(unit >> cell & 1)]).collect()
    }

    /// Visits each filling from `choices` whose bound reaches `mark`.
    fn search(
        &self,
        choices: Vec<Letters>,
        mut mark: u32,
        deadline: &Deadline,
        mut visit: impl search::Visit,
    ) -> Result<()> {
        let mut parts = vec![choices];
        while let Some(choices) = parts.pop() {
            let layout =
                Layout::new(&choices, self.patterns.loads(&self.tiles, &choices, deadline)?);
            let halves = layout.halves(&choices);
            let limit = if halves.is_some() { self.max_terms } else { usize::MAX };
            let Some(terms) =
                self.patterns.terms(&self.tiles, &choices, &layout, limit, deadline)?
            else {
                parts.extend(halves.into_iter().flatten());
                continue;
            };
            let tree = Tree::new(terms, &layout, deadline)?;
            match search::search(&tree, &layout, mark, deadline, &mut visit)? {
                Continue(raised) => mark = raised,
                Break(()) => break,
            }
        }
        Ok(())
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
