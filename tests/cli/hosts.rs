//! Kernels in the string literals of host files.

use proptest::prelude::*;
use rcfe::{Host, Options};

use crate::{BROKEN, Folder, KERNEL};

const USES_SCALE: &str = "kernel void k(global int *out) { out[0] = SCALE; }";

/// In a source, `@K` stands for [`USES_SCALE`].
fn check(host: Host, source: &str) -> (rcfe::Report, String) {
    let source = source.replace("@K", USES_SCALE);
    (host.check("host", &source, &Options::new()), source)
}

#[test]
fn an_error_lands_on_the_hosts_own_bytes() {
    for (host, source) in [
        (Host::Python, "p = cl.Program(c, '@K').build()"),
        (Host::Python, "\u{feff}s: str = r'''\r\n@K'''\r\ncl.Program(c, s).build(devices=[d])"),
        (Host::Python, "s = ('\\t// \\u00e9\\x41\\n' # it's \"\n  \"@K\")"),
        (Host::Python, "self.s = textwrap.dedent(\"\"\"\\\n  @K\"\"\").strip()"),
        (Host::Python, "s = '#define A \\\\\\n 1\\n' + '@K'"),
        (Host::Rust, "const S: &'static str = \"\\\n    // \\u{e9}\\n@K\";"),
        (Host::Rust, "/* /* \" */ \" */ let s = concat!(\"\\n\", r##\"@K\"##,).to_string();"),
        (Host::Rust, "ProQue::builder().src(r\"@K\").dims(1).build()?;"),
        (Host::C, "int n = 1'000; char q = '\"'; auto s = u8R\"x(@K)x\";"),
        (Host::C, "#define SOURCE \\\n  \"\\101 kernel;\" + 9\n#define OWN \"@K\"\n"),
        (Host::C, "std::string s(\"@K\"); cl::Program p(c, s); p.build({device});"),
        (
            Host::C,
            "const char *s = \"@K\\0\"; clCreateProgramWithSource(c, 1, (const char **)&s, 0, 0);\nclBuildProgram(p, 0, 0, NULL, 0, 0);",
        ),
        (
            Host::C,
            "const char *s[] = {\"kernel void k(global int *out) {\\n\", \"out[0] = SCALE;\", \"}\",};",
        ),
    ] {
        let source = source.replace("@K", USES_SCALE).replace("SCALE", "scale");
        let (report, source) = check(host, &source);
        let [error] = report.diagnostics() else { panic!("{source}\n{report}") };
        let (label, at) = (&error.labels[0], source.find("scale").unwrap());
        assert_eq!(
            (label.start.offset as usize, label.end.offset as usize),
            (at, at + 5),
            "{source}"
        );
        assert_eq!(label.start.line as usize, source[..at].split('\n').count(), "{source}");
    }
}

#[test]
fn literal_build_options_apply() {
    for (host, source) in [
        (Host::Python, "cl.Program(c, '@K').build('-D SCALE=2')"),
        (
            Host::Python,
            "s = '@K'\nO = ['-D', 'SCALE=2']\np = cl.Program(c, s)\np.build(devices=d, options=O)",
        ),
        (
            Host::Rust,
            "const S: &str = \"@K\"; Program::create_and_build_from_source(&c, S, \"-DSCALE=2\");",
        ),
        (Host::Rust, "Program::builder().cmplr_def(\"SCALE\", 2).src(\"@K\").build(&context);"),
        (
            Host::C,
            "char s[] = \"@K\"; clBuildProgram(p, 1, &d, \"-w \" \"-DSCALE=2\", NULL, NULL);",
        ),
        (
            Host::C,
            "auto s = \"@K\"; std::string o = \"-DSCALE=2\"; cl::Program(c, s).build(devices, o.c_str());",
        ),
    ] {
        let (report, source) = check(host, source);
        assert_eq!((report.programs_checked(), report.to_string()), (1, String::new()), "{source}");
    }
}

