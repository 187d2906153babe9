//! In any unit, broken or not, a node's span lies in its file and within its parent's.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rcfe::ast::{Decl, DeclId, Expr, ExprKind, Flow, Node, Span, Stmt, Visitor};
use rcfe::{Arena, Options, Unit};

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

struct Nesting<'u, 'a> {
    unit: &'u Unit<'a>,
    /// The text of the innermost open node that has any.
    open: Vec<Option<&'a [u8]>>,
    checked: usize,
}

impl<'a> Nesting<'_, 'a> {
    fn enter(&mut self, span: Span) -> Flow {
        let outer = self.open.last().copied().flatten();
        let text = self.unit.source(span);
        assert!(text.is_some() || span.first.is_none(), "a span is reversed or out of range");
        if let (Some(outer), Some(inner)) = (outer, text) {
            let (around, within) = (outer.as_ptr_range(), inner.as_ptr_range());
            let nests = around.start <= within.start && within.end <= around.end;
            assert!(nests, "`{}` is outside `{}`", inner.escape_ascii(), outer.escape_ascii());
            self.checked += 1;
        }
        self.open.push(text.or(outer));
        Flow::Descend
    }
}

impl<'a> Visitor<'a> for Nesting<'_, 'a> {
    fn enter_decl(&mut self, _: DeclId, decl: &Decl<'a>) -> Flow {
        if decl.is_implicit { Flow::Skip } else { self.enter(decl.span) }
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        self.enter(stmt.span)
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        let is_untyped = expr.ty.is_error() || matches!(expr.kind, ExprKind::Recovery(_));
        assert!(!is_untyped || self.unit.report().has_errors(), "an error type without an error");
        self.enter(expr.span)
    }

    fn enter_attribute(&mut self, _: &'a rcfe::ast::Attribute<'a>) -> Flow {
        Flow::Skip
    }

    fn leave(&mut self, _: Node<'a>) {
        self.open.pop();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn spans_nest_and_only_errors_leave_error_types(body in prop::collection::vec(statement(), 1..4)) {
        let source = format!("{PRELUDE}int f(int a, int b, struct Pair *p) {{\n{}\n}}\n", body.join("\n"));
        let arena = Arena::new();
        let unit = rcfe::analyze(&arena, "spans.c", &source, &Options::new());
        let mut nesting = Nesting { unit: &unit, open: Vec::new(), checked: 0 };
        unit.walk(&mut nesting);
        prop_assert!(nesting.checked > 5);
    }
}
