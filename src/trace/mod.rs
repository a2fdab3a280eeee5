//! Tracing one word on a board, with no dictionary.
//!
//! With reuse this is a dynamic programme over the places where each letter can stand
//! (`bitboard.rs` on plain boards, `sweep.rs` on any). Without reuse it is NP-hard: the same
//! programme strikes out places, and `backtrack.rs` searches those that are left. For a word that is
//! known to be on a small board, `masks.rs` finds the best path at once.

mod any;
mod backtrack;
mod best;
mod bitboard;
mod graph;
mod masks;
mod paths;
mod swaps;
mod sweep;

use fixedbitset::FixedBitSet;

use crate::board::{Cell, Step};
use crate::faces::Scoring;
use crate::{Deadline, Error, FaceId, Faces, Result, letters, memory};
pub use any::Moves;
pub(crate) use any::Trace;
use backtrack::Outcome;
use bitboard::exists_with_reuse;
pub(crate) use graph::Graph;
use graph::{Direction, Slot};
pub(crate) use masks::MaskTracer;
pub(crate) use paths::path_total;
pub use paths::{AllPaths, spells};
pub(crate) use swaps::MAX_CHARS_WITH_SWAPS;
use sweep::Lattice;

/// Finding the best order for a longer word could not be interrupted in time.
const MAX_CHARS_ORDERED: usize = 1 << 20;

/// Whether a path may come back to a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reuse {
    /// Each tile is used at most once in a word, as in Boggle.
    #[default]
    Forbidden,
    /// A path may come back to a tile, though it never stands still.
    Allowed,
}

/// Whether `word` can be traced on a board.
pub fn word_exists(faces: &Faces, word: &str, reuse: Reuse, deadline: &Deadline) -> Result<bool> {
    let word = &fold(faces, word)?;
    match exists_with_reuse(faces, word, deadline)? {
        Some(exists) if reuse == Reuse::Allowed || !exists => Ok(exists),
        _ => Tracer::new(faces, &Graph::new(faces, deadline)?, reuse, deadline)?.exists(word),
    }
}

/// A path that spells `word` on a board, the same on every run.
pub fn find_path(
    faces: &Faces,
    word: &str,
    reuse: Reuse,
    deadline: &Deadline,
) -> Result<Option<Vec<Cell>>> {
    let word = &fold(faces, word)?;
    if exists_with_reuse(faces, word, deadline)? == Some(false) {
        return Ok(None);
    }
    let path = Tracer::new(faces, &Graph::new(faces, deadline)?, reuse, deadline)?.path(word)?;
    path.map(|path| faces.cells(&path)).transpose()
}

fn fold(faces: &Faces, word: &str) -> Result<String> {
    let mut folded = String::new();
    memory::grow_text(&mut folded, letters::MAX_GROWTH * word.len())?;
    faces.language().fold_into(letters::trim(word), &mut folded);
    Ok(folded)
}

/// The tracer for a game without swaps.
pub(crate) struct Tracer<'a> {
    faces: &'a Faces,
    graph: &'a Graph,
    reuse: Reuse,
    deadline: &'a Deadline<'a>,
    word: Vec<char>,
    /// The steps that the path may take. A straight board is searched one heading at a time.
    heading: &'static [Step],
    /// Whether `word` is only the start of one, and so may stop within a tile.
    is_prefix: bool,
    /// The marks of the slots on the path so far. Empty between searches, and with reuse.
    used: FixedBitSet,
    /// Scratch, empty between uses.
    marked: FixedBitSet,
}

impl<'a> Tracer<'a> {
    /// The graph must have been made from `faces`.
    pub fn new(
        faces: &'a Faces,
        graph: &'a Graph,
        reuse: Reuse,
        deadline: &'a Deadline<'a>,
    ) -> Result<Self> {
        memory::ensure(2 * graph.slot_count() / 8)?;
        let used = FixedBitSet::with_capacity(graph.slot_count());
        let marked = used.clone();
        Ok(Self {
            faces,
            graph,
            reuse,
            deadline,
            word: Vec::new(),
            heading: graph.topology.steps(),
            is_prefix: false,
            used,
            marked,
        })
    }

