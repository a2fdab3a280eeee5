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
    widths: Widths,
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
        self.widths.push(self.len() - self.widths.total)
    }

    /// An error about the current row.
    pub(crate) fn error(&self, cause: &str) -> Error {
        Error::At(Place::Row(self.widths.rows.len() + 1), Error::Board(cause.into()).into())
    }

    pub(crate) fn len(&self) -> usize {
        self.writer.tiles.codes.len()
    }

    /// The board that the finished rows make, in the shape that `shape_of` finds for them.
    pub(crate) fn into_board(self, shape_of: impl Fn(&Widths) -> Result<Shape>) -> Result<Board> {
        Ok(Board::new(self.writer.tiles, shape_of(&self.widths)?))
    }

    /// The board that the rows make, checked against `shape`.
    pub fn finish(self, shape: Option<Shape>) -> Result<Board> {
        shape.map(check_shape).transpose()?;
        self.into_board(|widths| widths.shape(shape))
    }
}

/// The number of tiles in each row.
#[derive(Default)]
pub(crate) struct Widths {
    rows: Vec<u32>,
    total: usize,
}

impl Widths {
    pub fn push(&mut self, width: usize) -> Result<()> {
        self.total += width;
        if self.rows.len() == MAX_CELLS || self.total > u32::MAX as usize {
            return Err(too_many_cells());
        }
        memory::push(&mut self.rows, width as u32)
    }

    /// The width that most rows have. Of equally common ones, the first.
    fn usual_width(&self) -> usize {
        if self.rows.is_sorted_by(|a, b| a == b) {
            return self.rows.first().map_or(0, |&width| width as usize);
        }
        let mut counts = HashMap::new();
        for run in self.rows.chunk_by(|a, b| a == b) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
        let usual = self.rows.iter().rev().max_by_key(|&width| counts[width]);
        usual.map_or(0, |&width| width as usize)
    }

    /// The number of rows whose width is not the usual one.
    pub fn ragged_rows(&self) -> usize {
        let usual = self.usual_width();
        self.rows.iter().filter(|&&width| width as usize != usual).count()
    }

    /// The shape that the rows make. A single row or column may be reshaped to `wanted`.
    pub fn shape(&self, wanted: Option<Shape>) -> Result<Shape> {
        if self.total == 0 {
            return Err(Error::Board("the board is empty".into()));
        }
        let (rows, columns) = (self.rows.len(), self.usual_width());
        if let Some(row) = self.rows.iter().position(|&width| width as usize != columns) {
            let usual = self.rows.iter().take_while(|&&width| width as usize != columns).count();
            return Err(Error::Board(format!(
                "row {} has {}, but row {} has {columns}; write a hole as \".\" and a tile of \
                 several letters in brackets, as [th]",
                row + 1,
                tiles(self.rows[row] as usize),
                usual + 1,
            )));
        }
        match wanted {
            None => Ok((rows, columns)),
            Some(wanted) if wanted == (rows, columns) => Ok(wanted),
            Some((r, c)) if rows.min(columns) == 1 && r.min(c) > 1 && r * c == self.total => {
                Ok((r, c))
            }
            Some((r, c)) => Err(Error::Board(format!(
                "the shape is {r}x{c}, but the board's tiles are {rows}x{columns}"
            ))),
        }
    }

    /// The shape for tiles that were given with no rows: `wanted`, or else a square.
    pub fn flat_shape(&self, wanted: Option<Shape>) -> Result<Shape> {
        let size = self.total;
        let side = self.total.isqrt();
        match wanted {
            _ if size == 0 => self.shape(None),
            Some((rows, columns)) if rows * columns != size => Err(Error::Board(format!(
                "the shape is {rows}x{columns}, but the board has {}",
                tiles(size)
            ))),
            Some(wanted) => Ok(wanted),
            None if side * side == size => Ok((side, side)),
            None => Err(Error::Board(format!(
                "{size} tiles make no square; give `shape=(rows, columns)`, or end each row with \"/\""
            ))),
        }
    }
}

fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
