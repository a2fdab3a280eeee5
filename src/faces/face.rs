//! One way to read a tile.

use crate::board::{Affix, Cell};
use crate::letters;

/// The number of a face. A cell's first face has the cell's number, and the further faces of
/// either/or tiles are numbered after the last cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FaceId(u32);

impl FaceId {
    const SWAPPED: u32 = 1 << 31;

    /// The face with this number.
    #[inline]
    pub(crate) fn new(number: u32) -> Self {
        Self(number)
    }

    /// The first face of the tile on `cell`.
    #[inline]
    pub(crate) fn first_on(cell: Cell) -> Self {
        Self(cell)
    }

    /// Stands in a path for whatever letter the tile on `cell` is swapped for.
    #[inline]
    pub(crate) fn swapped_on(cell: Cell) -> Self {
        Self(cell | Self::SWAPPED)
    }

    #[inline]
    pub(crate) fn is_swapped(self) -> bool {
        self.0 & Self::SWAPPED != 0
    }

    /// The number, which for a swapped tile is that of its cell.
    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.0 & !Self::SWAPPED
    }
}

/// What a face adds to a word, folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text<'a> {
    /// One character.
    Char(char),
    /// Several characters.
    Run(&'a str),
    /// Any one character that [`letters::fills_blank`].
    AnyLetter,
}

impl Text<'_> {
    /// The characters, where `None` is any letter.
    pub fn chars(self) -> impl Iterator<Item = Option<char>> {
        let (single, run) = match self {
            Self::Char(c) => (Some(Some(c)), ""),
            Self::Run(text) => (None, text),
            Self::AnyLetter => (Some(None), ""),
        };
        single.into_iter().chain(run.chars().map(Some))
    }

    /// The text itself, unless it is any letter.
    pub fn fixed(self) -> Option<String> {
        self.chars().collect()
    }
}

/// One way to read a tile. Most tiles have one, an either/or tile several, and a hole none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face<'a> {
    /// Its number on the board.
    pub id: FaceId,
    /// What it adds to a word.
    pub text: Text<'a>,
    /// Where in a word it may stand.
    pub affix: Affix,
}

impl Face<'_> {
    /// Where the face ends in `word`, if it can be read there from `start` on.
    #[inline]
    pub(crate) fn read(self, word: &[char], start: usize) -> Option<usize> {
        let first = *word.get(start)?;
        let end = match self.text {
            Text::Char(c) => (c == first).then_some(start + 1),
            Text::AnyLetter => letters::fills_blank(first).then_some(start + 1),
            Text::Run(text) => {
                text.chars().try_fold(start, |at, c| (word.get(at) == Some(&c)).then_some(at + 1))
            }
        }?;
        self.affix.allows(start == 0, end == word.len()).then_some(end)
    }
}
