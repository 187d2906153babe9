//! Operators that group, or act, otherwise than they seem to.

use rcfe_ast::BinaryOperator::*;
use rcfe_ast::{
    BinaryOperator, Conditional, Expr, ExprKind, If, Qualifiers, StmtKind, UnaryOperator,
    ValueCategory,
};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Diagnostic, Location, Message, Span, messages};

use super::shape::is_string;
use crate::checker::{Checker, Operation, as_written};

messages! {
    ASSIGNMENT_AS_CONDITION: Warning("parentheses") "this condition assigns with `{}`";
    COMPARISON_IN_BITWISE: Warning("parentheses") "`{}` is evaluated before `{}`";
    ARITHMETIC_IN_CONDITIONAL: Warning("parentheses") "`{}` is evaluated before `{}`";
    CHAINED_COMPARISON: DefaultError("parentheses") "comparisons don't chain: `{}` gets the 0 or 1 that `{}` gives";
    BITWISE_IN_CONDITIONAL: Warning("bitwise-conditional-parentheses") "`{}` is evaluated before `{}`";
    MIXED_BITWISE: Off("bitwise-op-parentheses") "`{}` is evaluated before `{}`";
    MIXED_LOGICAL: Off("logical-op-parentheses") "`{}` is evaluated before `{}`";
    SUM_IN_SHIFT: Warning("shift-op-parentheses") "`{}` is evaluated before `{}`";
    NEGATED_OPERAND: Warning("logical-not-parentheses") "`!` applies only to the left operand of `{}`";
    ENCLOSED_EQUALITY: Warning("parentheses-equality") "this comparison has the second pair of parentheses that marks an assignment";
    DANGLING_ELSE: Warning("dangling-else") "this `else` belongs to the inner `if`";
}

fn is_bitwise(operator: BinaryOperator) -> bool {
    matches!(operator, BitAnd | BitXor | BitOr)
}

fn is_relational(operator: BinaryOperator) -> bool {
    matches!(operator, Less | Greater | LessEqual | GreaterEqual)
}

/// The operation that an operand is, if it has no parentheses of its own.
fn bare<'a>(
    operand: &'a Expr<'a>,
    accepts: impl Fn(BinaryOperator) -> bool,
) -> Option<Operation<'a>> {
    Operation::binary(as_written(operand)).filter(|it| accepts(it.operator))
}

fn enclosing(warning: Diagnostic, span: Span) -> Diagnostic {
    warning.edit(EditPlace::Before(span.first), "(").edit(EditPlace::After(span.last), ")")
}

