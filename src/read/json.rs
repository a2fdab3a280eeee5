//! Reads a board that is a JSON array of rows, each a text or an array of tiles.

use std::fmt;

use serde_core::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use crate::board::too_many_cells;
use crate::board::{Board, BoardBuilder, MAX_CELLS, Shape};
use crate::letters::{self, is_padding};
use crate::{Deadline, Error, Result, memory};

type Parsed<E> = std::result::Result<(), E>;

/// The JSON array that `text` is, without a code fence or LeetCode's `board =` around it.
pub(super) fn array_in(text: &str) -> Option<&str> {
    let mut rest = text.trim_start_matches(is_padding);
    for prefix in ["```json", "```", "Input:", "board", "="] {
        rest = rest.strip_prefix(prefix).unwrap_or(rest).trim_start_matches(is_padding);
    }
    let inside = rest.strip_prefix('[')?.trim_start();
    let has_strings = inside.strip_prefix('[').unwrap_or(inside).trim_start().starts_with('"');
    has_strings.then(|| letters::trim(rest).trim_end_matches([',', ';', '`']))
}

pub(super) fn parse(array: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    let mut rows = Rows::default();
    let mut json = serde_json::Deserializer::from_str(array);
    let board = Value { level: Level::Board, rows: &mut rows, deadline };
    if let Err(cause) = board.deserialize(&mut json).and_then(|()| json.end()) {
        let invalid = || Error::Board(format!("the board is not valid JSON rows: {cause}"));
        return Err(rows.error.unwrap_or_else(invalid));
    }
    if rows.has_arrays {
        rows.flush(deadline)?;
        return rows.builder.finish(shape);
    }
    let texts = rows.text.split_terminator('\0').map(|row| deadline.poll(8).map(|()| row));
    Board::from_rows(&memory::collect(texts)?, shape, deadline)
}

#[derive(Default)]
struct Rows {
    builder: BoardBuilder,
    has_arrays: bool,
    /// The latest rows that are text, each ended by a NUL. If all are, they are read together.
    text: String,
    text_rows: usize,
    /// Why reading stopped, since serde's own error can only carry a message.
    error: Option<Error>,
}

impl Rows {
    fn push_text(&mut self, row: &str) -> Result<()> {
        self.text_rows += 1;
        if self.text_rows > MAX_CELLS {
            return Err(too_many_cells());
        }
        if row.contains('\0') {
            return Err(Error::Board("'\\0' is not a letter".into()));
        }
        memory::grow_text(&mut self.text, row.len() + 1)?;
        self.text.extend([row, "\0"]);
        Ok(())
    }

    fn flush(&mut self, deadline: &Deadline) -> Result<()> {
        let text = std::mem::take(&mut self.text);
        text.split_terminator('\0').try_for_each(|row| self.builder.push_row(row, deadline))
    }

    fn step<E: de::Error>(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Parsed<E> {
        step(self).map_err(|error| E::custom(self.error.insert(error)))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Board,
    Row,
    Tile,
}

/// Adds one JSON value to `rows` as it is parsed, so that a huge board needs no tree of values.
struct Value<'a> {
    level: Level,
    rows: &'a mut Rows,
    deadline: &'a Deadline<'a>,
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Parsed<D::Error> {
        if self.level == Level::Tile {
            json.deserialize_str(self)
        } else {
            json.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.level == Level::Tile { "a tile" } else { "text or a list of tiles" })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Parsed<E> {
        self.rows.step(|rows| {
            self.deadline.poll(text.len() + 8)?;
            if self.level == Level::Tile { rows.builder.push(text) } else { rows.push_text(text) }
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Parsed<A::Error> {
        let Self { level, rows, deadline } = self;
        let is_row = level == Level::Row;
        if is_row {
            rows.has_arrays = true;
            rows.step(|rows| deadline.poll(8).and_then(|()| rows.flush(deadline)))?;
        }
        let level = if is_row { Level::Tile } else { Level::Row };
        while items.next_element_seed(Value { level, rows, deadline })?.is_some() {}
        rows.step(|rows| if is_row { rows.builder.end_row() } else { Ok(()) })
    }
}
