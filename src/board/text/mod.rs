//! Finds the rows in a board's text. docs/boards.md states these rules for users.

mod rows;

use crate::board::builder::{check_shape, too_many_cells};
use crate::board::{Board, BoardBuilder, MAX_CELLS, Shape};
use crate::error::quoted;
use crate::{Deadline, Error, Result, letters};
use rows::{
    DELIMITERS, RowParser, RowStyle, is_separator, parse_board, strip, token_length, tokens,
};

const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Where a board's text was typed. On a command line, a file's name is far more likely.
#[derive(Clone, Copy)]
pub enum TypedIn {
    /// A program, or a file.
    Program,
    /// A command's arguments.
    CommandLine,
}

/// Whether `text` is probably a file's name: "board.txt" would pass for a 3x3 board with a hole.
pub fn looks_like_file_name(text: &str, typed_in: TypedIn) -> bool {
    let Some((stem, extension)) = text.rsplit_once('.') else { return false };
    if let TypedIn::Program = typed_in {
        return ["txt", "csv", "json"].contains(&extension) && tokens(text).nth(1).is_none();
    }
    let extension = extension.to_ascii_lowercase();
    let is_known = ["txt", "csv", "tsv", "json", "text", "board", "gz"].contains(&&*extension);
    let is_short =
        matches!(extension.len(), 2 | 3) && extension.bytes().all(|b| b.is_ascii_lowercase());
    !text.contains(char::is_whitespace)
        && ((is_known && stem.ends_with(|c: char| c.is_alphanumeric() || c == '_'))
            || (is_short && stem.chars().count() > 1 && !stem.contains('/')))
}

impl Board {
    /// Reads a board in any of the ways in which people type, paste or save one.
    pub fn from_text(text: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        match Self::from_plain_text(text, shape, deadline)? {
            Some(board) => Ok(board),
            None => Self::from_any_text(text, shape, deadline),
        }
    }

    /// A fast path for `"abcd"`, `"ab cd"` and `"ab/cd"`, which batches have by the million.
    fn from_plain_text(
        text: &str,
        shape: Option<Shape>,
        deadline: &Deadline,
    ) -> Result<Option<Self>> {
        if let Some(board) = Self::from_plain_rows([text].into_iter(), deadline)? {
            let cells = board.topology.size();
            let shape = shape.unwrap_or_else(|| (cells.isqrt(), cells.isqrt()));
            let fits = shape.0.checked_mul(shape.1) == Some(cells);
            return Ok(fits.then(|| Self::new(board.tiles, shape)));
        }
        let Some(separator) = text.chars().take(4096).find(|c| matches!(c, ' ' | '/' | '\n'))
        else {
            return Ok(None);
        };
        let board = Self::from_plain_rows(text.split(separator), deadline)?;
        Ok(board.filter(|board| board.topology.columns > 1 && board.fits(shape)))
    }

    fn fits(&self, shape: Option<Shape>) -> bool {
        let own = (self.topology.rows as usize, self.topology.columns as usize);
        shape.is_none_or(|shape| shape == own)
    }

    fn from_any_text(text: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        let mut lines = Vec::new();
        for line in text.split(LINE_ENDS) {
            deadline.poll(line.len() + 1)?;
            // Text pasted from a chat may be inside a Markdown code fence.
            let is_fence = line.starts_with("```") && !line[3..].contains('`');
            if !is_fence && (line.contains(DELIMITERS) || !letters::trim(line).is_empty()) {
                lines.push(line);
            }
            if lines.len() > MAX_CELLS + 1 {
                return Err(too_many_cells());
            }
        }
        let shape = take_heading(&mut lines, shape)?;
        shape.map(check_shape).transpose()?;
        drop_comments(&mut lines, deadline)?;
        drop_empty_rows(&mut lines, deadline)?;

        match lines[..] {
            [line] if !line.contains('/') => Self::from_one_line(line, shape, deadline),
            _ => {
                let rows = rows_of(lines.into_iter())?;
                parse_board(&rows, |builder| builder.shape(shape), deadline)
            }
        }
    }

    /// One line holds rows (`"cat dog"`, `"c a t, d o g"`) or tiles (`"abcd"`, `"a b qu d"`).
    fn from_one_line(line: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        let line = if line.contains(DELIMITERS) { line } else { strip(line) };
        let content = line.trim_matches(is_separator);
        if looks_like_file_name(content, TypedIn::Program) {
            let name = quoted(content);
            return Err(Error::Board(format!(
                "{name} looks like a file's name; use Board.from_file, or end each row with \"/\""
            )));
        }
        for between_rows in [';', ',', '\t', ' '] {
            let rows = content.split(between_rows).filter(|row| !strip(row).is_empty());
            let has_tiles = |row| tokens(row).nth(1).is_some();
            if rows.clone().nth(1).is_some() && rows.clone().all(has_tiles) {
                return Self::from_rows(&collect_rows(rows)?, shape, deadline);
            }
        }

        let (mut count, mut single, mut longest) = (0, 0, 0);
        for length in tokens(line).map(token_length) {
            deadline.poll(8)?;
            (count, single) = (count + 1, single + usize::from(length == 1));
            longest = longest.max(length);
        }
        let are_tiles = 2 * single >= count && longest <= 3;
        if count <= 1 || are_tiles {
            parse_board(&[line], |builder| builder.flat_shape(shape), deadline)
        } else {
            Self::from_rows(&collect_rows(tokens(line))?, shape, deadline)
        }
    }
}

