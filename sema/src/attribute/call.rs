//! What a function's attributes demand of its calls.

use rcfe_ast::attribute::DiagnoseSeverity;
use rcfe_ast::{AttributeKind, Call, DeclId};
use rcfe_base::{Span, messages};

use crate::Sema;

messages! {
    DISABLED: Error "`{}` can't be called with these arguments: {}";
    USER_ERROR: Error "{}";
    USER_WARNING: Warning("user-defined-warnings") "{}";
    NO_SENTINEL: Warning("sentinel") "this call of `{}` lacks the null pointer that ends its arguments";
}

impl<'a> Sema<'_, 'a> {
    /// Checks a call, whose arguments are converted, against `enable_if`, `diagnose_if` and `sentinel`.
    pub(crate) fn check_call_attributes(&self, call: &Call<'a>, span: Span) {
        let Some(callee) = call.named_callee() else { return };
        for attribute in self.decls[callee].attributes {
            let diagnostic = match attribute.kind {
                AttributeKind::Target(_) => {
                    self.require_default_version(callee, span);
                    continue;
                }
                AttributeKind::EnableIf { cond, message }
                    if self.holds_for(cond, callee, call.arguments) != Some(true)
                        && !call.arguments.iter().any(|argument| argument.ty.is_error()) =>
                {
                    DISABLED.with(
                        span,
                        &[&self.name_of(callee), &message.replace(char::is_control, " ")],
                    )
                }
                AttributeKind::DiagnoseIf { cond, message, severity }
                    if self.holds_for(cond, callee, call.arguments) == Some(true) =>
                {
                    let level = if severity == DiagnoseSeverity::Error {
                        &USER_ERROR
                    } else {
                        &USER_WARNING
                    };
                    level
                        .with(span, &[&message.replace(char::is_control, " ")])
                        .placed_at(span.last)
                }
                AttributeKind::Sentinel { sentinel, null_pos }
                    if !self.has_sentinel(callee, call, sentinel, null_pos) =>
                {
                    let last = call.arguments.last().map_or(span.last, |last| last.span.last);
                    NO_SENTINEL.with(span, &[&self.name_of(callee)]).placed_at(last)
                }
                _ => continue,
            };
            self.report(diagnostic.also(attribute.span, "because of this attribute"));
        }
    }

    /// `following` arguments come after the sentinel. With `null_pos` 1 it may be a named one.
    fn has_sentinel(&self, callee: DeclId, call: &Call<'a>, following: u32, null_pos: u32) -> bool {
        let Some(function) = self.callable_type(self.decls[callee].ty) else { return true };
        let first = function.parameters.len().saturating_sub(null_pos as usize);
        let variable = call.arguments.get(first..).unwrap_or_default();
        variable.iter().nth_back(following as usize).is_some_and(|sentinel| {
            let is_pointer =
                self.types.is_scalar(sentinel.ty) && !self.types.is_arithmetic(sentinel.ty);
            sentinel.ty.is_error()
                || is_pointer && self.is_null_pointer_constant(sentinel.without_casts())
        })
    }
}
