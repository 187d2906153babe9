//! Checks kernels from a build script.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

use crate::reflect::{HostBindings, Reflection};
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
    shared_name: Option<String>,
    uses_opencl3: bool,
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

    /// Sets the options for all the files. Give it those that you pass to `clBuildProgram`. With
    /// the feature `project`, a file's `rcfe.toml` adds to them.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Whether to write bindings, as it does by default, or only to check.
    pub fn bindings(self, are_wanted: bool) -> Self {
        Self { omits_bindings: !are_wanted, ..self }
    }

    /// Writes one file of bindings, `name.rs`, in which the files share their types. Each file's
    /// kernels and constants are in a module that is named after it.
    pub fn shared(self, name: impl Into<String>) -> Self {
        Self { shared_name: Some(name.into()), ..self }
    }

    /// Whether `cl::Buffer<T>` converts from the `opencl3` crate's `&Buffer<T>`, and from no buffer
    /// of other elements.
    pub fn opencl3(self, is_used: bool) -> Self {
        Self { uses_opencl3: is_used, ..self }
    }

    /// Checks every file, passes the warnings to cargo, and has cargo run the script again when
    /// anything that it has read changes. After any error it prints them all and exits with 1.
    pub fn run(&self) {
        if let Err(errors) = self.try_run() {
            eprint!("{errors}");
            process::exit(1);
        }
    }

    /// As [`Build::run`], but returns the rendered errors instead of exiting.
    pub fn try_run(&self) -> Result<(), String> {
        SEARCH_VARIABLES.iter().for_each(|name| println!("cargo::rerun-if-env-changed={name}"));
        let (mut reflections, mut errors) = (Vec::new(), String::new());
        for path in &self.files {
            match self.check(path) {
                Ok(reflection) => reflections.extend(reflection.map(|it| (&**path, it))),
                Err(error) => errors += &error,
            }
        }
        let mut written = HashSet::new();
        match &self.shared_name {
            Some(name) if errors.is_empty() && !self.omits_bindings => {
                let files = reflections.iter().map(|(_, reflection)| reflection);
                self.write(format!("{name}.rs").as_ref(), files, &mut written)?;
            }
            Some(_) => {}
            None => {
                for (path, reflection) in &reflections {
                    errors.extend(self.write(path, [reflection], &mut written).err());
                }
            }
        }
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Checks a file, and describes it if bindings are wanted.
    fn check(&self, path: &Path) -> Result<Option<Reflection>, String> {
        rerun_if_changed(path);
        let options = &self.options_for(path)?;
        setting_files(options).for_each(rerun_if_changed);
        let unreadable = |error| fault(path, error);
        if self.omits_bindings {
            return relay(&check_file(path, options).map_err(unreadable)?).map(|()| None);
        }
        match reflect_file(path, options).map_err(unreadable)? {
            Ok(reflection) => {
                reflection.omissions().iter().for_each(|it| println!("cargo::warning={it}"));
                relay(reflection.report()).map(|()| Some(reflection))
            }
            Err(report) => relay(&report).map(|()| None),
        }
    }

    /// The options, with what the file's `rcfe.toml` adds.
    #[cfg(feature = "project")]
    fn options_for(&self, path: &Path) -> Result<Options, String> {
        let mut projects = crate::project::Projects::new();
        let options = projects.extend(path, self.options.clone());
        projects.opened().iter().for_each(|project| rerun_if_changed(project.path()));
        options.map_err(|error| fault(path, error))
    }

    #[cfg(not(feature = "project"))]
    fn options_for(&self, _: &Path) -> Result<Options, String> {
        Ok(self.options.clone())
    }

    /// Writes bindings under the name of `path`.
    fn write<'r>(
        &self,
        path: &Path,
        files: impl IntoIterator<Item = &'r Reflection>,
        written: &mut HashSet<PathBuf>,
    ) -> Result<(), String> {
        let mut bindings = HostBindings::new(files).map_err(|error| fault(path, error))?;
        bindings.has_modules = self.shared_name.is_some();
        let directory = env::var_os("OUT_DIR")
            .ok_or_else(|| fault(path, "OUT_DIR is not set; call this from a build script"))?;
        let output =
            Path::new(&directory).join(path.file_name().unwrap_or_default()).with_extension("rs");
        if !written.insert(output.clone()) {
            let name = output.file_name().unwrap_or_default().display();
            return Err(fault(
                path,
                format!("another file's bindings are already `{name}`; rename one"),
            ));
        }
        fs::write(&output, bindings.opencl3(self.uses_opencl3).to_rust())
            .map_err(|error| fault(path, format!("cannot write `{}`: {error}", output.display())))
    }
}

fn fault(path: &Path, reason: impl std::fmt::Display) -> String {
    format!("error: `{}`: {reason}\n", path.display())
}

/// The variables that add to the search for headers.
pub(crate) const SEARCH_VARIABLES: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "INCLUDE", "SDKROOT"];

/// The device files and response files that the options came from.
pub(crate) fn setting_files(options: &Options) -> impl Iterator<Item = &Path> {
    let devices = options.dialect.profiles.iter().flat_map(|profile| &profile.files);
    devices.chain(&options.response_files).map(PathBuf::as_path)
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
    let unchecked = report.unchecked().iter().map(|unchecked| format!("{unchecked}\n"));
    let errors: String = report.errors().map(ToString::to_string).chain(unchecked).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// A line break would start another instruction. Without it the path names no file, for which cargo
/// always runs the script.
pub(crate) fn rerun_if_changed(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.to_string_lossy().replace(['\n', '\r'], " "));
}
