//! Reflection, and Rust bindings that `rustc` must accept. Their own assertions hold each layout.

use std::fs;
use std::process::Command;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rcfe::Options;
use rcfe::reflect::Reflection;
use serde_json::{Value, json};

fn reflect(name: &str, source: &str) -> Reflection {
    let options = Options::from_args(["-DFROM_FLAG=7", "--target=x86_64-linux-gnu"]).unwrap();
    rcfe::reflect(name, source, &options).unwrap_or_else(|report| panic!("{report}"))
}

fn describe(name: &str, source: &str) -> Value {
    reflect(name, source).to_json().parse().unwrap()
}

/// Type-checks the bindings of `source` and `user`'s code, and returns the errors.
fn rustc_errors(name: &str, source: &str, user: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bindings.rs");
    fs::write(&path, reflect(name, source).to_rust().unwrap() + user).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "-Dwarnings",
        "-Funsafe-code",
    ]);
    let output = rustc.arg("--out-dir").arg(folder.path()).arg(path).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

const WIND: &str = "
    typedef struct { uint station; float3 wind; } Reading;
    enum mode { CALM, GALE = 8 };
    kernel void inner(void) { local int counts[4]; }
    kernel __attribute__((reqd_work_group_size(8, 4, 1)))
    void speeds(global const Reading *in, local float *scratch, write_only image2d_t out, uchar3 tint) {
        local float3 tile[8];
    }
    kernel void outer(void) { local char flag; inner(); inner(); }";

#[test]
fn kernels_records_and_enums_are_described() {
    let description = describe("wind.cl", WIND);
    let parameter = |name, ty, space, access, size| json!({"name": name, "type": ty, "address_space": space, "access": access, "size": size, "align": size});
    let speeds = json!({
        "name": "speeds",
        "parameters": [
            parameter("in", "global const Reading *", "global", "none", 8),
            parameter("scratch", "local float *", "local", "none", 8),
            parameter("out", "write_only image2d_t", "global", "write_only", 8),
            parameter("tint", "uchar3", "private", "none", 4),
        ],
        "reqd_work_group_size": [8, 4, 1],
        "local_memory_bytes": 128,
    });
    assert_eq!((&description["version"], &description["kernels"][1]), (&json!(1), &speeds));
    assert_eq!(description["kernels"][2]["local_memory_bytes"], 17);
    let fields = json!([
        {"name": "station", "type": "uint", "offset": 0, "size": 4},
        {"name": "wind", "type": "float3", "offset": 16, "size": 16},
    ]);
    let reading =
        json!({"name": "Reading", "is_union": false, "size": 32, "align": 16, "fields": fields});
    assert_eq!(description["records"], json!([reading]));
    assert_eq!(description["enums"][0]["enumerators"][1]["value"], 8);
}

#[test]
fn constants_are_the_users_macros_that_evaluate() {
    let source = r#"
        #include <stdint.h>
        typedef short pair[2];
        enum { THREE = 3 };
        extern int variable;
        #define GUARD
        #define OPEN (
        #define CALL TWICE(
        #define BLOCK { } }
        #define LIST 1, 2
        #define TYPE unsigned int
        #define VARIABLE variable
        #define UNDECLARED nothing
        #define BY_ZERO (1 / 0)
        #define GONE 1
        #undef GONE
        #define TWICE(x) (2 * (x))
        #define SIZE TWICE(sizeof(pair) + THREE)
        #define MASK ((uint8_t)-1)
        #define LARGEST UINT64_MAX
        #define RATIO -0.5f
        #define TEXT "a\"b" "\n""#;
    let constants = json!([
        {"name": "FROM_FLAG", "type": "int", "value": 7},
        {"name": "SIZE", "type": "unsigned long", "value": 14},
        {"name": "MASK", "type": "uint8_t", "value": 255},
        {"name": "LARGEST", "type": "unsigned long", "value": u64::MAX},
        {"name": "RATIO", "type": "float", "value": -0.5},
        {"name": "TEXT", "type": "char[5]", "value": "a\"b\n"},
    ]);
    assert_eq!(describe("a.h", source)["constants"], constants);
}

