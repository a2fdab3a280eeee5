//! Refuses rows whose spaces may be holes. Read as padding, they would shift tiles.

use super::rows::{DELIMITERS, RowParser, RowStyle, has_marks, strip, token_length, tokens};
use crate::{Deadline, Error, Result, letters};

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{3000}')
}

/// For each place in `row`, whether it is a space.
fn gaps(row: &str) -> impl Iterator<Item = bool> {
    let row = row.trim_end_matches(['\n', '\r', ',', ';']).trim_start_matches('\u{feff}');
    letters::split(row).map(|letter| letter.starts_with(is_space))
}

fn spaces_for_holes() -> Error {
    let cause = "spaces seem to stand for holes; write a hole as \".\", or else line the rows up \
                 and put long tiles in brackets";
    Error::Board(cause.into())
}

/// Refuses a line of spaces that is just as long as the row beside it.
pub(super) fn check_blank(blank: &str, row: &str, deadline: &Deadline) -> Result<()> {
    let mut width = 0;
    let mut places = gaps(row);
    for is_gap in gaps(blank) {
        deadline.poll(8)?;
        if !is_gap || places.next().is_none() {
            return Ok(());
        }
        width += 1;
    }
    let is_row = width > 1
        && places.next().is_none()
        && !row.contains(DELIMITERS)
        && !letters::trim(row).is_empty();
    if is_row { Err(spaces_for_holes()) } else { Ok(()) }
}

/// Whether the spaces around compact rows just make up for a `qu` or a bracketed tile in another.
fn pads_long_tiles(rows: &[&str], deadline: &Deadline) -> Result<bool> {
    let parser = RowParser::new(rows, deadline)?.joining_qu();
    let size = |row: &str| {
        deadline.poll(8 * row.len() + 1)?;
        Ok::<_, Error>((parser.tiles(row).count(), letters::count(strip(row))))
    };
    let ((width, first_length), mut lengths_differ) = (size(rows[0])?, false);
    for row in &rows[1..] {
        let (tiles, length) = size(row)?;
        if tiles != width {
            return Ok(false);
        }
        lengths_differ |= length != first_length;
    }
    Ok(lengths_differ)
}

/// Refuses rows that spaces fill out to one length in different places, or indent like stairs.
pub(super) fn check_rows(rows: &[&str], style: RowStyle, deadline: &Deadline) -> Result<()> {
    if rows.len() < 2 || matches!(style, RowStyle::Delimited(_)) {
        return Ok(());
    }
    let indent = |row: &str| row.chars().take_while(|&c| is_space(c)).count() as isize;
    let step = indent(rows[1]) - indent(rows[0]);
    let (mut are_stairs, mut longest_tile, mut has_spaces) =
        (rows.len() > 2 && step != 0, 1, false);
    let (mut tiles, mut letter_tiles) = (0, 0);
    for (number, row) in rows.iter().enumerate() {
        deadline.poll(row.len() + 1)?;
        has_spaces = has_spaces || row.contains(is_space);
        are_stairs = are_stairs && (number == 0 || indent(row) - indent(rows[number - 1]) == step);
        if style == RowStyle::Spaced && style.of_row(row) == style {
            for tile in tokens(row) {
                deadline.poll(8)?;
                let length =
                    if tile.starts_with('[') || has_marks(tile) { 2 } else { token_length(tile) };
                longest_tile = longest_tile.max(length);
                (tiles, letter_tiles) = (tiles + 1, letter_tiles + usize::from(length == 1));
            }
        }
    }
    // Long tiles move the gaps about. Those of two letters are common, and so are a few of three.
    let has_long_tiles = longest_tile == 2 || (longest_tile == 3 && 2 * letter_tiles > tiles);
    if !has_spaces
        || has_long_tiles
        || (style == RowStyle::Compact && pads_long_tiles(rows, deadline)?)
    {
        return Ok(());
    }
    if are_stairs && longest_tile == 1 {
        return Err(spaces_for_holes());
    }
    // For each column, whether all rows have a space there, and whether any has.
    let mut columns: Vec<(bool, bool)> = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        let mut width = 0;
        for is_gap in gaps(row) {
            deadline.poll(8)?;
            match columns.get_mut(width) {
                Some((all, any)) => (*all, *any) = (*all && is_gap, *any || is_gap),
                None if number == 0 => columns.push((is_gap, is_gap)),
                None => return Ok(()),
            }
            width += 1;
        }
        if width != columns.len() {
            return Ok(());
        }
    }
    let has_columns = longest_tile > 1 && columns.iter().any(|&(all, _)| all);
    let gaps_differ = columns.iter().any(|(all, any)| all != any);
    if gaps_differ && !has_columns { Err(spaces_for_holes()) } else { Ok(()) }
}
