//! Runs work-groups of generated kernels on paper.

#![no_main]

use std::time::{Duration, Instant};

use arbitrary::Unstructured;

/// The analysis has a budget of its own, which is far below this.
const TIME_LIMIT: Duration = Duration::from_secs(10);

const LAUNCHES: &[&[&str]] = &[
    &["-cl-std=CL1.2"],
    &["-cl-std=CL2.0"],
    &["-cl-std=CL1.2", "--local-size=64", "--global-size=256"],
    &["-cl-std=CL1.2", "--local-size=8,4,2", "--target=spir"],
    &["-cl-std=CL3.0", "--local-size=1"],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = Unstructured::new(bytes);
    let Ok(flags) = bytes.choose(LAUNCHES) else { return };
    let kernel = rcfe_fuzz::kernel::generate(&mut bytes);
    if std::env::var_os("SHOW_PROGRAM").is_some() {
        println!("// args: {}\n{kernel}", flags.join(" "));
    }
    let (arena, start) = (rcfe::Arena::new(), Instant::now());
    let report = rcfe_fuzz::check(&arena, "input.cl", kernel.as_bytes(), flags).into_report();
    assert!(start.elapsed() < TIME_LIMIT, "the check took {:?}", start.elapsed());
    assert!(report.errors().all(|it| it.warning.is_some()), "the kernel is valid:\n{report}");
});
