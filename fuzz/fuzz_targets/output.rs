//! Checks any bytes as C or as OpenCL C, renders the diagnostics and exports the tree.

#![no_main]

use rcfe_fuzz::{C_DIALECTS, OPENCL_DIALECTS, check, pick, write};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let (name, dialects) = match source.len() % 2 {
        0 => ("input.c", C_DIALECTS),
        _ => ("input.cl", OPENCL_DIALECTS),
    };
    write(&check(&rcfe::Arena::new(), name, source, pick(dialects, source)));
});
