//! The name of several functions outside a call, where the type that it is converted to chooses one.
//!
//! The name is first typed as one of them, and remembered. A conversion to a pointer to a function
//! then puts the right one in its place, and a name that none has settled is an error.

use rcfe_ast::{CastKind, DeclId, Expr, ExprKind, Type, UnaryOperator};
use rcfe_base::{Span, messages};

use crate::Sema;

messages! {
    UNSETTLED: Error "`{}` names several functions, and neither a call nor a pointer's type chooses one";
    NO_ADDRESS: Error "`{}` can only be called, because of its `enable_if` or `pass_object_size`";
}

impl<'a> Sema<'_, 'a> {
    /// A use, other than a call, of the name of the function `decl`.
    pub(super) fn function_designator(&mut self, decl: DeclId, span: Span) -> Expr<'a> {
        let members =
            self.overload_set(decl).map_or(std::slice::from_ref(&decl), |set| &set.members);
        let mut usable = members.iter().copied().filter(|&member| self.has_address(member));
        match (usable.next(), usable.next()) {
            (Some(only), None) => self.reference(only, span),
            (Some(first), Some(_)) => {
                self.expressions.overloaded_names.push((first, span));
                Expr::new(
                    ExprKind::DeclRef(first),
                    span,
                    self.decls[first].ty,
                    rcfe_ast::ValueCategory::RValue,
                )
            }
            (None, _) => {
                self.decls[decl].is_referenced = true;
                self.ill_formed(NO_ADDRESS.with(span, &[&self.name_of(decl)]), span)
            }
        }
    }

    /// If `expr` is such a name or its address, chooses the function that a `target` can point to.
    #[inline]
    pub(super) fn settle_overloaded_name(&mut self, expr: &mut Expr<'a>, target: Type) {
        if !self.expressions.overloaded_names.is_empty() {
            self.settle_name(expr, target);
        }
    }

    #[cold]
    fn settle_name(&mut self, expr: &mut Expr<'a>, target: Type) -> Option<()> {
        expr.ty = match &mut expr.kind {
            ExprKind::Paren(inner) => {
                self.settle_name(inner, target)?;
                inner.ty
            }
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand }
            | ExprKind::ImplicitCast { kind: CastKind::FunctionToPointerDecay, operand } => {
                self.settle_name(operand, target)?;
                if operand.ty.is_error() { Type::ERROR } else { self.types.pointer_to(operand.ty) }
            }
            &mut ExprKind::DeclRef(decl) => {
                let names = &mut self.expressions.overloaded_names;
                names.remove(names.iter().rposition(|&name| name == (decl, expr.span))?);
                *expr = match self.member_for(decl, target) {
                    Some(chosen) => self.reference(chosen, expr.span),
                    None => self
                        .ill_formed(UNSETTLED.with(expr.span, &[&self.name_of(decl)]), expr.span),
                };
                expr.ty
            }
            _ => return None,
        };
        Some(())
    }

    fn member_for(&self, decl: DeclId, target: Type) -> Option<DeclId> {
        let (set, wanted) =
            (self.overload_set(decl)?, self.types.canonical(self.types.pointee(target)?));
        let fits = |&at: &usize| {
            self.has_address(set.members[at])
                && self.compatible(self.decls[set.members[at]].ty, self.types.unqualified(wanted))
        };
        let function = self.types.as_function(wanted)?;
        let fitting: Vec<_> = match function.has_prototype {
            true => set.likely_positions(function.parameters).filter(fits).collect(),
            false => (0..set.members.len()).filter(fits).collect(),
        };
        let wins = |&&at: &&usize| {
            fitting
                .iter()
                .all(|&other| other == at || set.variants[at].is_preferred_to(&set.variants[other]))
        };
        fitting.iter().find(wins).map(|&at| set.members[at])
    }

    pub(crate) fn report_unsettled_names(&mut self) {
        for (decl, span) in std::mem::take(&mut self.expressions.overloaded_names) {
            self.report(UNSETTLED.with(span, &[&self.name_of(decl)]));
        }
    }
}
