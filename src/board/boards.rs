//! Many boards of one shape, stored as indices into one list of tiles.

use std::borrow::Cow;

use super::{Board, BoardSource, Keys, Tile, TileWriter, Tiles};
use crate::{Deadline, Error, Result};

/// The bytes that an index into so many tiles takes.
pub fn code_size(tile_count: usize) -> usize {
    match tile_count {
        0..=0x100 => 1,
        0x101..=0x1_0000 => 2,
        _ => 4,
    }
}

/// Boards that differ only in their tiles.
pub struct Boards<Bytes> {
    /// For each cell of each board, a little-endian index of [`code_size`] bytes into `tiles`.
    codes: Bytes,
    tiles: Tiles,
    /// Has the shape and the options of every board. Its own tiles do not matter.
    frame: Board,
}

impl<Bytes: AsRef<[u8]> + Sync> Boards<Bytes> {
    /// The boards that `codes` make of `tiles`, each with the shape and the options of `frame`.
    pub fn new(codes: Bytes, tiles: &[String], frame: Board) -> Result<Self> {
        let mut writer = TileWriter::default();
        for (index, text) in tiles.iter().enumerate() {
            let wrong = |cause| Error::Board(format!("the tile at index {index}: {cause}"));
            writer.push(Tile::parse_padded(text).map_err(wrong)?);
        }
        Ok(Self { codes, tiles: writer.tiles, frame })
    }

    /// Refuses the first board that has a hole under a bonus or a value.
    pub fn check_holes(&self, deadline: &Deadline) -> Result<()> {
        let has_hole = self.tiles.codes.iter().any(|&code| self.tiles.decode(code) == Tile::Hole);
        if !has_hole || (self.frame.bonuses().is_empty() && self.frame.values().is_empty()) {
            return Ok(());
        }
        for index in 0..self.count() {
            let board = self.read(index, deadline)?;
            let bonuses = board.bonuses().iter().map(|&(cell, _)| ("bonus", cell));
            let mut placed = bonuses.chain(board.values().iter().map(|&(cell, _)| ("value", cell)));
            if let Some((kind, cell)) = placed.find(|&(_, cell)| board.tile(cell) == Tile::Hole) {
                let position = board.topology().position(cell);
                let cause = format!("the {kind} at {position:?} is on a hole");
                return Err(Error::Board(cause).at_board(index));
            }
        }
        Ok(())
    }

    /// Whether both have the same boards in the same order, whatever their codes.
    pub fn has_same_boards(&self, other: &Self, deadline: &Deadline) -> Result<bool> {
        if self.count() != other.count() {
            return Ok(false);
        }
        if (&self.tiles, &self.frame) == (&other.tiles, &other.frame)
            && self.codes.as_ref() == other.codes.as_ref()
        {
            return Ok(true);
        }
        for index in 0..self.count() {
            if self.read(index, deadline)? != other.read(index, deadline)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The number of cells on each board.
    pub fn cell_count(&self) -> usize {
        self.frame.topology().size()
    }

    fn tiles_at<const SIZE: usize>(&self, index: usize) -> Result<Tiles> {
        let cells = self.cell_count();
        let codes = &self.codes.as_ref().as_chunks::<SIZE>().0[index * cells..][..cells];
        let mut writer = TileWriter::with_capacity(cells);
        for code in codes {
            let code = code.iter().rfold(0, |high, &byte| high << 8 | usize::from(byte));
            let missing = || Error::Board(format!("no tile has the code {code}"));
            writer.push_from(&self.tiles, *self.tiles.codes.get(code).ok_or_else(missing)?);
        }
        Ok(writer.tiles)
    }
}

impl<Bytes: AsRef<[u8]> + Sync> BoardSource for Boards<Bytes> {
    fn count(&self) -> usize {
        self.codes.as_ref().len() / (self.cell_count() * code_size(self.tiles.codes.len()))
    }

    fn read(&self, index: usize, deadline: &Deadline) -> Result<Cow<'_, Board>> {
        deadline.poll(self.cell_count())?;
        let tiles = match code_size(self.tiles.codes.len()) {
            1 => self.tiles_at::<1>(index),
            2 => self.tiles_at::<2>(index),
            _ => self.tiles_at::<4>(index),
        };
        Ok(Cow::Owned(self.frame.with_tiles(tiles?)))
    }

    fn palette(&self) -> Board {
        let mut writer = TileWriter::default();
        for index in 0..=usize::from(u8::MAX) {
            writer.push(
                self.tiles.codes.get(index).map_or(Tile::Hole, |&code| self.tiles.decode(code)),
            );
        }
        Board::new(writer.tiles, (1, 1 << u8::BITS))
    }

    fn keys(&self, index: usize, _: usize) -> Option<Keys> {
        let cells = self.cell_count();
        let codes = &self.codes.as_ref()[index * cells..][..cells];
        let is_known = |&code: &u8| usize::from(code) < self.tiles.codes.len();
        let are_keys =
            code_size(self.tiles.codes.len()) == 1 && codes.iter().max().is_some_and(is_known);
        codes.try_into().ok().filter(|_| are_keys)
    }
}
