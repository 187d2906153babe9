//! Null constants where an attribute promises that there is none.

use rcfe_ast::{AttributeKind, Call, DeclId, DeclKind, Expr, Type};
use rcfe_base::messages;

use super::Checker;

messages! {
    NULL_ARGUMENT: Warning("nonnull") "this argument of `{}` must not be null";
    NULL_RESULT: Warning("nonnull") "`{}` is declared never to return null";
}

impl<'a> Checker<'_, '_, 'a> {
    #[inline(never)]
    pub(super) fn check_null_arguments(&mut self, call: &'a Call<'a>) {
        let sema = self.sema;
        let Some(callee) = call.direct_callee() else { return };
        let DeclKind::Function(function) = sema.decls[callee].kind else { return };
        for (index, argument) in call.arguments.iter().enumerate() {
            let covers = |kind: &_| matches!(kind, AttributeKind::NonNull(all) if all.is_empty() || all.contains(&(index as u32 + 1)));
            let is_marked = |&parameter: &DeclId| {
                sema.declares_attribute(parameter, |it| matches!(it, AttributeKind::NonNull(_)))
                    || self.is_nonnull(sema.decls[parameter].ty)
            };
            if sema.types.is_pointer(argument.ty)
                && !sema.reads_variable(argument)
                && (sema.declares_attribute(callee, covers)
                    || function.parameters.get(index).is_some_and(is_marked))
                && sema.fold_condition(argument) == Some(false)
            {
                self.warn_if_reachable(argument, &NULL_ARGUMENT, argument.span.first, |message| {
                    message.with(argument.span, &[&sema.name_of(callee)])
                });
            }
        }
    }

    pub(super) fn check_null_result(&self, function: DeclId, value: &Expr<'a>) {
        let sema = self.sema;
        let is_promised = || {
            sema.declares_attribute(function, |it| matches!(it, AttributeKind::ReturnsNonNull))
                || sema
                    .types
                    .as_function(sema.decls[function].ty)
                    .is_some_and(|it| self.is_nonnull(it.result))
        };
        if sema.types.is_pointer(value.ty)
            && is_promised()
            && sema.fold_condition(value) == Some(false)
        {
            sema.warn_at(&NULL_RESULT, value.span.first, |message| {
                message.with(value.span, &[&sema.name_of(function)])
            });
        }
    }

    /// Whether the type is marked `_Nonnull`.
    fn is_nonnull(&self, ty: Type) -> bool {
        self.sema.types.sugar_attributes(ty).any(|it| matches!(it.kind, AttributeKind::TypeNonNull))
    }
}
