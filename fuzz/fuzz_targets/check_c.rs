//! Checks any bytes as C, with every warning and lint.

#![no_main]

use rcfe_fuzz::{C_DIALECTS, only_check, pick};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    only_check("input.c", source, pick(C_DIALECTS, source));
});
