//! Kernels that are written as string literals in a host program.
//!
//! The host isn't parsed. Its literals are found and decoded, and the tokens around each tell how
//! sure it is that the text is built as it stands. Where that is in doubt, errors that the rest of
//! the host could explain mean that the program isn't checked, and are not reported.

mod builds;
mod program;
mod scan;
mod shape;
mod text;
mod usage;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::options::{SourceKind, has_opencl_name};
use crate::{CommandLine, Diagnostic, Options, Place, Report, check_source};
use program::Program;
pub(crate) use shape::{is_cxx, unwrapped};
pub(crate) use text::Origin;
use usage::Doubt;

/// A language whose files may hold kernels in string literals.
///
/// ```
/// let source = r#"program = Program(context, "kernel void idle(void) { retrun; }").build()"#;
/// let report = rcfe::Host::Python.check("idle.py", source, &rcfe::Options::new());
/// assert_eq!(report.errors().next().unwrap().place.as_ref().unwrap().column, 54);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// Python.
    Python,
    /// Rust.
    Rust,
    /// C and C++.
    C,
}

impl Host {
    /// The language of a host file, by its name. A `.c` or `.h` file is one only under
    /// `--embedded`, and none is under `-x`.
    pub fn of(path: &Path, options: &Options) -> Option<Self> {
        let is_c = path.extension().is_some_and(|it| it == "c" || it.eq_ignore_ascii_case("h"));
        let is_wanted = options.has_embedded_kernels || !is_c && options.dialect.kind.is_none();
        Self::by_name(path).filter(|_| is_wanted)
    }

    /// As [`Host::of`], and also [`Host::C`] for a kernel file that is all string literals.
    pub fn of_source(path: &Path, source: &[u8], options: &Options) -> Option<Self> {
        let is_quoted = || shape::starts_with_literal(source) && unwrapped(path, source).is_none();
        Self::of(path, options)
            .or_else(|| (has_opencl_name(path) && is_quoted()).then_some(Self::C))
    }

    pub(crate) fn by_name(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "py" | "pyw" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            "c" | "h" | "cc" | "cpp" | "cxx" | "c++" | "hh" | "hpp" | "hxx" => Some(Self::C),
            _ => None,
        }
    }

    /// Whether any literal holds a kernel, be it a whole program or a template.
    pub fn holds_kernel(self, source: impl AsRef<[u8]>) -> bool {
        is_unreadable_host(source.as_ref()) || !program::find(self, source.as_ref()).is_empty()
    }

    /// Checks each program in a host file, with the build options that are written out beside it.
    /// Places and edits are the host file's. [`Report::unchecked`] has the programs that only the
    /// running host completes.
    pub fn check(self, name: &str, source: impl AsRef<[u8]>, options: &Options) -> Report {
        let source = Arc::new(source.as_ref().to_vec());
        if source.len() as u64 > options.limits.file_size || is_unreadable_host(&source) {
            return check_source(name, &*source, options);
        }
        let mut places = Places { name, source: &source, line: 1, line_start: 0, offset: 0 };
        let defined = shape::defined_names(&source);
        let check = |program: Program| {
            let place = places.advance_to(program.start);
            match check_program(program, name, &source, &defined, options) {
                Ok(report) if report.programs > 0 => report,
                Ok(mut report) => Report::passing_over(place, report.unchecked.remove(0).reason),
                Err(reason) => Report::passing_over(place, reason),
            }
        };
        Report::joined(program::find(self, &source).into_iter().map(check).collect())
    }
}

/// Whether a file has a kernel in UTF-16. Checking it as source gives the error that says so.
fn is_unreadable_host(source: &[u8]) -> bool {
    let is_wide = |(encoding, _)| encoding != encoding_rs::UTF_8;
    encoding_rs::Encoding::for_bom(source).is_some_and(is_wide)
        && encoding_rs::UTF_8.decode(source).0.contains("kernel void")
}

