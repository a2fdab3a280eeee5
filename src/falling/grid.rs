//! A board whose tiles are single letters, and how they fall.

use crate::board::{Affix, Cell, CellSet, Topology};
use crate::error::quoted;
use crate::{Board, Deadline, Error, Faces, Language, Result, Rules, letters};

/// A set of cells is one `u64`.
pub const MAX_CELLS: usize = 64;

/// An index into [`Grid::letters`].
pub type Letter = u8;

/// The tiles that are left after some moves.
#[derive(Clone, Copy)]
pub struct Pile {
    /// By cell. That of an empty cell is anything.
    pub tiles: [Letter; MAX_CELLS],
    /// The cells that have a tile.
    pub filled: u64,
    /// Where the tiles stood at the start; of equal letters in a column, the lowest that could have.
    /// So two piles have the same key just if they look the same.
    pub key: u64,
}

/// What stays the same from move to move.
pub struct Grid {
    pub topology: Topology,
    /// The different tiles, folded.
    pub letters: Vec<String>,
    pub start: Pile,
    /// By cell.
    pub neighbours: [u64; MAX_CELLS],
    /// By cell: the cells of its column.
    columns: [u64; MAX_CELLS],
}

impl Grid {
    pub fn new(board: &Board, language: Language, deadline: &Deadline) -> Result<Self> {
        let (topology, size) = (board.topology(), board.topology().size());
        if size > MAX_CELLS {
            return Err(Error::Invalid(format!(
                "tiles can fall on a board of up to {MAX_CELLS} cells, not {size}"
            )));
        }
        let (faces, width) =
            (Faces::new(board, language, &Rules::plain(), deadline)?, topology.columns);
        let mut grid = Self {
            topology,
            letters: Vec::new(),
            start: Pile { tiles: [0; MAX_CELLS], filled: 0, key: 0 },
            neighbours: [0; MAX_CELLS],
            columns: [0; MAX_CELLS],
        };
        for cell in 0..size as Cell {
            let wrong = |cell: Cell, cause| {
                let tile = quoted(board.tile(cell).text(&mut [0; 4]));
                Err(Error::Invalid(format!(
                    "the tile {tile} at {:?} {cause}",
                    topology.position(cell)
                )))
            };
            let column = (cell % width..size as Cell).step_by(width as usize);
            grid.columns[cell as usize] = u64::of(size, column);
            grid.neighbours[cell as usize] = u64::of(size, topology.neighbours(cell).into_iter());
            let text = match Vec::from_iter(faces.on(cell))[..] {
                [] if cell >= width && grid.start.filled.contains(cell - width) => {
                    return wrong(cell - width, "is above a hole, and would have fallen");
                }
                [] => continue,
                [face] if face.affix == Affix::None => face.text.fixed(),
                _ => None,
            };
            let Some(text) = text.filter(|text| letters::count(text) == 1) else {
                return wrong(cell, "is not one letter");
            };
            let known = grid.letters.iter().position(|letter| *letter == text);
            grid.start.tiles[cell as usize] = known.unwrap_or(grid.letters.len()) as Letter;
            grid.start.filled.insert(cell);
            grid.letters.extend(known.is_none().then_some(text));
        }
        grid.start.key = grid.start.filled;
        Ok(grid)
    }

    /// What `pile` becomes once the tiles on `taken` are gone.
    #[inline]
    pub fn drop(&self, pile: &Pile, taken: u64) -> Pile {
        let (mut next, mut rest, width) = (*pile, taken, self.topology.columns as usize);
        while rest != 0 {
            let column = self.columns[rest.trailing_zeros() as usize];
            let mut kept = pile.filled & column & !taken;
            (rest, next.filled, next.key) =
                (rest & !column, next.filled & !column, next.key & !column);
            // Both go up from the bottom, and may pass the top after the last tile.
            let (mut to, mut origin) = (column.ilog2() as usize, column.ilog2() as usize);
            while kept != 0 {
                let tile = pile.tiles[kept.ilog2() as usize];
                while self.start.tiles[origin] != tile {
                    origin -= width;
                }
                (next.tiles[to], kept) = (tile, kept ^ 1 << kept.ilog2());
                next.filled |= 1 << to;
                next.key |= 1 << origin;
                (to, origin) = (to.wrapping_sub(width), origin.wrapping_sub(width));
            }
        }
        next
    }

    /// No word crosses an empty column. Tells whether each run of columns between empty ones has a
    /// number of tiles that has its bit in `sums`.
    #[inline]
    pub fn has_runs_of(&self, filled: u64, sums: u128) -> bool {
        let (mut run, columns) = (0, &self.columns[..self.topology.columns as usize]);
        self.topology.wrap
            || columns.iter().all(|column| {
                let fits = filled & column != 0 || sums >> std::mem::take(&mut run) & 1 != 0;
                run += (filled & column).count_ones();
                fits
            })
    }
}
