//! Tracing one word on a board, with no dictionary.
//!
//! With reuse this is a dynamic programme over the places where each letter can stand
//! (`bitboard.rs` on plain boards, `sweep.rs` on any). Without reuse it is NP-hard: the same
//! programme strikes out places, and `backtrack.rs` searches those that are left.

mod backtrack;
mod best;
mod bitboard;
mod graph;
mod sweep;

use crate::board::{Board, Cell, Folding};
use crate::rules::PathScore;
use crate::{Deadline, Error, Result, letters};
use backtrack::Outcome;
pub(crate) use graph::Graph;
use graph::{Slot, SlotSet};
use sweep::Lattice;

/// Whether `word` can be traced on `board`. With `reuse`, a path may come back to a tile.
pub fn word_exists(
    board: &Board,
    word: &str,
    folding: Folding,
    reuse: bool,
    deadline: &Deadline,
) -> Result<bool> {
    let word = letters::trim(word);
    match bitboard::exists_with_reuse(board, word, folding, deadline)? {
        Some(exists) if reuse || !exists => Ok(exists),
        _ => {
            let graph = Graph::new(board, folding, deadline)?;
            Tracer::new(&graph, deadline).exists(&folding.language.fold(word), reuse)
        }
    }
}

/// A path that spells `word` on `board`, the same on every run.
pub fn find_path(
    board: &Board,
    word: &str,
    folding: Folding,
    reuse: bool,
    deadline: &Deadline,
) -> Result<Option<Vec<Cell>>> {
    let word = letters::trim(word);
    if bitboard::exists_with_reuse(board, word, folding, deadline)? == Some(false) {
        return Ok(None);
    }
    let graph = Graph::new(board, folding, deadline)?;
    Tracer::new(&graph, deadline).path(&folding.language.fold(word), reuse)
}

/// Traces folded words on one board, one after another.
pub(crate) struct Tracer<'a> {
    graph: &'a Graph,
    deadline: &'a Deadline<'a>,
    word: Vec<char>,
    /// Whether `word` is only the start of one, and so may stop within a tile.
    is_prefix: bool,
    /// The slots on the path so far. Empty between searches, and whenever reuse is allowed.
    used: SlotSet,
    /// Scratch, empty between uses.
    marked: SlotSet,
}

impl<'a> Tracer<'a> {
    pub fn new(graph: &'a Graph, deadline: &'a Deadline<'a>) -> Self {
        let empty = || SlotSet::new(graph.slot_count());
        Self { graph, deadline, word: Vec::new(), is_prefix: false, used: empty(), marked: empty() }
    }

    /// Whether some path spells `word`.
    pub fn exists(&mut self, word: &str, reuse: bool) -> Result<bool> {
        let Some(order) = self.start(word, reuse)? else { return Ok(false) };
        Ok(match self.try_quickly(&order, reuse)? {
            Outcome::Found(_) => true,
            Outcome::Impossible => false,
            Outcome::GaveUp if reuse => self.ends(&order)?.is_some(),
            Outcome::GaveUp => self.try_hard(&order)?.is_some(),
        })
    }

    /// Whether some path with reuse spells a text that starts with `prefix`.
    pub fn can_begin(&mut self, prefix: &str) -> Result<bool> {
        self.is_prefix = true;
        let exists = self.exists(prefix, true);
        self.is_prefix = false;
        exists
    }

    /// Some path that spells `word`.
    pub fn path(&mut self, word: &str, reuse: bool) -> Result<Option<Vec<Cell>>> {
        let Some(order) = self.start(word, reuse)? else { return Ok(None) };
        Ok(self.slots(&order, reuse)?.map(|slots| self.graph.cells(&slots)))
    }

    /// The path for `word` that is worth most, and that worth, given the worth of each cell.
    pub fn best_path(
        &mut self,
        word: &str,
        reuse: bool,
        cells: &[PathScore],
    ) -> Result<Option<(Vec<Cell>, u64)>> {
        let Some(order) = self.start(word, reuse)? else { return Ok(None) };
        let Some(any_path) = self.slots(&order, reuse)? else { return Ok(None) };
        let lattice = self.whole_lattice(&order)?;
        let (slots, worth) = self.improve(any_path, &lattice, reuse, cells)?;
        Ok(Some((self.graph.cells(&slots), worth)))
    }

    /// Every cell that some path for `word` goes through.
    pub fn cover(&mut self, word: &str, reuse: bool) -> Result<Vec<Cell>> {
        let Some(order) = self.start(word, reuse)? else { return Ok(Vec::new()) };
        let lattice = self.whole_lattice(&order)?;
        let mut covered = SlotSet::new(self.graph.slot_count());
        let mut cells = Vec::new();
        for (position, layer) in lattice.iter().enumerate() {
            let order = self.order(Some(position));
            for &slot in layer {
                self.deadline.poll(4)?;
                if covered.contains(slot) {
                    continue;
                }
                let path = if reuse {
                    Some(vec![slot])
                } else {
                    self.search(&order, &[slot], Some(&lattice))?
                };
                let new = path.into_iter().flatten().filter(|&slot| covered.insert(slot));
                cells.extend(new.filter_map(|slot| self.graph.cell_starting_at(slot)));
            }
        }
        Ok(cells)
    }

    /// Takes up `word`, and gives the order in which to place its characters, if it may fit.
    fn start(&mut self, word: &str, reuse: bool) -> Result<Option<Vec<usize>>> {
        self.deadline.poll(16 * word.len())?;
        self.word.clear();
        self.word.extend(word.chars());
        let may_fit = !word.is_empty() && (reuse || self.word.len() <= self.graph.slot_count());
        Ok(may_fit.then(|| self.order(None)))
    }

    /// The word's positions, growing outward from `anchor` (or else the rarest character) and
    /// always toward the rarest character left, since that is where a search fails soonest.
    fn order(&self, anchor: Option<usize>) -> Vec<usize> {
        let rarity: Vec<usize> = self.word.iter().map(|&c| self.graph.count(c)).collect();
        let rarest = (0..rarity.len()).min_by_key(|&position| rarity[position]);
        let anchor = anchor.or(rarest).unwrap_or(0);
        let mut goals: Vec<usize> = (0..rarity.len()).collect();
        goals.sort_by_key(|&position| (rarity[position], position.abs_diff(anchor)));
        let (mut order, mut low, mut high) = (Vec::with_capacity(goals.len()), anchor, anchor);
        order.push(anchor);
        for goal in goals {
            order.extend((goal..low).rev().chain(high + 1..=goal));
            (low, high) = (low.min(goal), high.max(goal));
        }
        order
    }

    /// Whether the character at `position` of the word can stand on `slot`.
    #[inline]
    fn fits(&self, position: usize, slot: Slot) -> bool {
        self.graph.shows(slot, self.word[position])
            && !self.used.contains(slot)
            && (position > 0 || self.graph.starts_tile(slot))
            && (position + 1 < self.word.len() || self.is_prefix || self.graph.ends_tile(slot))
    }

    fn slots(&mut self, order: &[usize], reuse: bool) -> Result<Option<Vec<Slot>>> {
        match self.try_quickly(order, reuse)? {
            Outcome::Found(slots) => Ok(Some(slots)),
            Outcome::Impossible => Ok(None),
            Outcome::GaveUp if reuse => self.path_with_reuse(order),
            Outcome::GaveUp => self.try_hard(order),
        }
    }

    fn whole_lattice(&mut self, order: &[usize]) -> Result<Lattice> {
        self.lattice(order)?.ok_or(Error::TooManyPlaces(self.word.len()))
    }
}
