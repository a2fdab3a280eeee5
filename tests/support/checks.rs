//! What must hold for any input. The fuzz targets and `tests/readers.rs` both run these.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wordgrid::dictionary::{Builder, Cursor, Encoding, Hunspell, Selection};
use wordgrid::search::Engine;
use wordgrid::{Board, Deadline, Dictionary, Error, Game, Kernel, Language, Reuse, Rules};

/// Text is a board that survives printing, or gets a board's error of one line.
pub fn board_text(text: &str) {
    let deadline = Deadline::never();
    let rows: Vec<&str> = text.split('\n').collect();
    for shape in [None, Some((2, 2))] {
        for outcome in
            [Board::from_text(text, shape, &deadline), Board::from_rows(&rows, shape, &deadline)]
        {
            match outcome {
                Ok(board) => {
                    let printed = board.to_text(&deadline).unwrap();
                    assert_eq!(
                        Board::from_text(&printed, None, &deadline),
                        Ok(board),
                        "{printed:?}"
                    );
                }
                Err(error) => {
                    assert!(matches!(error.kind(), Error::Board(_)));
                    assert!(!error.to_string().contains('\n'));
                }
            }
        }
    }
}

/// An `.aff`, and after its first zero byte a `.dic`, give words or a list's error of one line.
pub fn hunspell_files(content: &[u8]) {
    let mut files = content.splitn(2, |&byte| byte == 0);
    let aff = files.next().unwrap_or_default();
    let dic = [b"1\n", files.next().unwrap_or_default()].concat();
    // A few rules can make millions of forms.
    let deadline = Deadline::new(Some(Instant::now() + Duration::from_millis(50)), &|| false);
    let table = std::array::from_fn(|byte| char::from(byte as u8));
    for (encoding, inflections) in [(Encoding::Utf8, true), (Encoding::Table(&table), false)] {
        let mut builder = Builder::new(Language::ANY);
        let selection = Selection { inflections, fixed_case: inflections };
        let outcome = Hunspell::new(&dic, aff, encoding, &deadline)
            .and_then(|files| files.add_to(&mut builder, selection, &deadline))
            .and_then(|()| builder.finish(&deadline));
        if let Err(error) = outcome {
            assert!(matches!(error, Error::WordList(_) | Error::Timeout));
            assert!(!error.to_string().contains('\n'));
        }
    }
}

/// A compiled file, given the right checksum, is refused or is safe to use in every way.
pub fn compiled_content(content: &[u8]) {
    let bytes = [content, &crc32fast::hash(content).to_le_bytes()].concat();
    let Ok(dictionary) = Dictionary::from_bytes(&bytes) else { return };
    assert_eq!(dictionary.to_bytes().unwrap().len(), bytes.len());
    let mut cursor = Cursor::new(&dictionary, "");
    while let Some(word) = cursor.next_word(&dictionary) {
        assert_eq!(dictionary.folded(word), cursor.folded());
    }

    let deadline = Deadline::never();
    let board = Arc::new(Board::from_text("ab?/c[ab]e/一丁?", None, &deadline).unwrap());
    let game = Game::new(dictionary, Rules::plain(), Reuse::Forbidden);
    let engines = [Engine::Small, Engine::Large, Engine::WordByWord];
    for (engine, kernel) in Kernel::available().flat_map(|kernel| engines.map(|at| (at, kernel))) {
        let solution =
            game.clone().with_engine(engine, kernel).solve(board.clone(), &deadline).unwrap();
        solution.paths(solution.alphabetical(&deadline).unwrap(), &deadline).unwrap();
        solution.tile_counts(&deadline).unwrap();
    }
}
