//! Telling a comment from a row that starts with a hole, since `#` stands for both.

use super::lines::{MOST_IN_HEADING, SAMPLE, is_marked};
use super::tokens::{self, Style, tile_length};
use crate::board::Tile;
use crate::{Deadline, Result};

/// How much a line that starts with `#` is like a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Comment,
    /// A comment above or below the rows, but refused between them.
    Doubtful,
    Row,
}

/// What the sure rows of a board are like.
pub struct Model {
    style: Style,
    width: usize,
    width_joining_qu: usize,
    /// Without this, `# re- do` is a comment. One row does not tell, as `ab- -cd` is two with holes.
    has_marks: bool,
}

impl Model {
    pub fn of(rows: &[&str], are_sure: bool, deadline: &Deadline) -> Result<Self> {
        let style = Style::of(rows, deadline)?;
        let sample = || rows.iter().take(SAMPLE);
        let mut width = usize::MAX;
        let mut width_joining_qu = usize::MAX;
        for row in sample() {
            width = width.min(style.width(row, deadline)?);
            width_joining_qu = width_joining_qu.min(style.joining_qu().width(row, deadline)?);
        }
        let mut tiles = sample().flat_map(|row| style.tiles(row).take(MOST_IN_HEADING));
        let has_marks = are_sure && rows.len() > 1 && tiles.any(is_marked);
        Ok(Self { style, width, width_joining_qu, has_marks })
    }

    /// The worst fit of the rows on a line.
    pub fn fit_of_line(&self, line: &str, deadline: &Deadline) -> Result<Fit> {
        tokens::rows(line).try_fold(Fit::Row, |worst, row| Ok(worst.min(self.fit(row, deadline)?)))
    }

    fn fit(&self, row: &str, deadline: &Deadline) -> Result<Fit> {
        let mut width = 0;
        let mut letters = 0;
        for tile in self.style.tiles(row) {
            deadline.poll(16)?;
            if !Tile::parse_padded(tile).is_ok_and(|tile| self.has_marks || !tile.is_marked()) {
                return Ok(Fit::Comment);
            }
            width += 1;
            letters += tile_length(tile).max(1);
        }
        let joined = self.style.joining_qu().width(row, deadline)?;
        let is_prose = letters > 2 * width;
        let is_alike = self.style.gap_of(row) == self.style.gap;
        let is_as_wide = width == self.width || joined == self.width_joining_qu;
        // A row with one tile too few or too many is a typo. Keep it, so that it is reported.
        let is_typo = letters == width && width > 1 && width.abs_diff(self.width) == 1;
        let may_be_short_row = is_alike && (2..=self.width + 1).contains(&joined);
        let may_be_in_another_style = joined == self.width && letters <= width + 1;
        Ok(if !is_prose && is_alike && (is_as_wide || is_typo) {
            Fit::Row
        } else if !is_prose && (may_be_short_row || may_be_in_another_style) {
            Fit::Doubtful
        } else {
            Fit::Comment
        })
    }
}
