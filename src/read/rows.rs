//! Splits rows of text into tiles.

use super::spaces;
use crate::board::check_shape;
use crate::board::is_letter;
use crate::board::{Board, BoardBuilder, MAX_CELLS, MAX_TILE_LETTERS, Shape, Tiles};
use crate::error::quoted;
use crate::letters::{self, is_padding};
use crate::{Deadline, Error, Result, memory};

/// Whether `qu` without brackets is one tile or two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Qu {
    OneTile,
    TwoTiles,
}

/// What spreadsheets put between cells.
pub(super) const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// How the tiles of a row are separated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowStyle {
    /// Nothing: each letter is a tile.
    Compact,
    /// White space.
    Spaced,
    /// One of [`DELIMITERS`]. An empty cell is a hole.
    Delimited(char),
}

/// Whether `c` can stand between tiles or around them.
pub(super) fn is_separator(c: char) -> bool {
    is_padding(c) || DELIMITERS.contains(&c)
}

/// `text` without the separators and the double quotes around it.
pub(super) fn strip(text: &str) -> &str {
    let text = text.trim_matches(is_separator);
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).map_or(text, letters::trim)
}

/// The pieces of `text` between separators of any kind.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    let pieces = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let piece;
        (piece, rest) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        (!piece.is_empty()).then_some(piece)
    });
    pieces.map(strip).filter(|token| !token.is_empty())
}

/// The letters of a token, where a bracketed tile counts as one. Stops counting at 32.
pub(super) fn token_length(token: &str) -> usize {
    compact_tiles(token, Qu::TwoTiles).take(32).count()
}

/// Whether a token is written like `a|e`, `re-` or `-ing`, which no word of a title is.
pub(super) fn has_marks(token: &str) -> bool {
    token.len() > 1 && (token.contains('|') || token.starts_with('-') || token.ends_with('-'))
}

/// As [`token_length`] for a token that must be one tile, but one with marks counts as a letter.
pub(super) fn tile_length(token: &str) -> usize {
    if token.len() <= 1 || has_marks(token) { 1 } else { token_length(token) }
}

/// Splits `line` at each slash that is not inside a tile's brackets.
pub(super) fn split_at_slashes(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut end = 0;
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

/// Whether `line` has a slash that ends a row.
pub(super) fn has_row_end(line: &str) -> bool {
    line.contains('/') && split_at_slashes(line).nth(1).is_some()
}

impl RowStyle {
    /// The style of a board with these rows.
    pub fn of(rows: &[&str], deadline: &Deadline) -> Result<Self> {
        // A delimiter between tiles decides first. A leading one counts only if no row has two
        // tiles, as in ",a/b,". Then come spaces.
        let (mut between, mut spaced, mut leading) = (None, false, None);
        let mut one_letter_rows = true;
        for row in rows {
            deadline.poll(row.len() + 1)?;
            let content = row.trim_matches(is_separator);
            between = between.or_else(|| DELIMITERS.into_iter().find(|&c| content.contains(c)));
            deadline.poll(row.len())?;
            spaced = spaced || strip(row).contains(char::is_whitespace);
            deadline.poll(row.len())?;
            leading = leading.or_else(|| row.chars().next().filter(|c| DELIMITERS.contains(c)));
            one_letter_rows = one_letter_rows && token_length(strip(row)) <= 1;
        }
        Ok(match between.or(leading.filter(|_| one_letter_rows)) {
            Some(delimiter) => Self::Delimited(delimiter),
            None if spaced => Self::Spaced,
            None => Self::Compact,
        })
    }

    /// The style of one row, which may lack the separators that the rest of its board has.
    pub fn of_row(self, row: &str) -> Self {
        match self {
            Self::Delimited(delimiter) if row.contains(delimiter) => self,
            _ if strip(row).contains(char::is_whitespace) => Self::Spaced,
            _ => Self::Compact,
        }
    }
}

/// Splits `row` into letters. Text in brackets stays one tile.
fn compact_tiles(row: &str, qu: Qu) -> impl Iterator<Item = &str> {
    let mut rest = row;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_padding);
        let mut letters = letters::split(rest);
        let size = match letters.next()? {
            "q" | "Q" if qu == Qu::OneTile && matches!(letters.next(), Some("u" | "U")) => 2,
            open if open.starts_with('[') => rest.find(']').map_or(rest.len(), |close| close + 1),
            letter => letter.len(),
        };
        let tile;
        (tile, rest) = rest.split_at(size);
        Some(tile)
    })
}

