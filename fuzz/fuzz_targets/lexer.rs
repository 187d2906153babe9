//! Splits any bytes into tokens, from every place where one could start. As a header, they must give
//! the same tokens from a recording.

#![no_main]

#[path = "../../lexer/tests/support/mod.rs"]
mod support;

use rcfe_platform::{Language, Standard};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    support::assert_replays(source, 1 + source.len() % 64);
    for language in [Language::c(Standard::C89, false), Language::c(Standard::C23, true)] {
        let mut rest = source;
        while !rest.is_empty() {
            let length = rcfe_lexer::token_length(rest, &language);
            assert!(length <= rest.len(), "a token ends within its text");
            rest = &rest[length.max(1)..];
        }
    }
});
