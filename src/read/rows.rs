//! The third step: building a board from the lines that hold its rows.

use super::tokens::{self, DELIMITERS, Gap, Style, has_marks, has_row_end, is_separator, strip};
use super::tokens::{tile_length, token_length, tokens};
use super::{plain, spaces};
use crate::board::{Board, BoardBuilder, MAX_TILE_LETTERS, Shape, Tile, Widths, check_shape};
use crate::error::quoted;
use crate::{Deadline, Error, Result, letters};

/// Reads lines that each hold one row or more.
pub fn from_lines(lines: &[&str], shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    if let [line] = lines
        && !has_row_end(line)
    {
        return from_one_line(line, shape, deadline);
    }
    let rows = tokens::collect(lines.iter().copied().flat_map(tokens::rows), deadline)?;
    // In "cat / dog", the spaces belong to the slash.
    if rows.len() != 2 * lines.len() {
        spaces::check_rows(&rows, deadline)?;
    }
    build(&rows, |widths| widths.shape(shape), deadline).map_err(|error| match error {
        Error::Board(cause) if lines.len() > 1 && rows.len() > lines.len() => {
            Error::Board(format!("{cause}; a \"/\" ends a row, so write either/or as a|e"))
        }
        error => error,
    })
}

/// One line holds rows (`"c a t, d o g"`, `"cat dog"`) or tiles (`"abcd"`, `"a b qu d"`).
fn from_one_line(line: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    let line = if line.contains(DELIMITERS) { line } else { strip(line) };
    let content = line.trim_matches(is_separator);
    let is_file = [".txt", ".csv", ".json"].iter().any(|ending| content.ends_with(ending));
    if is_file && tokens(content).nth(1).is_none() {
        return Err(Error::Board(format!(
            "{} looks like a file's name; use `Board.from_file`, or end each row with \"/\"",
            quoted(content)
        )));
    }
    for between in [';', ',', '\t', ' '] {
        deadline.poll(content.len())?;
        let pieces = content.split(between).filter(|piece| !strip(piece).is_empty());
        if pieces.clone().nth(1).is_some() && pieces.clone().all(|row| tokens(row).nth(1).is_some())
        {
            let rows = pieces.map(|row| row.trim_matches(|c: char| c.is_whitespace() && c != '\t'));
            return Board::from_rows(&tokens::collect(rows, deadline)?, shape, deadline);
        }
    }
    let tokens = tokens::collect(tokens(line), deadline)?;
    let mut single = 0;
    let mut marked = 0;
    let mut longest = 0;
    let mut has_bar = false;
    for token in &tokens {
        deadline.poll(8)?;
        has_bar |= token.contains('|') && !token.contains('[');
        match token_length(token) {
            1 => single += 1,
            _ if has_marks(token) => marked += 1,
            length => longest = longest.max(length),
        }
    }
    // With no single tile and no bar among them, "ab-" and "-cd" are rows with holes.
    let sure = if single > 0 || has_bar { single + marked } else { 0 };
    if tokens.len() <= 1 || (2 * sure >= tokens.len() && longest <= 3) {
        build(&[line], |widths| widths.flat_shape(shape), deadline)
    } else {
        Board::from_rows(&tokens, shape, deadline)
    }
}

/// The board of `rows`. Every `qu` is one tile if that brings them closer to having a shape.
fn build(
    rows: &[&str],
    shape_of: impl Fn(&Widths) -> Result<Shape>,
    deadline: &Deadline,
) -> Result<Board> {
    let misfit = |style: Style| {
        let mut widths = Widths::default();
        rows.iter().try_for_each(|row| widths.push(style.width(row, deadline)?))?;
        Result::Ok((shape_of(&widths).is_err(), widths.ragged_rows()))
    };
    let mut style = Style::of(rows, deadline)?;
    let mut builder = BoardBuilder::default();
    style.joins_qu =
        rows.iter().any(|row| row.contains(['q', 'Q']) && style.gap_of(row) == Gap::None)
            && misfit(style.joining_qu())? < misfit(style)?;
    rows.iter().try_for_each(|row| builder.push_in_style(row, style, deadline))?;
    builder.into_board(shape_of)
}

