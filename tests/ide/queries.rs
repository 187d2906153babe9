//! Hover, completion, signature help and the outline.

use rcfe::Options;
use rcfe::index::FileId;

use crate::{at, at_with};

fn hover(name: &str, source: &str) -> String {
    let hover = at(name, source, |index, offset| index.hover(FileId::MAIN, offset)).unwrap();
    let parts = [hover.code].into_iter().chain(hover.facts).chain(hover.comment);
    Vec::from_iter(parts).join(" | ")
}

#[test]
fn hover_gives_type_layout_value_and_comment() {
    let sized = |size, align| format!("size: {size} bytes | alignment: {align} bytes");
    for (source, expected) in [
        (
            "struct s { char tag;\n float3 $at; // where it is\n};",
            format!("float3 at | offset: 16 bytes | {} | where it is", sized(16, 16)),
        ),
        ("struct s { int a; };\nstruct $s f(void);", format!("struct s | {}", sized(4, 4))),
        ("enum { A = 3, $B };", "B | value: 4".into()),
        ("constant int $n = 4 * 8;", format!("constant int n | value: 32 (0x20) | {}", sized(4, 4))),
        (
            "// Far above.\n\n/* Doubles\n * a number. */\nint twice(int a);\nint f(void) { return $twice(1); }",
            "int twice(int a) | Doubles\na number.".into(),
        ),
        (
            "#define N 4\n// The area.\n#define SQUARE(x) ((x) * (x))\nconstant int a = $SQUARE(N);",
            "#define SQUARE(x) ((x) * (x))\n\n// expands to\n((4) * (4)) | type: int | value: 16 (0x10) | The area."
                .into(),
        ),
        ("float2 f(float4 v) { return v.$lo; }", format!("float2 lo | {}", sized(8, 8))),
    ] {
        assert_eq!(hover("a.cl", source), expected);
    }
    let bits = hover("a.c", "struct s { char c; int a : 3, $b : 1; };");
    assert_eq!(bits, "int b | offset: 1 byte, bit 3 | size: 1 bit");
}

#[test]
fn hover_gives_a_builtins_signatures() {
    let resolved = hover("a.cl", "float4 f(float4 v) { return $sqrt(v); }");
    assert!(resolved.starts_with("float4 sqrt(float4)\n\n// all overloads\n"), "{resolved}");
    let unfinished = hover("a.cl", "void f(void) { $barrier( }");
    assert!(unfinished.contains("void barrier("), "{unfinished}");
}

fn offered(flags: &[&str], source: &str) -> Vec<String> {
    let options = Options::from_args(flags).unwrap();
    let found = at_with(&options, "a.cl", source, |index, at| index.completions(FileId::MAIN, at));
    found.into_iter().map(|it| it.name).collect()
}

#[test]
fn completion_offers_members_swizzles_tags_and_labels() {
    let types = "struct s { int a; union { int b; }; }; union u { int c; };";
    for (body, expected) in [
        ("void f(global struct s *p) { p[0].$x; }", "a b"),
        ("void f(void) { struct s v = { .q$ = 1 }; }", "a b"),
        ("void f(float2 v) { (v + v).$q; }", "x y xy s0 s1 lo hi even odd"),
        ("void f(void) { struct $ }", "s"),
        ("void f(void) { other:; } void g(void) { here:; goto $; }", "here"),
        ("void f(void) { /* $ */ }", ""),
    ] {
        assert_eq!(offered(&[], &format!("{types}{body}")).join(" "), expected);
    }
}

#[test]
fn completion_offers_what_is_in_scope() {
    let start = "#define GONE\n#undef GONE\n#define HERE\nconstant int outer = 0;
        void other(int hidden);
        void f(int parameter) { { int closed; } for (int i = 0;;) { int inner; $";
    for end in ["; int later; } }\n#define LATE", "", "\n}"] {
        let names = offered(&[], &format!("{start}{end}"));
        assert_eq!(names[..7].join(" "), "HERE inner i parameter outer other f", "{end}");
        let absent = ["GONE", "LATE", "hidden", "closed", "later"];
        assert!(!names.iter().any(|it| absent.contains(&it.as_str())), "{end}");
    }
}

#[test]
fn completion_offers_the_builtins_of_the_version_and_device() {
    let has =
        |flags: &[&str], name| offered(flags, "void f(void) { $ }").iter().any(|it| it == name);
    for name in ["get_global_id", "float4", "double2"] {
        assert!(has(&["-cl-std=CL1.2"], name), "{name}");
    }
    assert!(has(&["-cl-std=CL2.0"], "work_group_reduce_add"));
    assert!(!has(&["-cl-std=CL1.2"], "work_group_reduce_add"));
    assert!(!has(&["-cl-std=CL1.2", "-cl-ext=-cl_khr_fp64"], "double2"));
    assert!(!has(&["-cl-std=CL1.2", "-cl-ext=-cl_khr_fp64"], "convert_double"));
}

/// The chosen signature, with the parameter at the cursor in `«»`.
fn call_help(name: &str, source: &str) -> Option<String> {
    let help = at(name, source, |index, offset| index.call_help(FileId::MAIN, offset))?;
    let signature = &help.signatures[help.chosen];
    let mut label = signature.label.clone();
    if let Some(parameter) = signature.parameter_for(help.argument) {
        label.insert(signature.parameters[parameter].end, '»');
        label.insert(signature.parameters[parameter].start, '«');
    }
    Some(label)
}

#[test]
fn signature_help_follows_the_cursor_through_unfinished_calls() {
    let declared = "#define MAX(a, b) a\nint add(int a, int b); int print(char *format, ...);
        struct { void (*on)(int event); } ops; void f(void) { ";
    for (call, expected) in [
        ("add(add(1, 2), $", Some("int add(int a, «int b»)")),
        ("add((1, $2), 3); }", Some("int add(«int a», int b)")),
        ("print(\"a,b\", 1, $); }", Some("int print(char *format, «...»)")),
        ("MAX(1, $", Some("MAX(a, «b»)")),
        ("ops.on($); }", Some("void on(«int event»)")),
        ("add(1, 2); $ }", None),
    ] {
        assert_eq!(call_help("a.c", &format!("{declared}{call}")).as_deref(), expected, "{call}");
    }
    let builtin = call_help("a.cl", "float2 f(global float *p) { return vload2(0, $p); }").unwrap();
    assert!(builtin.starts_with("float2 vload2(") && builtin.contains("global"), "{builtin}");
}

#[test]
fn the_outline_nests_members() {
    let source = "#define N 1\ntypedef struct { int a; enum { B } c; } t;\nint f(int p) { int q; }";
    let outline = at("a.c", source, |index, _| index.outline(FileId::MAIN));
    let names: Vec<_> = outline.iter().map(|it| format!("{:?} {}", it.kind, it.name)).collect();
    assert_eq!(names, ["Macro N", "Struct t", "Typedef t", "Function f"]);
    let members: Vec<_> = outline[1].children.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(members, ["a", "(unnamed)", "c"]);
}
