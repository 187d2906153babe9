//! `clang-json`, read with the `clang-ast` crate.

use clang_ast::{Id, SourceLocation, SourceRange};
use rcfe::AstFormat;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{export, for_each_case, read, written};

type Node = clang_ast::Node<Members>;

#[derive(Deserialize, Debug)]
#[serde(rename_all = "camelCase")]
struct Members {
    kind: Option<String>,
    name: Option<String>,
    loc: Option<SourceLocation>,
    range: Option<SourceRange>,
    referenced_decl: Option<Reference>,
}

#[derive(Deserialize, Debug)]
struct Reference {
    id: Id,
}

fn find<'n>(node: &'n Node, kind: &str) -> Option<&'n Node> {
    let inner = || node.inner.iter().find_map(|child| find(child, kind));
    (node.kind.kind.as_deref() == Some(kind)).then_some(node).or_else(inner)
}

fn last_declaration(source: &str) -> Value {
    let unit: Value = read(&export("a.c", source, AstFormat::ClangJson)).unwrap();
    unit["inner"].as_array().unwrap().last().unwrap().clone()
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|node| node[key].clone()).collect()
}

#[test]
fn ids_ranges_and_references_lead_where_they_should() {
    let source = "#define NEXT(x) x + 1\nint count;\nint next(void) {\n  return NEXT(count);\n}";
    let unit: Node = read(&export("next.c", source, AstFormat::ClangJson)).unwrap();
    let variable = find(&unit, "VarDecl").unwrap();
    assert_eq!(variable.kind.name.as_deref(), Some("count"));
    let name = variable.kind.loc.as_ref().unwrap().spelling_loc.as_ref().unwrap();
    assert_eq!((&*name.file, name.line, name.col, name.tok_len), ("next.c", 2, 5, 5));
    let usage = find(&unit, "DeclRefExpr").unwrap();
    assert_eq!(usage.kind.referenced_decl.as_ref().unwrap().id, variable.id);
    let end = &find(&unit, "BinaryOperator").unwrap().kind.range.as_ref().unwrap().end;
    let places =
        [&end.spelling_loc, &end.expansion_loc].map(|it| it.as_ref().map(|it| (it.line, it.col)));
    assert_eq!(places, [Some((1, 21)), Some((4, 10))]);
}

#[test]
fn every_case_can_be_read() {
    for_each_case(|path, unit| {
        let unit: Node = read(&written(unit, AstFormat::ClangJson))
            .unwrap_or_else(|error| panic!("{path}: {error}"));
        assert_eq!(unit.kind.kind.as_deref(), Some("TranslationUnitDecl"));
    });
}

#[test]
fn gaps_and_ranges_are_written_out_after_the_filler() {
    let list = &last_declaration("int t[6] = {[1] = 7, [3 ... 4] = 8};")["inner"][0];
    assert_eq!(each(&list["array_filler"], "value"), json!([null, null, "7", null, "8", "8"]));
    let list = &last_declaration("char t[1 << 30] = {[1 << 29] = 1};")["inner"][0];
    assert_eq!(each(&list["array_filler"], "repeatCount"), json!([null, 1 << 29, null]));
}

#[test]
fn a_typedef_has_its_type_as_children() {
    let typedef = last_declaration("typedef const int *(*lookup)(int keys[], ...);");
    assert_eq!(typedef["type"]["qualType"], "const int *(*)(int *, ...)");
    let function = &typedef["inner"][0]["inner"][0]["inner"][0];
    assert_eq!(function["kind"], "FunctionProtoType");
    assert_eq!(each(&function["inner"], "kind"), json!(["PointerType", "DecayedType"]));
}

#[test]
fn a_comment_documents_the_declaration_next_to_it() {
    let text =
        |source| last_declaration(source)["inner"][0]["inner"][0]["inner"][0]["text"].clone();
    assert_eq!(text("/** Before. */ int a;"), " Before. ");
    assert_eq!(text("/// First\r\n/// second.\r\nint a;"), " First");
    assert_eq!(text("int a; ///< After."), " After.");
    assert_eq!(text("/* Plain. */ int a;"), Value::Null);
    assert_eq!(text("/** Of another. */ int b; int a;"), Value::Null);
    assert_eq!(text("int b; ///< Of another.\nint a;"), Value::Null);
    assert_eq!(text("char *b = \"/** Text. */\", a;"), Value::Null);
}

#[test]
fn a_comment_is_parsed_into_blocks() {
    let source = "/**\\brief Adds \\p b, <a href=\"x\">see</a>\n *\\param[out] b Sum.\n *\\code\n * f();\n *\\endcode\n *\\ingroup sums\n */\nvoid f(int a, int *b);";
    let blocks = &last_declaration(source)["inner"][2]["inner"];
    let kinds = [
        "BlockCommandComment",
        "ParamCommandComment",
        "VerbatimBlockComment",
        "VerbatimLineComment",
    ];
    assert_eq!(each(blocks, "kind"), json!(kinds));
    let brief = &blocks[0]["inner"][0]["inner"];
    assert_eq!(each(brief, "name"), json!([null, "p", null, "a", null, "a"]));
    assert_eq!(brief[3]["attrs"], json!([{ "name": "href", "value": "x" }]));
    assert_eq!((&blocks[1]["direction"], &blocks[1]["paramIdx"]), (&json!("out"), &json!(1)));
    assert_eq!(each(&blocks[2]["inner"], "text"), json!([" f();"]));
    assert_eq!(blocks[3]["text"], " sums");
}

#[test]
fn an_anonymous_member_is_named_by_the_records_around_it() {
    let record = last_declaration("struct a { struct { union { int b; }; } c; };");
    let spelling = &record["inner"][0]["inner"][1]["type"]["qualType"];
    assert_eq!(spelling, "union a::(unnamed struct)::(anonymous at a.c:1:21)");
}

#[test]
fn a_member_array_repeats_the_qualifiers_of_its_elements() {
    let source = "const struct { volatile int a[2]; } s; int n = sizeof s.a;";
    let member = &last_declaration(source)["inner"][0]["inner"][0]["inner"][0];
    assert_eq!(member["type"]["qualType"], "volatile const volatile int[2]");
}
