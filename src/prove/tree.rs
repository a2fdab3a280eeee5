//! A tree of terms, filed by the next letter that each needs.
//!
//! A cell holds one letter. So the bound of a node is the weight of the terms that end there plus,
//! for each cell, the largest bound among that cell's children.

use std::hint::select_unpredictable;

use super::layout::{END, Layout, RANKS, Weight};
use crate::{Deadline, Error, Result, memory};

const COUNT_BITS: u32 = 10;
const FIRST_BITS: u32 = 28;
const SLOT_SHIFT: u32 = Weight::BITS + COUNT_BITS + FIRST_BITS;
/// The most edges that a tree can number.
pub const MAX_EDGES: usize = 1 << FIRST_BITS;
/// Most nodes have no more edges than this.
const FEW: usize = 8;

/// The way into a node. From its lowest bit, it has the node's bound, the count of the node's own
/// edges, the first of those, and the slot of the letter that leads there.
#[derive(Clone, Copy)]
pub struct Edge(u64);

impl Edge {
    fn new(slot: usize, first: usize, count: usize, bound: Weight) -> Self {
        let edges = (first as u64) << COUNT_BITS | count as u64;
        Self((slot as u64) << SLOT_SHIFT | edges << Weight::BITS | u64::from(bound))
    }

    /// The edge for terms that need no more letters.
    pub fn end(weight: Weight) -> Self {
        Self::new(END, 0, 0, weight)
    }

    /// The edge into the same node by `slot`.
    pub fn by(self, slot: usize) -> Self {
        Self::new(slot, self.first(), self.count(), self.bound())
    }

    pub fn bound(self) -> Weight {
        self.0 as Weight
    }

    pub fn slot(self) -> usize {
        (self.0 >> SLOT_SHIFT) as usize
    }

    fn count(self) -> usize {
        (self.0 >> Weight::BITS) as usize % (1 << COUNT_BITS)
    }

    fn first(self) -> usize {
        (self.0 >> (Weight::BITS + COUNT_BITS)) as usize % MAX_EDGES
    }
}

/// A node that is being made. Its edges wait on a stack, above those of its parent.
#[derive(Default)]
pub struct Draft {
    start: usize,
    end: usize,
    bound: u32,
    /// Which cell the last edge is for, and the largest bound among that cell's edges.
    cell: usize,
    most: u32,
}

impl Draft {
    #[inline(always)]
    pub fn child(&self) -> Self {
        Self { start: self.end, end: self.end, ..Self::default() }
    }
}

pub struct Tree {
    /// The edges that leave one node lie together, in the order of their slots.
    edges: Vec<Edge>,
    /// For drafts.
    stack: Vec<Edge>,
}

impl Tree {
    /// An empty tree, with room for so many `edges`.
    pub fn new(layout: &Layout, edges: usize) -> Result<Self> {
        let slots = 1 + layout.fields.iter().map(|field| field.letters.len()).sum::<usize>();
        let stack = vec![Edge::end(0); (layout.fields.len() + 1) * slots + FEW];
        let mut tree = Self { edges: Vec::new(), stack };
        memory::grow(&mut tree.edges, edges)?;
        Ok(tree)
    }

    /// The number of its edges.
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    /// Forgets the nodes that were made since it had so many edges.
    pub fn truncate(&mut self, len: usize) {
        self.edges.truncate(len);
    }

    /// Adds to `list` the edges that leave the node behind `edge`.
    #[inline(always)]
    pub fn append_children(&self, edge: Edge, list: &mut Vec<Edge>) -> Result<()> {
        append(list, &self.edges[edge.first()..], edge.count())
    }

    /// Gives `draft` one more edge, whose slot is higher than the others.
    #[inline(always)]
    pub fn add(&mut self, draft: &mut Draft, edge: Edge) {
        self.stack[draft.end] = edge;
        draft.end += 1;
        // `END` counts as a cell of its own.
        let cell = edge.slot().div_ceil(RANKS);
        let before = select_unpredictable(cell == draft.cell, draft.most, 0);
        (draft.cell, draft.most) = (cell, before.max(edge.bound().into()));
        draft.bound += draft.most - before;
    }

    /// Makes a node of `draft`, and gives the edge to it by `slot`.
    #[inline(always)]
    pub fn finish(&mut self, draft: Draft, slot: usize) -> Result<Edge> {
        let (first, count) = (self.edges.len(), draft.end - draft.start);
        if first + count > MAX_EDGES {
            return Err(Error::OutOfMemory);
        }
        append(&mut self.edges, &self.stack[draft.start..], count)?;
        Ok(Edge::new(slot, first, count, draft.bound.try_into().unwrap_or(Weight::MAX)))
    }

    /// The edge to a node with the terms of both `a` and `b`, which ask for the same letter. Its
    /// bound is at most the sum of theirs, and less if they want different letters later on.
    pub fn merge(&mut self, a: Edge, b: Edge, deadline: &Deadline) -> Result<Edge> {
        self.merge_within(&Draft::default(), a, b, deadline)
    }

    fn merge_within(
        &mut self,
        parent: &Draft,
        a: Edge,
        b: Edge,
        deadline: &Deadline,
    ) -> Result<Edge> {
        deadline.poll(4 * (a.count() + b.count()))?;
        let (mut draft, mut left, mut right) = (parent.child(), a.first(), b.first());
        let (left_end, right_end) = (left + a.count(), right + b.count());
        while (left < left_end) | (right < right_end) {
            let (a, b) = (self.edges[left.min(left_end - 1)], self.edges[right.min(right_end - 1)]);
            // A list that has run out comes after every slot.
            let slot_a = select_unpredictable(left < left_end, a.slot(), usize::MAX);
            let slot_b = select_unpredictable(right < right_end, b.slot(), usize::MAX);
            let (takes_a, takes_b) = (slot_a <= slot_b, slot_b <= slot_a);
            let edge = if takes_a & takes_b & (a.slot() != END) {
                self.merge_within(&draft, a, b, deadline)?
            } else {
                let ends = Edge::end(a.bound().saturating_add(b.bound()));
                select_unpredictable(takes_a & takes_b, ends, select_unpredictable(takes_a, a, b))
            };
            self.add(&mut draft, edge);
            (left, right) = (left + usize::from(takes_a), right + usize::from(takes_b));
        }
        self.finish(draft, a.slot())
    }
}

/// Adds the first `count` of `edges` to `list`.
#[inline(always)]
fn append(list: &mut Vec<Edge>, edges: &[Edge], count: usize) -> Result<()> {
    memory::grow(list, count + FEW)?;
    match edges.first_chunk::<FEW>() {
        // To copy too many and drop the rest takes no branch that the CPU could guess wrong.
        Some(&few) if count <= FEW => {
            list.extend(few);
            list.truncate(list.len() - FEW + count);
        }
        _ => list.extend_from_slice(&edges[..count]),
    }
    Ok(())
}
