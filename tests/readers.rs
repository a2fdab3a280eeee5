//! The two readers of untrusted bytes, held to the checks that the fuzzer runs.

#[path = "support/checks.rs"]
mod checks;
mod support;

use proptest::prelude::*;
use proptest::sample::Index;
use wordgrid::{Dictionary, Language};

proptest! {
    #![proptest_config(support::seeded(3000))]

    #[test]
    fn any_text_is_a_board_or_an_error(text in "([aQu#.?,;/ \t\n\"\\[\\]'2x]|th|e\u{301}|\u{93f}|\u{1100}|\u{feff}){0,24}") {
        checks::board_text(&text);
    }

    #[test]
    fn a_forged_file_is_refused_or_safe(
        words in prop::collection::vec("[abcÉ一-丩]{1,9}", 0..12),
        edits in prop::collection::vec((any::<Index>(), 0..8_u8), 0..4),
    ) {
        let mut bytes = Dictionary::from_words(&words, Language::French).unwrap().to_bytes().unwrap();
        bytes.truncate(bytes.len() - 4);
        for (at, bit) in edits {
            *at.get_mut(&mut bytes) ^= 1 << bit;
        }
        checks::compiled_content(&bytes);
    }
}

#[test]
fn a_long_list_is_sorted_whatever_its_order() {
    let words: Vec<String> =
        (0..100_000_u64).map(|n| format!("a{:x}", n * 7919 % 70_001)).collect();
    let dictionary = Dictionary::from_words(&words, Language::Any).unwrap();
    assert_eq!(dictionary.len(), 70_001);
    assert!(
        words
            .iter()
            .all(|word| dictionary.find(word).map(|id| dictionary.spelling(id)).as_ref()
                == Some(word))
    );
}