    /// Some path that spells `word`.
    pub fn path(&mut self, word: &str) -> Result<Option<Vec<FaceId>>> {
        let Some(order) = self.start(word)? else { return Ok(None) };
        for heading in self.graph.topology.headings() {
            self.heading = heading;
            if let Some(slots) = self.slots(&order)? {
                return self.graph.faces(&slots).map(Some);
            }
        }
        Ok(None)
    }

    /// The cells of the current word's lattice, unless it is too large to keep. It lets paths bend.
    fn lattice_of_cells(&mut self) -> Result<Option<Vec<Vec<Cell>>>> {
        self.heading = self.graph.topology.steps();
        let lattice = self.lattice(&self.order(None)?)?;
        let cells =
            |layer: Vec<Slot>| layer.into_iter().map(|slot| self.graph.cell_of[slot]).collect();
        Ok(lattice.map(|lattice| lattice.into_iter().map(cells).collect()))
    }

    /// Makes `word` the current one. Gives the order in which to place its characters, if it may fit.
    fn start(&mut self, word: &str) -> Result<Option<Vec<usize>>> {
        self.deadline.poll(16 * word.len())?;
        self.word.clear();
        memory::grow(&mut self.word, word.len())?;
        self.word.extend(word.chars());
        let may_fit = !word.is_empty()
            && (self.reuse == Reuse::Allowed || self.word.len() <= self.graph.slot_count());
        may_fit.then(|| self.order(None)).transpose()
    }

    /// The word's positions, growing outward from `anchor` (or else the rarest character) and
    /// always toward the rarest character left, since that is where a search fails soonest.
    fn order(&self, anchor: Option<usize>) -> Result<Vec<usize>> {
        let mut order = memory::with_capacity(self.word.len())?;
        if self.word.len() > MAX_CHARS_ORDERED {
            let anchor = anchor.unwrap_or(0);
            order.extend((anchor..self.word.len()).chain((0..anchor).rev()));
            return Ok(order);
        }
        let rarity: Vec<usize> = self.word.iter().map(|&c| self.graph.count(c)).collect();
        let rarest = (0..rarity.len()).min_by_key(|&position| rarity[position]);
        let anchor = anchor.or(rarest).unwrap_or(0);
        let mut goals: Vec<usize> = (0..rarity.len()).collect();
        goals.sort_by_key(|&position| (rarity[position], position.abs_diff(anchor)));
        let (mut low, mut high) = (anchor, anchor);
        order.push(anchor);
        for goal in goals {
            order.extend((goal..low).rev().chain(high + 1..=goal));
            (low, high) = (low.min(goal), high.max(goal));
        }
        Ok(order)
    }

    /// Whether the character at `position` of the word can stand on `slot`.
    #[inline]
    fn fits(&self, position: usize, slot: Slot) -> bool {
        let begins = position == 0;
        let ends = position + 1 == self.word.len();
        self.graph.shows(slot, self.word[position])
            && !self.is_used(slot)
            && (self.graph.allows(slot, begins, ends)
                || (self.is_prefix && self.graph.allows(slot, begins, false)))
    }

    #[inline]
    fn is_used(&self, slot: Slot) -> bool {
        self.used.contains(self.graph.mark(slot))
    }

    /// Puts `slot` on the path, or takes it off.
    #[inline]
    fn set_used(&mut self, slot: Slot, is_used: bool) {
        self.used.set(self.graph.mark(slot), is_used && self.reuse == Reuse::Forbidden);
    }

    #[inline]
    fn steps(
        &self,
        slot: Slot,
        direction: Direction,
    ) -> impl DoubleEndedIterator<Item = Slot> + use<'a> {
        self.graph.steps(slot, direction, self.heading)
    }

    fn slots(&mut self, order: &[usize]) -> Result<Option<Vec<Slot>>> {
        match self.try_quickly(order)? {
            Outcome::Found(slots) => Ok(Some(slots)),
            Outcome::Impossible => Ok(None),
            Outcome::GaveUp if self.reuse == Reuse::Allowed => self.path_with_reuse(order),
            Outcome::GaveUp => self.try_hard(order),
        }
    }

    fn whole_lattice(&mut self, order: &[usize]) -> Result<Lattice> {
        self.lattice(order)?.ok_or(Error::TooManyPlaces(self.word.len()))
    }
}

