//! The second step: saying what each line is.
//!
//! A line's looks give its kind. But `#` is also a hole and `ing` also a tile, so what looks like a
//! comment or a title is then held against the lines that are surely rows.

use super::tokens::{self, DELIMITERS, Gap, Style, strip, tile_length, token_length, tokens};
use super::{numbers, rows, spaces};
use crate::board::{Shape, Tile, check_shape};
use crate::error::quoted;
use crate::{Deadline, Error, Result, letters, memory};

/// A longer line is no title and no shape.
const MOST_IN_HEADING: usize = 4096;
/// So many lines show what the others are like.
const SAMPLE: usize = 64;

/// In the order in which they may first come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// White space, or a spreadsheet's `sep=;`.
    Blank,
    /// Only separators. In a spreadsheet, above some tiles, it is a row of holes.
    Empty,
    /// Words above a spreadsheet's rows: its title or its header.
    Title,
    Comment,
    /// `4 5` or `4x5`, or one number: the side, or else the rows and then the columns.
    Size,
    /// The numbers of the columns.
    Numbers,
    Row,
}

impl Kind {
    /// What `line` looks like, where the lines above it have come as far as `reached`.
    fn of(line: &str, reached: Self) -> Self {
        let start = line.trim_start_matches(letters::is_padding);
        let may_be = |kind| reached <= kind && line.len() < MOST_IN_HEADING;
        if (start.is_empty() && !line.contains('\t')) || strip(line) == "sep=" {
            Self::Blank
        } else if tokens(line).next().is_none() {
            Self::Empty
        } else if start.strip_prefix('"').unwrap_or(start).starts_with('#') {
            Self::Comment
        } else if reached < Self::Numbers && numbers::are_sure(line) {
            Self::Numbers
        } else if may_be(Self::Size) && sizes(line).is_some() {
            Self::Size
        } else if may_be(Self::Title) && filled_cells(line).all(is_words) {
            Self::Title
        } else {
            Self::Row
        }
    }
}

fn sizes(line: &str) -> Option<Vec<usize>> {
    let pieces = tokens(line).flat_map(|token| token.split(['x', 'X', '×', '"']));
    let numbers = pieces.filter(|piece| !piece.is_empty()).map(|piece| piece.parse().ok());
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| matches!(numbers.len(), 1 | 2))
}

fn filled_cells(line: &str) -> impl Iterator<Item = &str> {
    tokens::cells(line, |c| DELIMITERS.contains(&c)).filter(|cell| !cell.is_empty())
}

fn is_words(cell: &str) -> bool {
    let longest = tokens(cell).map(token_length).max().unwrap_or(0);
    let has_digit = cell.contains(char::is_numeric);
    let is_tile = longest < 3 || (longest < 5 && !has_digit && !cell.contains(' '));
    !is_tile && cell.matches(char::is_alphabetic).count() > 1 && (has_digit || !cell.contains('/'))
}

fn is_marked(tile: &str) -> bool {
    Tile::parse_padded(tile).is_ok_and(Tile::is_marked)
}

