//! What a host program needs to know about a unit: its kernels, layouts and constants.
//!
//! ```
//! let source = "
//!     typedef struct { uint station; float3 wind; } Reading;
//!     kernel void speeds(global const Reading *readings, global float *result) {}";
//! let reflection = rcfe::reflect("wind.cl", source, &rcfe::Options::new())?;
//! assert_eq!(reflection.kernels[0].parameters[0].address_space, "global");
//! assert_eq!(reflection.records[0].fields[1].offset, 16);
//! assert!(reflection.to_rust()?.contains("pub struct Reading"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build_options;
mod describe;
mod host;

use std::io;
use std::path::Path;

use rcfe_bindings::reflection::{Description, Details};
use serde::Serialize;

use crate::files::read_main_file;
use crate::{Options, Report, check_source};
pub use host::{BindingsError, HostBindings};
pub use rcfe_bindings::Omission;
pub use rcfe_bindings::reflection::{Constant, Enum, Field, Kernel, Parameter, Record};

/// The version of the JSON form. Added keys don't change it.
const VERSION: u32 = 1;

/// Checks source text and describes it. A unit that has errors, or that no device can run,
/// gives its report instead.
pub fn reflect(
    name: &str,
    source: impl AsRef<[u8]>,
    options: &Options,
) -> Result<Reflection, Report> {
    // Evaluating macros would disturb the unit's diagnostics, so it gets a run of its own.
    let mut report = check_source(name, &source, options);
    if report.has_errors() || report.programs_checked() == 0 {
        return Err(report);
    }
    let (description, conflict) = describe::for_all_configurations(
        name,
        source.as_ref(),
        options,
        &mut report.included_files,
    );
    let Description { kernels, records, enums, constants, details } = description;
    Ok(Reflection {
        version: VERSION,
        kernels,
        records,
        enums,
        constants,
        details,
        conflict,
        report,
    })
}

/// Reads a file and describes it. The outer error is a failure to read that file.
pub fn reflect_file(
    path: impl AsRef<Path>,
    options: &Options,
) -> io::Result<Result<Reflection, Report>> {
    let source = read_main_file(path.as_ref(), options.limits.file_size)?;
    Ok(reflect(&path.as_ref().to_string_lossy(), source, options))
}

/// A unit's interface. Sizes, alignments and offsets are in bytes, on the unit's target.
///
/// It covers the user's own files, and what they use from system headers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reflection {
    version: u32,
    /// The kernels that the unit defines.
    pub kernels: Vec<Kernel>,
    /// The structures and unions, other than those local to a function.
    pub records: Vec<Record>,
    /// The enumerations, other than those local to a function.
    pub enums: Vec<Enum>,
    /// The object-like macros that evaluate to a number or a string, `-D` included.
    pub constants: Vec<Constant>,
    #[serde(skip)]
    details: Details,
    #[serde(skip)]
    conflict: Option<BindingsError>,
    #[serde(skip)]
    report: Report,
}

impl Reflection {
    /// The unit's warnings and included files.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What it or its bindings leave out.
    pub fn omissions(&self) -> &[Omission] {
        &self.details.omissions
    }

    /// Why it doesn't hold for all the devices and variants that the unit was checked for. It then
    /// describes the first variant on the last device, and has no bindings.
    pub fn conflict(&self) -> Option<&BindingsError> {
        self.conflict.as_ref()
    }

    /// The text of `rcfe reflect --format=json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    /// The text of `rcfe reflect --format=rust`: types with the device's layout, the constants, and
    /// a typed argument list for each kernel. [`HostBindings`] has the other languages.
    pub fn to_rust(&self) -> Result<String, BindingsError> {
        Ok(HostBindings::new([self])?.to_rust())
    }
}
