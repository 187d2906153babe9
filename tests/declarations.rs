//! Declarations too many or too random to keep as files: layout invariants, and large inputs.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rcfe::Options;

/// The one-line form of each diagnostic.
fn diagnostics(source: &str, flags: &[&str]) -> Vec<String> {
    let options = Options::from_args(flags.iter().copied()).unwrap();
    let report = rcfe::check_source("case.c", source, &options);
    report.diagnostics().iter().map(|diagnostic| diagnostic.short().to_string()).collect()
}

/// `first`, then `next(n)` for each n from 1 to `count`.
fn repeated(first: &str, count: usize, next: impl Fn(usize) -> String) -> String {
    (1..=count).map(next).fold(first.to_owned(), |source, line| source + &line + "\n")
}

const TARGETS: [&str; 4] =
    ["x86_64-linux-gnu", "i386-linux-gnu", "aarch64-linux-gnu", "x86_64-windows-msvc"];
const MEMBER_TYPES: [&str; 7] =
    ["char", "short", "int", "long long", "double", "long double", "void *"];

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn fields_are_aligned_and_disjoint_with_least_padding(
        target in prop::sample::select(&TARGETS[..]),
        types in prop::collection::vec(prop::sample::select(&MEMBER_TYPES[..]), 1..8),
        pack in prop::sample::select(&[1, 2, 4, 16][..]),
    ) {
        let members: String = types.iter().enumerate().map(|(n, ty)| format!("{ty} m{n};")).collect();
        let mut source = format!("#pragma pack({pack})\nstruct s {{ {members} }};\n");
        let mut end = String::from("0");
        for (n, ty) in types.iter().enumerate() {
            let offset = format!("__builtin_offsetof(struct s, m{n})");
            let align = format!("(_Alignof({ty}) < {pack} ? _Alignof({ty}) : {pack})");
            writeln!(source, "_Static_assert({offset} % {align} == 0 && {offset} - ({end}) < {align}, \"\");").unwrap();
            end = format!("{offset} + sizeof({ty})");
        }
        writeln!(source, "_Static_assert(sizeof(struct s) - ({end}) < _Alignof(struct s), \"\");").unwrap();
        prop_assert_eq!(diagnostics(&source, &[&format!("--target={target}")]), [""; 0]);
    }
}

#[test]
fn a_long_chain_of_typedefs_is_ordinary() {
    let source =
        repeated("typedef int t0;", 20_000, |n| format!("typedef t{} t{n}; t{n} v{n}[2];", n - 1));
    assert_eq!(diagnostics(&source, &[]), [""; 0]);
}

#[test]
fn a_type_deepened_by_typedefs_meets_the_nesting_limit() {
    let source = repeated("typedef int t0;", 5_000, |n| format!("typedef t{} *t{n};", n - 1));
    let found = diagnostics(&source, &[]);
    assert!(matches!(&found[..], [only] if only.contains("limit of 2048")), "{found:?}");
}

#[test]
fn function_types_that_double_at_each_level_are_compared_once() {
    let level =
        |n| format!("typedef void a{n}(a{0} *, a{0} *); typedef void b{n}(b{0} *, b{0} *);", n - 1);
    let source = repeated("typedef void a0(); typedef void b0(int);", 60, level)
        + "extern a60 *f; extern b60 *f;";
    assert_eq!(diagnostics(&source, &[]), [""; 0]);
}

#[test]
fn deeply_nested_anonymous_members_are_refused() {
    let source =
        repeated("struct s {", 500, |n| format!("int m{n}; struct {{")) + &"};".repeat(501);
    let found = diagnostics(&source, &[]);
    assert!(matches!(&found[..], [only] if only.contains("limit of 128")), "{found:?}");
}
