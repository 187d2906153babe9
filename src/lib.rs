//! A C and OpenCL C front end in pure Rust: it preprocesses, parses and type-checks as clang does,
//! and needs no compiler, driver or device.
//!
//! ```
//! let source = "
//!     kernel void scale(global float *values) {
//!         values[get_global_id(0)] *= FACTOR;
//!     }";
//! let options = rcfe::Options::from_args(["-cl-std=CL2.0", "-DFACTOR=2.0f"])?;
//! let report = rcfe::check_source("scale.cl", source, &options);
//! assert!(!report.has_errors(), "{report}");
//! # Ok::<(), rcfe::OptionsError>(())
//! ```
//!
//! - [`check_source`] and [`check_file`] give a [`Report`] of [`Diagnostic`]s.
//! - [`analyze`] and [`analyze_file`] also give the typed tree, as a [`Unit`] of [`ast`] nodes.
//! - [`reflect()`] describes kernels, layouts and constants, and [`Build`] does so in a build script.
//! - [`Host`] checks the kernels in the string literals of Python, Rust and C++ files.
//! - With the feature `bindings`, the module of that name writes Rust bindings for C headers.
//! - With the feature `project`, the module of that name reads `rcfe.toml` and compilation databases.
//!
//! There is no global state, so any number of threads may check units at once. Turn off the default
//! `cli` feature to build none of the command line's dependencies.

#![warn(missing_docs)]

pub mod ast;
#[cfg(feature = "bindings")]
pub mod bindings;
mod build;
pub mod builtins;
mod diagnostic;
mod files;
mod host;
pub mod index;
mod options;
mod pipeline;
mod portable;
mod profile;
#[cfg(feature = "project")]
pub mod project;
pub mod reflect;
mod report;
mod unit;
mod variants;

pub use rcfe_base::diagnostics::{Warning, WarningDefault, WarningSetting};
pub use rcfe_base::{Arena, Limits, Severity};
pub use rcfe_bindings::Value;
pub use rcfe_platform::{OpenClVersion, Standard};

pub use build::Build;
pub use diagnostic::{Diagnostic, Edit, Label, Place};
pub use files::FileCache;
pub use host::Host;
pub use options::{CommandLine, Dependencies, Options, OptionsError};
pub use pipeline::{analyze, analyze_file, check_file, check_source, preprocess};
pub use portable::Verdict;
pub use profile::Profile;
pub use reflect::{reflect, reflect_file};
pub use report::{Report, Unchecked};
pub use unit::{AstFormat, Unit};
