//! The best-scoring path for one word, by branch and bound.
//!
//! A path is worth a sum times a factor, so neither the best sum nor the best factor alone tells
//! the best way on. Each place in the lattice keeps every (sum, factor) that no other beats in
//! both. With reuse that bound is exact, and the search never turns back.

use std::cmp::Reverse;

use super::Tracer;
use super::graph::{Slot, SlotSet};
use super::sweep::Lattice;
use crate::rules::PathScore;
use crate::{Error, Result};

/// The most pairs that the bounds may hold: 256 MB.
const MAX_BOUNDS: usize = 1 << 24;

/// For each slot of one layer, the unbeaten worths of the rest of the word, that slot included.
#[derive(Default)]
struct Bounds {
    worths: Vec<PathScore>,
    ends: Vec<u32>,
}

impl Bounds {
    fn at(&self, index: usize) -> &[PathScore] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.worths[start as usize..self.ends[index] as usize]
    }
}

/// A step still to try.
struct Step {
    position: usize,
    slot: Slot,
    /// Of the path before this step.
    worth: PathScore,
    bound: u64,
}

impl Tracer<'_> {
    /// The best path and its worth, given any path to start from.
    pub(super) fn improve(
        &mut self,
        mut best: Vec<Slot>,
        lattice: &Lattice,
        reuse: bool,
        cells: &[PathScore],
    ) -> Result<(Vec<Slot>, u64)> {
        let graph = self.graph;
        let worth_of = |slot| {
            graph.cell_starting_at(slot).map_or(PathScore::NOTHING, |cell| cells[cell as usize])
        };
        let bounds = self.bounds(lattice, worth_of)?;
        let unlimited = PathScore { sum: u64::MAX, factor: u64::MAX };
        let cap = if reuse { unlimited } else { self.cap(lattice, worth_of)? };
        let step = |position: usize, slot, worth: PathScore| {
            let index = lattice[position].binary_search(&slot).ok()?;
            let whole = bounds[position].at(index).iter().map(|&rest| worth.and(rest));
            let capped = whole
                .map(|w| PathScore { sum: w.sum.min(cap.sum), factor: w.factor.min(cap.factor) });
            Some(Step { position, slot, worth, bound: capped.map(PathScore::total).max()? })
        };

        let mut most =
            best.iter().fold(PathScore::NOTHING, |worth, &slot| worth.and(worth_of(slot))).total();
        let starts = lattice[0].iter().filter_map(|&slot| step(0, slot, PathScore::NOTHING));
        let mut pending: Vec<Step> = starts.filter(|start| start.bound > most).collect();
        pending.sort_by_key(|step| step.bound);
        let mut path = Vec::new();
        while let Some(Step { position, slot, worth, bound }) = pending.pop() {
            self.deadline.poll(32)?;
            if bound <= most {
                continue;
            }
            path.drain(position..).for_each(|slot| self.used.remove(slot));
            path.push(slot);
            if !reuse {
                self.used.insert(slot);
            }
            let worth = worth.and(worth_of(slot));
            if path.len() == lattice.len() {
                (most, best) = (worth.total(), path.clone());
                continue;
            }
            let (steps, before) = (graph.steps(slot, true), pending.len());
            let free = steps.iter().filter(|&&near| !self.used.contains(near));
            pending.extend(free.filter_map(|&near| step(position + 1, near, worth)));
            pending[before..].sort_by_key(|step| step.bound);
        }
        path.into_iter().for_each(|slot| self.used.remove(slot));
        Ok((best, most))
    }

    fn bounds(
        &self,
        lattice: &Lattice,
        worth_of: impl Fn(Slot) -> PathScore,
    ) -> Result<Vec<Bounds>> {
        let mut all: Vec<Bounds> = Vec::with_capacity(lattice.len());
        let (mut rests, mut size) = (Vec::new(), 0);
        for (position, layer) in lattice.iter().enumerate().rev() {
            let mut bounds = Bounds::default();
            for &slot in layer {
                match all.last() {
                    None => rests.push(PathScore::NOTHING),
                    Some(later) => {
                        let steps = self.graph.steps(slot, true);
                        let next = steps
                            .iter()
                            .filter_map(|near| lattice[position + 1].binary_search(near).ok());
                        rests.extend(next.flat_map(|index| later.at(index)));
                    }
                }
                self.deadline.poll(32 + 4 * rests.len())?;
                rests.sort_unstable_by_key(|worth| Reverse((worth.factor, worth.sum)));
                rests.dedup_by(|worth, kept| worth.sum <= kept.sum);
                size += rests.len();
                if size > MAX_BOUNDS {
                    return Err(Error::TooManyPlaces(self.word.len()));
                }
                bounds.worths.extend(rests.drain(..).map(|rest| rest.and(worth_of(slot))));
                bounds.ends.push(bounds.worths.len() as u32);
            }
            all.push(bounds);
        }
        all.reverse();
        Ok(all)
    }

    /// What no path without reuse can pass: the largest sums and factors of distinct slots.
    fn cap(&self, lattice: &Lattice, worth_of: impl Fn(Slot) -> PathScore) -> Result<PathScore> {
        let mut seen = SlotSet::new(self.graph.slot_count());
        // Each position has at least its layer's least sum; only distinct slots can add to that.
        let (mut cap, mut extras, mut factors) = (PathScore::NOTHING, Vec::new(), Vec::new());
        let least_of =
            |layer: &[Slot]| layer.iter().map(|&slot| worth_of(slot).sum).min().unwrap_or(0);
        let mut layers: Vec<_> = lattice.iter().map(|layer| (least_of(layer), layer)).collect();
        // A slot's extra is largest over the least base, so that layer must meet it first.
        layers.sort_by_key(|&(least, _)| least);
        for (least, layer) in layers {
            self.deadline.poll(16 * layer.len())?;
            cap.sum = cap.sum.saturating_add(least);
            for worth in layer.iter().filter(|&&slot| seen.insert(slot)).map(|&slot| worth_of(slot))
            {
                extras.push(Reverse(worth.sum - least));
                factors.push(Reverse(worth.factor));
            }
        }
        extras.sort_unstable();
        factors.sort_unstable();
        let largest = extras.into_iter().zip(factors).take(lattice.len());
        Ok(largest
            .fold(cap, |cap, (Reverse(sum), Reverse(factor))| cap.and(PathScore { sum, factor })))
    }
}
