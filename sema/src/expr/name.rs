//! Identifiers as primary expressions (C23 6.5.2), and what to do when nothing declares one.

use rcfe_ast::{
    BuiltinType, DeclId, DeclKind, Expr, ExprKind, FunctionType, Type, TypeKind, ValueCategory,
};
use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Diagnostic, Location, Span, Symbol, closest, messages};
use rcfe_platform::{Extension, Standard};

use super::recovery;
use crate::Sema;
use crate::attribute::may_be_retired;
use crate::intrinsic::Found;

messages! {
    UNDECLARED: Error "`{}` is not declared";
    UNAVAILABLE: Error "`{}` is not available here";
    TYPE_AS_VALUE: Error "`{}` names a type, but a value is needed here";
    BUILTIN_NOT_CALLED: Error "the builtin function `{}` can only be called";
    OVERLOADS_NOT_CALLED: Error "`{}` names several functions, and only a call can choose one";
    FUNCTION_NOT_CALLED: Error "OpenCL C has no function pointers, so `{}` can only be called";
    UNDECLARED_FUNCTION: DefaultError("implicit-function-declaration")
        "the function `{}` is called without being declared";
    UNDECLARED_FUNCTION_C89: Off("implicit-function-declaration")
        "the function `{}` is called without being declared";
    UNDECLARED_LIBRARY_FUNCTION: DefaultError("implicit-function-declaration")
        "the library function `{}` is used without being declared";
    UNDECLARED_LIBRARY_FUNCTION_C89: Extension("implicit-function-declaration")
        "the library function `{}` is used without being declared";
    OUT_OF_SCOPE: Warning("out-of-scope-function") "the declaration of `{}` ended with its block";
    UNKNOWN_BUILTIN: DefaultError("implicit-function-declaration")
        "there is no builtin function `{}`";
}

/// Each search reads every visible name, so a unit full of unknown names gets only this many.
const MOST_SUGGESTION_SEARCHES: u32 = 50;

/// Names that a standard header supplies, other than functions.
const HEADER_NAMES: &[(&str, &[&str])] = &[
    ("stddef.h", &["NULL", "offsetof"]),
    ("stdbool.h", &["true", "false"]),
    ("stdio.h", &["stdin", "stdout", "stderr", "EOF"]),
    ("stdlib.h", &["EXIT_SUCCESS", "EXIT_FAILURE", "RAND_MAX"]),
    ("limits.h", &["CHAR_BIT", "INT_MIN", "INT_MAX", "UINT_MAX", "LONG_MIN", "LONG_MAX"]),
    ("errno.h", &["errno"]),
    ("assert.h", &["assert"]),
];

