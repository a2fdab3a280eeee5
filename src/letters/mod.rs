//! Folding text so that case never matters, and cutting it into letters.
//!
//! A *letter* is a grapheme cluster. Most characters *stand alone*: each is a whole letter, and
//! folds the same way whatever its neighbours. Text made of those skips the Unicode algorithms.

mod language;

use std::borrow::Cow;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use language::Folding;
pub use language::Language;

/// Folding makes a text at most so many times as long.
pub(crate) const MAX_GROWTH: usize = 3;

/// A cache of what each character folds to, by folding. It uses atomics because a process that
/// forks while a lock is held would leave its child deadlocked.
static FOLDED: [[AtomicU16; 1 << 16]; Folding::COUNT] =
    [const { [const { AtomicU16::new(NOT_YET_FOLDED) }; 1 << 16] }; Folding::COUNT];
const NOT_YET_FOLDED: u16 = 0;
/// A surrogate, which is not a valid `char`.
const NEEDS_FULL_FOLDING: u16 = 0xd800;

impl Language {
    /// `text` as it is compared: case-folded, simplified as the language asks, and in NFC.
    pub fn fold(self, text: &str) -> String {
        let mut folded = String::with_capacity(text.len());
        self.fold_into(text, &mut folded);
        folded
    }

    /// Appends [`Self::fold`] of `text` to `folded`.
    pub(crate) fn fold_into(self, text: &str, folded: &mut String) {
        let start = folded.len();
        if text.is_ascii() && self.folding != Folding::Turkish {
            folded.push_str(text);
            folded[start..].make_ascii_lowercase();
            return;
        }
        for c in text.chars() {
            let Some(c) = self.fold_char(c) else {
                folded.truncate(start);
                return self.fold_in_full(text, folded);
            };
            folded.push(c);
        }
    }

    /// What `c` folds to, if both it and the result are one character that stands alone.
    #[inline]
    pub(crate) fn fold_char(self, c: char) -> Option<char> {
        let known = FOLDED[self.folding as usize].get(c as usize)?;
        let mut folded = known.load(Relaxed);
        if folded == NOT_YET_FOLDED {
            folded = self.cache_entry(c);
            known.store(folded, Relaxed);
        }
        char::from_u32(folded.into())
    }

    #[cold]
    fn cache_entry(self, c: char) -> u16 {
        let mut folded = String::new();
        self.fold_in_full(c.encode_utf8(&mut [0; 4]), &mut folded);
        match only_char(&folded) {
            Some(folded) if stands_alone(c) && stands_alone(folded) => folded as u16,
            _ => NEEDS_FULL_FOLDING,
        }
    }
}

/// Whether `c` never joins another character of this kind, in a letter or in NFC.
#[inline]
pub(crate) fn stands_alone(c: char) -> bool {
    matches!(c,
        ' '..='~'
        | '\u{a0}'..='\u{2ff}' // Latin
        | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{587}' // Greek, Cyrillic, Armenian
        | '\u{5d0}'..='\u{5ea}' // Hebrew
        | '\u{620}'..='\u{64a}' | '\u{671}'..='\u{6d3}' // Arabic, Persian
        | '\u{3041}'..='\u{3096}' | '\u{30a1}'..='\u{30fc}' // kana
        | '\u{4e00}'..='\u{9fff}' // ideographs
        | '\u{ac00}'..='\u{d7a3}' // Hangul syllables
    )
}

/// Whether a blank or a swapped tile can stand for `c`. A mark or an apostrophe needs a real tile.
#[inline]
pub(crate) fn fills_blank(c: char) -> bool {
    c.is_alphabetic()
}

/// Whether `c` gets no tile in a phrase: a space, punctuation, a soft hyphen, or what people type
/// for an apostrophe.
pub(crate) fn is_punctuation(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace()
            || matches!(c, '\u{ad}' | '`' | '´' | 'ʼ')
            || c.general_category_group() == GeneralCategoryGroup::Punctuation)
}

/// The part of a phrase that gets tiles.
pub fn without_punctuation(phrase: &str) -> Cow<'_, str> {
    if phrase.contains(is_punctuation) {
        phrase.replace(is_punctuation, "").into()
    } else {
        phrase.into()
    }
}

/// The one character of `text`, if it has exactly one.
pub(crate) fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// The letters of `text`.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let mut chars = rest.chars();
        let first = chars.next()?;
        let size = if stands_alone(first) && chars.next().is_none_or(stands_alone) {
            first.len_utf8()
        } else {
            rest.graphemes(true).next()?.len()
        };
        let letter;
        (letter, rest) = rest.split_at(size);
        Some(letter)
    })
}

/// How many letters `text` has.
pub(crate) fn count(text: &str) -> usize {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        text.len()
    } else {
        split(text).count()
    }
}

/// White space, and the invisible marks that editors and chat programs leave around text.
pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace()
        || matches!(c,
            '\u{1a}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// `text` without the padding around it.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_padding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_agree_with_unicode() {
        let sample = ('\0'..'\u{3100}').chain(('\u{3100}'..='\u{ffff}').step_by(61));
        for c in sample {
            let text = format!("{c}{c}I{c}\u{ac00}{c}e\u{301}{c}");
            assert!(split(&text).eq(text.graphemes(true)), "{c:?}");
            assert_eq!(count(&text), text.graphemes(true).count());
            for language in Language::ALL {
                let text = format!("A{c}{c}n{c}");
                let mut expected = String::new();
                language.fold_in_full(&text, &mut expected);
                assert_eq!(language.fold(&text), expected, "{language:?} {c:?}");
            }
        }
    }

    #[test]
    fn a_tag_gives_its_language_back() {
        for language in Language::ALL {
            assert_eq!(Language::from_tag(language.tag().as_deref()), Ok(language));
        }
    }

    #[test]
    fn languages_are_in_the_order_of_their_foldings() {
        let mut foldings = Language::ALL.map(|language| language.folding as usize).to_vec();
        foldings.dedup();
        assert!(foldings.into_iter().eq(0..Folding::COUNT));
    }
}
