//! The numbers that people put above a grid's columns and before its rows.

use super::tokens::{DELIMITERS, tokens};

/// Whether `line` counts three or more columns from 0 or 1, or two from 0. `1 2` may be a shape.
pub fn are_sure(line: &str) -> bool {
    columns(line).is_some_and(|count| count > 2 || tokens(line).next() == Some("0"))
}

/// How many columns `line` counts, if it counts from 0 or 1. It may show only the last digits.
fn columns(line: &str) -> Option<usize> {
    let first = tokens(line).next()?.parse().ok().filter(|&first: &usize| first <= 1)?;
    let is_next =
        |(token, n): (&str, usize)| token.parse().is_ok_and(|own: usize| own == n || own == n % 10);
    tokens(line).zip(first..).all(is_next).then(|| tokens(line).count())
}

/// Whether `line` counts columns, or is `A B C` and so on, as above a spreadsheet.
pub fn are_columns(line: &str) -> bool {
    let is_next = |(token, letter): (&str, u8)| token.as_bytes().eq_ignore_ascii_case(&[letter]);
    let are_letters = tokens(line).nth(26).is_none() && tokens(line).zip(b'a'..=b'z').all(is_next);
    are_letters || columns(line).is_some()
}

/// Whether every line starts with a number, and those count up from 0 or 1.
pub fn count_up<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = lines.map(|line| split_row(line).map(|(number, _)| number)).peekable();
    let first = usize::from(numbers.peek() != Some(&Some(0)));
    numbers.zip(first..).all(|(number, due)| number == Some(due))
}

/// The number before a row, as in `3 abc`, `3,a,b` or `3: abc`, and the row.
pub fn split_row(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start().trim_start_matches('"');
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let rest = rest.strip_prefix(['"', ':', '.', ')']).unwrap_or(rest);
    let row = rest.strip_prefix(DELIMITERS).or_else(|| rest.trim_start().strip_prefix('|'));
    Some((number.parse().ok()?, row.or_else(|| rest.strip_prefix(' '))?))
}
