//! Generic selection (C23 6.5.2.1).

use rcfe_ast::syntax::{self, Generic, TypeOrExpr};
use rcfe_ast::{Association, Expr, ExprKind, GenericSelection, Type};
use rcfe_base::{Span, messages};

use super::recovery;
use crate::Sema;

messages! {
    UNFIT_TYPE: Error "`_Generic` cannot select on `{}`, which is {}";
    INCOMPLETE_TYPE: Pedantic("c2y-extensions")
        "selecting on the incomplete type `{}` is an extension";
    REPEATED: Error "this `_Generic` already has an association for `{}`";
    NO_MATCH: Error "no association of this `_Generic` matches `{}`";
    SEVERAL_MATCHES: Error "more than one association of this `_Generic` matches `{}`";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn generic_selection(&mut self, generic: &mut Generic<'a>, span: Span) -> Expr<'a> {
        let (control_type, control_span, control) = match &mut generic.control {
            TypeOrExpr::Type(name) => (self.type_name(name), name.span, None),
            TypeOrExpr::Expr(control) => {
                self.unevaluated_expr(control);
                self.to_value(control);
                (control.ty, control.span, Some(self.detach(control)))
            }
        };
        let mut associations: Vec<Association<'a>> = Vec::with_capacity(generic.associations.len());
        let mut is_valid = !control_type.is_error();
        for index in 0..generic.associations.len() {
            let written = &mut generic.associations[index];
            let ty = written.type_name.as_mut().map(|name| self.type_name(name));
            self.expr(written.value);
            let value = written.value.take();
            is_valid &= self.check_association(ty, &generic.associations[..=index], &associations);
            associations.push(Association::new(ty, value));
        }
        if !is_valid {
            return recovery(span);
        }
        let indices = 0..associations.len();
        let is_match = |&index: &usize| {
            associations[index].ty.is_some_and(|ty| self.compatible(control_type, ty))
        };
        let mut matches = indices.filter(is_match);
        let default = associations.iter().position(|association| association.ty.is_none());
        let (Some(chosen), None) = (matches.next().or(default), matches.next()) else {
            let has_match = (0..associations.len()).any(|index| is_match(&index));
            let ty = self.spell(control_type);
            let diagnostic = match has_match {
                true => SEVERAL_MATCHES.with(control_span, &[&ty]),
                false => NO_MATCH
                    .with(control_span, &[&ty])
                    .help(format!("add `{ty}: ...` or `default: ...`")),
            };
            return self.ill_formed(diagnostic, span);
        };
        let (ty, category) = (associations[chosen].value.ty, associations[chosen].value.category);
        let associations = self.session.alloc_slice(associations);
        let selection = GenericSelection::new(control, control_type, associations, chosen as u32);
        Expr::new(ExprKind::GenericSelection(self.session.alloc(selection)), span, ty, category)
    }

    /// Checks the type of the last of `written` against the associations before it.
    fn check_association(
        &self,
        ty: Option<Type>,
        written: &[syntax::Association<'a>],
        earlier: &[Association<'a>],
    ) -> bool {
        let at = written[earlier.len()].location;
        if let Some(ty) = ty {
            let fault = match ty {
                _ if ty.is_error() => return false,
                _ if self.types.is_function(ty) => Some("a function type"),
                _ if self.types.is_variably_modified(ty) => Some("variably modified"),
                _ => None,
            };
            if let Some(fault) = fault {
                self.report(UNFIT_TYPE.with(at, &[&self.spell(ty), &fault]));
                return false;
            }
            if !self.types.is_complete(ty) {
                self.report(INCOMPLETE_TYPE.with(at, &[&self.spell(ty)]));
            }
        }
        let repeated = earlier.iter().position(|other| match (ty, other.ty) {
            (Some(ty), Some(other)) => !other.is_error() && self.compatible(ty, other),
            (ty, other) => ty == other,
        });
        let Some(repeated) = repeated else { return true };
        let name = ty.map_or("default".into(), |ty| self.spell(ty));
        self.report(
            REPEATED.with(at, &[&name]).also(written[repeated].location, "the earlier one"),
        );
        false
    }
}
