//! The conditional operator (C23 6.5.16), and GNU's form without a middle operand.

use rcfe_ast::{AddressSpace, CastKind, Conditional, Expr, ExprKind, Qualifiers, Type, TypeKind};
use rcfe_base::{Location, Span, messages};

use super::rvalue;
use crate::Sema;

messages! {
    FLOATING_CONDITION: Error "in OpenCL C the condition of `?:` cannot have the type `{}`";
    NO_COMMON_TYPE: Error "the branches of `?:` have no common type: `{}` and `{}`";
    BLOCK_BRANCH: Error "in OpenCL C a block cannot be a branch of `?:`";
    ONE_VOID_BRANCH: Pedantic("pedantic") "`?:` with one `void` branch (`{}` and `{}`) is an extension";
    POINTER_MISMATCH: Extension("pointer-type-mismatch")
        "the branches of `?:` point to different types: `{}` and `{}`";
    SPACE_MISMATCH: Warning("pointer-type-mismatch")
        "the branches of `?:` point into different address spaces: `{}` and `{}`";
    POINTER_AND_INTEGER: Extension("conditional-type-mismatch")
        "the branches of `?:` mix a pointer and an integer: `{}` and `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn conditional(&mut self, conditional: &mut Conditional<'a>) -> Type {
        self.expr(conditional.condition);
        self.expr(conditional.then);
        self.expr(conditional.otherwise);
        self.select(conditional)
    }

    pub(super) fn binary_conditional(
        &mut self,
        selection: &'a mut Conditional<'a>,
        span: Span,
    ) -> Expr<'a> {
        self.expr(selection.condition);
        self.expr(selection.otherwise);
        self.promote(selection.condition);
        let common = self.freeze(selection.condition);
        let stand_in =
            || Expr::new(ExprKind::OpaqueValue(common), common.span, common.ty, common.category);
        (*selection.condition, *selection.then) = (stand_in(), stand_in());
        let ty = self.select(selection);
        rvalue(ExprKind::BinaryConditional { common, selection }, span, ty)
    }

    /// Converts the three typed operands, and returns the type of the result.
    fn select(&mut self, conditional: &mut Conditional<'a>) -> Type {
        let Conditional { condition, at, then, otherwise, .. } = conditional;
        self.promote(condition);
        self.to_value(then);
        self.to_value(otherwise);
        if condition.ty.is_error() || then.ty.is_error() || otherwise.ty.is_error() {
            return Type::ERROR;
        }
        if self.is_extended_vector(condition.ty)
            || (self.language.is_opencl() && self.types.is_vector(condition.ty))
        {
            return self.vector_selection(*at, condition, then, otherwise);
        }
        if self.language.is_opencl() && self.types.is_floating(condition.ty) {
            return self.reject_floating_condition(*at, condition);
        }
        if !self.types.is_scalar(condition.ty) {
            return self.refuse(self.not_a_condition(condition).placed_at(*at));
        }
        if matches!(self.types.kind(then.ty), TypeKind::Sizeless(_))
            && self.types.same_unqualified(then.ty, otherwise.ty)
        {
            return then.ty;
        }
        if self.types.is_vector(then.ty) || self.types.is_vector(otherwise.ty) {
            return self.common_vector_type(*at, false, then, otherwise);
        }
        self.common_branch_type(*at, then, otherwise).unwrap_or_else(|| {
            self.report_operands(&NO_COMMON_TYPE, *at, then, otherwise);
            Type::ERROR
        })
    }

    #[cold]
    pub(super) fn reject_floating_condition(&self, at: Location, condition: &Expr<'a>) -> Type {
        let diagnostic =
            FLOATING_CONDITION.with(condition.span, &[&self.spell_value(condition.ty)]);
        self.refuse(diagnostic.placed_at(at).help("compare it with zero: `!= 0`"))
    }

    fn common_branch_type(
        &mut self,
        at: Location,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Option<Type> {
        use TypeKind::{BlockPointer, Pointer};
        let common = self.arithmetic_conversions(left, right);
        if self.types.is_arithmetic(left.ty) && self.types.is_arithmetic(right.ty) {
            self.convert_scalar(left, common);
            self.convert_scalar(right, common);
            return Some(common);
        }
        let is_block =
            |branch: &&&mut Expr<'a>| matches!(self.types.kind(branch.ty), BlockPointer(_));
        if self.language.is_opencl()
            && let Some(block) = [&left, &right].into_iter().find(is_block)
        {
            return Some(self.refuse(BLOCK_BRANCH.at(block.span).help("choose with `if` instead")));
        }
        if self.types.is_void(left.ty) || self.types.is_void(right.ty) {
            let void = if self.types.is_void(left.ty) { left.ty } else { right.ty };
            if common.is_error() {
                self.report_operands(&ONE_VOID_BRANCH, at, left, right);
                self.cast_to(left, CastKind::ToVoid, void);
                self.cast_to(right, CastKind::ToVoid, void);
            }
            return Some(void);
        }
        if self.convert_null_branch(right, left.ty) {
            return Some(left.ty);
        }
        if self.convert_null_branch(left, right.ty) {
            return Some(right.ty);
        }
        if self.types.same_unqualified(left.ty, right.ty) {
            self.require_readable(left);
            return Some(if left.ty.is_error() { Type::ERROR } else { common });
        }
        match (self.types.kind(left.ty), self.types.kind(right.ty)) {
            (Pointer(first), Pointer(second)) => {
                Some(self.common_pointer(at, [first, second], left, right))
            }
            (BlockPointer(_), _) | (_, BlockPointer(_)) => self.common_block_pointer(left, right),
            (Pointer(_), _) if self.types.is_integer(right.ty) => {
                self.report_operands(&POINTER_AND_INTEGER, at, left, right);
                self.cast_to(right, CastKind::IntegralToPointer, left.ty);
                Some(left.ty)
            }
            (_, Pointer(_)) if self.types.is_integer(left.ty) => {
                self.report_operands(&POINTER_AND_INTEGER, at, left, right);
                self.cast_to(left, CastKind::IntegralToPointer, right.ty);
                Some(right.ty)
            }
            (TypeKind::Record(_), _) if self.compatible_unqualified(left.ty, right.ty) => {
                Some(left.ty)
            }
            _ => None,
        }
    }

    fn convert_null_branch(&mut self, branch: &mut Expr<'a>, other: Type) -> bool {
        let is_null = self.any_pointee(other).is_some() && self.is_null_pointer_constant(branch);
        if is_null {
            self.cast_to(branch, CastKind::NullToPointer, other);
        }
        is_null
    }

    fn common_pointer(
        &mut self,
        at: Location,
        pointees: [Type; 2],
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        let [first, second] = pointees.map(|ty| self.types.qualifiers(ty));
        let space = self.enclosing_space(first.address_space(), second.address_space());
        let spaces = [first.address_space(), second.address_space()];
        let fallback = match self.language.is_opencl() && !spaces.contains(&AddressSpace::Constant)
        {
            true => AddressSpace::Generic,
            false => spaces[0],
        };
        let qualifiers = (first | second).in_space(space.unwrap_or(fallback));
        let is_void = pointees.map(|ty| self.types.is_void(ty));
        if is_void.contains(&true) && !pointees.iter().any(|&ty| self.types.is_function(ty)) {
            if space.is_none() {
                self.report_operands(&SPACE_MISMATCH, at, left, right);
            }
            let result = self.types.pointer_to(Type::VOID.qualified(qualifiers));
            let (untyped, typed) = if is_void[0] { (left, right) } else { (right, left) };
            self.cast_to(untyped, CastKind::NoOp, result);
            self.cast_to(typed, CastKind::BitCast, result);
            return result;
        }
        if !self.require_shared_space("choose between", at, left, right) {
            return Type::ERROR;
        }
        let [first, second] = pointees.map(|ty| self.types.unqualified(ty));
        let pointee = if self.compatible(first, second) {
            self.composite(first, second).qualified(qualifiers)
        } else {
            self.report_operands(&POINTER_MISMATCH, at, left, right);
            Type::VOID.qualified(Qualifiers::NONE.in_space(qualifiers.address_space()))
        };
        let result = self.types.pointer_to(pointee);
        self.reinterpret_pointer(left, result);
        self.reinterpret_pointer(right, result);
        result
    }
}