/// The lines of a board's text, each with its kind.
pub struct Lines<'a> {
    texts: Vec<&'a str>,
    kinds: Vec<Kind>,
    deadline: &'a Deadline<'a>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, deadline: &'a Deadline<'a>) -> Result<Self> {
        let texts = tokens::collect(tokens::lines(text), deadline)?;
        let (mut kinds, mut reached) = (memory::with_capacity(texts.len())?, Kind::Blank);
        for (index, line) in texts.iter().enumerate() {
            deadline.poll(line.len() + 16)?;
            spaces::check_blank(line, texts.get(index + 1).unwrap_or(&""))?;
            kinds.push(Kind::of(line, reached));
            reached = reached.max(kinds[index]);
        }
        let mut lines = Self { texts, kinds, deadline };
        lines.strip_row_numbers();
        let heading = lines.settle_heading()?;
        lines.settle_comments(heading)?;
        lines.settle_empty_rows(heading)?;
        Ok(lines)
    }

    /// The lines that hold rows.
    pub fn row_lines(&self) -> Result<Vec<&'a str>> {
        tokens::collect(self.of(&[Kind::Row]), self.deadline)
    }

    /// The shape that the lines state, or else `wanted`.
    pub fn shape(&self, wanted: Option<Shape>) -> Result<Option<Shape>> {
        let numbers = self.of(&[Kind::Size]).filter_map(sizes).flatten();
        let stated = match numbers.take(3).collect::<Vec<_>>()[..] {
            [] => return wanted.map(check_shape).transpose().map(|_| wanted),
            [side] => (side, side),
            [rows, columns] => (rows, columns),
            _ => return Err(Error::Board("it has lines of digits, which are no tiles".into())),
        };
        match (wanted, stated) {
            (Some((r, c)), (rows, columns)) if (r, c) != stated => Err(Error::Board(format!(
                "the shape is {r}x{c}, but the board's first line says {rows}x{columns}"
            ))),
            _ => check_shape(stated).map(|()| Some(stated)),
        }
    }

    /// Refuses a board that is not as wide as the numbers above it.
    pub fn check_columns(&self, columns: usize) -> Result<()> {
        match self.of(&[Kind::Numbers]).next().map(|line| tokens(line).count()) {
            Some(count) if count != columns => Err(Error::Board(format!(
                "{count} columns are numbered, but the rows have {columns} tiles"
            ))),
            _ => Ok(()),
        }
    }

    /// Takes the numbers off the rows, if they all count up from 0 or 1. Only above such rows do
    /// `1 2` and `A B C` stand for the columns.
    fn strip_row_numbers(&mut self) {
        let is_numbered = |line: &&str| numbers::split_row(line).is_some();
        let is_row = |at: &usize| matches!(self.kinds[*at], Kind::Title | Kind::Row);
        let Some(top) = (0..self.kinds.len())
            .filter(is_row)
            .take(SAMPLE)
            .find(|&at| is_numbered(&self.texts[at]))
        else {
            return;
        };
        let above = (0..top).rfind(|&at| !matches!(self.kinds[at], Kind::Blank | Kind::Comment));
        let header = above.filter(|&at| {
            numbers::columns(self.texts[at]).is_some() || numbers::are_letters(self.texts[at])
        });
        let rows = (top..self.kinds.len())
            .filter(is_row)
            .map(|at| numbers::split_row(self.texts[at]).map(|(number, _)| number));
        let first = usize::from(rows.clone().next() != Some(Some(0)));
        let has_row_above = (0..header.unwrap_or(top)).any(|at| self.kinds[at] == Kind::Row);
        // Alone, "1 a b c d" is as likely a count and then tiles.
        let is_sure = header.is_some() || rows.clone().nth(1).is_some();
        if is_sure && !has_row_above && rows.zip(first..).all(|(number, due)| number == Some(due)) {
            header.into_iter().for_each(|at| self.kinds[at] = Kind::Numbers);
            for (line, kind) in self.texts.iter_mut().zip(&mut self.kinds).skip(top) {
                if let (Kind::Title | Kind::Row, Some((_, row))) = (*kind, numbers::split_row(line))
                {
                    (*line, *kind) = (row, Kind::Row);
                }
            }
        }
    }

    fn of(&self, kinds: &[Kind]) -> impl DoubleEndedIterator<Item = &'a str> {
        let lines = self.texts.iter().zip(&self.kinds);
        lines.filter(|(_, kind)| kinds.contains(kind)).map(|(&text, _)| text)
    }

    /// Makes rows of what is no title after all, and gives the number of lines above the first row.
    fn settle_heading(&mut self) -> Result<usize> {
        let mut heading = 0;
        if self.kinds.contains(&Kind::Title) && self.has_title()? {
            heading = self.kinds.iter().position(|&kind| kind > Kind::Title).unwrap_or(0);
        } else {
            self.kinds
                .iter_mut()
                .filter(|kind| **kind == Kind::Title)
                .for_each(|kind| *kind = Kind::Row);
        }
        Ok(self
            .kinds
            .iter()
            .rposition(|kind| matches!(kind, Kind::Size | Kind::Numbers))
            .unwrap_or(heading))
    }

    /// Whether the lines that look like a title are one: they stand above a spreadsheet's tiles,
    /// and do not read as rows, as `ing a` above `b,c` does.
    fn has_title(&self) -> Result<bool> {
        let below = self.of(&[Kind::Size, Kind::Numbers, Kind::Comment, Kind::Row]).take(SAMPLE);
        let (title, below) =
            (Vec::from_iter(self.of(&[Kind::Title]).take(SAMPLE)), Vec::from_iter(below));
        let width_of = |line: &str| line.split(DELIMITERS).take(MOST_IN_HEADING).count();
        let width = below.first().map_or(0, |row| width_of(row));
        let has_marked = |row: &&str| filled_cells(row).take(MOST_IN_HEADING).any(is_marked);
        // "hello" may be a row without its separators, and "-tion,a|e|i" one of such tiles.
        let may_be_row = |line: &&str| {
            (width_of(line) < width && token_length(strip(line)).abs_diff(width) <= 1)
                || (filled_cells(line).all(is_marked) && below.iter().any(has_marked))
        };
        let is_tile = |cell| tile_length(cell) <= 3;
        if width < 2
            || title.len() > 8
            || !filled_cells(below[0]).take(8).all(is_tile)
            || title.iter().any(may_be_row)
        {
            return Ok(false);
        }
        let sample = Vec::from_iter(self.of(&[Kind::Title, Kind::Row]).take(SAMPLE));
        let are_rows = rows::from_lines(&sample, None, self.deadline).is_ok();
        match title.iter().find(|line| line.contains(DELIMITERS)) {
            Some(line) if are_rows => Err(Error::Board(format!(
                "{} could be a title or a row; put \"#\" before a title, and long tiles in \
                 brackets, as [ing]",
                quoted(line)
            ))),
            _ => Ok(!are_rows),
        }
    }

    /// Makes rows of the comments below the heading that read like the other rows.
    fn settle_comments(&mut self, heading: usize) -> Result<()> {
        let Some(last) = self.of(&[Kind::Comment]).next_back() else { return Ok(()) };
        let has_rows = self.kinds.contains(&Kind::Row);
        let known = self.of(&[Kind::Row]).chain((!has_rows).then_some(last)).flat_map(tokens::rows);
        let model = Model::of(&tokens::collect(known, self.deadline)?, has_rows, self.deadline)?;
        let (mut has_row, mut doubtful) = (false, None);
        for (&line, kind) in self.texts.iter().zip(&mut self.kinds).skip(heading) {
            if *kind == Kind::Comment {
                let fits = tokens::rows(line).map(|row| model.fit(row, self.deadline));
                match fits.reduce(|a, b| Ok(a?.min(b?))).transpose()? {
                    Some(Fit::Row) => *kind = Kind::Row,
                    Some(Fit::Doubtful) if has_row => doubtful = doubtful.or(Some(line)),
                    _ => {}
                }
            }
            has_row |= *kind == Kind::Row;
            if let (Kind::Row, Some(line)) = (*kind, doubtful) {
                return Err(Error::Board(format!(
                    "{} could be a comment or a row; write a hole as \".\", or move the comment \
                     above the rows",
                    quoted(line)
                )));
            }
        }
        Ok(())
    }

    /// Keeps a spreadsheet's empty rows, as holes, between its heading and its last tiles.
    fn settle_empty_rows(&mut self, heading: usize) -> Result<()> {
        let end = self.kinds.iter().rposition(|&kind| kind == Kind::Row).unwrap_or(0);
        if self.kinds[..end].contains(&Kind::Empty) {
            let lines = self.texts.iter().zip(&self.kinds).take(end + 1).skip(heading);
            let rows = lines.filter(|(_, kind)| matches!(kind, Kind::Empty | Kind::Row));
            let rows = tokens::collect(rows.map(|(&row, _)| row), self.deadline)?;
            let style = Style::of(&rows, self.deadline)?;
            for (line, kind) in self.texts.iter().zip(&mut self.kinds).take(end).skip(heading) {
                if *kind == Kind::Empty && matches!(style.gap_of(line), Gap::Delimiter(_)) {
                    *kind = Kind::Row;
                }
            }
        }
        Ok(())
    }
}

