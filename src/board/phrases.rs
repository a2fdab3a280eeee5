//! On a straight board an entry is a phrase, whose spaces and punctuation get no tile.

use std::borrow::Cow;

use super::{Board, Tile};
use crate::letters;

impl Board {
    /// Whether entries lose their punctuation here. They keep it if a tile has some, as `c'h` does.
    #[inline]
    pub fn has_phrases(&self) -> bool {
        self.topology.straight && !self.tiles().any(has_punctuation)
    }

    /// The part of an entry that the tiles must spell.
    pub fn word_of<'a>(&self, entry: &'a str) -> Cow<'a, str> {
        if self.topology.straight && entry.contains(letters::is_punctuation) && self.has_phrases() {
            letters::without_punctuation(entry)
        } else {
            entry.into()
        }
    }
}

fn has_punctuation(tile: Tile) -> bool {
    match tile {
        Tile::Char(c) => letters::is_punctuation(c),
        _ => tile.alternatives().any(|(text, _)| text.contains(letters::is_punctuation)),
    }
}
