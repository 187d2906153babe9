//! Each stated limit refuses with one diagnostic, and large but ordinary input passes.
//!
//! Everything runs on a 2 MiB stack, the default of a spawned thread.

#[path = "support/shapes.rs"]
mod shapes;

use std::io;

use rcfe::{Arena, AstFormat, Options, Report};

fn on_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let builder = std::thread::Builder::new().stack_size(2 << 20);
    std::thread::scope(|scope| builder.spawn_scoped(scope, work).unwrap().join().unwrap())
}

fn options(flags: &[&str]) -> Options {
    Options::from_args(["--target=x86_64-linux-gnu", "-Wall", "-Wextra"].iter().chain(flags))
        .unwrap()
}

fn check(source: &str, options: &Options) -> Report {
    on_small_stack(|| rcfe::check_source("large.c", source, options))
}

#[track_caller]
fn assert_accepted(source: &str) {
    let report = check(source, &options(&[]));
    assert_eq!(report.errors().next().map(|error| error.message.as_str()), None);
}

#[track_caller]
fn assert_refused(report: &Report, limit: &str) {
    let errors: Vec<_> = report.errors().map(|error| &error.message).collect();
    assert!(matches!(errors[..], [only] if only.contains(limit)), "{errors:?}");
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// Each way of nesting, `depth` deep.
fn nestings(depth: usize) -> Vec<String> {
    let nest =
        |open: &str, inner: &str, close: &str| open.repeat(depth) + inner + &close.repeat(depth);
    let body = |statement: String| format!("int f(int n, int *p) {{ {statement} return n; }}");
    vec![
        format!("int n = {};", nest("(", "1", ")")),
        format!("int n = {};", nest("- ", "1", "")),
        format!("int n = {};", nest("(int)", "1", "")),
        format!("int n = {};", nest("sizeof ", "1", "")),
        format!("int n = {};", nest("1 ? 2 : ", "3", "")),
        format!("int n = {};", nest("{", "1", "}")),
        format!("int {};", nest("(", "n", ")")),
        format!("int {};", nest("*", "n", "")),
        format!("int {};", nest("", "n", "[1]")),
        format!("{} n;", nest("__typeof__(", "int", ")")),
        nest("struct { ", "int n;", "} m;"),
        body(nest("{", "", "}")),
        body(nest("if (n) ", ";", "")),
        body(nest("while (n) ", ";", "")),
        body(nest("n = ", "1;", "")),
        body(nest("p[", "0", "]") + ";"),
        body(nest("f(", "0", ", p)") + ";"),
        format!("#if {}\n#endif\n", nest("(", "1", ")")),
        format!("#if {}\n#endif\n", nest("!", "1", "")),
        format!("#define SAME(x) x\nint n = {};", nest("SAME(", "1", ")")),
    ]
}

#[test]
fn nesting_within_the_limit_passes() {
    for source in nestings(2000) {
        assert_accepted(&source);
    }
}

#[test]
fn nesting_beyond_the_limit_is_refused() {
    for source in nestings(2100) {
        assert_refused(&check(&source, &options(&[])), "2048");
    }
}

#[test]
fn short_sources_pass_at_every_depth() {
    for source in (1..40).step_by(3).flat_map(nestings) {
        assert_accepted(&source);
    }
}

#[test]
fn a_constant_that_reads_itself_is_refused() {
    for depth in [20, 2000] {
        let source =
            format!("void f(void) {{ const int k = {}k; enum {{ A = k }}; }}", "- ".repeat(depth));
        assert!(check(&source, &options(&[])).has_errors());
    }
}

#[test]
fn the_nesting_limit_can_be_changed() {
    let mut limits = Options::new().current_limits();
    limits.nesting = 10;
    for source in nestings(20) {
        assert_refused(&check(&source, &options(&[]).limits(limits)), "10");
    }
}

#[test]
fn endless_inclusion_is_refused() {
    let options = options(&[]).header("self.h", "#include \"self.h\"\n");
    assert_refused(&check("#include \"self.h\"\n", &options), "200");
}

#[test]
fn a_file_includes_itself_under_one_name() {
    let source = "#if __INCLUDE_LEVEL__ < 100\n#include __FILE__\n#else\n#error deepest\n#endif\n";
    for name in ["self.c", "./self.c", "../up/self.c"] {
        let report = rcfe::check_source(name, source, &options(&[]).header(name, source));
        assert_refused(&report, "deepest");
        assert_eq!(report.diagnostics()[0].place.as_ref().unwrap().file, name);
    }
}

#[test]
fn doubling_macros_and_includes_run_out_of_tokens() {
    let options = options(&["-ftoken-limit=100000"]);
    let macros = numbered(60, |n| format!("#define M{} M{n} M{n}\n", n + 1));
    assert_refused(&check(&format!("#define M0 ;\n{macros}M60"), &options), "100000");
    assert_refused(&check(&format!("#define M0\n{macros}M60"), &options), "100000");

    let twice = "#if __INCLUDE_LEVEL__ < 60\n#include \"twice.h\"\n#include \"twice.h\"\n#endif\n";
    assert_refused(&check(twice, &options.header("twice.h", twice)), "100000");
}

#[test]
fn text_that_is_read_once_needs_no_tokens_from_the_limit() {
    let numbers = "1,".repeat(5000);
    let options = options(&["-ftoken-limit=100"]).header("numbers.h", numbers.as_str());
    let source = format!("int table[] = {{ {numbers}\n#include \"numbers.h\"\n}};");
    assert_eq!(check(&source, &options).errors().count(), 0);
}

#[test]
fn a_file_beyond_the_size_limit_is_refused() {
    let options = options(&["-ffile-size-limit=1000"]).header("wide.h", " ".repeat(1001));
    assert_refused(&check(&" ".repeat(1001), &options), "1000");
    assert_refused(&check("#include \"wide.h\"\n", &options), "1000");
}

#[cfg(unix)]
#[test]
fn including_a_device_is_refused() {
    assert_refused(&check("#include \"/dev/zero\"\n", &options(&[])), "regular file");
}

#[test]
fn errors_stop_at_their_limit() {
    let source = numbered(1000, |n| format!("int a{n} = missing;\n"));
    let report = check(&source, &options(&["-ferror-limit=5"]));
    assert_eq!(report.errors().filter(|error| error.message.contains("missing")).count(), 5);
    assert_eq!(report.errors().count(), 6, "one more says that the limit was reached");
}

#[test]
fn a_megabyte_line_prints_only_an_excerpt() {
    let padding = " ".repeat(1 << 19);
    let rendered = check(&format!("int n ={padding}missing{padding};"), &options(&[])).to_string();
    assert!(rendered.contains("missing") && rendered.len() < 2000, "{} bytes", rendered.len());
}

#[test]
fn long_chains_pass_and_export() {
    let branches = numbered(20_000, |n| format!("if (n == {n}) return {n}; else "));
    for source in [
        format!("int f(int n) {{ return n{}; }}", " + n".repeat(100_000)),
        format!("int f(int n) {{ return n{}; }}", " && n".repeat(100_000)),
        format!("_Static_assert(0{} == 100000, \"\");", " + 1".repeat(100_000)),
        format!("int f(int n) {{ {branches}return 0; }}"),
        format!(
            "int f(int n) {{ switch (n) {{ {} return 1; }} return 0; }}",
            numbered(100_000, |n| format!("case {n}: "))
        ),
    ] {
        on_small_stack(|| {
            let arena = Arena::new();
            let unit = rcfe::analyze(&arena, "large.c", &source, &options(&[]));
            assert_eq!(unit.report().diagnostics(), []);
            unit.write_ast(AstFormat::ClangJson, io::sink()).unwrap();
        });
    }
}

#[test]
fn a_million_element_table_passes() {
    let elements = numbered(1_000_000, |n| format!("{},", n % 251));
    assert_accepted(&format!(
        "char t[] = {{{elements}}}; _Static_assert(sizeof t == 1000000, \"\");"
    ));
}

#[test]
fn a_long_chain_of_macros_passes() {
    for item in [
        "int f@(void) { return __LINE__; }",
        "static int unused@;",
        "_Pragma(\"pack(1)\") struct s@ { int n; };",
    ] {
        let link =
            |n: usize| format!("#define M{} M{n} {}\n", n + 1, item.replace('@', &n.to_string()));
        assert_accepted(&format!("#define M0\n{}M30000", numbered(30_000, link)));
    }
}

#[test]
fn the_last_of_many_redeclarations_has_every_attribute() {
    let annotated = |n| format!("void f(void) __attribute__((annotate(\"{n}\")));\n");
    let source = format!("void f(void) __attribute__((cold));\n{}", numbered(10_000, annotated));
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, "large.c", source, &options(&[]));
    let attributes = unit.declarations().last().unwrap().1.attributes;
    assert_eq!(attributes.len(), 10_001);
    assert_eq!(unit.declarations().nth(500).unwrap().1.attributes.len(), 501);
    let total: usize = unit.declarations().map(|(_, decl)| decl.attributes.len()).sum();
    assert!(total < 1_000_000, "{total} attributes are no linear cost");
}

