//! Arithmetic in a `_BitInt` of more than 128 bits.
//!
//! Such a value is an ordinary [`Real::Integer`] whenever an `i128` holds it exactly, so the rest of
//! the evaluator and its callers never see one that is cut short.

use std::sync::Arc;

use num_bigint::{BigInt, Sign};
use rcfe_ast::{BinaryOperator, Expr, Type, TypeKind};
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::arithmetic::{Operand, holds};
use super::evaluate::Evaluator;
use super::value::{Folded, Real, Reason, Value, fail};

/// No constant needs more bits than this, so that one operation on it is always quick.
pub(crate) const MOST_CONSTANT_BITS: u64 = 1 << 16;

fn power_of_two(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

impl<'e, 'a> Evaluator<'e, 'a> {
    #[inline]
    pub(super) fn is_wide(&self, ty: Type) -> bool {
        matches!(self.context.types.kind(ty), TypeKind::BitInt { width: 129.., .. })
    }

    /// The number that an integer of type `ty` stands for.
    pub(super) fn exact(&self, value: &Value<'e, 'a>, ty: Type) -> Option<BigInt> {
        match *value {
            Value::Wide(ref number) => Some((**number).clone()),
            Value::Real(Real::Integer(bits)) if self.context.types.is_signed(ty) => {
                Some(bits.into())
            }
            Value::Real(Real::Integer(bits)) => Some((bits as u128).into()),
            _ => None,
        }
    }

    /// `number`, reduced to the range of the type of `expr`.
    pub(super) fn wrapped(&self, expr: &Expr<'a>, number: BigInt) -> Folded<Value<'e, 'a>> {
        self.wrapped_to(expr, number, self.context.types.integer_width(expr.ty))
    }

    pub(super) fn wrapped_to(
        &self,
        expr: &Expr<'a>,
        mut number: BigInt,
        width: u32,
    ) -> Folded<Value<'e, 'a>> {
        let is_signed = self.context.types.is_signed(expr.ty);
        let fits = number.bits() < width.into() && (is_signed || number.sign() != Sign::Minus);
        if MOST_CONSTANT_BITS < if fits { number.bits() } else { width.into() } {
            return fail(expr, Reason::TooWide);
        }
        if !fits {
            number &= power_of_two(width) - 1;
            if is_signed && number.bits() == width.into() {
                number -= power_of_two(width);
            }
        }
        Ok(match (i128::try_from(&number), u128::try_from(&number)) {
            (Ok(value), _) => Value::integer(value),
            (_, Ok(bits)) if !self.is_wide(expr.ty) => Value::integer(bits as i128),
            _ => Value::Wide(Arc::new(number)),
        })
    }

    pub(super) fn wide_binary(
        &self,
        expr: &Expr<'a>,
        operator: BinaryOperator,
        (left, left_type): Operand<'e, 'a>,
        (right, right_type): Operand<'e, 'a>,
    ) -> Folded<Value<'e, 'a>> {
        use BinaryOperator::*;
        let Some((left, right)) = self.exact(&left, left_type).zip(self.exact(&right, right_type))
        else {
            return fail(expr, Reason::RunTimeValue);
        };
        let number = match operator {
            Add => left + right,
            Subtract => left - right,
            Multiply => left * right,
            Divide | Remainder if right.sign() == Sign::NoSign => {
                return fail(expr, Reason::DivisionByZero);
            }
            Divide => left / right,
            Remainder => left % right,
            BitAnd => left & right,
            BitOr => left | right,
            BitXor => left ^ right,
            ShiftLeft | ShiftRight => {
                let last_bit = self.context.types.integer_width(left_type) - 1;
                let distance = u32::try_from(right.magnitude()).unwrap_or(last_bit).min(last_bit);
                match (operator == ShiftLeft) != (right.sign() == Sign::Minus) {
                    true => left << distance,
                    false => left >> distance,
                }
            }
            _ => return Ok(Value::integer(holds(operator, Some(left.cmp(&right))))),
        };
        self.wrapped(expr, number)
    }

    /// Converts a real `value` of type `from` to the type of `expr`. One of the two types is wide.
    pub(super) fn wide_cast(
        &self,
        expr: &Expr<'a>,
        value: &Value<'e, 'a>,
        from: Type,
    ) -> Folded<Value<'e, 'a>> {
        let types = self.context.types;
        let number = match *value {
            Value::Real(Real::Float(value)) | Value::Complex(Real::Float(value), _) => {
                truncated(value.to_quad())
            }
            _ => self.exact(value, from).filter(|_| types.is_integer(from)),
        };
        match number {
            Some(number) if types.is_integer(expr.ty) => self.wrapped(expr, number),
            Some(number) if types.is_floating(expr.ty) => {
                Ok(Value::Real(self.float(nearest_float(&number), expr.ty)))
            }
            Some(number) if types.is_pointer(expr.ty) => {
                let offset = u64::try_from(number & BigInt::from(u64::MAX)).unwrap_or_default();
                Ok(self.pointer_from_integer(offset.into()))
            }
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    /// `popcountg`, `clzg` and `ctzg` of a wide operand; `None` where the result is undefined.
    pub(super) fn wide_bit_count(&self, name: &str, number: &BigInt, ty: Type) -> Option<u64> {
        let width = u64::from(self.context.types.integer_width(ty));
        match name {
            "popcountg" => Some(number.magnitude().count_ones()),
            "clzg" => (number.bits() > 0).then(|| width - number.bits()),
            "ctzg" => number.trailing_zeros(),
            _ => None,
        }
    }
}

/// The integer part of a finite value.
fn truncated(value: Quad) -> Option<BigInt> {
    let scale = value.is_finite().then(|| (value.ilogb().max(0) - 120).max(0))?;
    Some(BigInt::from(value.scalbn(-scale).to_i128(128).value) << scale)
}

/// The lowest bit that is kept records whether any below it was set, which is all that rounding needs.
fn nearest_float(number: &BigInt) -> Quad {
    let scale = number.bits().saturating_sub(127);
    let is_inexact = number.trailing_zeros().is_some_and(|zeros| zeros < scale);
    let leading = u128::try_from(number.magnitude() >> scale).unwrap_or_default();
    let magnitude = Quad::from_u128(leading | u128::from(is_inexact)).value.scalbn(scale as i32);
    if number.sign() == Sign::Minus { -magnitude } else { magnitude }
}
