//! Function calls (C23 6.5.3.3).

use std::rc::Rc;

use rcfe_ast::syntax::ParsedExpr;
use rcfe_ast::{Call, DeclId, DeclKind, Expr, ExprKind, FunctionType, Type};
use rcfe_base::{Diagnostic, Span, Symbol, messages};

use super::{Purpose, recovery};
use crate::Sema;
use crate::decl::OverloadSet;
use crate::intrinsic::Found;

messages! {
    NOT_CALLABLE: Error "cannot call a value of type `{}`";
    ARGUMENT_COUNT: Error "{} takes {}, but the call has {}";
    UNCHECKED_COUNT: Warning("argument-count") "{} takes {}, but the call has {}";
    WITHOUT_PROTOTYPE: Warning("deprecated-non-prototype")
        "{} has no prototype, and C23 lets no call pass it arguments";
}

/// What the name before a call's parentheses stands for.
enum Callee<'a> {
    Declared(DeclId),
    Overloaded(Symbol, Option<Rc<OverloadSet<'a>>>),
    Builtin(DeclId),
    OverloadedIntrinsic(Symbol),
    Undeclared,
}

/// The expression inside any parentheses, which the parser built.
fn inside_parens<'e, 'a>(expr: &'e mut Expr<'a>) -> &'e mut Expr<'a> {
    match expr.kind {
        ExprKind::Paren(ref mut inner) => inside_parens(inner),
        _ => expr,
    }
}

