//! Choosing a letter for each free cell in turn, while the bound still reaches the mark.
//!
//! A table has, for each slot, the summed bound of the edges that wait for that letter on that cell.
//! Choosing a letter pours the children of its edges into a copy of the table.

use std::ops::ControlFlow::{self, Break, Continue};

use super::terms::Layout;
use super::tree::{Edge, Tree};
use crate::{Deadline, Result, memory};

/// Takes the letters of the free cells, and gives the mark from then on, or ends the search.
pub trait Visit: FnMut(&[u8]) -> Result<ControlFlow<(), u32>> {}
impl<F: FnMut(&[u8]) -> Result<ControlFlow<(), u32>>> Visit for F {}

struct Search<'a, V> {
    tree: &'a Tree<'a>,
    layout: &'a Layout,
    deadline: &'a Deadline<'a>,
    visit: &'a mut V,
    mark: u32,
    /// By slot: the edges behind its sum.
    waiting: Vec<Vec<Edge>>,
    /// How long those lists were before each open choice.
    lengths: Vec<usize>,
    /// By free cell.
    chosen: Vec<u8>,
}

/// Visits every filling whose bound reaches `mark`, and gives the mark at the end.
pub fn search(
    tree: &Tree,
    layout: &Layout,
    mark: u32,
    deadline: &Deadline,
    visit: &mut impl Visit,
) -> Result<ControlFlow<(), u32>> {
    let (slots, chosen) = (layout.letters.len() + 1, vec![0; layout.order.len()]);
    let (waiting, lengths) = (vec![Vec::new(); slots], Vec::new());
    let mut search = Search { tree, layout, deadline, visit, mark, waiting, lengths, chosen };
    let mut tables = vec![0; slots * (layout.order.len() + 1)];
    let goes_on = search.pour(&[tree.root], 0, &mut tables)?;
    Ok(if goes_on { Continue(search.mark) } else { Break(()) })
}

impl<V: Visit> Search<'_, V> {
    /// Adds the children of `edges` to the first of `tables`, and searches from `place` on if the
    /// bound allows. Gives `false` once the search is to end.
    fn pour(&mut self, edges: &[Edge], place: usize, tables: &mut [u32]) -> Result<bool> {
        self.deadline.poll(16 + 4 * edges.len())?;
        let (layout, tree) = (self.layout, self.tree);
        let (table, deeper) = tables.split_at_mut(self.waiting.len());
        for &edge in edges {
            tree.children(edge, place, |Edge { slot, bound, .. }| {
                table[usize::from(slot)] = table[usize::from(slot)].saturating_add(bound);
            });
        }
        let done = table[layout.letters.len()];
        let mut most = layout.first_slots[place..]
            .windows(2)
            .map(|ends| table[ends[0]..ends[1]].iter().copied().fold(0, u32::max));
        let (own, later) = (most.next().unwrap_or(0), most.fold(done, u32::saturating_add));
        if later.saturating_add(own) < self.mark {
            return Ok(true);
        } else if place == layout.order.len() {
            let mark = (self.visit)(&self.chosen)?.continue_value();
            return Ok(mark.map(|mark| self.mark = mark).is_some());
        }

        let (first, next) = (layout.first_slots[place], layout.first_slots[place + 1]);
        let base = self.lengths.len();
        self.lengths.extend(self.waiting[first..].iter().map(Vec::len));
        memory::ensure(2 * size_of_val(edges))?;
        for &edge in edges {
            tree.children(edge, place, |child| self.waiting[usize::from(child.slot)].push(child));
        }
        for slot in first..next {
            if later.saturating_add(table[slot]) >= self.mark {
                self.chosen[layout.order[place]] = layout.letters[slot];
                deeper[next..table.len()].copy_from_slice(&table[next..]);
                let edges = std::mem::take(&mut self.waiting[slot]);
                if !self.pour(&edges, place + 1, deeper)? {
                    return Ok(false);
                }
                self.waiting[slot] = edges;
            }
        }
        for (edges, length) in self.waiting[first..].iter_mut().zip(self.lengths.drain(base..)) {
            edges.truncate(length);
        }
        Ok(true)
    }
}
