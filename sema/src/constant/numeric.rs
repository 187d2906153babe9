//! The builtins that compute a number from numbers.

use rcfe_ast::{BinaryOperator, Expr, Type};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::arithmetic::holds;
use super::evaluate::Evaluator;
use super::value::{Real, Value};

impl<'e, 'a> Evaluator<'e, 'a> {
    pub(super) fn numeric_call(
        &mut self,
        name: &str,
        result: Type,
        arguments: &'e [Expr<'a>],
    ) -> Option<Real> {
        if name.starts_with("inf") || name.starts_with("huge_val") {
            return Some(self.float(Quad::INFINITY, result));
        }
        if name.starts_with("nan") {
            return Some(self.float(Quad::NAN, result));
        }
        if let [operand, fallback @ ..] = arguments
            && self.is_wide(operand.ty)
        {
            let value = self.value(operand).ok()?;
            let count = self.wide_bit_count(name, &self.exact(&value, operand.ty)?, operand.ty);
            let count = count.map(i128::from).or_else(|| self.integer(fallback.first()?).ok());
            return count.filter(|_| name.ends_with('g')).map(Real::Integer);
        }
        let real = |argument| match self.value(argument) {
            Ok(Value::Real(real)) => Some(real),
            _ => None,
        };
        let values: Vec<Real> = arguments.iter().map(real).collect::<Option<_>>()?;
        match values[..] {
            [Real::Integer(value), ref rest @ ..] if name != "fpclassify" => {
                let width = self.context.types.integer_width(arguments[0].ty).clamp(1, 128);
                let second = rest
                    .first()
                    .and_then(|&real| if let Real::Integer(n) = real { Some(n) } else { None });
                let answer = bit_function(name, value, width, second)?;
                Some(Real::Integer(self.context.wrap_integer(answer, result)))
            }
            [Real::Float(value), Real::Float(other)] => {
                self.float_pair(name, value.to_quad(), other.to_quad(), result)
            }
            [Real::Float(value)] if name.starts_with("fabs") => {
                Some(self.float(value.to_quad().abs(), result))
            }
            [Real::Float(value)] => float_test(
                name,
                self.class_of(value.to_quad(), arguments[0].ty),
                value.to_quad().is_negative(),
            )
            .map(Real::Integer),
            [Real::Float(value), Real::Integer(classes)] if name == "isfpclass" => {
                // The mask's bits run from negative infinity to positive infinity, after two for NaN.
                let (class, is_negative) = (
                    self.class_of(value.to_quad(), arguments[0].ty) as u32,
                    value.to_quad().is_negative(),
                );
                let bit = if class == 0 || is_negative { 1 + class } else { 10 - class };
                Some(Real::Integer(classes >> bit & 1))
            }
            [.., Real::Float(value)] if name == "fpclassify" => {
                values.get(self.class_of(value.to_quad(), arguments.last()?.ty) as usize).copied()
            }
            _ => None,
        }
    }

    /// The function `__builtin_elementwise_name` of values of type `ty`.
    pub(super) fn lane_function(&self, name: &str, values: &[Real], ty: Type) -> Option<Real> {
        let (value, rest) = match *values {
            [Real::Integer(value), ref rest @ ..] => (value, rest),
            [Real::Float(value)] if name == "abs" => {
                return Some(self.float(value.to_quad().abs(), ty));
            }
            [Real::Float(a), Real::Float(b), Real::Float(c)] if name == "fma" => {
                return Some(self.float(a.to_quad().mul_add(b.to_quad(), c.to_quad()).value, ty));
            }
            _ => return None,
        };
        let operand = |index: usize| match rest.get(index) {
            Some(&Real::Integer(value)) => Some(value),
            _ => None,
        };
        let types = self.context.types;
        let (width, is_signed) = (types.integer_width(ty).clamp(1, 128), types.is_signed(ty));
        let unsigned = |value: i128| (value as u128) << (128 - width) >> (128 - width);
        let (least, most) = (i128::MIN >> (128 - width), i128::MAX >> (128 - width));
        let answer = match name {
            "abs" if is_signed => value.wrapping_abs(),
            "max" if is_signed => value.max(operand(0)?),
            "min" if is_signed => value.min(operand(0)?),
            "add_sat" if is_signed => value.saturating_add(operand(0)?).clamp(least, most),
            "sub_sat" if is_signed => value.saturating_sub(operand(0)?).clamp(least, most),
            "abs" => value,
            "max" => unsigned(value).max(unsigned(operand(0)?)) as i128,
            "min" => unsigned(value).min(unsigned(operand(0)?)) as i128,
            "add_sat" => {
                unsigned(value).saturating_add(unsigned(operand(0)?)).min(unsigned(-1)) as i128
            }
            "sub_sat" => unsigned(value).saturating_sub(unsigned(operand(0)?)) as i128,
            "fshl" | "fshr" => {
                let count = (unsigned(operand(1)?) % u128::from(width)) as u32;
                let left = if name == "fshl" { count } else { width - count };
                let high = unsigned(value).unbounded_shl(left);
                (high | unsigned(operand(0)?).unbounded_shr(width - left)) as i128
            }
            _ => bit_function(name, value, width, operand(0))?,
        };
        Some(Real::Integer(self.context.wrap_integer(answer, ty)))
    }

    fn class_of(&self, value: Quad, ty: Type) -> Class {
        let least_exponent = match self.context.types.float_format(ty) {
            Some(FloatFormat::Half) => -14,
            Some(FloatFormat::BrainHalf | FloatFormat::Single) => -126,
            Some(FloatFormat::Double) => -1022,
            _ => -16382,
        };
        match () {
            _ if value.is_nan() => Class::NotANumber,
            _ if value.is_infinite() => Class::Infinite,
            _ if value.is_zero() => Class::Zero,
            _ if value.ilogb() < least_exponent => Class::Subnormal,
            _ => Class::Normal,
        }
    }

    fn float_pair(&self, name: &str, first: Quad, second: Quad, result: Type) -> Option<Real> {
        let order = first.partial_cmp(&second);
        let compare = |operator| Some(Real::Integer(holds(operator, order).into()));
        match name {
            "isgreater" => compare(BinaryOperator::Greater),
            "isgreaterequal" => compare(BinaryOperator::GreaterEqual),
            "isless" => compare(BinaryOperator::Less),
            "islessequal" => compare(BinaryOperator::LessEqual),
            "islessgreater" => Some(Real::Integer(order.is_some_and(|order| order.is_ne()).into())),
            "isunordered" => Some(Real::Integer(order.is_none().into())),
            _ if name.starts_with("copysign") => Some(self.float(first.copy_sign(second), result)),
            _ if name.starts_with("fmax") => Some(self.float(first.max(second), result)),
            _ if name.starts_with("fmin") => Some(self.float(first.min(second), result)),
            _ => None,
        }
    }
}

