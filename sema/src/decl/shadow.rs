//! Names that hide one of an outer scope. Only sema knows the scopes, so this warning is here.

use rcfe_ast::{DeclId, DeclKind, Linkage};
use rcfe_base::messages;

use crate::Sema;
use crate::scope::Namespace;

messages! {
    SHADOWS: Off("shadow") "this `{}` hides {} of the same name";
}

impl Sema<'_, '_> {
    /// Checks a variable, enumerator, typedef or parameter of a definition that is about to be bound.
    #[inline]
    pub(super) fn check_shadowing(&self, decl: DeclId) {
        if let Some(name) = self.decls[decl].name
            && let Some(hidden) = self.scopes.ordinary(name)
            && self.scopes.current(Namespace::Ordinary, name).is_none()
        {
            self.warn_about_hiding(decl, hidden);
        }
    }

    #[inline(never)]
    fn warn_about_hiding(&self, id: DeclId, hidden: DeclId) {
        use DeclKind::{Enumerator, Parameter, Typedef, Variable};
        let (decl, hidden) = (&self.decls[id], &self.decls[hidden]);
        let what = match (decl.kind, hidden.kind) {
            _ if hidden.is_implicit || self.linkage_of(id) != Linkage::None => return,
            (Variable(_) | Parameter(_) | Enumerator { .. }, Variable(it)) if it.is_file_scope => {
                "a global variable"
            }
            (Variable(_) | Parameter(_) | Enumerator { .. }, Variable(_)) => "a local variable",
            (Variable(_) | Parameter(_) | Enumerator { .. }, Parameter(_)) => "a parameter",
            (Enumerator { .. }, Enumerator { .. }) => "an enumerator",
            (Typedef, Typedef) => "a typedef",
            _ => return,
        };
        // A library's macro can't know which names its callers use.
        if self.session.is_enabled(&SHADOWS, decl.location)
            && !self.session.sources.borrow().is_in_system_macro(decl.location)
        {
            let warning = SHADOWS.with(decl.location, &[&self.name_of(id), &what]);
            self.report(warning.also(hidden.location, "the hidden one").help("rename one of them"));
        }
    }
}
