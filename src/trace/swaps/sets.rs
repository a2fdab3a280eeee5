//! The dynamic programme for swaps: a set of cells for each position of a word and each number of
//! swaps. It ignores reuse and straightness, so it only rules places out.

use crate::board::{Affix, Cell, CellSet};
use crate::{Deadline, Faces, Result, letters, memory};

/// The cells that have one face.
#[derive(Clone)]
struct Kind<Set> {
    text: Vec<char>,
    affix: Affix,
    cells: Set,
}

/// What a board has of one character.
#[derive(Clone)]
struct Character<Set> {
    /// The faces that end with it.
    kinds: Vec<Kind<Set>>,
    /// How often it stands on the board.
    supply: usize,
}

/// A board as sets of cells, and the two sweeps along a word.
pub struct Sweeps<Set> {
    size: usize,
    /// One more than the most swaps. Each table has so many sets for each position.
    width: usize,
    spread: Box<dyn Fn(&Set) -> Set>,
    /// The first is for all that no tile has.
    characters: Vec<Character<Set>>,
    /// By code point: an index into `characters`.
    indices: Vec<u32>,
    longest_face: usize,
    /// By position: the swaps and blanks that are left once the text before it has its characters.
    spare: Vec<Option<usize>>,
    blanks: Set,
    swappable: Set,
    /// The cells on which a tile can follow the text before a position.
    open: Vec<Set>,
    /// The cells from which the word can be read, from a position on. Each position has a layer of
    /// `width` sets for all paths, and then one for the paths through each goal.
    begins: Vec<Set>,
    /// The cells next to those.
    leads_on: Vec<Set>,
    /// The sets of one position in those two tables.
    stride: usize,
}

