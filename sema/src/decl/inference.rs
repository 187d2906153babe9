//! Type inference (C23 6.7.10): `auto` and GNU's `__auto_type`.

use rcfe_ast::syntax::{DerivationKind, InitDeclarator, ParsedExpr};
use rcfe_ast::{Decl, DeclId, DeclKind, Expr, ExprKind, Type, TypeKind, Variable};
use rcfe_base::{Location, messages};

use super::Context;
use super::specifiers::Specified;
use crate::Sema;
use crate::scope::ScopeKind;

messages! {
    CANNOT_INFER: Error "cannot infer a type {}";
    NOT_A_POINTER: Error "cannot infer a pointer type from an initializer of the type `{}`";
    DIFFERENT_TYPES: Error "one declaration cannot infer two types: `{}` here, and `{}` before";
    SELF_REFERENCE: Error "`{}` cannot appear in the initializer that gives it its type";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn inferred_variable(
        &mut self,
        specified: &Specified,
        item: &mut InitDeclarator<'a>,
    ) -> DeclId {
        let at = item.declarator.name.map_or(specified.span.first, |name| name.location);
        let is_plain = |kind: &DerivationKind<'_>| {
            matches!(kind, DerivationKind::Paren | DerivationKind::Pointer)
        };
        let fault = match &item.initializer {
            _ if specified.typedef.is_some() => Some("for a typedef"),
            _ if !item
                .declarator
                .derivations
                .iter()
                .all(|derivation| is_plain(&derivation.kind)) =>
            {
                Some("for an array or a function")
            }
            None => Some("without an initializer"),
            Some(Expr { kind: ExprKind::Parsed(ParsedExpr::InitList(_)), .. }) => {
                Some("from a list in braces")
            }
            Some(_) => None,
        };
        let deduced = match fault {
            Some(fault) => self.reject_type(CANNOT_INFER.with(at, &[&fault])),
            None => self.deduce_from_initializer(item, at),
        };
        match specified.first_deduced.get() {
            None => specified.first_deduced.set(Some(deduced)),
            Some(first) if self.compatible(first, deduced) => {}
            Some(first) => {
                self.report(DIFFERENT_TYPES.with(at, &[&self.spell(deduced), &self.spell(first)]))
            }
        }
        let mut specified = specified.clone();
        specified.ty = match self.types.intern(TypeKind::Auto(deduced)) {
            Type::ERROR => Type::ERROR,
            ty if matches!(self.types.kind(specified.ty), TypeKind::Atomic(_)) => {
                self.atomic_type(ty, at)
            }
            ty => ty.qualified(specified.ty.local_qualifiers()),
        };
        let mut declared = self.declarator(&specified, &mut item.declarator, Context::Ordinary);
        self.read_asm_label(item, &mut declared);
        let decl = self.declare_variable(&specified, &mut declared, true);
        if let Some(initializer) = item.initializer.take() {
            self.initialize_variable(decl, initializer, fault.is_none());
        }
        decl
    }

    fn deduce_from_initializer(&mut self, item: &mut InitDeclarator<'a>, at: Location) -> Type {
        let Some(initializer) = &mut item.initializer else { return Type::ERROR };
        // The variable is in scope in its initializer, where it hides any other of its name.
        let name = item.declarator.name.map(|name| name.symbol);
        let stand_in = name.and_then(|name| self.scopes.ordinary(name)).map(|_| {
            let mut decl =
                Decl::new(DeclKind::Variable(Variable::default()), name, at, at.into(), Type::INT);
            decl.is_implicit = true;
            let decl = self.decls.add(decl);
            self.scopes.open(ScopeKind::Block);
            self.bind_ordinary(decl);
            decl
        });
        self.expr(initializer);
        if let Some(stand_in) = stand_in {
            self.scopes.close();
            if self.decls[stand_in].is_referenced {
                return self.reject_type(
                    SELF_REFERENCE.with(initializer.span, &[&self.name_of(stand_in)]),
                );
            }
        }
        if let ExprKind::Member { field, .. } = initializer.without_parens().kind
            && matches!(self.decls[field].kind, DeclKind::Field(field) if field.width.is_some())
        {
            return self.reject_type(CANNOT_INFER.with(initializer.span, &[&"from a bit-field"]));
        }
        // Clang keeps `_Atomic` in what it infers.
        let written = initializer.ty;
        self.to_value(initializer);
        let is_atomic = matches!(self.types.kind(written), TypeKind::Atomic(_));
        let mut ty = self.types.unqualified(if is_atomic { written } else { initializer.ty });
        for derivation in item.declarator.derivations.iter() {
            if matches!(derivation.kind, DerivationKind::Pointer) && !ty.is_error() {
                let mismatch =
                    || self.reject_type(NOT_A_POINTER.with(at, &[&self.spell(initializer.ty)]));
                ty = self.types.pointee(ty).unwrap_or_else(mismatch);
            }
        }
        ty
    }
}
