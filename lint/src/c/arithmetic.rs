//! Operations whose constant operand makes them undefined.

use rcfe_analysis::range::Range;
use rcfe_ast::{BinaryOperator, Expr};
use rcfe_base::messages;

use crate::checker::{Checker, Operation};

messages! {
    DIVISION_BY_ZERO: Warning("division-by-zero") "this divides by zero, which is undefined";
    NEGATIVE_SHIFT: Warning("shift-count-negative") "a shift by {} is undefined: the count must not be negative";
    WIDE_SHIFT: Warning("shift-count-overflow") "a shift by {} is too far for `{}`, which has {} bits";
    SHIFT_OF_NEGATIVE: Warning("shift-negative-value") "shifting the negative value {} to the left is undefined";
    SHIFT_OVERFLOW: Warning("shift-overflow") "the result of this shift needs {} bits, but `{}` has {}";
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_divisor(
        &mut self,
        expr: &'a Expr<'a>,
        Operation { at, right, .. }: Operation<'a>,
    ) {
        if self.unit.types.is_integer(right.ty) && self.unit.fold_integer(right) == Some(0) {
            self.warn_if_reachable(expr, &DIVISION_BY_ZERO, at, |message| {
                message.at(right.span).label("this is 0")
            });
        }
    }

    pub(crate) fn check_shift(
        &mut self,
        expr: &'a Expr<'a>,
        Operation { operator, at, left, right }: Operation<'a>,
    ) {
        let (unit, types) = (self.unit, self.unit.types);
        // OpenCL C 6.5.10 takes the count modulo the width.
        if unit.language.is_opencl() || !types.is_integer(left.ty) || !types.is_integer(right.ty) {
            return;
        }
        let Some(count) = unit.fold_integer(right) else { return };
        let width = if types.is_bool(left.ty) { 8 } else { types.integer_width(left.ty) };
        if count < 0 {
            self.warn_if_reachable(expr, &NEGATIVE_SHIFT, at, |message| {
                message.with(right.span, &[&count])
            });
        } else if count >= width.into() {
            self.warn_if_reachable(expr, &WIDE_SHIFT, at, |message| {
                let warning = message.with(right.span, &[&count, &unit.spell(left.ty), &width]);
                warning.help("convert the left operand to a wider type first")
            });
        } else if operator == BinaryOperator::ShiftLeft
            && types.is_signed(left.ty)
            // Folding the left operand at each link of a chain would take quadratic time.
            && !Operation::binary(left).is_some_and(|it| matches!(it.operator, BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight))
            && let Some(value) = unit.fold_integer(left)
        {
            // Shifting into the sign bit, as in `1 << 31`, is too common to warn about.
            let needed = Range::of_value(value).width + count as u32;
            if value < 0 {
                self.warn_if_reachable(expr, &SHIFT_OF_NEGATIVE, at, |message| {
                    message.with(left.span, &[&value])
                });
            } else if needed > width {
                self.warn_if_reachable(expr, &SHIFT_OVERFLOW, at, |message| {
                    message.with(expr.span, &[&(needed + 1), &unit.spell(left.ty), &width])
                });
            }
        }
    }
}
