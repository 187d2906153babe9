//! Checks any bytes as OpenCL C, with the lints, and exports the tree.

#![no_main]

const DIALECTS: &[&[&str]] = &[
    &["-cl-std=CL1.2"],
    &["-cl-std=CL2.0"],
    &["-cl-std=CL3.0"],
    &["-cl-std=CL3.0", "-cl-ext=-all", "--target=spir"],
    &["-cl-std=CL1.0"],
];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    rcfe_fuzz::exercise("input.cl", source, rcfe_fuzz::pick(DIALECTS, source));
});