/// The error is why the program can't be checked.
fn check_program(
    Program { text, doubt, builds, .. }: Program,
    name: &str,
    source: &Arc<Vec<u8>>,
    defined: &HashSet<&[u8]>,
    options: &Options,
) -> Result<Report, String> {
    if doubt == Doubt::Template {
        return Err("it is a template, whose holes the host fills".into());
    }
    let origin = Arc::new(Origin { source: source.clone(), text });
    // Only the preprocessor's session can give the host file a place.
    let mut options = Options { origin: Some(origin.clone()), ..options.clone().parallel(false) };
    options.dialect.kind = Some(SourceKind::OpenCl);
    let (folder, mut all) = (Path::new(name).with_file_name(""), Vec::new());
    let has_conditions = shape::has_conditions(&origin.text.bytes);
    for mut flags in builds {
        // The sources beside it may have the definition.
        flags.extend((doubt >= Doubt::Context).then(|| "-Wno-undefined-function".into()));
        let command = CommandLine::new(options.clone()).and_in(&folder, flags);
        let command = command.map_err(|error| format!("in its build options, {error}"))?;
        let report = check_source(name, &origin.text.bytes, &command.options);
        let excuse = |error| excuse(error, doubt, has_conditions, source, defined);
        if let Some(reason) = report.errors().find_map(excuse) {
            return Err(reason);
        }
        all.push(report);
    }
    let mut all = Report::joined(all);
    all.programs = all.programs.min(1);
    Ok(all)
}

/// How the rest of the host may account for an error.
fn excuse(
    error: &Diagnostic,
    doubt: Doubt,
    has_conditions: bool,
    source: &[u8],
    defined: &HashSet<&[u8]>,
) -> Option<String> {
    let message = &error.message;
    // A name that is one slip from a variable's is that slip, whatever else the host passes.
    let is_slip = || {
        let Some(edit) = error.edits.first() else { return false };
        let (start, end) = (edit.start.offset as usize, edit.end.offset as usize);
        source.get(start).is_some_and(u8::is_ascii_lowercase)
            && source.get(end..).is_some_and(|rest| !rest.trim_ascii_start().starts_with(b"("))
    };
    let name = error.undeclared_name();
    let is_defined = name.is_some_and(|name| defined.contains(name.as_bytes()));
    let is_capitals = name.is_some_and(|name| !name.contains(char::is_lowercase));
    let lacks_context = match &*error.code() {
        // Headers are looked for where the host runs, and pyopencl adds its own.
        "preprocessor/not-found" | "preprocessor/found-beside" => return Some(message.clone()),
        "semantic/undeclared" => !is_slip() || is_defined,
        "semantic/unknown-type"
        | "semantic/unavailable"
        | "preprocessor/user-error"
        | "implicit-int" => true,
        // Other macros would choose other groups.
        code if has_conditions && code.starts_with("semantic/") => true,
        _ => error.help.iter().chain([message]).any(|text| text.contains("OpenCL C 2.0")),
    };
    let needs_host = || format!("it needs what the host passes when it runs: {message}");
    match doubt {
        Doubt::Fragment if error.warning.is_none() || lacks_context => {
            Some("it is a part of a program that the host puts together".into())
        }
        Doubt::Context if lacks_context => Some(needs_host()),
        Doubt::Macros if is_capitals || is_defined || error.code() == "preprocessor/user-error" => {
            Some(needs_host())
        }
        _ => None,
    }
}

/// Turns ascending offsets into places.
struct Places<'p> {
    name: &'p str,
    source: &'p [u8],
    line: u32,
    line_start: usize,
    offset: usize,
}

impl Places<'_> {
    fn advance_to(&mut self, offset: usize) -> Place {
        for at in (self.offset..offset).filter(|&at| scan::ends_line(self.source, at)) {
            (self.line, self.line_start) = (self.line + 1, at + 1);
        }
        self.offset = offset;
        Place::new(self.name, self.line, &self.source[self.line_start..offset], offset as u32)
    }
}
