//! The second step: saying what each line is.
//!
//! A line's looks give its kind. But `#` is also a hole and `ing` also a tile, so what looks like a
//! comment or a title is then held against the lines that are surely rows.

use super::comments::{Fit, Model};
use super::tokens::{self, DELIMITERS, Gap, Style, strip, tile_length, token_length, tokens};
use super::{numbers, rows, spaces};
use crate::board::{Shape, Tile, check_shape};
use crate::error::quoted;
use crate::{Deadline, Error, Result, letters, memory};

/// A longer line is no title and no shape.
pub const MOST_IN_HEADING: usize = 4096;
/// So many lines show what the others are like.
pub const SAMPLE: usize = 64;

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

pub fn is_marked(tile: &str) -> bool {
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
        let mut kinds = memory::with_capacity(texts.len())?;
        let mut reached = Kind::Blank;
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

    fn of(&self, kinds: &[Kind]) -> impl DoubleEndedIterator<Item = &'a str> {
        let lines = self.texts.iter().zip(&self.kinds);
        lines.filter(|(_, kind)| kinds.contains(kind)).map(|(&text, _)| text)
    }

    /// The lines from `top` on that may be rows, by their index.
    fn candidates(&self, top: usize) -> impl Iterator<Item = usize> {
        (top..self.kinds.len()).filter(|&at| matches!(self.kinds[at], Kind::Title | Kind::Row))
    }

    /// Takes the numbers off the rows, if they all count up from 0 or 1. Only above such rows do
    /// `1 2` and `A B C` stand for the columns.
    fn strip_row_numbers(&mut self) {
        let is_numbered = |&at: &usize| numbers::split_row(self.texts[at]).is_some();
        let Some(top) = self.candidates(0).take(SAMPLE).find(is_numbered) else { return };
        let above = (0..top).rfind(|&at| !matches!(self.kinds[at], Kind::Blank | Kind::Comment));
        let header = above.filter(|&at| numbers::are_columns(self.texts[at]));
        let has_row_above = self.kinds[..header.unwrap_or(top)].contains(&Kind::Row);
        // Alone, "1 a b c d" is as likely a count and then tiles.
        let is_sure = header.is_some() || self.candidates(top).nth(1).is_some();
        if has_row_above
            || !is_sure
            || !numbers::count_up(self.candidates(top).map(|at| self.texts[at]))
        {
            return;
        }
        if let Some(header) = header {
            self.kinds[header] = Kind::Numbers;
        }
        for (line, kind) in self.texts.iter_mut().zip(&mut self.kinds).skip(top) {
            if let (Kind::Title | Kind::Row, Some((_, row))) = (*kind, numbers::split_row(line)) {
                *line = row;
                *kind = Kind::Row;
            }
        }
    }

    /// Makes rows of what is no title after all, and gives the number of lines above the first row.
    fn settle_heading(&mut self) -> Result<usize> {
        let mut below_title = 0;
        if self.kinds.contains(&Kind::Title) && self.has_title()? {
            let is_below = |kind: &Kind| !matches!(kind, Kind::Blank | Kind::Empty | Kind::Title);
            below_title = self.kinds.iter().position(is_below).unwrap_or(0);
        } else {
            let titles = self.kinds.iter_mut().filter(|kind| **kind == Kind::Title);
            titles.for_each(|kind| *kind = Kind::Row);
        }
        let last_numbers =
            self.kinds.iter().rposition(|kind| matches!(kind, Kind::Size | Kind::Numbers));
        Ok(last_numbers.unwrap_or(below_title))
    }

    /// Whether the lines that look like a title are one: they could head the lines below, and do
    /// not read as rows, as `ing a` above `b,c` does.
    fn has_title(&self) -> Result<bool> {
        let sample = |kinds| Vec::from_iter(self.of(kinds).take(SAMPLE));
        let title = sample(&[Kind::Title]);
        if !could_head(&title, &sample(&[Kind::Size, Kind::Numbers, Kind::Comment, Kind::Row])) {
            return Ok(false);
        }
        let are_rows =
            rows::from_lines(&sample(&[Kind::Title, Kind::Row]), None, self.deadline).is_ok();
        match title.iter().find(|line| line.contains(DELIMITERS)) {
            Some(line) if are_rows => Err(Error::Board(format!(
                "{} could be a title or a row; put \"#\" before a title, and long tiles in \
                 brackets, as [ing]",
                quoted(line)
            ))),
            _ => Ok(!are_rows),
        }
    }

    /// Makes rows of the comments below the heading that read like the other rows. One that only
    /// might be a row is refused if it has rows on both sides.
    fn settle_comments(&mut self, heading: usize) -> Result<()> {
        let Some(last) = self.of(&[Kind::Comment]).next_back() else { return Ok(()) };
        // If every line starts with "#", the last stands for the rows.
        let has_rows = self.kinds.contains(&Kind::Row);
        let known = self.of(&[Kind::Row]).chain((!has_rows).then_some(last)).flat_map(tokens::rows);
        let model = Model::of(&tokens::collect(known, self.deadline)?, has_rows, self.deadline)?;
        let mut has_row_above = false;
        let mut doubtful = None;
        for (&line, kind) in self.texts.iter().zip(&mut self.kinds).skip(heading) {
            if *kind == Kind::Comment {
                match model.fit_of_line(line, self.deadline)? {
                    Fit::Row => *kind = Kind::Row,
                    Fit::Doubtful if has_row_above => doubtful = doubtful.or(Some(line)),
                    _ => {}
                }
            }
            has_row_above |= *kind == Kind::Row;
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
        let last = self.kinds.iter().rposition(|&kind| kind == Kind::Row).unwrap_or(0);
        if !self.kinds[..last].contains(&Kind::Empty) {
            return Ok(());
        }
        let rows = (heading..=last).filter(|&at| matches!(self.kinds[at], Kind::Empty | Kind::Row));
        let rows = tokens::collect(rows.map(|at| self.texts[at]), self.deadline)?;
        let style = Style::of(&rows, self.deadline)?;
        for (line, kind) in self.texts[..last].iter().zip(&mut self.kinds).skip(heading) {
            if *kind == Kind::Empty && matches!(style.gap_of(line), Gap::Delimiter(_)) {
                *kind = Kind::Row;
            }
        }
        Ok(())
    }
}

/// Whether a few lines could be the title of a spreadsheet whose tiles are `below` them.
fn could_head(title: &[&str], below: &[&str]) -> bool {
    let width_of = |line: &str| line.split(DELIMITERS).take(MOST_IN_HEADING).count();
    let width = below.first().map_or(0, |row| width_of(row));
    let has_marked = |row: &&str| filled_cells(row).take(MOST_IN_HEADING).any(is_marked);
    // "hello" may be a row without its separators, and "-tion,a|e|i" one of such tiles.
    let may_be_row = |line: &&str| {
        (width_of(line) < width && token_length(strip(line)).abs_diff(width) <= 1)
            || (filled_cells(line).all(is_marked) && below.iter().any(has_marked))
    };
    let is_sheet = width > 1 && filled_cells(below[0]).take(8).all(|cell| tile_length(cell) <= 3);
    is_sheet && title.len() <= 8 && !title.iter().any(may_be_row)
}
