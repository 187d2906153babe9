//! Checks any bytes as OpenCL C, with every warning and lint.

#![no_main]

use rcfe_fuzz::{OPENCL_DIALECTS, check, pick};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    _ = check(&rcfe::Arena::new(), "input.cl", source, pick(OPENCL_DIALECTS, source));
});
