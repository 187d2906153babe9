//! `rcfe lsp`, over its standard input and output. `RCFE=target/release/rcfe` tests that binary.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, framed};

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

/// Locations as `name:line:column`.
fn places(locations: &Value) -> Vec<String> {
    let place = |it: &Value| {
        let (name, start) = (it["uri"].as_str().unwrap().rsplit('/').next(), &it["range"]["start"]);
        format!("{}:{}:{}", name.unwrap(), start["line"], start["character"])
    };
    locations.as_array().unwrap_or_else(|| panic!("{locations}")).iter().map(place).collect()
}

fn labels(items: &Value) -> Vec<&str> {
    items.as_array().unwrap().iter().filter_map(|it| it["label"].as_str()).collect()
}

#[test]
fn a_diagnostic_has_utf16_columns_and_a_quick_fix_that_clears_it() {
    let source = "int value;\r\n#line 90 \"other.c\"\r\nint f(void) { /* \u{1f600}\u{e9} */ return valeu; }\r\n";
    let mut client = Client::start(&[("a.c", source)]);
    client.open("a.c");
    let found = client.diagnostics("a.c", &[2]);
    assert_eq!((&found[0]["range"], &found[0]["severity"]), (&range(2, 31, 36), &json!(1)));

    let params = json!({ "range": range(2, 33, 33), "context": { "diagnostics": found } });
    let fixes = client.ask_at("codeAction", "a.c", (2, 33), params);
    let edit = &fixes[0]["edit"]["changes"][client.uri("a.c")][0];
    assert_eq!(*edit, json!({ "range": range(2, 31, 36), "newText": "value" }));
    client.change("a.c", json!({ "range": edit["range"], "text": edit["newText"] }));
    client.diagnostics("a.c", &[]);
    assert_eq!(places(&client.ask_at("definition", "a.c", (2, 32), json!({}))), ["a.c:0:4"]);
}

#[test]
fn a_kernel_gets_its_hazards_and_its_inactive_code() {
    let source = "kernel void f(global int *out) {\n  if (get_local_id(0) == 0)\n    \
                  barrier(CLK_LOCAL_MEM_FENCE);\n#if 0\n  off\n  too\n#endif\n}\n";
    let mut client = Client::start(&[("a.cl", source)]);
    client.open("a.cl");
    let found = client.diagnostics("a.cl", &[2, 4]);
    assert_eq!(found[0]["code"], "divergent-barrier");
    assert_eq!((&found[1]["tags"], &found[1]["range"]["end"]["line"]), (&json!([1]), &json!(5)));
}

#[test]
fn a_change_to_a_header_checks_its_users() {
    let files = [
        ("a.cl", "#include \"n.h\"\nconstant float4 a = N;\n"),
        ("n.h", "#define N 1\nfloat4 f(void);\n"),
    ];
    let mut client = Client::start(&files);
    client.open("a.cl");
    client.diagnostics("a.cl", &[]);
    // The header is OpenCL C only by what includes it.
    client.open("n.h");
    client.diagnostics("n.h", &[]);
    client.change("n.h", json!({ "text": "float4 f(void);\nnonsense b;\n" }));
    client.diagnostics("n.h", &[1]);
    assert_eq!(client.diagnostics("a.cl", &[0, 1])[0]["range"], range(0, 9, 14));

    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("n.h") } }));
    client.diagnostics("a.cl", &[]);
    fs::write(client.root.path().join("n.h"), "").unwrap();
    client.diagnostics("a.cl", &[1]);
}

#[test]
fn a_header_that_is_opened_alone_borrows_a_unit_of_the_project() {
    let files =
        [("k/a.cl", "typedef float4 real;\n#include \"n.h\"\n"), ("k/n.h", "real f(void);\n")];
    let mut client = Client::start(&files);
    client.open("k/n.h");
    client.diagnostics("k/n.h", &[]);
    assert_eq!(places(&client.ask_at("definition", "k/n.h", (0, 0), json!({}))), ["a.cl:0:15"]);
}

#[test]
fn a_change_to_the_flags_checks_again() {
    let mut client = Client::start(&[("a.c", "int a = ONE;\nint b = TWO;\n")]);
    client.open("a.c");
    client.diagnostics("a.c", &[0, 1]);
    let root = client.root.path().to_owned();
    let entry = json!([{ "directory": root, "file": "a.c", "command": "cc -DONE=1 -c a.c" }]);
    fs::write(root.join("compile_commands.json"), entry.to_string()).unwrap();
    client.diagnostics("a.c", &[1]);
    fs::write(root.join("rcfe.toml"), "flags = [\"-DTWO=2\"]").unwrap();
    client.diagnostics("a.c", &[]);
    fs::write(root.join("rcfe.toml"), "flgs = []").unwrap();
    let message = client.diagnostics("a.c", &[0])[0]["message"].to_string();
    assert!(message.contains("not checked") && message.contains("flgs"), "{message}");
}

