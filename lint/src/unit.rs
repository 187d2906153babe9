//! What every lint reads, and where it reports.

use std::ops::Deref;

use rcfe_analysis::View;
use rcfe_base::{Diagnostic, Location, Message};
use rcfe_platform::Session;

#[derive(Clone, Copy)]
pub(crate) struct Unit<'u, 'a> {
    pub(crate) session: &'u Session<'a>,
    pub(crate) view: &'u View<'u, 'a>,
}

impl<'u, 'a> Deref for Unit<'u, 'a> {
    type Target = View<'u, 'a>;

    fn deref(&self) -> &Self::Target {
        self.view
    }
}

impl Unit<'_, '_> {
    pub(crate) fn is_enabled(&self, message: &Message, at: Location) -> bool {
        self.session.is_enabled(message, at)
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        self.session.report(diagnostic);
    }

    /// Makes and reports a warning, if it is on at `at`.
    pub(crate) fn warn_at(
        &self,
        message: &'static Message,
        at: Location,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        if self.is_enabled(message, at) {
            self.report(make(message).placed_at(at));
        }
    }
}
