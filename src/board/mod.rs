//! Boards: tiles on a grid, and the ways in which people write them down.

mod boards;
mod builder;
mod cell_set;
mod packed;
mod source;
mod text;
mod text_array;
mod tile;
mod topology;

use crate::error::quoted;
use crate::{Deadline, Error, Result, letters, memory};
pub use boards::{Boards, code_size};
pub use builder::{BoardBuilder, MAX_CELLS, check_shape};
pub use cell_set::CellSet;
pub use source::BoardSource;
pub use text::{TypedIn, looks_like_file_name};
pub use text_array::TextArray;
use tile::MAX_TILE_BYTES;
pub use tile::{MAX_TILE_LETTERS, Tile};
pub(crate) use tile::{TileWriter, Tiles};
pub use topology::{Cell, Shape, Step, Topology};

/// What a bonus cell multiplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bonus {
    /// `DL`, `TL`, `DW` or `TW`.
    pub name: &'static str,
    /// The factor on the tile's value.
    pub letter: u8,
    /// The factor on the sum of the word's values.
    pub word: u8,
}

const BONUSES: [Bonus; 4] = [
    Bonus { name: "DL", letter: 2, word: 1 },
    Bonus { name: "TL", letter: 3, word: 1 },
    Bonus { name: "DW", letter: 1, word: 2 },
    Bonus { name: "TW", letter: 1, word: 3 },
];

/// Tiles on a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    topology: Topology,
    pub(crate) tiles: Tiles,
    /// In the order of the cells.
    bonuses: Vec<(Cell, Bonus)>,
}

impl Board {
    /// A board with eight neighbours and no bonuses. `tiles` must fill `shape`.
    pub(crate) fn new(tiles: Tiles, (rows, columns): Shape) -> Self {
        debug_assert_eq!(tiles.codes.len(), rows * columns);
        let topology =
            Topology { rows: rows as u32, columns: columns as u32, diagonals: true, wrap: false };
        Self { topology, tiles, bonuses: Vec::new() }
    }

    /// The same tiles with other neighbours.
    pub fn with_neighbours(mut self, diagonals: bool, wrap: bool) -> Self {
        self.topology = Topology { diagonals, wrap, ..self.topology };
        self
    }

    /// The same tiles with these bonuses, each a `(row, column)` and a name.
    pub fn with_bonuses(mut self, bonuses: &[((i64, i64), String)]) -> Result<Self> {
        self.bonuses.clear();
        for (position, name) in bonuses {
            let wrong = |cause: &str| Error::Board(format!("the bonus at {position:?} {cause}"));
            let Topology { rows, columns, .. } = self.topology;
            let cell = self.topology.cell(*position).ok_or_else(|| {
                wrong(&format!("is off the {rows}x{columns} board; cells count from (0, 0)"))
            })?;
            let named = BONUSES.into_iter().find(|bonus| bonus.name.eq_ignore_ascii_case(name));
            let bonus = named
                .ok_or_else(|| wrong(&format!("is {}, not DL, TL, DW or TW", quoted(name))))?;
            if self.tile(cell) == Tile::Hole {
                return Err(wrong("is on a hole"));
            }
            self.bonuses.push((cell, bonus));
        }
        self.bonuses.sort_by_key(|&(cell, _)| cell);
        self.bonuses.dedup_by_key(|&mut (cell, _)| cell);
        Ok(self)
    }

    /// The same grid and bonuses with other tiles, which must be as many.
    pub(crate) fn with_tiles(&self, tiles: Tiles) -> Self {
        debug_assert_eq!(tiles.codes.len(), self.topology.size());
        Self { topology: self.topology, tiles, bonuses: self.bonuses.clone() }
    }

    /// The geometry.
    #[inline]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The tile on `cell`.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile<'_> {
        self.tiles.decode(self.tiles.codes[cell as usize])
    }

    /// The tiles, row by row.
    #[inline]
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile<'_>> {
        self.tiles.codes.iter().map(|&code| self.tiles.decode(code))
    }

    /// The bonuses, in the order of their cells.
    pub fn bonuses(&self) -> &[(Cell, Bonus)] {
        &self.bonuses
    }

    /// One row a line, in a form that [`Self::from_text`] reads back as the same tiles.
    pub fn to_text(&self, deadline: &Deadline) -> Result<String> {
        let Topology { rows, columns, .. } = self.topology;
        // Alone on its row, a tile of two letters would be cut in two.
        let most_without_brackets = columns.min(2) as usize;
        let mut out = String::new();
        for (cell, tile) in (0..).zip(self.tiles()) {
            deadline.poll(4)?;
            memory::grow_text(&mut out, MAX_TILE_BYTES + 4)?;
            if cell > 0 {
                out.push(if cell % columns == 0 { '\n' } else { ' ' });
            }
            match tile {
                Tile::Text(text) if letters::count(text) > most_without_brackets => {
                    out.extend(["[", text, "]"])
                }
                _ => out.push_str(tile.text(&mut [0; 4])),
            }
        }
        // Without a row's end, one line would be read as a square.
        if rows == 1 && columns > 1 {
            out.push('/');
        }
        Ok(out)
    }

    /// One line, such as `ca[th]/d.g`, that [`Self::from_text`] reads back as the same tiles.
    pub fn to_line(&self, deadline: &Deadline) -> Result<String> {
        // Side by side, two tiles that are not ASCII could merge into one letter.
        if !self.tiles().all(|tile| tile.text(&mut [0; 4]).is_ascii()) {
            return Ok(self.to_text(deadline)?.replace('\n', "/"));
        }
        let Topology { rows, columns, .. } = self.topology;
        let mut out = String::new();
        for (cell, tile) in (0..).zip(self.tiles()) {
            deadline.poll(2)?;
            memory::grow_text(&mut out, MAX_TILE_BYTES + 4)?;
            if cell > 0 && cell % columns == 0 {
                out.push('/');
            }
            tile.write_compact(&mut out);
        }
        if rows == 1 && columns > 1 {
            out.push('/');
        }
        Ok(out)
    }
}
