//! Conversions of constants.

use rcfe_ast::{CastKind, Expr, Type, TypeKind};
use rustc_apfloat::ieee::{Double, Quad, Single};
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
        Ok(match (kind, value) {
            (ToVoid, _) => Value::Deferred,
            (LValueToRValue | NoOp | AtomicToNonAtomic | NonAtomicToAtomic, _) => value,
            (IntToOCLSampler | ZeroToOCLOpaqueType, _) | (_, Value::Deferred) => value,
            (NullToPointer, _) => Value::Address(Address::of(Base::Null)),
            (IntegralToPointer, Value::Real(Real::Integer(offset))) => {
                let offset = self.context.wrap_integer(offset, types.target.size_type.into());
                Value::Address(Address { base: Base::Null, offset })
            }
            (_, Value::Address(address)) if types.is_integer(to) => match address.base {
                Base::Null => Value::integer(self.context.wrap_integer(address.offset, to)),
                // The linker can neither cut an address short nor widen it.
                _ if types.size_of(to) == Some(types.target.pointer.size.into()) => value,
                _ => return fail(expr, Reason::RunTimeValue),
            },
            (_, Value::Address(_)) if types.is_arithmetic(to) => {
                return fail(expr, Reason::RunTimeValue);
            }
            (_, Value::Address(_)) => value,
            (BooleanToSignedIntegral, Value::Real(real)) => {
                Value::integer(self.context.wrap_integer(-i128::from(real.is_nonzero()), to))
            }
            (_, Value::Real(real) | Value::Complex(real, _)) if to == expr.ty => {
                Value::Real(self.converted(real, from, to))
            }
            (_, Value::Real(real)) => Value::Complex(self.converted(real, from, to), self.zero(to)),
            (_, Value::Complex(real, imaginary)) => {
                Value::Complex(self.converted(real, from, to), self.converted(imaginary, from, to))
            }
        })
    }

    /// The number of fractional bits of a fixed-point type; 0 for any other.
    fn scale(&self, ty: Type) -> i32 {
        match self.context.types.kind(ty) {
            TypeKind::FixedPoint(fixed) => (8 << fixed.rank) - i32::from(fixed.is_signed),
            _ => 0,
        }
    }

    /// A float out of an integer type's range saturates.
    fn converted(&self, value: Real, from: Type, to: Type) -> Real {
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

    /// `__builtin_bit_cast` among integers, `float` and `double`.
    pub(super) fn bit_cast(
        &mut self,
        expr: &'e Expr<'a>,
        operand: &'e Expr<'a>,
    ) -> Folded<Value<'e, 'a>> {
        fn bits_of<F: Float>(value: Quad) -> u128
        where
            Quad: FloatConvert<F>,
        {
            FloatConvert::<F>::convert(value, &mut false).value.to_bits()
        }
        let types = self.context.types;
        let size = types.size_of(expr.ty);
        let bits = match (self.value(operand)?, size) {
            (Value::Real(Real::Integer(value)), _) => value as u128,
            (Value::Real(Real::Float(value)), Some(4)) => bits_of::<Single>(value.to_quad()),
            (Value::Real(Real::Float(value)), Some(8)) => bits_of::<Double>(value.to_quad()),
            _ => return fail(expr, Reason::RunTimeValue),
        };
        let float = match size {
            _ if types.is_integer(expr.ty) => {
                return Ok(Value::integer(self.context.wrap_integer(bits as i128, expr.ty)));
            }
            _ if !types.is_floating(expr.ty) => return fail(expr, Reason::RunTimeValue),
            Some(4) => Single::from_bits((bits as u32).into()).convert(&mut false),
            Some(8) => Double::from_bits((bits as u64).into()).convert(&mut false),
            _ => return fail(expr, Reason::RunTimeValue),
        };
        Ok(Value::Real(self.float(float.value, expr.ty)))
    }
}
