//! Sets aside the lines of a board's text that are not rows: blanks, headings and comments.

use super::rows::{
    DELIMITERS, RowParser, RowStyle, is_separator, strip, tile_length, token_length, tokens,
};
use super::{rows_of, spaces};
use crate::board::{BoardBuilder, MAX_CELLS, Shape, Tile};
use crate::board::{check_shape, too_many_cells};
use crate::error::quoted;
use crate::{Deadline, Error, Result, letters, memory};

const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

/// A longer line is no title and no shape.
const MOST_IN_HEADING: usize = 4096;

/// The lines of `text`, without blank ones, code fences and a spreadsheet's `sep=`.
pub(super) fn content_lines<'a>(text: &'a str, deadline: &Deadline) -> Result<Vec<&'a str>> {
    let mut lines = filled_lines(text, deadline)?;
    if lines.first().is_some_and(|&line| line.len() < MOST_IN_HEADING && strip(line) == "sep=") {
        lines.remove(0);
    }
    Ok(lines)
}

/// The `lines` that hold rows, and the shape: `shape`, or the one that the lines state.
pub(super) fn row_lines<'a>(
    mut lines: Vec<&'a str>,
    shape: Option<Shape>,
    deadline: &Deadline,
) -> Result<(Vec<&'a str>, Option<Shape>)> {
    let shape = take_shape(&mut lines, shape, deadline)?;
    shape.map(check_shape).transpose()?;
    drop_comments(&mut lines, deadline)?;
    drop_empty_rows(&mut lines, deadline)?;
    Ok((lines, shape))
}

fn filled_lines<'a>(text: &'a str, deadline: &Deadline) -> Result<Vec<&'a str>> {
    let (mut lines, mut start, mut blank) = (Vec::new(), 0, "");
    for (at, c) in text.char_indices().chain([(text.len(), '\n')]) {
        deadline.poll(1)?;
        if !LINE_ENDS.contains(&c) {
            continue;
        }
        let line = &text[start..at];
        start = at + c.len_utf8();
        // Text pasted from a chat may be inside a Markdown code fence.
        if line.is_empty() || (line.starts_with("```") && !line[3..].contains('`')) {
            continue;
        }
        if letters::trim(line).is_empty() && !line.contains('\t') {
            blank = line;
        } else if lines.len() > MAX_CELLS + 1 {
            return Err(too_many_cells());
        } else {
            spaces::check_blank(std::mem::take(&mut blank), line, deadline)?;
            memory::grow(&mut lines, 1)?;
            lines.push(line);
        }
    }
    Ok(lines)
}

fn may_be_comment(line: &str) -> bool {
    let start = line.trim_start_matches(letters::is_padding);
    start.strip_prefix('"').unwrap_or(start).starts_with('#')
}

fn is_empty(line: &str) -> bool {
    tokens(line).next().is_none()
}

fn is_marked(tile: &str) -> bool {
    Tile::parse_padded(tile).is_ok_and(Tile::is_marked)
}

/// How many lines a spreadsheet's title and header take, with the empty rows around them.
pub(super) fn title_length(lines: &[&str]) -> usize {
    fn cells(line: &str) -> impl Iterator<Item = &str> {
        line.split(DELIMITERS).map(strip).filter(|cell| !cell.is_empty())
    }
    let is_words = |cell: &str| {
        let longest = tokens(cell).map(token_length).max().unwrap_or(0);
        let has_digit = cell.contains(char::is_numeric);
        let is_tile = longest < 3 || (longest < 5 && !has_digit && !cell.contains(' '));
        !is_tile
            && cell.chars().filter(|c| c.is_alphabetic()).count() > 1
            && (has_digit || !cell.contains('/'))
    };
    let above = lines.iter().take(8).take_while(|line| {
        line.len() < MOST_IN_HEADING && !may_be_comment(line) && cells(line).all(is_words)
    });
    let (title, rest) = lines.split_at(above.count());
    let Some(row) = rest.first().filter(|_| !title.iter().all(|line| is_empty(line))) else {
        return 0;
    };
    let width = row.split(DELIMITERS).take(MOST_IN_HEADING).count();
    let has_tiles = width > 1 && cells(row).take(8).all(|cell| tile_length(cell) <= 3);
    // A line of about as many letters as a row has tiles may be a row without its separators.
    let may_be_row = |line: &&str| {
        line.split(DELIMITERS).count() < width
            && !is_empty(line)
            && token_length(strip(line)).abs_diff(width) <= 1
    };
    // "-tion,a|e|i" is a row on a board that has such tiles further down.
    let is_marked_row = |line: &&str| {
        let has_marked = |row: &&str| cells(row).take(MOST_IN_HEADING).any(is_marked);
        !is_empty(line) && cells(line).all(is_marked) && rest.iter().take(64).any(has_marked)
    };
    if has_tiles && !title.iter().any(|line| may_be_row(line) || is_marked_row(line)) {
        title.len()
    } else {
        0
    }
}