#[test]
fn it_answers_after_a_missing_header_and_notices_its_arrival() {
    let mut client = Client::start(&[("a.c", "#include \"gone.h\"\nint a;\nthing *b = &a;\n")]);
    client.open("a.c");
    client.diagnostics("a.c", &[0]);
    assert_eq!(places(&client.ask_at("definition", "a.c", (2, 12), json!({}))), ["a.c:1:4"]);
    fs::write(client.root.path().join("gone.h"), "typedef int thing;").unwrap();
    client.diagnostics("a.c", &[]);
    assert_eq!(places(&client.ask_at("definition", "a.c", (0, 12), json!({}))), ["gone.h:0:0"]);
}

const PROJECT: &[(&str, &str)] = &[
    ("rcfe.toml", "[[files]]\nmatch = [\"*.c\"]\nvariants = { FAST = [false, true] }\n"),
    ("list.h", "\u{feff}struct list { int len; };\nint length(struct list *l);\n"),
    ("a.c", "#include \"list.h\"\nint f(struct list *l) { return l->len + length(l); }\n"),
    (
        "b.c",
        "#include \"list.h\"\nint length(struct list *l) {\n#ifdef FAST\nl->len++;\n#elif 0\nl->len--;\n#endif\nreturn 0; }\n",
    ),
    ("c.c", "struct list { int len; };\n"),
];

#[test]
fn navigation_and_renaming_span_the_project_and_its_variants() {
    let mut client = Client::start(PROJECT);
    client.open("a.c");
    assert_eq!(places(&client.ask_at("definition", "a.c", (1, 42), json!({}))), ["b.c:1:4"]);
    assert_eq!(places(&client.ask_at("declaration", "a.c", (1, 42), json!({}))), ["list.h:1:4"]);
    for _ in 0..2 {
        let all = json!({ "context": { "includeDeclaration": true } });
        let found = places(&client.ask_at("references", "a.c", (1, 35), all));
        assert_eq!(found, ["a.c:1:34", "b.c:3:3", "list.h:0:18"]);
    }

    assert_eq!(client.ask_at("prepareRename", "a.c", (1, 35), json!({})), range(1, 34, 37));
    let edit = client.ask_at("rename", "a.c", (1, 35), json!({ "newName": "size" }));
    let one = |range| json!([{ "range": range, "newText": "size" }]);
    let expected = json!({
        client.uri("a.c"): one(range(1, 34, 37)),
        client.uri("b.c"): one(range(3, 3, 6)),
        client.uri("list.h"): one(range(0, 18, 21)),
    });
    assert_eq!(edit["changes"], expected);
    let warning = client.notification("window/showMessage", |_| true)["message"].to_string();
    assert!(warning.contains("b.c:6"), "{warning}");
    let refusal = client.ask_at("rename", "a.c", (1, 42), json!({ "newName": "l" }));
    assert!(refusal["message"].as_str().unwrap().starts_with("cannot rename: "), "{refusal}");
}

#[test]
fn it_assists_with_half_typed_code() {
    let start = "#define AT(p) (p)\ntypedef struct { float2 at; int age; } item;\n\
                 kernel void f(global item *all) {\n";
    let mut client = Client::start(&[("a.cl", start)]);
    client.open("a.cl");
    let members = vec!["at", "age"];
    for (line, expected) in [
        ("all->", &members),
        ("int a = all[0].", &members),
        ("if (min(1, all->", &members),
        ("AT(all->", &members),
        ("item i = { .", &members),
        ("AT(all)->at.", &vec!["x", "y", "xy", "s0", "s1", "lo", "hi", "even", "odd"]),
        ("float f = 1.", &vec![]),
    ] {
        for end in ["", "\nint later;\n}\n"] {
            client.change("a.cl", json!({ "text": format!("{start}{line}{end}") }));
            let found = client.ask_at("completion", "a.cl", (3, line.len() as u32), json!({}));
            assert_eq!(labels(&found), *expected, "{line}{end}");
        }
    }
    client.change("a.cl", json!({ "text": format!("{start}clamp(all->age, ") }));
    let help = client.ask_at("signatureHelp", "a.cl", (3, 16), json!({}));
    assert!(labels(&help["signatures"]).contains(&"int clamp(int, int, int)"), "{help}");
    assert_eq!(help["activeParameter"], 1);
    let hover = client.ask_at("hover", "a.cl", (3, 12), json!({}))["contents"]["value"].take();
    assert_eq!(
        hover,
        "```c\nint age\n```\n\noffset: 8 bytes  \nsize: 4 bytes  \nalignment: 4 bytes"
    );
    assert_eq!(places(&client.ask_at("definition", "a.cl", (3, 7), json!({}))), ["a.cl:2:27"]);
    let lacking = format!("{start}all[all->age\n\n}}\n");
    client.change(
        "a.cl",
        json!({ "text": lacking.replace("#define AT(p) (p)", "#include <gone.h>") }),
    );
    assert_eq!(places(&client.ask_at("definition", "a.cl", (3, 10), json!({}))), ["a.cl:1:32"]);
    client.change("a.cl", json!({ "text": format!("{start}clamp(all->age, ") }));
    let symbols = client.ask_at("documentSymbol", "a.cl", (0, 0), json!({}));
    let names = Vec::from_iter(symbols.as_array().unwrap().iter().map(|it| it["name"].clone()));
    assert_eq!(names, ["AT", "item", "item", "at", "age", "f"]);
}

