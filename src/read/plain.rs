//! A fast path for `"abcd"`, `"ab cd"` and `"ab/cd"`, which batches have by the million.

use crate::board::{Board, MAX_CELLS, Shape, Tiles, is_letter};
use crate::{Deadline, Result, letters, memory};

pub fn from_text(text: &str, shape: Option<Shape>, deadline: &Deadline) -> Result<Option<Board>> {
    let mut codes = Vec::new();
    if add_row(text, &mut codes, deadline)? {
        let shape = shape.unwrap_or_else(|| (codes.len().isqrt(), codes.len().isqrt()));
        let fits = shape.0.checked_mul(shape.1) == Some(codes.len());
        return Ok(fits.then(|| Board::new(Tiles::of_chars(codes), shape)));
    }
    let Some(separator) = text.chars().take(4096).find(|c| matches!(c, ' ' | '/' | '\n')) else {
        return Ok(None);
    };
    Ok(from_rows(text.split(separator), shape, deadline)?
        .filter(|board| board.topology().columns > 1))
}

/// The board of rows of equal width in which every character is a letter and a tile.
pub fn from_rows<'a>(
    rows: impl Iterator<Item = &'a str>,
    shape: Option<Shape>,
    deadline: &Deadline,
) -> Result<Option<Board>> {
    let (mut codes, mut height, mut width) = (Vec::new(), 0, 0);
    for row in rows {
        if !add_row(row, &mut codes, deadline)? {
            return Ok(None);
        }
        if height == 0 {
            width = codes.len();
            codes.reserve(if width < 9 { width * width } else { 0 });
        }
        height += 1;
        if codes.len() != height * width {
            return Ok(None);
        }
    }
    let fits = height > 0 && shape.is_none_or(|shape| shape == (height, width));
    Ok(fits.then(|| Board::new(Tiles::of_chars(codes), (height, width))))
}

/// Adds the tiles of a row, if it has some and every character is one.
#[inline(always)]
fn add_row(row: &str, codes: &mut Vec<u32>, deadline: &Deadline) -> Result<bool> {
    deadline.poll(row.len() + 1)?;
    if row.is_empty() || codes.len() + row.len() > MAX_CELLS {
        return Ok(false);
    }
    memory::grow(codes, row.len())?;
    if row.bytes().fold(true, |plain, byte| plain & byte.is_ascii_alphabetic()) {
        codes.extend(row.bytes().map(u32::from));
    } else if row.chars().all(|c| is_letter(c) && letters::stands_alone(c)) {
        codes.extend(row.chars().map(u32::from));
    } else {
        return Ok(false);
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_full_reader() {
        let (pieces, deadline) = (['q', 'u', 'Я', ' ', '/', '\n'], Deadline::never());
        let mut shortcuts = 0;
        for length in 0..8 {
            for number in 0..6_usize.pow(length) {
                let text: String =
                    (0..length).map(|i| pieces[number / 6_usize.pow(i) % 6]).collect();
                for shape in [None, Some((2, 2)), Some((2, 3)), Some((1, 4)), Some((3, 1))] {
                    if let Some(board) = from_text(&text, shape, &deadline).unwrap() {
                        let expected = crate::read::any_text(&text, shape, &deadline);
                        assert_eq!(expected, Ok(board), "{text:?} as {shape:?}");
                        shortcuts += 1;
                    }
                }
            }
        }
        assert!(shortcuts > 1000);
    }
}