impl<'a> Sema<'_, 'a> {
    /// Types a name. Most are of a variable that no block captures, and only mark it as used.
    #[inline(never)]
    pub(super) fn name_in_place(&mut self, name: Symbol, expr: &mut Expr<'a>) {
        if let Some(id) = self.scopes.ordinary(name)
            && let decl = &mut self.decls[id]
            && let DeclKind::Variable(_) | DeclKind::Parameter(_) = decl.kind
            && !may_be_retired(decl)
            && !decl.is_invalid
            && self.function.as_ref().is_none_or(|function| function.enclosing.is_none())
            && !matches!(
                self.types.kind(decl.ty),
                TypeKind::Builtin(BuiltinType::Void) | TypeKind::Function(_)
            )
        {
            decl.is_referenced = true;
            (expr.kind, expr.ty) = (ExprKind::DeclRef(id), decl.ty);
            expr.category = ValueCategory::LValue;
            self.log_use(expr.span.first, id);
        } else {
            self.parsed_expr(expr);
        }
    }

    /// A name that is not being called.
    pub(super) fn name(&mut self, name: Symbol, span: Span) -> Expr<'a> {
        let found = self.lookup(name).or_else(|| self.declare_builtin(name, span.first));
        let found =
            match found.map(Found::Function).or_else(|| self.find_intrinsic(name, span.first)) {
                Some(Found::Function(decl)) => Some(decl),
                Some(Found::Overloads) => {
                    let diagnostic = OVERLOADS_NOT_CALLED.with(span, &[&self.session.name(name)]);
                    return self.ill_formed(diagnostic, span);
                }
                None => None,
            };
        let Some(decl) = found.or_else(|| self.assume_library_function(name, span.first)) else {
            let diagnostic = match self.language.is_opencl() && self.is_opencl_function(name) {
                true => BUILTIN_NOT_CALLED.with(span, &[&self.session.name(name)]),
                false => self.undeclared(name, span),
            };
            return self.ill_formed(diagnostic, span);
        };
        if let DeclKind::Function(_) = self.decls[decl].kind {
            let has_pointers = !self.language.is_opencl()
                || self.is_extension_enabled(Extension::FunctionPointers, span.first);
            let message = if self.is_builtin_function(decl) {
                &BUILTIN_NOT_CALLED
            } else if !has_pointers {
                &FUNCTION_NOT_CALLED
            } else {
                return self.function_designator(decl, span);
            };
            self.decls[decl].is_referenced = true;
            self.log_use(span.first, decl);
            return self.ill_formed(message.with(span, &[&self.name_of(decl)]), span);
        }
        self.reference(decl, span)
    }

    /// A use of a declaration.
    pub(super) fn reference(&mut self, id: DeclId, span: Span) -> Expr<'a> {
        self.log_use(span.first, id);
        let decl = &mut self.decls[id];
        decl.is_referenced = true;
        let mut ty = if decl.is_invalid { Type::ERROR } else { decl.ty };
        if may_be_retired(decl) {
            self.check_availability(id, span.first);
        }
        let mut category = ValueCategory::RValue;
        match &self.decls[id].kind {
            DeclKind::Variable(variable) | DeclKind::Parameter(variable) => {
                if self.language.blocks && !variable.has_static_storage {
                    ty = self.capture(id, ty, span);
                }
                category = self.object_category(ty);
            }
            DeclKind::Function(_) if self.is_builtin_function(id) => {
                ty = Type::builtin(BuiltinType::BuiltinFunction);
            }
            DeclKind::Function(_) | DeclKind::Enumerator { .. } => {}
            _ if ty.is_error() => return recovery(span),
            _ => {
                let diagnostic = TYPE_AS_VALUE.with(span, &[&self.name_of(id)]);
                let declared = self.decls[id].location;
                return self.ill_formed(diagnostic.also(declared, "declared here"), span);
            }
        }
        Expr::new(ExprKind::DeclRef(id), span, ty, category)
    }

    /// C89 3.3.2.2: a call declares an unknown name as a function that returns `int`. C99 dropped
    /// the rule, but until C23 a flag can bring it back.
    pub(super) fn declare_called_name(&mut self, name: Symbol, at: Location) -> Option<DeclId> {
        if let Some(decl) = self.assume_library_function(name, at) {
            return Some(decl);
        }
        if self.language.is_opencl() || self.language.is_c23() {
            let diagnostic = self.undeclared(name, at.into());
            self.report(diagnostic);
            return None;
        }
        let text = self.session.name(name);
        if let Some(earlier) = self.function_of_closed_block(name) {
            let diagnostic = OUT_OF_SCOPE.with(at, &[&text]).help("declare it at file scope");
            self.report(diagnostic.also(self.decls[earlier].location, "this one is used"));
            return Some(earlier);
        }
        let message = match self.language.standard {
            _ if text.starts_with("__builtin_") => &UNKNOWN_BUILTIN,
            Standard::C89 => &UNDECLARED_FUNCTION_C89,
            _ => &UNDECLARED_FUNCTION,
        };
        if self.session.is_enabled(message, at) {
            let diagnostic = message.with(at, &[&text]);
            let diagnostic = diagnostic.help("declare it before this call, or include its header");
            let diagnostic = self.with_name_help(diagnostic, text);
            self.report(diagnostic);
        }
        let mut signature = FunctionType::prototype(Type::INT, &[], false);
        signature.has_prototype = false;
        let ty = self.types.function(signature, &self.session.allocator);
        Some(self.declare_implicit_function(name, ty, at))
    }

    fn assume_library_function(&mut self, name: Symbol, at: Location) -> Option<DeclId> {
        if !self.language.library_builtins {
            return None;
        }
        let (ty, header) = self.library_function(name)?;
        let message = match self.language.standard {
            Standard::C89 => &UNDECLARED_LIBRARY_FUNCTION_C89,
            Standard::C23 => &UNDECLARED,
            _ => &UNDECLARED_LIBRARY_FUNCTION,
        };
        let diagnostic = message.with(at, &[&self.session.name(name)]);
        self.report(diagnostic.help(format!("add `#include <{header}>`")));
        Some(self.declare_implicit_function(name, ty, at))
    }

    #[cold]
    fn undeclared(&mut self, name: Symbol, span: Span) -> Diagnostic {
        let text = self.session.name(name);
        if self.language.is_opencl()
            && let Some((advice, feature)) = self.opencl_requirement(name)
        {
            return self.for_lack_of(feature, UNAVAILABLE.with(span, &[&text]).help(advice));
        }
        self.with_name_help(UNDECLARED.with(span, &[&text]), text)
    }

    /// Names the header that supplies an unknown name, or else a known name that is like it.
    fn with_name_help(&mut self, diagnostic: Diagnostic, text: &str) -> Diagnostic {
        let header = HEADER_NAMES.iter().find(|(_, names)| names.contains(&text));
        if let (Some((header, _)), false) = (header, self.language.is_opencl()) {
            return diagnostic.help(format!("add `#include <{header}>`"));
        }
        if !self.may_search_for_suggestion() {
            return diagnostic;
        }
        if let Some(header) = self.header_of_intrinsic(text) {
            return diagnostic.help(format!("add `#include <{header}>`"));
        }
        let visible = self.scopes.visible().into_iter().map(|decl| self.name_of(decl));
        diagnostic.misspelling_of(closest(text, visible.chain(self.opencl_names_near(text))))
    }

    /// For diagnostics that nobody will read.
    pub(crate) fn stop_suggesting(&mut self) {
        self.expressions.suggestion_searches = u32::MAX;
    }

    pub(super) fn may_search_for_suggestion(&mut self) -> bool {
        let searches = &mut self.expressions.suggestion_searches;
        *searches = searches.saturating_add(1);
        *searches <= MOST_SUGGESTION_SEARCHES
    }
}

pub(super) fn with_suggestion(diagnostic: Diagnostic, similar: &str, span: Span) -> Diagnostic {
    diagnostic.help(format!("did you mean `{similar}`?")).edit(EditPlace::Replace(span), similar)
}
