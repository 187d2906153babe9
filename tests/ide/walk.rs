//! What a walk reaches, and what a node says of its source and its callee.

use rcfe::ast::{Decl, DeclId, Expr, ExprKind, Flow, Visitor};
use rcfe::{Arena, Options, Unit};

struct Collector<'u, 'a, F> {
    unit: &'u Unit<'a>,
    describe: F,
    /// The name of the last declaration that was entered.
    owner: &'a str,
    found: Vec<String>,
}

impl<'a, F: Fn(&Unit<'a>, &Expr<'a>, &str) -> Option<String>> Visitor<'a> for Collector<'_, 'a, F> {
    fn enter_decl(&mut self, id: DeclId, _: &Decl<'a>) -> Flow {
        self.owner = self.unit.name(id).unwrap_or("");
        Flow::Descend
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        self.found.extend((self.describe)(self.unit, expr, self.owner));
        Flow::Descend
    }
}

fn collect(
    source: &str,
    describe: impl for<'a> Fn(&Unit<'a>, &Expr<'a>, &str) -> Option<String>,
) -> String {
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, "a.c", source, &Options::new());
    assert!(!unit.report().has_errors(), "{}", unit.report());
    let mut collector = Collector { unit: &unit, describe, owner: "", found: Vec::new() };
    unit.walk(&mut collector);
    collector.found.join(" | ")
}

/// Each name that is used, after that of the declaration that the walk was in.
fn uses(source: &str) -> String {
    let source = format!("enum {{ N = 4, K = 1 }}; struct {{ int len; }} g; {source}");
    collect(&source, |unit, expr, owner| match expr.kind {
        ExprKind::DeclRef(id) | ExprKind::Member { field: id, .. } => {
            Some(format!("{owner}:{}", unit.name(id)?))
        }
        _ => None,
    })
}

#[test]
fn the_walk_reaches_expressions_in_types_and_designators_once() {
    for (source, expected) in [
        ("int a[N], b[K][N];", "a:N | b:K | b:N"),
        ("char a[sizeof g.len];", "a:len | a:g"),
        ("typeof(g.len) a, b;", "a:len | a:g"),
        ("int a[] = { [K] = N, [N ... N] = 0 };", "a:K | a:N | a:N | a:N"),
        ("struct { int m[N]; } a = { .m[K] = 1 };", "m:N | a:K"),
        ("typedef int t[N]; t a; void f(int p[K], int (*q)(int r[N]));", "t:N | p:K | q:N"),
        (
            "int a = sizeof(int[N]), b; void *c = (int (*)[K])0, *d = (int[N]){0};",
            "a:N | c:K | d:N",
        ),
        ("int a[sizeof(char[N]) + (int)K];", "a:N | a:K"),
        ("int a = _Generic(0, int(*)[N]: 0, default: 1); _BitInt(N) b;", "a:N | b:N"),
        ("typedef int v __attribute__((vector_size(N * 4)));", "v:N"),
        (
            "void f(int n, int p[n]) { int a[n][N]; sizeof(int[n][K]); }",
            "p:n | a:n | a:N | a:n | a:K",
        ),
        ("\n#define TWO(x) int a[x], b[x + K];\nTWO(N)", "a:N | b:N | b:K"),
    ] {
        assert_eq!(uses(source), expected, "{source}");
    }
}

#[test]
fn the_source_of_a_macros_argument_is_that_argument() {
    let macros =
        "#define ID(x) x\n#define ADD(x, y) x + y\n#define NEXT(x) ID(x + 1)\n#define N 2\n";
    let sums = |expression| {
        collect(&format!("{macros}int f(int a) {{ return {expression}; }}"), |unit, expr, _| {
            let source = String::from_utf8_lossy(unit.source(expr.span)?).into_owned();
            matches!(expr.kind, ExprKind::Binary { .. }).then_some(source)
        })
    };
    assert_eq!(sums("ID(a * N)"), "a * N");
    assert_eq!(sums("ID(ID(a * 2))"), "a * 2");
    assert_eq!(sums("ADD(a * 2, N * a)"), "ADD(a * 2, N * a) | a * 2 | N * a");
    assert_eq!(sums("NEXT(a * 2)"), "NEXT(a * 2) | a * 2");
    assert_eq!(sums("ID(a) * ID(3)"), "ID(a) * ID(3)");
}

#[test]
fn a_direct_callee_is_a_function() {
    let source = "int f(void), (*p)(void);
        int g(int (*q)(void)) { return f() + (*f)() + (**&f)() + p() + (*p)() + q(); }";
    let callees = collect(source, |unit, expr, _| match &expr.kind {
        ExprKind::Call(call) => {
            Some(call.direct_callee().and_then(|it| unit.name(it)).unwrap_or("-").into())
        }
        _ => None,
    });
    assert_eq!(callees, "f | f | f | - | - | -");
}
