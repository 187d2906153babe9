//! Counts what a run has checked and found. A diagnostic counts once, though many files share it.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

use rcfe::{Diagnostic, Report, Severity};

use crate::Outcome;
use crate::fix::Fixes;

/// The real file, the offset, the severity, the message, the devices and the variants.
type Identity = (PathBuf, u32, Severity, String, Vec<String>, Vec<String>);

#[derive(Default)]
pub struct Tally {
    checked: usize,
    rejected: usize,
    failed: usize,
    skipped: usize,
    errors: usize,
    warnings: usize,
    /// The programs in host files that were checked.
    embedded: usize,
    /// The programs that were not.
    passed_over: usize,
    /// The kernels that were checked for hazards only in part.
    partly_analyzed: usize,
    pub fixes: Fixes,
    seen: HashSet<Identity>,
    real_paths: HashMap<String, PathBuf>,
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Tally {
    pub fn new(skipped: usize) -> Self {
        Self { skipped, ..Self::default() }
    }

    /// Returns the diagnostics that no earlier file had.
    pub fn add<'r>(&mut self, report: &'r Report, is_host: bool) -> Vec<&'r Diagnostic> {
        self.checked += usize::from(report.programs_checked() > 0);
        self.rejected += usize::from(report.has_errors());
        self.embedded += if is_host { report.programs_checked() } else { 0 };
        self.passed_over += report.unchecked().len();
        self.partly_analyzed += report.partly_analyzed();
        let all: Vec<_> = report.diagnostics().iter().map(|it| (it, self.identity(it))).collect();
        let is_new =
            |identity: &Option<_>| identity.as_ref().is_none_or(|it| !self.seen.contains(it));
        let new: Vec<_> = all.iter().filter(|it| is_new(&it.1)).map(|it| it.0).collect();
        self.seen.extend(all.into_iter().filter_map(|it| it.1));
        let errors = new.iter().filter(|it| it.severity == Severity::Error).count();
        self.errors += errors;
        self.warnings += new.len() - errors;
        new
    }

    fn identity(&mut self, diagnostic: &Diagnostic) -> Option<Identity> {
        let Diagnostic { place, severity, message, profiles, variants, .. } = diagnostic;
        let place = place.as_ref()?;
        let real = |name: &String| fs::canonicalize(name).unwrap_or_else(|_| name.into());
        let file = self.real_paths.entry(place.file.clone()).or_insert_with_key(real).clone();
        Some((file, place.offset, *severity, message.clone(), profiles.clone(), variants.clone()))
    }

    pub fn add_failure(&mut self) {
        self.failed += 1;
    }

    pub fn has_failures(&self) -> bool {
        self.failed > 0
    }

    /// Whether nothing was checked, with no failure to say why.
    pub fn is_empty(&self) -> bool {
        self.checked + self.failed == 0
    }

    /// Whether the count tells more than the diagnostics do.
    pub fn has_remarks(&self) -> bool {
        self.passed_over + self.partly_analyzed + self.fixes.applied > 0
    }

    pub fn outcome(&self) -> Outcome {
        match (self.failed + self.fixes.failures, self.checked, self.rejected) {
            (1.., _, _) | (_, 0, _) => Outcome::Failed,
            (_, _, 0) => Outcome::Accepted,
            _ => Outcome::Rejected,
        }
    }

    pub fn summary(&self) -> String {
        let mut line = format!("checked {}", count(self.checked, "file"));
        if self.embedded > 0 {
            line += &format!(", with {} in host code", count(self.embedded, "program"));
        }
        line += &format!(": {}", count(self.errors, "error"));
        if self.rejected > 0 {
            line += &format!(" in {}", count(self.rejected, "file"));
        }
        line += &format!(", {}", count(self.warnings, "warning"));
        for (number, before, noun, after) in [
            (self.fixes.applied, "fixed", "finding", ""),
            (self.partly_analyzed, "analyzed", "kernel", " only in part (-Wanalysis-limit)"),
            (self.passed_over, "did not check", "program", ""),
            (self.failed, "could not check", "file", ""),
            (self.skipped, "skipped", "file", " in other languages"),
        ] {
            if number > 0 {
                line += &format!("; {before} {}{after}", count(number, noun));
            }
        }
        line + "\n"
    }
}
