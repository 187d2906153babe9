//! Reads a compiler's command line.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use rcfe_base::diagnostics::WarningSetting;
use rcfe_lexer::MacroFlag;

use super::flags::{self, VALUED, Valued};
use super::{Options, OptionsError};
use crate::Profile;

/// More `@file`s than this can only come from files that name each other.
const MOST_RESPONSE_FILES: usize = 1000;

/// The arguments of a compiler's command, sorted into options, inputs and the rest.
///
/// ```
/// let command = rcfe::CommandLine::parse(["-O2", "-fgcc-only", "-c", "main.c", "-o", "main.o"])?;
/// assert_eq!(command.inputs, [std::path::Path::new("main.c")]);
/// assert_eq!(command.unknown_flags, ["-fgcc-only"]);
/// # Ok::<(), rcfe::OptionsError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CommandLine {
    /// What the known flags say.
    pub options: Options,
    /// The arguments that are not flags.
    pub inputs: Vec<PathBuf>,
    /// The flags that rcfe doesn't know.
    pub unknown_flags: Vec<String>,
}

impl CommandLine {
    /// Reads the arguments that follow the compiler's name.
    pub fn parse(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Self, OptionsError> {
        Self::read(Options::new(), None, arguments)
    }

    /// As [`CommandLine::parse`], for a command that runs in `directory`, as those of a compilation
    /// database do.
    pub fn parse_in(
        directory: impl AsRef<Path>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        Self::read(Options::new(), Some(directory.as_ref()), arguments)
    }

    /// Reads more arguments after those already read, with paths relative to the current directory.
    pub fn and(
        mut self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        let more = Self::read(self.options, None, arguments)?;
        self.options = more.options;
        self.inputs.extend(more.inputs);
        self.unknown_flags.extend(more.unknown_flags);
        Ok(self)
    }

    /// Makes an error of the first unknown flag.
    pub fn refuse_unknown_flags(self) -> Result<Self, OptionsError> {
        let Some(flag) = self.unknown_flags.first() else { return Ok(self) };
        let name = flag.split_inclusive('=').next().unwrap_or(flag);
        Err(OptionsError(match rcfe_base::closest(name, VALUED.iter().map(|&(name, _)| name)) {
            Some(known) => format!("unknown flag `{flag}`; did you mean `{known}`?"),
            None => format!("unknown flag `{flag}`"),
        }))
    }

    pub(super) fn read(
        options: Options,
        directory: Option<&Path>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        let mut reader = Reader {
            result: Self { options, inputs: Vec::new(), unknown_flags: Vec::new() },
            directory: directory.unwrap_or(Path::new("")),
            pending: arguments.into_iter().map(|argument| argument.as_ref().into()).collect(),
            response_files: 0,
        };
        while let Some(argument) = reader.pending.pop_front() {
            reader.argument(&argument)?;
        }
        reader.result.options.dialect.validate()?;
        Ok(reader.result)
    }
}

/// Splits text into arguments as a shell would.
pub(super) fn split(text: &str, origin: &str) -> Result<Vec<String>, OptionsError> {
    shlex::split(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
        .ok_or_else(|| OptionsError(format!("a quote in {origin} is never closed")))
}

struct Reader<'d> {
    result: CommandLine,
    directory: &'d Path,
    pending: VecDeque<OsString>,
    response_files: usize,
}

impl Reader<'_> {
    fn argument(&mut self, argument: &OsStr) -> Result<(), OptionsError> {
        match argument.as_encoded_bytes() {
            b"--" => {
                let inputs = self.pending.drain(..).map(|input| self.directory.join(input));
                self.result.inputs.extend(inputs);
            }
            [b'@', ..] => self.response_file(&text(argument)?[1..])?,
            [b'-', _, ..] => self.flag(text(argument)?)?,
            _ => self.result.inputs.push(self.directory.join(argument)),
        }
        Ok(())
    }

    fn response_file(&mut self, name: &str) -> Result<(), OptionsError> {
        self.response_files += 1;
        if self.response_files > MOST_RESPONSE_FILES {
            return Err(OptionsError(format!("`@{name}` leads back to itself")));
        }
        let contents = fs::read_to_string(self.directory.join(name))
            .map_err(|error| OptionsError(format!("cannot read `@{name}`: {error}")))?;
        self.read_next(split(&contents, &format!("`@{name}`"))?.iter().map(String::as_str));
        Ok(())
    }

