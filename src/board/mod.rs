//! Boards: tiles on a grid.

mod boards;
mod bonus;
mod builder;
mod cell_set;
mod packed;
mod phrases;
mod source;
mod tile;
mod topology;

use crate::{Deadline, Error, Result, letters, memory};
pub use boards::{Boards, code_size};
pub use bonus::Bonus;
pub use builder::{BoardBuilder, MAX_CELLS, check_shape};
pub(crate) use builder::{Widths, too_many_cells};
pub(crate) use cell_set::CellSet;
pub use source::{BoardSource, Keys, letter_keys};
use tile::MAX_TILE_BYTES;
pub use tile::{Affix, Tile};
pub(crate) use tile::{MAX_TILE_LETTERS, TileWriter, Tiles, is_letter};
pub use topology::{Cell, Shape, Step, Topology};

/// Tiles on a grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    topology: Topology,
    pub(crate) tiles: Tiles,
    /// In the order of the cells.
    bonuses: Vec<(Cell, Bonus)>,
    /// In the order of the cells.
    values: Vec<(Cell, u64)>,
}

impl Board {
    /// A board with eight neighbours and no bonuses. `tiles` must fill `shape`.
    pub(crate) fn new(tiles: Tiles, (rows, columns): Shape) -> Self {
        debug_assert_eq!(tiles.codes.len(), rows * columns);
        let (rows, columns) = (rows as u32, columns as u32);
        let topology = Topology { rows, columns, diagonals: true, wrap: false, straight: false };
        Self { topology, tiles, bonuses: Vec::new(), values: Vec::new() }
    }

    /// The same tiles with other neighbours.
    pub fn with_neighbours(mut self, diagonals: bool, wrap: bool) -> Self {
        self.topology = Topology { diagonals, wrap, ..self.topology };
        self
    }

    /// The same tiles, on which paths are straight lines or may turn.
    pub fn with_straight(mut self, straight: bool) -> Self {
        self.topology.straight = straight;
        self
    }

    /// The same tiles with these bonuses, each a `(row, column)` and a name.
    pub fn with_bonuses(mut self, bonuses: &[((i64, i64), String)]) -> Result<Self> {
        self.bonuses = self.place("bonus", bonuses, |name| Bonus::parse(name))?;
        Ok(self)
    }

    /// The same tiles, where those at each `(row, column)` are worth so much.
    pub fn with_values(mut self, values: &[((i64, i64), u64)]) -> Result<Self> {
        self.values = self.place("value", values, |&value| Ok(value))?;
        Ok(self)
    }

    /// Reads `items` and puts them in the order of their cells, each of which must have a tile.
    fn place<Given, Item>(
        &self,
        kind: &str,
        items: &[((i64, i64), Given)],
        read: impl Fn(&Given) -> std::result::Result<Item, String>,
    ) -> Result<Vec<(Cell, Item)>> {
        let Topology { rows, columns, .. } = self.topology;
        let mut placed = Vec::new();
        for (position, given) in items {
            let wrong = |cause: &str| Error::Board(format!("the {kind} at {position:?} {cause}"));
            let cell = self.topology.cell(*position).ok_or_else(|| {
                wrong(&format!("is off the {rows}x{columns} board; cells count from (0, 0)"))
            })?;
            let item = read(given).map_err(|cause| wrong(&cause))?;
            if self.tile(cell) == Tile::Hole {
                return Err(wrong("is on a hole"));
            }
            placed.push((cell, item));
        }
        placed.sort_by_key(|&(cell, _)| cell);
        placed.dedup_by_key(|&mut (cell, _)| cell);
        Ok(placed)
    }

    /// The same grid, bonuses and values with other tiles, which must be as many.
    pub(crate) fn with_tiles(&self, tiles: Tiles) -> Self {
        debug_assert_eq!(tiles.codes.len(), self.topology.size());
        let bonuses = self.bonuses.clone();
        let values = self.values.clone();
        Self { topology: self.topology, tiles, bonuses, values }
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

    /// What tiles are worth in place of their letters' values, in the order of their cells.
    pub fn values(&self) -> &[(Cell, u64)] {
        &self.values
    }

    /// One row a line, in a form that [`Self::from_text`] reads back as the same tiles.
    pub fn to_text(&self, deadline: &Deadline) -> Result<String> {
        // Alone on its row, a tile of two letters would be cut in two.
        let most_without_brackets = self.topology.columns.min(2) as usize;
        self.write(" ", "\n", most_without_brackets, deadline)
    }

    /// One line, such as `ca[th]/d.g`, that [`Self::from_text`] reads back as the same tiles.
    pub fn to_line(&self, deadline: &Deadline) -> Result<String> {
        // Side by side, two tiles that are not ASCII could merge into one letter.
        if !self.tiles().all(|tile| tile.text(&mut [0; 4]).is_ascii()) {
            return Ok(self.to_text(deadline)?.replace('\n', "/"));
        }
        self.write("", "/", 0, deadline)
    }

    /// The tiles, with a `gap` between those of a row. One of several characters is in brackets if
    /// it has marks, or more letters than `most`.
    fn write(&self, gap: &str, row_end: &str, most: usize, deadline: &Deadline) -> Result<String> {
        let Topology { rows, columns, .. } = self.topology;
        let mut out = String::new();
        for (cell, tile) in (0..).zip(self.tiles()) {
            deadline.poll(4)?;
            memory::grow_text(&mut out, MAX_TILE_BYTES + 4)?;
            if cell > 0 {
                out.push_str(if cell % columns == 0 { row_end } else { gap });
            }
            match tile {
                Tile::Text(text) if tile.is_marked() || letters::count(text) > most => {
                    out.extend(["[", text, "]"])
                }
                _ => out.push_str(tile.text(&mut [0; 4])),
            }
        }
        // Without a row's end, one line would be read as a square.
        if rows == 1 && columns > 1 && !row_end.is_empty() {
            out.push('/');
        }
        Ok(out)
    }
}
