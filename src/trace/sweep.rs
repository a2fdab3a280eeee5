//! The dynamic programme on any board: sweeps along the word, a set of slots at each position.

use super::Tracer;
use super::graph::{Direction, Slot};
use crate::{Result, memory};

/// The slots on which one position of the word can stand.
pub(super) type Layer = Vec<Slot>;

/// For each position, in order, the slots that lie on some whole path with reuse.
pub(super) type Lattice = Vec<Layer>;

/// The most slots that a lattice may hold: 128 MB.
const MAX_LATTICE: usize = 1 << 24;

/// Each position after `from` up to `to`, with the one before it.
fn walk(from: usize, to: usize) -> impl Iterator<Item = (usize, usize)> {
    let at = move |steps| if from < to { from + steps } else { from - steps };
    (0..from.abs_diff(to)).map(move |steps| (at(steps), at(steps + 1)))
}

impl Tracer<'_> {
    /// Every slot that fits `position`.
    pub(super) fn candidates(&self, position: usize) -> Result<Layer> {
        let slots = self.graph.slots_for(self.word[position]).into_iter().flatten();
        let mut layer = Vec::new();
        memory::grow(&mut layer, self.graph.count(self.word[position]))?;
        for slot in slots.map(|&slot| slot as Slot) {
            self.deadline.poll(4)?;
            layer.extend(self.fits(position, slot).then_some(slot));
        }
        Ok(layer)
    }

    /// The slots that fit position `to`, one step from `layer` at the next position `from`.
    fn step(&mut self, layer: &[Slot], from: usize, to: usize) -> Result<Layer> {
        let mut next = Vec::new();
        for &slot in layer {
            self.deadline.poll(8)?;
            memory::grow(&mut next, 8)?;
            for near in self.steps(slot, Direction::of(from, to)) {
                if self.fits(to, near) && !self.marked.put(near) {
                    next.push(near);
                }
            }
        }
        next.iter().for_each(|&slot| self.marked.remove(slot));
        Ok(next)
    }

    /// Steps `layer` from one position to another, and shows `visit` each layer on the way.
    pub(super) fn sweep(
        &mut self,
        mut layer: Layer,
        (from, to): (usize, usize),
        mut visit: impl FnMut(usize, &[Slot]),
    ) -> Result<Layer> {
        for (from, to) in walk(from, to) {
            layer = self.step(&layer, from, to)?;
            if layer.is_empty() {
                break;
            }
            visit(to, &layer);
        }
        Ok(layer)
    }

    /// The end of the word that `order` heads for first, and the other end.
    fn near_and_far(&self, order: &[usize]) -> (usize, usize) {
        let last = self.word.len() - 1;
        if order.get(1) > order.first() { (last, 0) } else { (0, last) }
    }

    /// With reuse: slots for the word's near end, and one for its far end that they lead to.
    pub(super) fn ends(&mut self, order: &[usize]) -> Result<Option<(Layer, Slot)>> {
        let (near, far) = self.near_and_far(order);
        let at_near = self.sweep(self.candidates(order[0])?, (order[0], near), |_, _| ())?;
        let at_far = self.sweep(memory::list(at_near.iter().copied())?, (near, far), |_, _| ())?;
        Ok(at_far.first().map(|&slot| (at_near, slot)))
    }

    /// A path with reuse, without keeping every layer: two sweeps that meet fix the middle of a
    /// stretch, and then each half is a stretch of its own.
    pub(super) fn path_with_reuse(&mut self, order: &[usize]) -> Result<Option<Vec<Slot>>> {
        let Some((at_near, at_far)) = self.ends(order)? else { return Ok(None) };
        let (near, far) = self.near_and_far(order);
        let mut path = memory::filled(at_far, self.word.len())?;
        let back = self.sweep(vec![at_far], (far, near), |_, _| ())?;
        path[near] = self.shared(&at_near, back)[0];
        let mut stretches = vec![(0_usize, path.len() - 1)];
        while let Some((low, high)) = stretches.pop() {
            let middle = low.midpoint(high);
            if middle > low {
                let ahead = self.sweep(vec![path[low]], (low, middle), |_, _| ())?;
                let behind = self.sweep(vec![path[high]], (high, middle), |_, _| ())?;
                path[middle] = self.shared(&ahead, behind)[0];
                stretches.extend([(low, middle), (middle, high)]);
            }
        }
        Ok(Some(path))
    }

    fn shared(&mut self, one: &[Slot], mut other: Layer) -> Layer {
        one.iter().for_each(|&slot| self.marked.insert(slot));
        other.retain(|&slot| self.marked.contains(slot));
        one.iter().for_each(|&slot| self.marked.remove(slot));
        other
    }

    /// The lattice of the word, with each layer sorted, or `None` if it is too large to keep.
    pub(super) fn lattice(&mut self, order: &[usize]) -> Result<Option<Lattice>> {
        let (near, far) = self.near_and_far(order);
        let mut layers: Vec<Option<Layer>> = memory::filled(None, self.word.len())?;
        layers[order[0]] = Some(self.candidates(order[0])?);
        let mut size = 0;
        for (from, to) in walk(order[0], near).chain(walk(near, far)).chain(walk(far, near)) {
            let mut layer = self.step(layers[from].as_deref().unwrap_or_default(), from, to)?;
            match &layers[to] {
                Some(earlier) => layer = self.shared(earlier, layer),
                None => size += layer.len(),
            }
            if size > MAX_LATTICE {
                return Ok(None);
            }
            layers[to] = Some(layer);
        }
        let sorted = layers.into_iter().flatten().map(|mut layer| {
            self.deadline.poll(4 * layer.len())?;
            layer.sort_unstable();
            Ok(layer)
        });
        memory::collect(sorted).map(Some)
    }
}
