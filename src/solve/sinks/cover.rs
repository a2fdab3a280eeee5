//! Which cells the words go through.

use fixedbitset::FixedBitSet;

use super::Found;
use crate::board::{Cell, CellSet};
use crate::dictionary::NodeId;
use crate::search::{CellSets, Needs, Sink};
use crate::{Result, memory};

/// Collects the cells that some word goes through, of the words that `counts` accepts.
pub struct Cover<'a, Counts> {
    pub found: &'a mut Found,
    pub counts: Counts,
    pub cells: FixedBitSet,
}

impl<Counts: Fn(NodeId) -> bool> Sink for Cover<'_, Counts> {
    fn needs(&self) -> Needs {
        Needs::AllCells
    }

    fn add_cell_sets(&mut self, words: &[NodeId], cells: CellSets) {
        self.found.extend(words);
        let counted = words.iter().zip(cells.iter()).filter(|&(&word, _)| (self.counts)(word));
        let union = counted.fold(0, |union, (_, cells)| union | cells);
        self.cells.extend(union.cells().map(|cell| cell as usize));
    }

    fn add_cells(&mut self, word: NodeId, cells: &[Cell]) {
        self.found.extend(&[word]);
        if (self.counts)(word) {
            self.cells.extend(cells.iter().map(|&cell| cell as usize));
        }
    }
}

/// Counts, for each cell, the words of `wanted` that have some path through it.
pub struct TileCounts<'a> {
    wanted: &'a Found,
    size: usize,
    /// On a board of up to 64 cells, by word: its cells. A last one takes those of all other words.
    sets: Vec<u64>,
    /// On a larger board, by cell: the words through it, with repeats.
    words_by_cell: Vec<Vec<NodeId>>,
}

impl<'a> TileCounts<'a> {
    /// On larger boards the lists of words take too much memory: about a kilobyte a cell.
    pub const MAX_CELLS: usize = 1 << 17;

    pub fn new(wanted: &'a mut Found, size: usize) -> Result<Self> {
        wanted.keep_indices()?;
        let (sets, lists) = if size <= 64 { (wanted.words().len() + 1, 0) } else { (0, size) };
        Ok(Self {
            wanted,
            size,
            sets: memory::filled(0, sets)?,
            words_by_cell: memory::filled(Vec::new(), lists)?,
        })
    }

    #[inline]
    fn set_of(&mut self, word: NodeId) -> &mut u64 {
        let (own, last) = (self.wanted.index(word), self.sets.len() - 1);
        &mut self.sets[if self.wanted.contains(word) { own } else { last }]
    }

    pub fn finish(mut self) -> Vec<u32> {
        if self.size > 64 {
            return self.words_by_cell.iter_mut().map(|words| drop_repeats(words) as u32).collect();
        }
        let sets = &self.sets[..self.sets.len() - 1];
        (0..self.size)
            .map(|cell| sets.iter().map(|set| set >> cell & 1).sum::<u64>() as u32)
            .collect()
    }
}

fn drop_repeats(words: &mut Vec<NodeId>) -> usize {
    words.sort_unstable();
    words.dedup();
    words.len()
}

impl Sink for TileCounts<'_> {
    fn needs(&self) -> Needs {
        Needs::AllCells
    }

    fn is_done_with(&self, word: NodeId) -> bool {
        !self.wanted.contains(word)
    }

    fn add_cell_sets(&mut self, words: &[NodeId], cells: CellSets) {
        for (&word, cells) in words.iter().zip(cells.iter()) {
            *self.set_of(word) |= cells;
        }
    }

    fn add_cells(&mut self, word: NodeId, cells: &[Cell]) {
        for &cell in cells {
            let Some(words) = self.words_by_cell.get_mut(cell as usize) else {
                *self.set_of(word) |= 1 << cell;
                continue;
            };
            if words.len() == words.capacity() && words.len() >= 256 {
                let distinct = drop_repeats(words);
                words.reserve(distinct);
            }
            words.push(word);
        }
    }
}
