//! Checks any bytes as OpenCL C, with every warning and lint.

#![no_main]

use rcfe_fuzz::{OPENCL_DIALECTS, only_check, pick};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    only_check("input.cl", source, pick(OPENCL_DIALECTS, source));
});