    fn read_next<'t>(&mut self, arguments: impl DoubleEndedIterator<Item = &'t str>) {
        arguments.rev().for_each(|argument| self.pending.push_front(argument.into()));
    }

    fn flag(&mut self, flag: &str) -> Result<(), OptionsError> {
        if let Some(&(name, kind)) = VALUED.iter().find(|(name, _)| flag.starts_with(name)) {
            if flag.len() > name.len() || name.ends_with('=') {
                return self.valued(name, kind, &flag[name.len()..]);
            }
            self.pending.pop_front_if(|next| next == "-Xclang" || next == "-Xpreprocessor");
            let missing = || OptionsError(format!("`{flag}` needs a value after it"));
            let value = self.pending.pop_front().ok_or_else(missing)?;
            return self.valued(name, kind, text(&value)?);
        }
        let Options { dialect, preprocessor, warnings, omits_line_markers, .. } =
            &mut self.result.options;
        match flag {
            "-w" => warnings.is_silent = true,
            "-pedantic" | "--pedantic" => warnings.set("pedantic", WarningSetting::Warning),
            "-pedantic-errors" | "--pedantic-errors" => warnings.extensions_are_errors = true,
            "-ansi" => dialect.set_standard("c89")?,
            "-trigraphs" => _ = dialect.switch("trigraphs", true),
            "-fopenmp=libomp" | "-fopenmp=libgomp" => _ = dialect.switch("openmp", true),
            "-m32" => dialect.pointer_size = Some(4),
            "-m64" => dialect.pointer_size = Some(8),
            "--portable" => Profile::all().for_each(|profile| dialect.add_profile(profile)),
            "-nostdinc" => preprocessor.no_standard_directories = true,
            "-P" => *omits_line_markers = true,
            "-cl-no-stdinc" => {
                dialect.switches.push((|language, _, on| language.opencl_library = on, false));
            }
            "-cl-single-precision-constant" => dialect
                .switches
                .push((|language, _, on| language.single_precision_constants = on, true)),
            // The dependency file's name is the only other item in this form.
            _ if flag.starts_with("-Wp,-M") => {}
            _ if let Some(items) = flag.strip_prefix("-Wp,") => self.read_next(items.split(',')),
            _ if flags::is_without_effect(flag) => {}
            _ if let Some(name) = flag.strip_prefix("-W") => warnings.apply_flag(name),
            _ if flags::feature(flag).is_some_and(|(name, on)| dialect.switch(name, on)) => {}
            _ if flags::only_sets_macros(flag) => preprocessor.macro_flags.push(flag.into()),
            _ => self.result.unknown_flags.push(flag.into()),
        }
        Ok(())
    }

    fn valued(&mut self, name: &str, kind: Valued, value: &str) -> Result<(), OptionsError> {
        let Options { dialect, preprocessor, limits, .. } = &mut self.result.options;
        let path = || self.directory.join(value);
        match kind {
            Valued::Define => self.result.options.add_definition(value.into()),
            Valued::Undefine => preprocessor.macros.push(MacroFlag::Undefine(value.into())),
            Valued::Directory => preprocessor.directories.push(path()),
            Valued::QuoteDirectory => preprocessor.quote_directories.push(path()),
            Valued::SystemDirectory => preprocessor.system_directories.push(path()),
            Valued::AfterDirectory => preprocessor.after_directories.push(path()),
            Valued::ForcedInclude => {
                // One that isn't in the command's directory is searched for like any header.
                let file = Some(path()).filter(|path| path.exists());
                preprocessor.forced_includes.push(file.unwrap_or_else(|| value.into()));
            }
            Valued::Sysroot => preprocessor.sysroot = Some(path()),
            Valued::Kind => dialect.set_kind(value)?,
            Valued::Standard => dialect.set_standard(value)?,
            Valued::OpenClVersion => dialect.set_opencl_version(value)?,
            Valued::Extensions => dialect.extensions.extend(value.split(',').map(String::from)),
            Valued::Target => dialect.set_target(value)?,
            Valued::Profile => dialect.add_profile(value.parse()?),
            Valued::Device => {
                Profile::read_clinfo(&path())?.into_iter().for_each(|it| dialect.add_profile(it));
            }
            Valued::ErrorLimit => limits.errors = number(name, value)?,
            Valued::NestingLimit => limits.nesting = number(name, value)?,
            Valued::IncludeDepthLimit => limits.include_depth = number(name, value)?,
            Valued::TokenLimit => limits.tokens = number(name, value)?,
            Valued::FileSizeLimit => limits.file_size = number(name, value)?,
            Valued::Ignored => {}
        }
        Ok(())
    }
}

fn text(argument: &OsStr) -> Result<&str, OptionsError> {
    argument.to_str().ok_or_else(|| OptionsError(format!("`{}` is not UTF-8", argument.display())))
}

fn number<T: FromStr>(flag: &str, value: &str) -> Result<T, OptionsError> {
    value.parse().map_err(|_| OptionsError(format!("`{flag}` needs a whole number, not `{value}`")))
}
