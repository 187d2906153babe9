//! The `__builtin_*`, `__atomic_*` and `__sync_*` families, and the C library's known functions.

use rcfe_ast::{DeclId, Expr, Type};
use rcfe_base::{Language, Location, Symbol, Target};

use crate::Sema;

/// Answers `__has_builtin`.
pub fn has_builtin(name: &str, language: &Language, target: &Target) -> bool {
    todo!()
}

impl<'a> Sema<'_, 'a> {
    /// Declares the builtin that an unbound `name` denotes, if there is one.
    pub(crate) fn declare_builtin(&mut self, name: Symbol, at: Location) -> Option<DeclId> {
        todo!()
    }
    /// Whether a use of `decl` has the type `<builtin fn type>`, and so can only be called.
    pub(crate) fn is_builtin_function(&self, decl: DeclId) -> bool {
        todo!()
    }
    /// Types a call of such a function. `expr` is the call; its callee and arguments are typed but
    /// not converted.
    pub(crate) fn builtin_call(&mut self, builtin: DeclId, expr: &mut Expr<'a>) {
        todo!()
    }
    /// The type that the C library gives `name`, for a call that nothing declares; and its header.
    pub(crate) fn library_function(&mut self, name: Symbol) -> Option<(Type, &'static str)> {
        todo!()
    }
}
