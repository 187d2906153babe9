//! Reflection, and Rust bindings that `rustc` must accept. Their own assertions hold each layout.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rcfe::Options;
use rcfe::reflect::{HostBindings, Reflection};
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
    let text = reflect(name, source).to_rust().unwrap() + user;
    crate::rustc(&text, &["--crate-type=lib", "--emit=metadata", "-Dwarnings", "-Funsafe-code"]).1
}

const WIND: &str = "
    typedef struct { uint station; float3 wind; } Reading;
    enum mode { CALM, GALE = 8 };
    kernel void inner(void) { local int counts[4], unused[9]; counts[0] = 1; }
    kernel __attribute__((reqd_work_group_size(8, 4, 1)))
    void speeds(global const Reading *in, local float *scratch, write_only image2d_t out, uchar3 tint) {
        local float3 tile[8];
        tile[0] = 0;
    }
    void helper(void) { inner(); }
    kernel void outer(void) { local char flag; flag = 1; inner(); helper(); }";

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
        #define PAIR (1, 2)
        #define TWO_WORDS 1 2
        #define STRING(x) #x
        #define EXPANDED(x) STRING(x)
        #define HERE __FILE__ ":" EXPANDED(__LINE__)
        #define TODAY __DATE__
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
fn what_rust_cannot_represent_costs_that_field_alone() {
    let source = "struct s { char tag; int low : 3, : 2, high : 9; long double x; float y; };";
    let user = "const _: () = {
        let mut value = s::ZERO;
        value.set_high(-200);
        value.set_low(3);
        assert!(value.high() == -200 && value.low() == 3 && value.tag == 0 && value.x.len() == 16);
    };";
    assert_eq!(rustc_errors("a.h", source, user), "");
    let omissions = reflect("a.h", source).omissions().to_vec();
    assert!(matches!(&omissions[..], [only] if only.message.contains("`x` of `s`")));
}

#[test]
fn json_has_every_digit() {
    let source = "#define MASK ((unsigned __int128)-1)\n#define TENTH 0.1L\n#define HUGE 1e4000L";
    let json = reflect("a.h", source).to_json();
    assert!(json.contains(&format!("\"value\": {}\n", u128::MAX)), "{json}");
    assert!(json.contains("\"value\": 0.1000000000000000000013"), "{json}");
    assert!(json.contains("\"value\": \"9.99999999999999999996"), "{json}");
}

#[test]
fn long_macros_and_chains_in_either_order_have_their_values() {
    let link = |n: usize| format!("#define C{} (C{n} + 1u)\n#define A{0} A{n}\n", n + 1);
    let source = format!(
        "#define TOTAL (1{})\n{}#define C0 -1\n#define A0 7\n#define STRING(x) #x\n\
        #define EXPANDED(x) STRING(x)\n#define SIZE sizeof(EXPANDED(C100))\n",
        " + 1".repeat(20_000),
        String::from_iter((0..5_000).rev().map(link)),
    );
    let reflection = reflect("a.h", &source);
    let value = |name| reflection.constants.iter().find(|it| it.name == name).map(|it| &it.value);
    for (name, wanted) in [("TOTAL", 20_001), ("C5000", 4_999), ("A5000", 7), ("SIZE", 703)] {
        assert_eq!(value(name), Some(&rcfe::Value::Integer(wanted)), "{name}");
    }
}

#[test]
fn a_macro_beyond_the_limits_is_named_and_costs_no_other() {
    let doubling = (0..40).map(|n| format!("#define D{} D{n} + D{n}\n", n + 1));
    let source = format!("#define D0 1\n{}#define WIDTH (D1 * 2)", String::from_iter(doubling));
    let mut limits = rcfe::Limits::default();
    limits.tokens = 10_000;
    let reflection = rcfe::reflect("a.h", source, &Options::new().limits(limits)).unwrap();
    assert_eq!(reflection.constants.last().unwrap().value, rcfe::Value::Integer(3));
    assert!(reflection.omissions().last().unwrap().message.starts_with("`D40` is left out"));
}

#[test]
fn devices_share_bindings_only_if_their_layouts_agree() {
    let reflect = |source| rcfe::reflect("a.cl", source, &Options::new().portable()).unwrap();
    let conflict = reflect("struct s { size_t count; };").to_rust().unwrap_err().to_string();
    assert!(conflict.contains("`s`") && conflict.contains("`cl12-minimal`"), "{conflict}");
    let agreed =
        reflect("#define WORD sizeof(size_t)\n#define N 2\nkernel void k(global int *p) {}");
    assert!(agreed.to_rust().unwrap().contains("pub const N"));
    assert!(agreed.constants.len() == 1 && agreed.omissions()[0].message.contains("`WORD`"));
}

#[test]
fn files_share_the_types_that_they_have_alike() {
    let file = |name: &str, own: &str| {
        let source = format!(
            "typedef struct {{ float3 place; }} Body; typedef struct {{ {own} step; }} Settings;
            enum {{ SIZE = sizeof({own}) }}; kernel void {name}(global Body *bodies, Settings s) {{}}"
        );
        reflect(&format!("{name}.cl"), &source)
    };
    let files = [file("push", "float"), file("draw", "long")];
    let user =
        "pub fn both(bodies: cl::Buffer<Body>) -> (push::kernels::push, draw::kernels::draw) {
        const _: () = assert!(push::SIZE == 4 && draw::SIZE == 8);
        let first = push::kernels::push { bodies, s: push::Settings { step: 0.5 } };
        (first, draw::kernels::draw { bodies, s: draw::Settings { step: 1 } })
    }";
    let text = HostBindings::new(&files).unwrap().to_rust() + user;
    assert_eq!(crate::rustc(&text, &["--crate-type=lib", "--emit=metadata", "-Dwarnings"]).1, "");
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
