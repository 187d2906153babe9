//! Rust bindings for C headers, with bindgen's names, types and options.
//!
//! In `build.rs`, with the Cargo feature `bindings`:
//!
//! ```no_run
//! use rcfe::bindings as bindgen;
//!
//! let bindings = bindgen::Builder::default()
//!     .header("wrapper.h")
//!     .allowlist_function("deflate.*")
//!     .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()))
//!     .generate()?;
//! bindings.write_to_file(std::path::Path::new(&std::env::var("OUT_DIR")?).join("bindings.rs"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod generate;

use std::path::Path;
use std::{fmt, fs, io};

pub use builder::Builder;
pub use rcfe_bindings::Omission;
pub use rcfe_bindings::header::{EnumVariation, MacroTypeVariation};

use crate::Report;

/// What a build script can be asked and told.
pub mod callbacks {
    pub use rcfe_bindings::header::{
        DeriveInfo, EnumVariantValue, ItemInfo, ItemKind, ParseCallbacks, TypeKind,
    };
}

/// A builder with the default options.
pub fn builder() -> Builder {
    Builder::default()
}

/// The Rust source of a header's bindings. It displays as that source.
#[derive(Clone, Debug)]
pub struct Bindings {
    text: String,
    omissions: Vec<Omission>,
    report: Report,
}

impl Bindings {
    /// What Rust can't express. The source has a comment in the place of each.
    pub fn omissions(&self) -> &[Omission] {
        &self.omissions
    }

    /// The headers' warnings, and the files that they include.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Writes the source to a file.
    pub fn write_to_file(&self, path: impl AsRef<Path>) -> io::Result<()> {
        fs::write(path, &self.text)
    }

    /// Writes the source to a stream.
    pub fn write(&self, mut output: impl io::Write) -> io::Result<()> {
        output.write_all(self.text.as_bytes())
    }
}

impl fmt::Display for Bindings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// Why there are no bindings. `Debug` shows the same as `Display`, so that `unwrap` is readable.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum BindgenError {
    /// A flag or a pattern is malformed, or a header can't be read.
    Usage(String),
    /// The headers have errors.
    Rejected(Report),
}

impl fmt::Display for BindgenError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage(message) => formatter.write_str(message),
            Self::Rejected(report) => write!(formatter, "{report}"),
        }
    }
}

impl fmt::Debug for BindgenError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for BindgenError {}

/// Has cargo run the build script again when a file or a variable that it read changes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CargoCallbacks;

impl CargoCallbacks {
    /// The callbacks to give to [`Builder::parse_callbacks`].
    pub fn new() -> Self {
        Self
    }
}

impl callbacks::ParseCallbacks for CargoCallbacks {
    fn include_file(&self, filename: &str) {
        crate::build::rerun_if_changed(filename.as_ref());
    }

    fn read_env_var(&self, key: &str) {
        println!("cargo::rerun-if-env-changed={key}");
    }
}
