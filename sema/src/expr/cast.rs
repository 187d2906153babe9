//! The cast operator (C23 6.5.5).

use rcfe_ast::syntax::Typed;
use rcfe_ast::{
    BuiltinType, CastKind, DeclKind, Expr, ExprKind, RecordId, TagKind, Type, TypeKind,
};
use rcfe_base::{Diagnostic, Message, Span, messages};

use super::conversion::ScalarClass;
use super::rvalue;
use crate::Sema;

messages! {
    INVALID_CAST: Error "cannot cast `{}` to `{}`";
    CAST_TO_HALF: Error "cannot cast to `half` without the extension `cl_khr_fp16`";
    RECORD_CAST: Pedantic("pedantic") "casting `{}` to `{}` is a GNU extension";
    UNION_CAST: Pedantic("gnu-union-cast") "casting `{}` to `{}` is a GNU extension";
    INTEGER_TO_POINTER: Warning("int-to-pointer-cast") "`{}` is narrower than the pointer `{}`";
    INTEGER_TO_VOID_POINTER: Warning("int-to-void-pointer-cast")
        "`{}` is narrower than the pointer `{}`";
    POINTER_TO_INTEGER: Warning("pointer-to-int-cast") "the pointer `{}` doesn't fit in `{}`";
    VOID_POINTER_TO_INTEGER: Warning("void-pointer-to-int-cast")
        "the pointer `{}` doesn't fit in `{}`";
    POINTER_TO_ENUM: Warning("pointer-to-enum-cast") "the pointer `{}` doesn't fit in `{}`";
    VOID_POINTER_TO_ENUM: Warning("void-pointer-to-enum-cast")
        "the pointer `{}` doesn't fit in `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn cast(&mut self, cast: &'a mut Typed<'a>, span: Span) -> Expr<'a> {
        let ty = self.type_name(cast.type_name);
        if self.language.is_opencl()
            && self.types.is_vector(ty)
            && let Some(literal) = self.vector_literal(ty, cast.operand, span)
        {
            return literal;
        }
        self.expr(cast.operand);
        self.cast_typed(cast.operand, ty, span)
    }

    /// Casts an operand that is already typed.
    pub(super) fn cast_typed(
        &mut self,
        operand: &'a mut Expr<'a>,
        ty: Type,
        span: Span,
    ) -> Expr<'a> {
        match self.cast_kind(operand, self.plain_type(ty), span) {
            Some(kind) => {
                rvalue(ExprKind::Cast { kind, operand }, span, self.types.unqualified(ty))
            }
            None => self.recovery_around(operand, span),
        }
    }

    /// Prepares the operand and returns the cast's own step; `None` after an error.
    fn cast_kind(&mut self, operand: &mut Expr<'a>, target: Type, span: Span) -> Option<CastKind> {
        if self.types.is_void(target) {
            self.discard(operand);
            return Some(CastKind::ToVoid);
        }
        self.settle_overloaded_name(operand, target);
        self.to_value(operand);
        if operand.ty.is_error() || target.is_error() {
            return None;
        }
        let source = operand.ty;
        if self.types.builtin_integer(source).is_some()
            && let Some((2.., _)) = self.types.builtin_integer(target)
        {
            let is_same = self.types.same_unqualified(source, target);
            return Some(if is_same { CastKind::NoOp } else { CastKind::IntegralCast });
        }
        let outcome = match (self.types.kind(source), self.types.kind(target)) {
            _ if !self.types.is_complete(target) && !self.types.is_array(target) => {
                self.report(self.incomplete(target, span, "cast to"));
                return None;
            }
            (_, TypeKind::Sizeless(_)) if self.types.same_unqualified(source, target) => {
                Ok(CastKind::NoOp)
            }
            (_, TypeKind::Record(record)) => self.cast_to_record(source, target, record, span),
            (_, TypeKind::Builtin(BuiltinType::Event)) => {
                match self.types.is_integer(source) && self.fold_integer(operand) == Some(0) {
                    true => Ok(CastKind::ZeroToOCLOpaqueType),
                    false => Err("only the constant 0 can be cast to an event".into()),
                }
            }
            (TypeKind::Matrix { .. }, _) | (_, TypeKind::Matrix { .. }) => {
                self.matrix_cast(source, target)
            }
            _ if self.types.is_vector(source) || self.types.is_vector(target) => {
                self.vector_cast(operand, target)
            }
            _ => match (self.scalar_class(source), self.scalar_class(target)) {
                (Some(from), Some(to)) => {
                    return self.scalar_cast(operand, target, (from, to), span);
                }
                (_, None) => Err("a cast can only make a number, a pointer or `void`".into()),
                (None, _) => Err("only a number or a pointer can be cast".into()),
            },
        };
        outcome
            .map_err(|help| self.report(self.invalid_cast(operand, target, span).help(help)))
            .ok()
    }

    fn cast_to_record(
        &self,
        source: Type,
        target: Type,
        record: RecordId,
        span: Span,
    ) -> Result<CastKind, String> {
        if self.types.same_unqualified(source, target) {
            self.warn_about_cast(&RECORD_CAST, source, target, span);
            return Ok(CastKind::NoOp);
        }
        let record = self.types.record(record);
        if record.kind != TagKind::Union {
            let ty = self.spell_value(target);
            return Err(format!("to build a structure, write a compound literal: `({ty}){{...}}`"));
        }
        let has_member = record.fields.iter().map(|&field| &self.decls[field]).any(|field| {
            let is_padding = field.name.is_none()
                && matches!(field.kind, DeclKind::Field(field) if field.width.is_some());
            !is_padding && self.types.same_unqualified(field.ty, source)
        });
        if !has_member {
            return Err(
                "a value can be cast to a union only if a member has exactly its type".into()
            );
        }
        self.warn_about_cast(&UNION_CAST, source, target, span);
        Ok(CastKind::ToUnion)
    }

    fn scalar_cast(
        &mut self,
        operand: &mut Expr<'a>,
        target: Type,
        classes: (ScalarClass, ScalarClass),
        span: Span,
    ) -> Option<CastKind> {
        use ScalarClass::*;
        let source = operand.ty;
        let help = match classes {
            _ if self.is_nullptr(target) && !self.is_null_pointer_constant(operand) => {
                Some("only a null pointer constant can be cast to `nullptr_t`")
            }
            (Pointer, Integer) if self.is_nullptr(source) => {
                Some("`nullptr` can only be cast to `bool`, a pointer or `void`")
            }
            (Pointer, Pointer) if self.language.is_opencl() => {
                self.check_address_space_cast(operand, target, span).then_some(())?;
                None
            }
            (Integer, Pointer) => {
                self.check_integer_to_pointer(operand, target, span);
                None
            }
            (Pointer, Integer) => {
                self.check_pointer_to_integer(source, target, span);
                None
            }
            (Pointer | BlockPointer | Bool | Integer, Pointer | BlockPointer | Bool | Integer) => {
                None
            }
            (Pointer | BlockPointer, _) | (_, Pointer | BlockPointer) => {
                Some("a pointer converts only to and from integers and other pointers")
            }
            _ => None,
        };
        if let Some(help) = help {
            let diagnostic = self.invalid_cast(operand, target, span).help(help);
            self.report(diagnostic.placed_at(operand.location()));
            return None;
        }
        if self.types.builtin(target) == Some(BuiltinType::Half) && self.lacks_half(span.first) {
            self.report(self.with_half_help(CAST_TO_HALF.at(span).placed_at(operand.span.first)));
            return None;
        }
        if self.is_nullptr(source) || self.is_nullptr(target) {
            let kind = if classes.1 == Bool {
                CastKind::PointerToBoolean
            } else {
                CastKind::NullToPointer
            };
            if !self.types.same_unqualified(source, target) {
                self.implicit_cast(operand, kind, target);
            }
            return Some(CastKind::NoOp);
        }
        Some(self.prepare_scalar_cast(operand, target))
    }

    fn check_integer_to_pointer(&self, operand: &Expr<'a>, target: Type, span: Span) {
        if self.types.size_of(operand.ty) < self.types.size_of(target)
            && !matches!(self.types.kind(operand.ty), TypeKind::Enum(_))
            && self.integer_constant(operand).is_none()
        {
            let is_void = self.types.pointee(target).is_some_and(|to| self.types.is_void(to));
            let message = if is_void { &INTEGER_TO_VOID_POINTER } else { &INTEGER_TO_POINTER };
            self.warn_about_cast(message, operand.ty, target, span);
        }
    }

    fn check_pointer_to_integer(&self, source: Type, target: Type, span: Span) {
        if self.types.size_of(target) < self.types.size_of(source) {
            let is_void = self.types.pointee(source).is_some_and(|to| self.types.is_void(to));
            let message = match (is_void, self.types.kind(target)) {
                (true, TypeKind::Enum(_)) => &VOID_POINTER_TO_ENUM,
                (false, TypeKind::Enum(_)) => &POINTER_TO_ENUM,
                (true, _) => &VOID_POINTER_TO_INTEGER,
                (false, _) => &POINTER_TO_INTEGER,
            };
            self.warn_about_cast(message, source, target, span);
        }
    }

    fn warn_about_cast(&self, message: &'static Message, source: Type, target: Type, span: Span) {
        if self.session.is_enabled(message, span.first) {
            let warning =
                message.with(span, &[&self.spell_value(source), &self.spell_value(target)]);
            self.report(match self.types.as_record(target) {
                Some(_) => warning,
                None => warning.help("if this is meant, cast through `uintptr_t`"),
            });
        }
    }

    #[cold]
    pub(super) fn invalid_cast(&self, operand: &Expr<'a>, target: Type, span: Span) -> Diagnostic {
        INVALID_CAST.with(span, &[&self.spell_value(operand.ty), &self.spell_value(target)])
    }
}