/// How much a line that starts with `#` is like a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Comment,
    /// A comment above or below the rows, but refused between them.
    Doubtful,
    Row,
}

/// What the sure rows of a board are like.
struct Model {
    style: Style,
    width: usize,
    width_joining_qu: usize,
    /// Without this, `# re- do` is a comment. One row does not tell, as `ab- -cd` is two with holes.
    has_marks: bool,
}

impl Model {
    fn of(rows: &[&str], are_sure: bool, deadline: &Deadline) -> Result<Self> {
        let (style, sample) = (Style::of(rows, deadline)?, || rows.iter().take(SAMPLE));
        let (mut width, mut width_joining_qu) = (usize::MAX, usize::MAX);
        for row in sample() {
            width = width.min(style.width(row, deadline)?);
            width_joining_qu = width_joining_qu.min(style.joining_qu().width(row, deadline)?);
        }
        let mut tiles = sample().flat_map(|row| style.tiles(row).take(MOST_IN_HEADING));
        let has_marks = are_sure && rows.len() > 1 && tiles.any(is_marked);
        Ok(Self { style, width, width_joining_qu, has_marks })
    }

    fn fit(&self, row: &str, deadline: &Deadline) -> Result<Fit> {
        let (mut width, mut letters) = (0, 0);
        for tile in self.style.tiles(row) {
            deadline.poll(16)?;
            if !Tile::parse_padded(tile).is_ok_and(|tile| self.has_marks || !tile.is_marked()) {
                return Ok(Fit::Comment);
            }
            (width, letters) = (width + 1, letters + tile_length(tile).max(1));
        }
        let joined = self.style.joining_qu().width(row, deadline)?;
        let is_alike = self.style.gap_of(row) == self.style.gap;
        // A row with one tile too few or too many is a typo. Keep it, so that it is reported.
        let is_typo = letters == width && width > 1 && width.abs_diff(self.width) == 1;
        Ok(if letters > 2 * width {
            Fit::Comment
        } else if is_alike && (width == self.width || joined == self.width_joining_qu || is_typo) {
            Fit::Row
        } else if (is_alike && (2..=self.width + 1).contains(&joined))
            || (joined == self.width && letters <= width + 1)
        {
            Fit::Doubtful
        } else {
            Fit::Comment
        })
    }
}
