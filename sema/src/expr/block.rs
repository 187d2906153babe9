//! Block literals and the variables that they capture (`-fblocks`, OpenCL C 6.14).

use rcfe_ast::syntax::BlockLiteral;
use rcfe_ast::{
    AttributeKind, CastKind, DeclId, DeclKind, Expr, ExprKind, Qualifiers, Type, TypeKind,
};
use rcfe_base::{Span, messages};

use super::rvalue;
use crate::Sema;

messages! {
    UNCAPTURABLE: Error "a block cannot capture `{}`, which {}";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn block_expression(
        &mut self,
        block: &mut BlockLiteral<'a>,
        span: Span,
    ) -> Expr<'a> {
        let was_unevaluated = std::mem::take(&mut self.expressions.is_unevaluated);
        let (decl, ty) = self.apart_from_full_expr(|sema| sema.block_literal(block, span));
        self.expressions.is_unevaluated = was_unevaluated;
        if let DeclKind::Block(block) = self.decls[decl].kind {
            self.expressions.needs_cleanups |= !block.captures.is_empty();
        }
        rvalue(ExprKind::Block(decl), span, ty)
    }

    /// Whether `decl` is an automatic variable from outside the block that is being checked.
    pub(super) fn is_captured(&self, decl: DeclId) -> bool {
        let (DeclKind::Variable(variable) | DeclKind::Parameter(variable)) = &self.decls[decl].kind
        else {
            return false;
        };
        !variable.has_static_storage
            && self.function.as_ref().is_some_and(|it| it.enclosing.is_some() && decl < it.decl)
    }

    /// Notes a use of a variable in each block that captures it, and returns its type there.
    pub(super) fn capture(&mut self, decl: DeclId, ty: Type, span: Span) -> Type {
        if !self.is_captured(decl) || ty.is_error() {
            return ty;
        }
        if !self.expressions.is_unevaluated {
            let obstacle = match ty {
                _ if self.types.is_variably_modified(ty) => Some("has a variably modified type"),
                _ if self.types.is_array(ty) && !self.language.is_opencl() => Some("is an array"),
                _ if self.language.is_opencl()
                    && matches!(self.types.kind(ty), TypeKind::BlockPointer(_)) =>
                {
                    Some("is a block itself")
                }
                _ => None,
            };
            if let Some(obstacle) = obstacle {
                let diagnostic = UNCAPTURABLE.with(span, &[&self.name_of(decl), &obstacle]);
                return self.refuse(diagnostic.also(self.decls[decl].location, "declared here"));
            }
            let mut function = self.function.as_mut();
            while let Some(block) = function.filter(|it| it.enclosing.is_some() && decl < it.decl) {
                if !block.captures.contains(&decl) {
                    block.captures.push(decl);
                }
                function = block.enclosing.as_deref_mut();
            }
        }
        let mut attributes = self.decls[decl].attributes.iter();
        let is_shared = attributes.any(|it| matches!(it.kind, AttributeKind::Blocks { .. }));
        if is_shared { ty } else { ty.qualified(Qualifiers::CONST) }
    }

    /// The type of `?:` with a block in a branch; `None` if the other branch doesn't suit it.
    pub(super) fn common_block_pointer(
        &mut self,
        left: &mut Expr<'a>,
        right: &mut Expr<'a>,
    ) -> Option<Type> {
        let pointees = [self.any_pointee(left.ty)?, self.any_pointee(right.ty)?];
        let are_blocks = !self.types.is_pointer(left.ty) && !self.types.is_pointer(right.ty);
        let result = if are_blocks && self.compatible_unqualified(pointees[0], pointees[1]) {
            left.ty
        } else if are_blocks || pointees.iter().any(|&ty| self.types.is_void(ty)) {
            self.types.pointer_to(Type::VOID)
        } else {
            return None;
        };
        self.cast_to(left, CastKind::BitCast, result);
        self.cast_to(right, CastKind::BitCast, result);
        Some(result)
    }
}
