//! OpenCL's restricted types in expressions: samplers, events, queues, images, atomics and `half`
//! (OpenCL C 6.3.1.1, 6.11).

use rcfe_ast::{BinaryOperator, BuiltinType, CastKind, DeclKind, Expr, ExprKind, Type, TypeKind};
use rcfe_base::{Diagnostic, Location, messages};
use rcfe_platform::Extension;

use super::binary::Operation;
use super::{Purpose, rvalue};
use crate::Sema;

messages! {
    HALF_ACCESS: Error "cannot {} a `half` directly without the extension `cl_khr_fp16`";
    ATOMIC_ASSIGNMENT: Error "OpenCL C lets no assignment {} an atomic object";
    SAMPLER_WIDTH: Error "a sampler is made from a 32-bit integer constant, not from `{}`";
    SAMPLER_MODE: Off("spir-compat") "this sampler has no valid {} mode";
}

impl<'a> Sema<'_, 'a> {
    /// Whether `half` is, at this place, only a format for `vload_half` and `vstore_half`.
    pub(super) fn lacks_half(&self, at: Location) -> bool {
        self.language.is_opencl() && !self.is_extension_enabled(Extension::Fp16, at)
    }

    pub(super) fn with_half_help(&self, diagnostic: Diagnostic) -> Diagnostic {
        match self.language.supports(Extension::Fp16) {
            true => diagnostic.help("add `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`"),
            false => diagnostic.help("use `float`, since the device doesn't have the extension"),
        }
    }

    #[cold]
    pub(super) fn reject_half_access(
        &self,
        object: &Expr<'a>,
        at: Location,
        is_store: bool,
    ) -> Type {
        let verb = if is_store { "store" } else { "load" };
        let diagnostic = HALF_ACCESS.with(object.span, &[&verb]).placed_at(at);
        let note = format!("`v{verb}_half` needs no extension");
        self.refuse(self.with_half_help(diagnostic.note(note)))
    }

    /// Whether OpenCL C lets no operator take a value of this type.
    #[inline]
    pub(super) fn is_opaque_operand(&self, ty: Type) -> bool {
        use TypeKind::*;
        self.language.is_opencl()
            && matches!(
                self.types.kind(ty),
                Image(..) | Pipe(..) | BlockPointer(_) | Atomic(_) | Builtin(BuiltinType::Sampler)
            )
    }

    #[inline]
    pub(super) fn admits_opaque_operands(
        &self,
        operation: Operation,
        left: &Expr<'a>,
        right: &Expr<'a>,
    ) -> bool {
        // Most operands are integers, which takes no look at the table of types.
        let is_opaque = |ty| self.types.builtin_integer(ty).is_none() && self.is_opaque_operand(ty);
        if !is_opaque(left.ty) && !is_opaque(right.ty) {
            return true;
        }
        let is_atomic = |expr: &Expr<'a>| matches!(self.types.kind(expr.ty), TypeKind::Atomic(_));
        if operation.operator == BinaryOperator::Assign && (is_atomic(left) || is_atomic(right)) {
            let (object, verb, help) = match is_atomic(left) {
                true => (left, "write", "use `atomic_store` or `atomic_init`"),
                false => (right, "read", "use `atomic_load`"),
            };
            let diagnostic = ATOMIC_ASSIGNMENT.with(object.span, &[&verb]);
            self.report(diagnostic.placed_at(operation.at).help(help));
        } else {
            self.invalid_operands(operation, left, right);
        }
        false
    }

    /// The ways to make a sampler, event or queue from an integer. `None` where none applies.
    #[inline]
    pub(super) fn convert_to_opaque(
        &mut self,
        expr: &mut Expr<'a>,
        target: Type,
        purpose: Purpose,
    ) -> Option<bool> {
        let is_assignment = matches!(purpose, Purpose::Assignment);
        let takes_zero = match self.types.kind(target) {
            TypeKind::Builtin(BuiltinType::Sampler) if !is_assignment => {
                return self.convert_to_sampler(expr, purpose);
            }
            TypeKind::Builtin(BuiltinType::Event | BuiltinType::Queue) => !is_assignment,
            TypeKind::Opaque(name) => !is_assignment && !name.contains("_mce_"),
            _ => return None,
        };
        if takes_zero && self.types.is_integer(expr.ty) && self.integer_constant(expr) == Some(0) {
            self.cast_to(expr, CastKind::ZeroToOCLOpaqueType, target);
            return Some(true);
        }
        if self.types.builtin(target) == Some(BuiltinType::Queue)
            && self.is_null_pointer_constant(expr)
        {
            self.cast_to(expr, CastKind::NullToPointer, target);
            return Some(true);
        }
        None
    }

    /// OpenCL C 6.15.15.1: a sampler is written as an integer constant made of `CLK_*` flags.
    fn convert_to_sampler(&mut self, expr: &mut Expr<'a>, purpose: Purpose) -> Option<bool> {
        let sampler = Type::builtin(BuiltinType::Sampler);
        let is_argument = matches!(purpose, Purpose::Argument { .. });
        if self.types.same_unqualified(expr.ty, sampler) {
            if is_argument {
                *expr = self.constant_sampler(expr)?;
            }
            return Some(true);
        }
        let flags = self.types.is_integer(expr.ty).then(|| self.integer_constant(expr))??;
        if !is_argument {
            if self.types.integer_width(expr.ty) != 32 {
                self.report(SAMPLER_WIDTH.with(expr.span, &[&self.spell_value(expr.ty)]));
                return Some(false);
            }
            if !matches!(flags >> 4 & 3, 1 | 2) {
                self.report(SAMPLER_MODE.with(expr.span, &[&"filter"]));
            }
            if flags >> 1 & 7 > 4 {
                self.report(SAMPLER_MODE.with(expr.span, &[&"addressing"]));
            }
        }
        self.implicit_cast(expr, CastKind::IntToOCLSampler, sampler);
        Some(true)
    }

    /// A sampler with static storage is no object on the device: each use is made from its flags.
    fn constant_sampler(&self, expr: &Expr<'a>) -> Option<Expr<'a>> {
        let ExprKind::DeclRef(decl) = expr.without_parens().kind else { return None };
        let DeclKind::Variable(variable) = self.decls[decl].kind else { return None };
        let initializer = variable.initializer.filter(|_| variable.has_static_storage)?;
        self.copy_flags(initializer, expr, 0)
    }

    /// Copies a sampler's initializer to the place of its use, if it has one of the usual forms.
    fn copy_flags(&self, flags: &Expr<'a>, place: &Expr<'a>, depth: u32) -> Option<Expr<'a>> {
        const DEEPEST: u32 = 16;
        let copy = |part: &Expr<'a>| {
            let part = (depth < DEEPEST).then(|| self.copy_flags(part, place, depth + 1))??;
            Some(self.session.alloc(part))
        };
        let kind = match &flags.kind {
            ExprKind::IntegerLiteral(value) => ExprKind::IntegerLiteral(*value),
            ExprKind::DeclRef(decl) => ExprKind::DeclRef(*decl),
            ExprKind::Paren(inner) => ExprKind::Paren(copy(inner)?),
            ExprKind::Cast { kind, operand } => {
                ExprKind::Cast { kind: *kind, operand: copy(operand)? }
            }
            ExprKind::ImplicitCast { kind, operand } => {
                ExprKind::ImplicitCast { kind: *kind, operand: copy(operand)? }
            }
            ExprKind::Binary { operator, left, right, .. } => {
                let (left, right) = (copy(left)?, copy(right)?);
                ExprKind::Binary { operator: *operator, at: place.span.first, left, right }
            }
            _ => return None,
        };
        let mut copied = rvalue(kind, place.span, flags.ty);
        copied.category = flags.category;
        Some(copied)
    }
}
