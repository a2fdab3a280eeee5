//! The readers of untrusted bytes, held to the checks that the fuzzer runs.

#[path = "support/checks.rs"]
mod checks;
mod support;

use proptest::prelude::*;
use proptest::sample::Index;
use wordgrid::board::{Affix, BoardBuilder, Tile};
use wordgrid::{Board, Deadline, Dictionary, Language};

proptest! {
    #![proptest_config(support::seeded(3000))]

    #[test]
    fn any_text_is_a_board_or_an_error(text in "([aQu#.?,;/ \t\n\"\\[\\]'2x|+·-]|th|a\\|e|re-|\\[a/e\\]|e\u{301}|\u{93f}|\u{1100}|\u{feff}){0,24}") {
        checks::board_text(&text);
    }

    #[test]
    fn any_hunspell_files_give_words_or_an_error(
        aff in "((SFX|PFX|AF|ICONV|OCONV|FLAG|IGNORE|CIRCUMFIX|FORBIDDENWORD|COMPLEXPREFIXES)( ([AYé012_./\\[\\]^]{1,3}|long|num)){0,4}\n){0,6}",
        dic in "([aé/A1, \t\\\\]{1,5}\n){0,4}",
    ) {
        checks::hunspell_files(format!("{aff}\0{dic}").as_bytes());
    }

    #[test]
    fn either_or_and_affix_tiles_read_back(
        tiles in prop::collection::vec("[aq.?]|(-?[aué]{1,5}|[aué]{1,5}-)([|/](-?[qu]{1,2}|u-)){0,2}", 12),
        (rows, columns) in (1..=3_usize, 1..=4_usize),
    ) {
        let (mut builder, deadline) = (BoardBuilder::default(), Deadline::never());
        for row in tiles.chunks(columns).take(rows) {
            row.iter().try_for_each(|tile| builder.push(tile)).unwrap();
            builder.end_row().unwrap();
        }
        let board = builder.finish(None);
        for write in [Board::to_text, Board::to_line] {
            let text = write(board.as_ref().unwrap(), &deadline).unwrap();
            prop_assert_eq!(&Board::from_text(&text, None, &deadline), &board, "{}", text);
        }
    }

    #[test]
    fn a_forged_file_is_refused_or_safe(
        words in prop::collection::vec("[abcÉ一-丩]{1,9}", 0..12),
        edits in prop::collection::vec((any::<Index>(), 0..8_u8), 0..4),
    ) {
        let french = Language::from_tag(Some("fr")).unwrap();
        let mut bytes = Dictionary::from_words(&words, french).unwrap().to_bytes().unwrap();
        bytes.truncate(bytes.len() - 4);
        for (at, bit) in edits {
            *at.get_mut(&mut bytes) ^= 1 << bit;
        }
        checks::compiled_content(&bytes);
    }
}

#[test]
fn a_tile_gives_its_alternatives() {
    let of = |text| Tile::parse(text).unwrap().alternatives().collect::<Vec<_>>();
    assert_eq!(of("re-|a/-ed"), [("re", Affix::Prefix), ("a", Affix::None), ("ed", Affix::Suffix)]);
    assert_eq!(of("th"), [("th", Affix::None)]);
    assert_eq!(of("a"), []);
}

#[test]
fn a_long_list_is_sorted_whatever_its_order() {
    let words: Vec<String> =
        (0..100_000_u64).map(|n| format!("a{:x}", n * 7919 % 70_001)).collect();
    let dictionary = Dictionary::from_words(&words, Language::ANY).unwrap();
    assert_eq!(dictionary.len(), 70_001);
    assert!(
        words
            .iter()
            .all(|word| dictionary.find(word).map(|id| dictionary.spelling(id)).as_ref()
                == Some(word))
    );
}
