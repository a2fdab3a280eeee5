//! Fuzzes the parser of Hunspell's files.
#![no_main]

libfuzzer_sys::fuzz_target!(|content: &[u8]| checks::hunspell_files(content));
