//! The text that the preprocessor produces, and what it says about files as people save them.

use rcfe::{Options, Report};

fn options(flags: &[&str]) -> Options {
    let defaults = ["-P", "--target=x86_64-linux-gnu"];
    Options::from_args(defaults.iter().chain(flags).copied()).unwrap().read_disk(false)
}

fn run(source: impl AsRef<[u8]>, options: &Options) -> (String, Report) {
    let mut output = Vec::new();
    let report = rcfe::preprocess("main.c", source, options, &mut output).unwrap();
    (String::from_utf8_lossy(&output).split_whitespace().collect::<Vec<_>>().join(" "), report)
}

#[track_caller]
fn assert_output_with(options: &Options, source: &str, expected: &str) {
    let (output, report) = run(source, options);
    assert!(!report.has_errors(), "{report}");
    assert_eq!(output, expected);
}

#[track_caller]
fn assert_output(source: &str, expected: &str) {
    assert_output_with(&options(&[]), source, expected);
}

#[test]
fn a_macro_is_not_replaced_within_itself() {
    assert_output("#define a a b\n#define b a\na | b", "a a | a b");
    assert_output("#define id(x) x\n#define z z[0]\nid(id(z)) id(id)(1)", "z[0] id(1)");
    assert_output("#define f(x) x\n#define g f(g\ng)", "g");
}

#[test]
fn rescanning_takes_in_the_rest_of_the_file() {
    assert_output("#define f(x) x*g\n#define g(x) f(x)\nf(2)(9)", "2*9*g");
    assert_output("#define f(x) [x]\n#define open f(1 +\nopen 2) f\n\n(3) f;", "[1 + 2] [3] f;");
    let deferred = "#define NONE\n#define f() 1\n#define again(x) x\n";
    assert_output(&format!("{deferred}f NONE () again(f NONE ())"), "f () 1");
}

