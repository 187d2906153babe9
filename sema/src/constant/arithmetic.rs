//! The binary operators on constants. Overflow wraps, as it does when clang folds.

use std::cmp::Ordering;

use rcfe_ast::{BinaryOperator, Expr, FloatValue, Type, TypeKind};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::evaluate::Evaluator;
use super::value::{Folded, Real, Reason, Value, fail};

pub(super) type Operand<'e, 'a> = (Value<'e, 'a>, Type);

/// The result of a comparison, given the order of its operands; `None` for NaN.
pub(super) fn holds(operator: BinaryOperator, order: Option<Ordering>) -> bool {
    order.map_or(operator == BinaryOperator::NotEqual, |order| match operator {
        BinaryOperator::Less => order.is_lt(),
        BinaryOperator::Greater => order.is_gt(),
        BinaryOperator::LessEqual => order.is_le(),
        BinaryOperator::GreaterEqual => order.is_ge(),
        BinaryOperator::Equal => order.is_eq(),
        _ => order.is_ne(),
    })
}

impl<'e, 'a> Evaluator<'e, 'a> {
    /// The type of a complex number's parts; any other type itself.
    pub(super) fn part_type(&self, ty: Type) -> Type {
        match self.context.types.kind(ty) {
            TypeKind::Complex(part) => part,
            _ => ty,
        }
    }

    pub(super) fn float(&self, value: Quad, ty: Type) -> Real {
        let format = self.context.types.float_format(ty).unwrap_or(FloatFormat::Quad);
        Real::Float(FloatValue::rounded(value, format))
    }

    pub(super) fn zero(&self, ty: Type) -> Real {
        if self.context.types.is_floating(ty) {
            self.float(Quad::ZERO, ty)
        } else {
            Real::Integer(0)
        }
    }

    pub(super) fn negated(&self, value: Real, ty: Type) -> Real {
        match value {
            Real::Integer(value) => {
                Real::Integer(self.context.wrap_integer(value.wrapping_neg(), ty))
            }
            Real::Float(value) => self.float(-value.to_quad(), ty),
        }
    }

    pub(super) fn binary(
        &self,
        expr: &Expr<'a>,
        operator: BinaryOperator,
        left: Operand<'e, 'a>,
        right: Operand<'e, 'a>,
    ) -> Folded<Value<'e, 'a>> {
        let is_fixed_point = |ty| matches!(self.context.types.kind(ty), TypeKind::FixedPoint(_));
        let part = self.part_type(left.1);
        let (first, second) = match (&left.0, &right.0) {
            _ if operator == BinaryOperator::Comma => return Ok(right.0),
            _ if is_fixed_point(left.1) || is_fixed_point(right.1) => return Ok(Value::Deferred),
            _ if self.is_wide(part) => return self.wide_binary(expr, operator, left, right),
            (&Value::Real(first), &Value::Real(second)) => {
                return self.real(expr, operator, first, second, left.1).map(Value::Real);
            }
            (&Value::Complex(a, b), &Value::Complex(c, d)) => ((a, b), (c, d)),
            (&Value::Complex(a, b), &Value::Real(c)) => ((a, b), (c, self.zero(part))),
            (&Value::Real(a), &Value::Complex(c, d)) => ((a, self.zero(part)), (c, d)),
            _ => return self.address_binary(expr, operator, left, right),
        };
        self.complex(expr, operator, first, second, part)
    }

    pub(super) fn real(
        &self,
        expr: &Expr<'a>,
        operator: BinaryOperator,
        left: Real,
        right: Real,
        ty: Type,
    ) -> Folded<Real> {
        match (left, right) {
            (Real::Integer(left), Real::Integer(right)) => {
                self.integers(expr, operator, left, right, ty).map(Real::Integer)
            }
            (Real::Float(left), Real::Float(right)) => {
                let (left, right) = (left.to_quad(), right.to_quad());
                let result = match operator {
                    BinaryOperator::Add => left + right,
                    BinaryOperator::Subtract => left - right,
                    BinaryOperator::Multiply => left * right,
                    BinaryOperator::Divide => left / right,
                    _ => {
                        return Ok(Real::Integer(holds(operator, left.partial_cmp(&right)).into()));
                    }
                };
                Ok(self.float(result.value, ty))
            }
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    fn integers(
        &self,
        expr: &Expr<'a>,
        operator: BinaryOperator,
        left: i128,
        right: i128,
        ty: Type,
    ) -> Folded<i128> {
        use BinaryOperator::*;
        let is_signed = self.context.types.is_signed(ty);
        let (unsigned_left, unsigned_right) = (left as u128, right as u128);
        let result = match operator {
            Add => left.wrapping_add(right),
            Subtract => left.wrapping_sub(right),
            Multiply => left.wrapping_mul(right),
            Divide | Remainder if right == 0 => return fail(expr, Reason::DivisionByZero),
            Divide if is_signed => left.wrapping_div(right),
            Divide => (unsigned_left / unsigned_right) as i128,
            Remainder if is_signed => left.wrapping_rem(right),
            Remainder => (unsigned_left % unsigned_right) as i128,
            BitAnd => left & right,
            BitOr => left | right,
            BitXor => left ^ right,
            ShiftLeft | ShiftRight => self.shift(operator == ShiftLeft, left, right, ty),
            _ => {
                let order =
                    if is_signed { left.cmp(&right) } else { unsigned_left.cmp(&unsigned_right) };
                return Ok(holds(operator, Some(order)).into());
            }
        };
        Ok(self.context.wrap_integer(result, ty))
    }

    /// OpenCL takes the count modulo the width. In C a count out of range is undefined; clang
    /// reverses a negative one and clamps a large one.
    fn shift(&self, is_left: bool, value: i128, count: i128, ty: Type) -> i128 {
        let last_bit = self.context.types.integer_width(ty).clamp(1, 128) - 1;
        let count =
            if self.context.language.is_opencl() { count & i128::from(last_bit) } else { count };
        let distance = count.unsigned_abs().min(last_bit.into()) as u32;
        match is_left != (count < 0) {
            true => value << distance,
            false if self.context.types.is_signed(ty) => value >> distance,
            false => (value as u128 >> distance) as i128,
        }
    }

    fn complex(
        &self,
        expr: &Expr<'a>,
        operator: BinaryOperator,
        (a, b): (Real, Real),
        (c, d): (Real, Real),
        part: Type,
    ) -> Folded<Value<'e, 'a>> {
        use BinaryOperator::*;
        let apply = |operator, left, right| self.real(expr, operator, left, right, part);
        let products = |operator, (p, q), (r, s)| {
            apply(operator, apply(Multiply, p, q)?, apply(Multiply, r, s)?)
        };
        Ok(match operator {
            Add | Subtract => Value::Complex(apply(operator, a, c)?, apply(operator, b, d)?),
            Multiply => {
                Value::Complex(products(Subtract, (a, c), (b, d))?, products(Add, (a, d), (b, c))?)
            }
            Divide => {
                let norm = products(Add, (c, c), (d, d))?;
                let real = apply(Divide, products(Add, (a, c), (b, d))?, norm)?;
                Value::Complex(real, apply(Divide, products(Subtract, (b, c), (a, d))?, norm)?)
            }
            _ => {
                let is_equal = apply(Equal, a, c)?.is_nonzero() && apply(Equal, b, d)?.is_nonzero();
                Value::integer(is_equal == (operator == Equal))
            }
        })
    }
}
