//! Collects tiles row by row, and checks that they make a rectangle.

use std::collections::HashMap;

use super::{Board, Shape, Tile, TileWriter};
use crate::{Error, Place, Result, memory};

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 1 << 24;

/// Refuses a shape that is empty or too large.
pub fn check_shape((rows, columns): Shape) -> Result<()> {
    match rows.saturating_mul(columns) {
        0 => Err(Error::Board(format!("the shape {rows}x{columns} is empty"))),
        1..=MAX_CELLS => Ok(()),
        _ => Err(too_many_cells()),
    }
}

pub(crate) fn too_many_cells() -> Error {
    Error::Board("the board has more than 16,777,216 cells".into())
}

/// Rows of tiles that may not make a board yet.
#[derive(Default)]
pub struct BoardBuilder {
    writer: TileWriter,
    /// The number of tiles in each finished row.
    widths: Vec<u32>,
    row_start: usize,
}

impl BoardBuilder {
    /// A builder with room for so many tiles.
    pub fn with_capacity(cells: usize) -> Self {
        Self { writer: TileWriter::with_capacity(cells.min(MAX_CELLS)), ..Self::default() }
    }

    /// Adds a tile to the current row. Padding and brackets around it do not count.
    pub fn push(&mut self, text: &str) -> Result<()> {
        if self.len() == MAX_CELLS {
            return Err(too_many_cells());
        }
        let tile = Tile::parse_padded(text).map_err(|cause| self.error(&cause))?;
        memory::grow(&mut self.writer.tiles.codes, 1)?;
        self.writer.push(tile);
        Ok(())
    }

    /// Ends the current row.
    pub fn end_row(&mut self) -> Result<()> {
        if self.widths.len() == MAX_CELLS {
            return Err(too_many_cells());
        }
        memory::grow(&mut self.widths, 1)?;
        self.widths.push((self.len() - self.row_start) as u32);
        self.row_start = self.len();
        Ok(())
    }

    /// An error about the current row.
    pub(crate) fn error(&self, cause: &str) -> Error {
        Error::At(Place::Row(self.widths.len() + 1), Error::Board(cause.into()).into())
    }

    pub(crate) fn len(&self) -> usize {
        self.writer.tiles.codes.len()
    }

    /// The width that most rows have. Of equally common ones, the first.
    pub(crate) fn usual_width(&self) -> usize {
        if self.widths.is_sorted_by(|a, b| a == b) {
            return self.widths.first().map_or(0, |&width| width as usize);
        }
        let mut counts = HashMap::new();
        for run in self.widths.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
        let usual = self.widths.iter().rev().max_by_key(|&width| counts[width]);
        usual.map_or(0, |&width| width as usize)
    }

    /// The number of rows whose width is not the usual one.
    pub(crate) fn ragged_rows(&self) -> usize {
        let usual = self.usual_width();
        self.widths.iter().filter(|&&width| width as usize != usual).count()
    }

    /// The shape that the rows make. A single row or column may be reshaped to `wanted`.
    pub(crate) fn shape(&self, wanted: Option<Shape>) -> Result<Shape> {
        if self.len() == 0 {
            return Err(Error::Board("the board is empty".into()));
        }
        let (rows, columns) = (self.widths.len(), self.usual_width());
        if let Some(row) = self.widths.iter().position(|&width| width as usize != columns) {
            let usual = self.widths.iter().take_while(|&&width| width as usize != columns).count();
            return Err(Error::Board(format!(
                "row {} has {}, but row {} has {columns}; write a hole as \".\" and a tile of \
                 several letters in brackets, as [th]",
                row + 1,
                tiles(self.widths[row] as usize),
                usual + 1,
            )));
        }
        match wanted {
            None => Ok((rows, columns)),
            Some(wanted) if wanted == (rows, columns) => Ok(wanted),
            Some((r, c)) if rows.min(columns) == 1 && r.min(c) > 1 && r * c == self.len() => {
                Ok((r, c))
            }
            Some((r, c)) => Err(Error::Board(format!(
                "the shape is {r}x{c}, but the board's tiles are {rows}x{columns}"
            ))),
        }
    }

    /// The shape for tiles that were given with no rows: `wanted`, or else a square.
    pub(crate) fn flat_shape(&self, wanted: Option<Shape>) -> Result<Shape> {
        let (size, side) = (self.len(), self.len().isqrt());
        match wanted {
            _ if size == 0 => self.shape(None),
            Some((rows, columns)) if rows * columns != size => Err(Error::Board(format!(
                "the shape is {rows}x{columns}, but the board has {}",
                tiles(size)
            ))),
            Some(wanted) => Ok(wanted),
            None if side * side == size => Ok((side, side)),
            None => Err(Error::NotSquare(size)),
        }
    }

    pub(crate) fn into_board(self, shape: Shape) -> Board {
        Board::new(self.writer.tiles, shape)
    }

    /// The board that the rows make, checked against `shape`.
    pub fn finish(self, shape: Option<Shape>) -> Result<Board> {
        shape.map(check_shape).transpose()?;
        let shape = self.shape(shape)?;
        Ok(self.into_board(shape))
    }
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
