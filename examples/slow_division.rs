//! A custom lint on the visitor: finds floating-point divisions by a constant inside loops, which a
//! multiplication by the reciprocal would do faster.
//!
//! ```sh
//! cargo run --example slow_division -- [FLAGS] FILE...
//! ```

use std::error::Error;

use rcfe::ast::{BinaryOperator, Expr, ExprKind, Flow, Node, Stmt, StmtKind, Visitor};
use rcfe::{Arena, CommandLine, Unit, Value};

struct SlowDivision<'u, 'a> {
    unit: &'u Unit<'a>,
    loop_depth: usize,
    findings: Vec<String>,
}

fn is_loop(stmt: &Stmt<'_>) -> bool {
    matches!(stmt.kind, StmtKind::For(_) | StmtKind::While { .. } | StmtKind::Do { .. })
}

impl<'a> Visitor<'a> for SlowDivision<'_, 'a> {
    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        self.loop_depth += usize::from(is_loop(stmt));
        Flow::Descend
    }

    fn leave(&mut self, node: Node<'a>) {
        self.loop_depth -= usize::from(matches!(node, Node::Stmt(stmt) if is_loop(stmt)));
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        // The implicit casts are in the tree, so the `3` in `x / 3` is already a `float` here.
        if let ExprKind::Binary { operator: BinaryOperator::Divide, at, right, .. } = &expr.kind
            && self.loop_depth > 0
            && self.unit.value(expr).is_none()
            && let Some(Value::Float(divisor)) = self.unit.value(right)
            && let Some(at) = self.unit.position(*at)
        {
            let ty = self.unit.spell_type(expr.ty);
            self.findings
                .push(format!("{}:{}: `{ty}` division by {divisor} in a loop", at.file, at.line));
        }
        Flow::Descend
    }
}

fn lint(unit: &Unit<'_>) -> Vec<String> {
    let mut lint = SlowDivision { unit, loop_depth: 0, findings: Vec::new() };
    unit.walk(&mut lint);
    lint.findings
}

fn main() -> Result<(), Box<dyn Error>> {
    let command = CommandLine::parse(std::env::args_os().skip(1))?.refuse_unknown_flags()?;
    for path in &command.inputs {
        let arena = Arena::new();
        let unit = rcfe::analyze_file(&arena, path, &command.options)?;
        eprint!("{}", unit.report());
        lint(&unit).iter().for_each(|finding| println!("{finding}"));
    }
    Ok(())
}

#[test]
fn finds_only_the_division_in_the_loop() {
    let source = "kernel void thirds(global float *x, int n) {
        for (int i = 0; i < n / 2; i++)
            x[i] = x[i] / 3 + 1.0f / 4;
        x[0] = x[0] / 3;
    }";
    let arena = Arena::new();
    let unit = rcfe::analyze(&arena, "thirds.cl", source, &rcfe::Options::new());
    assert_eq!(lint(&unit), ["thirds.cl:3: `float` division by 3 in a loop"]);
}
