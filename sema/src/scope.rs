//! Scopes as an undo log over bindings indexed by symbol.

use rcfe_ast::DeclId;
use rcfe_base::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    File,
    Prototype,
    /// A function's parameters and the outermost block of its body.
    Function,
    Block,
}

#[derive(Default)]
pub(crate) struct Scopes {}

impl Scopes {
    pub(crate) fn open(&mut self, kind: ScopeKind) {
        todo!()
    }
    pub(crate) fn close(&mut self) {
        todo!()
    }
    pub(crate) fn kind(&self) -> ScopeKind {
        todo!()
    }
    /// The innermost declaration of an ordinary identifier.
    pub(crate) fn ordinary(&self, name: Symbol) -> Option<DeclId> {
        todo!()
    }
    /// Binds a predeclared name in the file scope, whatever scope is open.
    pub(crate) fn bind_at_file_scope(&mut self, name: Symbol, decl: DeclId) {
        todo!()
    }
    /// Every visible ordinary identifier, for suggestions.
    pub(crate) fn visible(&self) -> Vec<DeclId> {
        todo!()
    }
}
