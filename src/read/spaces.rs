//! Refuses rows whose spaces may be holes. Read as padding, they would shift tiles.

use super::tokens::{DELIMITERS, Gap, Style, has_marks, strip, token_length, tokens};
use crate::{Deadline, Error, Result, letters};

const SPACES: [char; 3] = [' ', '\u{a0}', '\u{3000}'];

/// For each place in `row`, whether it is a space.
fn gaps(row: &str) -> impl Iterator<Item = bool> {
    let row = row.trim_end_matches(['\n', '\r', ',', ';']).trim_start_matches('\u{feff}');
    // Cut at the spaces first, or a lone vowel sign would make one letter with the space before it.
    row.split(SPACES)
        .flat_map(|run| [true].into_iter().chain(letters::split(run).map(|_| false)))
        .skip(1)
}

fn refuse_if(are_holes: bool) -> Result<()> {
    let cause = "spaces seem to stand for holes; write a hole as \".\", or else line the rows up \
                 and put long tiles in brackets";
    if are_holes { Err(Error::Board(cause.into())) } else { Ok(()) }
}

/// Refuses a line of spaces that is just as long as the row beside it.
pub fn check_blank(blank: &str, row: &str) -> Result<()> {
    refuse_if(
        letters::trim(blank).is_empty()
            && gaps(blank).nth(1).is_some()
            && gaps(blank).eq(gaps(row).map(|_| true))
            && !row.contains(DELIMITERS)
            && !letters::trim(row).is_empty(),
    )
}

/// Refuses rows that spaces fill out to one length in different places, or indent like stairs.
pub fn check_rows(rows: &[&str], deadline: &Deadline) -> Result<()> {
    if rows.len() < 2 || !rows.iter().any(|row| row.contains(SPACES)) {
        return Ok(());
    }
    let style = Style::of(rows, deadline)?;
    let (mut longest, mut tiles, mut singles) = (1, 0, 0);
    for tile in
        rows.iter().filter(|row| style.gap_of(row) == Gap::Space).flat_map(|row| tokens(row))
    {
        deadline.poll(8)?;
        let length = if tile.starts_with('[') || has_marks(tile) { 2 } else { token_length(tile) };
        (longest, tiles, singles) =
            (longest.max(length), tiles + 1, singles + usize::from(length == 1));
    }
    // Long tiles move the gaps about. Those of two letters are common, and so are a few of three.
    let is_explained = match style.gap {
        Gap::None => pads_long_tiles(rows, style.joining_qu(), deadline)?,
        Gap::Space => longest == 2 || (longest == 3 && 2 * singles > tiles),
        Gap::Delimiter(_) => true,
    };
    if is_explained {
        return Ok(());
    }
    let indent = |row: &str| row.chars().take_while(|c| SPACES.contains(c)).count() as isize;
    let step = |pair: &[&str]| indent(pair[1]) - indent(pair[0]);
    let are_stairs =
        rows.len() > 2 && step(rows) != 0 && rows.windows(2).all(|pair| step(pair) == step(rows));
    refuse_if(are_stairs && longest == 1)?;

    // By column: how many rows have a space there.
    let mut columns = vec![0_u32; gaps(rows[0]).count()];
    for row in rows {
        deadline.poll(8 * row.len() + 1)?;
        if gaps(row).count() != columns.len() {
            return Ok(());
        }
        columns.iter_mut().zip(gaps(row)).for_each(|(count, is_gap)| *count += u32::from(is_gap));
    }
    let is_lined_up = longest > 1 && columns.contains(&(rows.len() as u32));
    refuse_if(!is_lined_up && columns.iter().any(|count| (1..rows.len() as u32).contains(count)))
}

/// Whether the spaces around compact rows just make up for a `qu` or a bracketed tile in another.
fn pads_long_tiles(rows: &[&str], style: Style, deadline: &Deadline) -> Result<bool> {
    let (width, length) = (style.width(rows[0], deadline)?, letters::count(strip(rows[0])));
    for row in rows {
        if style.width(row, deadline)? != width {
            return Ok(false);
        }
    }
    Ok(rows.iter().any(|row| letters::count(strip(row)) != length))
}
