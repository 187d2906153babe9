//! Profiles, real devices and `--portable`. `pocl.json` is PoCL's `clinfo --json`, cut to the keys
//! that rcfe reads.

use assert_cmd::Command;
use rcfe::{Options, Profile, Report, check_source};
use serde_json::Value;

const POCL: &str = include_str!("pocl.json");
const DOUBLE: &str = "kernel void halve(global double *values) {}\n";

fn check(source: &str, flags: &str) -> Report {
    check_source("unit.cl", source, &Options::from_args(flags.split_whitespace()).unwrap())
}

fn failing(report: &Report) -> Vec<&str> {
    report.verdicts().iter().filter(|it| it.errors > 0).map(|it| it.profile.as_str()).collect()
}

/// The status, standard output and standard error of `rcfe check` on `source`.
fn run(flags: &str, source: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rcfe"));
    let output =
        command.arg("check").args(flags.split(' ')).arg("-").write_stdin(source).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn each_profile_refuses_what_it_lacks() {
    let generic = "int first(const int *p); kernel void k(global int *p) { *p = first(p); }";
    let cases: [(&str, &[&str]); 6] = [
        (DOUBLE, &["cl12-minimal", "cl30-minimal"]),
        (generic, &["cl12-minimal", "cl12-full", "cl30-minimal"]),
        ("constant char wide[sizeof(size_t) == 8 ? 1 : -1] = {0};", &["cl12-minimal"]),
        ("kernel void k(read_only image2d_t image) {}", &["cl30-minimal"]),
        ("#if __OPENCL_VERSION__ < 200\n#error old\n#endif", &["cl12-minimal", "cl12-full"]),
        ("kernel void k(global int *p) { atomic_inc(p); atom_inc(p); }", &[]),
    ];
    for (source, expected) in cases {
        assert_eq!(failing(&check(source, "--portable")), expected, "{source}");
    }
}

#[test]
fn flags_apply_on_top_of_a_profile() {
    assert!(!check(DOUBLE, "-cl-ext=+cl_khr_fp64 --profile=cl12-minimal").has_errors());
    let report = check("", "--portable -cl-std=CL2.0");
    assert_eq!(failing(&report), ["cl12-minimal", "cl12-full", "cl30-minimal"]);
    assert_eq!(report.diagnostics().len(), 1);
}

#[test]
fn a_diagnostic_comes_once_and_in_source_order() {
    let source = "#ifdef cl_khr_fp64\n#warning wide\n#endif\nint f(void) { return missing; }";
    let report = check(source, "--portable");
    let summary =
        report.diagnostics().iter().map(|it| (it.place.as_ref().unwrap().line, it.profiles.len()));
    assert_eq!(summary.collect::<Vec<_>>(), [(2, 3), (4, 5)]);
}

#[test]
fn c_is_checked_once() {
    let report = check_source("unit.c", "int count;", &Options::new().portable());
    assert!(!report.has_errors() && report.verdicts().is_empty());
}

#[test]
fn every_format_names_the_profiles() {
    let names = serde_json::json!(["cl12-minimal", "cl30-minimal"]);
    let (status, _, human) = run("--portable", DOUBLE);
    assert_eq!(status, 1);
    assert!(
        human.ends_with(
            "file     cl12-minimal  cl12-full  cl20  cl30-minimal  cl30-full\n\
         <stdin>  1 error       ok         ok    1 error       ok\n"
        ),
        "{human}"
    );
    let short = run("--portable --message-format=short", DOUBLE).2;
    assert!(
        short.lines().count() == 1 && short.contains("[cl12-minimal, cl30-minimal]"),
        "{short}"
    );
    let parsed = |format: &str| -> Value {
        serde_json::from_str(&run(&format!("--portable --message-format={format}"), DOUBLE).1)
            .unwrap()
    };
    assert_eq!(parsed("json")["profiles"], names);
    assert_eq!(parsed("sarif")["runs"][0]["results"][0]["properties"]["profiles"], names);
}

#[test]
fn a_real_device_gives_its_extensions_and_limits() {
    let accepts = |flags: &str, source: &str| {
        !check(source, &format!("--device tests/devices/pocl.json {flags}")).has_errors()
    };
    assert!(accepts("", DOUBLE));
    assert!(!accepts("", "kernel void k(global half4 *values) {}"));
    assert!(accepts("", "kernel void k(void) { local char tile[1310720]; tile[0] = 0; }"));
    assert!(!accepts("", "kernel void k(void) { local char tile[1310721]; tile[0] = 0; }"));
    assert!(!accepts(
        "",
        "__attribute__((reqd_work_group_size(64, 65, 1))) kernel void k(void) {}"
    ));
    let read_write = "kernel void k(read_write image2d_t image) {}";
    assert!(!accepts("", read_write) && accepts("-cl-std=CL3.0", read_write));
    assert!(!accepts("-cl-std=CL3.0", "global int count;") && !accepts("-cl-std=CL2.0", ""));
}

#[test]
fn a_faulty_description_is_refused_with_its_cause() {
    let fault = |json: &str| Profile::from_clinfo(json).unwrap_err().to_string();
    assert!(fault("Number of platforms 1").contains("clinfo --json"));
    assert!(fault(r#"{"devices": []}"#).contains("no device"));
    assert!(
        fault(&POCL.replace("ADDRESS_BITS\": 64", "ADDRESS_BITS\": 48")).contains("ADDRESS_BITS")
    );
    assert!(Profile::from_clinfo(&format!("\u{feff}{}", POCL.replace('\n', "\r\n"))).is_ok());
    assert_eq!(run("--profile=cl21", "").0, 2);
    assert_eq!(run("--device missing.json", "").0, 2);
}
