//! Encodes characters as trie symbols, so that one trie serves an alphabet of any size.
//!
//! The commonest characters, the *singles*, take one symbol each. The other symbols are *escapes*:
//! an escape and a *tail* of further symbols give a rare character's rank in base [`SYMBOLS`].

use std::cmp::Reverse;

use crate::letters;

/// How many children a trie node can have.
pub const SYMBOLS: u32 = 31;

/// The characters of a dictionary.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// A character's rank is its index here. The singles come first, in code point order.
    chars: Vec<char>,
    /// By code point: the rank, or `u32::MAX`.
    ranks: Vec<u32>,
    /// How many characters take one symbol.
    singles: u32,
    /// How many symbols follow an escape.
    tail: u32,
    /// The mask of the singles that a blank may stand for.
    fill_blanks: u32,
    is_plain: bool,
}

impl Alphabet {
    /// The alphabet for these characters, given how often each occurs.
    pub fn from_counts(mut counts: Vec<(char, u32)>) -> Self {
        counts.sort_unstable_by_key(|&(c, count)| (Reverse(count), c));
        let mut chars: Vec<char> = counts.into_iter().map(|(c, _)| c).collect();
        let (singles, _) = layout(chars.len() as u32);
        let (common, rare) = chars.split_at_mut(singles as usize);
        common.sort_unstable();
        rare.sort_unstable();
        Self::ranked(chars)
    }

    /// The alphabet of a compiled file. `None` if a character repeats or the singles are unsorted.
    pub fn from_ranked(chars: Vec<char>) -> Option<Self> {
        let alphabet = (chars.len() <= char::MAX as usize).then(|| Self::ranked(chars))?;
        let mut ranked = (0..).zip(&alphabet.chars);
        let distinct = ranked.all(|(rank, &c)| alphabet.rank(c) == Some(rank));
        (distinct && alphabet.chars[..alphabet.singles as usize].is_sorted()).then_some(alphabet)
    }

    /// The alphabet with `more` characters, unless some character would then need other symbols
    /// than one.
    pub fn with(&self, more: &[char]) -> Option<Self> {
        let mut chars = self.chars.clone();
        chars.extend(more.iter().filter(|&&c| self.rank(c).is_none()));
        if chars.len() == self.chars.len() {
            return Some(self.clone());
        }
        chars.sort_unstable();
        (chars.len() <= SYMBOLS as usize).then(|| Self::ranked(chars))
    }

    fn ranked(chars: Vec<char>) -> Self {
        let (singles, tail) = layout(chars.len() as u32);
        let mut ranks = vec![u32::MAX; chars.iter().max().map_or(0, |&c| c as usize + 1)];
        let mut fill_blanks = 0;
        for (rank, &c) in (0..).zip(&chars) {
            ranks[c as usize] = rank;
            if rank < singles && letters::fills_blank(c) {
                fill_blanks |= 1 << rank;
            }
        }
        let is_plain = tail == 0 && chars.iter().all(|&c| letters::stands_alone(c));
        Self { chars, ranks, singles, tail, fill_blanks, is_plain }
    }

    /// Whether every character is one symbol, and a whole letter.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The characters, by rank.
    pub fn chars(&self) -> &[char] {
        &self.chars
    }

    #[inline]
    fn rank(&self, c: char) -> Option<u32> {
        let rank = self.ranks.get(c as usize).copied();
        rank.filter(|&rank| rank != u32::MAX)
    }

    /// The symbol of a character, if it takes just one.
    #[inline]
    pub fn single(&self, code_point: u32) -> Option<u8> {
        let rank = *self.ranks.get(code_point as usize)?;
        (rank < self.singles).then_some(rank as u8)
    }

    /// The mask of the single symbols that a blank may stand for.
    pub fn blank_singles(&self) -> u32 {
        self.fill_blanks
    }

    /// The mask of the escape symbols.
    pub fn escapes(&self) -> u32 {
        match self.tail {
            0 => 0,
            _ => (1 << SYMBOLS) - (1 << self.singles),
        }
    }

    /// How many symbols follow an escape.
    pub fn tail(&self) -> u32 {
        self.tail
    }

    /// Appends the symbols of `text`. Gives `None` at a character that no word has.
    #[inline]
    pub fn encode(&self, text: &str, symbols: &mut Vec<u8>) -> Option<()> {
        if self.tail == 0 && text.is_ascii() {
            let mut known = true;
            symbols.extend(text.bytes().map(|byte| {
                let symbol = self.single(byte.into());
                known &= symbol.is_some();
                symbol.unwrap_or(0)
            }));
            return known.then_some(());
        }
        for c in text.chars() {
            let rank = self.rank(c)?;
            let Some(rare) = rank.checked_sub(self.singles) else {
                symbols.push(rank as u8);
                continue;
            };
            symbols.push((self.singles + rare / SYMBOLS.pow(self.tail)) as u8);
            let places = (0..self.tail).rev();
            symbols.extend(places.map(|place| (rare / SYMBOLS.pow(place) % SYMBOLS) as u8));
        }
        Some(())
    }

    /// The character whose run of symbols, read as a number in base [`SYMBOLS`], is `run`.
    pub fn rare_char(&self, run: u32) -> Option<char> {
        let rare = run.checked_sub(self.singles * SYMBOLS.pow(self.tail))?;
        self.chars.get((self.singles + rare) as usize).copied()
    }

    /// The text that `symbols` spell.
    pub fn decode(&self, mut symbols: impl Iterator<Item = u8>) -> String {
        let mut text = String::with_capacity(symbols.size_hint().0.max(16));
        while let Some(first) = symbols.next().map(u32::from) {
            let c = if first < self.singles {
                Some(self.chars[first as usize])
            } else {
                let tail = symbols.by_ref().take(self.tail as usize);
                self.rare_char(tail.fold(first, |run, symbol| run * SYMBOLS + u32::from(symbol)))
            };
            text.push(c.unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        text
    }
}

/// `(singles, tail)` for `size` characters: the shortest tail, and then the most singles.
fn layout(size: u32) -> (u32, u32) {
    if size <= SYMBOLS {
        return (size, 0);
    }
    let tail = (size - 1).ilog(SYMBOLS);
    let escapes = (size - SYMBOLS).div_ceil(SYMBOLS.pow(tail) - 1);
    (SYMBOLS - escapes, tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_round_trips() {
        for size in [1, 31, 32, 61, 62, 960, 961, 962, 29_791, 29_792, 1_000_000] {
            let text: String = ('a'..).take(size).collect();
            let alphabet = Alphabet::from_counts(text.chars().map(|c| (c, 1)).collect());
            let mut symbols = Vec::new();
            alphabet.encode(&text, &mut symbols).unwrap();
            assert!(symbols.iter().all(|&symbol| u32::from(symbol) < SYMBOLS));
            assert_eq!(alphabet.decode(symbols.into_iter()), text);
        }
    }
}
