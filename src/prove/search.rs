//! Choosing a letter for each free cell in turn, while the bound still reaches the mark.
//!
//! A table has, for each slot, the edges that wait for that letter on that cell, and the sum of
//! their bounds. Choosing a letter pours the children of its edges into a copy of the table.

use std::iter::successors;
use std::ops::ControlFlow::{self, Break, Continue};

use super::MAX_FREE_CELLS;
use super::layout::{END, Layout, RANKS, Weight};
use super::tree::{Edge, MAX_EDGES, Tree};
use crate::{Deadline, Result, memory};

/// To merge edges costs more than to pour them, and pays only if much search lies below. That is
/// so while the bound is over this percentage of the mark.
const MERGE_ABOVE_PERCENT: u32 = 250;
/// A tree with more edges grows no further by merging. They take 512 MB.
const MERGE_UP_TO_EDGES: usize = MAX_EDGES / 4;
/// Ends a list of waiting edges.
const NONE: u32 = u32::MAX;

/// Takes the letters of the free cells, and gives the mark from then on, or ends the search.
pub trait Visit: FnMut(&[u8]) -> Result<ControlFlow<(), Weight>> {}
impl<F: FnMut(&[u8]) -> Result<ControlFlow<(), Weight>>> Visit for F {}

/// By slot. Only the slots of the cells that are still open are kept up.
#[derive(Clone)]
struct Table {
    sums: [Weight; MAX_FREE_CELLS * RANKS],
    /// The last of the edges that wait.
    lists: [u32; MAX_FREE_CELLS * RANKS],
}

impl Table {
    const EMPTY: Self = Self { sums: [0; _], lists: [NONE; _] };

    /// The most that the cell at `level` adds to the bound.
    fn most(&self, level: usize) -> u32 {
        self.sums[level * RANKS..][1..RANKS].iter().copied().fold(0, Weight::max).into()
    }
}

struct Search<'a, V> {
    tree: Tree,
    layout: &'a Layout,
    deadline: &'a Deadline<'a>,
    visit: &'a mut V,
    mark: u32,
    /// The edges of all the tables, and for each the one before it in its list.
    waiting: Vec<Edge>,
    links: Vec<u32>,
    /// By free cell.
    chosen: Vec<u8>,
}

/// Visits every filling whose bound reaches `mark`, and gives the mark at the end.
pub fn search(
    (tree, root): (Tree, Edge),
    layout: &Layout,
    mark: Weight,
    deadline: &Deadline,
    visit: &mut impl Visit,
) -> Result<ControlFlow<(), Weight>> {
    let (cells, mark) = (layout.fields.len(), mark.into());
    let (waiting, links, chosen) = (vec![root], vec![NONE], vec![0; cells]);
    let mut search = Search { tree, layout, deadline, visit, mark, waiting, links, chosen };
    let goes_on = search.pour(0, &Table::EMPTY, &mut vec![Table::EMPTY; cells + 1])?;
    Ok(if goes_on { Continue(search.mark as Weight) } else { Break(()) })
}

impl<V: Visit> Search<'_, V> {
    /// Pours the edges of `list` into a copy of `above`, and searches on if the bound allows.
    /// There is one of the `tables` for that, and one for each open cell. Gives `false` once the
    /// search is to end.
    fn pour(&mut self, mut list: u32, above: &Table, tables: &mut [Table]) -> Result<bool> {
        let (table, below) = tables.split_first_mut().expect("there is a table for each step");
        let (open, first) = (below.len(), self.waiting.len());
        while list != NONE {
            self.tree.append_children(self.waiting[list as usize], &mut self.waiting)?;
            list = self.links[list as usize];
        }
        self.deadline.poll(32 + self.waiting.len() - first)?;
        let slots = ..(open * RANKS).max(END + 1);
        table.sums[slots].copy_from_slice(&above.sums[slots]);
        for edge in &self.waiting[first..] {
            table.sums[edge.slot()] = table.sums[edge.slot()].saturating_add(edge.bound());
        }
        let bound = (0..open).fold(table.sums[END].into(), |sum: u32, at| sum + table.most(at));
        let mut goes_on = true;
        if bound >= self.mark && open == 0 {
            let mark = (self.visit)(&self.chosen)?.continue_value();
            goes_on = mark.map(|mark| self.mark = mark.into()).is_some();
        } else if bound >= self.mark {
            table.lists[slots].copy_from_slice(&above.lists[slots]);
            memory::grow(&mut self.links, self.waiting.len() - first)?;
            let link =
                |(edge, at): (&Edge, _)| std::mem::replace(&mut table.lists[edge.slot()], at);
            self.links.extend(self.waiting[first..].iter().zip(first as u32..).map(link));
            goes_on = self.choose(bound, table, below)?;
        }
        self.waiting.truncate(first);
        self.links.truncate(first);
        Ok(goes_on)
    }

    /// Tries each letter of the top open cell that keeps `bound` up to the mark.
    fn choose(&mut self, bound: u32, table: &mut Table, below: &mut [Table]) -> Result<bool> {
        let (level, edges) = (below.len() - 1, self.tree.len());
        let mut rest = bound - table.most(level);
        if 100 * bound > MERGE_ABOVE_PERCENT * self.mark {
            for lower in 0..level {
                rest -= self.tighten(table, lower)?;
            }
        }
        let field = &self.layout.fields[level];
        for (slot, &letter) in (level * RANKS + 1..).zip(&field.letters) {
            if rest + u32::from(table.sums[slot]) >= self.mark {
                self.chosen[field.cell] = letter;
                if !self.pour(table.lists[slot], table, below)? {
                    return Ok(false);
                }
            }
        }
        self.tree.truncate(edges);
        Ok(true)
    }

    /// Merges the edges of the best letter at `level`, until the best has only one. The other
    /// letters do not count in the bound. Gives how much the bound fell.
    fn tighten(&mut self, table: &mut Table, level: usize) -> Result<u32> {
        let before = table.most(level);
        while self.tree.len() < MERGE_UP_TO_EDGES {
            let slots = level * RANKS + 1..(level + 1) * RANKS;
            let slot = slots.max_by_key(|&slot| table.sums[slot]).unwrap_or(END);
            let step = |at: u32| (at != NONE).then_some(at as usize);
            let list = successors(step(table.lists[slot]), |&at| step(self.links[at]));
            let mut edges: Vec<_> = list.map(|at| self.waiting[at]).collect();
            // The large nodes come last, so that they are copied least.
            edges.sort_unstable_by_key(|edge| edge.bound());
            let [mut merged, _, ..] = edges[..] else { break };
            for &edge in &edges[1..] {
                merged = self.tree.merge(merged, edge, self.deadline)?;
            }
            (table.sums[slot], table.lists[slot]) = (merged.bound(), self.waiting.len() as u32);
            self.waiting.push(merged);
            self.links.push(NONE);
        }
        Ok(before - table.most(level))
    }
}
