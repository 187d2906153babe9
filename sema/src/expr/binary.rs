//! Binary operators (C23 6.5.6 to 6.5.15, and 6.5.18).

use rcfe_ast::{BinaryOperator, Expr, ExprKind, Type, TypeKind};
use rcfe_base::{Location, messages};
use rcfe_platform::OpenClVersion;
use smallvec::SmallVec;

use crate::Sema;

messages! {
    INVALID_OPERANDS: Error "`{}{}` cannot take operands of types `{}` and `{}`";
}

/// One use of a binary operator.
#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub(super) operator: BinaryOperator,
    pub(super) at: Location,
    /// Whether it is part of a compound assignment.
    pub(super) is_compound: bool,
}

impl<'a> Sema<'_, 'a> {
    #[inline(never)]
    pub(super) fn binary(&mut self, expr: &mut Expr<'a>) {
        let ExprKind::Binary { operator, at, left, right } = &mut expr.kind else { return };
        if let ExprKind::Binary { .. } = left.kind {
            return self.binary_chain(expr);
        }
        self.expr(left);
        self.expr(right);
        let operation = Operation { operator: *operator, at: *at, is_compound: false };
        expr.ty = self.operate(operation, left, right);
    }

    /// A chain of left operands may be of any length, so it is taken apart on the way down and put
    /// together again on the way up.
    #[inline(never)]
    fn binary_chain(&mut self, expr: &mut Expr<'a>) {
        let mut outer: SmallVec<[Expr<'a>; 4]> = SmallVec::new();
        while let ExprKind::Binary { left, .. } = &mut expr.kind
            && matches!(left.kind, ExprKind::Binary { .. })
        {
            let inner = left.take();
            outer.push(std::mem::replace(expr, inner));
        }
        if let ExprKind::Binary { left, .. } = &mut expr.kind {
            self.expr(left);
        }
        loop {
            if let ExprKind::Binary { operator, at, left, right } = &mut expr.kind {
                self.expr(right);
                let operation = Operation { operator: *operator, at: *at, is_compound: false };
                expr.ty = self.operate(operation, left, right);
            }
            let Some(next) = outer.pop() else { return };
            let inner = std::mem::replace(expr, next);
            if let ExprKind::Binary { left, .. } = &mut expr.kind {
                **left = inner;
            }
        }
    }

    /// Converts two typed operands, and returns the type of the result.
    pub(super) fn operate(
        &mut self,
        operation: Operation,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        use BinaryOperator::*;
        if left.ty.is_error() || right.ty.is_error() {
            return Type::ERROR;
        }
        if self.language.is_opencl() && !self.admits_opaque_operands(operation, left, right) {
            return Type::ERROR;
        }
        match operation.operator {
            Assign => return self.simple_assignment(operation.at, left, right),
            Comma => return self.comma(left, right),
            _ => {}
        }
        self.to_value(left);
        self.to_value(right);
        match (self.types.kind(left.ty), self.types.kind(right.ty)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return Type::ERROR,
            (TypeKind::Vector { .. } | TypeKind::ExtVector { .. }, _)
            | (_, TypeKind::Vector { .. } | TypeKind::ExtVector { .. }) => {
                return self.vector_operation(operation, left, right);
            }
            (TypeKind::Sizeless(_), _) | (_, TypeKind::Sizeless(_)) => {
                return self.sizeless_operation(operation, left, right);
            }
            (TypeKind::Matrix { .. }, _) | (_, TypeKind::Matrix { .. }) => {
                return self.matrix_operation(operation, left, right);
            }
            _ => {}
        }
        let written = (left.ty, right.ty);
        let result = match operation.operator {
            Multiply | Divide => {
                let common = self.arithmetic_conversions(left, right);
                self.types.is_arithmetic(common).then_some(common)
            }
            Remainder | BitAnd | BitXor | BitOr => {
                let common = self.arithmetic_conversions(left, right);
                self.types.is_integer(common).then_some(common)
            }
            Add | Subtract => match self.arithmetic_conversions(left, right) {
                common if self.types.is_arithmetic(common) => Some(common),
                _ => self.pointer_arithmetic(operation, left, right),
            },
            ShiftLeft | ShiftRight => self.shift(left, right),
            LogicalAnd | LogicalOr => self.logical(left, right),
            _ => self.comparison(operation, left, right),
        };
        result.unwrap_or_else(|| {
            (left.ty, right.ty) = written;
            self.invalid_operands(operation, left, right)
        })
    }

    fn shift(&mut self, left: &mut Expr<'a>, right: &mut Expr<'a>) -> Option<Type> {
        self.promote(left);
        self.promote(right);
        let is_shiftable = self.types.is_integer(left.ty)
            || matches!(self.types.kind(left.ty), TypeKind::FixedPoint(_));
        (is_shiftable && self.types.is_integer(right.ty)).then_some(left.ty)
    }

    fn logical(&mut self, left: &mut Expr<'a>, right: &mut Expr<'a>) -> Option<Type> {
        self.promote(left);
        self.promote(right);
        let is_testable = |ty| self.types.is_scalar(ty) && !self.is_untestable_float(ty);
        (is_testable(left.ty) && is_testable(right.ty)).then_some(Type::INT)
    }

    /// Before OpenCL C 1.2, the logical operators take no floating-point scalar or vector.
    pub(super) fn is_untestable_float(&self, ty: Type) -> bool {
        self.language.opencl.is_some_and(|version| version < OpenClVersion::V1_2)
            && self.types.is_floating(self.lane_type(ty))
    }

    fn comma(&mut self, left: &mut Expr<'a>, right: &mut Expr<'a>) -> Type {
        self.discard(left);
        self.to_value(right);
        self.require_readable(right);
        right.ty
    }

    #[cold]
    pub(super) fn invalid_operands(
        &self,
        operation: Operation,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) -> Type {
        let (first, second) = (self.spell_value(left.ty), self.spell_value(right.ty));
        let suffix = if operation.is_compound { "=" } else { "" };
        let spelling = operation.operator.spelling();
        let diagnostic =
            INVALID_OPERANDS.with(operation.at, &[&spelling, &suffix, &first, &second]);
        let mut diagnostic = self.with_operands(diagnostic, left, right);
        if let Some(help) = self.operand_help(operation.operator, [left.ty, right.ty]) {
            diagnostic = diagnostic.help(help);
        }
        self.refuse(diagnostic)
    }

    fn operand_help(&self, operator: BinaryOperator, operands: [Type; 2]) -> Option<&'static str> {
        use BinaryOperator::*;
        let any = |test: &dyn Fn(Type) -> bool| operands.into_iter().any(test);
        let has_floating = any(&|ty| self.types.is_floating(self.lane_type(ty)));
        let has_pointer = any(&|ty| self.types.is_pointer(ty));
        Some(match operator {
            _ if any(&|ty| self.types.is_void(ty)) => "a `void` expression has no value to use",
            _ if any(&|ty| self.is_opaque_operand(ty)) => {
                "images, samplers, pipes, blocks and atomics can only be passed to functions"
            }
            Equal | NotEqual if any(&|ty| self.types.as_record(ty).is_some()) => {
                "compare the members one by one"
            }
            Add | Subtract if has_pointer && has_floating => "a pointer moves only by an integer",
            _ if has_pointer => "to use the value that a pointer points to, write `*` before it",
            Remainder if has_floating => "`%` takes integers; use `fmod` for floating-point values",
            ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr if has_floating => {
                "this operator takes only integers"
            }
            LogicalAnd | LogicalOr if any(&|ty| self.is_untestable_float(ty)) => {
                "compare the floating-point operand with zero, or use -cl-std=CL1.2"
            }
            _ => return None,
        })
    }
}
