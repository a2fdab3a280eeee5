//! Backtracking for one word, with an explicit stack.
//!
//! A wrong early step can trap a search in a huge subtree, so the search restarts: each attempt
//! has a budget, and the next has a larger one and another plan. Any attempt that ends is exact.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::Tracer;
use super::graph::{Direction, Slot};
use super::sweep::Lattice;
use crate::{Result, memory};

/// Steps still to try, each with the number of characters that were placed before it.
type Pending = Vec<(usize, Slot)>;

pub(super) enum Outcome {
    Found(Vec<Slot>),
    Impossible,
    GaveUp,
}

/// How one attempt searches.
#[derive(Clone, Copy, Default)]
struct Plan<'a> {
    /// The positions to fill, in turn. They may be just some of the word's.
    order: &'a [usize],
    /// How many slots the attempt may look at.
    budget: usize,
    lattice: Option<&'a Lattice>,
    /// Warnsdorff's rule, which tends to leave no tile cut off.
    fewest_exits_first: bool,
    /// After each step, check that the rest of the word still has room.
    look_ahead: bool,
    /// Unless 0, shuffles the steps that are otherwise equal.
    salt: u32,
}

impl Tracer<'_> {
    /// Plain backtracking, which settles nearly every real word in a few steps from each start.
    pub(super) fn try_quickly(&mut self, order: &[usize]) -> Result<Outcome> {
        let starts = self.graph.slots_for(self.word[order[0]]);
        let budget = self.first_budget(self.graph.count(self.word[order[0]]));
        let plan = Plan { order, budget, ..Plan::default() };
        self.attempt(starts.into_iter().flatten().map(|&slot| slot as Slot), plan)
    }

    /// The exact answer without reuse, for a word that [`Self::try_quickly`] gave up on.
    pub(super) fn try_hard(&mut self, order: &[usize]) -> Result<Option<Vec<Slot>>> {
        if !self.has_enough_letters()? || self.has_impossible_part()? {
            return Ok(None);
        }
        let lattice = self.lattice(order)?;
        let mut starts = match &lattice {
            Some(lattice) => memory::list(lattice[order[0]].iter().copied())?,
            None => self.candidates(order[0])?,
        };
        for some in starts.chunks_mut(1 << 14) {
            self.deadline.poll(64 * some.len())?;
            some.sort_by_cached_key(|&slot| self.exits(slot, Direction::Forward));
        }
        self.search(order, &starts, lattice.as_ref())
    }

    /// A path without reuse that has position `order[0]` on one of `starts`.
    pub(super) fn search(
        &mut self,
        order: &[usize],
        starts: &[Slot],
        lattice: Option<&Lattice>,
    ) -> Result<Option<Vec<Slot>>> {
        let budget = self.first_budget(starts.len());
        let mut plan = Plan { order, budget, lattice, ..Plan::default() };
        let mut first = 0;
        loop {
            let round = plan.salt;
            (plan.fewest_exits_first, plan.look_ahead) = (round % 4 < 2, round % 2 == 1);
            let starts_in_turn = starts[first..].iter().chain(&starts[..first]).copied();
            match self.attempt(starts_in_turn, plan)? {
                Outcome::Found(path) => return Ok(Some(path)),
                Outcome::Impossible => return Ok(None),
                Outcome::GaveUp => plan.salt += 1,
            }
            plan.budget = plan.budget.saturating_add(plan.budget / 4);
            first =
                if round.is_multiple_of(3) { 0 } else { scramble(round) as usize % starts.len() };
        }
    }

    fn first_budget(&self, starts: usize) -> usize {
        256 + 16 * starts + 8 * self.word.len()
    }

    fn has_enough_letters(&self) -> Result<bool> {
        let mut needed = BTreeMap::new();
        for &c in &self.word {
            self.deadline.poll(4)?;
            *needed.entry(c).or_insert(0_usize) += 1;
        }
        let lacking =
            |(c, count): (char, usize)| count.saturating_sub(self.graph.slots_for(c)[0].len());
        Ok(needed.into_iter().map(lacking).sum::<usize>() <= self.graph.blanks.len())
    }

    /// Whether the few characters around one of the rarest cannot be traced even on their own, as
    /// when the word must pass through a dead end. A search of the whole word may get there last.
    fn has_impossible_part(&mut self) -> Result<bool> {
        let mut rarest =
            memory::list(self.word.iter().map(|&c| self.graph.count(c)).zip(0..self.word.len()))?;
        rarest.sort_unstable();
        for &(_, centre) in rarest.iter().take(8) {
            let outward =
                (1..=3).flat_map(|by| [centre.checked_sub(by), Some(centre + by)]).flatten();
            let part: Vec<_> =
                [centre].into_iter().chain(outward).filter(|&at| at < self.word.len()).collect();
            if matches!(self.try_quickly(&part)?, Outcome::Impossible) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// One depth-first search, with the plan's first position on each of `starts` in turn.
    fn attempt(&mut self, mut starts: impl Iterator<Item = Slot>, plan: Plan) -> Result<Outcome> {
        let order = plan.order;
        let mut path = memory::filled(0, self.word.len())?;
        let mut pending: Pending = Vec::new();
        let (mut placed, mut work) = (0, 0);
        let outcome = loop {
            let Some((depth, slot)) = pending.pop().or_else(|| Some((0, starts.next()?))) else {
                break Outcome::Impossible;
            };
            self.deadline.poll(16)?;
            work += 1;
            if work > plan.budget {
                break Outcome::GaveUp;
            }
            order[depth..placed].iter().for_each(|&position| self.set_used(path[position], false));
            placed = depth;
            if !self.fits(order[depth], slot) {
                continue;
            }
            path[order[depth]] = slot;
            placed += 1;
            self.set_used(slot, true);
            if placed == order.len() {
                break Outcome::Found(memory::list(path.iter().copied())?);
            }
            if plan.look_ahead && !self.has_room(&order[..placed], &path, &mut work)? {
                continue;
            }
            self.add_steps(&mut pending, placed, &path, plan)?;
        };
        order[..placed].iter().for_each(|&position| self.set_used(path[position], false));
        Ok(outcome)
    }

    /// Adds the steps that can follow `depth` placed characters, with the one to try first on top.
    fn add_steps(
        &self,
        pending: &mut Pending,
        depth: usize,
        path: &[Slot],
        plan: Plan,
    ) -> Result<()> {
        let position = plan.order[depth];
        let direction = Direction::of(plan.order[0], position);
        let from = path[if direction == Direction::Forward { position - 1 } else { position + 1 }];
        let allowed =
            |slot: &Slot| plan.lattice.is_none_or(|all| all[position].binary_search(slot).is_ok());
        let (steps, before) = (self.steps(from, direction), pending.len());
        let mut fitting = steps.rev().filter(|slot| self.fits(position, *slot) && allowed(slot));
        fitting.try_for_each(|slot| memory::push(pending, (depth, slot)))?;
        let new = &mut pending[before..];
        if plan.salt != 0 {
            new.sort_by_key(|&(_, slot)| {
                scramble(slot as u32 ^ scramble(plan.salt ^ scramble(from as u32)))
            });
        }
        if plan.fewest_exits_first {
            new.sort_by_cached_key(|&(_, slot)| Reverse(self.exits(slot, direction)));
        }
        Ok(())
    }

    /// How many free slots next to `slot` have some character of the word.
    fn exits(&self, slot: Slot, direction: Direction) -> usize {
        let is_useful = |near| self.word.iter().take(64).any(|&c| self.graph.shows(near, c));
        let steps = self.steps(slot, direction);
        steps.filter(|&near| !self.is_used(near) && is_useful(near)).count()
    }

    /// Whether both ends of the word can be reached, over as many free slots as they need. Even
    /// and odd positions are also counted apart: with four neighbours, they lie on opposite
    /// colours of a chessboard.
    fn has_room(&mut self, placed: &[usize], path: &[Slot], work: &mut usize) -> Result<bool> {
        let low = placed.iter().copied().min().unwrap_or(0);
        let (high, last) = (low + placed.len() - 1, path.len() - 1);
        // For even positions, odd positions and all: the slots reached, less the positions.
        let mut groups =
            [(); 3].map(|()| (FixedBitSet::with_capacity(self.graph.slot_count()), 0_isize));
        *work += placed.len() / 16 + self.graph.slot_count() / 1024;
        for (from, to) in [(low, 0), (high, last)] {
            let end = self.sweep(vec![path[from]], (from, to), |position, layer| {
                *work += layer.len();
                for group in [position % 2, 2] {
                    let (reached, spare) = &mut groups[group];
                    *spare += layer.iter().filter(|&&slot| !reached.put(slot)).count() as isize - 1;
                }
            })?;
            if end.is_empty() {
                return Ok(false);
            }
        }
        Ok(groups.iter().all(|&(_, spare)| spare >= 0))
    }
}

/// A fixed, well-mixed permutation of the 32-bit numbers.
fn scramble(number: u32) -> u32 {
    let mixed = (number ^ number >> 16).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) ^ mixed >> 13
}
