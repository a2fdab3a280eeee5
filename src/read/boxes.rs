//! Boards that are drawn in boxes of `+`, `-` and `|`, or of Unicode's lines.

use super::tokens;
use crate::{Deadline, Result, letters, memory};

fn is_line_art(c: char) -> bool {
    matches!(c, '+' | '-' | '=' | '|' | ' ' | '\u{2500}'..='\u{257f}')
}

/// The rows of such a board, with spaces between their tiles. Gives `None` for any other text.
pub fn rows_in(text: &str, deadline: &Deadline) -> Result<Option<String>> {
    let mut rows = String::new();
    for line in tokens::lines(text).map(letters::trim) {
        deadline.poll(line.len() + 16)?;
        let is_rule = line.chars().all(is_line_art) && !line.contains("|  ");
        if is_rule || line.starts_with('#') {
            continue;
        }
        let bars = ['|', '│', '┃', '║'];
        let Some(inside) = line.strip_prefix(bars).and_then(|rest| rest.strip_suffix(bars)) else {
            return Ok(None);
        };
        memory::grow_text(&mut rows, 2 * line.len())?;
        for cell in inside.split(bars).map(letters::trim) {
            rows.extend([if cell.is_empty() { "." } else { cell }, " "]);
        }
        rows.push_str("/\n");
    }
    Ok((!rows.is_empty()).then_some(rows))
}