/// In the order of `__builtin_fpclassify`'s arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    NotANumber,
    Infinite,
    Normal,
    Subnormal,
    Zero,
}

fn float_test(name: &str, class: Class, is_negative: bool) -> Option<i128> {
    Some(match name {
        "isnan" => (class == Class::NotANumber).into(),
        "isinf" => (class == Class::Infinite).into(),
        "isinf_sign" => i128::from(class == Class::Infinite) * if is_negative { -1 } else { 1 },
        "isfinite" => (!matches!(class, Class::NotANumber | Class::Infinite)).into(),
        "isnormal" => (class == Class::Normal).into(),
        "issubnormal" => (class == Class::Subnormal).into(),
        "iszero" => (class == Class::Zero).into(),
        "signbit" | "signbitf" | "signbitl" => is_negative.into(),
        _ => return None,
    })
}

/// The bit-counting and bit-moving builtins, whose names end in the width or type that they take.
fn bit_function(name: &str, value: i128, width: u32, second: Option<i128>) -> Option<i128> {
    let spare = 128 - width;
    let bits = (value as u128) << spare >> spare;
    let rotated = |left: u32| (bits << left | bits.checked_shr(width - left).unwrap_or(0)) as i128;
    let count = || second.map(|count| count.rem_euclid(width.into()) as u32);
    let family = |stem| name.starts_with(stem);
    Some(match () {
        _ if (family("clz") || family("ctz")) && bits == 0 => second?,
        _ if family("clz") => (bits.leading_zeros() - spare).into(),
        _ if family("ctz") => bits.trailing_zeros().into(),
        _ if family("clrsb") => {
            ((if value < 0 { !value } else { value }).leading_zeros() - spare - 1).into()
        }
        _ if family("ffs") => (if bits == 0 { 0 } else { bits.trailing_zeros() + 1 }).into(),
        _ if family("popcount") => bits.count_ones().into(),
        _ if family("parity") => (bits.count_ones() & 1).into(),
        _ if family("bswap") => (bits.swap_bytes() >> spare) as i128,
        _ if family("bitreverse") => (bits.reverse_bits() >> spare) as i128,
        _ if family("rotateleft") => rotated(count()?),
        _ if family("rotateright") => rotated((width - count()?) % width),
        _ => match name {
            "abs" | "labs" | "llabs" => value.wrapping_abs(),
            "align_down" => value & second?.wrapping_neg(),
            "align_up" => value.wrapping_add(second?.wrapping_sub(1)) & second?.wrapping_neg(),
            "is_aligned" => (value & second?.wrapping_sub(1) == 0).into(),
            _ => return None,
        },
    })
}
