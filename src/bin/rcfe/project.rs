//! Lists the units of a run: files, the contents of folders, or a compilation database's entries.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use rcfe::{CommandLine, Options};
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use crate::failure::Failure;
use crate::input::Input;

pub struct Job {
    pub input: Input,
    pub options: Options,
}

#[derive(Default)]
pub struct Project {
    /// In the order of their output. One that can't be set up doesn't stop the others.
    pub jobs: Vec<Result<Job, Failure>>,
    /// How many entries are in other languages.
    pub skipped: usize,
    pub unknown_flags: BTreeSet<String>,
}

impl Project {
    /// A folder stands for the `.c` and `.cl` files in and below it, hidden ones aside.
    pub fn from_inputs(command_line: &CommandLine) -> Result<Self, Failure> {
        let job = |path| Job { input: Input(path), options: command_line.options.clone() };
        let is_hidden = |entry: &DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut jobs = Vec::new();
        for input in &command_line.inputs {
            if !input.is_dir() {
                jobs.push(Ok(job(input.clone())));
                continue;
            }
            let earlier = jobs.len();
            let walk = WalkDir::new(input).sort_by_file_name().into_iter();
            jobs.extend(walk.filter_entry(|entry| !is_hidden(entry)).filter_map(|entry| {
                match entry {
                    Ok(entry) => (has_extension(entry.path(), &["c", "cl"])
                        && entry.path().is_file())
                    .then(|| Ok(job(entry.into_path()))),
                    Err(error) => Some(Err(Failure::new(error))),
                }
            }));
            if jobs.len() == earlier {
                return Err(Failure(format!("`{}` holds no .c or .cl file", input.display())));
            }
        }
        Ok(Self { jobs, ..Self::default() })
    }

    /// The entries in or below `selected`, or all of them, each with `extra` after its own flags.
    pub fn from_database(
        path: &Path,
        selected: &[PathBuf],
        extra: &[OsString],
    ) -> Result<Self, Failure> {
        let path = if path.is_dir() { path.join("compile_commands.json") } else { path.into() };
        let text = fs::read_to_string(&path).map_err(|error| Failure::unreadable(&path, error))?;
        let mut entries: Vec<Entry> = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| {
                Failure(format!("`{}` is not a compilation database: {error}", path.display()))
            })?;
        for entry in &mut entries {
            entry.directory = path.with_file_name("").join(&entry.directory);
            entry.file = entry.directory.join(&entry.file);
        }
        if !selected.is_empty() {
            select(&mut entries, selected)?;
        }
        let mut project = Self::default();
        for entry in &entries {
            match project.job(entry, extra) {
                Ok(None) => project.skipped += 1,
                Ok(Some(job)) => project.jobs.push(Ok(job)),
                Err(Failure(reason)) => {
                    let file = entry.file.display();
                    project.jobs.push(Err(Failure(format!("in the entry for `{file}`: {reason}"))));
                }
            }
        }
        Ok(project)
    }

    /// `None` for an entry in another language.
    fn job(&mut self, entry: &Entry, extra: &[OsString]) -> Result<Option<Job>, Failure> {
        let words = entry.words()?;
        let Some((compiler, arguments)) = words.split_first() else {
            return Err(Failure::new("the command is empty"));
        };
        if !is_c_or_opencl(&entry.file, compiler, arguments) {
            return Ok(None);
        }
        let target = cross_target(compiler).map(|triple| format!("--target={triple}"));
        let own = CommandLine::parse_in(&entry.directory, target.iter().chain(arguments))?;
        self.unknown_flags.extend(own.unknown_flags.iter().cloned());
        let options = own.and(extra)?.options;
        Ok(Some(Job { input: Input(entry.file.clone()), options }))
    }
}

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

impl Entry {
    fn words(&self) -> Result<Vec<String>, Failure> {
        match (&self.arguments, &self.command) {
            (Some(arguments), _) => Ok(arguments.clone()),
            (None, Some(command)) => shlex::split(command)
                .ok_or_else(|| Failure::new("a quote in the command is never closed")),
            (None, None) => Err(Failure::new("it has neither `arguments` nor `command`")),
        }
    }
}

fn select(entries: &mut Vec<Entry>, selected: &[PathBuf]) -> Result<(), Failure> {
    let files: Vec<_> =
        entries.iter().map(|entry| entry.file.canonicalize().unwrap_or_default()).collect();
    let mut roots = Vec::new();
    for path in selected {
        let root = path.canonicalize().map_err(|error| Failure::unreadable(path, error))?;
        if !files.iter().any(|file| file.starts_with(&root)) {
            return Err(Failure(format!("the database has no entry for `{}`", path.display())));
        }
        roots.push(root);
    }
    let mut files = files.iter();
    entries
        .retain(|_| files.next().is_some_and(|file| roots.iter().any(|it| file.starts_with(it))));
    Ok(())
}

fn is_c_or_opencl(file: &Path, compiler: &str, arguments: &[String]) -> bool {
    let named = arguments.iter().enumerate().rev().find_map(|(index, argument)| {
        match argument.strip_prefix("-x")? {
            "" => arguments.get(index + 1).map(String::as_str),
            joined => Some(joined),
        }
    });
    match named {
        None | Some("none") => {
            has_extension(file, &["c", "cl", "h", "i"]) && !program_name(compiler).contains("++")
        }
        Some(name) => matches!(name, "c" | "c-header" | "cpp-output" | "cl" | "cl-header"),
    }
}

/// The known triple that a compiler such as `aarch64-linux-gnu-gcc-12` is named after.
fn cross_target(compiler: &str) -> Option<&str> {
    let name = program_name(compiler);
    let (triple, _) = ["-gcc", "-clang", "-cc"].iter().find_map(|tool| name.split_once(tool))?;
    Options::new().target(triple).is_ok().then_some(triple)
}

fn program_name(compiler: &str) -> &str {
    Path::new(compiler).file_name().and_then(OsStr::to_str).unwrap_or(compiler)
}

/// `.CL` is `.cl`, but `.C` is C++.
fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    extensions.contains(&if extension.eq_ignore_ascii_case("cl") { "cl" } else { extension })
}
