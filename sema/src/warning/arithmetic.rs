//! Operations whose constant operand makes them undefined, or loses bits.

use rcfe_ast::{BinaryOperator, Expr, ExprKind};
use rcfe_base::messages;

use super::range::Range;
use super::walk::Position;
use super::{Checker, Operation};

messages! {
    DIVISION_BY_ZERO: Warning("division-by-zero") "this divides by zero, which is undefined";
    NEGATIVE_SHIFT: Warning("shift-count-negative") "a shift by {} is undefined: the count must not be negative";
    WIDE_SHIFT: Warning("shift-count-overflow") "a shift by {} is too far for `{}`, which has {} bits";
    SHIFT_OF_NEGATIVE: Warning("shift-negative-value") "shifting the negative value {} to the left is undefined";
    SHIFT_OVERFLOW: Warning("shift-overflow") "the result of this shift needs {} bits, but `{}` has {}";
    CHANGED_CONSTANT: Warning("constant-conversion") "{} doesn't fit in `{}`, and becomes {}";
}

impl<'a> Checker<'_, '_, 'a> {
    pub(super) fn check_divisor(
        &mut self,
        expr: &'a Expr<'a>,
        Operation { at, right, .. }: Operation<'a>,
    ) {
        if self.sema.types.is_integer(right.ty) && self.sema.fold_integer(right) == Some(0) {
            self.warn_if_reachable(expr, &DIVISION_BY_ZERO, at, |message| {
                message.at(right.span).label("this is 0")
            });
        }
    }

    pub(super) fn check_shift(
        &mut self,
        expr: &'a Expr<'a>,
        Operation { operator, at, left, right }: Operation<'a>,
    ) {
        let (sema, types) = (self.sema, &self.sema.types);
        // OpenCL C 6.5.10 takes the count modulo the width.
        if sema.language.is_opencl() || !types.is_integer(left.ty) || !types.is_integer(right.ty) {
            return;
        }
        let Some(count) = sema.fold_integer(right) else { return };
        let width = if types.is_bool(left.ty) { 8 } else { types.integer_width(left.ty) };
        if count < 0 {
            self.warn_if_reachable(expr, &NEGATIVE_SHIFT, at, |message| {
                message.with(right.span, &[&count])
            });
        } else if count >= width.into() {
            self.warn_if_reachable(expr, &WIDE_SHIFT, at, |message| {
                let warning = message.with(right.span, &[&count, &sema.spell(left.ty), &width]);
                warning.help("convert the left operand to a wider type first")
            });
        } else if operator == BinaryOperator::ShiftLeft
            && types.is_signed(left.ty)
            // Folding the left operand at each link of a chain would take quadratic time.
            && !Operation::binary(left).is_some_and(|it| matches!(it.operator, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight))
            && let Some(value) = sema.fold_integer(left)
        {
            // Shifting into the sign bit, as in `1 << 31`, is too common to warn about.
            let needed = Range::of_value(value).width + count as u32;
            if value < 0 {
                self.warn_if_reachable(expr, &SHIFT_OF_NEGATIVE, at, |message| {
                    message.with(left.span, &[&value])
                });
            } else if needed > width {
                self.warn_if_reachable(expr, &SHIFT_OVERFLOW, at, |message| {
                    message.with(expr.span, &[&(needed + 1), &sema.spell(left.ty), &width])
                });
            }
        }
    }

    #[inline(never)]
    pub(super) fn check_constant_conversion(
        &mut self,
        cast: &'a Expr<'a>,
        operand: &'a Expr<'a>,
        position: Position,
    ) {
        let (sema, types) = (self.sema, &self.sema.types);
        if let ExprKind::IntegerLiteral(value) = operand.kind
            && (0..128).contains(&value.get())
            && matches!(types.builtin_integer(cast.ty), Some((8.., _)))
        {
            return;
        }
        let target = sema.range_of_type(cast.ty);
        if target.width >= types.integer_width(operand.ty) {
            return;
        }
        let Some(value) = sema.fold_integer(operand) else { return };
        let source = Range::of_value(value);
        let changes_sign = source.width == target.width
            && source.is_non_negative
            && !target.is_non_negative
            && types.is_signed(operand.ty);
        if (source.width > target.width
            || (changes_sign && !self.is_bit_pattern(cast, operand, position)))
            && !sema.session.sources.borrow().is_in_system_macro(operand.location())
        {
            self.warn_if_reachable(cast, &CHANGED_CONSTANT, operand.location(), |message| {
                let warning = message.with(
                    operand.span,
                    &[&value, &sema.spell(cast.ty), &sema.wrap_integer(value, cast.ty)],
                );
                warning.help("cast it, if that is meant")
            });
        }
    }

    /// `0xff`, or a number in a list of `char`s, is meant for its bits and not for its value.
    fn is_bit_pattern(&self, cast: &Expr<'a>, operand: &Expr<'a>, position: Position) -> bool {
        let (sources, operand) = (self.sema.session.sources.borrow(), operand.without_implicit());
        let first_byte = || {
            let (file, offset) =
                sources.file_offset(sources.spelling_location(operand.span.first))?;
            sources.file(file).text.get(offset as usize).copied()
        };
        (position == Position::Listed && self.sema.types.integer_width(cast.ty) == 8)
            || (matches!(operand.kind, ExprKind::IntegerLiteral(_)) && first_byte() == Some(b'0'))
    }
}