impl Trace for Tracer<'_> {
    fn exists(&mut self, word: &str) -> Result<bool> {
        let Some(order) = self.start(word)? else { return Ok(false) };
        for heading in self.graph.topology.headings() {
            self.heading = heading;
            let exists = match (self.try_quickly(&order)?, self.reuse) {
                (Outcome::Found(_), _) => true,
                (Outcome::Impossible, _) => false,
                (Outcome::GaveUp, Reuse::Allowed) => self.ends(&order)?.is_some(),
                (Outcome::GaveUp, Reuse::Forbidden) => self.try_hard(&order)?.is_some(),
            };
            if exists {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn may_go_on(&mut self, prefix: &str) -> Result<bool> {
        let reuse = self.reuse;
        self.is_prefix = true;
        self.reuse = Reuse::Allowed;
        let exists = self.exists(prefix);
        self.is_prefix = false;
        self.reuse = reuse;
        exists
    }

    fn best_total(&mut self, word: &str) -> Result<Option<u64>> {
        Ok(self.best_path(word)?.map(|path| self.faces.path_total(&path)))
    }

    fn best_path(&mut self, word: &str) -> Result<Option<Vec<FaceId>>> {
        let faces = self.faces;
        if faces.scoring() != Scoring::Path {
            return self.path(word);
        }
        let (Some(order), mut paths) = (self.start(word)?, Vec::new()) else { return Ok(None) };
        for heading in self.graph.topology.headings() {
            self.heading = heading;
            if let Some(slots) = self.slots(&order)? {
                let lattice = self.whole_lattice(&order)?;
                paths.push(self.graph.faces(&self.improve(slots, &lattice, faces)?)?);
            }
        }
        Ok(paths.into_iter().max_by_key(|path| faces.path_total(path)))
    }

    fn starts(&mut self, word: &str) -> Result<Vec<Cell>> {
        let Some(order) = self.start(word)? else { return Ok(Vec::new()) };
        let from_first = self.order(Some(0))?;
        let mut starts = Vec::new();
        for heading in self.graph.topology.headings() {
            self.heading = heading;
            let lattice = self.whole_lattice(&order)?;
            for &slot in lattice.first().into_iter().flatten() {
                self.deadline.poll(4)?;
                if self.reuse == Reuse::Allowed
                    || self.search(&from_first, &[slot], Some(&lattice))?.is_some()
                {
                    starts.push(self.graph.cell_of[slot]);
                }
            }
        }
        starts.sort_unstable();
        starts.dedup();
        Ok(starts)
    }

    fn cover(&mut self, word: &str) -> Result<Vec<Cell>> {
        let Some(order) = self.start(word)? else { return Ok(Vec::new()) };
        let mut covered = FixedBitSet::with_capacity(self.graph.topology.size());
        for heading in self.graph.topology.headings() {
            self.heading = heading;
            let lattice = self.whole_lattice(&order)?;
            for (position, layer) in lattice.iter().enumerate() {
                let order = self.order(Some(position))?;
                for &slot in layer {
                    self.deadline.poll(4)?;
                    let path = match self.reuse {
                        _ if covered.contains(self.graph.cell_of[slot] as usize) => None,
                        Reuse::Allowed => Some(vec![slot]),
                        Reuse::Forbidden => self.search(&order, &[slot], Some(&lattice))?,
                    };
                    covered.extend(
                        path.into_iter().flatten().map(|slot| self.graph.cell_of[slot] as usize),
                    );
                }
            }
        }
        self.deadline.poll(covered.len() / 64)?;
        Ok(covered.ones().map(|cell| cell as Cell).collect())
    }
}
