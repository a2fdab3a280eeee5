//! What a tile may be, and how a board stores it in four bytes.

use std::collections::HashMap;

use unicode_normalization::char::is_combining_mark;

use crate::error::quoted;
use crate::letters;

/// The most letters that a tile may have.
pub const MAX_TILE_LETTERS: usize = 16;

/// A letter can pile up marks without end, so a tile's bytes need a limit of their own.
pub(super) const MAX_TILE_BYTES: usize = MAX_TILE_LETTERS * 48;

/// What lies on a cell, as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile<'a> {
    /// Nothing: no path goes here.
    Hole,
    /// Stands for any one alphabetic character.
    Blank,
    /// One character.
    Char(char),
    /// Several characters.
    Text(&'a str),
}

impl<'a> Tile<'a> {
    /// Reads a tile, or says what is wrong with it. No text at all is a hole.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        match letters::only_char(text) {
            None if text.is_empty() => return Ok(Self::Hole),
            Some('.' | '_' | '-' | '#') => return Ok(Self::Hole),
            Some('?') => return Ok(Self::Blank),
            Some(c) if is_letter(c) => return Ok(Self::Char(c)),
            _ => {}
        }
        if text.len() > MAX_TILE_BYTES || letters::count(text) > MAX_TILE_LETTERS {
            let tile = quoted(text);
            return Err(format!("the tile {tile} has more than {MAX_TILE_LETTERS} letters"));
        }
        let fits = |&(at, c): &(usize, char)| match c {
            '·' | '\'' | '’' => at > 0 && at + c.len_utf8() < text.len(),
            '\u{200c}' | '\u{200d}' => at > 0,
            _ => is_letter(c) || (at > 0 && is_combining_mark(c)),
        };
        match text.char_indices().find(|place| !fits(place)) {
            None => Ok(Self::Text(text)),
            Some((_, c)) if c.is_numeric() => Err(format!("{c:?} is a digit, not a letter")),
            Some((_, c)) if c.len_utf8() == text.len() => Err(format!("{c:?} is not a letter")),
            Some((_, c)) => Err(format!("{c:?} in the tile {} is not a letter", quoted(text))),
        }
    }

    /// As [`Self::parse`], but padding and brackets around the tile do not count.
    #[inline]
    pub(super) fn parse_padded(text: &'a str) -> Result<Self, String> {
        if let &[byte] = text.as_bytes()
            && byte.is_ascii_alphabetic()
        {
            return Ok(Self::Char(byte.into()));
        }
        let text = letters::trim(text);
        let bracketed = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let inside = bracketed.map(letters::trim).filter(|inside| !inside.is_empty());
        Self::parse(inside.unwrap_or(text))
    }

    /// Adds the tile to `out`, in brackets if it has several characters.
    pub(super) fn write_compact(self, out: &mut String) {
        match self {
            Self::Text(text) => out.extend(["[", text, "]"]),
            _ => out.push_str(self.text(&mut [0; 4])),
        }
    }

    /// The tile as it was typed. A hole is `.`.
    pub fn text(self, buffer: &'a mut [u8; 4]) -> &'a str {
        match self {
            Self::Hole => ".",
            Self::Blank => "?",
            Self::Char(c) => c.encode_utf8(buffer),
            Self::Text(text) => text,
        }
    }
}

/// Unicode calls Roman numerals and circled or squared letters alphabetic, but no word has them.
#[inline]
pub(super) fn is_letter(c: char) -> bool {
    let is_enclosed = matches!(c, '\u{24b6}'..='\u{24e9}' | '\u{1f130}'..='\u{1f189}');
    let is_cyrillic = matches!(c, '\u{400}'..='\u{481}');
    c.is_ascii_alphabetic() || is_cyrillic || (c.is_alphabetic() && !c.is_numeric() && !is_enclosed)
}

/// A list of tiles. A character is its own code, and codes past Unicode's number the texts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tiles {
    /// Equal tiles have equal codes.
    pub codes: Vec<u32>,
    /// In the order in which they first appear, so that equal lists are equal field by field.
    texts: Vec<Box<str>>,
}

const FIRST_TEXT: u32 = char::MAX as u32 + 1;

impl Tiles {
    /// Tiles of one character each.
    pub fn of_chars(codes: Vec<u32>) -> Self {
        Self { codes, texts: Vec::new() }
    }

    #[inline]
    pub fn decode(&self, code: u32) -> Tile<'_> {
        match char::from_u32(code) {
            Some('.') => Tile::Hole,
            Some('?') => Tile::Blank,
            Some(c) => Tile::Char(c),
            None => Tile::Text(&self.texts[(code - FIRST_TEXT) as usize]),
        }
    }
}

/// Builds [`Tiles`].
#[derive(Default)]
pub(crate) struct TileWriter {
    pub tiles: Tiles,
    codes_by_text: HashMap<Box<str>, u32>,
}

impl TileWriter {
    pub fn with_capacity(cells: usize) -> Self {
        Self { tiles: Tiles::of_chars(Vec::with_capacity(cells)), ..Self::default() }
    }

    /// Adds the tile that has `code` in another list.
    #[inline]
    pub fn push_from(&mut self, other: &Tiles, code: u32) {
        let code = if code < FIRST_TEXT { code } else { self.encode(other.decode(code)) };
        self.tiles.codes.push(code);
    }

    pub fn encode(&mut self, tile: Tile) -> u32 {
        match tile {
            Tile::Hole => '.'.into(),
            Tile::Blank => '?'.into(),
            Tile::Char(c) => c.into(),
            Tile::Text(text) => self.codes_by_text.get(text).copied().unwrap_or_else(|| {
                let code = FIRST_TEXT + self.tiles.texts.len() as u32;
                self.tiles.texts.push(text.into());
                self.codes_by_text.insert(text.into(), code);
                code
            }),
        }
    }

    #[inline]
    pub fn push(&mut self, tile: Tile) {
        let code = if let Tile::Char(c) = tile { c.into() } else { self.encode(tile) };
        self.tiles.codes.push(code);
    }
}
