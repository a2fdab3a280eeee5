//! Following a word along given cells: checking and scoring one path, and listing every path.
//!
//! An either/or tile lets one path be read in several ways, so each cell has a list of the places
//! in the word that the path may have reached there.

use std::cmp::Reverse;
use std::sync::Arc;

use arrayvec::ArrayVec;
use fixedbitset::FixedBitSet;

use super::{Graph, Moves, Reuse, Tracer, fold};
use crate::board::Cell;
use crate::rules::{LetterValues, PathScore};
use crate::{Deadline, Faces, Result, memory};

/// Whether these `(row, column)`s are a legal path that spells `word`.
pub fn spells(faces: &Faces, word: &str, path: &[(i64, i64)], moves: Moves) -> Result<bool> {
    Ok(path_total(faces, None, word, path, moves)?.is_some())
}

/// The total of the best way to read a path as `word`, if it is legal and can be read so.
/// `values` are those of the letters that are swapped in.
pub(crate) fn path_total(
    faces: &Faces,
    values: Option<&LetterValues>,
    word: &str,
    path: &[(i64, i64)],
    moves: Moves,
) -> Result<Option<u64>> {
    let cells: Option<Vec<Cell>> = path.iter().map(|&at| faces.topology().cell(at)).collect();
    let Some(path) = cells.filter(|path| !path.is_empty()) else { return Ok(None) };
    let word: Vec<char> = fold(faces, word)?.chars().collect();
    // Each is a place in the word, the swaps that were made, and the best score with those.
    let mut readings = vec![(0, 0, PathScore::ZERO)];
    for (step, &cell) in path.iter().enumerate() {
        let earlier = &path[..step];
        let is_next = step == 0 || faces.topology().onward(earlier).contains(&cell);
        let is_free = moves.reuse == Reuse::Allowed || !earlier.contains(&cell);
        if readings.is_empty() || !is_next || !is_free {
            return Ok(None);
        }
        for (start, swaps, score) in std::mem::take(&mut readings) {
            let Some(&letter) = word.get(start) else { continue };
            for face in faces.on(cell) {
                let end = face.read(&word, start);
                readings.extend(end.map(|end| (end, swaps, score.and(faces.score(face.id)))));
            }
            if swaps < moves.swaps && faces.can_swap(cell, letter) {
                let value = values.map_or(0, |values| values.of_char(letter));
                readings.push((start + 1, swaps + 1, score.and(faces.score_on(cell, value))));
            }
        }
        readings.sort_unstable_by_key(|&(place, swaps, score)| (place, swaps, Reverse(score.sum)));
        readings.dedup_by_key(|&mut (place, swaps, _)| (place, swaps));
    }
    let whole = readings.into_iter().filter(|&(place, ..)| place == word.len());
    Ok(whole.map(|(.., score)| score.total()).max())
}

/// One cell of the path so far.
struct Level {
    /// The places in the word that the path may have reached.
    places: Vec<usize>,
    untried: ArrayVec<Cell, 8>,
    /// Whether the path up to here spells the word, and has not been given out yet.
    is_due: bool,
}

/// Every path for one word, each once, by a depth-first search that starts at the tracer's path.
pub struct AllPaths {
    faces: Arc<Faces>,
    word: Vec<char>,
    reuse: Reuse,
    /// For each position of the word, the cells that it can be on, unless those are too many.
    lattice: Option<Vec<Vec<Cell>>>,
    path: Vec<Cell>,
    levels: Vec<Level>,
    used: FixedBitSet,
    /// The cells to start from, but for `first_start`, which goes first.
    starts: std::ops::Range<Cell>,
    first_start: Option<Cell>,
}

impl AllPaths {
    /// The paths for `word`. The first is that of [`find_path`](super::find_path).
    pub fn new(faces: Faces, word: &str, reuse: Reuse, deadline: &Deadline) -> Result<Self> {
        let graph = Graph::new(&faces, deadline)?;
        Self::in_graph(faces.into(), &graph, word, reuse, deadline)
    }

    /// As [`Self::new`], with a graph of `faces` that many words can share.
    pub(crate) fn in_graph(
        faces: Arc<Faces>,
        graph: &Graph,
        word: &str,
        reuse: Reuse,
        deadline: &Deadline,
    ) -> Result<Self> {
        let (word, size) = (fold(&faces, word)?, faces.topology().size());
        let mut tracer = Tracer::new(&faces, graph, reuse, deadline)?;
        let first = faces.cells(&tracer.path(&word)?.unwrap_or_default())?;
        let lattice = if first.is_empty() { None } else { tracer.lattice_of_cells()? };
        let (mut chars, path, levels) = (
            memory::with_capacity(word.len())?,
            memory::with_capacity(word.len())?,
            memory::with_capacity(word.len())?,
        );
        chars.extend(word.chars());
        let mut this = Self {
            faces,
            word: chars,
            reuse,
            lattice,
            path,
            levels,
            used: FixedBitSet::with_capacity(size),
            starts: 0..if first.is_empty() { 0 } else { size as Cell },
            first_start: first.first().copied(),
        };
        for cell in first {
            deadline.poll(32)?;
            if let Some(level) = this.levels.last_mut() {
                level.untried.retain(|near| *near != cell);
            }
            this.enter(cell);
        }
        Ok(this)
    }

    /// The faces of the board.
    pub fn faces(&self) -> &Faces {
        &self.faces
    }

    /// The next path. After an error, it can go on from where it was.
    pub fn next(&mut self, deadline: &Deadline) -> Result<Option<Vec<Cell>>> {
        loop {
            deadline.poll(32)?;
            let Some(level) = self.levels.last_mut() else {
                if let Some(cells) = self.lattice.as_ref().map(|lattice| &lattice[0]) {
                    let next = cells.get(cells.partition_point(|&cell| cell < self.starts.start));
                    self.starts.start = next.copied().unwrap_or(self.starts.end);
                }
                let Some(start) = self.starts.find(|&cell| Some(cell) != self.first_start) else {
                    return Ok(None);
                };
                self.enter(start);
                continue;
            };
            if std::mem::take(&mut level.is_due) {
                return Ok(Some(self.path.clone()));
            } else if let Some(cell) = level.untried.pop() {
                self.enter(cell);
            } else {
                self.levels.pop();
                self.path.pop().into_iter().for_each(|cell| self.used.remove(cell as usize));
            }
        }
    }

    /// Extends the path to `cell`, if the word can go on there.
    fn enter(&mut self, cell: Cell) {
        let before = self.levels.last().map_or(&[0][..], |level| &level.places);
        let may_stand = |&place: &usize| match &self.lattice {
            Some(lattice) => {
                lattice.get(place).is_some_and(|cells| cells.binary_search(&cell).is_ok())
            }
            None => true,
        };
        let mut places = Vec::new();
        for start in before.iter().copied().filter(may_stand) {
            places.extend(self.faces.on(cell).filter_map(|face| face.read(&self.word, start)));
        }
        places.sort_unstable();
        places.dedup();
        if places.is_empty() || (self.reuse == Reuse::Forbidden && self.used.put(cell as usize)) {
            return;
        }
        self.path.push(cell);
        let is_due = places.contains(&self.word.len());
        let mut untried = self.faces.topology().onward(&self.path);
        untried.reverse();
        self.levels.push(Level { places, untried, is_due });
    }
}