#[test]
fn long_chains_wide_records_and_repeated_operands_pass() {
    for (shapes, count) in [(shapes::SHAPES, 5_000), (shapes::NESTED_SHAPES, 600)] {
        for shape in shapes {
            assert_accepted(&shapes::program(shape, count, "1", "const"));
        }
    }
}

#[test]
fn deeply_nested_macro_calls_are_refused_at_once() {
    let source = format!("#define F(x) x\nint x = {}1{};", "F(".repeat(50_000), ")".repeat(50_000));
    assert_refused(&check(&source, &options(&["-ftoken-limit=500000"])), "500000");
}

#[test]
fn the_exports_of_wide_records_stay_in_proportion() {
    let source =
        shapes::program("struct s { <<<int m@;>>> } pool[] = { <<<{0},>>> };", 3_000, "", "");
    let (arena, mut output) = (Arena::new(), Vec::new());
    let unit = rcfe::analyze(&arena, "large.c", source, &options(&[]));
    unit.write_ast(AstFormat::AtdJson, &mut output).unwrap();
    assert!(output.len() < 200 << 20, "{} bytes", output.len());
    assert!(
        String::from_utf8_lossy(&output[output.len() - 2000..]).contains("\"repeat_count\":2999")
    );
}

#[test]
fn many_globals_pass() {
    assert_accepted(&numbered(300_000, |n| format!("int global{n};\n")));
}

