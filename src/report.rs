//! The outcome of checking one unit.

use std::fmt;
use std::path::{Path, PathBuf};

use rcfe_base::{Severity, SourceMap, diagnostics as raw};
use rcfe_platform::Session;
use rustc_hash::FxHashSet;

use crate::diagnostic::{Resolver, printable, suggest_macros};
use crate::{Diagnostic, Options, Place, Verdict, host};

rcfe_base::messages! {
    CXX_FOR_OPENCL: Error "this is C++ for OpenCL, which rcfe doesn't read";
}

/// A unit's diagnostics in source order. It borrows nothing, and displays as all of them rendered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) included_files: Vec<PathBuf>,
    /// It and the counts are narrow, since a report is the error of several results.
    names: Box<Names>,
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) programs: u32,
    partly_analyzed: u32,
    pub(crate) unchecked: Vec<Unchecked>,
}

/// Each list is sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Names {
    system_headers: Vec<String>,
    kernels: Vec<String>,
}

/// A program that could not be checked. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unchecked {
    /// Where it starts.
    pub place: Place,
    /// Why, as a clause: "it is a template, whose holes the host fills".
    pub reason: String,
}

impl Report {
    /// That of no program.
    pub(crate) fn empty() -> Self {
        let (diagnostics, included_files, names, verdicts, unchecked) = Default::default();
        Self {
            diagnostics,
            included_files,
            names,
            verdicts,
            programs: 0,
            partly_analyzed: 0,
            unchecked,
        }
    }

    /// Takes the diagnostics out of a session whose stages have finished.
    pub(crate) fn new(session: &Session<'_>, options: &Options, kernels: Vec<String>) -> Self {
        let mut reported = session.diagnostics.borrow_mut().take_reported();
        suggest_macros(&mut reported, session);
        let host = options
            .origin
            .as_deref()
            .filter(|_| !reported.is_empty())
            .and_then(|origin| Some((origin, origin.add_file(session)?)));
        let (sources, symbols) = (&*session.sources.borrow(), &*session.symbols.borrow());
        // The parser runs a declaration ahead of sema, and some checks wait for the unit's end.
        reported.sort_by(|a, b| {
            let placeless = a.location.is_none().cmp(&b.location.is_none());
            placeless.then_with(|| sources.order(a.location, b.location))
        });
        if session.language.is_opencl()
            && let Some(cxx) = reported.iter().find(|it| is_due_to_cxx(it, sources))
        {
            let advice = "leave the file out, with `exclude` in `rcfe.toml`";
            reported = vec![CXX_FOR_OPENCL.at(cxx.location).help(advice)];
        }
        let resolver = Resolver { sources, symbols, language: &session.language, host };
        let mut diagnostics: Vec<_> = reported.into_iter().map(|d| resolver.resolve(d)).collect();
        // A macro that uses its argument twice repeats the argument's faults.
        diagnostics.dedup();
        let system_files = sources.files().iter().filter(|file| file.is_system);
        let system_headers = sorted(system_files.map(|file| file.name.into()).collect());
        Self {
            diagnostics,
            names: Box::new(Names { system_headers, kernels: sorted(kernels) }),
            programs: 1,
            partly_analyzed: session.partly_analyzed.get() as u32,
            ..Self::empty()
        }
    }

    /// Takes in the files and kernels that another check of the same source has read.
    pub(crate) fn include(&mut self, other: Self) {
        self.partly_analyzed = self.partly_analyzed.max(other.partly_analyzed);
        let Names { system_headers, kernels } = &mut *self.names;
        *system_headers = sorted([&**system_headers, &other.names.system_headers].concat());
        *kernels = sorted([&**kernels, &other.names.kernels].concat());
        self.included_files.extend(other.included_files);
        self.included_files.sort_unstable();
        self.included_files.dedup();
    }

    /// One report for all the programs of a file, with each distinct diagnostic once.
    pub(crate) fn joined(parts: Vec<Self>) -> Self {
        let (mut whole, mut seen) = (Self::empty(), FxHashSet::default());
        for mut part in parts {
            let is_new = |it: &Diagnostic| seen.insert((it.place.clone(), it.message.clone()));
            whole.diagnostics.extend(part.diagnostics.drain(..).filter(is_new));
            whole.unchecked.append(&mut part.unchecked);
            whole.programs += part.programs;
            whole.partly_analyzed += part.partly_analyzed;
            for verdict in part.verdicts.drain(..) {
                match whole.verdicts.iter_mut().find(|it| it.profile == verdict.profile) {
                    Some(sum) => {
                        sum.errors += verdict.errors;
                        sum.warnings += verdict.warnings;
                    }
                    None => whole.verdicts.push(verdict),
                }
            }
            whole.include(part);
        }
        whole
    }

    /// That of a program that isn't checked.
    pub(crate) fn passing_over(place: Place, reason: String) -> Self {
        Self { unchecked: vec![Unchecked { place, reason }], ..Self::empty() }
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

    /// How many programs were checked: 1 for a unit, and any number for a [`Host`](crate::Host) file.
    pub fn programs_checked(&self) -> usize {
        self.programs as usize
    }

    /// The programs that were not: templates in a host file, and a unit whose project requires a
    /// feature that every device lacks.
    pub fn unchecked(&self) -> &[Unchecked] {
        &self.unchecked
    }

    /// How many kernels were checked for races and overruns only in part. `-Wanalysis-limit` names
    /// them.
    pub fn partly_analyzed(&self) -> usize {
        self.partly_analyzed as usize
    }

    /// Whether a checked program defines a kernel of this name, in any variant.
    pub fn defines_kernel(&self, name: &str) -> bool {
        self.names.kernels.binary_search_by(|kernel| kernel.as_str().cmp(name)).is_ok()
    }

    /// The files on disk that the unit included, embedded or found with `__has_include`, each once.
    pub fn included_files(&self) -> impl Iterator<Item = &Path> {
        self.included_files.iter().map(PathBuf::as_path)
    }

    /// Whether one of [`Report::included_files`] was included as a system header.
    pub fn is_system_header(&self, path: &Path) -> bool {
        self.names.system_headers.binary_search(&path.to_string_lossy().into_owned()).is_ok()
    }
}

fn sorted(mut names: Vec<String>) -> Vec<String> {
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether it is an error on a line of C++.
fn is_due_to_cxx(diagnostic: &raw::Diagnostic, sources: &SourceMap<'_>) -> bool {
    const LONGEST_LINE: usize = 1000;
    let place = sources.file_offset(sources.spelling_location(diagnostic.location));
    place.filter(|_| diagnostic.severity == Severity::Error).is_some_and(|(file, offset)| {
        let file = sources.file(file);
        let line = &file.text[file.line_starts()[file.line_index(offset)] as usize..];
        let length = line.iter().take(LONGEST_LINE).take_while(|&&byte| byte != b'\n').count();
        host::is_cxx(&line[..length])
    })
}

impl std::error::Error for Report {}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| diagnostic.fmt(formatter))?;
        self.unchecked.iter().try_for_each(|unchecked| writeln!(formatter, "{unchecked}"))
    }
}

impl fmt::Display for Unchecked {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = format!("{}: note: not checked: {}", self.place, self.reason);
        formatter.write_str(&printable(line.as_bytes()))
    }
}
