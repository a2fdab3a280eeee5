//! A board as a graph of characters, in which long tiles need no special case.
//!
//! Each character of a tile has a *slot*. A path runs through a tile's slots in order, and from
//! its last slot to the first slot of a neighbour. A hole has no slot.

use std::collections::BTreeMap;

use crate::board::{Board, Cell, Few, Folding, Tile, Topology};
use crate::{Deadline, Error, Result};

pub(super) type Slot = u32;

/// The folded characters of a board.
#[derive(Debug)]
pub(crate) struct Graph {
    topology: Topology,
    /// By slot. A blank is `None`.
    chars: Vec<Option<char>>,
    /// By slot.
    cell_of: Vec<Cell>,
    /// By cell, and then the number of slots.
    first_slot: Vec<Slot>,
    slots_showing: BTreeMap<char, Vec<Slot>>,
    blanks: Vec<Slot>,
}

impl Graph {
    pub fn new(board: &Board, folding: Folding, deadline: &Deadline) -> Result<Self> {
        let size = board.topology().size();
        let mut graph = Self {
            topology: board.topology(),
            chars: Vec::with_capacity(size),
            cell_of: Vec::with_capacity(size),
            first_slot: Vec::with_capacity(size + 1),
            slots_showing: BTreeMap::new(),
            blanks: Vec::new(),
        };
        graph.first_slot.push(0);
        let mut folded = String::new();
        for (cell, tile) in (0..).zip(board.tiles()) {
            deadline.poll(8)?;
            if tile == Tile::Blank {
                graph.push(cell, None);
            } else {
                tile.fold(folding, &mut folded);
                folded.chars().for_each(|c| graph.push(cell, Some(c)));
            }
            let slots = graph.chars.len().try_into();
            graph
                .first_slot
                .push(slots.map_err(|_| Error::Board("the board has too much text".into()))?);
        }
        Ok(graph)
    }

    fn push(&mut self, cell: Cell, c: Option<char>) {
        let slots = c.map_or(&mut self.blanks, |c| self.slots_showing.entry(c).or_default());
        slots.push(self.chars.len() as Slot);
        self.chars.push(c);
        self.cell_of.push(cell);
    }

    pub(super) fn slot_count(&self) -> usize {
        self.chars.len()
    }

    pub(super) fn blank_count(&self) -> usize {
        self.blanks.len()
    }

    /// The slots that have `c` itself, and the blanks that can stand for it.
    pub(super) fn slots_for(&self, c: char) -> [&[Slot]; 2] {
        let exact = self.slots_showing.get(&c).map_or(&[][..], Vec::as_slice);
        [exact, if c.is_alphabetic() { &self.blanks } else { &[] }]
    }

    /// How many slots can stand for `c`.
    pub(super) fn count(&self, c: char) -> usize {
        self.slots_for(c).map(<[Slot]>::len).iter().sum()
    }

    #[inline]
    pub(super) fn shows(&self, slot: Slot, c: char) -> bool {
        self.chars[slot as usize].map_or_else(|| c.is_alphabetic(), |shown| shown == c)
    }

    #[inline]
    fn slots_of(&self, cell: Cell) -> std::ops::Range<Slot> {
        self.first_slot[cell as usize]..self.first_slot[cell as usize + 1]
    }

    #[inline]
    pub(super) fn starts_tile(&self, slot: Slot) -> bool {
        self.slots_of(self.cell_of[slot as usize]).start == slot
    }

    #[inline]
    pub(super) fn ends_tile(&self, slot: Slot) -> bool {
        self.slots_of(self.cell_of[slot as usize]).end == slot + 1
    }

    /// The cell whose first slot this is.
    pub(super) fn cell_starting_at(&self, slot: Slot) -> Option<Cell> {
        self.starts_tile(slot).then(|| self.cell_of[slot as usize])
    }

    /// The cells of a path of slots.
    pub(super) fn cells(&self, slots: &[Slot]) -> Vec<Cell> {
        slots.iter().filter_map(|&slot| self.cell_starting_at(slot)).collect()
    }

    /// The slots that can come right after `slot`, or right before it.
    #[inline]
    pub(super) fn steps(&self, slot: Slot, forward: bool) -> Few {
        let mut steps = Few::default();
        if forward && !self.ends_tile(slot) {
            steps.push(slot + 1);
        } else if !forward && !self.starts_tile(slot) {
            steps.push(slot - 1);
        } else {
            for &cell in self.topology.neighbours(self.cell_of[slot as usize]).iter() {
                let slots = self.slots_of(cell);
                if !slots.is_empty() {
                    steps.push(if forward { slots.start } else { slots.end - 1 });
                }
            }
        }
        steps
    }

    /// Whether `path` is a legal path that spells the folded `word`.
    pub fn spells(&self, word: &str, path: &[Cell], reuse: bool) -> bool {
        let mut seen = SlotSet::new(self.topology.size());
        let mut chars = word.chars();
        let mut reads_on = |slot| chars.next().is_some_and(|c| self.shows(slot, c));
        path.iter().all(|&cell| {
            let mut slots = self.slots_of(cell);
            (seen.insert(cell) || reuse) && !slots.is_empty() && slots.all(&mut reads_on)
        }) && chars.next().is_none()
            && path.windows(2).all(|step| self.topology.neighbours(step[0]).contains(&step[1]))
    }
}

/// A set of slots, a bit each.
pub(super) struct SlotSet(Vec<u64>);

impl SlotSet {
    pub fn new(slots: usize) -> Self {
        Self(vec![0; slots.div_ceil(64)])
    }

    #[inline]
    pub fn contains(&self, slot: Slot) -> bool {
        self.0[slot as usize / 64] >> (slot % 64) & 1 != 0
    }

    /// Adds `slot`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, slot: Slot) -> bool {
        let is_new = !self.contains(slot);
        self.0[slot as usize / 64] |= 1 << (slot % 64);
        is_new
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot) {
        self.0[slot as usize / 64] &= !(1 << (slot % 64));
    }
}
