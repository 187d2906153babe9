//! The statements that `#pragma omp atomic` can make indivisible (OpenMP 5.1, 2.19.7).

use rcfe_ast::openmp::{ClauseKind, Directive};
use rcfe_ast::{BinaryOperator, Expr, ExprKind, Stmt, StmtKind, UnaryOperator, ValueCategory};
use rcfe_base::messages;

use crate::Sema;

messages! {
    NOT_ATOMIC: Error "`#pragma omp atomic{}` needs a statement on scalars, such as {}";
}

/// Whether two expressions are written alike, as far as they can designate an object.
fn same<'a>(first: &Expr<'a>, second: &Expr<'a>) -> bool {
    use ExprKind::*;
    let mut pairs = vec![(first, second)];
    while let Some((first, second)) = pairs.pop() {
        match (&first.without_casts().kind, &second.without_casts().kind) {
            (DeclRef(one), DeclRef(other)) if one != other => return false,
            (IntegerLiteral(one), IntegerLiteral(other)) if one.get() != other.get() => {
                return false;
            }
            (Member { field: one, .. }, Member { field: other, .. }) if one != other => {
                return false;
            }
            (Member { base: one, .. }, Member { base: other, .. })
            | (Unary { operand: one, .. }, Unary { operand: other, .. }) => {
                pairs.push((one, other))
            }
            (Subscript { base: a, index: b }, Subscript { base: c, index: d })
            | (Binary { left: a, right: b, .. }, Binary { left: c, right: d, .. }) => {
                pairs.extend([(&**a, &**c), (&**b, &**d)]);
            }
            (one, other) if std::mem::discriminant(one) != std::mem::discriminant(other) => {
                return false;
            }
            _ => {}
        }
    }
    true
}

fn assignment<'t, 'a>(expr: &'t Expr<'a>) -> Option<(&'t Expr<'a>, &'t Expr<'a>)> {
    match &expr.without_implicit().kind {
        ExprKind::Binary { operator: BinaryOperator::Assign, left, right, .. } => {
            Some((left, right.without_implicit()))
        }
        _ => None,
    }
}

/// The object of `x++`, `x += e`, `x = x + e` or `x = e + x`.
fn updated<'t, 'a>(expr: &'t Expr<'a>) -> Option<&'t Expr<'a>> {
    use {BinaryOperator::*, UnaryOperator::*};
    let is_atomic = |operator| {
        matches!(
            operator,
            Add | Subtract | Multiply | Divide | BitAnd | BitXor | BitOr | ShiftLeft | ShiftRight
        )
    };
    match &expr.without_implicit().kind {
        ExprKind::Unary {
            operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement,
            operand,
        } => Some(operand),
        ExprKind::CompoundAssign(it) => Some(it.left),
        _ => {
            let (object, value) = assignment(expr)?;
            let ExprKind::Binary { operator, left, right, .. } = &value.kind else { return None };
            (is_atomic(*operator) && (same(object, left) || same(object, right))).then_some(object)
        }
    }
}

fn expression<'t, 'a>(stmt: &'t Stmt<'a>) -> Option<&'t Expr<'a>> {
    match &stmt.kind {
        StmtKind::Expr(expr) => Some(expr),
        _ => None,
    }
}

/// The object of `v = x++`, of `{ v = x; x++; }` in either order, or of `{ v = x; x = e; }`.
fn captured<'t, 'a>(body: &'t Stmt<'a>) -> Option<&'t Expr<'a>> {
    let StmtKind::Compound([first, second]) = &body.kind else {
        return updated(assignment(expression(body)?)?.1);
    };
    let (first, second) = (expression(first)?, expression(second)?);
    let if_read_by =
        |reader, object| assignment(reader).filter(|it| same(it.1, object)).map(|_| object);
    let changed = updated(second).or_else(|| Some(assignment(second)?.0));
    changed
        .and_then(|object| if_read_by(first, object))
        .or_else(|| if_read_by(second, updated(first)?))
}

/// Whether the statement has a condition that decides what is stored.
fn compares(body: &Stmt<'_>) -> bool {
    match &body.kind {
        StmtKind::If(_) => true,
        StmtKind::Compound(items) => items.iter().any(compares),
        _ => expression(body).and_then(assignment).is_some_and(|(_, value)| {
            let value = assignment(value).map_or(value, |(_, inner)| inner);
            matches!(value.kind, ExprKind::Conditional(_))
        }),
    }
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn check_atomic_statement(&self, directive: &Directive<'a>, body: &Stmt<'a>) {
        let has = |kind| directive.clause(kind).is_some();
        let is_scalar = |object: Option<&Expr<'a>>| {
            object.is_some_and(|it| {
                it.category == ValueCategory::LValue && self.types.is_scalar(it.ty)
            })
        };
        let mut body = body;
        while let StmtKind::Compound([only]) = &body.kind {
            body = only;
        }
        let stored = expression(body).and_then(assignment);
        let (is_valid, clause, example) = if has(ClauseKind::Compare) {
            (compares(body), " compare", "`if (x < e) { x = e; }`")
        } else if has(ClauseKind::Read) {
            (is_scalar(stored.map(|(_, object)| object)), " read", "`v = x;`")
        } else if has(ClauseKind::Write) {
            (is_scalar(stored.map(|(object, _)| object)), " write", "`x = e;`")
        } else if has(ClauseKind::Capture) {
            (is_scalar(captured(body)), " capture", "`v = x++;` or `{ v = x; x += e; }`")
        } else {
            (is_scalar(expression(body).and_then(updated)), "", "`x++;`, `x += e;` or `x = x * e;`")
        };
        if !is_valid {
            self.report(NOT_ATOMIC.with(body.span, &[&clause, &example]));
        }
    }
}
