//! Conversion as if by assignment (C23 6.5.17.2), which initializers, arguments and `return` share.

use rcfe_ast::{
    AttributeKind, BuiltinType, CastKind, DeclKind, Expr, ExprKind, InitElement, InitList, Type,
    TypeKind, ValueCategory,
};
use rcfe_base::Location;

use super::{Purpose, rvalue};
use crate::Sema;

/// How well a value of one type suits an object of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Compatible,
    /// Vectors that agree only in size.
    LaxVector,
    FunctionAndVoidPointer,
    DiscardsQualifiers,
    DiscardsNestedQualifiers,
    PointerSign,
    IncompatiblePointer,
    IncompatibleFunctionPointer,
    IntegerToPointer,
    PointerToInteger,
    AddressSpace,
    NestedAddressSpace,
    Incompatible,
}

impl Fit {
    /// Whether no flag can make the conversion happen.
    pub(super) fn is_refused(self) -> bool {
        matches!(self, Self::AddressSpace | Self::NestedAddressSpace | Self::Incompatible)
    }
}

impl<'a> Sema<'_, 'a> {
    /// Converts as if by assignment (C23 6.5.17.2), `to_value` included. False after an error.
    #[inline]
    pub(crate) fn assign_convert(
        &mut self,
        expr: &mut Expr<'a>,
        target: Type,
        purpose: Purpose,
    ) -> bool {
        self.assign_convert_at(expr, target, purpose, expr.span.first)
    }

    /// As `assign_convert`, with any complaint placed at `at`: an `=`, or a declared name.
    #[inline(always)]
    pub(crate) fn assign_convert_at(
        &mut self,
        expr: &mut Expr<'a>,
        target: Type,
        purpose: Purpose,
        at: Location,
    ) -> bool {
        self.convert_between_integers(expr, target)
            || self.convert_by_kind(expr, target, purpose, at)
    }

    /// The commonest conversion. False if another is needed.
    #[inline(always)]
    fn convert_between_integers(&mut self, expr: &mut Expr<'a>, target: Type) -> bool {
        let (Some(_), Some((2.., _))) =
            (self.types.builtin_integer(expr.ty), self.types.builtin_integer(target))
        else {
            return false;
        };
        if expr.category != ValueCategory::RValue {
            self.implicit_cast(expr, CastKind::LValueToRValue, self.types.unqualified(expr.ty));
        }
        if !self.types.same_unqualified(expr.ty, target) {
            self.cast_to(expr, CastKind::IntegralCast, self.types.unqualified(target));
        } else if !self.types.qualifiers(expr.ty).is_empty() {
            return false;
        }
        true
    }

    #[inline(never)]
    fn convert_by_kind(
        &mut self,
        expr: &mut Expr<'a>,
        target: Type,
        purpose: Purpose,
        at: Location,
    ) -> bool {
        self.settle_overloaded_name(expr, target);
        // Most conversions are from a type to itself.
        let is_common = match self.types.kind(target) {
            TypeKind::Builtin(builtin) => builtin.is_integer() || builtin.is_floating(),
            TypeKind::Pointer(_) | TypeKind::ExtVector { .. } => true,
            _ => false,
        };
        if is_common {
            self.to_value(expr);
            let wanted = self.types.canonical(target).without_local_qualifiers();
            if self.types.canonical(expr.ty) == wanted
                && (!self.types.is_pointer(target) || !self.is_null_pointer_constant(expr))
            {
                return true;
            }
        }
        self.assign_convert_other(expr, target, purpose, at)
    }

    #[inline(never)]
    fn assign_convert_other(
        &mut self,
        expr: &mut Expr<'a>,
        target: Type,
        purpose: Purpose,
        at: Location,
    ) -> bool {
        if self.language.is_opencl()
            && let Some(is_valid) = self.convert_to_opaque(expr, target, purpose)
        {
            return is_valid;
        }
        self.to_value(expr);
        if expr.ty.is_error() || target.is_error() {
            return false;
        }
        let value_type = self.plain_type(target);
        let takes_null = self.any_pointee(value_type).is_some() || self.is_nullptr(value_type);
        if takes_null && self.is_null_pointer_constant(expr) {
            self.warn_about_computed_null(expr);
            self.cast_to(expr, CastKind::NullToPointer, target);
            return true;
        }
        if self.types.same(expr.ty, target) {
            return true;
        }
        let fit = self.fit(expr.ty, target);
        if fit != Fit::Compatible {
            if matches!(purpose, Purpose::Argument { .. })
                && self.convert_to_transparent_union(expr, target)
            {
                return true;
            }
            self.report_misfit(fit, expr, target, purpose, at);
            if fit.is_refused() {
                expr.ty = Type::ERROR;
                return false;
            }
        }
        self.convert_fitting(expr, self.types.unqualified(target));
        true
    }

    /// Inserts the casts of an assignment that is not refused.
    fn convert_fitting(&mut self, expr: &mut Expr<'a>, target: Type) {
        let kind = match self.types.kind(target) {
            _ if self.types.same_unqualified(expr.ty, target) => CastKind::NoOp,
            TypeKind::Atomic(value) => {
                if !self.types.same_unqualified(expr.ty, value) {
                    self.convert_fitting(expr, value);
                }
                CastKind::NonAtomicToAtomic
            }
            TypeKind::ExtVector { .. } if self.types.is_arithmetic(expr.ty) => {
                self.prepare_splat(expr, target)
            }
            TypeKind::Builtin(BuiltinType::Bool) if self.is_nullptr(expr.ty) => {
                let pointer = self.types.pointer_to(Type::VOID);
                self.cast_to(expr, CastKind::NullToPointer, pointer);
                CastKind::PointerToBoolean
            }
            TypeKind::Record(_) => CastKind::NoOp,
            TypeKind::Builtin(BuiltinType::Sampler) => CastKind::IntToOCLSampler,
            _ => self.prepare_scalar_cast(expr, target),
        };
        self.cast_to(expr, kind, target);
    }

    /// Judges by types alone, so null pointer constants are the caller's concern.
    pub(super) fn fit(&mut self, source: Type, target: Type) -> Fit {
        use TypeKind::*;
        if self.types.same_unqualified(source, target) {
            return Fit::Compatible;
        }
        let is_compatible = match (self.types.kind(source), self.types.kind(target)) {
            (_, Atomic(value)) => return self.fit(source, value),
            (Pointer(from), Pointer(to)) => return self.pointee_fit(from, to),
            (Vector { .. } | ExtVector { .. }, _) | (_, Vector { .. } | ExtVector { .. }) => {
                return self.vector_fit(source, target);
            }
            (BlockPointer(from), BlockPointer(to)) => self.compatible_unqualified(from, to),
            (BlockPointer(_), Pointer(other)) | (Pointer(other), BlockPointer(_)) => {
                self.types.is_void(other)
            }
            (Pointer(_) | Builtin(BuiltinType::NullPointer), Builtin(BuiltinType::Bool)) => true,
            (Pointer(_), _) if self.types.is_integer(target) => return Fit::PointerToInteger,
            (_, Pointer(_)) if self.types.is_integer(source) => return Fit::IntegerToPointer,
            (_, Builtin(BuiltinType::Sampler)) => self.types.is_integer(source),
            (Record(_), Record(_)) => self.compatible_unqualified(source, target),
            _ => self.types.is_arithmetic(source) && self.types.is_arithmetic(target),
        };
        if is_compatible { Fit::Compatible } else { Fit::Incompatible }
    }

    /// How a pointer to `from` suits a pointer to `to`.
    fn pointee_fit(&mut self, from: Type, to: Type) -> Fit {
        let (had, has) = (self.types.qualifiers(from), self.types.qualifiers(to));
        if !self.space_encloses(has.address_space(), had.address_space()) {
            return Fit::AddressSpace;
        }
        let keeps_qualifiers = has.contains(had.without(rcfe_ast::Qualifiers::UNALIGNED));
        let at_best = if keeps_qualifiers { Fit::Compatible } else { Fit::DiscardsQualifiers };
        let functions = (self.types.as_function(from), self.types.as_function(to));
        if self.types.is_void(from) || self.types.is_void(to) {
            return if functions == (None, None) { at_best } else { Fit::FunctionAndVoidPointer };
        }
        if let (Some(given), Some(wanted)) = functions {
            let is_safe = given.is_noreturn || !wanted.is_noreturn;
            let is_compatible = is_safe && self.compatible_unqualified(from, to);
            return if is_compatible { at_best } else { Fit::IncompatibleFunctionPointer };
        }
        if self.compatible_unqualified(from, to) {
            return at_best;
        }
        let unsigned = (self.unsigned_counterpart(from), self.unsigned_counterpart(to));
        if self.types.same_unqualified(unsigned.0, unsigned.1) {
            return if keeps_qualifiers { Fit::PointerSign } else { at_best };
        }
        let (mut from, mut to) = (from, to);
        while let Some(pointees) = self.types.pointee(from).zip(self.types.pointee(to)) {
            (from, to) = pointees;
            if self.types.address_space(from) != self.types.address_space(to) {
                return Fit::NestedAddressSpace;
            }
        }
        match self.types.same_unqualified(from, to) {
            true => Fit::DiscardsNestedQualifiers,
            false => Fit::IncompatiblePointer,
        }
    }

    /// GNU's `transparent_union`: an argument that suits a member is passed as the union.
    fn convert_to_transparent_union(&mut self, expr: &mut Expr<'a>, target: Type) -> bool {
        let Some(record) = self.types.as_record(target) else { return false };
        let record = *self.types.record(record);
        let attributes = record.decl.map_or(&[][..], |decl| self.decls[decl].attributes);
        if !attributes.iter().any(|it| matches!(it.kind, AttributeKind::TransparentUnion)) {
            return false;
        }
        for &field in record.fields {
            let (DeclKind::Field(_), ty) = (self.decls[field].kind, self.decls[field].ty) else {
                continue;
            };
            let is_untyped = self.types.pointee(expr.ty).is_some_and(|to| self.types.is_void(to));
            if self.types.is_pointer(ty) && is_untyped {
                self.cast_to(expr, CastKind::BitCast, ty);
            } else if self.types.is_pointer(ty) && self.is_null_pointer_constant(expr) {
                self.cast_to(expr, CastKind::NullToPointer, ty);
            } else if self.fit(expr.ty, ty) == Fit::Compatible {
                self.convert_fitting(expr, ty);
            } else {
                continue;
            }
            let span = expr.span;
            let elements = self.session.alloc_slice([InitElement::new(0, 1, self.freeze(expr))]);
            let list = self.session.alloc(InitList::new(elements, Some(field), None, false));
            let initializer = self.session.alloc(rvalue(ExprKind::InitList(list), span, target));
            *expr =
                rvalue(ExprKind::CompoundLiteral { initializer, is_static: false }, span, target);
            return true;
        }
        false
    }
}
