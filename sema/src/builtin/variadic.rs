//! `va_start` (C23 7.16.2.5).

use rcfe_ast::{DeclId, DeclKind, ExprKind, StorageClass, Type};
use rcfe_base::messages;

use super::arguments::Invocation;
use crate::Sema;

messages! {
    NOT_VARIADIC: Error "`va_start` can be used only in a function whose parameters end in `...`";
    NOT_LAST_PARAMETER: Warning("varargs") "the second argument of `va_start` should be the last named parameter";
    UNFIT_PARAMETER: Warning("varargs") "`va_start` is undefined after a parameter that is {}";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn va_start(&mut self, call: &mut Invocation<'_, 'a>) -> Option<Type> {
        let is_c23 = call.name == "__builtin_c23_va_start";
        self.require_count(call, if is_c23 { 1 } else { 2 }, if is_c23 { usize::MAX } else { 2 })?;
        self.pass_argument(call, 0, call.function.parameters[0])?;
        let enclosing = self.function.as_ref().map(|function| self.decls[function.decl]);
        let Some(DeclKind::Function(function)) = enclosing.map(|decl| decl.kind) else {
            // A block's own type is known only once its body has been checked.
            if enclosing.is_none() {
                self.report(NOT_VARIADIC.at(call.span));
            }
            return enclosing.map(|_| Type::VOID);
        };
        if self.types.as_function(enclosing?.ty).is_some_and(|ty| !ty.is_variadic) {
            self.report(NOT_VARIADIC.at(call.span));
            return None;
        }
        if let Some(second) = call.arguments.get(1) {
            let is_expected = match second.without_casts().kind {
                ExprKind::DeclRef(decl) => function.parameters.last() == Some(&decl),
                _ => self.language.is_c23() && self.integer_constant(second) == Some(0),
            };
            if !is_expected {
                self.report(NOT_LAST_PARAMETER.at(second.span));
            } else if let ExprKind::DeclRef(last) = second.without_casts().kind
                && let Some(fault) = self.unfitness_for_va_start(last)
            {
                let diagnostic = UNFIT_PARAMETER.with(second.span, &[&fault]);
                self.report(diagnostic.also(self.decls[last].span, "declared here"));
            }
        }
        Some(Type::VOID)
    }

    fn unfitness_for_va_start(&mut self, parameter: DeclId) -> Option<&'static str> {
        let ty = self.decls[parameter].ty;
        let DeclKind::Parameter(variable) = self.decls[parameter].kind else { return None };
        let promoted = self.promoted_type(ty);
        let is_promoted = self.types.size_of(promoted) != self.types.size_of(ty)
            || self.types.same_unqualified(ty, Type::FLOAT);
        let is_register = variable.storage_class == Some(StorageClass::Register);
        is_promoted
            .then_some("narrower than an argument is passed")
            .or(is_register.then_some("`register`"))
    }
}
