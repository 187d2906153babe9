//! Records what one thread does to its diagnostics, so that another can do the same to its own.

use super::{DefinedMacro, Diagnostic, Diagnostics, WarningSetting};
use crate::{Location, SourceMap};

/// One recorded change.
#[derive(Debug)]
pub struct Entry(pub(super) Change);

#[derive(Debug)]
pub(super) enum Change {
    Report(Box<Diagnostic>),
    Hold(Box<Diagnostic>),
    /// So many warnings that were only counted.
    Omit(usize),
    InExtension(Location, bool),
    SetWarning(Location, Box<str>, WarningSetting),
    PushPolicy,
    PopPolicy(Location),
    SetMacros(Vec<DefinedMacro>),
}

impl Diagnostics {
    /// From now on reports go to the journal only, and every other change goes there too.
    pub fn start_journal(&mut self) {
        self.journal = Some(Vec::new());
    }

    #[inline]
    pub fn has_journaled(&self) -> bool {
        self.journal.as_ref().is_some_and(|entries| !entries.is_empty())
    }

    /// Takes the changes since the last call.
    #[inline]
    pub fn drain_journal(&mut self, receive: impl FnMut(Entry)) {
        if let Some(entries) = self.journal.as_mut().filter(|entries| !entries.is_empty()) {
            entries.drain(..).for_each(receive);
        }
    }

    pub fn replay(&mut self, entry: Entry, sources: &SourceMap<'_>) {
        match entry.0 {
            Change::Report(diagnostic) => self.report(*diagnostic, sources),
            Change::Hold(fatal) => self.hold_fatal(*fatal),
            Change::Omit(_) if self.has_fatal_error => {}
            Change::Omit(count) => self.omit_warnings(count),
            Change::InExtension(location, is_inside) => self.set_in_extension(location, is_inside),
            Change::SetWarning(location, name, to) => self.set_warning(location, &name, to),
            Change::PushPolicy => self.push_policy(),
            Change::PopPolicy(location) => _ = self.pop_policy(location),
            Change::SetMacros(macros) => self.set_macros(macros),
        }
    }

    pub(super) fn record(&mut self, change: impl FnOnce() -> Change) {
        let Some(journal) = &mut self.journal else { return };
        match (journal.last_mut(), change()) {
            (Some(Entry(Change::Omit(count))), Change::Omit(more)) => *count += more,
            (_, change) => journal.push(Entry(change)),
        }
    }
}
