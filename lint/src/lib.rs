//! The warnings of rcfe about valid code. They only read a checked tree.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod c;
mod checker;
mod flow;
mod opencl;
mod unit;
mod walk;

use rcfe_analysis::{ConstantCache, View};
use rcfe_ast::openmp::syntax::ParsedDirective;
use rcfe_ast::syntax::{Declaration, ExternalDeclaration, Pragma, Sink};
use rcfe_base::Symbol;
use rcfe_platform::Session;
use rcfe_platform::opencl::DeviceLimits;
use rcfe_sema::{Checked, Sema};

use unit::Unit;

/// Sema, with the lints behind it. Each file-scope declaration is linted as soon as sema has
/// finished it, while its nodes are still in the processor's cache.
pub struct Linter<'s, 'a> {
    session: &'s Session<'a>,
    sema: Sema<'s, 'a>,
    state: checker::State<'a>,
}

impl<'s, 'a> Linter<'s, 'a> {
    pub fn new(session: &'s Session<'a>) -> Self {
        Self { session, sema: Sema::new(session), state: checker::State::default() }
    }

    pub fn sema(&mut self) -> &mut Sema<'s, 'a> {
        &mut self.sema
    }

    /// Makes the checks that need the whole unit, and reports what exceeds a device's `limits`.
    pub fn finish(self, limits: Option<&DeviceLimits>) -> Checked<'a> {
        let Self { session, mut sema, state } = self;
        let facts = sema.take_opencl_facts();
        let checked = sema.finish();
        if session.diagnostics.borrow().has_fatal_error() {
            return checked;
        }
        let (Checked { top_level, damaged, decls, types, .. }, language) =
            (&checked, &session.language);
        let (symbols, sources) = (&session.symbols.borrow(), &session.sources.borrow());
        let constants = &ConstantCache::default();
        let view = View { top_level, damaged, decls, types, symbols, sources, language, constants };
        let unit = Unit { session, view: &view };
        unit.warn_about_undeclared_variables();
        if session.error_count() == 0 {
            unit.warn_about_unused_statics();
            unit.warn_about_unneeded(&state.perhaps_unneeded);
            unit.warn_about_undefined_functions();
        }
        if let Some(facts) = facts {
            opencl::check(unit, &facts, &state.cfgs, limits);
        }
        checked
    }
}

impl<'a> Sink<'a> for Linter<'_, 'a> {
    fn declaration(&mut self, declaration: ExternalDeclaration<'a>) {
        let session = self.session;
        self.sema.declaration_then(declaration, |paused| {
            let (symbols, sources) = (session.symbols.borrow(), session.sources.borrow());
            let view = View::of_paused(&paused, &symbols, &sources);
            self.state.check(Unit { session, view: &view }, paused.declared, paused.has_errors);
        });
    }

    fn directive(&mut self, directive: &'a mut ParsedDirective<'a>) {
        self.sema.directive(directive);
    }

    fn pragma(&mut self, pragma: Pragma<'a>) {
        self.sema.pragma(pragma);
    }

    fn take_spent(&mut self) -> Option<&'a mut Declaration<'a>> {
        self.sema.take_spent()
    }

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        self.sema.is_predeclared_type(name)
    }
}
