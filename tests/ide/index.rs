//! What the index records.

use proptest::prelude::*;
use rcfe::index::{EntityKind, FileId, Identity, Origin, Role, TokenKind};
use rcfe::{Arena, Options};

use crate::{at, at_with, folder, marked, text};

/// Each name in `«»` must lead to exactly those names.
#[track_caller]
fn assert_references(name: &str, expected: &str) {
    let source = expected.replace(['«', '»'], "");
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, name, &source, &Options::new().index(true));
    assert!(!unit.report().has_errors(), "{}", unit.report());
    let index = unit.index().unwrap();
    for (at, _) in expected.match_indices('«') {
        let offset = expected[..at].replace(['«', '»'], "").len() as u32;
        let found = index.occurrences_at(FileId::MAIN, offset).next().expect("a name");
        assert_eq!(marked(index, index.references(found.entity).map(|it| it.extent)), expected);
    }
}

#[test]
fn every_kind_of_name_leads_to_its_references() {
    for source in [
        "extern int «x»; int «x» = 1; int f(int x) { { extern int «x»; return «x»; } return x; }",
        "int «f»(void); int (*p)(void) = «f»; int «f»(void) { return («f»)() + (*«f»)(); }",
        "typedef int «T»; «T» a; const «T» b = («T»)1; int c[sizeof(«T»)]; void f(int T) { T++; }",
        "struct «s»; struct «s» { struct «s» *next; int s; }; void f(void) { struct s { int a; } s; }",
        "enum «e» { e }; enum «e» v = e;",
        "enum { «K» = 1, L = «K» }; int a[«K» + 1] = { [«K»] = «K» }; struct { int b : «K»; } s;",
        "enum { «K» = 16 }; typedef int v __attribute__((vector_size(«K»))); _Alignas(«K») int a;",
        "void f(void) { goto «a»; «a»: &&«a»; { __label__ a; goto a; a:; } } void g(void) { a:; }",
        "void f(void) { __label__ «a»; goto «a»; «a»:; }",
        "int f(«a», b) int b, «a»; { return «a»; }",
        "void «drop»(int *p); void f(void) { int a __attribute__((cleanup(«drop»))); }",
        "struct s { struct { int «n»; }; } v = { .«n» = 1 }; struct t { int n; } w = { .n = 2 };
         int a[sizeof v.«n»], b = __builtin_offsetof(struct s, «n»); typeof((&v)->«n») c;",
        "struct s { int «n»; int all[] __attribute__((counted_by(«n»))); };",
        "#define «M» 1\n#define N «M»\n#if «M» && defined «M»\n#ifdef «M»\nint a = «M» + N;\n#endif\n\
         #endif\n#undef «M»\n#define M 2\nint b = M;",
        "#define «M» 1\n#define UNUSED («M» + x##M)\n#define OWN(M) M\n",
        "#define «EMPTY»\n#define ID(x) x\n«EMPTY» int a ID(«EMPTY»);",
        "#line 70 \"other.c\"\nint «a»;\r\nint *b = &«a»;",
        "\u{feff}int «\u{e9}t\u{e9}»; int *b = &«\u{e9}t\u{e9}»;",
        "int «ab»; int *p = &«a\\\nb»;",
    ] {
        assert_references("a.c", source);
    }
}

#[test]
fn overloads_of_the_user_are_apart_and_those_of_a_builtin_together() {
    assert_references(
        "a.cl",
        "__attribute__((overloadable)) int «f»(int a); __attribute__((overloadable)) int f(float a);
         int g(void) { return «f»(1) + f(1.0f); }",
    );
    assert_references("a.cl", "float4 g(float a, float4 b) { return «sqrt»(a) + «sqrt»(b); }");
}

