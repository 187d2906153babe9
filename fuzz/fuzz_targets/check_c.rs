//! Checks any bytes as C, with every warning and lint.

#![no_main]

use rcfe_fuzz::{C_DIALECTS, check, pick};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    _ = check(&rcfe::Arena::new(), "input.c", source, pick(C_DIALECTS, source));
});
