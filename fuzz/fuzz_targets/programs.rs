//! Checks generated programs, which always parse.

#![no_main]

use std::time::{Duration, Instant};

use arbitrary::Unstructured;

/// No generated program is large enough to need this long. libFuzzer itself limits memory to 2 GiB.
const TIME_LIMIT: Duration = Duration::from_secs(10);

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
    let start = Instant::now();
    let name = if is_opencl { "input.cl" } else { "input.c" };
    rcfe_fuzz::write(&rcfe_fuzz::check(&rcfe::Arena::new(), name, program.as_bytes(), flags));
    assert!(start.elapsed() < TIME_LIMIT, "the check and the exports took {:?}", start.elapsed());
});