#[test]
fn many_redeclarations_pass() {
    for declaration in [
        "int a;",
        "void f(int);",
        "typedef int t;",
        "extern const int limit; char b[limit > 0 && &limit == &limit];",
        "typedef fixed fixed; void g(int[(fixed)1]);",
        "typedef pointer pointer; pointer _Nonnull p;",
        "_Pragma(\"weak limit\")",
    ] {
        let repeated = declaration.repeat(20_000);
        let start = "const int limit = 1; typedef const int fixed; typedef int *pointer;";
        assert_accepted(&format!("{start} {repeated}"));
    }
    let kernels = "typedef t t; kernel void k(t n);".repeat(20_000);
    let report =
        check(&format!("typedef int t; {kernels}"), &Options::from_args(["-x", "cl"]).unwrap());
    assert!(!report.has_errors());
}

#[test]
fn many_overloads_of_one_name_pass() {
    let overloads = numbered(20_000, |n| {
        format!("struct s{n}; __attribute__((overloadable)) char (*f(struct s{n} *))[{n} + 1];\n")
    });
    let calls = numbered(20_000, |n| {
        format!("_Static_assert(sizeof *f((struct s{n} *)1) == {n} + 1, \"\");\n")
    });
    assert_accepted(&format!("{overloads}{calls}"));
    let ambiguous = format!("{overloads} void g(void *p) {{ f(p); }}");
    assert_refused(&check(&ambiguous, &options(&[])), "20000");
}

#[test]
fn many_kernels_may_take_a_large_record() {
    let members = numbered(30_000, |n| format!("int member{n};"));
    let kernels =
        numbered(30_000, |n| format!("kernel void k{n}(struct s a, global struct s *p) {{}}"));
    let source = format!(
        "struct s {{ {members} }}; {kernels}
         struct t {{ struct s sound; bool flag; }};
         kernel void by_value(struct t a);
         kernel void first(global struct t *p) {{}}
         kernel void second(global struct t *p) {{}}"
    );
    let options = Options::from_args(["-x", "cl", "-Wportability"]).unwrap();
    let report = check(&source, &options);
    assert_refused(&report, "struct t");
    assert_eq!(report.warnings().filter(|warning| warning.message.contains("bool")).count(), 2);
}

#[test]
fn a_huge_sparse_array_passes() {
    assert_accepted(
        "char t[1 << 30] = {[(1 << 30) - 1] = 1}; char u[1 << 30] = {[0 ... (1 << 30) - 1] = 1};",
    );
}
