//! The dynamic programme with a bit for each cell, for boards of one-character tiles.
//!
//! The cells where each prefix can end are spread to their neighbours, and then cut down to the
//! cells that have the next character.

use std::collections::BTreeMap;

use crate::board::{Board, Folding, Tile};
use crate::{Deadline, Result};

/// Whether `word` can be traced with reuse, or `None` if the board or the word is not for this.
pub(super) fn exists_with_reuse(
    board: &Board,
    word: &str,
    folding: Folding,
    deadline: &Deadline,
) -> Result<Option<bool>> {
    match board.topology() {
        topology if topology.wrap => Ok(None),
        topology if topology.size() <= 64 => on_small_board(board, word, folding, deadline),
        // A short word is found sooner from the few cells that have its rarest letter.
        _ if word.len() > 24 => on_large_board(board, word, folding, deadline),
        _ => Ok(None),
    }
}

fn on_small_board(
    board: &Board,
    word: &str,
    folding: Folding,
    deadline: &Deadline,
) -> Result<Option<bool>> {
    let topology = board.topology();
    // Characters that fold on their own fit 16 bits, and none is 0.
    let mut chars = [0_u16; 64];
    for (shown, tile) in chars.iter_mut().zip(board.tiles()) {
        match tile.fold_char(folding) {
            Some(c) => *shown = c as u16,
            None if tile == Tile::Hole => {}
            None => return Ok(None),
        }
    }
    let (chars, _) = chars[..topology.size().next_multiple_of(8)].as_chunks::<8>();
    let cells_with = |c: char| {
        chars.iter().rev().fold(0, |cells, eight| {
            // The product gathers the lowest bit of each byte in the top byte.
            let matches = u64::from_le_bytes(eight.map(|shown| u8::from(shown == c as u16)));
            cells << 8 | matches.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    };

    let first_column =
        (0..topology.rows).fold(0_u64, |cells, row| cells | 1 << (row * topology.columns));
    let last_column = first_column << (topology.columns - 1);
    let spread = |cells: u64| {
        let beside = (cells & !last_column) << 1 | (cells & !first_column) >> 1;
        let row = if topology.diagonals { cells | beside } else { cells };
        beside | row.unbounded_shl(topology.columns) | row.unbounded_shr(topology.columns)
    };

    // A dead end is no answer yet: a later mark could still change the character before it.
    let (mut ends, mut open) = (0, u64::MAX);
    for c in word.chars() {
        deadline.poll(2)?;
        let Some(c) = folding.language.fold_char(c) else { return Ok(None) };
        ends = if open == 0 { 0 } else { open & cells_with(c) };
        open = spread(ends);
    }
    Ok(Some(ends != 0))
}

/// The most kinds of character that get a bitboard of their own.
const MAX_KINDS: usize = 64;

fn on_large_board(
    board: &Board,
    word: &str,
    folding: Folding,
    deadline: &Deadline,
) -> Result<Option<bool>> {
    let topology = board.topology();
    // Each row is whole words, the last with a bit to spare, and an empty row lies at either end.
    let stride = topology.columns as usize / 64 + 1;
    let size = stride * (topology.rows as usize + 2);
    let mut cells_with = BTreeMap::new();
    for c in word.chars() {
        deadline.poll(4)?;
        match folding.language.fold_char(c) {
            Some(c) if cells_with.len() < MAX_KINDS => {
                cells_with.entry(c).or_insert_with(|| vec![0_u64; size])
            }
            _ => return Ok(None),
        };
    }
    for (cell, tile) in (0..).zip(board.tiles()).filter(|&(_, tile)| tile != Tile::Hole) {
        deadline.poll(4)?;
        let Some(c) = tile.fold_char(folding) else { return Ok(None) };
        if let Some(cells) = cells_with.get_mut(&c) {
            let (row, column) = topology.position(cell);
            cells[(row as usize + 1) * stride + column as usize / 64] |= 1 << (column % 64);
        }
    }

    let mut steps = word.chars().filter_map(|c| cells_with.get(&folding.language.fold_char(c)?));
    let mut ends = steps.next().cloned().unwrap_or_default();
    let (mut beside, mut upright) = (vec![0; size], vec![0; size]);
    for cells in steps {
        deadline.poll(size)?;
        for (at, three) in (1..).zip(ends.windows(3)) {
            beside[at] = three[0] >> 63 | three[1] << 1 | three[1] >> 1 | three[2] << 63;
            upright[at] = three[1] | if topology.diagonals { beside[at] } else { 0 };
        }
        for at in stride..size - stride {
            ends[at] = cells[at] & (beside[at] | upright[at - stride] | upright[at + stride]);
        }
        if ends.iter().all(|&cells| cells == 0) {
            break;
        }
    }
    Ok(Some(ends.iter().any(|&cells| cells != 0)))
}
