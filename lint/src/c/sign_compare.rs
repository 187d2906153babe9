//! Comparisons in which a negative operand would be converted to a large unsigned one.

use rcfe_ast::{BinaryOperator, DeclKind, Expr, ExprKind, TypeKind};
use rcfe_base::messages;

use crate::checker::{Checker, Operation};

messages! {
    SIGN_COMPARE: Off("sign-compare") "this compares the signed `{}` with the unsigned `{}`";
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_sign_compare(&mut self, expr: &'a Expr<'a>, comparison: Operation<'a>) {
        let (unit, common) = (self.unit, comparison.left.ty);
        if !unit.types.is_integer(common) || unit.types.is_signed(common) {
            return;
        }
        let (left, right) = (self.compared(comparison.left), self.compared(comparison.right));
        let (signed, unsigned) =
            match (unit.types.is_signed(left.ty), unit.types.is_signed(right.ty)) {
                (true, _) => (left, right),
                (_, true) => (right, left),
                _ => return,
            };
        if matches!(signed.kind, ExprKind::IntegerLiteral(_))
            || !unit.is_enabled(&SIGN_COMPARE, comparison.at)
            || unit.range_of(signed).is_non_negative
            || self.has_fixed_result(comparison)
        {
            return;
        }
        // A negative value becomes one with its highest bit set, which a narrower one can't equal.
        if matches!(comparison.operator, BinaryOperator::Equal | BinaryOperator::NotEqual)
            && unit.range_of(unsigned).width < unit.types.integer_width(common)
        {
            return;
        }
        self.warn_if_reachable(expr, &SIGN_COMPARE, comparison.at, |message| {
            message
                .with(comparison.at, &[&unit.spell(signed.ty), &unit.spell(unsigned.ty)])
                .also(
                    signed.span,
                    format!(
                        "converted to `{}`, so -1 counts as the greatest value",
                        unit.spell(common)
                    ),
                )
                .help("give both operands the same signedness, or cast one")
        });
    }

    /// The operand before its conversions. Macros such as `MIN` copy theirs into variables declared
    /// with `typeof`, so then the original is what counts.
    fn compared(&self, operand: &'a Expr<'a>) -> &'a Expr<'a> {
        let operand = operand.without_implicit();
        match self.unit.types.written_kind(operand.ty) {
            TypeKind::TypeOfExpr { operand, .. } => operand.0.without_implicit(),
            _ => operand,
        }
    }

    /// Whether both operands are constants, or one is a written number that the other can't pass.
    fn has_fixed_result(&self, Operation { operator, left, right, .. }: Operation<'a>) -> bool {
        use BinaryOperator::{Greater, GreaterEqual, Less, LessEqual};
        let unit = self.unit;
        let (constant, value, is_right) =
            match (unit.integer_constant(left), unit.integer_constant(right)) {
                (Some(_), Some(_)) => return true,
                (Some(value), None) => (left, value, false),
                (None, Some(value)) => (right, value, true),
                (None, None) => return false,
            };
        let is_enumerator = matches!(constant.without_implicit().kind,
            ExprKind::DeclRef(decl) if matches!(unit.decls[decl].kind, DeclKind::Enumerator { .. }));
        let limit = match (operator, is_right) {
            _ if is_enumerator || constant.span.first.is_in_macro() => return false,
            (Less | GreaterEqual, true) | (Greater | LessEqual, false) => 0,
            (Less | GreaterEqual | Greater | LessEqual, _) => unit.wrap_integer(-1, constant.ty),
            _ => return false,
        };
        value == limit
    }
}
