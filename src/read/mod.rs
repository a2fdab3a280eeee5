//! Reading a board as people write it. docs/boards.md states the rules for users.
//!
//! `tokens.rs` cuts the text, `lines.rs` says what each line is, and `rows.rs` builds the board.

mod boxes;
mod comments;
mod json;
mod lines;
mod numbers;
mod plain;
mod rows;
mod spaces;
mod text_array;
mod tokens;

use crate::board::{Board, Shape};
use crate::{Deadline, Result};
pub use json::is_json_too_deep;
use lines::Lines;
pub use rows::fewest_tiles;
pub use text_array::TextArray;

impl Board {
    /// Reads a board in any of the ways in which people type, paste or save one.
    pub fn from_text(text: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        plain::from_text(text, shape, deadline)?.map_or_else(|| any_text(text, shape, deadline), Ok)
    }
}

fn any_text(text: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    if let Some(array) = json::array_in(text) {
        return json::parse(array, shape, deadline);
    }
    let unboxed = boxes::rows_in(text, deadline)?;
    let lines = Lines::new(unboxed.as_deref().unwrap_or(text), deadline)?;
    let board = rows::from_lines(&lines.row_lines()?, lines.shape(shape)?, deadline)?;
    lines.check_columns(board.topology().columns as usize).map(|()| board)
}
