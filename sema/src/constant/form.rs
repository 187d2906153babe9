//! The form of an integer constant expression (C23 6.6p8).

use rcfe_ast::{BinaryOperator, DeclKind, Expr, ExprKind, TypeQuery, UnaryOperator};

use super::Context;

impl<'e, 'a> Context<'e, 'a> {
    /// Whether `expr` is built only from what an integer constant expression may contain.
    pub fn has_integer_constant_form(&self, expr: &'e Expr<'a>) -> bool {
        self.has_form(expr, true)
    }

    fn has_form(&self, mut expr: &'e Expr<'a>, is_evaluated: bool) -> bool {
        loop {
            expr = expr.without_parens();
            if !self.types.is_integer(expr.ty) {
                return false;
            }
            expr = match &expr.kind {
                ExprKind::IntegerLiteral(_)
                | ExprKind::WideIntegerLiteral(_)
                | ExprKind::CharacterLiteral(_)
                | ExprKind::BoolLiteral(_)
                | ExprKind::ObjCBoolLiteral(_)
                | ExprKind::TypesCompatible { .. }
                | ExprKind::SourceLocation(_) => return true,
                ExprKind::TypeQuery { query, argument, .. } => {
                    return *query != TypeQuery::SizeOf
                        || !self.types.is_variable_length(*argument);
                }
                ExprKind::Call(_) | ExprKind::OffsetOf(_) => {
                    return self.fold_integer(expr).is_some();
                }
                ExprKind::DeclRef(_) | ExprKind::Member { .. } => {
                    return self.is_named_constant(expr);
                }
                ExprKind::Unary { operator, operand } => match operator {
                    UnaryOperator::Dereference => return false,
                    _ => operand,
                },
                ExprKind::Binary { operator, left, right, .. } => {
                    let right_has_form = match operator {
                        BinaryOperator::Assign => false,
                        BinaryOperator::Comma if is_evaluated => false,
                        BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr => {
                            let skips = Some(*operator == BinaryOperator::LogicalOr);
                            self.has_form(right, is_evaluated)
                                || self.has_form(right, false) && self.fold_condition(left) == skips
                        }
                        _ => self.has_form(right, is_evaluated),
                    };
                    if !right_has_form {
                        return false;
                    }
                    left
                }
                ExprKind::Cast { operand, .. }
                    if matches!(operand.without_implicit().kind, ExprKind::FloatingLiteral(_)) =>
                {
                    return true;
                }
                ExprKind::Cast { operand, .. } | ExprKind::ImplicitCast { operand, .. } => operand,
                ExprKind::BitCast(_) => return self.fold_integer(expr).is_some(),
                ExprKind::OpaqueValue(source) => source,
                ExprKind::Conditional(selection)
                | ExprKind::BinaryConditional { selection, .. } => {
                    if !self.has_form(selection.condition, is_evaluated) {
                        return false;
                    }
                    // GCC defines `__builtin_constant_p(x) ? a : b` as constant if it folds.
                    if let ExprKind::Call(_) = selection.condition.without_casts().kind {
                        return self.fold_integer(expr).is_some();
                    }
                    let truth = self.fold_condition(selection.condition);
                    // In `a ?: b` the first branch is the condition again.
                    return (matches!(expr.kind, ExprKind::BinaryConditional { .. })
                        || self.has_form(selection.then, is_evaluated && truth != Some(false)))
                        && self.has_form(selection.otherwise, is_evaluated && truth != Some(true));
                }
                _ => return false,
            };
        }
    }

    /// An enumerator, a `constexpr` object, or a member of one (C23 6.6p7).
    fn is_named_constant(&self, mut expr: &Expr<'a>) -> bool {
        while let ExprKind::Member { base, is_arrow: false, .. } = &expr.kind {
            expr = base.without_parens();
        }
        let ExprKind::DeclRef(decl) = expr.kind else { return false };
        match self.decls[decl].kind {
            DeclKind::Enumerator { .. } => true,
            DeclKind::Variable(variable) => variable.is_constexpr,
            _ => false,
        }
    }
}
