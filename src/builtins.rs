//! OpenCL C's builtin functions, written out from the table that calls are checked against.
//!
//! Each function lists what the version, extensions and target of its [`Options`] provide.

use std::io::{self, Write};

use rcfe_platform::{Language, Target};
use rcfe_sema::opencl::library;

use crate::Options;

/// Writes a declaration of every overload.
pub fn write_header(options: &Options, mut output: impl Write) -> io::Result<()> {
    let (language, target) = device(options)?;
    library::write_header(&language, &target, &mut output)
}

/// Writes a kernel file that calls every overload, a call a line.
pub fn write_tests(options: &Options, mut output: impl Write) -> io::Result<()> {
    let (language, target) = device(options)?;
    library::write_tests(&language, &target, &mut output)
}

/// Writes one function's signatures, with the version or extension that each needs. A name that no
/// builtin has is an error of kind [`io::ErrorKind::InvalidInput`].
pub fn write_signatures(name: &str, options: &Options, mut output: impl Write) -> io::Result<()> {
    let (language, target) = device(options)?;
    library::write_signatures(&language, &target, name, &mut output)?.map_err(invalid_input)
}

fn device(options: &Options) -> io::Result<(Language, Target)> {
    options.dialect.resolve_as(crate::options::SourceKind::OpenCl).map_err(invalid_input)
}

fn invalid_input(reason: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason.to_string())
}
