//! In a generated unit, broken or not, a node's span lies in its file and within its parent's.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rcfe::{Arena, Options};

use crate::tree::Invariants;

const PRELUDE: &str = "#define SAME(x) x\n#define SWAP(x, y) y - x\n#define ONE 1\n#define OPEN (a +\n\
    #define RUN(s) do { s } while (0);\nstruct Pair { int key, value[2]; };\nint twice(int, int);\n";

fn expression() -> impl Strategy<Value = String> {
    let leaves =
        vec!["a", "b", "ONE", "2.5", "'c'", "p->key", "sizeof(int)", "__LINE__", "missing"];
    prop::sample::select(leaves).prop_map(String::from).prop_recursive(4, 24, 2, |inner| {
        let forms = vec![
            "X + Y",
            "(X) * Y",
            "X ? Y : 0",
            "SAME(X) < Y",
            "SWAP(X, Y)",
            "OPEN X)",
            "twice(X, Y)",
            "!X",
            "p->value[X]",
            "(long)X",
            "(a += X)",
            "({ X; Y; })",
            "(struct Pair){X, .value[1] = Y}.key",
        ];
        (prop::sample::select(forms), inner.clone(), inner)
            .prop_map(|(form, x, y)| form.replace('X', &x).replace('Y', &y))
    })
}

fn statement() -> impl Strategy<Value = String> {
    let forms = vec![
        "X;",
        "{ int c = X, d[] = {Y}; }",
        "if (X) Y; else;",
        "for (int i = X; ; ) { Y; }",
        "RUN(X;)",
        "switch (X) { case ONE: default: Y; }",
        "return X;",
        "a = X\n Y;",
    ];
    (prop::sample::select(forms), expression(), expression())
        .prop_map(|(form, x, y)| form.replace('X', &x).replace('Y', &y))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spans_nest_and_only_errors_leave_error_types(body in prop::collection::vec(statement(), 1..4)) {
        let source = format!("{PRELUDE}int f(int a, int b, struct Pair *p) {{\n{}\n}}\n", body.join("\n"));
        let arena = Arena::new();
        let unit = rcfe::analyze(&arena, "spans.c", &source, &Options::new());
        let invariants = Invariants::of(&unit);
        prop_assert!(invariants.faults.is_empty(), "{:?}", invariants.faults);
        prop_assert!(invariants.nested > 5);
    }
}