#[test]
fn a_host_file_gets_its_kernels_faults_and_is_not_read_as_c() {
    let host = "# if x\nint = f'kernel void {name}() {{}}'\n\
                s = '\u{e9}' and 0\nt = '#include \"n.h\"\\nkernel void k(void) { one() }'\n";
    let mut client = Client::start(&[("a.py", host), ("n.h", "static void one(void) {}\n")]);
    client.open("a.py");
    let found = client.diagnostics("a.py", &[3, 1]);
    assert_eq!(found[1]["message"], "not checked: it is a template, whose holes the host fills");
    assert_eq!(client.ask_at("hover", "a.py", (2, 0), json!({})), Value::Null);

    client.open("n.h");
    client.ask_at("rename", "n.h", (0, 12), json!({ "newName": "two" }));
    let warning = client.notification("window/showMessage", |_| true)["message"].to_string();
    assert!(warning.contains("in host code") && warning.contains("a.py"), "{warning}");
}

#[test]
fn a_comment_stays_text_in_a_hover() {
    let mut client = Client::start(&[("a.c", "// [x](y) <b> a_b\n#define A \"```\"\n")]);
    client.open("a.c");
    let hover = client.ask_at("hover", "a.c", (1, 8), json!({}))["contents"]["value"].take();
    assert_eq!(hover, "````c\n#define A \"```\"\n````\n\n\\[x\\](y) \\<b\\> a_b");
}

#[test]
fn a_run_of_edits_is_checked_once_it_ends() {
    // Long enough that the edits are all sent well before they could all be checked.
    let mut client = Client::start(&[("a.c", &"int f(int a);\n".repeat(5000))]);
    client.open("a.c");
    let edit = |version| {
        let document = json!({ "uri": client.uri("a.c"), "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "range": range(0, 0, 0), "text": " " }] });
        framed(json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params }))
    };
    client.write(&String::from_iter((1..=100).map(edit)));
    let mut versions = Vec::new();
    while versions.last() != Some(&json!(100)) {
        versions.push(
            client.notification("textDocument/publishDiagnostics", |_| true)["version"].take(),
        );
    }
    assert!(versions.len() < 50, "{versions:?}");
}

#[test]
fn it_outlives_bad_messages_and_a_panic() {
    let mut client = Client::start(&[("a.c", "int a;")]);
    client.open("a.c");
    for (bytes, code) in [
        (framed("{ nonsense"), -32700),
        (framed("[1]"), -32600),
        (format!("no header\r\n\r\n{}", framed(r#"{"id":1,"method":5}"#)), -32600),
        ("Content-Length: 2\r\n\r\n{\"too\":\"short\"}".into(), -32700),
    ] {
        client.write(&bytes);
        assert_eq!(client.response()["error"]["code"], code, "{bytes}");
    }
    client.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    assert_eq!(client.ask("no/such", json!({}))["code"], -32601);
    assert_eq!(client.ask("textDocument/hover", json!({}))["code"], -32602);
    assert_eq!(client.ask_at("hover", "closed.c", (0, 0), json!({}))["code"], -32602);
    assert_eq!(client.ask_at("hover", "a.c", (70, 70), json!({})), Value::Null);
    assert_eq!(client.ask("rcfe/panic", Value::Null)["code"], -32603);
    assert_eq!(places(&client.ask_at("definition", "a.c", (0, 4), json!({}))), ["a.c:0:4"]);

    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}