impl<'a> Checker<'_, 'a> {
    /// Warns that `inner` is evaluated before the operator `outer`.
    fn warn_about_grouping(
        &self,
        message: &'static Message,
        at: Location,
        inner: Operation<'a>,
        outer: &str,
    ) {
        self.unit.warn_at(message, at, |message| {
            let span = inner.left.span.to(inner.right.span);
            let warning = message
                .with(span, &[&inner.operator.spelling(), &outer])
                .label("this is one operand");
            enclosing(warning.help("add parentheses that say which grouping is meant"), span)
        });
    }

    pub(crate) fn check_condition(&mut self, condition: &'a Expr<'a>, keyword: Location) {
        self.check_test(condition, keyword);
        let (unit, condition) = (self.unit, as_written(condition));
        let assignment = Operation::binary(condition).filter(|it| it.operator == Assign);
        if let Some(it) =
            assignment.or(Operation::compound(condition).filter(|it| it.operator == BitOr))
        {
            let (written, meant) = if it.operator == Assign { ("=", "==") } else { ("|=", "!=") };
            unit.warn_at(&ASSIGNMENT_AS_CONDITION, it.at, |message| {
                let help =
                    format!("write `{meant}` to compare, or put the assignment in parentheses");
                message.with(condition.span, &[&written]).help(help)
            });
        } else if let ExprKind::Paren(_) = condition.kind
            && !condition.span.first.is_in_macro()
            && let Some(it) = Operation::binary(condition.without_parens())
            && let (Equal, left) = (it.operator, it.left.without_implicit())
            && left.category == ValueCategory::LValue
            && !unit.types.is_array(left.ty)
            && !unit.types.qualifiers(left.ty).contains(Qualifiers::CONST)
        {
            unit.warn_at(&ENCLOSED_EQUALITY, it.at, |message| {
                let warning = message
                    .at(condition.span)
                    .help("remove the parentheses, or write `=` to assign");
                let ExprKind::Paren(inner) = &condition.kind else { return warning };
                let is_single = !matches!(inner.kind, ExprKind::Paren(_));
                let brackets =
                    [condition.span.first, condition.span.last].into_iter().filter(|_| is_single);
                brackets
                    .fold(warning, |warning, at| warning.edit(EditPlace::Replace(at.into()), ""))
            });
        }
    }

    pub(crate) fn check_precedence(&self, outer: Operation<'a>) {
        let Operation { operator, at, left, right } = outer;
        let warn_about = |message, inner: Option<Operation<'a>>| {
            if let Some(inner) = inner {
                self.warn_about_grouping(message, inner.at, inner, operator.spelling());
            }
        };
        match operator {
            BitAnd | BitXor | BitOr => self.check_bitwise(outer),
            // In a macro, the operands may be arguments that only happen to meet.
            LogicalOr if !at.is_in_macro() => {
                // A string is always true, so in `a || b && "why"` the grouping doesn't matter.
                let conjunction = |operand| bare(operand, |it| it == LogicalAnd);
                warn_about(&MIXED_LOGICAL, conjunction(left).filter(|it| !is_string(it.left)));
                let earlier = bare(left, |it| it == LogicalOr).and_then(|it| conjunction(it.right));
                warn_about(&MIXED_LOGICAL, earlier.filter(|it| is_string(it.right)));
                warn_about(&MIXED_LOGICAL, conjunction(right).filter(|it| !is_string(it.right)));
            }
            ShiftLeft | ShiftRight if !self.unit.types.is_vector(left.ty) => {
                for operand in [left, right] {
                    warn_about(&SUM_IN_SHIFT, bare(operand, |it| matches!(it, Add | Subtract)));
                }
            }
            _ if is_relational(operator)
                && let Some(inner) = bare(left, is_relational) =>
            {
                self.unit.warn_at(&CHAINED_COMPARISON, inner.at, |message| {
                    let warning = message.with(
                        left.span.to(right.span),
                        &[&operator.spelling(), &inner.operator.spelling()],
                    );
                    warning.help("join two comparisons with `&&`, or put the first in parentheses")
                });
            }
            _ => {}
        }
        if (operator == BitAnd || operator.is_comparison())
            && let ExprKind::Unary { operator: UnaryOperator::LogicalNot, operand } =
                &as_written(left).kind
            && !self.unit.types.is_vector(left.ty)
            && !self.unit.is_truth_value(right)
            && !self.unit.is_truth_value(operand)
        {
            self.unit.warn_at(&NEGATED_OPERAND, left.span.first, |message| {
                message
                    .with(left.span, &[&operator.spelling()])
                    .help("to negate the whole, write `!(...)`")
            });
        }
    }

    fn check_bitwise(&self, Operation { operator, at, left, right }: Operation<'a>) {
        let operands = [left, right];
        if let [Some(comparison), None] | [None, Some(comparison)] =
            operands.map(|it| bare(it, BinaryOperator::is_comparison))
            && operands.iter().all(|it| bare(it, is_bitwise).is_none())
        {
            self.warn_about_grouping(&COMPARISON_IN_BITWISE, at, comparison, operator.spelling());
        }
        let binds_tighter =
            |inner| matches!((inner, operator), (BitAnd, BitXor | BitOr) | (BitXor, BitOr));
        for inner in
            operands.iter().filter_map(|it| bare(it, binds_tighter)).filter(|_| !at.is_in_macro())
        {
            self.warn_about_grouping(&MIXED_BITWISE, inner.at, inner, operator.spelling());
        }
    }

    /// In `n + is_set ? a : b`, only `is_set` was likely meant as the condition.
    pub(crate) fn check_conditional_precedence(&self, conditional: &'a Conditional<'a>) {
        let is_arithmetic = |it| {
            matches!(
                it,
                Multiply
                    | Divide
                    | Remainder
                    | Add
                    | Subtract
                    | ShiftLeft
                    | ShiftRight
                    | BitAnd
                    | BitOr
            )
        };
        if let Some(inner) = bare(conditional.condition, is_arithmetic)
            && (self.unit.is_truth_value(inner.right)
                || self.unit.types.is_pointer(inner.right.without_implicit().ty))
        {
            let message = if is_bitwise(inner.operator) {
                &BITWISE_IN_CONDITIONAL
            } else {
                &ARITHMETIC_IN_CONDITIONAL
            };
            self.warn_about_grouping(message, conditional.at, inner, "?:");
        }
    }

    pub(crate) fn check_dangling_else(&self, outer: &If<'a>) {
        let mut inner = outer.otherwise.is_none().then_some(&*outer.then);
        while let Some(stmt) = inner {
            inner = match &stmt.kind {
                StmtKind::While { body, .. } => Some(body),
                StmtKind::For(it) => Some(it.body),
                StmtKind::If(If { otherwise: Some(otherwise), .. }) => {
                    let at =
                        self.unit.else_before(otherwise.span.first).unwrap_or(otherwise.span.first);
                    return self.unit.warn_at(&DANGLING_ELSE, at, |message| {
                        message.at(at).help("put the inner `if` in braces")
                    });
                }
                _ => None,
            };
        }
    }
}
