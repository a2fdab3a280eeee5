//! The dynamic programme in one machine word, for small boards of one-character tiles.

use crate::board::{Board, Reading, Tile};
use crate::{Result, Watch};

/// Whether `word` can be traced with reuse, or `None` if the board or the word is not for this.
///
/// The cells where each prefix can end are spread to their neighbours, and then cut down to the
/// cells that have the next character.
pub(super) fn exists_with_reuse(
    board: &Board,
    word: &str,
    reading: Reading,
    watch: &Watch,
) -> Result<Option<bool>> {
    let grid = board.grid();
    if grid.size() > 64 || grid.wrap {
        return Ok(None);
    }
    // Characters that fold on their own fit 16 bits, and none is 0.
    let mut chars = [0_u16; 64];
    for (shown, tile) in chars.iter_mut().zip(board.tiles()) {
        match tile.fold_char(reading) {
            Some(c) => *shown = c as u16,
            None if tile == Tile::Hole => {}
            None => return Ok(None),
        }
    }
    let (chars, _) = chars[..grid.size().next_multiple_of(8)].as_chunks::<8>();
    let cells_with = |c: char| {
        chars.iter().rev().fold(0, |cells, eight| {
            // The product gathers the lowest bit of each byte in the top byte.
            let matches = u64::from_le_bytes(eight.map(|shown| u8::from(shown == c as u16)));
            cells << 8 | matches.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    };

    let first_column = (0..grid.rows).fold(0_u64, |cells, row| cells | 1 << (row * grid.columns));
    let last_column = first_column << (grid.columns - 1);
    let spread = |cells: u64| {
        let beside = (cells & !last_column) << 1 | (cells & !first_column) >> 1;
        let row = if grid.diagonals { cells | beside } else { cells };
        beside | row.unbounded_shl(grid.columns) | row.unbounded_shr(grid.columns)
    };

    // A dead end is no answer yet: a later mark could still change the character before it.
    let (mut ends, mut open) = (0, u64::MAX);
    for c in word.chars() {
        watch.spend(2)?;
        let Some(c) = reading.language.fold_char(c) else { return Ok(None) };
        ends = if open == 0 { 0 } else { open & cells_with(c) };
        open = spread(ends);
    }
    Ok(Some(ends != 0))
}
