//! A board as a graph of characters, in which long tiles need no special case.
//!
//! Each character of a face has a *slot*. A path runs through a face's slots in order, and from
//! its last slot to the first slot of a face on a neighbour. A hole has no slot.

use std::collections::BTreeMap;
use std::ops::Range;

use arrayvec::ArrayVec;

use crate::board::{Affix, Cell, Step, Topology};
use crate::{Deadline, Error, FaceId, Faces, Result, letters, memory};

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

/// Where a slot lies in its face.
#[derive(Clone, Copy, Debug)]
struct Place {
    is_first: bool,
    is_last: bool,
    affix: Affix,
}

/// The folded characters of a board.
#[derive(Debug)]
pub(crate) struct Graph {
    pub(super) topology: Topology,
    /// By slot. A blank is `None`.
    chars: Vec<Option<char>>,
    /// By slot.
    places: Vec<Place>,
    /// By slot.
    pub(super) cell_of: Vec<Cell>,
    /// By cell, and then the number of slots.
    first_slot: Vec<u32>,
    /// The faces that are not their cell's first, by their first slot.
    further_faces: Vec<(Slot, FaceId)>,
    slots_showing: BTreeMap<char, Vec<u32>>,
    pub(super) blanks: Vec<u32>,
}

impl Graph {
    pub fn new(faces: &Faces, deadline: &Deadline) -> Result<Self> {
        let (size, slots) = (faces.topology().size(), faces.char_count());
        let mut graph = Self {
            topology: faces.topology(),
            chars: memory::with_capacity(slots)?,
            places: memory::with_capacity(slots)?,
            cell_of: memory::with_capacity(slots)?,
            first_slot: memory::with_capacity(size + 1)?,
            further_faces: memory::with_capacity(faces.count() - size)?,
            slots_showing: BTreeMap::new(),
            blanks: Vec::new(),
        };
        graph.first_slot.push(0);
        for cell in 0..size as Cell {
            deadline.poll(8)?;
            for face in faces.on(cell) {
                let first = graph.slot_count();
                graph
                    .further_faces
                    .extend((face.id != FaceId::first_on(cell)).then_some((first, face.id)));
                face.text.chars().try_for_each(|c| graph.push(cell, c, face.affix))?;
                let last = graph.slot_count() - 1;
                (graph.places[first].is_first, graph.places[last].is_last) = (true, true);
            }
            let too_much = |_| Error::Board("the board has too much text".into());
            graph.first_slot.push(graph.slot_count().try_into().map_err(too_much)?);
        }
        Ok(graph)
    }

    fn push(&mut self, cell: Cell, c: Option<char>, affix: Affix) -> Result<()> {
        let slots = c.map_or(&mut self.blanks, |c| self.slots_showing.entry(c).or_default());
        memory::push(slots, self.chars.len() as u32)?;
        self.chars.push(c);
        self.places.push(Place { is_first: false, is_last: false, affix });
        self.cell_of.push(cell);
        Ok(())
    }

    pub(super) fn slot_count(&self) -> usize {
        self.chars.len()
    }

    /// The slots that have `c` itself, and the blanks that can stand for it.
    pub(super) fn slots_for(&self, c: char) -> [&[u32]; 2] {
        let exact = self.slots_showing.get(&c).map_or(&[][..], Vec::as_slice);
        [exact, if letters::fills_blank(c) { &self.blanks } else { &[] }]
    }

    /// How many slots can stand for `c`.
    pub(super) fn count(&self, c: char) -> usize {
        self.slots_for(c).map(<[u32]>::len).iter().sum()
    }

    #[inline]
    pub(super) fn shows(&self, slot: Slot, c: char) -> bool {
        self.chars[slot].map_or_else(|| letters::fills_blank(c), |shown| shown == c)
    }

    /// Whether `slot` may hold a character that begins the word, or ends it, or does not.
    #[inline]
    pub(super) fn allows(&self, slot: Slot, begins_word: bool, ends_word: bool) -> bool {
        let Place { is_first, is_last, affix } = self.places[slot];
        (is_first || !begins_word)
            && (is_last || !ends_word)
            && affix.allows(begins_word || !is_first, ends_word || !is_last)
    }

    /// The slot that stands for `slot` among those that a path has used. The faces of a tile share
    /// one for their first slots, so a path cannot use two of them.
    #[inline]
    pub(super) fn mark(&self, slot: Slot) -> Slot {
        if self.places[slot].is_first { self.slots_of(self.cell_of[slot]).start } else { slot }
    }

    #[inline]
    fn slots_of(&self, cell: Cell) -> Range<Slot> {
        self.first_slot[cell as usize] as Slot..self.first_slot[cell as usize + 1] as Slot
    }

    /// The face whose first slot this is.
    pub(super) fn face_starting_at(&self, slot: Slot) -> Option<FaceId> {
        let further = || {
            let index = self.further_faces.binary_search_by_key(&slot, |&(first, _)| first).ok()?;
            Some(self.further_faces[index].1)
        };
        self.places[slot]
            .is_first
            .then(|| further().unwrap_or(FaceId::first_on(self.cell_of[slot])))
    }

    /// The faces of a path of slots.
    pub(super) fn faces(&self, slots: &[Slot]) -> Result<Vec<FaceId>> {
        memory::collect(slots.iter().filter_map(|&slot| self.face_starting_at(slot)).map(Ok))
    }

    /// The slots that can come right after `slot`, or right before it, by the steps of `heading`.
    #[inline]
    pub(super) fn steps(
        &self,
        slot: Slot,
        direction: Direction,
        heading: &[Step],
    ) -> impl DoubleEndedIterator<Item = Slot> + use<'_> {
        let (forward, place) = (direction == Direction::Forward, self.places[slot]);
        let (within_face, cells) = match (forward, heading) {
            (true, _) if !place.is_last => (Some(slot + 1), ArrayVec::new()),
            (false, _) if !place.is_first => (Some(slot - 1), ArrayVec::new()),
            // Any larger heading has the opposite of each of its steps.
            (false, &[(down, right)]) => {
                (None, self.topology.reached(self.cell_of[slot], &[(-down, -right)]))
            }
            _ => (None, self.topology.reached(self.cell_of[slot], heading)),
        };
        let is_entry = move |&near: &Slot| {
            if forward { self.places[near].is_first } else { self.places[near].is_last }
        };
        within_face
            .into_iter()
            .chain(cells.into_iter().flat_map(|cell| self.slots_of(cell)).filter(is_entry))
    }
}
