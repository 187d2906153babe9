//! Preprocesses any bytes and renders the diagnostics.

#![no_main]

use rcfe_fuzz::{Capped, options, pick};

const DIALECTS: &[&[&str]] =
    &[&["-std=gnu17"], &["-std=c89"], &["-std=c23"], &["-cl-std=CL2.0"], &["-fms-extensions"]];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let flags = pick(DIALECTS, source);
    let name = if flags[0].starts_with("-cl") { "input.cl" } else { "input.c" };
    if let Ok(report) = rcfe::preprocess(name, source, &options(flags), Capped(4 << 20)) {
        std::hint::black_box(report.to_string());
    }
});
