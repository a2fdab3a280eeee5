//! The board that a user gives a generator to fill.

use crate::board::{Cell, Tile};
use crate::{Board, Game, Result};

/// Fixed tiles, free cells for a generator to fill, and the game that judges the result.
pub struct Template {
    /// Supplies the fixed tiles, the topology and the bonuses.
    pub(super) board: Board,
    pub(super) game: Game,
    pub(crate) free_cells: Vec<Cell>,
    /// How many cells are not holes.
    pub(super) tile_count: usize,
}

impl Template {
    /// Makes each blank of `board` a free cell. Everywhere else, a blank is a wildcard tile.
    pub fn new(board: &Board, game: Game) -> Result<Self> {
        game.rules().check(board)?;
        let blanks = (0..).zip(board.tiles()).filter(|&(_, tile)| tile == Tile::Blank);
        let free_cells = blanks.map(|(cell, _)| cell).collect();
        let tile_count = board.tiles().filter(|&tile| tile != Tile::Hole).count();
        Ok(Self { board: board.clone(), game, free_cells, tile_count })
    }
}