#[test]
fn a_name_tells_how_it_came_through_macros() {
    let source = "int $count;\n#define BODY count\n#define ID(x) x\n#define CAT(a, b) a##b\n\
                  int f(void) { return ID(count) + BODY + CAT(co, unt); }";
    let found = at("a.c", source, |index, offset| {
        let entity = index.occurrences_at(FileId::MAIN, offset).next().unwrap().entity;
        let all = index.references(entity);
        Vec::from_iter(all.map(|it| (it.origin, it.role, text(index, it.site))))
    });
    let expected = [
        (Origin::Direct, Role::Definition, "count"),
        (Origin::MacroBody, Role::Use, "BODY"),
        (Origin::MacroArgument, Role::Use, "count"),
        (Origin::Pasted, Role::Use, "CAT"),
    ];
    assert_eq!(found, expected.map(|(origin, role, site)| (origin, role, site.to_owned())));
}

#[test]
fn an_entity_has_its_first_declaration_and_its_definition() {
    for expected in [
        "int «f»(void); int f(void); int «f»(void) { return 0; } int f(void);",
        "extern int «f»; int f; int «f» = 1;",
        "extern int «f»; int «f»; int f;",
        "struct «f»; struct «f» { int a; }; struct f;",
    ] {
        at("a.c", &expected.replace(['«', '»'], ""), |index, _| {
            let (_, entity) = index.entities().find(|(_, it)| it.name == "f").unwrap();
            let ends = [entity.declaration.unwrap(), entity.definition.unwrap()];
            assert_eq!(marked(index, ends), expected);
        });
    }
}

#[test]
fn identity_holds_across_units() {
    let own = "static int own; struct node { int next; };";
    let root = folder(&[
        ("api.h", "struct opaque; struct point { int x; }; int shared(void);\n#define LIMIT 1\n"),
        ("a.c", &format!("#include \"api.h\"\n{own} struct opaque {{ int inner; }};")),
        ("sub/b.c", &format!("int shared(void);\n#include \"../api.h\"\n{own}")),
    ]);
    let identities = |file: &str| -> Vec<Identity> {
        let arena = Arena::new();
        let options = Options::new().index(true);
        let unit = rcfe::analyze_file(&arena, root.path().join(file), &options).unwrap();
        let index = unit.index().unwrap();
        index.entities().map(|(id, _)| index.identity(id)).collect()
    };
    let (one, other) = (identities("a.c"), identities("sub/b.c"));
    let shared: Vec<_> = one.iter().filter(|it| other.contains(it)).map(Identity::name).collect();
    assert_eq!(shared, ["opaque", "point", "x", "shared", "LIMIT"]);
}

#[test]
fn macros_includes_and_skipped_groups_are_recorded() {
    let options = Options::new().header("once.h", "#pragma once\n");
    let source = "#include <once.h>\n#include \"once.h\"\n#define ADD(a, ...) a + __VA_ARGS__ \n\
                  #define ONE 1\n#if 0\nno\n#if 1\n#endif\n#elif 0\nnor\n#else\nint a = ADD(ONE, 2);\n#endif\n";
    at_with(&options, "a.c", source, |index, _| {
        let includes: Vec<_> = index.includes().collect();
        let names: Vec<_> = includes.iter().map(|it| text(index, it.extent)).collect();
        assert_eq!(names, ["<once.h>", "\"once.h\""]);
        assert!(includes.iter().all(|it| it.name == "once.h" && it.file.is_some()));

        let uses = index.macro_uses().map(|it| (text(index, it.extent), index.expansion(it)));
        let expected = [("ADD(ONE, 2)", "1 + 2"), ("ONE", "1")];
        assert_eq!(Vec::from_iter(uses), expected.map(|(a, b)| (a.to_owned(), b.to_owned())));
        let add = index.macro_definition(index.macro_uses().next().unwrap().entity).unwrap();
        assert_eq!(text(index, add.body), "a + __VA_ARGS__");
        assert_eq!((add.parameters, add.is_variadic), (Some(vec!["a", "__VA_ARGS__"]), true));

        let groups = index.skipped_groups(FileId::MAIN).into_iter().map(|it| text(index, it));
        assert_eq!(Vec::from_iter(groups), ["no\n#if 1\n#endif\n", "nor\n"]);
    });
}

#[test]
fn a_group_is_skipped_only_if_every_inclusion_skips_it() {
    let header = "#ifdef SECOND\nint b;\n#endif\n#if 0\nnever\n#endif\n";
    let source = "#include <twice.h>\n#define SECOND\n#include <twice.h>\n";
    at_with(&Options::new().header("twice.h", header), "a.c", source, |index, _| {
        let groups = index.skipped_groups(index.includes().next().unwrap().file.unwrap());
        assert_eq!(Vec::from_iter(groups.into_iter().map(|it| text(index, it))), ["never\n"]);
    });
}

