//! The terms of a unit, filed in a tree by the next letter that each needs.
//!
//! A cell holds one letter. So the bound of a node is the weight of the terms that end there plus,
//! for each cell, the largest bound among that cell's children.

use std::ops::Range;

use super::MAX_FREE_CELLS;
use super::terms::{Layout, Term, weight};
use crate::{Deadline, Error, Result, memory};

/// So few terms are not filed any further. Each is then a child of its own.
const LEAF_TERMS: usize = 16;
/// Marks the `count` of an edge that leads to terms.
const LEAF: u16 = 1 << 15;
/// Long passes over the terms look at the deadline after so many.
const CHUNK: usize = 1 << 14;
/// A counting sort reads so many slots before it writes, so that no read waits for a write's address.
const GROUP: usize = 8;

/// The way into a node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub bound: u32,
    /// The first of the node's edges, or of a leaf's terms.
    first: u32,
    count: u16,
    pub slot: u16,
}

pub struct Tree<'a> {
    layout: &'a Layout,
    terms: Vec<Term>,
    edges: Vec<Edge>,
    pub root: Edge,
}

impl<'a> Tree<'a> {
    pub fn new(terms: Vec<Term>, layout: &'a Layout, deadline: &Deadline) -> Result<Self> {
        // A term has at most one edge for each cell and one more, and their numbers have 32 bits.
        if terms.len() > u32::MAX as usize / (MAX_FREE_CELLS + 1) {
            return Err(Error::OutOfMemory);
        }
        let count = terms.len();
        memory::ensure(count * (size_of::<Term>() + 2))?;
        let mut builder = Builder {
            layout,
            deadline,
            terms,
            edges: Vec::new(),
            dealt: vec![0; count],
            slots: vec![0; count],
            tally: vec![0; layout.letters.len() + 1],
        };
        let root = builder.build(0..count, 0, 0)?;
        Ok(Self { layout, terms: builder.terms, edges: builder.edges, root })
    }

    /// Visits the edges that leave the node behind `edge`, whose letters before place `from` are met.
    #[inline(always)]
    pub fn children(&self, edge: Edge, from: usize, mut visit: impl FnMut(Edge)) {
        let (first, count) = (edge.first, usize::from(edge.count & !LEAF));
        if edge.count & LEAF == 0 {
            return self.edges[first as usize..][..count].iter().copied().for_each(visit);
        }
        for (first, &term) in (first..).zip(&self.terms[first as usize..][..count]) {
            let slot = self.layout.next(term, from).1 as u16;
            visit(Edge { bound: weight(term), first, count: LEAF | 1, slot });
        }
    }
}

struct Builder<'a> {
    layout: &'a Layout,
    deadline: &'a Deadline<'a>,
    terms: Vec<Term>,
    edges: Vec<Edge>,
    /// Room for a counting sort: the terms in their new order, and the slot of each.
    dealt: Vec<Term>,
    slots: Vec<u16>,
    /// By slot. All zero between two uses.
    tally: Vec<u32>,
}

