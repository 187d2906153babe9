//! The outcome of checking one unit.

use std::fmt;
use std::path::{Path, PathBuf};

use rcfe_base::Severity;
use rcfe_platform::Session;

use crate::diagnostic::Resolver;
use crate::{Diagnostic, Verdict};

/// A unit's diagnostics in source order. It borrows nothing, and displays as all of them rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) included_files: Vec<PathBuf>,
    pub(crate) verdicts: Vec<Verdict>,
}

impl Report {
    /// Takes the diagnostics out of a session whose stages have finished.
    pub(crate) fn new(session: &Session<'_>) -> Self {
        let (sources, symbols) = (&*session.sources.borrow(), &*session.symbols.borrow());
        let mut reported = session.diagnostics.borrow_mut().take_reported();
        // The parser runs a declaration ahead of sema, and some checks wait for the unit's end.
        reported.sort_by(|a, b| {
            let placeless = a.location.is_none().cmp(&b.location.is_none());
            placeless.then_with(|| sources.order(a.location, b.location))
        });
        let resolver = Resolver { sources, symbols, language: &session.language };
        let mut diagnostics: Vec<_> = reported.into_iter().map(|d| resolver.resolve(d)).collect();
        // A macro that uses its argument twice repeats the argument's faults.
        diagnostics.dedup();
        Self { diagnostics, included_files: Vec::new(), verdicts: Vec::new() }
    }

    /// Whether the unit is rejected.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The errors and warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The errors alone.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The warnings alone.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Warning)
    }

    /// How the unit fared on each device, if it was checked for more than one.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The files on disk that the unit included, embedded or found with `__has_include`, each once.
    pub fn included_files(&self) -> impl Iterator<Item = &Path> {
        self.included_files.iter().map(PathBuf::as_path)
    }
}

impl std::error::Error for Report {}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| diagnostic.fmt(formatter))
    }
}
