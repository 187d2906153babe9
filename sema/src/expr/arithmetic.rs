//! The usual arithmetic conversions (C23 6.3.1.8), and the ranks that they go by.

use std::cmp::Ordering;

use rcfe_ast::{BuiltinType, CastKind, Expr, Type, TypeKind};

use super::conversion::ScalarClass;
use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// The usual arithmetic conversions of two values; returns the common type. That is the error
    /// type, with nothing reported, if there is none.
    pub(crate) fn arithmetic_conversions(
        &mut self,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Type {
        self.promote(left);
        self.promote(right);
        let (first, second) = (self.plain_type(left.ty), self.types.unqualified(right.ty));
        if self.types.same(first, second) {
            return first;
        }
        if !self.types.is_arithmetic(first) || !self.types.is_arithmetic(second) {
            return Type::ERROR;
        }
        let common = self.common_arithmetic_type(self.promoted_type(first), second);
        self.convert_operand(left, first, second, common);
        self.convert_operand(right, second, first, common);
        common
    }

    fn convert_operand(&mut self, operand: &mut Expr<'a>, ty: Type, other: Type, common: Type) {
        if self.types.same(ty, common) {
            return;
        }
        match self.types.kind(common) {
            // C23 6.3.1.8: a real operand stays real beside a complex one.
            TypeKind::Complex(part)
                if self.types.is_real(ty)
                    && self.scalar_class(other) == Some(ScalarClass::FloatingComplex) =>
            {
                self.convert_scalar(operand, part);
            }
            // TR 18037 4.1.4: fixed-point operands keep their full precision.
            TypeKind::FixedPoint(_) => {}
            TypeKind::Builtin(builtin) if self.types.is_integer(ty) => {
                let kind = match builtin.is_floating() {
                    true => CastKind::IntegralToFloating,
                    false => CastKind::IntegralCast,
                };
                self.cast_to(operand, kind, common);
            }
            _ => self.convert_scalar(operand, common),
        }
    }

    /// The common type of two arithmetic types, taken as they are, without promotion.
    pub(super) fn common_arithmetic_type(&mut self, first: Type, second: Type) -> Type {
        let parts = (self.complex_part(first), self.complex_part(second));
        if parts != (None, None) {
            let part =
                self.common_arithmetic_type(parts.0.unwrap_or(first), parts.1.unwrap_or(second));
            return self.types.intern(TypeKind::Complex(part));
        }
        match (self.floating_rank(first), self.floating_rank(second)) {
            (None, None) => {}
            (left, right) => return if left >= right { first } else { second },
        }
        if let Some(common) = self.common_fixed_point_type(first, second) {
            return common;
        }
        let (higher, lower) = match self.compare_integers(first, second) {
            Ordering::Less => (second, first),
            _ => (first, second),
        };
        let cannot_hold_lower = self.types.is_signed(higher)
            && !self.types.is_signed(lower)
            && self.types.integer_width(higher) == self.types.integer_width(lower);
        if cannot_hold_lower { self.unsigned_counterpart(higher) } else { higher }
    }

    /// The order of the real floating types; `None`, below them all, for any other type.
    pub(super) fn floating_rank(&self, ty: Type) -> Option<u8> {
        self.types.builtin(ty).filter(|builtin| builtin.is_floating()).map(|builtin| builtin as u8)
    }

    /// Orders integer types by rank (C23 6.3.1.1), and the unsigned type of a rank above the signed.
    pub(super) fn compare_integers(&self, first: Type, second: Type) -> Ordering {
        let key = |ty| (self.integer_rank(ty), !self.types.is_signed(ty));
        key(first).cmp(&key(second))
    }

    fn integer_rank(&self, ty: Type) -> (u32, u8) {
        use BuiltinType::*;
        let among_equal_widths = match self.types.kind(ty) {
            TypeKind::Enum(id) => {
                return self
                    .integer_rank(self.types.enumeration(id).underlying.unwrap_or(Type::INT));
            }
            TypeKind::Builtin(Bool | Char | SignedChar | UnsignedChar) => 1,
            TypeKind::Builtin(Short | UnsignedShort) => 2,
            TypeKind::Builtin(Int | UnsignedInt) => 3,
            TypeKind::Builtin(Long | UnsignedLong) => 4,
            TypeKind::Builtin(LongLong | UnsignedLongLong) => 5,
            TypeKind::Builtin(_) => 6,
            _ => 0,
        };
        (self.types.integer_width(ty), among_equal_widths)
    }

    /// The unsigned type that corresponds to an integer type, or to a vector of one.
    pub(super) fn unsigned_counterpart(&mut self, ty: Type) -> Type {
        use BuiltinType::*;
        let kind = match self.types.kind(ty) {
            TypeKind::Builtin(Char | SignedChar) => TypeKind::Builtin(UnsignedChar),
            TypeKind::Builtin(Short) => TypeKind::Builtin(UnsignedShort),
            TypeKind::Builtin(Int) => TypeKind::Builtin(UnsignedInt),
            TypeKind::Builtin(Long) => TypeKind::Builtin(UnsignedLong),
            TypeKind::Builtin(LongLong) => TypeKind::Builtin(UnsignedLongLong),
            TypeKind::Builtin(Int128) => TypeKind::Builtin(UnsignedInt128),
            TypeKind::BitInt { width, .. } => TypeKind::BitInt { is_signed: false, width },
            TypeKind::Enum(id) if self.types.is_signed(ty) => {
                let underlying = self.types.enumeration(id).underlying;
                return self.unsigned_counterpart(underlying.unwrap_or(Type::INT));
            }
            TypeKind::Vector { element, lanes } if self.types.is_signed(element) => {
                TypeKind::Vector { element: self.unsigned_counterpart(element), lanes }
            }
            // As in clang, the result is a GNU vector, so it is the same as no OpenCL vector.
            TypeKind::ExtVector { element, lanes } if self.types.is_signed(element) => {
                TypeKind::Vector { element: self.unsigned_counterpart(element), lanes }
            }
            _ => return ty,
        };
        self.types.intern(kind)
    }
}