/// Turns rows of text into rows of tiles.
#[derive(Clone, Copy)]
pub(super) struct RowParser {
    pub style: RowStyle,
    /// A spreadsheet's number of columns, not counting empty ones at the end.
    columns: usize,
    qu: Qu,
}

impl RowParser {
    pub fn new(rows: &[&str], deadline: &Deadline) -> Result<Self> {
        let style = RowStyle::of(rows, deadline)?;
        let mut columns = 0;
        if let RowStyle::Delimited(delimiter) = style {
            for row in rows {
                deadline.poll(row.len() + 1)?;
                let filled = row.trim_end_matches(is_separator);
                columns = columns.max(cell_count(filled, delimiter));
            }
        }
        Ok(Self { style, columns, qu: Qu::TwoTiles })
    }

    /// A copy that reads every `qu` as one tile.
    pub fn joining_qu(self) -> Self {
        Self { qu: Qu::OneTile, ..self }
    }

    /// The texts of the tiles of `row`.
    pub fn tiles(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self.style.of_row(row) {
            RowStyle::Compact => Box::new(compact_tiles(strip(row), self.qu)),
            RowStyle::Spaced => Box::new(tokens(strip(row))),
            RowStyle::Delimited(delimiter) => {
                let filled = cell_count(row.trim_end_matches(is_separator), delimiter);
                Box::new(row.split(delimiter).take(self.columns.max(filled)).map(unquote_cell))
            }
        }
    }

    fn parse_row(self, builder: &mut BoardBuilder, row: &str, deadline: &Deadline) -> Result<()> {
        let looks_like_words = |builder: &BoardBuilder| {
            builder.error(&format!(
                "{} looks like words, not tiles; put each row on its own line, \"#\" before a \
                 title, and long tiles in brackets, as [ing]",
                quoted(strip(row))
            ))
        };
        // The first row of a spreadsheet is often a title or a header.
        let may_be_header = builder.len() == 0 && matches!(self.style, RowStyle::Delimited(_));
        let (mut count, mut letters, mut shortest) = (0, 0, usize::MAX);
        deadline.poll(row.len() + 1)?;
        for tile in self.tiles(row) {
            deadline.poll(8)?;
            let length = tile_length(tile);
            // In a list, "a b/c d" is as likely two rows as three tiles.
            if length > 1 && has_row_end(tile) {
                let cause =
                    "has a \"/\"; give rows one by one, and either/or tiles as a|e or [a/e]";
                return Err(builder.error(&format!("{} {cause}", quoted(tile))));
            }
            if may_be_header && (5..=MAX_TILE_LETTERS).contains(&length) {
                return Err(looks_like_words(builder));
            }
            builder.push(tile)?;
            (count, letters, shortest) = (count + 1, letters + length, shortest.min(length));
        }
        if count > 1 && shortest > 1 && letters >= 3 * count {
            return Err(looks_like_words(builder));
        }
        builder.end_row()
    }

    fn parse_rows(self, rows: &[&str], deadline: &Deadline) -> Result<BoardBuilder> {
        let mut builder = BoardBuilder::default();
        rows.iter().try_for_each(|row| self.parse_row(&mut builder, row, deadline))?;
        Ok(builder)
    }
}

/// Parses `rows` as a board. If `shape_of` refuses it, tries again with `qu` as one tile.
pub(super) fn parse_board(
    rows: &[&str],
    shape_of: impl Fn(&BoardBuilder) -> Result<Shape>,
    deadline: &Deadline,
) -> Result<Board> {
    let parser = RowParser::new(rows, deadline)?;
    let plain = parser.parse_rows(rows, deadline)?;
    let error = match shape_of(&plain) {
        Ok(shape) => return Ok(plain.into_board(shape)),
        Err(error) => error,
    };
    let joined = parser.joining_qu().parse_rows(rows, deadline)?;
    match shape_of(&joined) {
        Ok(shape) => Ok(joined.into_board(shape)),
        Err(closer) if joined.ragged_rows() < plain.ragged_rows() => Err(closer),
        Err(_) => Err(error),
    }
}

