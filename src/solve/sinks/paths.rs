//! One best path for each word.

use std::cmp::Reverse;
use std::ops::Range;

use super::Found;
use crate::board::Cell;
use crate::dictionary::NodeId;
use crate::faces::Scoring;
use crate::search::{PathSink, Progress};
use crate::{FaceId, Faces, Result, memory};

/// A path for each of some words, by their index.
#[derive(Debug)]
pub struct Paths {
    ranges: Vec<Range<usize>>,
    faces: Vec<FaceId>,
}

impl Paths {
    pub fn faces(&self, index: usize) -> &[FaceId] {
        &self.faces[self.ranges[index].clone()]
    }
}

/// Chooses a path for each word of `wanted`, whatever the order in which the kernel meets them:
/// the best-scoring, of those the one with the fewest diagonal steps, and of those the first.
pub struct BestPaths<'a> {
    wanted: &'a Found,
    faces: &'a Faces,
    paths: Paths,
    /// The paths that begin before this place in `paths.faces` are final.
    settled: usize,
}

impl<'a> BestPaths<'a> {
    pub fn new(wanted: &'a mut Found, faces: &'a Faces) -> Result<Self> {
        let count = wanted.words().len();
        wanted.keep_indices()?;
        let paths = Paths {
            ranges: memory::filled(0..0, count)?,
            faces: memory::with_capacity(6 * count)?,
        };
        Ok(Self { wanted, faces, paths, settled: 0 })
    }

    pub fn finish(self) -> Paths {
        self.paths
    }

    /// The lowest key is the best.
    fn key<'p>(&self, path: &'p [FaceId]) -> (Reverse<u64>, usize, &'p [FaceId]) {
        let total =
            if self.faces.scoring() == Scoring::Path { self.faces.path_total(path) } else { 0 };
        let topology = self.faces.topology();
        let cell = |face| self.faces.cell_of(face);
        let diagonal =
            path.windows(2).filter(|step| topology.is_diagonal(cell(step[0]), cell(step[1])));
        (Reverse(total), diagonal.count(), path)
    }
}

impl Progress for BestPaths<'_> {
    fn is_done_with(&self, word: NodeId) -> bool {
        !self.wanted.contains(word)
            || (self.settled > 0
                && (1..=self.settled).contains(&self.paths.ranges[self.wanted.index(word)].end))
    }

    /// If all paths score the same, those of the first band that has the word are enough to
    /// choose from. That lets the search prune a huge board.
    fn end_band(&mut self, _: Cell) {
        if self.faces.scoring() != Scoring::Path {
            self.settled = self.paths.faces.len();
        }
    }
}

impl PathSink for BestPaths<'_> {
    fn add_path(&mut self, word: NodeId, path: &[FaceId]) {
        let index = self.wanted.index(word);
        let known = self.paths.faces(index);
        if known.is_empty() || self.key(path) < self.key(known) {
            let Paths { ranges, faces } = &mut self.paths;
            ranges[index] = faces.len()..faces.len() + path.len();
            faces.extend(path);
        }
    }
}
