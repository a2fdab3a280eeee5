//! Making a tree of terms. Once they are sorted, one pass files them all.

use super::layout::{END, Layout, Term, Weight};
use super::tree::{Draft, Edge, Tree};
use crate::{Deadline, Result};

/// So many terms are sorted without a look at the deadline, in about a tenth of a second.
const MAX_SORTED: usize = 1 << 22;
/// So many tails are remembered. More would not stay in the cache.
const MAX_TAILS: usize = 1 << 15;

/// The tree of `terms`, and the edge to its root.
pub fn file<T: Term>(
    mut terms: Vec<T>,
    layout: &Layout,
    deadline: &Deadline,
) -> Result<(Tree, Edge)> {
    sort(&mut terms, deadline)?;
    let tree = Tree::new(layout, 2 * terms.len())?;
    let tails = vec![(T::default(), Edge::end(0)); terms.len().next_power_of_two().min(MAX_TAILS)];
    let mut filer = Filer { tree, terms: &terms, tails, layout, deadline };
    let root = filer.branch(&Draft::default(), END, T::default(), layout.width())?;
    Ok((filer.tree, root))
}

fn sort<T: Term>(terms: &mut [T], deadline: &Deadline) -> Result<()> {
    deadline.poll(8 * terms.len())?;
    if terms.len() <= MAX_SORTED {
        terms.sort_unstable();
        return Ok(());
    }
    let (low, _, high) = terms.select_nth_unstable(terms.len() / 2);
    sort(low, deadline)?;
    sort(high, deadline)
}

struct Filer<'a, T> {
    tree: Tree,
    /// Those not yet filed.
    terms: &'a [T],
    /// By hash: the *tail* of a term, which is what remains once it is alone, and its edge.
    tails: Vec<(T, Edge)>,
    layout: &'a Layout,
    deadline: &'a Deadline<'a>,
}

impl<T: Term> Filer<'_, T> {
    /// Files the next terms whose bits from `shift` up are `head`, in a node that `slot` leads to.
    fn branch(&mut self, parent: &Draft, slot: usize, head: T, shift: u32) -> Result<Edge> {
        self.deadline.poll(16)?;
        let (mut draft, met) = (parent.child(), head << shift);
        while let [term, rest @ ..] = self.terms
            && *term >> shift == head
        {
            let edge = match self.layout.first(*term ^ met) {
                None => self.end(met),
                Some((slot, shift))
                    if rest.first().is_some_and(|&t| t >> shift == *term >> shift) =>
                {
                    self.branch(&draft, slot, *term >> shift, shift)?
                }
                Some((slot, shift)) => {
                    self.terms = rest;
                    self.chain(&draft, below(*term, shift))?.by(slot)
                }
            };
            self.tree.add(&mut draft, edge);
        }
        self.tree.finish(draft, slot)
    }

    /// Files the next terms that need no letters but those that are `met`.
    fn end(&mut self, met: T) -> Edge {
        let mut sum: Weight = 0;
        while let [term, rest @ ..] = self.terms
            && self.layout.first(*term ^ met).is_none()
        {
            (sum, self.terms) = (sum.saturating_add(self.layout.weight(*term)), rest);
        }
        Edge::end(sum)
    }

    /// The edge into a chain of nodes for one `tail`. Many terms end alike, and to share their
    /// chains halves the tree.
    #[inline(always)]
    fn chain(&mut self, parent: &Draft, tail: T) -> Result<Edge> {
        let hash = tail.low().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let index = hash as usize & (self.tails.len() - 1);
        // No term has the weight 0, so an unused entry matches no tail.
        if self.tails[index].0 != tail {
            self.tails[index] = (tail, self.new_chain(parent, tail)?);
        }
        Ok(self.tails[index].1)
    }

    fn new_chain(&mut self, parent: &Draft, tail: T) -> Result<Edge> {
        let edge = match self.layout.first(tail) {
            Some((slot, shift)) => self.chain(parent, below(tail, shift))?.by(slot),
            None => Edge::end(self.layout.weight(tail)),
        };
        let mut draft = parent.child();
        self.tree.add(&mut draft, edge);
        self.tree.finish(draft, END)
    }
}

/// The bits of `term` below `shift`.
fn below<T: Term>(term: T, shift: u32) -> T {
    term ^ (term >> shift << shift)
}
