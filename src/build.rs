//! Checks kernels from a build script.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use crate::{Options, Report, check_file, reflect_file};

/// Checks kernels during `cargo build`, and writes their Rust bindings.
///
/// In `build.rs`:
///
/// ```no_run
/// rcfe::Build::new().file("kernels/blur.cl").run();
/// ```
///
/// Each file's bindings are named after it. In the crate:
///
/// ```text
/// mod blur {
///     include!(concat!(env!("OUT_DIR"), "/blur.rs"));
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "call `run`"]
pub struct Build {
    files: Vec<PathBuf>,
    options: Options,
    omits_bindings: bool,
}

impl Build {
    /// A build without files, with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, by its path from the crate's root.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        self.files([path])
    }

    /// Adds files, by their paths from the crate's root.
    pub fn files(mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.files.extend(paths.into_iter().map(Into::into));
        self
    }

    /// Sets the options for all the files. Give it those that you pass to `clBuildProgram`.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Whether to write bindings, as it does by default, or only to check.
    pub fn bindings(self, are_wanted: bool) -> Self {
        Self { omits_bindings: !are_wanted, ..self }
    }

    /// Checks every file, passes the warnings to cargo, and has cargo run the script again when a
    /// file or one of its headers changes. After any error it prints them all and exits with 1.
    pub fn run(&self) {
        if let Err(errors) = self.try_run() {
            eprint!("{errors}");
            process::exit(1);
        }
    }

    /// As [`Build::run`], but returns the rendered errors instead of exiting.
    pub fn try_run(&self) -> Result<(), String> {
        let mut written = HashSet::new();
        let failures = self.files.iter().filter_map(|path| self.run_file(path, &mut written).err());
        let errors: String = failures.collect();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    fn run_file(&self, path: &Path, written: &mut HashSet<PathBuf>) -> Result<(), String> {
        rerun_if_changed(path);
        let fault =
            |reason: &dyn std::fmt::Display| format!("error: `{}`: {reason}\n", path.display());
        if self.omits_bindings {
            return relay(&check_file(path, &self.options).map_err(|error| fault(&error))?);
        }
        let reflection = match reflect_file(path, &self.options).map_err(|error| fault(&error))? {
            Ok(reflection) => reflection,
            Err(report) => return relay(&report),
        };
        relay(reflection.report())?;
        let bindings = reflection.to_rust().map_err(|error| fault(&error))?;
        let directory = env::var_os("OUT_DIR")
            .ok_or_else(|| fault(&"OUT_DIR is not set; call this from a build script"))?;
        let output =
            Path::new(&directory).join(path.file_name().unwrap_or_default()).with_extension("rs");
        if !written.insert(output.clone()) {
            let name = output.file_name().unwrap_or_default().display();
            return Err(fault(&format!(
                "another file's bindings are already `{name}`; rename one"
            )));
        }
        fs::write(&output, bindings)
            .map_err(|error| fault(&format!("cannot write `{}`: {error}", output.display())))
    }
}

/// Tells cargo of a unit's headers and warnings, and returns its errors.
fn relay(report: &Report) -> Result<(), String> {
    report.included_files().for_each(rerun_if_changed);
    for warning in report.warnings() {
        // Cargo supplies the word.
        let rendered = warning.to_string();
        for line in rendered.trim_start_matches("warning: ").trim_end().lines() {
            println!("cargo::warning={line}");
        }
    }
    let errors: String = report.errors().map(ToString::to_string).collect();
    if report.has_errors() { Err(errors) } else { Ok(()) }
}

/// A line break would start another instruction. Without it the path names no file, for which cargo
/// always runs the script.
fn rerun_if_changed(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.to_string_lossy().replace(['\n', '\r'], " "));
}