impl<Set: CellSet + 'static> Sweeps<Set> {
    pub fn new(faces: &Faces, swaps: usize, deadline: &Deadline) -> Result<Self> {
        let size = faces.topology().size();
        memory::ensure(size)?;
        let mut this = Self {
            size,
            width: swaps + 1,
            spread: Box::new(faces.topology().spread()),
            characters: vec![Character { kinds: Vec::new(), supply: 0 }],
            indices: Vec::new(),
            longest_face: 1,
            spare: Vec::new(),
            blanks: Set::empty(size),
            swappable: Set::empty(size),
            open: Vec::new(),
            begins: Vec::new(),
            leads_on: Vec::new(),
            stride: 0,
        };
        for (cell, face) in
            (0..size as Cell).flat_map(|cell| faces.on(cell).map(move |face| (cell, face)))
        {
            deadline.poll(32)?;
            let Some(text) = face.text.chars().collect::<Option<Vec<char>>>() else {
                this.blanks.insert(cell);
                continue;
            };
            this.swappable.insert(cell);
            text.iter().for_each(|&c| this.add_character(c).supply += 1);
            this.longest_face = this.longest_face.max(text.len());
            let kinds = &mut this.add_character(text[text.len() - 1]).kinds;
            deadline.poll(kinds.len())?;
            match kinds.iter_mut().find(|kind| kind.text == text && kind.affix == face.affix) {
                Some(kind) => kind.cells.insert(cell),
                None => {
                    deadline.poll(size / 8)?;
                    kinds.push(Kind {
                        text,
                        affix: face.affix,
                        cells: Set::of(size, [cell].into_iter()),
                    });
                }
            }
        }
        this.spare.push(Some(swaps + this.blanks.cells().count()));
        Ok(this)
    }

    fn add_character(&mut self, c: char) -> &mut Character<Set> {
        self.indices.resize(self.indices.len().max(c as usize + 1), 0);
        if self.indices[c as usize] == 0 {
            self.indices[c as usize] = self.characters.len() as u32;
            self.characters.push(self.characters[0].clone());
        }
        &mut self.characters[self.indices[c as usize] as usize]
    }

    #[inline]
    fn character(&self, c: char) -> &Character<Set> {
        &self.characters[self.indices.get(c as usize).map_or(0, |&index| index as usize)]
    }

    /// The neighbours of `cell`.
    pub fn around(&self, cell: Cell) -> Set {
        (self.spread)(&Set::of(self.size, [cell].into_iter()))
    }

    /// Each tile that can end `text`, as its length, its swaps, its affix and the cells that have it.
    fn last_tiles<'a>(
        &'a self,
        text: &'a [char],
    ) -> impl Iterator<Item = (usize, usize, Affix, &'a Set)> {
        let last = text[text.len() - 1];
        let own = self
            .character(last)
            .kinds
            .iter()
            .filter(|kind| kind.text.len() == 1 || text.ends_with(&kind.text));
        let blanks = (!self.blanks.is_empty()).then_some((1, 0, Affix::None, &self.blanks));
        let any = blanks.into_iter().chain([(1, 1, Affix::None, &self.swappable)]);
        own.map(|kind| (kind.text.len(), 0, kind.affix, &kind.cells))
            .chain(any.filter(move |_| letters::fills_blank(last)))
    }

    fn poll_row(&self, deadline: &Deadline) -> Result<()> {
        deadline.poll(self.width * (8 + self.size / 8))?;
        memory::ensure(self.width * self.size / 4)
    }

    /// Sweeps forward over the last character of `prefix`, after the characters before it. Tells
    /// whether some path may spell `prefix`.
    pub fn extend(&mut self, prefix: &[char], deadline: &Deadline) -> Result<bool> {
        self.poll_row(deadline)?;
        // The sets ignore reuse, so counting characters rules out more.
        let last = prefix[prefix.len() - 1];
        let is_lacking =
            prefix.iter().filter(|&&c| c == last).count() > self.character(last).supply;
        let spare =
            self.spare[prefix.len() - 1].and_then(|spare| spare.checked_sub(is_lacking.into()));
        self.spare.truncate(prefix.len());
        self.spare.push(spare);
        let (row, mut open) = (prefix.len() * self.width, std::mem::take(&mut self.open));
        open.truncate(row);
        open.resize(row, Set::full(self.size));
        open.resize(row + self.width, Set::empty(self.size));
        let (earlier, ends) = open.split_at_mut(row);
        self.last_tiles(prefix).for_each(|(length, cost, affix, cells)| {
            let before = &earlier[row - length * self.width..];
            if spare.is_some() && affix.allows(length == prefix.len(), true) {
                ends[cost.min(self.width)..]
                    .iter_mut()
                    .zip(before)
                    .for_each(|(ends, before)| ends.add_shifted(cells, 0, before));
            }
        });
        let may_end = ends.last().is_some_and(|ends| !ends.is_empty());
        for ends in ends.iter_mut().rev().take_while(|ends| !ends.is_empty()) {
            *ends = (self.spread)(ends);
        }
        self.open = open;
        Ok(may_end)
    }

    /// Whether some path may go on from the first `length` characters. It may be within a tile.
    pub fn can_go_on(&self, length: usize) -> bool {
        let is_open = |at: usize| at == 0 || !self.open[(at + 1) * self.width - 1].is_empty();
        (0..=length).rev().take(self.longest_face).any(is_open)
    }

    /// Sweeps backward over `word`, for all paths and for those through each of `goals`.
    pub fn sweep_back(&mut self, word: &[char], goals: &[Cell], deadline: &Deadline) -> Result<()> {
        let (mut begins, mut leads_on) =
            (std::mem::take(&mut self.begins), std::mem::take(&mut self.leads_on));
        let (width, stride) = (self.width, self.width * (1 + goals.len()));
        memory::ensure((word.len() + 1) * stride * self.size / 4)?;
        for table in [&mut begins, &mut leads_on] {
            table.clear();
            table.resize((word.len() + 1) * stride, Set::empty(self.size));
        }
        leads_on[word.len() * stride..][..width].fill(Set::full(self.size));
        for end in (1..=word.len()).rev() {
            self.poll_row(deadline)?;
            let after = &leads_on[end * stride..][..stride];
            self.last_tiles(&word[..end]).for_each(|(length, cost, affix, cells)| {
                if affix.allows(length == end, end == word.len()) {
                    let row = &mut begins[(end - length) * stride..][..stride];
                    for layer in 0..=goals.len() {
                        let (layer, after) =
                            (&mut row[layer * width..][cost..width], &after[layer * width..]);
                        layer
                            .iter_mut()
                            .zip(after)
                            .for_each(|(begins, after)| begins.add_shifted(cells, 0, after));
                    }
                }
            });
            // Every tile that starts at `end - 1` has now been added.
            let row = &mut begins[(end - 1) * stride..][..stride];
            for (layer, &goal) in (1..).zip(goals) {
                for swaps in 0..width {
                    if row[swaps].contains(goal) {
                        row[layer * width + swaps].insert(goal);
                    }
                }
            }
            for (near, begins) in leads_on[(end - 1) * stride..].iter_mut().zip(&*row) {
                if end > 1 && !begins.is_empty() {
                    *near = (self.spread)(begins);
                }
            }
        }
        (self.begins, self.leads_on, self.stride) = (begins, leads_on, stride);
        Ok(())
    }

    /// The cells from which the word can be read from `position` on, with up to `swaps`.
    #[inline]
    pub fn begins(&self, position: usize, swaps: usize) -> &Set {
        &self.begins[position * self.stride + swaps]
    }

    /// Whether the word can go on from `position`, after a tile on `cell`, with up to `swaps`.
    #[inline]
    pub fn leads_on(&self, cell: Cell, position: usize, swaps: usize) -> bool {
        self.leads_on[position * self.stride + swaps].contains(cell)
    }

    /// As [`Self::leads_on`], but by way of the goal with this index.
    #[inline]
    pub fn leads_to(&self, goal: usize, cell: Cell, position: usize, swaps: usize) -> bool {
        self.leads_on[position * self.stride + (1 + goal) * self.width + swaps].contains(cell)
    }

    /// Whether a tile on `cell` can follow the text before `position`, with up to `swaps` so far.
    #[inline]
    pub fn is_open(&self, cell: Cell, position: usize, swaps: usize) -> bool {
        self.open[position * self.width + swaps].contains(cell)
    }
}
