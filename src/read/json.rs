//! Reads a board that is a JSON array of rows, each a text or an array of tiles.

use serde_json::value::RawValue;

use super::tokens::{self, is_separator};
use crate::board::{Board, BoardBuilder, Shape};
use crate::{Deadline, Error, Result, memory};

const TOO_DEEP: &str = "its arrays are nested too deeply";

/// The JSON array that `text` is, without Markdown's backticks or LeetCode's `board =` around it.
pub fn array_in(text: &str) -> Option<&str> {
    let mut rest = text;
    for label in ["json", "Input:", "board", "=", ""] {
        rest = rest.trim_matches(|c| is_separator(c) || c == '`');
        rest = rest.strip_prefix(label).unwrap_or(rest);
    }
    let inside =
        rest.strip_prefix('[')?.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    (inside.starts_with('"') || rest[..rest.len() - inside.len()].matches('[').count() > 2)
        .then_some(rest)
}

/// Parses JSON, and keeps none of it.
fn validate(text: &str) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_str(text);
    serde_transcode::transcode(&mut parser, &mut serde_json::Serializer::new(std::io::sink()))?;
    parser.end()
}

fn is_too_deep(error: &serde_json::Error) -> bool {
    error.to_string().contains("recursion limit")
}

/// Whether JSON is nested past the limit of `serde_json`, which is 128.
pub fn is_json_too_deep(text: &str) -> bool {
    validate(text).is_err_and(|error| is_too_deep(&error))
}

/// Takes the array a row at a time, so that a huge board needs no tree of values.
pub fn parse(array: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    let invalid = |cause: serde_json::Error| {
        let cause = if is_too_deep(&cause) { TOO_DEEP.into() } else { cause.to_string() };
        Error::Board(format!("the board is not valid JSON rows: {cause}"))
    };
    validate(array).map_err(invalid)?;
    memory::ensure(8 * array.len())?;
    let rows: Vec<&RawValue> = serde_json::from_str(array).map_err(invalid)?;
    // If all the rows are text, they are read together.
    if rows.iter().all(|row| row.get().starts_with('"')) {
        let texts: Vec<String> = serde_json::from_str(array).map_err(invalid)?;
        return Board::from_rows(
            &tokens::collect(texts.iter().map(|row| &**row), deadline)?,
            shape,
            deadline,
        );
    }
    let mut builder = BoardBuilder::default();
    for row in rows.iter().map(|row| row.get()) {
        deadline.poll(8 * row.len())?;
        memory::ensure(32 * row.len())?;
        if let Ok(text) = serde_json::from_str::<String>(row) {
            builder.push_row(&text, deadline)?;
            continue;
        }
        let no_text =
            |_| builder.error("a JSON tile or row must be text in quotes, and not nested");
        let tiles: Vec<String> = serde_json::from_str(row).map_err(no_text)?;
        tiles.iter().try_for_each(|tile| builder.push(tile))?;
        builder.end_row()?;
    }
    builder.finish(shape)
}
