//! A board that a search changes in place, a tile or two at a time.

use super::Random;
use super::palette::Weights;
use crate::board::{Cell, Tile, TileWriter};
use crate::{Board, Deadline, Error, Result};

/// The temperatures between which annealing does its work, times the number of free cells. They
/// apply to the logarithm of a score, so they hold for any dictionary and any scale of points.
const HOT: f64 = 0.9;
const COLD: f64 = 0.3;

/// A template whose free cells are filled from a palette.
#[derive(Clone)]
pub(super) struct Canvas {
    board: Board,
    free: Vec<Cell>,
    /// The code of each tile that may be drawn, and the running total of their weights.
    palette: Vec<(u32, usize)>,
}

/// What it takes to undo a change: two cells and the codes that they had.
pub(super) type Change = [(usize, u32); 2];

impl Canvas {
    /// A canvas on which the blanks of `template` are free, but for those in `fixed`.
    pub fn new(template: &Board, fixed: &[(Cell, &str)], weights: &Weights) -> Result<Self> {
        let mut writer = TileWriter::default();
        template.tiles().for_each(|tile| writer.push(tile));
        for &(cell, text) in fixed {
            writer.tiles.codes[cell as usize] =
                writer.encode(Tile::parse(text).map_err(Error::Generation)?);
        }
        let (mut palette, mut total) = (Vec::new(), 0);
        for (text, weight) in weights {
            total += weight;
            palette.push((writer.encode(Tile::parse(text).map_err(Error::Generation)?), total));
        }
        let board = template.with_tiles(writer.tiles);
        let free = (0..).zip(board.tiles()).filter(|&(_, tile)| tile == Tile::Blank);
        let free: Vec<Cell> = free.map(|(cell, _)| cell).collect();
        if palette.is_empty() && !free.is_empty() {
            return Err(Error::Generation(
                "the dictionary has no letters to fill a board with".into(),
            ));
        }
        Ok(Self { board, free, palette })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn free_cells(&self) -> usize {
        self.free.len()
    }

    /// The temperature at `step` of `steps`.
    pub fn temperature(&self, step: usize, steps: usize) -> f64 {
        (HOT + (COLD - HOT) * step as f64 / steps as f64) / self.free.len().max(1) as f64
    }

    fn draw(&self, random: &mut Random) -> u32 {
        let ticket = random.below(self.palette.last().map_or(1, |&(_, total)| total));
        self.palette[self.palette.partition_point(|&(_, total)| total <= ticket)].0
    }

    /// Fills every free cell anew.
    pub fn scatter(&mut self, random: &mut Random, deadline: &Deadline) -> Result<()> {
        for index in 0..self.free.len() {
            deadline.poll(8)?;
            self.board.codes_mut()[self.free[index] as usize] = self.draw(random);
        }
        Ok(())
    }

    /// Changes one free tile, or swaps two. There must be a free cell.
    pub fn change(&mut self, random: &mut Random) -> Change {
        // A few tries nearly always find a real change, unless there is only one letter.
        let mut tries_left = 8;
        loop {
            tries_left -= 1;
            let (a, b) = (random.pick(&self.free) as usize, random.pick(&self.free) as usize);
            let (drawn, swaps) = (self.draw(random), random.below(2) == 0);
            let codes = self.board.codes_mut();
            let before = [(a, codes[a]), (b, codes[b])];
            if swaps {
                codes.swap(a, b);
            } else {
                codes[a] = drawn;
            }
            if codes[a] != before[0].1 || tries_left == 0 {
                return before;
            }
        }
    }

    pub fn undo(&mut self, change: Change) {
        for (cell, code) in change {
            self.board.codes_mut()[cell] = code;
        }
    }

    /// The board as it stands, equal to the same board when it is typed.
    pub fn to_board(&self) -> Board {
        let mut writer = TileWriter::default();
        self.board.tiles().for_each(|tile| writer.push(tile));
        self.board.with_tiles(writer.tiles)
    }

    /// A key that the board shares with its rotations and mirrors, and with no other.
    pub fn key(&self) -> Vec<u32> {
        let (topology, codes) = (self.board.topology(), self.board.codes());
        let symmetries = if topology.rows == topology.columns { 8 } else { 4 };
        let image = |symmetry: u8| {
            let source = |cell| {
                let (row, column) = topology.position(cell);
                let row = if symmetry & 1 == 0 { row } else { topology.rows - 1 - row };
                let column = if symmetry & 2 == 0 { column } else { topology.columns - 1 - column };
                let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
                codes[(row * topology.columns + column) as usize]
            };
            (0..topology.size() as Cell).map(source).collect()
        };
        (0..symmetries).map(image).min().unwrap_or_default()
    }
}