impl BoardBuilder {
    /// Adds a whole row that is written as text.
    pub fn push_row(&mut self, row: &str, deadline: &Deadline) -> Result<()> {
        self.push_in_style(row, Style::of(&[row], deadline)?, deadline)
    }

    fn push_in_style(&mut self, row: &str, style: Style, deadline: &Deadline) -> Result<()> {
        // The first row of a spreadsheet is often a title or a header.
        let may_be_header = self.len() == 0 && matches!(style.gap, Gap::Delimiter(_));
        let mut count = 0;
        let mut letters = 0;
        let mut shortest = usize::MAX;
        let mut is_header = false;
        deadline.poll(row.len() + 1)?;
        for tile in style.tiles(row) {
            deadline.poll(8)?;
            let length = tile_length(tile);
            // In a list, "a b/c d" is as likely two rows as three tiles.
            if length > 1 && has_row_end(tile) {
                let cause =
                    "has a \"/\"; give rows one by one, and either/or tiles as a|e or [a/e]";
                return Err(self.error(&format!("{} {cause}", quoted(tile))));
            }
            is_header = may_be_header && (5..=MAX_TILE_LETTERS).contains(&length);
            if is_header {
                break;
            }
            self.push(tile)?;
            count += 1;
            letters += length;
            shortest = shortest.min(length);
        }
        if is_header || (count > 1 && shortest > 1 && letters >= 3 * count) {
            return Err(self.error(&format!(
                "{} looks like words, not tiles; put each row on its own line, \"#\" before a \
                 title, and long tiles in brackets, as [ing]",
                quoted(strip(row))
            )));
        }
        self.end_row()
    }
}

impl Board {
    /// Reads a board that has one text for each row, or with `shape`, one for each tile.
    pub fn from_rows(rows: &[&str], shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        shape.map(check_shape).transpose()?;
        if shape.is_some_and(|(height, width)| height * width == rows.len()) {
            let mut builder = BoardBuilder::default();
            rows.iter()
                .try_for_each(|tile| deadline.poll(8).and_then(|()| builder.push(strip(tile))))?;
            builder.end_row()?;
            return builder.into_board(|widths| widths.flat_shape(shape));
        }
        // Splitting text into lines often leaves an empty one at either end.
        let is_filled = |row: &&str| !letters::trim(row).is_empty();
        let first = rows.iter().position(is_filled).unwrap_or(0);
        let (above, rows) = rows.split_at(first);
        let (rows, below) = rows.split_at(rows.iter().rposition(is_filled).map_or(0, |at| at + 1));
        for (blank, row) in
            [above.last().zip(rows.first()), below.first().zip(rows.last())].into_iter().flatten()
        {
            spaces::check_blank(blank, row)?;
        }
        let count = rows.len();
        let side = rows.len().isqrt();
        let is_tile = |row: &&str| token_length(row) == 1 || row.eq_ignore_ascii_case("qu");
        if shape.is_none()
            && (3..=64).contains(&side)
            && side * side == count
            && rows.iter().all(is_tile)
        {
            return Err(Error::Board(format!(
                "{count} single tiles could be a square or a column; give `shape=({side}, {side})` \
                 or `shape=({count}, 1)`"
            )));
        }
        if let Some(board) = plain::from_rows(rows.iter().copied(), shape, deadline)? {
            return Ok(board);
        }
        spaces::check_rows(rows, deadline)?;
        build(rows, |widths| widths.shape(shape), deadline)
    }
}

/// A lower bound on the tiles that `row` adds to a list of rows. With a shape, it may be one tile.
pub fn fewest_tiles(row: &str, has_shape: bool, deadline: &Deadline) -> Result<usize> {
    Ok(if has_shape && Tile::parse_padded(strip(row)).is_ok() {
        1
    } else if row.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        row.bytes().filter(|byte| !byte.eq_ignore_ascii_case(&b'q')).count().max(1)
    } else {
        Style::of(&[row], deadline)?.joining_qu().width(row, deadline)?.max(1)
    })
}