#[test]
fn operands_of_the_operators_are_not_expanded() {
    let macros = "#define N 4\n#define s(x) #x\n#define xs(x) s(x)\n#define cat(a, b) a ## b\n";
    assert_output(
        &format!("{macros}s(N) xs(N) cat(N, 2) cat(, N) cat(,) cat(<, <=)"),
        r#""N" "4" N2 4 <<="#,
    );
    assert_output(&format!("{macros}s( a\n  +/**/'\"' \"\\n\" <: )"), r#""a + '\"' \"\\n\" <:""#);
    assert_output("#define t(a, b, c) a ## b ## c\nt(1,,3) t(,,x) t(p q, r s, u)", "13 x p qr su");
}

#[test]
fn variable_arguments_may_be_absent() {
    let optional = "#define NONE\n#define f(a, ...) a __VA_OPT__(, x ## a) #__VA_OPT__(a  b)\n";
    assert_output(&format!("{optional}f(1) f(1, NONE) f(1, 2)"), r#"1 "" 1 "" 1 , x1 "1 b""#);
    assert_output(
        "#define f(a, rest...) (a, ## rest)\nf(1) f(1,) f(1, 2, 3)",
        "(1) (1,) (1, 2, 3)",
    );
    let alone = "#define f(...) (0, ## __VA_ARGS__)\nf()";
    assert_output(alone, "(0)");
    assert_output_with(&options(&["-std=c99"]), alone, "(0,)");
}

#[test]
fn conditionals_work_among_arguments() {
    assert_output("#define f(a, b) b a\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)", "3 1");
}

#[test]
fn splices_may_stand_anywhere() {
    assert_output(
        "#de\\\nfine A\\\n(x) x\nA(in\\\r\nt) .\\\n.\\\n. \"a\\\nb\" /\\\n* c *\\\n/ 1e\\\n+1",
        "int ... \"ab\" 1e+1",
    );
    assert_output("// a \\\n b\n#if 0\nx \\\n#else\n#endif\nc", "c");
}

#[test]
fn trigraphs_are_only_in_the_older_iso_dialects() {
    let source = "a??(1??) \"??/??/\" b??/\nc";
    assert_output_with(&options(&["-std=c11"]), source, r#"a[1] "\\" bc"#);
    assert_output(source, r#"a??(1??) "??/??/" b??/ c"#);
}

#[test]
fn line_directives_rename_what_follows() {
    assert_output(
        "__LINE__\n#line 40 \"a\\\\b.y\"\n__LINE__ __FILE__\n__LINE__",
        r#"1 40 "a\\b.y" 41"#,
    );
    let report = rcfe::check_source("main.c", "# 7 \"grammar.y\"\n\nint x = y;", &options(&[]));
    assert!(report.diagnostics()[0].short().to_string().starts_with("grammar.y:8:9:"), "{report}");
}

#[test]
fn macros_can_be_pushed_and_popped() {
    assert_output(
        "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA",
        "A 1",
    );
}

#[test]
fn the_pragma_operator_acts_once_for_each_use_in_the_output() {
    let source = "#define N 4\n#define twice(x) x x\ntwice(_Pragma(\"unroll N\") a)";
    assert_output(source, "#pragma unroll 4 a #pragma unroll 4 a");
}

#[test]
fn headers_are_searched_in_order() {
    let options = options(&["-Ione", "-Itwo", "-DNAME=<a.h>", "-include", "first.h"])
        .header("first.h", "first")
        .header("one/a.h", "one\n#include \"b.h\"\n#include_next <a.h>")
        .header("one/b.h", "beside __INCLUDE_LEVEL__")
        .header("two/a.h", "two __has_include_next(<a.h>)");
    assert_output_with(&options, "#include NAME\nmain", "first one beside 2 two 0 main");
}

#[test]
fn only_a_whole_file_guard_keeps_a_header_out() {
    let options = options(&[])
        .header("guard.h", "#ifndef G\n#define G\ng\n#endif // G\n")
        .header("tail.h", "#ifndef T\n#define T\n#endif\nt")
        .header("else.h", "#if !defined E\n#define E\n#else\ne\n#endif")
        .header("or.h", "#if !defined O || 1\n#define O\no\n#endif")
        .header("once.h", "#pragma once\n1");
    let all = ["guard", "tail", "else", "or", "once"]
        .map(|name| format!("#include \"{name}.h\"\n"))
        .concat();
    assert_output_with(&options, &format!("{all}{all}#undef G\n{all}"), "g t o 1 t e o g t e o");
}

#[test]
fn embed_lists_the_bytes_of_a_file() {
    let options = options(&["-std=c23"]).header("data", [1, 255, 3]).header("none", "");
    let source = "#embed \"data\" limit(1 + 1) suffix(,0)\n#embed \"none\" prefix(p) if_empty(e)\n\
        __has_embed(\"data\") __has_embed(\"none\") __has_embed(\"data\" other::thing(1))";
    assert_output_with(&options, source, "1,255,0 e 1 2 0");
}

#[test]
fn predefined_macros_follow_the_target_and_the_flags() {
    let source = "__SIZE_TYPE__ __LONG_MAX__ __UINT64_C(1) linux __AVX__ __OPTIMIZE__";
    let linux = "long unsigned int 9223372036854775807L 1UL";
    assert_output_with(&options(&["-mavx2", "-O2"]), source, &format!("{linux} 1 1 1"));
    let flags = ["-std=c11", "-march=haswell", "-mno-sse3", "-O2", "-O0"];
    assert_output_with(&options(&flags), source, &format!("{linux} linux __AVX__ __OPTIMIZE__"));
    let windows = "long long unsigned int 2147483647L 1ULL linux __AVX__ __OPTIMIZE__";
    assert_output_with(&options(&["--target=x86_64-windows-msvc"]), source, windows);
}

#[test]
fn line_ends_and_encodings_change_nothing() {
    let clean = "#define A 1 \\\n + 2 // é\n#if 0\nno\n#endif\nA __LINE__";
    let latin1: Vec<u8> = clean.chars().map(|character| character as u8).collect();
    let saved =
        [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")];
    for source in saved.map(String::into_bytes).into_iter().chain([latin1]) {
        assert_eq!(run(source, &options(&[])).0, "1 + 2 6");
    }
}

#[test]
fn a_diagnostic_renders_on_any_line_number() {
    for directive in ["#line 0", "# 0 \"a.c\"", "#line 4294967295"] {
        let source = format!("{directive}\nint a = missing;\nint b = absent;");
        let rendered = rcfe::check_source("main.c", source, &options(&[])).to_string();
        assert!(rendered.contains("a = missing") && rendered.contains("b = absent"), "{rendered}");
    }
}

#[test]
fn text_in_curly_quotes_is_one_slip() {
    for source in ["char *s = “two words”;", "int f(char *); int n = sizeof f(“%d + \\n”), c = 1;"]
    {
        let report = rcfe::check_source("main.c", source, &options(&[]));
        assert_eq!(report.diagnostics().len(), 1, "{report}");
    }
}

#[test]
fn messages_name_what_an_editor_put_in() {
    let utf16: Vec<u8> = "\u{feff}int x;".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (source, cause) in [
        (&utf16[..], "UTF-16"),
        ("int\u{a0}x;".as_bytes(), "non-breaking space"),
        ("char *s = “a”;".as_bytes(), "curly quote"),
        (b"<<<<<<< HEAD\nint x;\n=======\nlong x;\n>>>>>>> topic\n", "merge conflict"),
        (b"#include <stdio.h>\n", "libc6-dev"),
    ] {
        let report = rcfe::check_source("main.c", source, &options(&[]));
        assert!(report.to_string().contains(cause), "{report}");
    }
}
