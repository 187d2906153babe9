//! Null pointer constants (C23 6.3.2.3) and arithmetic on pointers (C23 6.5.7).

use rcfe_ast::{
    AddressSpace, BinaryOperator, BuiltinType, CastKind, Expr, ExprKind, Qualifiers, Type, TypeKind,
};
use rcfe_base::{Location, messages};

use super::binary::Operation;
use crate::Sema;

messages! {
    FALSE_AS_NULL: Warning("bool-conversion") "this `false` becomes a null pointer";
    COMPUTED_NULL: Warning("non-literal-null-conversion") "this zero becomes a null pointer";
    SIZELESS_STEP: Pedantic("gnu-pointer-arith")
        "arithmetic on `{}` is a GNU extension, which takes the size to be 1";
    UNRELATED_DIFFERENCE: Error "cannot subtract pointers to different types, `{}` and `{}`";
}

impl<'a> Sema<'_, 'a> {
    #[inline]
    pub(crate) fn is_null_pointer_constant(&self, expr: &Expr<'a>) -> bool {
        let expr = expr.without_implicit();
        match (&expr.kind, self.types.kind(expr.ty)) {
            (ExprKind::Cast { .. } | ExprKind::OpaqueValue(_) | ExprKind::IntegerLiteral(_), _) => {
                self.is_written_null(expr)
            }
            (_, TypeKind::Pointer(_) | TypeKind::Array { .. }) => false,
            _ => self.is_written_null(expr),
        }
    }

    #[inline(never)]
    fn is_written_null(&self, expr: &Expr<'a>) -> bool {
        match &expr.kind {
            ExprKind::IntegerLiteral(value) => value.get() == 0,
            ExprKind::OpaqueValue(source) => self.is_null_pointer_constant(source),
            ExprKind::Cast { operand, .. } if self.is_plain_void_pointer(expr.ty) => {
                self.types.is_integer(operand.ty) && self.is_null_pointer_constant(operand)
            }
            _ if self.types.is_integer(expr.ty) => self.integer_constant(expr) == Some(0),
            _ => self.is_nullptr(expr.ty),
        }
    }

    /// Warns if a null pointer constant is some other zero than `0`, such as `'\0'` or `1 - 1`.
    pub(super) fn warn_about_computed_null(&self, null: &Expr<'a>) {
        let is_computed = self.types.is_integer(null.ty)
            && !matches!(null.without_implicit().kind, ExprKind::IntegerLiteral(_));
        if is_computed && !self.expressions.is_unevaluated {
            let message = if self.types.is_bool(null.ty) { &FALSE_AS_NULL } else { &COMPUTED_NULL };
            self.report(message.at(null.span).help("write `NULL` if a null pointer is meant"));
        }
    }

    /// Whether the type is `void *`, with no qualifier and no address space written.
    fn is_plain_void_pointer(&self, ty: Type) -> bool {
        self.types.pointee(ty).is_some_and(|pointee| {
            let plain = Qualifiers::NONE.in_space(self.unwritten_pointee_space());
            self.types.is_void(pointee) && self.types.qualifiers(pointee) == plain
        })
    }

    pub(super) fn is_nullptr(&self, ty: Type) -> bool {
        self.types.builtin(ty) == Some(BuiltinType::NullPointer)
    }

    /// What an ordinary pointer or a block pointer points to.
    #[inline]
    pub(super) fn any_pointee(&self, ty: Type) -> Option<Type> {
        match self.types.kind(ty) {
            TypeKind::Pointer(pointee) | TypeKind::BlockPointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    pub(super) fn pointee_space(&self, pointer: Type) -> AddressSpace {
        self.any_pointee(pointer).map_or(AddressSpace::Default, |to| self.types.address_space(to))
    }

    pub(super) fn compatible_unqualified(&self, first: Type, second: Type) -> bool {
        self.types.same_unqualified(first, second)
            || self.compatible(self.types.unqualified(first), self.types.unqualified(second))
    }

    /// The cast that takes one pointer type to another.
    pub(super) fn pointer_cast_kind(&self, mut from: Type, mut to: Type) -> CastKind {
        if self.pointee_space(from) != self.pointee_space(to) {
            return CastKind::AddressSpaceConversion;
        }
        // Types that differ only in `const`, `volatile` and `restrict`, at any level, need no work.
        while !self.types.same_unqualified(from, to) {
            let Some(pointees) = self.types.pointee(from).zip(self.types.pointee(to)) else {
                return CastKind::BitCast;
            };
            (from, to) = pointees;
            if self.types.address_space(from) != self.types.address_space(to) {
                return CastKind::BitCast;
            }
            while let (Some(first), Some(second)) = (self.types.array(from), self.types.array(to))
                && first.1 == second.1
            {
                (from, to) = (first.0, second.0);
            }
        }
        CastKind::NoOp
    }

    /// `+` or `-` with a pointer operand; `None` if the operator takes no such operands.
    pub(super) fn pointer_arithmetic(
        &mut self,
        operation: Operation,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) -> Option<Type> {
        let is_addition = operation.operator == BinaryOperator::Add;
        let pointer = match (self.types.pointee(left.ty), self.types.pointee(right.ty)) {
            (Some(_), None) if self.types.is_integer(right.ty) => left,
            (None, Some(_)) if is_addition && self.types.is_integer(left.ty) => right,
            (Some(first), Some(second)) if !is_addition => {
                if !self.compatible_unqualified(first, second) {
                    let (first, second) = (self.spell_value(left.ty), self.spell_value(right.ty));
                    let diagnostic = UNRELATED_DIFFERENCE.with(operation.at, &[&first, &second]);
                    return Some(self.refuse(self.with_operands(diagnostic, left, right)));
                }
                let is_valid = self.require_shared_space("subtract", operation.at, left, right)
                    && self.require_steppable(left, operation.at)
                    && (self.types.same(first, second)
                        || self.require_steppable(right, operation.at));
                let difference = self.types.target.ptrdiff_type.into();
                return Some(if is_valid { difference } else { Type::ERROR });
            }
            _ => return None,
        };
        Some(if self.require_steppable(pointer, operation.at) { pointer.ty } else { Type::ERROR })
    }

    /// Reports an error unless the size of what `pointer` points to is known.
    pub(super) fn require_steppable(&self, pointer: &Expr<'a>, at: Location) -> bool {
        let Some(pointee) = self.types.pointee(self.plain_type(pointer.ty)) else { return true };
        if self.types.is_void(pointee) || self.types.is_function(pointee) {
            if self.session.is_enabled(&SIZELESS_STEP, at) {
                self.report(SIZELESS_STEP.with(at, &[&self.spell_value(pointer.ty)]));
            }
        } else if !self.types.has_size(pointee) {
            let action = "do arithmetic on a pointer to";
            self.report(self.incomplete(pointee, pointer.span, action).placed_at(at));
            return false;
        }
        true
    }
}
