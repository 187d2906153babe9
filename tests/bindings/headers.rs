//! Bindings for C headers. A program that uses them is compiled, and most are run.

use std::process::Command;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rcfe::bindings::callbacks::{EnumVariantValue, ItemInfo, ParseCallbacks};
use rcfe::bindings::{BindgenError, Builder, EnumVariation};

fn header(text: &str) -> Builder {
    Builder::default().header_contents("input.h", text)
}

fn text(builder: Builder) -> String {
    builder.generate().unwrap().to_string()
}

fn omissions(builder: Builder) -> Vec<String> {
    builder.generate().unwrap().omissions().iter().map(|it| it.message.clone()).collect()
}

/// Runs `body` as the `main` of a program that has the bindings.
fn run(builder: Builder, body: &str) {
    let source = format!("{}\nuse std::os::raw::*;\nfn main() {{ {body} }}", text(builder));
    let (folder, messages) =
        crate::rustc(&source, &["-Dwarnings", "-Aunused", "-Anonstandard-style"]);
    assert_eq!(messages, "", "{source}");
    let output = Command::new(folder.path().join("bindings")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn names_and_types_are_bindgens() {
    let source = "
        #include <stddef.h>
        #include <stdint.h>
        struct forward;
        typedef struct { int type; uint8_t bytes[2]; size_t count; } plain, *handle;
        struct outer {
            struct inner { int depth; } first;
            enum { NEAR } distance;
            union { int whole; float real; };
            const struct forward *next;
            short tail[];
        };
        typedef enum { RED, BLUE = -1 } color;
        enum { LOOSE = 2 };
        typedef int compare(const void *, const void *);
        void qsort(void *base, size_t count, size_t size, compare order);
        size_t strlen(const char text[]);
        struct gap { int : 32; };
        #define TENTH (-0.1f)
        #define THIRD (1.0f / 3)
        static const int five = 5;";
    let body = "
        let _ = plain { type_: 1, bytes: [0_u8; 2], count: 0_usize };
        let _: handle = std::ptr::null_mut::<plain>();
        let outer = outer {
            first: outer_inner { depth: 1 },
            __bindgen_anon_1: outer__bindgen_ty_1 { whole: 0 },
            distance: outer_NEAR,
            next: std::ptr::null::<forward>(),
            tail: __IncompleteArrayField::<c_short>::new(),
        };
        let _: (c_int, c_uint, c_int) = (color_BLUE, LOOSE, five);
        let _: (outer__bindgen_ty_2, c_ulong) = (outer_NEAR, unsafe { strlen(c\"\".as_ptr()) });
        let _ = gap { _bitfield_1: gap::new_bitfield_1() };
        assert_eq!((TENTH, THIRD), (-0.1, f64::from(1.0_f32 / 3.0)));
        unsafe extern \"C\" fn order(a: *const c_void, b: *const c_void) -> c_int {
            unsafe { *a.cast::<c_int>() - *b.cast::<c_int>() }
        }
        let mut values = [3, 1, 2];
        unsafe { qsort(values.as_mut_ptr().cast(), 3, 4, Some(order)) };
        assert_eq!((values, unsafe { strlen(c\"four\".as_ptr()) }), ([1, 2, 3], 4));";
    run(header(source), body);
}

#[test]
fn macros_have_the_values_that_c_gives_them() {
    let source = r#"
        typedef unsigned short port;
        enum { SAME = 1, LIMIT = 9 };
        #define SAME SAME
        #define LIMIT (LIMIT - 1)
        #define TWICE(x) (2 * (x))
        #define SIZE TWICE(sizeof(port))
        #define HTTP ((port)80)
        #define ALL (~0ULL)
        #define DOWN (-2)
        #define TOP (1 << 31)
        #define LETTER 'a'
        #define RATIO 0.5f
        #define NAME "a\"b"
        #define FAILED ((void *)-1)
        #define NOTHING ((void (*)(void))0)"#;
    let body = r#"
        assert_eq!((SAME, LIMIT, SIZE, HTTP, ALL), (1_u32, 8_u32, 4_u32, 80_u16, u64::MAX));
        assert_eq!((DOWN, TOP, LETTER, RATIO, NAME), (-2_i32, 1_u32 << 31, b'a', 0.5_f64, b"a\"b\0"));
        assert!(FAILED as isize == -1 && NOTHING.is_none());"#;
    run(header(source), body);
}

#[test]
fn bit_fields_keep_their_neighbours() {
    let source = "
        enum mode { OFF, ON };
        struct __attribute__((packed)) lamp { char id; int low : 3; _Bool lit : 1; int : 2; enum mode mode : 2; long long wide : 60; };
        union word { unsigned low : 4; unsigned whole; };
        enum { val, index };";
    let body = "
        let mut lamp = lamp { id: 7, _bitfield_1: lamp::new_bitfield_1(-4, true, mode::ON, -5) };
        lamp.set_wide(-1 << 58);
        assert_eq!((lamp.id, lamp.low(), lamp.lit(), lamp.mode(), lamp.wide()), (7, -4, true, mode::ON, -1 << 58));
        let mut word = word { whole: 0 };
        unsafe { word::set_low_raw(&mut word, 0xff) };
        assert_eq!((word.low(), unsafe { word.whole }.count_ones()), (15, 4));";
    run(header(source).rustified_enum("mode"), body);
}

#[test]
fn what_rust_cannot_express_is_left_out_alone() {
    let source = "
        struct ledger { long double balance; };
        struct spread { float a, b __attribute__((aligned(8))); };
        struct hooks { long double (*round)(long double); int count; };
        long double precise(void);
        void by_value(struct ledger), apart(struct spread), by_address(struct ledger *);
        extern _Thread_local int status;
        static inline int helper(void) { return 0; }";
    let builder = || header(source).clang_arg("--target=x86_64-linux-gnu");
    let messages = omissions(builder());
    let subjects =
        ["`long double (long double)`", "`precise`", "`by_value`", "`apart`", "`status`"];
    assert_eq!(messages.len(), subjects.len(), "{messages:?}");
    let text = text(builder());
    for (message, subject) in messages.iter().zip(subjects) {
        assert!(message.contains(subject) && text.contains(&format!("// {message}")), "{message}");
    }
    assert!(text.contains("pub fn by_address") && text.contains("// `helper` is left out"));
}

#[test]
fn symbols_and_conventions_are_kept() {
    let source = r#"
        int __attribute__((stdcall)) call(int);
        int match(const char *, ...), renamed(void) __asm__("x\"y");
        extern const char *const names[];"#;
    let text = text(header(source).clang_arg("--target=i386-linux-gnu").use_core());
    for part in [
        "unsafe extern \"stdcall\" {\n    pub fn call(arg1: ::core::ffi::c_int)",
        "#[link_name = \"match\"]\n    pub fn match_(arg1: *const ::core::ffi::c_char, ...)",
        r#"#[link_name = "\u{1}x\"y"]"#,
        "pub static names: [*const ::core::ffi::c_char; 0];",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn patterns_choose_items_and_the_types_that_they_name() {
    let source = "
        struct point { int x; }; struct line { struct point *ends; }; struct unused { int x; };
        struct secret { double a[3]; }; struct theirs { int x; }; union both { struct theirs t; };
        enum { FLAG_A = 1 }; enum { OTHER };
        #define FLAG_B 2
        void draw_line(struct line, struct secret *, union both *), draw_old(void), redraw_all(void);";
    let builder = header(source)
        .allowlist_function("draw_.*")
        .allowlist_var("FLAG_.")
        .blocklist_function("draw_old");
    let builder = builder
        .opaque_type("secret")
        .blocklist_type("theirs")
        .raw_line("#[repr(C)] pub struct theirs(i32);");
    let text = text(builder.clone());
    assert!(
        !["unused", "OTHER", "draw_old", "redraw_all", "pub a:"].iter().any(|it| text.contains(it)),
        "{text}"
    );
    run(
        builder,
        "assert_eq!((point { x: 1 }.x, size_of::<secret>(), FLAG_A | FLAG_B), (1, 24, 3));",
    );
    let error = header("").allowlist_type("(").generate().unwrap_err();
    assert!(matches!(error, BindgenError::Usage(_)));
    assert!(matches!(header("int x = y;").generate(), Err(BindgenError::Rejected(_))));
}

#[derive(Debug)]
struct WithoutPrefix;

impl ParseCallbacks for WithoutPrefix {
    fn item_name(&self, item: ItemInfo<'_>) -> Option<String> {
        item.name.strip_prefix("str").map(String::from)
    }

    fn enum_variant_name(
        &self,
        _: Option<&str>,
        name: &str,
        _: EnumVariantValue,
    ) -> Option<String> {
        name.strip_prefix("E_").map(String::from)
    }
}

#[test]
fn enum_styles_derives_and_callbacks_apply() {
    let source = "
        enum a { E_ONE = 1, E_ALIAS = 1 }; typedef enum b { E_X = 1, E_Y } b_t; enum c { E_C }; enum d { E_D };
        struct key { enum c kind; enum d other; char name[40]; };
        struct real { struct key key; float value; };
        struct never_zero { enum a kind; };
        __SIZE_TYPE__ strlen(const char *);";
    let builder = header(source).rustified_enum("a").bitfield_enum("b").newtype_global_enum("c");
    let builder = builder
        .default_enum_style(EnumVariation::ModuleConsts)
        .parse_callbacks(Box::new(WithoutPrefix));
    let builder = builder.derive_default(true).derive_hash(true).derive_ord(true);
    assert!(!text(builder.clone()).contains("Default for never_zero"));
    let body = "
        assert_eq!((a::ALIAS, b::X | b_t(2), c_C, d::D), (a::ONE, b(3), c(0), 0));
        let _ = (std::collections::HashSet::from([key::default()]), key::default().max(key::default()));
        assert!(real::default() <= real::default() && unsafe { len(c\"ab\".as_ptr()) } == 2);";
    run(builder, body);
}

#[test]
fn comments_stay_text() {
    let source = "
        /** Plain words. */ int first;
        /// \"]; compile_error!(\"x\"); \u{202e}
        /// ````
        ///     panic!()
        struct second { int field; /**< <script> */ };";
    let text = text(header(source));
    assert!(
        text.contains("#[doc = \"Plain words.\"]") && text.contains("\"```text\\n<script>\\n```\""),
        "{text}"
    );
    assert!(text.contains("\"`````text\\n") && !text.contains('\u{202e}'), "{text}");
    run(header(source), "");
}

/// A record called `R{index}`, which may hold the earlier ones.
fn record(index: usize) -> impl Strategy<Value = String> {
    let plain = [
        "char",
        "short",
        "int",
        "long long",
        "double",
        "long double",
        "void *",
        "wide",
        "_Complex float",
    ];
    let earlier = (index.saturating_sub(4)..index).map(|it| format!("R{it}"));
    let types = Vec::from_iter(plain.map(String::from).into_iter().chain(earlier));
    let whole = (prop::sample::select(types), prop::sample::select(vec!["", "", "[2]", "[0]"]));
    let bits = (prop::sample::select(vec!["char", "unsigned", "long long"]), 1..8);
    let declarator = prop_oneof![
        3 => whole.prop_map(|(ty, size)| format!("{ty} @{size}")),
        1 => bits.prop_map(|(ty, width)| format!("{ty} @ : {width}")),
    ];
    let attribute = || {
        prop::sample::select(vec![
            "",
            "",
            "",
            "",
            "packed",
            "aligned(2)",
            "aligned(32)",
            "packed, aligned(4)",
        ])
    };
    let fields = prop::collection::vec((declarator, attribute()), 0..5);
    let keyword = prop::sample::select(vec!["struct", "struct", "union"]);
    (keyword, attribute(), fields, prop::sample::select(vec!["", "", "", "1", "2", "8"])).prop_map(
        move |(keyword, attribute, fields, packing)| {
            let field = |(n, (declarator, attribute)): (_, (String, _))| {
                format!("{} __attribute__(({attribute}));", declarator.replace('@', &format!("f{n}")))
            };
            let fields: String = fields.into_iter().enumerate().map(field).collect();
            format!("#pragma pack({packing})\ntypedef {keyword} __attribute__(({attribute})) {{ {fields} }} R{index};\n")
        },
    )
}

#[test]
fn random_layouts_are_reproduced() {
    let records = Vec::from_iter((0..200).map(record));
    let records = records.new_tree(&mut TestRunner::deterministic()).unwrap().current().concat();
    let source = format!("typedef float wide __attribute__((vector_size(16)));\n{records}");
    let text = text(header(&source).derive_default(true).derive_eq(true).no_copy("R.*7"));
    assert!(
        text.contains("size_of::<R199>()")
            && text.contains("__packed")
            && text.contains("Unaligned<")
    );
    let (_, messages) = crate::rustc(&text, &["--crate-type=lib", "--emit=metadata", "-Awarnings"]);
    assert_eq!(messages, "");
}
