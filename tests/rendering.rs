//! Snapshots of rendered diagnostics. Review a change with `cargo insta review`.

use insta::assert_snapshot;
use rcfe::{Options, check_source};

fn render(name: &str, source: impl AsRef<[u8]>) -> String {
    check_source(name, source, &Options::new()).to_string()
}

#[test]
fn faults_from_bug_reports() {
    for name in ["three_slips", "global_to_plain_pointer", "keyword_as_name", "ambiguous_select"] {
        let source = std::fs::read(format!("corpus/reports/{name}.cl")).unwrap();
        assert_snapshot!(name, render(&format!("{name}.cl"), source));
    }
}

#[test]
fn macro_and_include_traces() {
    let options = Options::new().header("outer.h", "\n#include \"inner.h\"\n").header(
        "inner.h",
        "#define FIELD(p) (p)->size\n#define SIZE(p) FIELD(p)\nint early = missing;\n",
    );
    let source = "#include \"outer.h\"\nint f(int n) {\n    return SIZE(n) + SIZE(absent);\n}\n";
    assert_snapshot!(check_source("main.c", source, &options));
}

#[test]
fn carets_follow_tabs_and_other_encodings() {
    assert_snapshot!(render(
        "a.c",
        b"int f(void) {\n\t/* caf\xe9 \xe6\x97\xa5 \x1b[0m */\treturn missing;\n}"
    ));
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let clean = "int a = missing;\nint b(void) {\n    return 1\n}\n";
    for saved in
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}")]
    {
        assert_eq!(render("a.c", saved), render("a.c", clean));
    }
}

#[test]
fn a_long_line_shows_only_excerpts() {
    let filler = "/* é */ ".repeat(100_000);
    assert_snapshot!(render("a.c", format!("int twice;{filler}float twice;{filler}")));
}