#[test]
fn a_wrong_argument_list_does_not_compile() {
    let call = |fields: &str| {
        let user = format!(
            "pub fn call(readings: cl::Buffer<Reading>, out: cl::Image) -> kernels::speeds {{
                kernels::speeds {{ scratch: cl::Local::elements(8), out, {fields} }}
            }}"
        );
        rustc_errors("wind.cl", WIND, &user)
    };
    assert_eq!(call("r#in: readings, tint: cl::uchar3([1, 2, 3])"), "");
    assert!(call("r#in: readings").contains("missing field `tint`"));
    assert!(call("r#in: readings, tint: 1_u32").contains("mismatched types"));
}

#[test]
fn awkward_names_and_strings_stay_what_they_are() {
    let source = r#"
        struct type { int self, self_, fn, _, a$b, é, _padding0; struct { int x; }; union { char u; } v; };
        struct u32 { struct type *next; int tail[]; };
        struct Option { struct u32 *p; _Bool flag; _Complex float z; };
        typedef enum { None, Some } Result;
        typedef struct { Result r; } Default, cl;
        typedef struct Option kernels;
        struct Default { int other; };
        enum { RED, formatter };
        #define RED RED
        #define match 1
        #define QUOTED "\"; compile_error!(\"\\\n"
        #define LATIN "caf\xe9"
        #define HUGE (1.0 / 0.0)
    "#;
    let user = r#"
        const _: () = assert!(r#match == 1 && RED == 0 && LATIN.len() == 4 && HUGE.is_infinite());
        const _: () = assert!(QUOTED.len() == 21 && r#type::ZERO.r#fn == 0);
    "#;
    assert_eq!(rustc_errors("a.h", source, user), "");
}

#[test]
fn what_rust_cannot_represent_is_named() {
    let error = |source| reflect("a.h", source).to_rust().unwrap_err().to_string();
    assert!(error("struct s { int flag : 1; };").contains("`flag` of `s` is a bit-field"));
    assert!(
        error("struct s { long double x; };").contains("`x` of `s` has the type `long double`")
    );
}

/// A record called `R{index}`, which may hold the earlier ones.
fn record(index: usize) -> impl Strategy<Value = String> {
    let plain = ["char", "short", "int", "long", "double", "uchar3", "float3", "short2", "long16"];
    let types = plain
        .map(String::from)
        .into_iter()
        .chain((index.saturating_sub(4)..index).map(|it| format!("R{it}")));
    let attribute = || {
        let choices = ["", "", "", "", "packed", "aligned(2)", "aligned(32)", "packed, aligned(4)"];
        prop::sample::select(choices.to_vec())
    };
    let field = (
        prop::sample::select(Vec::from_iter(types)),
        prop::sample::select(vec!["", "", "", "[2]"]),
        attribute(),
    );
    let fields = prop::collection::vec(field, 1..4);
    let keyword = prop::sample::select(vec!["struct", "struct", "union"]);
    (keyword, attribute(), fields, prop::sample::select(vec!["", "", "", "1", "2", "8"])).prop_map(
        move |(keyword, attribute, fields, packing)| {
            let field = |(n, (ty, size, attribute))| format!("{ty} f{n}{size} __attribute__(({attribute}));");
            let fields: String = fields.into_iter().enumerate().map(field).collect();
            format!("#pragma pack({packing})\ntypedef {keyword} __attribute__(({attribute})) {{ {fields} }} R{index};\n")
        },
    )
}

#[test]
fn random_layouts_are_reproduced() {
    let records = Vec::from_iter((0..150).map(record));
    let source = records.new_tree(&mut TestRunner::deterministic()).unwrap().current().concat();
    assert_eq!(reflect("a.cl", &source).records.len(), 150);
    assert_eq!(rustc_errors("a.cl", &source, ""), "", "{source}");
}
