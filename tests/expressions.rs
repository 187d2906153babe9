//! The implicit conversions in the typed tree, and expressions of great length.

use rcfe::ast::{Expr, ExprKind, Flow, Visitor};
use rcfe::{Arena, Options};

/// The kinds of the casts in a tree, outermost and leftmost first.
#[derive(Default)]
struct Casts(Vec<&'static str>);

impl<'a> Visitor<'a> for Casts {
    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        if let ExprKind::Cast { kind, .. } | ExprKind::ImplicitCast { kind, .. } = expr.kind {
            self.0.push(kind.schema_name());
        }
        Flow::Descend
    }
}

/// Checks the casts of each expression, other than those that only read an object.
fn assert_casts(file: &str, flag: &str, declarations: &str, cases: &[(&str, &str)]) {
    let options = Options::from_args([flag, "-w"]).unwrap();
    for (expression, expected) in cases {
        let source = format!("{declarations} {{ {expression}; }}");
        let arena = Arena::new();
        let unit = rcfe::analyze(&arena, file, source.as_str(), &options);
        assert!(!unit.report().has_errors(), "{}", unit.report());
        let mut casts = Casts::default();
        unit.walk(&mut casts);
        casts.0.retain(|&kind| kind != "LValueToRValue");
        assert_eq!(casts.0.join(" "), *expected, "in `{expression}`");
    }
}

#[test]
fn c_operands_get_clangs_casts() {
    let declarations = "struct { unsigned narrow : 3; } bits; int print(int, ...);
        void f(char c, long l, float x, _Complex float z, _Atomic int shared, int *p, const int *q, void *v)";
    let cases = [
        ("c + l", "IntegralCast"),
        ("c + x", "IntegralToFloating IntegralCast"),
        ("-bits.narrow", "IntegralCast"),
        ("c += 1", ""),
        ("x += 1", "IntegralToFloating"),
        ("z + 1", "IntegralToFloating"),
        ("z = 1", "FloatingRealToComplex IntegralToFloating"),
        ("l = z", "FloatingToIntegral FloatingComplexToReal"),
        ("shared = c", "NonAtomicToAtomic IntegralCast"),
        ("shared + l", "IntegralCast AtomicToNonAtomic"),
        ("q = p", "NoOp"),
        ("p = v", "BitCast"),
        ("p = (void *)0", "NullToPointer NullToPointer"),
        ("p == q", "BitCast"),
        ("l ? p : q", "BitCast"),
        ("l ? v : q", "NoOp BitCast"),
        (
            "print(1, c, x, \"\")",
            "FunctionToPointerDecay IntegralCast FloatingCast ArrayToPointerDecay",
        ),
    ];
    assert_casts("casts.c", "-std=gnu17", declarations, &cases);
}

#[test]
fn opencl_operands_get_clangs_casts() {
    let declarations = "void sample(sampler_t), await(event_t);
        void f(float4 v, int4 i, bool b, global int *g, int *any)";
    let cases = [
        ("v * 2", "VectorSplat IntegralToFloating"),
        ("i << b", "VectorSplat IntegralCast"),
        ("(int4)b", "VectorSplat BooleanToSignedIntegral"),
        ("(int4)(b)", "VectorSplat IntegralCast"),
        ("(float4)(v.xy, 1, 2.0f).x", "IntegralToFloating"),
        ("i ? 1 : 2.0f", "VectorSplat IntegralToFloating VectorSplat"),
        ("any = g", "AddressSpaceConversion"),
        ("sample(16)", "FunctionToPointerDecay IntToOCLSampler"),
        ("await(0)", "FunctionToPointerDecay ZeroToOCLOpaqueType"),
    ];
    assert_casts("casts.cl", "-cl-std=CL2.0", declarations, &cases);
}

#[test]
fn a_long_chain_of_operators_is_checked_to_its_end() {
    for operator in ["+", "&&", ","] {
        let terms = format!("n {operator} ").repeat(50_000);
        let source = format!("int f(short n) {{ return {terms}\nmissing; }}");
        let report =
            rcfe::check_source("long.c", source.as_str(), &Options::from_args(["-w"]).unwrap());
        assert_eq!(report.diagnostics().len(), 1, "{report}");
        assert!(report.diagnostics()[0].short().to_string().starts_with("long.c:2:1: error"));
    }
}
