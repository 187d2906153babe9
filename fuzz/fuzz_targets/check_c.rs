//! Checks any bytes as C, and exports the tree.

#![no_main]

const DIALECTS: &[&[&str]] = &[
    &["-std=gnu17", "--target=x86_64-linux-gnu"],
    &["-std=gnu23", "--target=aarch64-linux-gnu"],
    &["-std=gnu89", "--target=i386-linux-gnu"],
    &["-std=c11", "--target=x86_64-windows-msvc"],
    &["-std=gnu23", "--target=x86_64-linux-gnu", "-fblocks", "-fenable-matrix", "-ffixed-point", "-fopenmp"],
];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    rcfe_fuzz::exercise("input.c", source, rcfe_fuzz::pick(DIALECTS, source));
});
