//! The assignment operators (C23 6.5.17).

use rcfe_ast::{BuiltinType, CompoundAssign, Expr, ExprKind, Type};
use rcfe_base::Location;

use super::assignable::Fit;
use super::binary::Operation;
use super::{Purpose, rvalue};
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    pub(super) fn simple_assignment(
        &mut self,
        at: Location,
        left: &Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        let is_valid = self.require_storable(left, at)
            && self.assign_convert_at(right, left.ty, Purpose::Assignment, at);
        if is_valid { self.plain_type(left.ty) } else { Type::ERROR }
    }

    pub(super) fn compound_assignment(&mut self, assignment: &mut CompoundAssign<'a>) -> Type {
        let CompoundAssign { operator, at, left, right, .. } = assignment;
        self.expr(left);
        self.expr(right);
        // The left operand stays an lvalue, so a stand-in for its value takes its conversions.
        let loaded = match self.bit_field_width(left) {
            Some(_) if !self.types.is_vector(right.ty) => self.promoted_operand_type(left),
            _ if self.language.is_opencl() => self.types.unqualified(left.ty),
            _ => self.plain_type(left.ty),
        };
        let mut value = rvalue(ExprKind::ImplicitValueInit, left.span, loaded);
        let operation = Operation { operator: *operator, at: *at, is_compound: true };
        let result = self.operate(operation, &mut value, right);
        if result.is_error() || !self.require_storable(left, *at) {
            return Type::ERROR;
        }
        let fit = self.fit(result, left.ty);
        if fit != Fit::Compatible {
            let outcome = rvalue(ExprKind::ImplicitValueInit, left.span.to(right.span), result);
            self.report_misfit(fit, &outcome, left.ty, Purpose::Assignment, *at);
            if fit.is_refused() {
                return Type::ERROR;
            }
        }
        let is_complex = self.complex_part(result).is_some();
        assignment.left_type = if is_complex { result } else { value.ty };
        assignment.result_type = result;
        self.plain_type(assignment.left.ty)
    }

    #[inline]
    fn require_storable(&self, left: &Expr<'a>, at: Location) -> bool {
        if !self.require_modifiable_at(left, at) {
            return false;
        }
        if self.types.builtin(left.ty) == Some(BuiltinType::Half) && self.lacks_half(at) {
            self.reject_half_access(left, at, true);
            return false;
        }
        true
    }
}
