//! What a function's attributes demand of its calls.

use rcfe_ast::attribute::DiagnoseSeverity;
use rcfe_ast::{AttributeKind, Call, Conditional, DeclId, DeclKind, Expr, ExprKind, ValueCategory};
use rcfe_base::{Span, messages};

use crate::Sema;

messages! {
    DISABLED: Error "`{}` can't be called with these arguments: {}";
    USER_ERROR: Error "{}";
    USER_WARNING: Warning("user-defined-warnings") "{}";
    NO_SENTINEL: Warning("sentinel") "this call of `{}` lacks the null pointer that ends its arguments";
}

/// Conditions are a few operators deep; a deeper part is left as it is.
const DEEPEST_CONDITION: u32 = 64;

impl<'a> Sema<'_, 'a> {
    /// Checks a call, whose arguments are converted, against `enable_if`, `diagnose_if` and `sentinel`.
    pub(crate) fn check_call_attributes(&self, call: &Call<'a>, span: Span) {
        let Some(callee) = call.named_callee() else { return };
        for attribute in self.decls[callee].attributes {
            let diagnostic = match attribute.kind {
                // Among overloads, another may take the call.
                AttributeKind::EnableIf { cond, message }
                    if self.holds_for(cond, callee, call) == Some(false)
                        && !self.carries_attribute(callee, |it| {
                            matches!(it, AttributeKind::Overloadable)
                        }) =>
                {
                    DISABLED.with(
                        span,
                        &[&self.name_of(callee), &message.replace(char::is_control, " ")],
                    )
                }
                AttributeKind::DiagnoseIf { cond, message, severity }
                    if self.holds_for(cond, callee, call) == Some(true) =>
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

    /// The truth of a condition on parameters, if the call's constant arguments decide it.
    fn holds_for(&self, condition: &'a Expr<'a>, callee: DeclId, call: &Call<'a>) -> Option<bool> {
        let DeclKind::Function(function) = self.decls[callee].kind else { return None };
        // The condition may be inherited, and so name the parameters of an earlier declaration.
        let argument = |parameter: DeclId| {
            let position =
                self.decls.redeclarations(callee).find_map(|decl| match self.decls[decl].kind {
                    DeclKind::Function(it) => it.parameters.iter().position(|&it| it == parameter),
                    _ => None,
                });
            self.fold_integer(
                call.arguments.get(position.filter(|&at| at < function.parameters.len())?)?,
            )
        };
        self.fold_condition(&self.substituted(condition, &argument, DEEPEST_CONDITION))
    }

    /// A copy of `expr` with each parameter that has a constant argument replaced by its value.
    fn substituted(
        &self,
        expr: &'a Expr<'a>,
        argument: &impl Fn(DeclId) -> Option<i128>,
        depth: u32,
    ) -> Expr<'a> {
        let copy =
            |part: &'a Expr<'a>| self.session.alloc(self.substituted(part, argument, depth - 1));
        let value = match expr.without_implicit().kind {
            ExprKind::DeclRef(decl)
                if self.types.same_unqualified(self.decls[decl].ty, expr.ty) =>
            {
                argument(decl)
            }
            _ => None,
        };
        let kind = match (&expr.kind, value) {
            (_, Some(value)) => ExprKind::IntegerLiteral(value.into()),
            _ if depth == 0 => ExprKind::OpaqueValue(expr),
            (ExprKind::Call(call), _) => {
                let arguments =
                    call.arguments.iter().map(|part| self.substituted(part, argument, depth - 1));
                let arguments = self.session.alloc_slice(arguments.collect::<Vec<_>>());
                // Only integers are substituted, so `__builtin_constant_p` can't tell about any other.
                match call
                    .named_callee()
                    .filter(|_| arguments.iter().all(|it| self.types.is_integer(it.ty)))
                {
                    Some(function) => {
                        let callee = self
                            .session
                            .alloc(Expr::untyped(ExprKind::DeclRef(function), expr.span));
                        ExprKind::Call(self.session.alloc(Call::new(callee, arguments)))
                    }
                    None => ExprKind::Recovery(&mut []),
                }
            }
            (ExprKind::Paren(inner), _) => ExprKind::Paren(copy(inner)),
            (ExprKind::ImplicitCast { kind, operand } | ExprKind::Cast { kind, operand }, _)
                if operand.category == ValueCategory::RValue =>
            {
                ExprKind::ImplicitCast { kind: *kind, operand: copy(operand) }
            }
            (ExprKind::Unary { operator, operand }, _) => {
                ExprKind::Unary { operator: *operator, operand: copy(operand) }
            }
            (ExprKind::Binary { operator, at, left, right }, _) => ExprKind::Binary {
                operator: *operator,
                at: *at,
                left: copy(left),
                right: copy(right),
            },
            (ExprKind::Conditional(it), _) => ExprKind::Conditional(self.session.alloc(
                Conditional::new(copy(it.condition), it.at, copy(it.then), copy(it.otherwise)),
            )),
            _ => ExprKind::OpaqueValue(expr),
        };
        let category = if value.is_some() { ValueCategory::RValue } else { expr.category };
        Expr::new(kind, expr.span, expr.ty, category)
    }
}
