//! `wordgrid._native`: thin bindings with positional arguments. The package's Python files give
//! them their public names, defaults and documentation.

mod batch;
mod board;
mod boards;
mod dictionary;
mod errors;
mod falling;
mod generate;
mod interrupt;
mod machine;
mod makers;
mod objects;
mod prove;
mod rules;
mod solution;
mod trace;

#[pyo3::pymodule(name = "_native", gil_used = false)]
mod native {
    #[pymodule_export]
    use super::{
        batch::{PyBatch, board_at, kernel},
        board::{PyBoard, is_json_too_deep},
        boards::{PyBoards, PyDice},
        dictionary::{PyBuilder, PyDictionary, PyWords, fold, letters_of, tag_of},
        falling::PyFalling,
        generate::{PyHunt, PyPodium, fill_template},
        interrupt::PyTimeLimit,
        machine::{cores, has_room_for_thread, memory_bytes},
        makers::{make_strands, make_word_search},
        prove::PyProof,
        rules::PyRules,
        solution::{PySolution, solve},
        trace::{PyAllPaths, faces_of, find_path, first_misspelled, word_exists},
    };

    #[pymodule_export]
    const MAX_LIST_BYTES: usize = crate::dictionary::MAX_LIST_BYTES;
    #[pymodule_export]
    const MAX_WORD_LETTERS: usize = crate::dictionary::MAX_WORD_LETTERS;
    #[pymodule_export]
    const COMPILED_MAGIC: &[u8] = crate::dictionary::MAGIC;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
