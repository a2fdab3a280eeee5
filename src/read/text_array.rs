//! Boards in an array of texts of one width, which is how NumPy stores strings.

use std::borrow::Cow;

use crate::board::{Board, BoardBuilder, BoardSource, Keys, MAX_CELLS, Shape, Tiles, letter_keys};
use crate::{Deadline, Error, Result};

/// A character, as a little-endian number.
type Unit = [u8; 4];

/// An array whose first axis is the boards.
pub struct TextArray<'a> {
    /// The texts one after another, each filled up with zeros.
    pub units: &'a [Unit],
    /// The units in each text. Not 0.
    pub width: usize,
    /// The other axes, each above 0: none for whole boards, one for rows and two for tiles.
    pub axes: &'a [usize],
    /// Whether the units were bytes, which have no known meaning past ASCII.
    pub is_ascii: bool,
    /// As for [`Board::from_text`].
    pub shape: Option<Shape>,
}

impl TextArray<'_> {
    fn units_per_board(&self) -> usize {
        self.width * self.axes.iter().product::<usize>()
    }

    /// Adds one text to `out`.
    fn decode(&self, text: &[Unit], out: &mut String) -> Result<()> {
        let length = text.iter().rposition(|&unit| unit != [0; 4]).map_or(0, |last| last + 1);
        for code in text[..length].iter().map(|&unit| u32::from_le_bytes(unit)) {
            if self.is_ascii && code > 0x7f {
                let cause = format!("the byte {code:#x} is not ASCII; decode the array to str");
                return Err(Error::Board(cause));
            }
            let invalid = || Error::Board(format!("U+{code:04X} is not valid text"));
            out.push(char::from_u32(code).ok_or_else(invalid)?);
        }
        Ok(())
    }

    fn units_at(&self, index: usize) -> &[Unit] {
        let size = self.units_per_board();
        &self.units[index * size..][..size]
    }

    /// A fast path for a board whose texts are its tiles, and each one ASCII letter.
    fn plain_board(&self, units: &[Unit]) -> Option<Board> {
        let shape = match (self.axes, self.shape) {
            (&[rows, columns], None) => (rows, columns),
            (&[rows, columns], Some(shape)) if shape == (rows, columns) => shape,
            (&[cells], Some((rows, columns))) if cells == rows * columns => (rows, columns),
            _ => return None,
        };
        let cells = shape.0 * shape.1;
        if cells > MAX_CELLS || units.iter().filter(|&&unit| unit != [0; 4]).count() != cells {
            return None;
        }
        let first_unit = |cell| u32::from_le_bytes(units[cell * self.width]);
        let codes: Vec<_> = (0..cells).map(first_unit).collect();
        let is_letter = |code: u32| u8::try_from(code).is_ok_and(|c| c.is_ascii_alphabetic());
        let is_plain = codes.iter().fold(true, |plain, &code| plain & is_letter(code));
        is_plain.then(|| Board::new(Tiles::of_chars(codes), shape))
    }

    fn any_board(&self, units: &[Unit], deadline: &Deadline) -> Result<Board> {
        let mut text = String::with_capacity(units.len());
        match *self.axes {
            [] => {
                self.decode(units, &mut text)?;
                Board::from_text(&text, self.shape, deadline)
            }
            [_] => {
                let ranges = units.chunks(self.width).map(|row| {
                    deadline.poll(self.width)?;
                    let start = text.len();
                    self.decode(row, &mut text).map(|()| start..text.len())
                });
                let ranges: Vec<_> = ranges.collect::<Result<_>>()?;
                let rows: Vec<_> = ranges.into_iter().map(|range| &text[range]).collect();
                Board::from_rows(&rows, self.shape, deadline)
            }
            [.., columns] => {
                let mut builder = BoardBuilder::with_capacity(units.len() / self.width);
                for row in units.chunks(columns * self.width) {
                    for tile in row.chunks(self.width) {
                        deadline.poll(8)?;
                        text.clear();
                        self.decode(tile, &mut text)?;
                        builder.push(&text)?;
                    }
                    builder.end_row()?;
                }
                builder.finish(self.shape)
            }
        }
    }
}

impl BoardSource for TextArray<'_> {
    fn count(&self) -> usize {
        self.units.len() / self.units_per_board()
    }

    fn read(&self, index: usize, deadline: &Deadline) -> Result<Cow<'_, Board>> {
        let units = self.units_at(index);
        self.plain_board(units).map_or_else(|| self.any_board(units, deadline), Ok).map(Cow::Owned)
    }

    fn keys(&self, index: usize, like: usize) -> Option<Keys> {
        letter_keys(self.units_at(index), self.units_at(like), u32::from_le_bytes)
    }
}
