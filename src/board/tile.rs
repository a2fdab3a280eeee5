//! What a tile may be, and how a board stores it in four bytes.

use std::collections::HashMap;

use unicode_normalization::char::is_combining_mark;

use crate::error::quoted;
use crate::{letters, memory};

/// The most letters that a tile may add to a word.
pub(crate) const MAX_TILE_LETTERS: usize = 16;

/// The most letters in all the alternatives of a tile. With [`MAX_TILE_BYTES`], this keeps the
/// folded text under `MAX_FACE_BYTES`: a letter folds to at most 33 bytes, and a mark to 3 a byte.
const MAX_LETTERS_IN_ALL: usize = 64;

/// What stands between alternatives. A stored tile has only the first.
const OR: [char; 2] = ['|', '/'];

/// A letter can pile up marks without end, so a tile's bytes need a limit of their own.
pub(crate) const MAX_TILE_BYTES: usize = MAX_TILE_LETTERS * 48;

/// Where in a word a text may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Affix {
    /// Anywhere.
    None,
    /// Only at the start, as `re-`.
    Prefix,
    /// Only at the end, as `-ing`.
    Suffix,
}

impl Affix {
    /// Whether a face may stand where it is or is not the first, and the last, of a word.
    #[inline]
    pub(crate) fn allows(self, is_first: bool, is_last: bool) -> bool {
        match self {
            Self::None => true,
            Self::Prefix => is_first,
            Self::Suffix => is_last,
        }
    }
}

/// What lies on a cell, as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile<'a> {
    /// Nothing: no path goes here.
    Hole,
    /// Stands for any one alphabetic character.
    Blank,
    /// One character.
    Char(char),
    /// Several characters: `th`, the alternatives `a|e`, or the affixes `re-` and `-ing`.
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
            Some(c) if OR.contains(&c) => {
                return Err(format!(
                    "{c:?} is not a letter; put an either/or tile in brackets, as [a|e]"
                ));
            }
            _ => {}
        }
        let wrong = |cause: &str| Err(format!("the tile {} {cause}", quoted(text)));
        if text.len() > MAX_TILE_BYTES {
            return if text.contains(OR) {
                wrong(&format!("is longer than {MAX_TILE_BYTES} bytes"))
            } else {
                wrong(&format!("has more than {MAX_TILE_LETTERS} letters"))
            };
        }
        let mut in_all = 0;
        for (part, _) in Self::Text(text).alternatives() {
            let count = letters::count(part);
            in_all += count;
            if count == 0 {
                return wrong("has an alternative with no letters; write either/or as a|e");
            } else if count > MAX_TILE_LETTERS {
                return wrong(&format!("has more than {MAX_TILE_LETTERS} letters"));
            } else if in_all > MAX_LETTERS_IN_ALL {
                return wrong(&format!("has more than {MAX_LETTERS_IN_ALL} letters in all"));
            }
            let Some(c) = first_misfit(part) else { continue };
            let kind = if c.is_numeric() { "a digit, not a letter" } else { "not a letter" };
            let hint = if c == '-' { "; a prefix is re- and a suffix is -ing" } else { "" };
            return Err(if c.len_utf8() == text.len() {
                format!("{c:?} is {kind}")
            } else {
                format!("{c:?} in the tile {} is {kind}{hint}", quoted(text))
            });
        }
        Ok(Self::Text(text))
    }

    /// Each text that a [`Self::Text`] may be read as, without its hyphen. Other tiles have none.
    pub fn alternatives(self) -> impl Iterator<Item = (&'a str, Affix)> {
        let text = if let Self::Text(text) = self { Some(text) } else { None };
        text.into_iter().flat_map(|text| text.split(OR)).map(|part| {
            match (part.strip_suffix('-'), part.strip_prefix('-')) {
                (Some(prefix), _) => (prefix, Affix::Prefix),
                (_, Some(suffix)) => (suffix, Affix::Suffix),
                _ => (part, Affix::None),
            }
        })
    }

    /// Whether the tile has alternatives or is an affix.
    pub(crate) fn is_marked(self) -> bool {
        matches!(self, Self::Text(text) if text.contains(OR) || text.contains('-'))
    }

    /// As [`Self::parse`], but padding and brackets around the tile do not count.
    #[inline]
    pub(crate) fn parse_padded(text: &'a str) -> Result<Self, String> {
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

/// The first character that has no place in a run of letters.
fn first_misfit(text: &str) -> Option<char> {
    let fits = |&(at, c): &(usize, char)| match c {
        '·' => at + c.len_utf8() < text.len(),
        '\'' | '’' => at > 0 && at + c.len_utf8() < text.len(),
        '\u{200c}' | '\u{200d}' => at > 0,
        _ => is_letter(c) || (at > 0 && is_combining_mark(c)),
    };
    text.char_indices().find(|place| !fits(place)).map(|(_, c)| c)
}

/// Unicode calls Roman numerals and circled or squared letters alphabetic, but no word has them.
#[inline]
pub(crate) fn is_letter(c: char) -> bool {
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

    pub fn copy(&self) -> crate::Result<Self> {
        Ok(Self { codes: memory::list(self.codes.iter().copied())?, texts: self.texts.clone() })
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
            Tile::Text(text) if text.contains('/') => {
                self.encode(Tile::Text(&text.replace('/', "|")))
            }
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
