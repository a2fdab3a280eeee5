//! Fuzzes the board parser.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| checks::board_text(text));
