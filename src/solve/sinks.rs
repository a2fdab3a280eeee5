//! The sinks that need more of a word than [`Found`] does.

use fixedbitset::FixedBitSet;

use super::found::Found;
use crate::Faces;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::rules::SubsetScores;
use crate::search::{CellSets, Needs, Sink};

/// Notes the [`Found::path_total`] of each word's best path.
pub struct BestScores<'a> {
    found: &'a mut Found,
    faces: &'a Faces,
    subsets: Option<SubsetScores>,
}

impl<'a> BestScores<'a> {
    pub fn new(found: &'a mut Found, faces: &'a Faces) -> Self {
        Self { found, faces, subsets: SubsetScores::new(faces.scores()) }
    }
}

impl Sink for BestScores<'_> {
    fn needs(&self) -> Needs {
        Needs::BestPath
    }

    fn takes_cell_sets(&self) -> bool {
        self.subsets.is_some()
    }

    fn add_words(&mut self, words: &[NodeId], cells: CellSets) {
        let subsets =
            self.subsets.as_ref().expect("this sink takes sets only if it can score them");
        self.found.add_words(words, cells);
        for (&word, cells) in words.iter().zip(cells.iter()) {
            self.found.raise_path_total(word, subsets.total(cells));
        }
    }

    fn add_path(&mut self, word: NodeId, path: &[Cell]) {
        self.found.add_path(word, path);
        self.found.raise_path_total(word, self.faces.path_total(path));
    }
}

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

    fn add_words(&mut self, words: &[NodeId], cells: CellSets) {
        self.found.add_words(words, cells);
        let counted = words.iter().zip(cells.iter()).filter(|&(&word, _)| (self.counts)(word));
        let union = counted.fold(0, |union, (_, cells)| union | cells);
        self.cells.extend((0..64).filter(|cell| union >> cell & 1 != 0));
    }

    fn add_path(&mut self, word: NodeId, path: &[Cell]) {
        self.found.add_path(word, path);
        if (self.counts)(word) {
            self.cells.extend(path.iter().map(|&cell| cell as usize));
        }
    }
}
