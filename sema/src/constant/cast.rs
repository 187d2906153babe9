//! Conversions of constants.

use rcfe_ast::{CastKind, Expr, Type, TypeKind};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert};

use super::evaluate::Evaluator;
use super::value::{Address, Base, Folded, Real, Reason, Value, fail};

impl<'e, 'a> Evaluator<'e, 'a> {
    pub(super) fn cast(
        &mut self,
        expr: &'e Expr<'a>,
        kind: CastKind,
        operand: &'e Expr<'a>,
    ) -> Folded<Value<'e, 'a>> {
        use CastKind::*;
        let types = self.context.types;
        let value = match kind {
            ArrayToPointerDecay => return self.address(operand).map(Value::Address),
            ToUnion | VectorSplat | MatrixCast => return fail(expr, Reason::RunTimeValue),
            _ if types.is_vector(expr.ty) || types.is_vector(operand.ty) => {
                return fail(expr, Reason::RunTimeValue);
            }
            _ if types.is_bool(expr.ty) => return Ok(Value::integer(self.truth(operand)?)),
            _ => self.value(operand)?,
        };
        let (from, to) = (self.part_type(operand.ty), self.part_type(expr.ty));
        Ok(match (kind, &value) {
            (ToVoid, _) => Value::Deferred,
            (LValueToRValue | NoOp | AtomicToNonAtomic | NonAtomicToAtomic, _) => value,
            (IntToOCLSampler | ZeroToOCLOpaqueType, _) | (_, Value::Deferred) => value,
            (NullToPointer, _) => Value::Address(Address::of(Base::Null)),
            _ if self.is_wide(from) || self.is_wide(to) => self.wide_cast(expr, &value, from)?,
            (_, Value::Wide(_)) => return fail(expr, Reason::RunTimeValue),
            (IntegralToPointer, &Value::Real(Real::Integer(offset))) => {
                self.pointer_from_integer(offset)
            }
            (_, Value::Address(address)) if types.is_integer(to) => match address.base {
                Base::Null => Value::integer(self.context.wrap_integer(address.offset, to)),
                // The linker can neither cut an address short nor widen it.
                _ if types.size_of(to) == types.size_of(operand.ty) => value,
                _ => return fail(expr, Reason::RunTimeValue),
            },
            (_, Value::Address(_)) if types.is_arithmetic(to) => {
                return fail(expr, Reason::RunTimeValue);
            }
            (_, Value::Address(_)) => value,
            (BooleanToSignedIntegral, Value::Real(real)) => {
                Value::integer(self.context.wrap_integer(-i128::from(real.is_nonzero()), to))
            }
            (_, &(Value::Real(real) | Value::Complex(real, _))) if to == expr.ty => {
                Value::Real(self.converted(real, from, to))
            }
            (_, &Value::Real(real)) => {
                Value::Complex(self.converted(real, from, to), self.zero(to))
            }
            (_, &Value::Complex(real, imaginary)) => {
                Value::Complex(self.converted(real, from, to), self.converted(imaginary, from, to))
            }
        })
    }

    pub(super) fn pointer_from_integer(&self, offset: i128) -> Value<'e, 'a> {
        let offset = self.context.wrap_integer(offset, self.context.types.target.size_type.into());
        Value::Address(Address { base: Base::Null, offset })
    }

    /// The number of fractional bits of a fixed-point type; 0 for any other.
    fn scale(&self, ty: Type) -> i32 {
        match self.context.types.kind(ty) {
            TypeKind::FixedPoint(fixed) => (8 << fixed.rank) - i32::from(fixed.is_signed),
            _ => 0,
        }
    }

    /// A float out of an integer type's range saturates.
    pub(super) fn converted(&self, value: Real, from: Type, to: Type) -> Real {
        let types = self.context.types;
        let exact = match value {
            Real::Integer(value) if types.is_integer(from) && types.is_integer(to) => {
                return Real::Integer(self.context.wrap_integer(value, to));
            }
            Real::Integer(value) if types.is_integer(from) && !types.is_signed(from) => {
                Quad::from_u128(value as u128).value
            }
            Real::Integer(value) => Quad::from_i128(value).value.scalbn(-self.scale(from)),
            Real::Float(value) => value.to_quad(),
        };
        let width = types.integer_width(to).clamp(1, 128) as usize;
        match types.kind(to) {
            _ if types.is_floating(to) => self.float(exact, to),
            TypeKind::FixedPoint(_) => {
                Real::Integer(exact.scalbn(self.scale(to)).to_i128(128).value)
            }
            _ if types.is_signed(to) => Real::Integer(exact.to_i128(width).value),
            _ => Real::Integer(exact.to_u128(width).value as i128),
        }
    }

    /// `__builtin_bit_cast` among integers and floating types.
    pub(super) fn bit_cast(
        &mut self,
        expr: &'e Expr<'a>,
        operand: &'e Expr<'a>,
    ) -> Folded<Value<'e, 'a>> {
        let bits = match self.value(operand)? {
            value if self.is_wide(operand.ty) => return self.wide_cast(expr, &value, operand.ty),
            Value::Real(real) => self.bits_of(real, operand.ty),
            _ => None,
        };
        match bits.and_then(|bits| self.with_bits(bits, expr.ty)) {
            Some(real) => Ok(Value::Real(real)),
            None => fail(expr, Reason::RunTimeValue),
        }
    }

    /// The representation of a value of type `ty`.
    pub(super) fn bits_of(&self, value: Real, ty: Type) -> Option<u128> {
        fn encoded<F: Float>(value: Quad) -> u128
        where
            Quad: FloatConvert<F>,
        {
            FloatConvert::<F>::convert(value, &mut false).value.to_bits()
        }
        let value = match value {
            Real::Integer(value) => return Some(value as u128),
            Real::Float(value) => value.to_quad(),
        };
        Some(match self.context.types.float_format(ty)? {
            FloatFormat::Half => encoded::<Half>(value),
            FloatFormat::BrainHalf => encoded::<BFloat>(value),
            FloatFormat::Single => encoded::<Single>(value),
            FloatFormat::Double => encoded::<Double>(value),
            FloatFormat::Quad => value.to_bits(),
            _ => return None,
        })
    }

    /// The value of type `ty` that has this representation.
    pub(super) fn with_bits(&self, bits: u128, ty: Type) -> Option<Real> {
        fn decoded<F: Float + FloatConvert<Quad>>(bits: u128) -> Quad {
            F::from_bits(bits & u128::MAX >> (128 - F::BITS)).convert(&mut false).value
        }
        if self.context.types.is_integer(ty) {
            return Some(Real::Integer(self.context.wrap_integer(bits as i128, ty)));
        }
        let value = match self.context.types.float_format(ty)? {
            FloatFormat::Half => decoded::<Half>(bits),
            FloatFormat::BrainHalf => decoded::<BFloat>(bits),
            FloatFormat::Single => decoded::<Single>(bits),
            FloatFormat::Double => decoded::<Double>(bits),
            FloatFormat::Quad => Quad::from_bits(bits),
            _ => return None,
        };
        Some(self.float(value, ty))
    }
}