#[test]
fn what_only_the_running_host_completes_is_counted_and_gets_no_errors() {
    for (host, source) in [
        (Host::Python, "s = f'kernel void {name}(void) {{}}'"),
        (Host::Python, "s = '@K'\ncl.Program(c, s.replace('SCALE', n)).build()"),
        (Host::Python, "s = '@K'\ncl.Program(c, s % n).build()"),
        (Host::Python, "s = '@K'\ns = header + s"),
        (Host::Python, "s = '@K'\nwhole = f'{header}{s}'"),
        (Host::Python, "s = 'kernel void k(global ${kind} *out) {}'"),
        (Host::Python, "s = 'kernel void k(' + parameters + ') {}'"),
        (Host::Python, "cl.Program(c, '@K').build(options=chosen)"),
        (Host::Python, "o = ['-w']\no.append(more)\ncl.Program(c, '@K').build(o)"),
        (Host::Python, "cl.Program(c, '#include <pyopencl-complex.h>\\n@K').build()"),
        (Host::Rust, "let s = format!(\"kernel void k(global {} *out) {{}}\", kind);"),
        (Host::C, "stream << \"kernel void k(void) {\" << body;"),
        (
            Host::C,
            "char s[] = \"@K\"; char o[9]; sprintf(o, \"-D%s\", n); clBuildProgram(p, 0, 0, o, 0, 0);",
        ),
        (Host::C, "auto s = \"@K\"; sources.push_back({s, strlen(s)});"),
        (Host::C, "auto s = \"@K\"; program.build(\"-cl-std=CLC++\");"),
        (Host::Python, "SOURCE = '@K'"),
        (Host::Python, "p = cl.Program(c, '@K')\nother.build()\np.build('-DSCALE=2')"),
        (Host::C, "auto s = \"@K\"; cl::Program p(c, s); p.build(device_options.c_str());"),
        (Host::Rust, "ProQue::builder().src(common).src(\"@K\").build()?;"),
        (Host::Rust, "builder.src(\"@K\"); configure(&mut builder); builder.build(&context);"),
        (
            Host::Python,
            "cl.Program(c, 'kernel void k(int width_) { width_ += width; }').build(f'-Dwidth={w}')",
        ),
        (
            Host::Python,
            "s = '#if WIDE\\nint4\\n#else\\nint\\n#endif\\nf(void);kernel void k(void) { f().y; }'\n\
             cl.Program(c, s).build(chosen)",
        ),
    ] {
        let (report, source) = check(host, source);
        let counts =
            (report.programs_checked(), report.unchecked().len(), report.diagnostics().len());
        assert_eq!(counts, (0, 1, 0), "{source}\n{report}");
    }
}

#[test]
fn a_plain_fault_is_reported_though_the_options_are_unknown() {
    for body in ["out[0] = 1", "outt[0] = 1;"] {
        let source =
            format!("cl.Program(c, 'kernel void k(global int *out) {{ {body} }}').build(chosen)");
        assert!(check(Host::Python, &source).0.has_errors(), "{body}");
    }
}

#[test]
fn a_macro_is_missing_only_where_the_build_is_in_sight() {
    for (host, source) in [
        (Host::Python, "cl.Program(c, '@K').build()\nother.build('-DSCALE=2')"),
        (Host::Rust, "ProQue::builder().src(\"@K\").dims(1).build()?;"),
        (Host::C, "auto s = \"@K\"; cl::Program p(c, s); p.build();"),
        (Host::C, "program::build_with_source(\"@K\", context, \"-DOTHER\");"),
    ] {
        let (report, source) = check(host, source);
        assert_eq!(report.errors().count(), 1, "{source}\n{report}");
    }
}

#[test]
fn a_function_may_be_defined_in_what_the_host_adds() {
    let source = "'void help(void); kernel void k(void) { help(); }'";
    for (call, warnings) in [("build()", 1), ("compile()", 0), ("build(chosen)", 0)] {
        let report = check(Host::Python, &format!("cl.Program(c, {source}).{call}")).0;
        assert_eq!(
            (report.programs_checked(), report.diagnostics().len()),
            (1, warnings),
            "{call}"
        );
    }
}