fn cell_count(row: &str, delimiter: char) -> usize {
    1 + row.bytes().filter(|&byte| char::from(byte) == delimiter).count()
}

fn unquote_cell(cell: &str) -> &str {
    let cell = letters::trim(cell);
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(cell)
}

impl BoardBuilder {
    /// Adds a whole row that is written as text.
    pub fn push_row(&mut self, row: &str, deadline: &Deadline) -> Result<()> {
        RowParser::new(&[row], deadline)?.parse_row(self, row, deadline)
    }
}

impl Board {
    /// Reads a board that has one text for each row, or with `shape`, one for each tile.
    pub fn from_rows(mut rows: &[&str], shape: Option<Shape>, deadline: &Deadline) -> Result<Self> {
        shape.map(check_shape).transpose()?;
        if shape.is_some_and(|(height, width)| height * width == rows.len()) {
            let mut builder = BoardBuilder::with_capacity(rows.len());
            for tile in rows {
                deadline.poll(8)?;
                builder.push(strip(tile))?;
            }
            let shape = builder.flat_shape(shape)?;
            return Ok(builder.into_board(shape));
        }
        // Splitting text into lines often leaves an empty one at either end.
        while let [blank, row, ..] = *rows
            && letters::trim(blank).is_empty()
        {
            deadline.poll(blank.len() + 1)?;
            spaces::check_blank(blank, row, deadline)?;
            rows = &rows[1..];
        }
        while let [.., row, blank] = *rows
            && letters::trim(blank).is_empty()
        {
            deadline.poll(blank.len() + 1)?;
            spaces::check_blank(blank, row, deadline)?;
            rows = &rows[..rows.len() - 1];
        }
        let side = rows.len().isqrt();
        let is_tile = |row: &&str| token_length(row) == 1 || row.eq_ignore_ascii_case("qu");
        if shape.is_none()
            && (3..=64).contains(&side)
            && side * side == rows.len()
            && rows.iter().all(is_tile)
        {
            return Err(Error::Board(format!(
                "{0} single tiles could be a square or a column; give shape=({side}, {side}) \
                 or shape=({0}, 1)",
                rows.len()
            )));
        }
        match Self::from_plain_rows(rows.iter().copied(), deadline)? {
            Some(board) if board.fits(shape) => Ok(board),
            _ => {
                spaces::check_rows(rows, RowStyle::of(rows, deadline)?, deadline)?;
                parse_board(rows, |builder| builder.shape(shape), deadline)
            }
        }
    }

    /// A fast path for rows of equal width in which every character is a letter and a tile.
    pub(super) fn from_plain_rows<'a>(
        rows: impl Iterator<Item = &'a str>,
        deadline: &Deadline,
    ) -> Result<Option<Self>> {
        let is_plain = |c| is_letter(c) && letters::stands_alone(c);
        let (mut codes, mut height, mut width) = (Vec::new(), 0, 0);
        for row in rows {
            deadline.poll(row.len() + 1)?;
            if codes.len() + row.len() > MAX_CELLS {
                return Ok(None);
            }
            memory::grow(&mut codes, row.len())?;
            if row.bytes().fold(true, |plain, byte| plain & byte.is_ascii_alphabetic()) {
                codes.extend(row.bytes().map(u32::from));
            } else if row.chars().all(is_plain) {
                codes.extend(row.chars().map(u32::from));
            } else {
                return Ok(None);
            }
            if height == 0 {
                width = codes.len();
                codes.reserve(if width < 9 { width * width } else { 0 });
            }
            height += 1;
            if width == 0 || codes.len() != height * width {
                return Ok(None);
            }
        }
        Ok((height > 0).then(|| Self::new(Tiles::of_chars(codes), (height, width))))
    }
}
