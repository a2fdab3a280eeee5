//! The board that a user gives a generator to fill.

use std::sync::Arc;

use crate::board::{Cell, Tile};
use crate::{Board, Deadline, Game, Result, memory};

/// Fixed tiles, free cells for a generator to fill, and the game that judges the result.
#[derive(Clone)]
pub struct Template {
    /// Supplies the fixed tiles, the topology and the bonuses.
    pub(crate) board: Arc<Board>,
    pub(crate) game: Game,
    pub(crate) free_cells: Vec<Cell>,
    /// How many cells are not holes.
    pub(super) tile_count: usize,
}

impl Template {
    /// Makes each blank of `board` a free cell. Everywhere else, a blank is a wildcard tile.
    pub fn new(board: &Arc<Board>, game: Game, deadline: &Deadline) -> Result<Self> {
        game.rules().check(board)?;
        let game = game.on(board, deadline)?;
        let mut free_cells = Vec::new();
        let mut tile_count = 0;
        for (cell, tile) in (0..).zip(board.tiles()) {
            deadline.poll(2)?;
            memory::grow(&mut free_cells, 1)?;
            free_cells.extend((tile == Tile::Blank).then_some(cell));
            tile_count += usize::from(tile != Tile::Hole);
        }
        // Any letter of the dictionary may come to lie on a free cell.
        if let Some(values) = game.rules().values(game.dictionary().language()) {
            let mut drawn = game.dictionary().alphabet().chars().iter();
            drawn.try_for_each(|&c| game.rules().check_letter(c, values))?;
        }
        Ok(Self { board: board.clone(), game, free_cells, tile_count })
    }
}
