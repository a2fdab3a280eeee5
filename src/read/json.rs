//! Reads a board that is a JSON array of rows, each a text or an array of tiles.

use serde_core::de::IgnoredAny;

use super::tokens::is_separator;
use crate::board::{Board, BoardBuilder, MAX_CELLS, Shape, too_many_cells};
use crate::{Deadline, Error, Result, memory};

const MAX_DEPTH: usize = 100;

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

/// Refuses JSON that would take a parser too deep into its stack.
pub fn check_json_depth(text: &str) -> Result<()> {
    let (mut bytes, mut depth, mut is_in_string) = (text.bytes(), 0_usize, false);
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) if depth == MAX_DEPTH => {
                return Err(Error::Board(format!("the JSON is nested more than {MAX_DEPTH} deep")));
            }
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// Takes the array a string at a time, so that a huge board needs no tree of values.
pub fn parse(array: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Board> {
    let invalid = |cause: &dyn ToString| {
        Error::Board(format!("the board is not valid JSON rows: {}", cause.to_string()))
    };
    check_json_depth(array)?;
    serde_json::from_str::<IgnoredAny>(array).map_err(|cause| invalid(&cause))?;
    // If all the rows are text, they are read together.
    let (mut builder, mut texts) = (BoardBuilder::default(), Vec::<String>::new());
    let (mut rest, mut depth, mut has_arrays) = (array, 0, false);
    while let Some(c) = rest.chars().next() {
        let mut size = 1;
        match (c, depth) {
            ('[', 2) => return Err(invalid(&"its arrays are nested too deeply")),
            ('[', _) => depth += 1,
            (']', 2) => (depth, has_arrays) = builder.end_row().map(|()| (1, true))?,
            ('"', _) => {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
                let text = strings
                    .next()
                    .transpose()
                    .map_err(|cause| invalid(&cause))?
                    .unwrap_or_default();
                size = strings.byte_offset();
                if depth == 2 { builder.push(&text)? } else { memory::push(&mut texts, text)? }
            }
            (',' | ']' | ' ' | '\t' | '\n' | '\r', _) => {}
            _ => return Err(builder.error("a JSON tile or row must be text in quotes")),
        }
        if depth == 2 || has_arrays {
            texts.drain(..).try_for_each(|row| builder.push_row(&row, deadline))?;
        } else if texts.len() > MAX_CELLS {
            return Err(too_many_cells());
        }
        deadline.poll(size + 8)?;
        rest = &rest[size..];
    }
    if has_arrays {
        return builder.finish(shape);
    }
    Board::from_rows(
        &super::tokens::collect(texts.iter().map(String::as_str), deadline)?,
        shape,
        deadline,
    )
}
