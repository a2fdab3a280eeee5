//! The best score of each word.

use super::Found;
use crate::dictionary::NodeId;
use crate::rules::SubsetScores;
use crate::search::{CellSets, Needs, Sink};
use crate::{FaceId, Faces};

/// Keeps the total of each word's best path as its note.
pub struct BestScores<'a> {
    found: &'a mut Found,
    faces: &'a Faces,
    subsets: Option<SubsetScores>,
}

impl<'a> BestScores<'a> {
    pub fn new(found: &'a mut Found, faces: &'a Faces) -> Self {
        Self { found, faces, subsets: faces.subset_scores() }
    }
}

fn raise(best: &mut u64, total: u64) {
    *best = total.max(*best);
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
        self.found.extend(words);
        for (&word, cells) in words.iter().zip(cells.iter()) {
            raise(self.found.note_mut(word), subsets.total(cells));
        }
    }

    fn add_path(&mut self, word: NodeId, path: &[FaceId]) {
        self.add_best_total(word, self.faces.path_total(path));
    }

    fn add_best_total(&mut self, word: NodeId, total: u64) {
        self.found.add_path(word, &[]);
        raise(self.found.note_mut(word), total);
    }
}