#[test]
fn other_text_is_no_kernel() {
    for (host, source) in [
        (Host::Python, "def f():\n    '''For example: kernel void k(void) {}'''\n"),
        (Host::Python, "# s = 'kernel void k(void) {}'"),
        (Host::Rust, "const S: &str = \"kernel void k(device int *a [[buffer(0)]]) {}\";"),
        (Host::Python, "s = 'kernel void k(device int *a, uint i [[lane]]) {}'"),
        (
            Host::Python,
            "re.search('kernel void (.*)', text)\nraise ValueError('no kernel void f()')",
        ),
        (Host::C, "#if 0\n#if 1\n#endif\nauto s = \"kernel void k(void) {}\";\n#endif\n"),
        (Host::C, "// \"kernel void k(void) {}\"\nauto s = \"the kernel void of meaning\";"),
    ] {
        assert!(!host.holds_kernel(source), "{source}");
    }
}

#[test]
fn a_folder_takes_in_the_host_files_that_hold_a_kernel() {
    let quoted = format!("s = \"{}\";", KERNEL.trim());
    let folder = Folder::with(&[
        ("a.py", &quoted),
        ("b.rs", "fn main() {}"),
        ("c.cpp", &format!("{quoted} t = \"kernel void \" + name;")),
        ("d.c", &format!("{BROKEN}{quoted}")),
        ("e.ocl", &quoted[4..]),
    ]);
    assert_eq!(folder.check(".").0, 1);
    let (status, lines) = folder.check("--embedded .");
    let count = "checked 4 files, with 4 programs in host code: 0 errors, 0 warnings; did not check 1 program";
    assert_eq!((status, &*lines[1]), (0, count));
    let (status, lines) = folder.check("b.rs");
    assert_eq!((status, &*lines[0]), (2, "rcfe: warning: no string in `b.rs` holds a kernel"));
}

#[test]
fn a_host_file_may_be_saved_in_any_way() {
    let host =
        "// A comment.\n#include <a>\nauto s = \"kernel void k(void) {\\\n\\n\"\n\"oops; }\";\n";
    let folder = Folder::with(&[
        ("a.CPP", &host.replace('\n', "\r\n")),
        ("b.cpp", &host.replace('\n', "\r")),
    ]);
    let wide = "\u{feff}".encode_utf16().chain(host.encode_utf16()).flat_map(u16::to_le_bytes);
    std::fs::write(folder.path("c.cpp"), Vec::from_iter(wide)).unwrap();
    let expected = [
        "./a.CPP:5:2: error: `oops` is not declared",
        "./b.cpp:5:2: error: `oops` is not declared",
        "./c.cpp:1:1: error: the file is saved as UTF-16",
    ];
    assert_eq!(folder.check(".").1[..3], expected);
}

#[test]
fn a_wrapped_file_may_be_joined_ahead_of_another() {
    let folder = Folder::with(&[
        ("rcfe.toml", "before = ['common.opencl']"),
        (
            "common.opencl",
            "// For the host.\nR\"(\n#define ONE 1\n)\"\n// Split.\nR\"x(typedef int real;)x\"",
        ),
        ("fill.opencl", "R\"(kernel void fill(global real *out) { *out = ONE; })\""),
    ]);
    folder.accepts("check fill.opencl");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    })]

    #[test]
    fn any_host_text_gives_places_inside_it(pieces in prop::collection::vec(prop::sample::select(vec![
        "\"", "'", "\"\"\"", "r#\"", "\"#", "R\"(", ")\"", "\\", "\\x", "\\u{", "\n", "\r\n", "(", ")", "{", "}", "[", "]",
        "s", " = ", ";", ",", "+", ".", "::", "&", "%", "#define ", "/*", "//", "é", "@K", "\"@K\"", "kernel void ",
        ".build(", "concat!(", ".strip()", "__attribute__", "string ",
    ]), 0..24)) {
        for host in [Host::Python, Host::Rust, Host::C] {
            let (report, source) = check(host, &pieces.concat());
            let labels = report.diagnostics().iter().flat_map(|it| &it.labels);
            prop_assert!(labels.into_iter().all(|it| it.end.offset as usize <= source.len()), "{report}");
            prop_assert!(report.diagnostics().iter().all(|it| !it.to_string().is_empty()));
        }
    }
}
