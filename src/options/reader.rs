//! Takes a command's arguments one by one, and applies each flag's row.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use rcfe_lexer::PreprocessorOptions;

use super::dialect::{Change, Dialect};
use super::flags::{self, Effect};
use super::{CommandLine, Dependencies, Options, OptionsError, microsoft, words};

/// More `@file`s than this can only come from files that name each other.
const MOST_RESPONSE_FILES: usize = 1000;

/// Intel's compilers name a processor with `-x`, as in `-xHost`.
const INTEL_PROCESSORS: &[(&str, &str)] = &[
    ("host", "native"),
    ("sse2", "x86-64"),
    ("sse3", "nocona"),
    ("ssse3", "core2"),
    ("sse4.1", "penryn"),
    ("sse4.2", "nehalem"),
    ("avx", "sandybridge"),
    ("common-avx512", "x86-64-v4"),
    ("core-avx512", "skylake-avx512"),
];

pub(super) struct Reader<'d> {
    pub(super) result: CommandLine,
    directory: &'d Path,
    pending: VecDeque<OsString>,
    response_files: usize,
    /// How many words the result's `flags` had before the present argument.
    earlier_flags: usize,
    /// The arguments are those of `cl.exe`.
    pub(super) is_microsoft: bool,
    /// In a compiler's own command, `-x` holds only for the inputs after it. This has the value in
    /// force at each input, and last the present one.
    pub(super) languages: Option<Vec<String>>,
    /// `-iprefix`
    pub(super) include_prefix: String,
    /// `-include-pch`
    pub(super) precompiled_header: Option<PathBuf>,
}

impl<'d> Reader<'d> {
    pub(super) fn new(
        result: CommandLine,
        directory: &'d Path,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Self {
        Self {
            result,
            directory,
            pending: arguments.into_iter().map(|argument| argument.as_ref().into()).collect(),
            response_files: 0,
            earlier_flags: 0,
            is_microsoft: false,
            languages: None,
            include_prefix: String::new(),
            precompiled_header: None,
        }
    }

    /// Reads all the arguments, those after a bad one too, and returns the first fault.
    pub(super) fn read_all(&mut self) -> Result<(), OptionsError> {
        let mut outcome = Ok(());
        while let Some(argument) = self.pending.pop_front() {
            outcome = outcome.and(self.argument(&argument));
        }
        outcome.and_then(|()| self.replace_precompiled_header())
    }

    fn argument(&mut self, argument: &OsStr) -> Result<(), OptionsError> {
        self.earlier_flags = self.result.flags.len();
        match argument.as_encoded_bytes() {
            b"--" => std::mem::take(&mut self.pending).iter().for_each(|input| self.input(input)),
            [b'@', ..] => self.response_file(&text(argument)?[1..])?,
            [b'-' | b'/', _, ..] if self.is_microsoft => microsoft::read(self, text(argument)?)?,
            [b'-', _, ..] => {
                self.result.flags.push(argument.into());
                self.flag(text(argument)?)?;
            }
            _ => self.input(argument),
        }
        Ok(())
    }

    pub(super) fn input(&mut self, name: impl AsRef<Path>) {
        self.result.inputs.push(self.directory.join(name));
        if let Some(languages) = &mut self.languages {
            languages.extend(languages.last().cloned());
        }
    }

    fn response_file(&mut self, name: &str) -> Result<(), OptionsError> {
        self.response_files += 1;
        if self.response_files > MOST_RESPONSE_FILES {
            return Err(OptionsError(format!("`@{name}` leads back to itself")));
        }
        let bytes = fs::read(self.path(name))
            .map_err(|error| OptionsError(format!("cannot read `@{name}`: {error}")))?;
        let path = self.path(name);
        self.options().response_files.push(path);
        let (contents, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            return Err(OptionsError(format!("`@{name}` is not UTF-8")));
        }
        match self.is_microsoft {
            true => self.read_next(words::as_windows(&contents)),
            false => self.read_next(words::as_shell(&contents, &format!("`@{name}`"))?),
        }
        Ok(())
    }

