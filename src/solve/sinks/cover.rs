//! Which cells the words go through.

use fixedbitset::FixedBitSet;

use super::Found;
use crate::board::{Cell, CellSet};
use crate::dictionary::NodeId;
use crate::search::{CellSets, CellSink, Progress};

/// Collects the cells of the words that `counts` accepts.
pub struct Cover<'a, Counts> {
    pub found: &'a mut Found,
    pub counts: Counts,
    pub cells: FixedBitSet,
}

impl<Counts> Progress for Cover<'_, Counts> {}

impl<Counts: Fn(NodeId) -> bool> CellSink for Cover<'_, Counts> {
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
