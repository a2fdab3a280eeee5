//! What a batch needs of its boards, however they are stored.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::{Board, Tiles};
use crate::{Deadline, Result};

/// For each cell of a small board, the cell of a palette that has its tile.
pub type Keys = ArrayVec<u8, 64>;

/// Numbered boards. Each is read by the thread that solves it.
pub trait BoardSource: Sync {
    /// The number of boards.
    fn count(&self) -> usize;

    /// The board at `index`, which must be below the count.
    fn read(&self, index: usize, deadline: &Deadline) -> Result<Cow<'_, Board>>;

    /// One row with the tiles that [`Self::keys`] stand for. By default those are ASCII letters.
    fn palette(&self) -> Board {
        let tile = |code: u8| if code.is_ascii_alphabetic() { code } else { b'.' };
        Board::new(Tiles::of_chars((0..128).map(|code| tile(code).into()).collect()), (1, 128))
    }

    /// The keys of the board at `index`, if it is written just as the one at `like` is but for its
    /// tiles. It then needs no reading.
    fn keys(&self, _index: usize, _like: usize) -> Option<Keys> {
        None
    }
}

/// [`BoardSource::keys`] for two texts of one length, which may have ASCII letters and gaps.
#[inline]
pub fn letter_keys<Unit: Copy>(
    text: &[Unit],
    like: &[Unit],
    code: impl Fn(Unit) -> u32,
) -> Option<Keys> {
    let is_letter = |unit| (code(unit) | 0x20).wrapping_sub('a'.into()) < 26;
    if text.len() != like.len() {
        return None;
    }
    let mut keys = Keys::new();
    // A run of letters that has a fixed length takes a few vector instructions.
    for (own, other) in text.as_chunks::<16>().0.iter().zip(like.as_chunks::<16>().0) {
        let are_letters = |all, (&own, &other)| all & is_letter(own) & is_letter(other);
        if !own.iter().zip(other).fold(true, are_letters) {
            break;
        }
        keys.try_extend_from_slice(&own.map(|unit| code(unit) as u8)).ok()?;
    }
    for (&own, &other) in text.iter().zip(like).skip(keys.len()) {
        let is_gap = matches!(u8::try_from(code(own)), Ok(b' ' | b'/' | b'\n' | 0));
        if is_letter(own) && is_letter(other) {
            keys.try_push(code(own) as u8).ok()?;
        } else if !is_gap || code(own) != code(other) {
            return None;
        }
    }
    Some(keys)
}

impl BoardSource for &[Board] {
    fn count(&self) -> usize {
        self.len()
    }

    fn read(&self, index: usize, _: &Deadline) -> Result<Cow<'_, Board>> {
        Ok(Cow::Borrowed(&self[index]))
    }
}
