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

/// The options for PoCL's device, with more keys ahead of its own.
fn pocl_with(keys: &str) -> Result<Options, rcfe::OptionsError> {
    let json = POCL.replace("\"online\": [{", &format!("\"online\": [{{{keys},"));
    Ok(Profile::from_clinfo(&json)?.into_iter().fold(Options::new(), Options::profile))
}

#[test]
fn a_device_has_the_versions_that_it_lists() {
    let all = r#""CL_DEVICE_OPENCL_C_ALL_VERSIONS": {"OpenCL C": {"version": "1.1.0"},
        "OpenCL C": {"version": "2.0.0"}, "OpenCL C": {"version": "3.1.0"}}"#;
    let has = |flag| {
        !check_source("a.cl", "", &pocl_with(all).unwrap().args([flag]).unwrap()).has_errors()
    };
    assert_eq!(["-cl-std=CL2.0", "-cl-std=CL3.0", "-cl-std=CL3.1"].map(has), [true, false, true]);
    let is = |number| format!("#if __OPENCL_C_VERSION__ != {number}\n#error\n#endif");
    assert!(!check_source("a.cl", is(110), &pocl_with(all).unwrap()).has_errors());
    let first =
        pocl_with(r#""CL_DEVICE_VERSION": "OpenCL 1.0 ", "CL_DEVICE_OPENCL_C_VERSION": null"#);
    assert!(!check_source("a.cl", is(100), &first.unwrap()).has_errors());
}

#[test]
fn images_are_counted_against_limits_in_any_base() {
    let options = pocl_with(r#""CL_DEVICE_MAX_WRITE_IMAGE_ARGS": 0x1"#).unwrap();
    let kernel =
        |second| format!("kernel void k(write_only image2d_t a, {second} image2d_t b) {{}}");
    assert!(!check_source("a.cl", kernel("read_only"), &options).has_errors());
    let report = check_source("a.cl", kernel("write_only"), &options).to_string();
    assert!(report.contains("2 `write_only` images, but the device allows 1"), "{report}");
}

#[test]
fn what_cannot_be_checked_against_is_refused() {
    let fault = |keys: &str| pocl_with(keys).unwrap_err().to_string();
    assert!(fault(r#""CL_DEVICE_LOCAL_MEM_SIZE": "<error -30>""#).contains("not a number"));
    assert!(fault(r#""CL_DEVICE_COMPILER_AVAILABLE": false"#).contains("compiler"));
    assert!(fault(&format!("deep: {}", "[".repeat(100_000))).contains("nests too deeply"));
}

#[test]
fn devices_of_one_name_are_one_only_if_they_are_alike() {
    let file = "--device corpus/devices/same_name.json";
    let report = check(DOUBLE, &format!("{file} {file}"));
    let verdicts = Vec::from_iter(report.verdicts().iter().map(|it| (&*it.profile, it.errors)));
    assert_eq!(verdicts, [("GPU", 1), ("GPU #2", 0)]);
}

#[test]
fn a_file_as_powershell_writes_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = format!("\u{feff}{POCL}");
    std::fs::write(&file, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert!(Profile::read_clinfo(file.path()).unwrap()[0].name().starts_with("pthread"));
}
