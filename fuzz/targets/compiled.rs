//! Fuzzes the reader of compiled dictionaries, past its checksum.
#![no_main]

libfuzzer_sys::fuzz_target!(|content: &[u8]| checks::compiled_content(content));