impl<'a> Sema<'_, 'a> {
    #[inline(never)]
    pub(super) fn call(&mut self, expr: &mut Expr<'a>) {
        let span = expr.span;
        let ExprKind::Call(call) = &mut expr.kind else { return };
        let callee = self.named_callee(call.callee);
        match callee {
            Some(Callee::Declared(decl) | Callee::Builtin(decl)) => {
                self.bind_callee(call.callee, decl)
            }
            Some(Callee::Overloaded(..) | Callee::OverloadedIntrinsic(_)) => {
                *call.callee = inside_parens(call.callee).take()
            }
            Some(Callee::Undeclared) => *call.callee = recovery(call.callee.span),
            None => self.expr(call.callee),
        }
        call.arguments.iter_mut().for_each(|argument| self.expr(argument));
        match callee {
            Some(Callee::Builtin(builtin)) => self.builtin_call(builtin, expr),
            Some(Callee::OverloadedIntrinsic(name)) => self.overloaded_intrinsic_call(name, expr),
            Some(Callee::Overloaded(name, declared)) => {
                self.overloaded_call(name, declared.as_deref(), expr);
                if let ExprKind::Call(call) = &mut expr.kind
                    && let ExprKind::Parsed(_) = call.callee.kind
                {
                    *call.callee = recovery(call.callee.span);
                }
            }
            _ => expr.ty = self.call_typed(call, span),
        }
    }

    /// Looks up a callee that is a name; `None` for one that is typed as any other expression.
    fn named_callee(&mut self, callee: &mut Expr<'a>) -> Option<Callee<'a>> {
        let is_bare = !matches!(callee.kind, ExprKind::Paren(_));
        let callee = inside_parens(callee);
        let ExprKind::Parsed(ParsedExpr::Name(name)) = callee.kind else { return None };
        let at = callee.span.first;
        let bound = self.scopes.ordinary(name);
        if bound.is_none() && self.language.is_opencl() && self.is_opencl_function(name) {
            return Some(Callee::Overloaded(name, None));
        }
        let found = bound.or_else(|| self.lookup(name));
        let found = found.or_else(|| self.declare_builtin(name, at)).map(Found::Function);
        let decl = match found.or_else(|| self.find_intrinsic(name, at)) {
            Some(Found::Function(decl)) => decl,
            Some(Found::Overloads) => return Some(Callee::OverloadedIntrinsic(name)),
            None if is_bare => {
                let decl = self.declare_called_name(name, at);
                return Some(decl.map_or(Callee::Undeclared, Callee::Declared));
            }
            None => return None,
        };
        if !matches!(self.decls[decl].kind, DeclKind::Function(_)) {
            return Some(Callee::Declared(decl));
        }
        if self.is_builtin_function(decl) {
            return Some(Callee::Builtin(decl));
        }
        match self.overload_set(decl) {
            set if !is_bare
                && set.is_none_or(|set| set.members.len() <= 1)
                && self.has_address(decl) =>
            {
                None
            }
            None => Some(Callee::Declared(decl)),
            set => Some(Callee::Overloaded(name, set.cloned())),
        }
    }

    /// Replaces the name inside any parentheses with a use of `decl`.
    fn bind_callee(&mut self, callee: &mut Expr<'a>, decl: DeclId) {
        if let ExprKind::Paren(inner) = &mut callee.kind {
            self.bind_callee(inner, decl);
            (callee.ty, callee.category) = (inner.ty, inner.category);
        } else {
            *callee = self.reference(decl, callee.span);
        }
    }

    /// Makes `callee` a use of `function`, decayed to a pointer, and converts the typed arguments to
    /// its parameters. Returns the type of the call.
    pub(crate) fn call_function(
        &mut self,
        function: DeclId,
        call: &mut Call<'a>,
        span: Span,
    ) -> Type {
        self.bind_callee(call.callee, function);
        if self.is_builtin_function(function) {
            let pointer = self.types.pointer_to(self.decls[function].ty);
            self.implicit_cast(call.callee, rcfe_ast::CastKind::BuiltinFnToFnPtr, pointer);
        }
        self.call_typed(call, span)
    }

    fn call_typed(&mut self, call: &mut Call<'a>, span: Span) -> Type {
        self.to_value(call.callee);
        let pointee = self.any_pointee(call.callee.ty);
        let Some(signature) = pointee.and_then(|ty| self.types.as_function(ty)) else {
            return self.reject_callee(call, span);
        };
        let decl = call.named_callee();
        self.note_call(decl, span);
        let result = self.types.unqualified(signature.result);
        if !self.types.is_complete(result) && !self.types.is_void(result) {
            return self.refuse(self.incomplete(result, span, "call a function that returns"));
        }
        let parameters = match decl.map(|decl| &self.decls[decl].kind) {
            Some(DeclKind::Function(function)) => function.parameters,
            _ => &[],
        };
        let count = call.arguments.len();
        if !signature.has_prototype {
            self.warn_about_unprototyped_call(call, span);
        } else if count < signature.parameters.len()
            || (count > signature.parameters.len() && !signature.is_variadic)
        {
            return self.refuse(self.wrong_argument_count(signature, call, span));
        }
        for (index, argument) in call.arguments.iter_mut().enumerate() {
            let parameter = parameters.get(index).copied();
            let ty = match signature.has_prototype {
                true => signature.parameters.get(index).copied(),
                false => parameter.map(|parameter| self.passed_type(self.decls[parameter].ty)),
            };
            self.convert_argument(argument, ty, parameter);
        }
        self.check_call_attributes(call, span);
        if let Some(decl) = decl.filter(|&decl| self.decls[decl].is_implicit) {
            self.check_intrinsic_call(decl, call.arguments, span);
        }
        result
    }

    fn convert_argument(
        &mut self,
        argument: &mut Expr<'a>,
        ty: Option<Type>,
        parameter: Option<DeclId>,
    ) {
        if ty.is_none() {
            self.promote_argument(argument);
        }
        let passed = self.types.unqualified(ty.unwrap_or(argument.ty));
        if !self.types.is_complete(passed) {
            self.report(self.incomplete(passed, argument.span, "pass an argument of"));
        } else if ty.is_some() {
            self.assign_convert(argument, passed, Purpose::Argument { parameter });
        }
    }

    #[cold]
    fn reject_callee(&self, call: &Call<'a>, span: Span) -> Type {
        let callee = &*call.callee;
        if callee.ty.is_error() {
            return Type::ERROR;
        }
        let inside = call.arguments.first().map_or(span.last, |first| first.span.first);
        let diagnostic = NOT_CALLABLE
            .with(callee.span, &[&self.spell_value(callee.ty)])
            .label("not a function")
            .placed_at(self.opening_bracket(callee.span.last, inside));
        self.refuse(match call.named_callee() {
            Some(decl) => diagnostic.also(self.decls[decl].location, "declared here"),
            None => diagnostic.help("is an operator or a `;` missing before the `(`?"),
        })
    }

    #[cold]
    fn wrong_argument_count(
        &self,
        signature: &FunctionType<'a>,
        call: &Call<'a>,
        span: Span,
    ) -> Diagnostic {
        let wanted = signature.parameters.len();
        let bound = if signature.is_variadic { "at least " } else { "" };
        let takes = format!("{bound}{}", counted_arguments(wanted));
        let (place, label) = match (call.arguments.get(wanted), call.arguments.last()) {
            (Some(first), Some(last)) => {
                (first.span.to(last.span), "no parameter takes this".into())
            }
            _ => {
                let missing = self.spell_value(signature.parameters[call.arguments.len()]);
                (span.last.into(), format!("an argument of type `{missing}` is missing"))
            }
        };
        let diagnostic = ARGUMENT_COUNT
            .with(place, &[&self.callee_name(call), &takes, &call.arguments.len()])
            .label(label);
        match call.named_callee() {
            Some(decl) => diagnostic.also(self.decls[decl].location, "declared here"),
            None => diagnostic,
        }
    }

    fn warn_about_unprototyped_call(&self, call: &Call<'a>, span: Span) {
        let decl = call.named_callee().map(|decl| &self.decls[decl]);
        let count = call.arguments.len();
        let function = decl.and_then(|decl| match &decl.kind {
            DeclKind::Function(function) => Some(function),
            _ => None,
        });
        let lists_parameters = function.is_some_and(|function| !function.parameters.is_empty());
        if let Some(function) = function
            && (function.body.is_some() || lists_parameters)
            && function.parameters.len() != count
        {
            let takes = counted_arguments(function.parameters.len());
            self.report(
                UNCHECKED_COUNT.with(span.last, &[&self.callee_name(call), &takes, &count]),
            );
        }
        if count > 0 && !lists_parameters && !decl.is_some_and(|decl| decl.is_implicit) {
            let warning = WITHOUT_PROTOTYPE.with(call.callee.span, &[&self.callee_name(call)]);
            let warning = warning.placed_at(call.callee.span.last);
            self.report(warning.help("list the parameters' types in its declaration"));
        }
    }

    fn callee_name(&self, call: &Call<'a>) -> String {
        match call.named_callee() {
            Some(decl) => format!("`{}`", self.name_of(decl)),
            None => "the function".into(),
        }
    }
}

fn counted_arguments(count: usize) -> String {
    match count {
        0 => "no arguments".into(),
        1 => "1 argument".into(),
        _ => format!("{count} arguments"),
    }
}
