//! Microsoft's `__uuidof` (`-fms-extensions`).

use rcfe_ast::{Expr, ExprKind, Qualifiers, TagKind, TypeKind, ValueCategory};
use rcfe_base::messages;

use crate::Sema;

messages! {
    NO_GUID: Error "in C nothing has a GUID, so `__uuidof` takes only the constant 0";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn uuid_of(&mut self, expr: &mut Expr<'a>) {
        let ExprKind::UuidOf(operand) = &mut expr.kind else { return };
        if let Some(operand) = operand {
            self.unevaluated_expr(operand);
            if operand.ty.is_error() {
                return;
            }
        }
        if !operand.as_ref().is_some_and(|operand| self.is_null_pointer_constant(operand)) {
            return self.report(NO_GUID.at(expr.span));
        }
        let record = *self.expressions.guid.get_or_insert_with(|| {
            self.types.add_record(TagKind::Struct, Some(self.session.intern("_GUID")))
        });
        expr.ty = self.types.intern(TypeKind::Record(record)).qualified(Qualifiers::CONST);
        expr.category = ValueCategory::LValue;
    }
}
