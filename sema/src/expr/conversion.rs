//! Conversions of one operand (C23 6.3).

use rcfe_ast::{
    ArraySize, BuiltinType, CastKind, DeclKind, Expr, ExprKind, StorageClass, Type, TypeKind,
    ValueCategory,
};
use rcfe_base::{Diagnostic, Span, messages};
use rcfe_platform::Extension;

use crate::Sema;

messages! {
    INCOMPLETE: Error "cannot {} the incomplete type `{}`";
    REGISTER_ARRAY: Error "`{}` is a `register` array, so it has no address to decay to";
}

/// The groups of scalar types that convert alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScalarClass {
    Bool,
    Integer,
    Floating,
    FixedPoint,
    IntegerComplex,
    FloatingComplex,
    Pointer,
    BlockPointer,
}

impl<'a> Sema<'_, 'a> {
    /// Wraps `expr` in one implicit cast.
    #[inline(never)]
    pub(crate) fn implicit_cast(&mut self, expr: &mut Expr<'a>, kind: CastKind, ty: Type) {
        let Expr { span, ty: own, category, .. } = *expr;
        let place = self.session.alloc(Expr::new(ExprKind::NoInit, span, own, category));
        match expr.kind {
            // Its parts have just been stored, and a copy of the whole would have to wait for them.
            ExprKind::DeclRef(decl) => place.kind = ExprKind::DeclRef(decl),
            _ => place.kind = std::mem::replace(&mut expr.kind, ExprKind::NoInit),
        }
        expr.kind = ExprKind::ImplicitCast { kind, operand: place };
        (expr.ty, expr.category) = (ty, ValueCategory::RValue);
    }

    /// Gives `expr` the type `ty`, unless it has it. Two casts of one kind in a row become one.
    #[inline(always)]
    pub(super) fn cast_to(&mut self, expr: &mut Expr<'a>, kind: CastKind, ty: Type) {
        match expr.kind {
            _ if self.types.same(expr.ty, ty) => {}
            ExprKind::ImplicitCast { kind: last, .. } if last == kind => expr.ty = ty,
            _ => self.implicit_cast(expr, kind, ty),
        }
    }

    /// Array and function decay, then lvalue conversion (C23 6.3.2.1).
    #[expect(clippy::wrong_self_convention, reason = "it converts `expr`, not `self`")]
    #[inline(always)]
    pub(crate) fn to_value(&mut self, expr: &mut Expr<'a>) {
        if expr.category != ValueCategory::RValue
            || matches!(self.types.kind(expr.ty), TypeKind::Function(_) | TypeKind::Array { .. })
        {
            self.load(expr);
        }
    }

    /// Takes the common types itself, and so needs no frame.
    #[inline(never)]
    fn load(&mut self, expr: &mut Expr<'a>) {
        use BuiltinType::{Half, NullPointer, Void};
        match self.types.kind(expr.ty) {
            TypeKind::Array { .. } => self.decay_array(expr),
            TypeKind::Builtin(Void | Half | NullPointer) => self.load_other(expr),
            TypeKind::Builtin(_) | TypeKind::Pointer(_) | TypeKind::ExtVector { .. } => {
                self.implicit_cast(expr, CastKind::LValueToRValue, self.types.unqualified(expr.ty))
            }
            _ => self.load_other(expr),
        }
    }

    #[inline(never)]
    fn load_other(&mut self, expr: &mut Expr<'a>) {
        match self.types.kind(expr.ty) {
            TypeKind::Function(_) => {
                let pointer = self.types.pointer_to(expr.ty);
                self.implicit_cast(expr, CastKind::FunctionToPointerDecay, pointer);
            }
            TypeKind::Error | TypeKind::Builtin(BuiltinType::Void) => {}
            TypeKind::Builtin(BuiltinType::Half) if self.lacks_half(expr.location()) => {
                expr.ty = self.reject_half_access(expr, expr.location(), false);
            }
            // The type has one value, so nothing is read.
            TypeKind::Builtin(BuiltinType::NullPointer) => {
                self.implicit_cast(expr, CastKind::NullToPointer, self.types.unqualified(expr.ty));
            }
            TypeKind::Atomic(value) => {
                self.implicit_cast(expr, CastKind::LValueToRValue, self.types.unqualified(expr.ty));
                self.implicit_cast(
                    expr,
                    CastKind::AtomicToNonAtomic,
                    self.types.unqualified(value),
                );
            }
            _ => {
                self.implicit_cast(expr, CastKind::LValueToRValue, self.types.unqualified(expr.ty))
            }
        }
    }

    #[inline(never)]
    fn decay_array(&mut self, expr: &mut Expr<'a>) {
        let Some((element, _)) = self.types.array(expr.ty) else { return };
        if let ExprKind::DeclRef(decl) = expr.kind
            && let DeclKind::Variable(variable) = &self.decls[decl].kind
            && variable.storage_class == Some(StorageClass::Register)
        {
            let diagnostic = REGISTER_ARRAY.with(expr.span, &[&self.name_of(decl)]);
            expr.ty = self.refuse(diagnostic.help("remove `register` from its declaration"));
            return;
        }
        let pointer = self.types.pointer_to(element);
        self.implicit_cast(expr, CastKind::ArrayToPointerDecay, pointer);
    }

    /// `to_value`, then the integer promotions.
    #[inline]
    pub(crate) fn promote(&mut self, expr: &mut Expr<'a>) {
        if !self.is_promoted(expr) {
            self.promote_other(expr);
        }
    }

    /// Whether it can be seen at once that the integer promotions leave a value as it is.
    #[inline]
    fn is_promoted(&self, expr: &Expr<'a>) -> bool {
        use BuiltinType::*;
        expr.category == ValueCategory::RValue
            && match self.types.kind(expr.ty) {
                TypeKind::Pointer(_) | TypeKind::Builtin(Float | Double) => true,
                // Even a bit-field of this type promotes to it.
                TypeKind::Builtin(Int) => self.types.qualifiers(expr.ty).is_empty(),
                TypeKind::Builtin(
                    UnsignedInt | Long | UnsignedLong | LongLong | UnsignedLongLong,
                ) => self.bit_field_width(expr).is_none(),
                _ => false,
            }
    }

    #[inline(never)]
    fn promote_other(&mut self, expr: &mut Expr<'a>) {
        self.to_value(expr);
        if self.types.is_integer(expr.ty) {
            self.cast_to(expr, CastKind::IntegralCast, self.promoted_operand_type(expr));
        } else if self.is_storage_only_half(expr.ty) {
            self.implicit_cast(expr, CastKind::FloatingCast, Type::FLOAT);
        }
    }

    /// C's `__fp16` is only stored; arithmetic on it is done in `float`.
    pub(super) fn is_storage_only_half(&self, ty: Type) -> bool {
        self.types.builtin(ty) == Some(BuiltinType::Half) && !self.language.is_opencl()
    }

    /// The type that the integer promotions give `ty`.
    #[inline]
    pub(crate) fn promoted_type(&self, ty: Type) -> Type {
        use BuiltinType::*;
        let target = &self.types.target;
        match self.types.kind(ty) {
            TypeKind::Builtin(UnsignedShort) if target.short.size == target.int.size => {
                Type::UNSIGNED_INT
            }
            TypeKind::Builtin(Bool | Char | SignedChar | UnsignedChar | Short | UnsignedShort) => {
                Type::INT
            }
            TypeKind::Enum(id) => self.types.enumeration(id).promoted.unwrap_or(ty),
            _ => ty,
        }
    }

    /// As `promoted_type`, but a bit-field promotes by its width (C23 6.3.1.1).
    #[inline]
    pub(super) fn promoted_operand_type(&self, expr: &Expr<'a>) -> Type {
        let int_width = u32::from(self.types.target.int.size) * 8;
        match self.bit_field_width(expr) {
            Some(width)
                if width <= int_width
                    && !matches!(self.types.kind(expr.ty), TypeKind::BitInt { .. }) =>
            {
                let fits = width < int_width || self.types.is_signed(expr.ty);
                if fits { Type::INT } else { Type::UNSIGNED_INT }
            }
            _ => self.promoted_type(expr.ty),
        }
    }

    /// The default argument promotions.
    pub(crate) fn promote_argument(&mut self, expr: &mut Expr<'a>) {
        self.promote(expr);
        if let Some(BuiltinType::Half | BuiltinType::Float) = self.types.builtin(expr.ty) {
            let has_double = !self.language.is_opencl() || self.language.supports(Extension::Fp64);
            let widest = if has_double { Type::DOUBLE } else { Type::FLOAT };
            self.cast_to(expr, CastKind::FloatingCast, widest);
        }
    }

    /// The conversions of an expression that is evaluated only for its effects.
    #[inline]
    pub(crate) fn discard(&mut self, expr: &mut Expr<'a>) {
        let is_object = expr.category != ValueCategory::RValue;
        if is_object
            && matches!(self.types.kind(expr.ty), TypeKind::Enum(_))
            && !self.types.is_complete(expr.ty)
        {
            return self.implicit_cast(expr, CastKind::ToVoid, Type::VOID);
        }
        self.to_value(expr);
        if is_object {
            self.require_readable(expr);
        }
    }

    /// A value must be `void` or have a complete type.
    pub(super) fn require_readable(&mut self, expr: &mut Expr<'a>) {
        if !self.types.is_complete(expr.ty) && !self.types.is_void(expr.ty) {
            let diagnostic = self.incomplete(expr.ty, expr.span, "read a value of");
            expr.ty = self.refuse(diagnostic.placed_at(expr.location()));
        }
    }

    /// Says that `action`, as in "take the size of", needs a complete type.
    #[cold]
    pub(super) fn incomplete(&self, ty: Type, span: Span, action: &str) -> Diagnostic {
        let diagnostic = INCOMPLETE.with(span, &[&action, &self.spell_value(ty)]);
        let declaration = match self.types.kind(ty) {
            TypeKind::Record(id) => self.types.record(id).decl,
            TypeKind::Enum(id) => self.types.enumeration(id).decl,
            TypeKind::Array { size: ArraySize::Incomplete, .. } => {
                return diagnostic.label("the array's length is not known here");
            }
            _ => None,
        };
        let Some(declaration) = declaration else { return diagnostic };
        diagnostic
            .also(self.decls[declaration].location, "declared here, but not yet defined")
            .help("define the type before this use, or include the header that does")
    }

    /// The unqualified, non-atomic version of a type (C23 6.2.5).
    #[inline]
    pub(super) fn plain_type(&self, ty: Type) -> Type {
        match self.types.kind(ty) {
            TypeKind::Atomic(value) => self.types.unqualified(value),
            _ => self.types.unqualified(ty),
        }
    }

    #[inline]
    pub(super) fn scalar_class(&self, ty: Type) -> Option<ScalarClass> {
        Some(match self.types.kind(ty) {
            TypeKind::Builtin(BuiltinType::Bool) => ScalarClass::Bool,
            TypeKind::Builtin(builtin) if builtin.is_floating() => ScalarClass::Floating,
            TypeKind::Builtin(BuiltinType::NullPointer) | TypeKind::Pointer(_) => {
                ScalarClass::Pointer
            }
            TypeKind::BlockPointer(_) => ScalarClass::BlockPointer,
            TypeKind::FixedPoint(_) => ScalarClass::FixedPoint,
            TypeKind::Complex(part) if self.types.is_floating(part) => ScalarClass::FloatingComplex,
            TypeKind::Complex(_) => ScalarClass::IntegerComplex,
            _ if self.types.is_integer(ty) => ScalarClass::Integer,
            _ => return None,
        })
    }

    pub(super) fn complex_part(&self, ty: Type) -> Option<Type> {
        match self.types.kind(ty) {
            TypeKind::Complex(part) => Some(part),
            _ => None,
        }
    }

    /// Converts a scalar value to a scalar type with the implicit casts that it takes, if any.
    pub(crate) fn convert_scalar(&mut self, expr: &mut Expr<'a>, target: Type) {
        if !expr.ty.is_error() && !target.is_error() {
            let kind = self.prepare_scalar_cast(expr, target);
            self.cast_to(expr, kind, target);
        }
    }

    /// Applies all steps of a scalar conversion but the last, and returns that one.
    pub(super) fn prepare_scalar_cast(&mut self, expr: &mut Expr<'a>, target: Type) -> CastKind {
        use ScalarClass::*;
        if self.types.same_unqualified(expr.ty, target) {
            return CastKind::NoOp;
        }
        let (Some(from), Some(to)) = (self.scalar_class(expr.ty), self.scalar_class(target)) else {
            return CastKind::BitCast;
        };
        match (from, to) {
            (Bool | Integer, Bool) => CastKind::IntegralToBoolean,
            (Bool | Integer, Integer) => CastKind::IntegralCast,
            (Bool | Integer, Floating) => CastKind::IntegralToFloating,
            (Bool | Integer, FixedPoint) => CastKind::IntegralToFixedPoint,
            (Floating, Bool) => CastKind::FloatingToBoolean,
            (Floating, Integer) => CastKind::FloatingToIntegral,
            (Floating, Floating) => CastKind::FloatingCast,
            (Floating, FixedPoint) => CastKind::FloatingToFixedPoint,
            (FixedPoint, Bool) => CastKind::FixedPointToBoolean,
            (FixedPoint, Integer) => CastKind::FixedPointToIntegral,
            (FixedPoint, Floating) => CastKind::FixedPointToFloating,
            (FixedPoint, FixedPoint) => CastKind::FixedPointCast,

            (Pointer | BlockPointer, Bool) => CastKind::PointerToBoolean,
            (Pointer | BlockPointer, Integer) => CastKind::PointerToIntegral,
            (Pointer, BlockPointer) => CastKind::AnyPointerToBlockPointerCast,
            (Pointer | BlockPointer, Pointer) => self.pointer_cast_kind(expr.ty, target),
            (BlockPointer, BlockPointer)
                if self.pointee_space(expr.ty) != self.pointee_space(target) =>
            {
                CastKind::AddressSpaceConversion
            }
            (Pointer | BlockPointer, _) => CastKind::BitCast,
            (_, Pointer | BlockPointer) => match self.is_null_pointer_constant(expr) {
                true => CastKind::NullToPointer,
                false => CastKind::IntegralToPointer,
            },

            (IntegerComplex, IntegerComplex) => CastKind::IntegralComplexCast,
            (IntegerComplex, FloatingComplex) => CastKind::IntegralComplexToFloatingComplex,
            (FloatingComplex, IntegerComplex) => CastKind::FloatingComplexToIntegralComplex,
            (FloatingComplex, FloatingComplex) => CastKind::FloatingComplexCast,
            (IntegerComplex, Bool) => CastKind::IntegralComplexToBoolean,
            (FloatingComplex, Bool) => CastKind::FloatingComplexToBoolean,
            (IntegerComplex | FloatingComplex, _) => {
                let part = self.complex_part(expr.ty).unwrap_or(target);
                let to_real = match from {
                    IntegerComplex => CastKind::IntegralComplexToReal,
                    _ => CastKind::FloatingComplexToReal,
                };
                if self.types.same_unqualified(part, target) {
                    return to_real;
                }
                self.implicit_cast(expr, to_real, part);
                self.prepare_scalar_cast(expr, target)
            }
            (_, IntegerComplex | FloatingComplex) => {
                self.convert_scalar(expr, self.complex_part(target).unwrap_or(expr.ty));
                match to {
                    IntegerComplex => CastKind::IntegralRealToComplex,
                    _ => CastKind::FloatingRealToComplex,
                }
            }
        }
    }
}