    pub(super) fn flag(&mut self, flag: &str) -> Result<(), OptionsError> {
        if flag.strip_prefix("-cl-").is_some_and(|name| {
            !["std=", "ext=", "no-stdinc"].iter().any(|own| name.starts_with(own))
        }) {
            self.options().driver_flags.push(flag.into());
        }
        let Some(found) = flags::find(flag) else {
            self.unknown(flag);
            return Ok(());
        };
        match (found.effect, found.value) {
            (Effect::Alone(apply), _) => apply(self),
            (Effect::Switch(apply), _) => self.change(Change::Switch(apply, found.is_on)),
            (Effect::Machine, name) => self.dialect().machine.add(name.unwrap_or_default()),
            (Effect::Valued(apply), Some(value)) => apply(self, value)?,
            (Effect::Valued(apply), None) => {
                let value = self.value_after(flag)?;
                apply(self, &value)?;
            }
            (Effect::Nothing, _) => {}
            (Effect::NothingWithValue, _) => _ = self.value_after(flag)?,
            (Effect::Unsupported(_), _) if !found.is_on => {}
            (Effect::Unsupported(effect), _) => {
                return Err(OptionsError(format!(
                    "rcfe does not support `{flag}`, which {effect}"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn value_after(&mut self, flag: &str) -> Result<String, OptionsError> {
        self.pending.pop_front_if(|next| next == "-Xclang" || next == "-Xpreprocessor");
        let missing = || OptionsError(format!("`{flag}` needs a value after it"));
        let value = self.pending.pop_front().ok_or_else(missing)?;
        self.result.flags.push(value.clone());
        text(&value).map(String::from)
    }

    /// The next argument, if it is a value that the present flag may have.
    pub(super) fn optional_value(&mut self, is_value: fn(&str) -> bool) -> Option<String> {
        let value = self.pending.pop_front_if(|next| next.to_str().is_some_and(is_value))?;
        self.result.flags.push(value.clone());
        value.into_string().ok()
    }

    /// rcfe can't read a precompiled header, so it reads the header that it was made from.
    fn replace_precompiled_header(&mut self) -> Result<(), OptionsError> {
        let Some(compiled) = self.precompiled_header.take() else { return Ok(()) };
        let included = &mut self.options().preprocessor.forced_includes;
        let sources = [compiled.with_extension(""), compiled.with_extension("h")];
        match sources.into_iter().find(|source| *source != compiled && source.is_file()) {
            Some(source) if included.iter().any(|it| it.file_name() == source.file_name()) => {}
            Some(source) => included.insert(0, source),
            None if !included.is_empty() => {}
            None => {
                return Err(OptionsError(format!(
                    "rcfe cannot read the precompiled header `{}`; name its source with `-include`",
                    compiled.display()
                )));
            }
        }
        Ok(())
    }
}

/// What the rows use.
impl Reader<'_> {
    pub(super) fn options(&mut self) -> &mut Options {
        &mut self.result.options
    }

    pub(super) fn dialect(&mut self) -> &mut Dialect {
        &mut self.result.options.dialect
    }

    pub(super) fn change(&mut self, change: Change) {
        self.dialect().changes.push(change);
    }

    pub(super) fn dependencies(&mut self) -> &mut Dependencies {
        &mut self.result.dependencies
    }

    /// Bad usage on rcfe's own command line, and a warning for a database's entry.
    pub(super) fn unknown(&mut self, flag: &str) {
        self.result.unknown_flags.push(flag.into());
    }

    pub(super) fn warn(&mut self, message: String) {
        self.result.warnings.push(message);
    }

    pub(super) fn read_next(
        &mut self,
        arguments: impl IntoIterator<Item: Into<OsString>, IntoIter: DoubleEndedIterator>,
    ) {
        // They stand for the present argument.
        self.result.flags.truncate(self.earlier_flags);
        arguments.into_iter().rev().for_each(|argument| self.pending.push_front(argument.into()));
    }

    pub(super) fn skip_the_rest(&mut self) {
        self.pending.clear();
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.directory.join(name)
    }

    /// A header that isn't in the command's directory is searched for like any other.
    pub(super) fn header(&self, name: &str) -> PathBuf {
        Some(self.path(name)).filter(|path| path.exists()).unwrap_or_else(|| name.into())
    }

    /// Adds a directory to one of the lists that `#include` searches.
    pub(super) fn search(
        &mut self,
        directory: &str,
        list: fn(&mut PreprocessorOptions) -> &mut Vec<PathBuf>,
    ) -> Result<(), OptionsError> {
        let path = match directory.strip_prefix('=').or(directory.strip_prefix("$SYSROOT")) {
            Some(rest) => {
                Path::new(PreprocessorOptions::SYSROOT).join(rest.trim_start_matches('/'))
            }
            None => self.path(directory),
        };
        list(&mut self.options().preprocessor).push(path);
        Ok(())
    }

    /// Applies the value of `-x`.
    pub(super) fn set_language(&mut self, name: &str) -> Result<(), OptionsError> {
        if name.starts_with(|first: char| first.is_ascii_uppercase()) || name == "host" {
            let name = name.to_ascii_lowercase();
            let listed = INTEL_PROCESSORS.iter().find(|row| row.0 == name);
            return self.flag(&format!("-march={}", listed.map_or(&*name, |row| row.1)));
        }
        match self.languages.as_mut().and_then(|languages| languages.last_mut()) {
            Some(present) => *present = name.into(),
            None => self.dialect().set_kind(name)?,
        }
        Ok(())
    }
}

fn text(argument: &OsStr) -> Result<&str, OptionsError> {
    argument.to_str().ok_or_else(|| OptionsError(format!("`{}` is not UTF-8", argument.display())))
}
