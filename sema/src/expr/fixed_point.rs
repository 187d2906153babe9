//! Fixed-point constants and arithmetic (`-ffixed-point`, ISO/IEC TR 18037).

use rcfe_ast::{Expr, ExprKind, FixedPoint, FloatValue, Type, TypeKind};
use rcfe_base::literal::FloatingSuffix;
use rcfe_base::{Span, messages};
use rcfe_platform::target::FloatFormat;
use rustc_apfloat::Float;

use super::{recovery, rvalue};
use crate::Sema;

messages! {
    OUT_OF_RANGE: Error "this number is too large for `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn fixed_point_literal(
        &mut self,
        digits: &str,
        suffix: FloatingSuffix,
        span: Span,
    ) -> Expr<'a> {
        let FloatingSuffix::FixedPoint { is_accum, is_unsigned, is_short, is_long } = suffix else {
            return recovery(span);
        };
        let rank = 1 + u8::from(is_long) - u8::from(is_short);
        let kind = TypeKind::FixedPoint(FixedPoint::new(is_accum, !is_unsigned, false, rank));
        let ty = self.types.intern(kind);
        let sign_bits = u32::from(!is_unsigned);
        let scale = (8 << rank) - sign_bits;
        let limit = 1i128 << ((8 << (rank + u8::from(is_accum))) - sign_bits);
        let scaled = FloatValue::parse(digits, FloatFormat::Quad)
            .map(|value| value.to_quad().scalbn(scale as i32).to_i128(128).value);
        let value = match scaled {
            Some(scaled) if scaled < limit => scaled,
            // TR 18037 6.4.4.2a: a `_Fract` constant of exactly 1 is the type's greatest value.
            Some(scaled) if scaled == limit && !is_accum => limit - 1,
            _ => return self.ill_formed(OUT_OF_RANGE.with(span, &[&self.spell(ty)]), span),
        };
        rvalue(ExprKind::FixedPointLiteral(value.into()), span, ty)
    }

    /// TR 18037 4.1.4; `None` if neither type is a fixed-point type.
    pub(super) fn common_fixed_point_type(&mut self, first: Type, second: Type) -> Option<Type> {
        let common = match (self.types.kind(first), self.types.kind(second)) {
            (TypeKind::FixedPoint(a), TypeKind::FixedPoint(b)) => {
                let (is_accum, rank) = (a.is_accum, a.rank).max((b.is_accum, b.rank));
                let is_saturating = a.is_saturating || b.is_saturating;
                FixedPoint::new(is_accum, a.is_signed || b.is_signed, is_saturating, rank)
            }
            (TypeKind::FixedPoint(only), _) | (_, TypeKind::FixedPoint(only)) => only,
            _ => return None,
        };
        Some(self.types.intern(TypeKind::FixedPoint(common)))
    }
}