/// Removes a shape, such as `4 5`, `4x5`, `4`, or `4` and `5` on two lines, and gives it.
fn take_shape(
    lines: &mut Vec<&str>,
    shape: Option<Shape>,
    deadline: &Deadline,
) -> Result<Option<Shape>> {
    let mut first = 0;
    while let Some(line) = lines.get(first).filter(|line| may_be_comment(line) || is_empty(line)) {
        deadline.poll(line.len() + 1)?;
        first += 1;
    }
    let short = |at: usize| lines.get(at).copied().filter(|line| line.len() < MOST_IN_HEADING);
    let number = |at| strip(short(at)?).parse().ok().filter(|_| lines.len() > at + 1);
    let Some(line) = short(first) else { return Ok(shape) };
    let pieces = line.split(|c| is_separator(c) || matches!(c, 'x' | 'X' | '×' | '"'));
    let mut numbers = pieces.filter(|piece| !piece.is_empty()).map(str::parse);
    let (rows, columns, last) = match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(rows)), Some(Ok(columns)), None) => (rows, columns, first),
        _ => match (number(first), number(first + 1)) {
            (Some(rows), Some(columns)) => (rows, columns, first + 1),
            (Some(side), None) => (side, side, first),
            (None, _) => return Ok(shape),
        },
    };
    lines.drain(..=last);
    match shape {
        Some((r, c)) if (r, c) != (rows, columns) => Err(Error::Board(format!(
            "the shape is {r}x{c}, but the board's first line says {rows}x{columns}"
        ))),
        _ => Ok(Some((rows, columns))),
    }
}

/// The lines that `keep` accepts.
fn select<'a>(
    lines: &[&'a str],
    deadline: &Deadline,
    keep: impl Fn(&str) -> bool,
) -> Result<Vec<&'a str>> {
    let kept = lines.iter().filter_map(|&line| match deadline.poll(line.len() + 1) {
        Ok(()) => keep(line).then_some(Ok(line)),
        Err(error) => Some(Err(error)),
    });
    memory::collect(kept)
}

/// What a line is, from the least like a row to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Comment,
    /// A comment above or below the rows, but refused between them.
    Doubtful,
    Row,
}

/// Removes comment lines. `#` is also a hole, so a line that parses like the other rows stays.
fn drop_comments(lines: &mut Vec<&str>, deadline: &Deadline) -> Result<()> {
    let Some(&last_marked) = select(lines, deadline, may_be_comment)?.last() else { return Ok(()) };
    let known = select(lines, deadline, |line| !may_be_comment(line) && !is_empty(line))?;
    let has_plain_lines = !known.is_empty();
    let known = rows_of(&if known.is_empty() { vec![last_marked] } else { known }, deadline)?;
    let parser = RowParser::new(&known, deadline)?;
    let width_by = |parser: RowParser, row| {
        parser.tiles(row).try_fold(0, |width: usize, _| deadline.poll(8).map(|()| width + 1))
    };
    let (mut usual, mut usual_joined) = (usize::MAX, usize::MAX);
    for &row in known.iter().take(64) {
        usual = usual.min(width_by(parser, row)?);
        usual_joined = usual_joined.min(width_by(parser.joining_qu(), row)?);
    }

    // "# re- do" is a comment, unless the board has such tiles elsewhere. One line alone does not
    // tell, as "ab- -cd" is two rows with holes.
    let mut takes_marks = false;
    if has_plain_lines && known.len() > 1 {
        for tile in known.iter().take(64).flat_map(|row| parser.tiles(row)) {
            deadline.poll(16)?;
            takes_marks = takes_marks || is_marked(tile);
        }
    }

    let kind_of = |row| -> Result<Kind> {
        let (mut builder, mut letters) = (BoardBuilder::default(), 0);
        for tile in parser.tiles(row) {
            deadline.poll(16)?;
            if builder.push(tile).is_err() || (!takes_marks && is_marked(tile)) {
                return Ok(Kind::Comment);
            }
            letters += tile_length(tile).max(1);
        }
        let (width, joined) = (builder.len(), width_by(parser.joining_qu(), row)?);
        let same_style = parser.style.of_row(row) == parser.style;
        // A row with one tile too few or too many is a typo. Keep it, so that it is reported.
        let is_typo = letters == width && width > 1 && width.abs_diff(usual) == 1;
        Ok(if letters > 2 * width {
            Kind::Comment
        } else if same_style && (width == usual || joined == usual_joined || is_typo) {
            Kind::Row
        } else if (same_style && (2..=usual + 1).contains(&joined))
            || (joined == usual && letters <= width + 1)
        {
            Kind::Doubtful
        } else {
            Kind::Comment
        })
    };
    memory::ensure(size_of_val(&lines[..]))?;
    let (mut kept, mut doubtful, mut has_row) = (Vec::with_capacity(lines.len()), None, false);
    for &line in lines.iter() {
        deadline.poll(line.len() + 1)?;
        let mut kind = Kind::Row;
        if may_be_comment(line) {
            for row in rows_of(&[line], deadline)? {
                kind = kind.min(kind_of(row)?);
            }
        }
        match (kind, doubtful) {
            (Kind::Row, _) if is_empty(line) => kept.push(line),
            (Kind::Row, Some(doubtful)) => {
                return Err(Error::Board(format!(
                    "{} could be a comment or a row; write a hole as \".\", or move the \
                     comment above the rows",
                    quoted(doubtful)
                )));
            }
            (Kind::Row, None) => {
                has_row = true;
                kept.push(line);
            }
            (Kind::Doubtful, None) if has_row => doubtful = Some(line),
            _ => {}
        }
    }
    *lines = kept;
    Ok(())
}

/// Removes empty rows. A spreadsheet's empty row stays, as holes, if a later row has tiles.
fn drop_empty_rows(lines: &mut Vec<&str>, deadline: &Deadline) -> Result<()> {
    while let Some(line) = lines.pop_if(|line| is_empty(line)) {
        deadline.poll(line.len() + 1)?;
    }
    if !select(lines, deadline, is_empty)?.is_empty() {
        let style = RowStyle::of(lines, deadline)?;
        let is_holes = |line: &str| matches!(style, RowStyle::Delimited(c) if line.contains(c));
        *lines = select(lines, deadline, |line| !is_empty(line) || is_holes(line))?;
    }
    Ok(())
}
