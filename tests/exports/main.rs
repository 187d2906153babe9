//! The visitor, and the three forms in which the tree is written.

mod atd_json;
mod atd_schema;
#[expect(dead_code, reason = "the marks are for the corpus test")]
#[path = "../corpus/case.rs"]
mod case;
mod clang_json;
mod visitor;

use rcfe::{Arena, AstFormat, Options, Unit};

fn written(unit: &Unit<'_>, format: AstFormat) -> String {
    let mut output = Vec::new();
    unit.write_ast(format, &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn read<T: serde::de::DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(json);
    deserializer.disable_recursion_limit();
    T::deserialize(&mut deserializer)
}

fn export(name: &str, source: &str, format: AstFormat) -> String {
    let options = Options::from_args(["-w"]).unwrap();
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, name, source, &options);
    assert!(!unit.report().has_errors(), "{}", unit.report());
    written(&unit, format)
}

/// Calls `check` with the path and the unit of each case below `corpus/`.
fn for_each_case(mut check: impl FnMut(&str, &Unit<'_>)) {
    for case in case::Case::all() {
        let Some(options) = case.options() else { continue };
        let arena = Arena::new();
        let unit = rcfe::analyze_file(&arena, &case.path, &options).unwrap();
        check(&case.path.to_string_lossy(), &unit);
    }
}

#[test]
fn the_outline_spells_types_as_their_user_does() {
    let source =
        "kernel void scale(global const float4 *in, local int (*rows)[4]) { (*rows)[0] = in->x; }";
    let outline = export("scale.cl", source, AstFormat::Tree);
    assert!(outline.contains("\n    ParmVarDecl in `global const float4 *` <1:40>\n"), "{outline}");
    assert!(outline.contains("ParmVarDecl rows `local int (*)[4]`"), "{outline}");
    assert!(outline.contains("ImplicitCastExpr FloatingToIntegral `int`"), "{outline}");
}

#[test]
fn output_stays_in_proportion_to_the_source() {
    let nested = |open: &str, close: &str| {
        format!("int f(int a) {{ return {}a{}; }}", open.repeat(40), close.repeat(40))
    };
    let sources = [
        "char t[1 << 30] = {[(1 << 30) - 1] = 1};".to_owned(),
        "char t[1 << 30] = {[0 ... (1 << 30) - 1] = 1};".to_owned(),
        format!("int f(int a) {{ return a{}; }}", " + a".repeat(10_000)),
        nested("(", " ?: 1)"),
        nested("({ int b = ", "; b; })"),
    ];
    for source in &sources {
        for format in [AstFormat::Tree, AstFormat::ClangJson, AstFormat::AtdJson] {
            let length = export("large.c", source, format).len();
            assert!(length < 32 << 20, "{length} bytes of {format:?} for {source:.40}");
        }
    }
}