#[test]
fn tokens_include_plain_comments() {
    use TokenKind::*;
    at("a.c", "/* a */ char *s = \"//\" + 1'; // b", |index, _| {
        let kinds: Vec<_> = index.tokens(FileId::MAIN).map(|it| it.kind).collect();
        assert_eq!(
            kinds,
            [Comment, Word, Punctuator, Word, Punctuator, String, Punctuator, Number, Stray]
        );
    });
    at("a.c", "int a; // one \\\n two\nint b;", |index, _| {
        let comment = index.tokens(FileId::MAIN).find(|it| it.kind == Comment).unwrap();
        assert_eq!(text(index, comment.extent), "// one \\\n two");
    });
}

#[test]
fn function_types_keep_their_parameters_names() {
    let source = "typedef int compare(int left, int right); compare by_size, *chosen;
                  struct ops { void (*(*get)(int key))(int signal); }; int plain;";
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, "a.c", source, &Options::new().index(true));
    let index = unit.index().unwrap();
    let names = |name| {
        let (_, entity) = index.entities().find(|(_, it)| it.name == name).unwrap();
        let parameters = index.parameters(entity.decl?)?;
        Some(Vec::from_iter(parameters.iter().filter_map(|&it| unit.name(it))).join(" "))
    };
    for name in ["compare", "by_size", "chosen"] {
        assert_eq!(names(name).unwrap(), "left right");
    }
    assert_eq!((names("get").unwrap().as_str(), names("plain")), ("key", None));
}

#[test]
fn the_index_goes_past_a_missing_header_and_the_report_does_not() {
    let source = "#include \"gone.h\"\n#include \"too.h\"\nunknown_t a; int after;";
    let (arena, options) = (Arena::new(), Options::new().read_disk(false));
    let unit = rcfe::analyze(&arena, "a.c", source, &options.clone().index(true));
    assert_eq!(*unit.report(), rcfe::check_source("a.c", source, &options));
    let index = unit.index().unwrap();
    assert!(index.entities().any(|(_, it)| (it.name, it.kind) == ("after", EntityKind::Variable)));
    assert_eq!(index.includes().filter(|it| it.file.is_none()).count(), 2);
    assert!(rcfe::analyze(&arena, "a.c", source, &options).index().is_none());
}

const KERNEL: &str = "#define AT(p, i) (p)[(i) % N]\n#define CAT(a, b) a##b\nenum { N = 4 };
typedef struct { float4 v; union { int n; }; } item; // one
kernel void run(global item *all, int count) {
#if N
    for (int i = 0; i < count; i++) { item t = { .n = 1 }; AT(all, i).v.xy = fmax(t.v.lo, 0.5f); }
#else
    CAT(co, unt) = 0; again: if (all->n) goto again;
#endif
}\n";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(18),
        ..ProptestConfig::default()
    })]

    /// Half-typed code: any stretch of a kernel may be missing.
    #[test]
    fn every_name_is_where_the_index_says(from in 0..KERNEL.len(), length in 0..40_usize) {
        let source = format!("{}${}", &KERNEL[..from], &KERNEL[(from + length).min(KERNEL.len())..]);
        at("a.cl", &source, |index, offset| {
            for found in index.occurrences().iter().filter(|it| it.origin != Origin::Pasted) {
                assert_eq!(text(index, found.extent), index.entity(found.entity).name);
            }
            for item in index.outline(FileId::MAIN) {
                assert!(item.extent.touches(FileId::MAIN, item.name_extent.end));
            }
            assert!(index.hover(FileId::MAIN, offset).is_none_or(|it| !it.code.is_empty()));
            assert!(index.completions(FileId::MAIN, offset).iter().all(|it| !it.name.is_empty()));
            let help = index.call_help(FileId::MAIN, offset);
            assert!(help.is_none_or(|it| it.chosen < it.signatures.len()));
        });
    }
}
