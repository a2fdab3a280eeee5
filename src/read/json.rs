//! Reads a board that is a JSON array of rows, each a text or an array of tiles.

use serde_json::value::RawValue;

use super::tokens::{self, is_separator};
use crate::board::{Board, BoardBuilder, Shape};
use crate::{Deadline, Error, Result, memory};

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

/// Whether JSON is nested past the limit of `serde_json`, which is 128.
pub fn is_json_too_deep(text: &str) -> bool {
    let mut parser = serde_json::Deserializer::from_str(text);
    let mut nowhere = serde_json::Serializer::new(std::io::sink());
    let parsed = serde_transcode::transcode(&mut parser, &mut nowhere);
    parsed.is_err_and(|error| error.to_string().contains("recursion limit"))
}

/// Takes the array a row at a time, so that a huge board needs no tree of values.
pub fn parse(array: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    if is_json_too_deep(array) {
        return Err(Error::Board("the board's JSON is nested 128 deep or more".into()));
    }
    let invalid = |cause| Error::Board(format!("the board is not valid JSON rows: {cause}"));
    memory::ensure(8 * array.len())?;
    let rows: Vec<&RawValue> = serde_json::from_str(array).map_err(invalid)?;
    // If all the rows are text, they are read together.
    if rows.iter().all(|row| row.get().starts_with('"')) {
        let texts: Vec<String> = serde_json::from_str(array).map_err(invalid)?;
        let texts = tokens::collect(texts.iter().map(String::as_str), deadline)?;
        return Board::from_rows(&texts, shape, deadline);
    }
    let mut builder = BoardBuilder::default();
    for row in rows.iter().map(|row| row.get()) {
        deadline.poll(8 * row.len())?;
        memory::ensure(32 * row.len())?;
        if let Ok(text) = serde_json::from_str::<String>(row) {
            builder.push_row(&text, deadline)?;
            continue;
        }
        let no_text = |cause| builder.error(&format!("each JSON tile must be text: {cause}"));
        let tiles: Vec<String> = serde_json::from_str(row).map_err(no_text)?;
        tiles.iter().try_for_each(|tile| builder.push(tile))?;
        builder.end_row()?;
    }
    builder.finish(shape)
}
