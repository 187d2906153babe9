//! Null constants where an attribute promises that there is none.

use rcfe_ast::{AttributeKind, Call, DeclId, DeclKind, Expr, Type};
use rcfe_base::messages;

use crate::checker::Checker;

messages! {
    NULL_ARGUMENT: Warning("nonnull") "this argument of `{}` must not be null";
    NULL_RESULT: Warning("nonnull") "`{}` is declared never to return null";
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(crate) fn check_null_arguments(&mut self, call: &'a Call<'a>) {
        let unit = self.unit;
        let Some(callee) = call.named_callee() else { return };
        let DeclKind::Function(function) = unit.decls[callee].kind else { return };
        for (index, argument) in call.arguments.iter().enumerate() {
            let covers = |kind: &_| matches!(kind, AttributeKind::NonNull(all) if all.is_empty() || all.contains(&(index as u32 + 1)));
            let is_marked = |&parameter: &DeclId| {
                unit.has_attribute(parameter, |it| matches!(it, AttributeKind::NonNull(_)))
                    || self.is_nonnull(unit.decls[parameter].ty)
                    || self.has_static_length(parameter)
            };
            if !unit.types.is_pointer(argument.ty) {
                continue;
            }
            function.parameters.get(index).inspect(|&&it| self.check_static_length(it, argument));
            if (unit.has_attribute(callee, covers)
                || function.parameters.get(index).is_some_and(is_marked))
                && unit.fold_condition(argument) == Some(false)
            {
                self.warn_if_reachable(argument, &NULL_ARGUMENT, argument.span.first, |message| {
                    message.with(argument.span, &[&unit.name(callee)])
                });
            }
        }
    }

    pub(crate) fn check_null_result(&self, function: DeclId, value: &Expr<'a>) {
        let unit = self.unit;
        let is_promised = || {
            unit.has_attribute(function, |it| matches!(it, AttributeKind::ReturnsNonNull))
                || unit
                    .types
                    .as_function(unit.decls[function].ty)
                    .is_some_and(|it| self.is_nonnull(it.result))
        };
        if unit.types.is_pointer(value.ty)
            && is_promised()
            && unit.fold_condition(value) == Some(false)
        {
            unit.warn_at(&NULL_RESULT, value.span.first, |message| {
                message.with(value.span, &[&unit.name(function)])
            });
        }
    }

    /// Whether the type is marked `_Nonnull`.
    fn is_nonnull(&self, ty: Type) -> bool {
        self.unit.types.sugar_attributes(ty).any(|it| matches!(it.kind, AttributeKind::TypeNonNull))
    }
}
