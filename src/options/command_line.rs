//! Reads a compiler's command line.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use rcfe_base::diagnostics::WarningPolicy;

use super::compiler::Compiler;
use super::reader::Reader;
use super::{Options, OptionsError, flags, words};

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
    /// The flags and their values as they were written, with those in any `@file`.
    pub flags: Vec<OsString>,
    /// The flags that rcfe doesn't know.
    pub unknown_flags: Vec<String>,
    /// A line about each name in a flag that may be a slip, such as an unknown extension's.
    pub warnings: Vec<String>,
    /// What `-MD` and its kin ask for.
    pub dependencies: Dependencies,
}

/// The flags that ask for a rule for `make`, which lists the files that a unit reads.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dependencies {
    /// `-MD` or `-MMD`
    pub is_wanted: bool,
    /// `-MMD`
    pub omits_system_headers: bool,
    /// `-MP`
    pub has_phony_targets: bool,
    /// `-MF`
    pub file: Option<PathBuf>,
    /// `-MT`, to be written as they are.
    pub targets: Vec<String>,
    /// `-MQ`, to be quoted for `make`.
    pub unquoted_targets: Vec<String>,
    /// `-o`, after which the file and the target are named by default.
    pub output: Option<PathBuf>,
}

impl CommandLine {
    pub(crate) fn new(options: Options) -> Self {
        let (inputs, flags, unknown_flags, warnings, dependencies) = Default::default();
        Self { options, inputs, flags, unknown_flags, warnings, dependencies }
    }

    /// Reads the arguments that follow the compiler's name.
    pub fn parse(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Self, OptionsError> {
        Self::parse_in("", arguments)
    }

    /// As [`CommandLine::parse`], for a command that runs in `directory`.
    pub fn parse_in(
        directory: impl AsRef<Path>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        Self::new(Options::new()).and_in(directory, arguments)
    }

    /// Reads more arguments after those already read, with paths relative to the current directory.
    pub fn and(
        self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        self.and_in("", arguments)
    }

    /// As [`CommandLine::and`], with paths relative to `directory`.
    pub fn and_in(
        self,
        directory: impl AsRef<Path>,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        let command = self.read(directory.as_ref(), arguments)?;
        command.options.dialect.validate()?;
        Ok(command)
    }

    /// As [`CommandLine::and_in`], where later flags may still settle a contradiction.
    pub(crate) fn read(
        self,
        directory: &Path,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Self, OptionsError> {
        let mut reader = Reader::new(self, directory, arguments);
        reader.read_all()?;
        Ok(reader.result)
    }

    /// Reads the whole command with which a build compiles `file` in `directory`, as an entry of a
    /// compilation database has it, and then the flags in `extra`. The result is `None` if the file
    /// is compiled as another language.
    ///
    /// Launchers such as `ccache` may stand in front. The compiler's name gives the target and the
    /// style of the flags, and a cross compiler that rcfe doesn't know needs a `--target=`.
    ///
    /// ```
    /// let words = rcfe::CommandLine::split("ccache arm-none-eabi-gcc -mthumb -c main.c")?;
    /// let command = rcfe::CommandLine::of_build("/src", "main.c", &words, ["-Wall"])?.unwrap();
    /// let source = "_Static_assert(sizeof(long) == 4, \"\");";
    /// assert!(!rcfe::check_source("main.c", source, &command.options).has_errors());
    /// # Ok::<(), rcfe::OptionsError>(())
    /// ```
    pub fn of_build(
        directory: impl AsRef<Path>,
        file: impl AsRef<Path>,
        words: &[String],
        extra: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Option<Self>, OptionsError> {
        let own = Self::read_build(directory.as_ref(), file.as_ref(), words)?;
        own.map(|own| own.and(extra)).transpose()
    }

    pub(crate) fn read_build(
        directory: &Path,
        file: &Path,
        words: &[String],
    ) -> Result<Option<Self>, OptionsError> {
        let compiler = Compiler::of(words).ok_or(OptionsError("the command is empty".into()))?;
        let options = compiler.options(directory)?;
        let mut reader = Reader::new(Self::new(options), directory, compiler.arguments);
        reader.is_microsoft = compiler.is_microsoft();
        reader.languages = Some(vec!["none".into()]);
        let outcome = reader.read_all();
        let (mut command, languages) = (reader.result, reader.languages.unwrap_or_default());
        let place = command.inputs.iter().position(|input| input.file_name() == file.file_name());
        let language = &languages[place.unwrap_or(command.inputs.len())];
        let is_ours = match file.extension().and_then(OsStr::to_str).unwrap_or_default() {
            _ if language != "none" => command.options.dialect.set_kind(language).is_ok(),
            _ if super::has_opencl_name(file) => true,
            extension => matches!(extension, "c" | "h" | "i") && !compiler.is_for_cxx(),
        };
        if !is_ours {
            return Ok(None);
        }
        outcome?;
        // The build's own compiler writes that file.
        command.dependencies = Dependencies::default();
        Ok(Some(command))
    }

    /// Splits the `command` of a compilation database's entry into words: by a shell's rules, or by
    /// those of Windows if it runs `cl.exe` or starts with a drive's letter.
    pub fn split(command: &str) -> Result<Vec<String>, OptionsError> {
        let words = words::as_windows(command);
        let has_drive = words.first().is_some_and(|first| first.get(1..3) == Some(":\\"));
        match has_drive || Compiler::of(&words).is_some_and(|compiler| compiler.is_microsoft()) {
            true => Ok(words),
            false => words::as_command(command),
        }
    }

    /// Makes an error of the first unknown flag.
    pub fn refuse_unknown_flags(self) -> Result<Self, OptionsError> {
        let Some(flag) = self.unknown_flags.first() else { return Ok(self) };
        if let Some(gate) =
            flag.strip_prefix("-W").and_then(|it| WarningPolicy::default().apply_flag(it))
        {
            return Err(OptionsError(gate.to_string()));
        }
        Err(OptionsError(match flags::nearest(flag) {
            Some(known) => format!("unknown flag `{flag}`; did you mean `{known}`?"),
            None => format!("unknown flag `{flag}`"),
        }))
    }
}
