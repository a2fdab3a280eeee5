//! The best-scoring path for one word, by branch and bound.
//!
//! A path scores a sum times a factor, so neither the best sum nor the best factor alone tells
//! the best way on. Each place in the lattice keeps every (sum, factor) that no other beats in
//! both. With reuse that bound is exact, and the search never turns back.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::Tracer;
use super::graph::{Direction, Slot};
use super::sweep::Lattice;
use crate::rules::PathScore;
use crate::{Error, Faces, Result, Reuse, memory};

/// The most pairs that the bounds may hold: 256 MB.
const MAX_BOUNDS: usize = 1 << 24;

/// For each slot of one layer, the Pareto-best scores of the rest of the word, that slot included.
#[derive(Default)]
struct Bounds {
    scores: Vec<PathScore>,
    ends: Vec<u32>,
}

impl Bounds {
    fn at(&self, index: usize) -> &[PathScore] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.scores[start as usize..self.ends[index] as usize]
    }
}

/// A step still to try.
struct Pending {
    position: usize,
    slot: Slot,
    /// Of the path before this step.
    score: PathScore,
    bound: u64,
}

impl Tracer<'_> {
    /// The best path, given any path to start from.
    pub(super) fn improve(
        &mut self,
        mut best: Vec<Slot>,
        lattice: &Lattice,
        faces: &Faces,
    ) -> Result<Vec<Slot>> {
        let graph = self.graph;
        let score_of =
            |slot| graph.face_starting_at(slot).map_or(PathScore::ZERO, |face| faces.score(face));
        let bounds = self.bounds(lattice, score_of)?;
        let unlimited = PathScore { sum: u64::MAX, factor: u64::MAX };
        let cap =
            if self.reuse == Reuse::Allowed { unlimited } else { self.cap(lattice, score_of)? };
        let step = |position: usize, slot, score: PathScore| {
            let index = lattice[position].binary_search(&slot).ok()?;
            let whole = bounds[position].at(index).iter().map(|&rest| score.and(rest));
            let capped = whole
                .map(|w| PathScore { sum: w.sum.min(cap.sum), factor: w.factor.min(cap.factor) });
            Some(Pending { position, slot, score, bound: capped.map(PathScore::total).max()? })
        };

        let mut most =
            best.iter().fold(PathScore::ZERO, |score, &slot| score.and(score_of(slot))).total();
        let starts = lattice[0].iter().filter_map(|&slot| step(0, slot, PathScore::ZERO));
        let mut pending =
            memory::collect(starts.filter(|start| start.bound > most).map(Result::Ok))?;
        pending.sort_unstable_by_key(|step| (step.bound, step.slot));
        let mut path = Vec::new();
        while let Some(Pending { position, slot, score, bound }) = pending.pop() {
            self.deadline.poll(32)?;
            if bound <= most {
                continue;
            }
            path.drain(position..).for_each(|slot| self.set_used(slot, false));
            path.push(slot);
            self.set_used(slot, true);
            let score = score.and(score_of(slot));
            if path.len() == lattice.len() {
                most = score.total();
                best = path.clone();
                continue;
            }
            let steps = self.steps(slot, Direction::Forward);
            let before = pending.len();
            let free = steps.filter(|&near| !self.is_used(near));
            pending.extend(free.filter_map(|near| step(position + 1, near, score)));
            pending[before..].sort_by_key(|step| step.bound);
        }
        path.into_iter().for_each(|slot| self.set_used(slot, false));
        Ok(best)
    }

    fn bounds(
        &self,
        lattice: &Lattice,
        score_of: impl Fn(Slot) -> PathScore,
    ) -> Result<Vec<Bounds>> {
        let mut all: Vec<Bounds> = Vec::with_capacity(lattice.len());
        let mut rests = Vec::new();
        let mut size = 0;
        for (position, layer) in lattice.iter().enumerate().rev() {
            let mut bounds = Bounds::default();
            for &slot in layer {
                match all.last() {
                    None => rests.push(PathScore::ZERO),
                    Some(later) => {
                        let steps = self.steps(slot, Direction::Forward);
                        let next = steps
                            .filter_map(|near| lattice[position + 1].binary_search(&near).ok());
                        rests.extend(next.flat_map(|index| later.at(index)));
                    }
                }
                self.deadline.poll(32 + 4 * rests.len())?;
                rests.sort_unstable_by_key(|score| Reverse((score.factor, score.sum)));
                rests.dedup_by(|score, kept| score.sum <= kept.sum);
                size += rests.len();
                if size > MAX_BOUNDS {
                    return Err(Error::TooManyPlaces(self.word.len()));
                }
                memory::grow(&mut bounds.scores, rests.len())?;
                bounds.scores.extend(rests.drain(..).map(|rest| rest.and(score_of(slot))));
                memory::push(&mut bounds.ends, bounds.scores.len() as u32)?;
            }
            all.push(bounds);
        }
        all.reverse();
        Ok(all)
    }

    /// An upper bound for any path without reuse: the largest sums and factors of distinct slots.
    fn cap(&self, lattice: &Lattice, score_of: impl Fn(Slot) -> PathScore) -> Result<PathScore> {
        let mut seen = FixedBitSet::with_capacity(self.graph.slot_count());
        // Each position has at least its layer's least sum; only distinct slots can add to that.
        let mut cap = PathScore::ZERO;
        let mut extras = Vec::new();
        let mut factors = Vec::new();
        let least_of =
            |layer: &[Slot]| layer.iter().map(|&slot| score_of(slot).sum).min().unwrap_or(0);
        let mut layers: Vec<_> = lattice.iter().map(|layer| (least_of(layer), layer)).collect();
        // A slot's extra is largest over the least base, so that layer must meet it first.
        layers.sort_by_key(|&(least, _)| least);
        for (least, layer) in layers {
            self.deadline.poll(16 * layer.len())?;
            memory::grow(&mut extras, layer.len())?;
            memory::grow(&mut factors, layer.len())?;
            cap.sum = cap.sum.saturating_add(least);
            for score in layer.iter().filter(|&&slot| !seen.put(slot)).map(|&slot| score_of(slot)) {
                extras.push(Reverse(score.sum - least));
                factors.push(Reverse(score.factor));
            }
        }
        extras.sort_unstable();
        factors.sort_unstable();
        let largest = extras.into_iter().zip(factors).take(lattice.len());
        Ok(largest
            .fold(cap, |cap, (Reverse(sum), Reverse(factor))| cap.and(PathScore { sum, factor })))
    }
}
