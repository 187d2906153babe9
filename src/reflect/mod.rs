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

mod collect;
mod kernels;
mod macros;
mod rust;
mod shape;

use std::path::Path;
use std::{fmt, io};

use rcfe_base::Arena;
use serde::Serialize;

use crate::files::read_main_file;
use crate::pipeline::{Input, on_large_stack, run};
use crate::{Options, Report, Value};
use shape::Shape;

/// The version of the JSON form. Added keys don't change it.
const VERSION: u32 = 1;

/// Checks source text and describes it. A unit with errors gives its report instead.
pub fn reflect(
    name: &str,
    source: impl AsRef<[u8]>,
    options: &Options,
) -> Result<Reflection, Report> {
    let (arena, source) = (Arena::new(), source.as_ref());
    let input = || Input::new(&arena, name, source, options);
    let unit = run(input(), None);
    if unit.report().has_errors() {
        return Err(unit.into_report());
    }
    // The probes would disturb the unit's diagnostics, so they get a run of their own.
    let mut probed = run(
        input(),
        Some(&mut |session, tokens, sema| macros::probe(&unit.tree, session, tokens, sema)),
    );
    on_large_stack(&options.limits, || {
        let values = macros::evaluate(&mut probed.tree);
        Ok(collect::collect(&probed.tree, values, unit.into_report()))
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
    /// The typedef names of records and enumerations.
    #[serde(skip)]
    aliases: Vec<(String, Shape)>,
    #[serde(skip)]
    report: Report,
}

impl Reflection {
    /// The unit's warnings and included files.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The text of `rcfe reflect --format=json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    /// The text of `rcfe reflect --format=rust`: types with the device's layout, the constants, and
    /// a typed argument list for each kernel.
    pub fn to_rust(&self) -> Result<String, BindingsError> {
        rust::generate(self)
    }
}

/// An OpenCL kernel.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Kernel {
    /// The name for `clCreateKernel`.
    pub name: String,
    /// The parameters, in order.
    pub parameters: Vec<Parameter>,
    /// The arguments of its `reqd_work_group_size` attribute.
    pub reqd_work_group_size: Option<[u32; 3]>,
    /// The summed sizes of its `local` variables and those of the kernels that it calls.
    pub local_memory_bytes: u64,
}

/// A parameter of a kernel.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name; empty if it has none.
    pub name: String,
    /// Its type as written: `global const float4 *`.
    #[serde(rename = "type")]
    pub ty: String,
    /// `global`, `local` or `constant` for what a pointer points to, `global` for an image or a
    /// pipe, and `private` for a value.
    pub address_space: &'static str,
    /// `read_only`, `write_only` or `read_write` for an image or a pipe, and otherwise `none`.
    pub access: &'static str,
    /// Its size on the device; for a pointer, the pointer's own.
    pub size: u64,
    /// Its alignment on the device.
    pub align: u32,
    #[serde(skip)]
    passing: shape::Passing,
}

/// A `struct` or `union`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Its tag, or else its typedef's name, or else `Outer_field` after the field that holds it.
    pub name: String,
    /// Whether it is a `union`.
    pub is_union: bool,
    /// Its size.
    pub size: u64,
    /// Its alignment.
    pub align: u32,
    /// Its members, in order.
    pub fields: Vec<Field>,
    /// Greater than that of every record inside it.
    #[serde(skip)]
    rank: usize,
}

/// A member of a record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its name; empty for an anonymous `struct` or `union`.
    pub name: String,
    /// Its type as written.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its distance from the start of the record; for a bit-field, that of its first byte.
    pub offset: u64,
    /// Its size; for a bit-field, how many bytes it touches.
    pub size: u64,
    /// For a bit-field, its distance from the start of the record in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_offset: Option<u64>,
    /// For a bit-field, its width in bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_width: Option<u32>,
    #[serde(skip)]
    shape: Shape,
}

/// An enumeration.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Enum {
    /// Its tag, or else its typedef's name; empty if it has neither.
    pub name: String,
    /// The integer type that holds it.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its size.
    pub size: u64,
    /// Its constants, in order.
    pub enumerators: Vec<Constant>,
    #[serde(skip)]
    shape: Shape,
}

/// A macro or an enumerator, with its value.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// The type of its value.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its value.
    pub value: Value,
    #[serde(skip)]
    shape: Shape,
}

/// A type that Rust can't represent, such as a bit-field. It displays as one line that names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindingsError(String);

impl fmt::Display for BindingsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for BindingsError {}
