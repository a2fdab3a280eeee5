//! Finds the rows in a board's text. docs/boards.md states these rules for users.

mod json;
mod lines;
mod rows;
mod spaces;
mod text_array;

use crate::board::too_many_cells;
use crate::board::{Board, MAX_CELLS, Shape};
use crate::error::quoted;
use crate::{Deadline, Error, Result, memory};
use rows::{
    DELIMITERS, RowStyle, has_marks, has_row_end, is_separator, parse_board, split_at_slashes,
    strip, token_length, tokens,
};
pub use text_array::TextArray;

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
            let cells = board.topology().size();
            let shape = shape.unwrap_or_else(|| (cells.isqrt(), cells.isqrt()));
            let fits = shape.0.checked_mul(shape.1) == Some(cells);
            return Ok(fits.then(|| Self::new(board.tiles, shape)));
        }
        let Some(separator) = text.chars().take(4096).find(|c| matches!(c, ' ' | '/' | '\n'))
        else {
            return Ok(None);
        };
        let board = Self::from_plain_rows(text.split(separator), deadline)?;
        Ok(board.filter(|board| board.topology().columns > 1 && board.fits(shape)))
    }

    fn fits(&self, shape: Option<Shape>) -> bool {
        let own = (self.topology().rows as usize, self.topology().columns as usize);
        shape.is_none_or(|shape| shape == own)
    }

    fn from_any_text(text: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        if let Some(array) = json::array_in(text) {
            return json::parse(array, shape, deadline);
        }
        let lines = lines::content_lines(text, deadline)?;
        let (title, rest) = lines.split_at(lines::title_length(&lines));
        if title.is_empty() {
            return Self::from_lines(lines, shape, deadline);
        }
        // "ing a" above "b,c" looks like a title, but is a row. So a title must fail as rows.
        let has_cells = |line: &&&str| line.contains(DELIMITERS) && tokens(line).next().is_some();
        let cells = title.iter().find(has_cells).copied();
        let rest = memory::collect(rest.iter().copied().map(Ok))?;
        match (Self::from_lines(lines, shape, deadline), cells) {
            (Err(Error::Board(_) | Error::NotSquare(_) | Error::At(..)), _) => {
                Self::from_lines(rest, shape, deadline)
            }
            (Ok(_), Some(line)) => Err(Error::Board(format!(
                "{} could be a title or a row; put \"#\" before a title, and long tiles in \
                 brackets, as [ing]",
                quoted(line)
            ))),
            (outcome, _) => outcome,
        }
    }

    fn from_lines(lines: Vec<&str>, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        let (lines, shape) = lines::row_lines(lines, shape, deadline)?;
        if let [line] = lines[..]
            && !has_row_end(line)
        {
            return Self::from_one_line(line, shape, deadline);
        }
        let rows = rows_of(&lines, deadline)?;
        // In "cat / dog", the spaces belong to the slash.
        if rows.len() != 2 * lines.len() {
            spaces::check_rows(&rows, RowStyle::of(&rows, deadline)?, deadline)?;
        }
        let mixes_row_ends = lines.len() > 1 && rows.len() > lines.len();
        parse_board(&rows, |builder| builder.shape(shape), deadline).map_err(|error| match error {
            Error::Board(cause) if mixes_row_ends => {
                Error::Board(format!("{cause}; a \"/\" ends a row, so write either/or as a|e"))
            }
            error => error,
        })
    }

    /// One line holds rows (`"cat dog"`, `"c a t, d o g"`) or tiles (`"abcd"`, `"a b qu d"`).
    fn from_one_line(line: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        let line = if line.contains(DELIMITERS) { line } else { strip(line) };
        deadline.poll(line.len())?;
        let content = line.trim_matches(is_separator);
        if looks_like_file_name(content, TypedIn::Program) {
            let name = quoted(content);
            return Err(Error::Board(format!(
                "{name} looks like a file's name; use Board.from_file, or end each row with \"/\""
            )));
        }
        for between_rows in [';', ',', '\t', ' '] {
            let mut rows = Vec::new();
            for row in content.split(between_rows) {
                deadline.poll(row.len() + 1)?;
                match tokens(row).take(2).count() {
                    0 if strip(row).is_empty() => {}
                    2 if rows.len() <= MAX_CELLS => {
                        memory::grow(&mut rows, 1)?;
                        rows.push(row.trim_matches(|c: char| c.is_whitespace() && c != '\t'))
                    }
                    _ => {
                        rows.clear();
                        break;
                    }
                }
            }
            if rows.len() > 1 {
                return Self::from_rows(&rows, shape, deadline);
            }
        }

        if has_tiles_not_rows(line, deadline)? {
            parse_board(&[line], |builder| builder.flat_shape(shape), deadline)
        } else {
            Self::from_rows(&collect_rows(tokens(line), deadline)?, shape, deadline)
        }
    }
}

/// Whether the tokens of a board on one line are its tiles, or there is just one token.
fn has_tiles_not_rows(line: &str, deadline: &Deadline) -> Result<bool> {
    let (mut count, mut single, mut marked, mut longest) = (0, 0, 0, 0);
    for token in tokens(line) {
        deadline.poll(8)?;
        count += 1;
        match token_length(token) {
            1 => single += 1,
            _ if has_marks(token) => marked += 1,
            length => longest = longest.max(length),
        }
    }
    // With no single tile and no bar among them, "ab-" and "-cd" are rows with holes.
    let has_bar = || tokens(line).any(|token| token.contains('|') && !token.contains('['));
    let sure = if single > 0 || has_bar() { single + marked } else { 0 };
    Ok(count <= 1 || (2 * sure >= count && longest <= 3))
}

fn collect_rows<'a>(
    rows: impl Iterator<Item = &'a str>,
    deadline: &Deadline,
) -> Result<Vec<&'a str>> {
    let rows = rows.take(MAX_CELLS + 1).map(|row| deadline.poll(row.len() + 1).map(|()| row));
    let rows: Vec<_> = memory::collect(rows)?;
    if rows.len() > MAX_CELLS { Err(too_many_cells()) } else { Ok(rows) }
}

/// A line ends a row, and so does a slash outside brackets.
fn rows_of<'a>(lines: &[&'a str], deadline: &Deadline) -> Result<Vec<&'a str>> {
    let rows = lines.iter().flat_map(|&line| {
        let line = if has_row_end(line) { strip(line).trim_matches('/') } else { line };
        split_at_slashes(line)
    });
    collect_rows(rows, deadline)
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
