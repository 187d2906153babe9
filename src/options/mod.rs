//! What to check a unit as: its language, target, macros, headers, warnings and limits.

mod command_line;
mod compiler;
mod dialect;
mod flags;
pub(crate) mod launch;
mod microsoft;
mod reader;
mod words;

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;

use rcfe_base::diagnostics::{WarningPolicy, WarningSetting};
use rcfe_base::{Launches, Limits};
use rcfe_lexer::{MacroFlag, PreprocessorOptions};
use rcfe_platform::{Extension, OpenClVersion, Standard};

pub use command_line::{CommandLine, Dependencies};
use dialect::Dialect;
pub(crate) use dialect::{SourceKind, has_opencl_name, target_of};

use crate::Profile;
use crate::files::{FileCache, FileSettings};

/// How units are checked. One value serves any number of units, on any number of threads.
///
/// By default a name that ends in `.cl` is OpenCL C 1.2 for `spir64`, and any other is `gnu17` for
/// the host.
///
/// ```
/// use rcfe::{OpenClVersion, Options};
///
/// let parsed = Options::from_args(["-cl-std=CL2.0", "-DTILE=16"])?;
/// let built = Options::new().opencl(OpenClVersion::V2_0).define("TILE", 16);
/// for options in [parsed, built] {
///     assert!(!rcfe::check_source("tile.cl", "global int tile[TILE];", &options).has_errors());
/// }
/// # Ok::<(), rcfe::OptionsError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) dialect: Dialect,
    pub(crate) preprocessor: PreprocessorOptions,
    pub(crate) warnings: WarningPolicy,
    pub(crate) limits: Limits,
    pub(crate) launches: Launches,
    pub(crate) files: FileSettings,
    pub(crate) keeps_to_one_core: bool,
    pub(crate) is_indexed: bool,
    /// The `-cl-` flags that only a driver acts on or that it must see too, as they were written.
    pub(crate) driver_flags: Vec<String>,
    pub(crate) response_files: Vec<PathBuf>,
    pub(crate) axes: Vec<crate::variants::Axis>,
    /// The features without which a device is passed over.
    pub(crate) required: Vec<String>,
    /// `--embedded`
    pub(crate) has_embedded_kernels: bool,
    /// Where the unit is written, if that is in a host file's literals.
    pub(crate) origin: Option<std::sync::Arc<crate::host::Origin>>,
    /// `-P`
    pub(crate) omits_line_markers: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads clang's flags, joined or separate, and those of any `@file` among them.
    pub fn from_args(
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        Self::new().args(arguments)
    }

    /// Reads the option string of `clBuildProgram`, with a shell's quoting. Units are then OpenCL C
    /// whatever their names.
    ///
    /// ```
    /// let options = rcfe::Options::from_build_options(r#"-D "SUM=(1 + 2)" -cl-mad-enable"#)?;
    /// assert!(!rcfe::check_source("program", "constant int three = SUM;", &options).has_errors());
    /// # Ok::<(), rcfe::OptionsError>(())
    /// ```
    pub fn from_build_options(options: &str) -> Result<Self, OptionsError> {
        let mut defaults = Self::new();
        defaults.dialect.kind = Some(SourceKind::OpenCl);
        defaults.args(words::as_shell(options, "the build options")?)
    }

    /// Applies more flags, as [`Options::from_args`] reads them.
    pub fn args(
        self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        let command_line = CommandLine::new(self).and(arguments)?.refuse_unknown_flags()?;
        match command_line.inputs.first() {
            None => Ok(command_line.options),
            Some(input) => Err(OptionsError(format!("`{}` is not a flag", input.display()))),
        }
    }

    /// Checks units as this version of OpenCL C, whatever their names.
    pub fn opencl(mut self, version: OpenClVersion) -> Self {
        self.dialect.kind = Some(SourceKind::OpenCl);
        self.dialect.opencl_version = Some(version);
        self
    }

    /// Checks units as this edition of ISO C, whatever their names: `-x c -std=c11`.
    pub fn c(mut self, standard: Standard) -> Self {
        self.dialect.kind = Some(SourceKind::C);
        self.dialect.standard = Some((standard, false));
        self
    }

    /// As [`Options::c`], with GNU's keywords and macros: `-x c -std=gnu11`.
    pub fn gnu_c(mut self, standard: Standard) -> Self {
        self.dialect.kind = Some(SourceKind::C);
        self.dialect.standard = Some((standard, true));
        self
    }

    /// `--target=triple`
    pub fn target(mut self, triple: &str) -> Result<Self, OptionsError> {
        self.dialect.set_target(triple)?;
        Ok(self)
    }

    /// Says whether the device has an OpenCL extension or optional feature: `-cl-ext=+name`.
    pub fn extension(mut self, name: &str, is_supported: bool) -> Self {
        self.dialect.extensions.push(format!("{}{name}", if is_supported { '+' } else { '-' }));
        self
    }

    /// Checks OpenCL units for this device, and for those named before: `--profile=` or `--device`.
    /// With several, each diagnostic names those that it applies to, and the tree is the last one's.
    pub fn profile(mut self, profile: Profile) -> Self {
        self.dialect.add_profile(profile);
        self
    }

    /// Checks OpenCL units for every built-in profile: `--portable`.
    pub fn portable(self) -> Self {
        Profile::all().fold(self, Self::profile)
    }

    /// `-Dname=value`
    pub fn define(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.add_definition(format!("{name}={value}"));
        self
    }

    /// Defining an extension's macro declares its builtins too, as it does with clang's header.
    pub(crate) fn add_definition(&mut self, definition: String) {
        let name = definition.split('=').next().unwrap_or_default();
        self.dialect.defined_extensions.extend(Extension::from_name(name));
        self.preprocessor.macros.push(MacroFlag::Define(definition));
    }

    /// `-Uname`
    pub fn undefine(mut self, name: &str) -> Self {
        self.preprocessor.macros.push(MacroFlag::Undefine(name.into()));
        self
    }

    /// `-Idirectory`
    pub fn include_directory(mut self, directory: impl Into<PathBuf>) -> Self {
        self.preprocessor.directories.push(directory.into());
        self
    }

    /// Supplies a header from memory. `#include` finds it by `name` before it tries the `-I`
    /// directories, and it hides a file on disk whose path is `name`.
    ///
    /// ```
    /// let options = rcfe::Options::new().header("tile.h", "#define TILE 16").read_disk(false);
    /// let source = "#include <tile.h>\nint tile[TILE];";
    /// assert!(!rcfe::check_source("main.c", source, &options).has_errors());
    /// ```
    pub fn header(mut self, name: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        if let Some(directory) = self.files.add_header(&name.into(), contents.into()) {
            self.preprocessor.directories.insert(0, directory);
        }
        self
    }

    /// Supplies the contents of the file at `path`, as an editor's buffer has them. They hide the
    /// file on disk by whatever path it is reached, as a header or as the main file.
    pub fn unsaved(
        mut self,
        path: impl AsRef<std::path::Path>,
        contents: impl Into<std::sync::Arc<Vec<u8>>>,
    ) -> Self {
        self.files.unsaved.insert(crate::index::real_path(path.as_ref()), contents.into());
        self
    }

    /// What [`Options::unsaved`] has supplied for a file.
    #[doc(hidden)]
    pub fn unsaved_text(&self, path: &std::path::Path) -> Option<std::sync::Arc<Vec<u8>>> {
        self.files.unsaved(path)
    }

    /// Whether units get a [source index](crate::index). They are then read on one core, and to their
    /// end even if a header is missing.
    pub fn index(mut self, is_wanted: bool) -> Self {
        self.is_indexed = is_wanted;
        self
    }

    /// Whether `#include` and `#embed` may read the disk. Without it they find only the built-in
    /// headers and those from [`Options::header`].
    pub fn read_disk(mut self, is_allowed: bool) -> Self {
        self.files.avoids_disk = !is_allowed;
        self
    }

    /// Reads each header once for all the units that use `cache`, instead of once for each.
    pub fn file_cache(mut self, cache: &FileCache) -> Self {
        self.files.cache = Some(cache.clone());
        self
    }

    /// Whether a large unit's stages may run on several cores at once, as they do by default. The result
    /// is the same. Turn it off when other units keep every core busy.
    pub fn parallel(mut self, is_allowed: bool) -> Self {
        self.keeps_to_one_core = !is_allowed;
        self
    }

    /// Sets a warning or a group of them by its name after `-W`, such as `all`.
    pub fn warning(mut self, name: &str, setting: WarningSetting) -> Self {
        self.warnings.set(name, setting);
        self
    }

    /// `-Werror`
    pub fn warnings_as_errors(mut self, is_on: bool) -> Self {
        self.warnings.warnings_are_errors = is_on;
        self
    }

    /// Replaces the limits, that of `-ferror-limit=` among them.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The limits in force.
    pub fn current_limits(&self) -> Limits {
        self.limits
    }
}

/// A flag that is unknown, lacks its value or has a bad one. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionsError(pub(crate) String);

impl fmt::Display for OptionsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for OptionsError {}