fn collect_rows<'a>(rows: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    let rows: Vec<_> = rows.take(MAX_CELLS + 1).collect();
    if rows.len() > MAX_CELLS { Err(too_many_cells()) } else { Ok(rows) }
}

/// A line ends a row, and so does a slash.
fn rows_of<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    collect_rows(lines.flat_map(|line| {
        let line = if line.contains('/') { strip(line).trim_matches('/') } else { line };
        line.split('/')
    }))
}

fn may_be_comment(line: &str) -> bool {
    let start = line.trim_start_matches(letters::is_padding);
    start.strip_prefix('"').unwrap_or(start).starts_with('#')
}

/// Removes a spreadsheet's `sep=;` line and a first line such as `4 4`, and gives the shape.
fn take_heading(lines: &mut Vec<&str>, shape: Option<Shape>) -> Result<Option<Shape>> {
    if lines.first().is_some_and(|&line| strip(line) == "sep=") {
        lines.remove(0);
    }
    let first = lines.iter().position(|&line| !may_be_comment(line) && !strip(line).is_empty());
    let Some(first) = first else { return Ok(shape) };
    let pieces = lines[first].split(|c| is_separator(c) || matches!(c, 'x' | 'X' | '×' | '"'));
    let mut numbers = pieces.filter(|piece| !piece.is_empty()).map(str::parse);
    let (rows, columns) = match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(rows)), Some(Ok(columns)), None) => (rows, columns),
        (Some(Ok(side)), None, _)
            if lines.len() > first + 1 && strip(lines[first]).parse() == Ok(side) =>
        {
            (side, side)
        }
        _ => return Ok(shape),
    };
    lines.drain(..=first);
    match shape {
        Some((r, c)) if (r, c) != (rows, columns) => Err(Error::Board(format!(
            "the shape is {r}x{c}, but the board's first line says {rows}x{columns}"
        ))),
        _ => Ok(Some((rows, columns))),
    }
}

/// Removes comment lines. `#` is also a hole, so a line that parses like the other rows stays.
fn drop_comments(lines: &mut Vec<&str>, deadline: &Deadline) -> Result<()> {
    if !lines.iter().any(|line| may_be_comment(line)) {
        return Ok(());
    }
    let is_row = |line: &&str| !may_be_comment(line) && !strip(line).is_empty();
    let mut known_rows = rows_of(lines.iter().copied().filter(is_row))?;
    if known_rows.is_empty() {
        known_rows = rows_of(lines.iter().copied().rfind(|line| may_be_comment(line)).into_iter())?;
    }
    let parser = RowParser::new(&known_rows, deadline)?;
    let width_by = |parser: RowParser| {
        let widths = known_rows.iter().take(64).map(|row| parser.tiles(row).count());
        widths.min().unwrap_or(0)
    };
    let widths = [width_by(parser), width_by(parser.joining_qu())];

    let reads_as_row = |row: &str| {
        let mut builder = BoardBuilder::default();
        let same_style = parser.style.of_row(row) == parser.style;
        if !same_style || parser.tiles(row).any(|tile| builder.push(tile).is_err()) {
            return false;
        }
        let letters: usize = parser.tiles(row).map(|tile| token_length(tile).max(1)).sum();
        let (width, joined) = (builder.len(), parser.joining_qu().tiles(row).count());
        let is_prose = letters > 2 * width;
        // A row with one tile too few or too many is a typo. Keep it, so that it is reported.
        let is_typo = letters == width && width > 1 && width.abs_diff(widths[0]) == 1;
        !is_prose && (width == widths[0] || joined == widths[1] || is_typo)
    };
    let mut kept = Vec::with_capacity(lines.len());
    for &line in lines.iter() {
        deadline.poll(8 * line.len())?;
        if !may_be_comment(line) || rows_of([line].into_iter())?.into_iter().all(reads_as_row) {
            kept.push(line);
        }
    }
    *lines = kept;
    Ok(())
}

/// Removes empty rows. A spreadsheet's empty row stays, as holes, if a later row has tiles.
fn drop_empty_rows(lines: &mut Vec<&str>, deadline: &Deadline) -> Result<()> {
    let is_empty = |line: &str| tokens(line).next().is_none();
    while lines.pop_if(|line| is_empty(line)).is_some() {}
    if lines.iter().any(|line| is_empty(line)) {
        match RowStyle::of(lines, deadline)? {
            RowStyle::Delimited(c) => lines.retain(|line| !is_empty(line) || line.contains(c)),
            _ => lines.retain(|line| !is_empty(line)),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_full_reader() {
        let (pieces, deadline) = (['q', 'u', 'Я', ' ', '/', '\n'], Deadline::never());
        let mut shortcuts = 0;
        for length in 0..8 {
            for number in 0..6_usize.pow(length) {
                let text: String =
                    (0..length).map(|i| pieces[number / 6_usize.pow(i) % 6]).collect();
                for shape in [None, Some((2, 2)), Some((2, 3)), Some((1, 4)), Some((3, 1))] {
                    if let Some(board) = Board::from_plain_text(&text, shape, &deadline).unwrap() {
                        let expected = Board::from_any_text(&text, shape, &deadline);
                        assert_eq!(expected, Ok(board), "{text:?} as {shape:?}");
                        shortcuts += 1;
                    }
                }
            }
        }
        assert!(shortcuts > 1000);
    }
}
