//! Making the terms of a part.
//!
//! A word's *pattern* has, for each of its tiles, the set of cells that may hold it. All the words
//! of a pattern have the same paths, so the paths are found once, through a trie of the patterns.

use std::ops::ControlFlow::{self, Break, Continue};

use super::layout::{Layout, Term, Weight};
use super::tiles::{Holds, Spelling, TileId, Tiles};
use super::{Letters, MAX_CELLS};
use crate::board::Cell;
use crate::{Deadline, Result, memory};

/// A set of cells, with a bit for each.
type Cells = u32;

pub struct Patterns<'a> {
    tiles: &'a Tiles,
    nodes: Vec<Pattern>,
}

#[derive(Default)]
struct Pattern {
    /// Each is where the next tile may lie, and a node.
    children: Vec<(Cells, usize)>,
    /// Those of each word in turn.
    tiles: Vec<TileId>,
    /// Each is a word's weight, and whether two of its paths may make the same term.
    words: Vec<(Weight, bool)>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    used: Cells,
    cells: [u8; MAX_CELLS],
}

/// Counts of the terms, before their repeats are dropped.
pub struct Loads {
    /// Those that go through each free cell.
    pub by_cell: Vec<usize>,
    terms: usize,
    /// The most edges that their tree can have.
    pub edges: usize,
}

impl<'a> Patterns<'a> {
    /// The patterns of `words` if the free cells may hold these `choices`. `weight` takes the
    /// length of a word.
    pub fn new(
        words: &[Spelling],
        weight: impl Fn(usize) -> Weight,
        tiles: &'a Tiles,
        choices: &[Letters],
        deadline: &Deadline,
    ) -> Result<Self> {
        let cells_for = |tile| {
            let cells = (0..tiles.cells.len()).filter(|&cell| tiles.allows(cell, tile, choices));
            cells.map(|cell| 1 << cell).sum()
        };
        let cells_for: Vec<Cells> = (0..tiles.count() as TileId).map(cells_for).collect();
        let mut nodes = vec![Pattern::default()];
        for word in words {
            deadline.poll(32)?;
            let mut node = 0;
            for cells in word.tiles.iter().map(|&tile| cells_for[usize::from(tile)]) {
                let known = nodes[node].children.iter().find(|&&(other, _)| other == cells);
                if let Some(&(_, child)) = known {
                    node = child;
                    continue;
                }
                // A node has three small lists. A thread that is short of memory may take a page
                // for each, so the deadline must look at the memory often.
                deadline.poll(1024)?;
                memory::grow(&mut nodes, 1)?;
                memory::grow(&mut nodes[node].children, 1)?;
                let child = nodes.len();
                nodes[node].children.push((cells, child));
                nodes.push(Pattern::default());
                node = child;
            }
            memory::grow(&mut nodes[node].tiles, word.tiles.len())?;
            memory::grow(&mut nodes[node].words, 1)?;
            nodes[node].tiles.extend(&word.tiles);
            nodes[node].words.push((weight(word.length), word.may_repeat));
        }
        Ok(Self { tiles, nodes })
    }

    /// Counts the terms, but stops once their edges can be more than `limit`.
    pub fn loads(&self, limit: usize, deadline: &Deadline) -> Result<Loads> {
        let (mut loads, mut terms, mut edges) = ([0; MAX_CELLS], 0, 0);
        self.walk(deadline, |Pattern { words, .. }, length, paths| {
            for &cell in paths.iter().flat_map(|path| &path.cells[..length]) {
                loads[usize::from(cell)] += words.len();
            }
            terms += words.len() * paths.len();
            edges += words.len() * paths.len() * (length + 1);
            Ok(if edges > limit { Break(()) } else { Continue(()) })
        })?;
        let free = self.tiles.cells.iter().zip(loads).filter(|(holds, _)| holds.is_free());
        Ok(Loads { by_cell: free.map(|(_, load)| load).collect(), terms, edges })
    }

    /// The terms, in no order.
    pub fn terms<T: Term>(
        &self,
        layout: &Layout,
        loads: &Loads,
        deadline: &Deadline,
    ) -> Result<Vec<T>> {
        let need = |tile, cell| match self.tiles.cells.get(cell) {
            Some(&Holds::Free(index)) => layout.need(index, tile),
            _ => None,
        };
        let needs: Vec<[T; MAX_CELLS]> = (0..self.tiles.count())
            .map(|tile| std::array::from_fn(|cell| need(tile, cell).unwrap_or_default()))
            .collect();
        let (mut terms, mut own) = (Vec::new(), Vec::new());
        memory::grow(&mut terms, loads.terms)?;
        self.walk(deadline, |pattern, length, paths| {
            for (tiles, &(weight, may_repeat)) in pattern.tiles.chunks(length).zip(&pattern.words) {
                deadline.poll(8 * paths.len())?;
                own.clear();
                memory::grow(&mut own, paths.len())?;
                own.resize(paths.len(), T::from(weight));
                for (step, &tile) in tiles.iter().enumerate().take(MAX_CELLS) {
                    let needs = &needs[usize::from(tile)];
                    for (term, path) in own.iter_mut().zip(paths) {
                        *term = *term | needs[usize::from(path.cells[step]) % MAX_CELLS];
                    }
                }
                // A word counts once, so two paths that need the same letters are one term.
                if may_repeat {
                    own.sort_unstable();
                    own.dedup();
                }
                terms.extend(&own);
            }
            Ok(Continue(()))
        })?;
        Ok(terms)
    }

    /// Visits the words and the paths of each pattern that has both.
    fn walk(
        &self,
        deadline: &Deadline,
        mut visit: impl FnMut(&Pattern, usize, &[Path]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut pending = vec![(0, 0, vec![Path::default()])];
        while let Some((node, length, paths)) = pending.pop() {
            let pattern @ Pattern { children, words, .. } = &self.nodes[node];
            if !words.is_empty() && visit(pattern, length, &paths)?.is_break() {
                break;
            }
            let mut longer = vec![Vec::new(); children.len()];
            for path in paths.iter().filter(|_| !children.is_empty()) {
                deadline.poll(32)?;
                let onward = self.onward(path, length);
                for (&(cells, _), longer) in children.iter().zip(&mut longer) {
                    let mut open = onward & cells;
                    memory::grow(longer, open.count_ones() as usize)?;
                    while open != 0 {
                        let (cell, mut cells) = (open.trailing_zeros(), path.cells);
                        cells[length] = cell as u8;
                        longer.push(Path { used: path.used | 1 << cell, cells });
                        open &= open - 1;
                    }
                }
            }
            let children = children.iter().zip(longer).filter(|(_, paths)| !paths.is_empty());
            pending.extend(children.map(|(&(_, child), paths)| (child, length + 1, paths)));
        }
        Ok(())
    }

    /// The cells that a path of `length` cells can go on to.
    fn onward(&self, path: &Path, length: usize) -> Cells {
        if length == 0 {
            return Cells::MAX;
        }
        let tail = [length.saturating_sub(2), length - 1].map(|at| Cell::from(path.cells[at]));
        let near = self.tiles.topology.onward(&tail[usize::from(length == 1)..]);
        near.iter().map(|cell| 1 << cell).sum::<Cells>() & !path.used
    }
}
