//! Compound literals (C23 6.5.3.6).

use rcfe_ast::syntax::Typed;
use rcfe_ast::{AddressSpace, Expr, ExprKind, Type, ValueCategory};
use rcfe_base::{Span, messages};

use super::recovery;
use crate::Sema;

messages! {
    NOT_AN_OBJECT_TYPE: Error "a compound literal cannot have {} type, such as `{}`";
    ADDRESS_SPACE: Error "a compound literal in a function cannot have an address space";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn compound_literal(&mut self, literal: &mut Typed<'a>, span: Span) -> Expr<'a> {
        let ty = self.type_name(literal.type_name);
        let element = self.types.innermost_element(ty);
        let written = literal.type_name.span;
        let diagnostic = if ty.is_error() {
            return recovery(span);
        } else if self.types.is_variable_length(ty) {
            NOT_AN_OBJECT_TYPE.with(written, &[&"a variable length array", &self.spell(ty)])
        } else if self.types.is_function(ty) {
            NOT_AN_OBJECT_TYPE.with(written, &[&"a function", &self.spell(ty)])
        } else if !self.types.is_complete(element) {
            self.incomplete(element, written, "make a compound literal of")
        } else {
            let ty = self.initializer(literal.operand, ty);
            return self.unnamed_object(literal.operand, ty, span);
        };
        self.ill_formed(diagnostic.placed_at(span.first), span)
    }

    /// The object that a compound literal or a vector literal makes from its checked initializer.
    pub(super) fn unnamed_object(
        &mut self,
        initializer: &mut Expr<'a>,
        mut ty: Type,
        span: Span,
    ) -> Expr<'a> {
        let is_static =
            self.function.is_none() && self.scopes.kind() == crate::scope::ScopeKind::File;
        let space = self.types.address_space(ty);
        if is_static && !self.require_constant_initializer(initializer) {
            ty = Type::ERROR;
        } else if !is_static && !matches!(space, AddressSpace::Default | AddressSpace::Private) {
            ty = self.refuse(ADDRESS_SPACE.at(span));
        }
        let kind = ExprKind::CompoundLiteral { initializer: self.detach(initializer), is_static };
        Expr::new(kind, span, ty, ValueCategory::LValue)
    }
}
