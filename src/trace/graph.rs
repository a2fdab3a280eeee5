//! A board as a graph of characters, in which long tiles need no special case.
//!
//! Each character of a tile has a *slot*. A path runs through a tile's slots in order, and from
//! its last slot to the first slot of a neighbour. A hole has no slot.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use fixedbitset::FixedBitSet;

use crate::board::{Cell, Topology};
use crate::{Deadline, Error, Face, Faces, Result, Reuse, memory};

pub(super) type Slot = usize;

/// Toward the end of the word, or toward its start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The direction from one position of a word to another.
    pub fn of(from: usize, to: usize) -> Self {
        if from < to { Self::Forward } else { Self::Backward }
    }
}

/// The folded characters of a board.
#[derive(Debug)]
pub(crate) struct Graph {
    topology: Topology,
    /// By slot. A blank is `None`.
    chars: Vec<Option<char>>,
    /// By slot.
    cell_of: Vec<Cell>,
    /// By cell, and then the number of slots.
    first_slot: Vec<u32>,
    slots_showing: BTreeMap<char, Vec<u32>>,
    pub(super) blanks: Vec<u32>,
}

impl Graph {
    pub fn new(faces: &Faces, deadline: &Deadline) -> Result<Self> {
        let size = faces.topology().size();
        // Four numbers for each slot, and the lists by character may have twice the room they need.
        memory::ensure(20 * faces.char_count())?;
        let mut graph = Self {
            topology: faces.topology(),
            chars: Vec::with_capacity(faces.char_count()),
            cell_of: Vec::with_capacity(faces.char_count()),
            first_slot: Vec::with_capacity(size + 1),
            slots_showing: BTreeMap::new(),
            blanks: Vec::new(),
        };
        graph.first_slot.push(0);
        for cell in 0..size as Cell {
            deadline.poll(8)?;
            match faces.get(cell) {
                None => {}
                Some(Face::AnyLetter) => graph.push(cell, None),
                Some(Face::Char(c)) => graph.push(cell, Some(c)),
                Some(Face::Text(text)) => text.chars().for_each(|c| graph.push(cell, Some(c))),
            }
            let too_much = |_| Error::Board("the board has too much text".into());
            graph.first_slot.push(graph.chars.len().try_into().map_err(too_much)?);
        }
        Ok(graph)
    }

    fn push(&mut self, cell: Cell, c: Option<char>) {
        let slots = c.map_or(&mut self.blanks, |c| self.slots_showing.entry(c).or_default());
        slots.push(self.chars.len() as u32);
        self.chars.push(c);
        self.cell_of.push(cell);
    }

    pub(super) fn slot_count(&self) -> usize {
        self.chars.len()
    }

    /// The slots that have `c` itself, and the blanks that can stand for it.
    pub(super) fn slots_for(&self, c: char) -> [&[u32]; 2] {
        let exact = self.slots_showing.get(&c).map_or(&[][..], Vec::as_slice);
        [exact, if c.is_alphabetic() { &self.blanks } else { &[] }]
    }

    /// How many slots can stand for `c`.
    pub(super) fn count(&self, c: char) -> usize {
        self.slots_for(c).map(<[u32]>::len).iter().sum()
    }

    #[inline]
    pub(super) fn shows(&self, slot: Slot, c: char) -> bool {
        self.chars[slot].map_or_else(|| c.is_alphabetic(), |shown| shown == c)
    }

    #[inline]
    fn slots_of(&self, cell: Cell) -> std::ops::Range<Slot> {
        self.first_slot[cell as usize] as Slot..self.first_slot[cell as usize + 1] as Slot
    }

    #[inline]
    pub(super) fn starts_tile(&self, slot: Slot) -> bool {
        self.slots_of(self.cell_of[slot]).start == slot
    }

    #[inline]
    pub(super) fn ends_tile(&self, slot: Slot) -> bool {
        self.slots_of(self.cell_of[slot]).end == slot + 1
    }

    /// The cell whose first slot this is.
    pub(super) fn cell_starting_at(&self, slot: Slot) -> Option<Cell> {
        self.starts_tile(slot).then(|| self.cell_of[slot])
    }

    /// The cells of a path of slots.
    pub(super) fn cells(&self, slots: &[Slot]) -> Vec<Cell> {
        slots.iter().filter_map(|&slot| self.cell_starting_at(slot)).collect()
    }

    /// The slots that can come right after `slot`, or right before it.
    #[inline]
    pub(super) fn steps(&self, slot: Slot, direction: Direction) -> ArrayVec<Slot, 8> {
        let (mut steps, forward) = (ArrayVec::new(), direction == Direction::Forward);
        if forward && !self.ends_tile(slot) {
            steps.push(slot + 1);
        } else if !forward && !self.starts_tile(slot) {
            steps.push(slot - 1);
        } else {
            for &cell in self.topology.neighbours(self.cell_of[slot]).iter() {
                let slots = self.slots_of(cell);
                if !slots.is_empty() {
                    steps.push(if forward { slots.start } else { slots.end - 1 });
                }
            }
        }
        steps
    }

    /// Whether `path` is a legal path that spells the folded `word`.
    pub fn spells(&self, word: &str, path: &[Cell], reuse: Reuse) -> bool {
        let mut seen = FixedBitSet::with_capacity(self.topology.size());
        let mut chars = word.chars();
        let mut reads_on = |slot| chars.next().is_some_and(|c| self.shows(slot, c));
        path.iter().all(|&cell| {
            let mut slots = self.slots_of(cell);
            (!seen.put(cell as usize) || reuse == Reuse::Allowed)
                && !slots.is_empty()
                && slots.all(&mut reads_on)
        }) && chars.next().is_none()
            && path.windows(2).all(|step| self.topology.neighbours(step[0]).contains(&step[1]))
    }
}
