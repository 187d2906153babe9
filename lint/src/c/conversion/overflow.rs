//! Arithmetic on constants whose result doesn't fit its signed type.

use rcfe_ast::{BinaryOperator, Expr, ExprKind, UnaryOperator};
use rcfe_base::messages;

use crate::checker::Checker;

messages! {
    OVERFLOW: Warning("integer-overflow") "the result, {}, doesn't fit in `{}`, which is undefined";
}

impl<'a> Checker<'_, 'a> {
    /// For `+`, `-`, `*`, `/` and `%`; `operand` is the last.
    #[inline]
    pub(crate) fn check_overflow(&mut self, expr: &'a Expr<'a>, operand: &'a Expr<'a>) {
        if matches!(self.unit.types.builtin_integer(expr.ty), Some((..=64, true)))
            && self.unit.may_be_constant(expr)
            && self.unit.may_be_constant(operand)
        {
            self.check_constant_arithmetic(expr);
        }
    }

    #[inline(never)]
    fn check_constant_arithmetic(&mut self, expr: &'a Expr<'a>) -> Option<()> {
        use BinaryOperator::{Add, Divide, Multiply, Remainder, Subtract};
        let unit = self.unit;
        let exact = match &expr.kind {
            ExprKind::Unary { operator: UnaryOperator::Minus, operand } => {
                -unit.fold_integer(operand)?
            }
            ExprKind::Binary { operator, left, right, .. } => {
                let (right, left) = (unit.fold_integer(right)?, unit.fold_integer(left)?);
                match operator {
                    Add => left + right,
                    Subtract => left - right,
                    Multiply => left * right,
                    Divide | Remainder => left.checked_div(right)?,
                    _ => return None,
                }
            }
            _ => return None,
        };
        if unit.wrap_integer(exact, expr.ty) != exact {
            self.warn_if_reachable(expr, &OVERFLOW, expr.location(), |message| {
                let warning = message.with(expr.span, &[&exact, &unit.spell(expr.ty)]);
                warning.help("give an operand a wider or an unsigned type")
            });
        }
        Some(())
    }
}
