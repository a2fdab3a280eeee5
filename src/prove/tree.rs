//! The terms of a unit, filed in a tree by the next letter that each needs.
//!
//! A cell holds one letter. So the bound of a node is the weight of the terms that end there plus,
//! for each cell, the largest bound among that cell's children.

use super::terms::{Layout, Term, need_the_same, shift, weight};
use crate::{Deadline, Error, Result, memory};

/// Fewer terms than this are sorted in one step, which cannot be interrupted.
const SORTED_AT_ONCE: usize = 1 << 16;

/// The way into a node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub bound: u32,
    /// The first of the node's edges. If it has none, its terms all need the same letters, and this
    /// is the first of them.
    first: u32,
    count: u16,
    pub slot: u16,
}

pub struct Tree<'a> {
    layout: &'a Layout,
    terms: Vec<Term>,
    edges: Vec<Edge>,
    /// `None` if there are no terms.
    pub root: Option<Edge>,
}

impl<'a> Tree<'a> {
    pub fn new(mut terms: Vec<Term>, layout: &'a Layout, deadline: &Deadline) -> Result<Self> {
        // A term has at most one edge for each cell and one more, and their numbers have 32 bits.
        if terms.len() > u32::MAX as usize / (super::MAX_FREE_CELLS + 1) {
            return Err(Error::OutOfMemory);
        }
        sort(&mut terms, 0, deadline)?;
        let mut tree = Self { layout, terms, edges: Vec::new(), root: None };
        if !tree.terms.is_empty() {
            tree.root = Some(tree.build(0..tree.terms.len(), 0, 0, &mut Vec::new(), deadline)?);
        }
        Ok(tree)
    }

    /// The edge by `slot` to the terms in `range`, which agree before place `from`.
    fn build(
        &mut self,
        range: std::ops::Range<usize>,
        from: usize,
        slot: usize,
        stack: &mut Vec<Edge>,
        deadline: &Deadline,
    ) -> Result<Edge> {
        deadline.poll(4)?;
        let (terms, slot) = (&self.terms[range.clone()], slot as u16);
        if need_the_same(terms[0], terms[terms.len() - 1]) {
            let bound = terms.iter().map(|&term| weight(term)).fold(0, u32::saturating_add);
            return Ok(Edge { bound, first: range.start as u32, count: 0, slot });
        }
        let (base, mut start) = (stack.len(), range.start);
        let (mut bound, mut last_place, mut most) = (0_u32, usize::MAX, 0);
        while start < range.end {
            let (place, child_slot) = self.layout.next(self.terms[start], from);
            let low = shift(place.min(self.layout.order.len() - 1));
            let last = self.terms[start] | ((1 << low) - 1);
            let end = start
                + self.terms[start..range.end].iter().take_while(|&&term| term <= last).count();
            let next = (place + 1).min(self.layout.order.len());
            let child = self.build(start..end, next, child_slot, stack, deadline)?;
            if place != last_place {
                (bound, last_place, most) = (bound.saturating_add(most), place, 0);
            }
            (most, start) = (most.max(child.bound), end);
            stack.push(child);
        }
        let (first, count) = (self.edges.len() as u32, stack.len() - base);
        memory::grow(&mut self.edges, count)?;
        self.edges.extend(stack.drain(base..));
        Ok(Edge { bound: bound.saturating_add(most), first, count: count as u16, slot })
    }

    /// Visits the edges that leave the node behind `edge`, whose letters before place `from` are met.
    #[inline(always)]
    pub fn children(&self, edge: Edge, from: usize, mut visit: impl FnMut(Edge)) {
        if edge.count == 0 {
            visit(Edge {
                slot: self.layout.next(self.terms[edge.first as usize], from).1 as u16,
                ..edge
            });
        } else {
            self.edges[edge.first as usize..][..edge.count.into()].iter().copied().for_each(visit);
        }
    }
}

/// Sorts `terms`, which agree before `place`, by their fields. Long runs are first dealt out by one.
fn sort(terms: &mut [Term], place: usize, deadline: &Deadline) -> Result<()> {
    if place == super::MAX_FREE_CELLS {
        return Ok(());
    } else if terms.len() < SORTED_AT_ONCE {
        terms.sort_unstable();
        return deadline.poll(16 * terms.len());
    }
    let field = |term: Term| (term >> shift(place)) as usize % 64;
    let (mut next, mut ends) = ([0; 64], [0; 64]);
    terms.iter().for_each(|&term| ends[field(term)] += 1);
    let mut total = 0;
    for (next, end) in next.iter_mut().zip(&mut ends) {
        (*next, total) = (total, total + *end);
        *end = total;
    }
    for value in 0..64 {
        let start = if value == 0 { 0 } else { ends[value - 1] };
        while next[value] < ends[value] {
            deadline.poll(ends[value] - next[value])?;
            // Each swap puts one term in its place, and none waits for the one before.
            for at in next[value]..ends[value] {
                let to = &mut next[field(terms[at])];
                terms.swap(at, *to);
                *to += 1;
            }
        }
        sort(&mut terms[start..ends[value]], place + 1, deadline)?;
    }
    Ok(())
}
