//! The board that annealing changes in place, a tile or two at a time.

use super::palette::Weights;
use super::placement::Placed;
use super::tray::Seating;
use crate::board::{Cell, Tile, TileWriter};
use crate::make::{Dice, Random, Template};
use crate::{Board, Deadline, Error, Result, memory};

/// A template with tiles on its free cells.
pub(crate) struct Candidate {
    pub board: Board,
    pub free: Vec<Cell>,
    /// The code of each tile that may be drawn, and the running total of their weights.
    palette: Vec<(u32, usize)>,
    /// With dice, the palette is their faces, and each cell draws only from those of its own die.
    seating: Seating,
}

/// What it takes to undo a change.
pub(super) enum Change {
    Swap(usize, usize),
    /// A cell, and the code that it had.
    Draw(usize, u32),
}

impl Candidate {
    /// The template with the `placed` tiles fixed too. [`Self::randomize`] fills the other cells.
    pub(super) fn new(
        template: &Template,
        placed: &Placed,
        weights: &Weights,
        deadline: &Deadline,
    ) -> Result<Self> {
        let mut writer = copy_tiles(&template.board, deadline)?;
        for (&cell, text) in placed {
            writer.tiles.codes[cell as usize] =
                writer.encode(Tile::parse(text).map_err(Error::Generation)?);
        }
        let mut palette = Vec::new();
        let mut total = 0;
        for (text, weight) in weights {
            total += weight;
            palette.push((writer.encode(Tile::parse(text).map_err(Error::Generation)?), total));
        }
        let mut free = Vec::new();
        memory::grow(&mut free, template.free_cells.len())?;
        for &cell in template.free_cells.iter().filter(|cell| !placed.contains_key(cell)) {
            deadline.poll(4)?;
            free.push(cell);
        }
        if palette.is_empty() && !free.is_empty() {
            let cause = "the dictionary has no letters to fill a board with";
            return Err(Error::Generation(cause.into()));
        }
        let board = template.board.with_tiles(writer.tiles);
        Ok(Self { board, free, palette, seating: Seating::new() })
    }

    /// The template with a die on each cell. Those of its own and the `placed` tiles stay fixed.
    pub(super) fn with_dice(
        template: &Template,
        placed: &Placed,
        dice: &Dice,
        seating: Seating,
        deadline: &Deadline,
    ) -> Result<Self> {
        let mut writer = TileWriter::default();
        let mut palette = memory::with_capacity(dice.all_faces().len())?;
        for face in dice.all_faces() {
            deadline.poll(16)?;
            palette.push((writer.encode(Tile::parse(face).map_err(Error::Generation)?), 0));
        }
        writer.tiles.codes = memory::list(seating.iter().map(|faces| palette[faces.start].0))?;
        let mut free = memory::list(template.free_cells.iter().copied())?;
        free.retain(|cell| !placed.contains_key(cell));
        Ok(Self { board: template.board.with_tiles(writer.tiles), free, palette, seating })
    }

    /// The template, for [`Self::fill`] to put `letters` on, which must be distinct and in order.
    pub fn with_letters(
        template: &Template,
        letters: &[String],
        deadline: &Deadline,
    ) -> Result<Self> {
        let weights = letters.iter().map(|letter| (letter.clone(), 1)).collect();
        Self::new(template, &Placed::new(), &weights, deadline)
    }

    /// A copy to change.
    pub fn copy(&self) -> Result<Self> {
        let board = self.board.with_tiles(self.board.tiles.copy()?);
        Ok(Self {
            board,
            free: memory::list(self.free.iter().copied())?,
            palette: self.palette.clone(),
            seating: self.seating.clone(),
        })
    }

    /// Puts the letters with these numbers on the free cells.
    pub fn fill(&mut self, letters: &[u8]) {
        for (&cell, &letter) in self.free.iter().zip(letters) {
            self.board.tiles.codes[cell as usize] = self.palette[usize::from(letter)].0;
        }
    }

    fn draw(&self, cell: usize, random: &mut Random) -> u32 {
        if let Some(faces) = self.seating.get(cell) {
            return self.palette[faces.start + random.below(faces.len())].0;
        }
        let ticket = random.below(self.palette.last().map_or(1, |&(_, total)| total));
        self.palette[self.palette.partition_point(|&(_, total)| total <= ticket)].0
    }

    /// Draws a new tile for every free cell.
    pub(super) fn randomize(&mut self, random: &mut Random, deadline: &Deadline) -> Result<()> {
        for index in 0..self.free.len() {
            deadline.poll(8)?;
            let cell = self.free[index] as usize;
            self.board.tiles.codes[cell] = self.draw(cell, random);
        }
        Ok(())
    }

    /// Draws a new tile for one free cell of each path, and tells whether any had one.
    pub(super) fn redraw(
        &mut self,
        paths: impl IntoIterator<Item = Vec<Cell>>,
        random: &mut Random,
    ) -> bool {
        let mut has_drawn = false;
        for mut cells in paths {
            cells.retain(|cell| self.free.binary_search(cell).is_ok());
            if !cells.is_empty() {
                let cell = random.pick(&cells) as usize;
                self.board.tiles.codes[cell] = self.draw(cell, random);
                has_drawn = true;
            }
        }
        has_drawn
    }

    /// Changes one free tile, or swaps two. There must be a free cell.
    pub(super) fn change(&mut self, random: &mut Random) -> Change {
        // Try again if the board is unchanged, but not for ever: there may be only one letter.
        let mut tries_left = 8;
        loop {
            tries_left -= 1;
            let a = random.pick(&self.free) as usize;
            let b = random.pick(&self.free) as usize;
            let drawn = self.draw(a, random);
            let before = self.board.tiles.codes[a];
            let change = if random.below(2) == 0 {
                self.swap(a, b);
                Change::Swap(a, b)
            } else {
                self.board.tiles.codes[a] = drawn;
                Change::Draw(a, before)
            };
            if self.board.tiles.codes[a] != before || tries_left == 0 {
                return change;
            }
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.board.tiles.codes.swap(a, b);
        if !self.seating.is_empty() {
            self.seating.swap(a, b);
        }
    }

    pub(super) fn undo(&mut self, change: Change) {
        match change {
            Change::Swap(a, b) => self.swap(a, b),
            Change::Draw(cell, code) => self.board.tiles.codes[cell] = code,
        }
    }

    /// A copy without the palette's unused tiles, so that it equals the same board when typed.
    pub fn to_board(&self, deadline: &Deadline) -> Result<Board> {
        Ok(self.board.with_tiles(copy_tiles(&self.board, deadline)?.tiles))
    }

    /// A key that the board shares with its rotations and mirrors, and with no other.
    pub fn symmetry_key(&self, deadline: &Deadline) -> Result<Vec<u8>> {
        let topology = self.board.topology();
        let codes = &self.board.tiles.codes;
        let images = topology
            .symmetries()
            .map(|image| (0..topology.size() as Cell).map(move |cell| codes[image(cell) as usize]));
        let mut key = memory::with_capacity(size_of_val(&codes[..]))?;
        for code in images.min_by(|a, b| a.clone().cmp(b.clone())).into_iter().flatten() {
            deadline.poll(4)?;
            key.extend(code.to_be_bytes());
        }
        Ok(key)
    }
}

fn copy_tiles(board: &Board, deadline: &Deadline) -> Result<TileWriter> {
    let mut writer = TileWriter::default();
    memory::grow(&mut writer.tiles.codes, board.topology().size())?;
    board.tiles().try_for_each(|tile| deadline.poll(2).map(|()| writer.push(tile)))?;
    Ok(writer)
}