impl Builder<'_> {
    /// The edge by `slot` to the terms in `range`, which agree before place `from`.
    #[inline(always)]
    fn build(&mut self, range: Range<usize>, from: usize, slot: u16) -> Result<Edge> {
        let (first, count) = (range.start as u32, range.len());
        if from > self.layout.order.len() {
            let weights = self.terms[range].iter().map(|&term| weight(term));
            Ok(Edge { bound: weights.fold(0, u32::saturating_add), first, count: LEAF, slot })
        } else if count <= LEAF_TERMS {
            Ok(Edge {
                bound: self.leaf_bound(range, from),
                first,
                count: LEAF | count as u16,
                slot,
            })
        } else {
            self.branch(range, from, slot)
        }
    }

    #[inline(always)]
    fn leaf_bound(&mut self, range: Range<usize>, from: usize) -> u32 {
        let (terms, mut nexts) = (&self.terms[range], [(0, 0); LEAF_TERMS]);
        if let &[term] = terms {
            return weight(term);
        }
        let (nexts, mut most) = (&mut nexts[..terms.len()], [0; MAX_FREE_CELLS + 1]);
        for (&term, next) in terms.iter().zip(&mut *nexts) {
            let (place, slot) = self.layout.next(term, from);
            *next = (place as u16, slot as u16);
        }
        for (&term, &(place, slot)) in terms.iter().zip(&*nexts) {
            let (most, sum) = (&mut most[usize::from(place)], &mut self.tally[usize::from(slot)]);
            *sum += weight(term);
            *most = (*most).max(*sum);
        }
        nexts.iter().for_each(|&(_, slot)| self.tally[usize::from(slot)] = 0);
        most.iter().sum()
    }

    fn branch(&mut self, range: Range<usize>, from: usize, slot: u16) -> Result<Edge> {
        let first = self.edges.len();
        self.deal(range, from)?;
        let (children, mut most) = (first..self.edges.len(), [0; MAX_FREE_CELLS + 1]);
        for index in children.clone() {
            let Edge { bound: size, first: start, slot, .. } = self.edges[index];
            let place = self.layout.next(self.terms[start as usize], from).0;
            let child = self.build(start as usize..(start + size) as usize, place + 1, slot)?;
            (self.edges[index], most[place]) = (child, most[place].max(child.bound));
        }
        let bound = most.into_iter().fold(0, u32::saturating_add);
        Ok(Edge { bound, first: first as u32, count: children.len() as u16, slot })
    }

    /// Groups the terms in `range` by their next slot. Adds an edge for each group, which has its
    /// first term, and for now its size as its bound.
    fn deal(&mut self, range: Range<usize>, from: usize) -> Result<()> {
        let Self { layout, deadline, edges, .. } = self;
        let (terms, tally) = (&mut self.terms[range.clone()], &mut self.tally[..]);
        let (dealt, slots) = (&mut self.dealt[..terms.len()], &mut self.slots[..terms.len()]);
        for (terms, slots) in terms.chunks(CHUNK).zip(slots.chunks_mut(CHUNK)) {
            deadline.poll(4 * terms.len())?;
            for (&term, slot) in terms.iter().zip(&mut *slots) {
                *slot = layout.next(term, from).1 as u16;
            }
            let (groups, rest) = slots.as_chunks::<GROUP>();
            for &group in groups {
                group.into_iter().for_each(|slot| tally[usize::from(slot)] += 1);
            }
            rest.iter().for_each(|&slot| tally[usize::from(slot)] += 1);
        }
        let (first_edge, mut start) = (edges.len(), 0);
        memory::grow(edges, tally.len())?;
        for (slot, tally) in tally.iter_mut().enumerate().skip(layout.first_slots[from]) {
            if *tally > 0 {
                edges.push(Edge {
                    bound: *tally,
                    first: range.start as u32 + start,
                    count: 0,
                    slot: slot as u16,
                });
                (*tally, start) = (start, start + *tally);
            }
        }
        for (terms, slots) in terms.chunks(CHUNK).zip(slots.chunks(CHUNK)) {
            deadline.poll(4 * terms.len())?;
            let mut take = |slot: u16| {
                tally[usize::from(slot)] += 1;
                tally[usize::from(slot)] as usize - 1
            };
            let ((groups, rest), (slots, last_slots)) =
                (terms.as_chunks::<GROUP>(), slots.as_chunks::<GROUP>());
            for (group, slots) in groups.iter().zip(slots) {
                slots
                    .map(&mut take)
                    .into_iter()
                    .zip(group)
                    .for_each(|(to, &term)| dealt[to] = term);
            }
            rest.iter().zip(last_slots).for_each(|(&term, &slot)| dealt[take(slot)] = term);
        }
        edges[first_edge..].iter().for_each(|edge| tally[usize::from(edge.slot)] = 0);
        terms.copy_from_slice(dealt);
        Ok(())
    }
}
