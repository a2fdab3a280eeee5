//! How many words go through each cell, or start on it.

use super::Found;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::search::{CellSets, CellSink, Problem, Progress};
use crate::{Result, memory};

/// Counts, for each cell, the words of `wanted` for which it is reported.
pub struct TileCounts<'a> {
    wanted: &'a Found,
    counts: Vec<u32>,
    /// On a board of up to 64 cells, by word: its cells. A last one takes those of all other words.
    sets: Vec<u64>,
    /// On a larger board, by cell: its words, with repeats. A list takes about a kilobyte, so it is
    /// counted and freed once no later path can reach its cell.
    lists: Vec<Vec<NodeId>>,
    /// How far apart the numbers of two cells of one path can be, but for a wrap from the last row.
    reach: usize,
    /// The cells from `reach` up to here have been counted.
    settled: usize,
}

impl<'a> TileCounts<'a> {
    pub fn new(wanted: &'a mut Found, problem: &Problem) -> Result<Self> {
        wanted.keep_indices()?;
        let faces = problem.faces;
        let size = problem.faces.topology().size();
        let (sets, lists) = if size <= 64 { (wanted.words().len() + 1, 0) } else { (0, size) };
        let sets = memory::filled(0, sets)?;
        let lists = memory::filled(Vec::new(), lists)?;
        let reach = (problem.dictionary.trie().depth() + 1) * faces.topology().columns as usize;
        let counts = memory::filled(0, size)?;
        Ok(Self { wanted, counts, sets, lists, reach, settled: reach })
    }

    #[inline]
    fn set_of(&mut self, word: NodeId) -> &mut u64 {
        let own = self.wanted.index(word);
        let last = self.sets.len() - 1;
        &mut self.sets[if self.wanted.contains(word) { own } else { last }]
    }

    fn settle(&mut self, cell: usize) {
        self.counts[cell] += drop_repeats(&mut std::mem::take(&mut self.lists[cell])) as u32;
    }

    pub fn finish(mut self) -> Vec<u32> {
        (0..self.lists.len()).for_each(|cell| self.settle(cell));
        if let Some((_, sets)) = self.sets.split_last() {
            for (cell, count) in self.counts.iter_mut().enumerate() {
                *count = sets.iter().map(|set| set >> cell & 1).sum::<u64>() as u32;
            }
        }
        self.counts
    }
}

fn drop_repeats(words: &mut Vec<NodeId>) -> usize {
    words.sort_unstable();
    words.dedup();
    words.len()
}

impl Progress for TileCounts<'_> {
    fn is_done_with(&self, word: NodeId) -> bool {
        !self.wanted.contains(word)
    }

    fn end_band(&mut self, next: Cell) {
        // The first rows are left for the end, since paths may wrap to them from the last.
        let end =
            (next as usize).min(self.lists.len()).saturating_sub(self.reach).max(self.settled);
        (std::mem::replace(&mut self.settled, end)..end).for_each(|cell| self.settle(cell));
    }
}

impl CellSink for TileCounts<'_> {
    fn add_cells(&mut self, word: NodeId, cells: &[Cell]) {
        for &cell in cells {
            let Some(words) = self.lists.get_mut(cell as usize) else {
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

    fn add_cell_sets(&mut self, words: &[NodeId], sets: CellSets) {
        for (&word, cells) in words.iter().zip(sets.iter()) {
            *self.set_of(word) |= cells;
        }
    }
}
