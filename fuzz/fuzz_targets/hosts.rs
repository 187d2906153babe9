//! Reads any bytes as a Python, a Rust and a C++ host, and checks every place that is reported.

#![no_main]

use rcfe::Host;

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let options = rcfe_fuzz::options(&["-Wall"]);
    // Build options may name a response file or a device file, which would be read from disk.
    if source.contains(&b'@') || source.windows(7).any(|word| word == b"profile") {
        return;
    }
    for host in [Host::Python, Host::Rust, Host::C] {
        let report = host.check("host", source, &options);
        let programs = report.programs_checked() + report.unchecked().len();
        assert_eq!(host.holds_kernel(source), programs > 0, "each program is accounted for");
        for edit in report.diagnostics().iter().flat_map(|it| &it.edits) {
            let bytes = edit.start.offset as usize..edit.end.offset as usize;
            assert!(edit.start.file != "host" || source.get(bytes).is_some());
        }
        assert!(report.unchecked().iter().all(|it| it.place.offset as usize <= source.len()));
        std::hint::black_box(report.to_string());
    }
});
