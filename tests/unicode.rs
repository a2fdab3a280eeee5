//! Stored dictionaries hold folded words and their lengths in letters. Both come from the Unicode
//! crates, so an update of those must change neither.

use caseless::Caseless;
use crc32fast::Hasher;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;
use wordgrid::{Language, letters};

const ADVICE: &str = "\
Dictionaries that users have stored may no longer find their words. If `cargo update` did this, keep \
the old caseless, unicode-normalization and unicode-segmentation in Cargo.lock. To take the change, \
compare this test's texts before and after it. If only newly assigned characters differ, or a \
language was added, record the new checksums here. Otherwise the compiled file needs a new format \
version: see \"Releasing\" in docs/design.md.";

/// Every character of the planes that Unicode assigns, apart from those for private use.
fn characters() -> impl Iterator<Item = char> {
    ('\0'..='\u{3ffff}').chain('\u{e0000}'..='\u{e0fff}')
}

fn checksum(texts: impl Iterator<Item = String>) -> u32 {
    let mut hasher = Hasher::new();
    texts.for_each(|text| hasher.update((text + "\n").as_bytes()));
    hasher.finalize()
}

#[test]
fn folding_is_as_released() {
    // To be quick, this skips characters that neither Unicode nor any language's rules touch. If an
    // update touches one, it joins the list, and so changes the checksums.
    let may_change = |&c: &char| {
        matches!(c, ..'\u{3200}' | '\u{ff00}'..='\u{ffff}')
            || canonical_combining_class(c) != 0
            || !std::iter::once(c).nfd().default_case_fold().eq([c])
    };
    let chars: Vec<char> = characters().filter(may_change).collect();
    let found = Language::ALL.map(|language| {
        // A character's combining class decides its place among other marks.
        let fold = |&c: &char| {
            format!("{c}{}{}", language.fold(&c.to_string()), canonical_combining_class(c))
        };
        format!(
            "{}:{:08x}",
            language.tag().as_deref().unwrap_or("any"),
            checksum(chars.iter().map(fold))
        )
    });
    let released = [
        "any:318d6ed7",
        "en:c15bc4d5",
        "fr:c15bc4d5",
        "it:c15bc4d5",
        "nl:c15bc4d5",
        "pt:c01d5306",
        "es:b13f78ae",
        "de:e75209ea",
        "tr:c9d4a1ad",
        "el:4ee1badb",
        "ru:0dd3dcd2",
        "ru-marks:ca5c6fec",
        "he:91763898",
        "he-marks:b1158a1a",
        "ar:cd4a1574",
        "ar-marks:318d6ed7",
        "ja:0d34ddda",
        "fa:3d597ec5",
        "br:378080dc",
    ];
    assert_eq!(found, released, "Folding has changed. {ADVICE}");
}

#[test]
fn letters_are_cut_as_released() {
    // These neighbours tell apart all the classes in Unicode's rules for grapheme clusters: marks,
    // controls, Hangul jamo, flags, emoji sequences and Indic conjuncts.
    let cuts = |c: char| {
        let text = format!(
            "a{c}{c}a{c}\u{301}\u{1100}{c}\u{1161}{c}\u{11a8}\
             👩{c}👩{c}\u{200d}👩\u{200d}{c}क{c}क\u{94d}{c}क"
        );
        letters::split(&text).map(|letter| char::from(letter.len() as u8)).collect()
    };
    let found = format!("{:08x}", checksum(characters().map(cuts)));
    assert_eq!(found, "bd2b0fb5", "The cutting of text into letters has changed. {ADVICE}");
}
