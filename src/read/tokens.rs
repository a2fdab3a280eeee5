//! The first step: cutting text into lines, lines into rows, and rows into tokens.

use crate::board::{MAX_CELLS, too_many_cells};
use crate::letters::{self, is_padding};
use crate::{Deadline, Result, memory};

const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// What spreadsheets put between cells.
pub const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// Whether `c` can stand between tiles or around them.
pub fn is_separator(c: char) -> bool {
    is_padding(c) || DELIMITERS.contains(&c)
}

/// Lists pieces of a board's text, unless there are too many for any board.
pub fn collect<'a>(
    pieces: impl Iterator<Item = &'a str>,
    deadline: &Deadline,
) -> Result<Vec<&'a str>> {
    memory::collect(pieces.enumerate().map(|(index, piece)| {
        deadline.poll(piece.len() + 8)?;
        // A heading may come on top of the most rows.
        if index > MAX_CELLS + 16 { Err(too_many_cells()) } else { Ok(piece) }
    }))
}

/// The lines of `text` that have any character, but for Markdown's code fences.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_fence = |line: &str| line.starts_with("```") && !line[3..].contains('`');
    text.split(LINE_ENDS).filter(move |line| !line.is_empty() && !is_fence(line))
}

/// Whether `line` has a slash that ends a row.
pub fn has_row_end(line: &str) -> bool {
    line.contains('/') && split_at_slashes(line).nth(1).is_some()
}

/// The rows of a line. A slash outside brackets ends one.
pub fn rows(line: &str) -> impl Iterator<Item = &str> {
    split_at_slashes(if has_row_end(line) { strip(line).trim_matches('/') } else { line })
}

fn split_at_slashes(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let (text, mut end) = (rest.take()?, 0);
        while let Some(offset) = text[end..].find(['/', '[']) {
            end += offset;
            let after = &text[end + 1..];
            if text[end..].starts_with('/') {
                rest = Some(after);
                return Some(&text[..end]);
            }
            let close = after.find(['[', ']']).filter(|&at| after[at..].starts_with(']'));
            end += 1 + close.unwrap_or(0);
        }
        Some(text)
    })
}

fn unquote(text: &str) -> &str {
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).map_or(text, letters::trim)
}

/// `text` without the separators and the double quotes around it.
pub fn strip(text: &str) -> &str {
    unquote(text.trim_matches(is_separator))
}

/// A spreadsheet's cells, without their padding and quotes.
pub fn cells(row: &str, is_delimiter: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    row.split(is_delimiter).map(|cell| unquote(letters::trim(cell)))
}

/// The pieces of `text` between separators of any kind.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    cells(text, is_separator).filter(|token| !token.is_empty())
}

/// Splits `row` into letters. Text in brackets stays one tile, and so may `qu`.
fn compact_tiles(mut rest: &str, joins_qu: bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_padding);
        let mut letters = letters::split(rest);
        let size = match letters.next()? {
            "q" | "Q" if joins_qu && matches!(letters.next(), Some("u" | "U")) => 2,
            open if open.starts_with('[') => rest.find(']').map_or(rest.len(), |close| close + 1),
            letter => letter.len(),
        };
        let tile;
        (tile, rest) = rest.split_at(size);
        Some(tile)
    })
}

/// The letters of a token, where a bracketed tile counts as one. Stops counting at 32.
pub fn token_length(token: &str) -> usize {
    compact_tiles(token, false).take(32).count()
}

/// Whether a token is written like `a|e`, `re-` or `-ing`, which no word of a title is.
pub fn has_marks(token: &str) -> bool {
    token.len() > 1 && (token.contains('|') || token.starts_with('-') || token.ends_with('-'))
}

/// As [`token_length`] for a token that must be one tile, but one with marks counts as a letter.
pub fn tile_length(token: &str) -> usize {
    if token.len() <= 1 || has_marks(token) { 1 } else { token_length(token) }
}

/// What separates the tiles of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    /// Nothing: each letter is a tile.
    None,
    /// White space.
    Space,
    /// One of [`DELIMITERS`]. An empty cell is a hole.
    Delimiter(char),
}

/// How the rows of one board are cut into tiles.
#[derive(Clone, Copy)]
pub struct Style {
    pub gap: Gap,
    /// A spreadsheet's number of columns, not counting empty ones at the end.
    columns: usize,
    pub joins_qu: bool,
}

fn filled_cells(row: &str, delimiter: char) -> usize {
    row.trim_end_matches(is_separator).split(delimiter).count()
}

impl Style {
    /// A delimiter between tiles decides first. A leading one counts only if no row has two tiles,
    /// as in `,a/b,`. Then come spaces.
    pub fn of(rows: &[&str], deadline: &Deadline) -> Result<Self> {
        let (mut between, mut leading, mut is_spaced, mut is_thin) = (None, None, false, true);
        for row in rows {
            deadline.poll(2 * row.len() + 1)?;
            let content = row.trim_matches(is_separator);
            between = between.or_else(|| DELIMITERS.into_iter().find(|&c| content.contains(c)));
            leading = leading.or_else(|| row.chars().next().filter(|c| DELIMITERS.contains(c)));
            is_spaced = is_spaced || strip(row).contains(char::is_whitespace);
            is_thin = is_thin && token_length(strip(row)) <= 1;
        }
        let gap = if is_spaced { Gap::Space } else { Gap::None };
        let mut style = Self { gap, columns: 0, joins_qu: false };
        if let Some(delimiter) = between.or(leading.filter(|_| is_thin)) {
            style.gap = Gap::Delimiter(delimiter);
            for row in rows {
                deadline.poll(2 * row.len() + 1)?;
                style.columns = style.columns.max(filled_cells(row, delimiter));
            }
        }
        Ok(style)
    }

    /// The same style, with every `qu` as one tile.
    pub fn joining_qu(self) -> Self {
        Self { joins_qu: true, ..self }
    }

    /// The gap of one row, which may lack the separators that the rest of its board has.
    pub fn gap_of(self, row: &str) -> Gap {
        match self.gap {
            Gap::Delimiter(delimiter) if row.contains(delimiter) => self.gap,
            _ if strip(row).contains(char::is_whitespace) => Gap::Space,
            _ => Gap::None,
        }
    }

    /// The texts of the tiles of `row`.
    pub fn tiles(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self.gap_of(row) {
            Gap::None => Box::new(compact_tiles(strip(row), self.joins_qu)),
            Gap::Space => Box::new(tokens(strip(row))),
            Gap::Delimiter(delimiter) => {
                let width = self.columns.max(filled_cells(row, delimiter));
                Box::new(cells(row, move |c| c == delimiter).take(width))
            }
        }
    }

    /// How many tiles `row` has.
    pub fn width(self, row: &str, deadline: &Deadline) -> Result<usize> {
        self.tiles(row).try_fold(0, |width, _| deadline.poll(8).map(|()| width + 1))
    }
}
