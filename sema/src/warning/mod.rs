//! Warnings about valid code, made on each top-level declaration once it is typed.

use rcfe_ast::DeclId;

use crate::Sema;

#[derive(Default)]
pub(crate) struct State {}

impl Sema<'_, '_> {
    pub(crate) fn warn_about_declaration(&mut self, decl: DeclId) {}
    pub(crate) fn warn_about_unit(&mut self) {}
}
