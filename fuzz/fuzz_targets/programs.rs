//! Checks generated programs, which always parse.

#![no_main]

use arbitrary::Unstructured;

const DIALECTS: &[&[&str]] = &[
    &["-std=gnu17", "--target=x86_64-linux-gnu"],
    &["-std=gnu23", "--target=x86_64-windows-msvc"],
    &["-cl-std=CL1.2"],
    &["-cl-std=CL2.0"],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = Unstructured::new(bytes);
    let Ok(flags) = bytes.choose(DIALECTS) else { return };
    let is_opencl = flags[0].starts_with("-cl");
    let program = rcfe_fuzz::program::generate(&mut bytes, is_opencl);
    if std::env::var_os("SHOW_PROGRAM").is_some() {
        println!("// args: {}\n{program}", flags.join(" "));
    }
    rcfe_fuzz::exercise(if is_opencl { "input.cl" } else { "input.c" }, program.as_bytes(), flags);
});
