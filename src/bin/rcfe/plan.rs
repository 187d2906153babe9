//! Lists the jobs of a run: files, the contents of folders, a project or a database's entries.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rcfe::project::{Database, FILE_NAME, Projects};
use rcfe::{CommandLine, Options, OptionsError};

use crate::arguments::Invocation;
use crate::failure::Failure;
use crate::input::Input;

pub struct Job {
    pub input: Input,
    pub options: Options,
}

#[derive(Default)]
pub struct Plan {
    /// In the order of their output. One that can't be set up doesn't stop the others.
    pub jobs: Vec<Result<Job, Failure>>,
    /// Whether the run is of one file that was named, and so needs no closing count.
    pub is_single: bool,
    /// Whether it is of a whole project, and so reads every kernel that the project names.
    pub is_project: bool,
    /// How many entries are in other languages.
    pub skipped: usize,
    /// What is said once for the run.
    warnings: BTreeSet<String>,
    /// What is doubtful in the flags of entries and projects. Together they are one warning.
    doubts: BTreeSet<String>,
    pub projects: Projects,
}

impl Plan {
    pub fn new(command_line: &CommandLine, database: Option<&PathBuf>) -> Result<Self, Failure> {
        let mut plan = Self::default();
        let CommandLine { inputs, flags, .. } = command_line;
        match database {
            Some(database) => plan.add_database(&Database::open(database)?, inputs, flags)?,
            None if inputs.is_empty() => plan.add_project(command_line)?,
            None => {
                for input in inputs {
                    match input.is_dir() {
                        true => plan.add_folder(input, command_line)?,
                        false => plan.add_file(input.clone(), command_line)?,
                    }
                }
                plan.is_single = matches!(&inputs[..], [only] if !only.is_dir());
            }
        }
        Ok(plan)
    }

    /// Prints those that the command line itself hasn't had.
    pub fn print_warnings(&self, invocation: &Invocation, own: &CommandLine) {
        self.warnings.iter().for_each(|it| invocation.warn(it, &[]));
        match Vec::from_iter(self.doubts.iter().filter(|it| !own.warnings.contains(it)))[..] {
            [] => {}
            [only] => invocation.warn(only, &[]),
            ref all => invocation
                .warn(format_args!("{} of the build's flags have no effect", all.len()), all),
        }
    }

    pub fn add_file(&mut self, path: PathBuf, own: &CommandLine) -> Result<(), Failure> {
        let input = Input(path);
        match !input.is_stdin() && self.projects.of_file(&input.0)?.is_some() {
            true => {
                let command = self.projects.command_for(&input.0, &own.flags)?;
                self.add(input, command);
            }
            false => self.jobs.push(Ok(Job { input, options: own.options.clone() })),
        }
        Ok(())
    }

    fn add(&mut self, input: Input, command: CommandLine) {
        let ignoring = |flag| format!("ignoring the unknown flag `{flag}`");
        self.doubts.extend(command.unknown_flags.iter().map(ignoring).chain(command.warnings));
        self.jobs.push(Ok(Job { input, options: command.options }));
    }

    fn add_folder(&mut self, folder: &Path, own: &CommandLine) -> Result<(), Failure> {
        let found = self.projects.sources_in(folder, &own.flags)?;
        self.add_found(folder, found, own)
    }

    fn add_project(&mut self, own: &CommandLine) -> Result<(), Failure> {
        let project = self.projects.of_folder(Path::new(""))?.ok_or_else(|| {
            Failure(format!(
                "`rcfe check` needs a file, a folder, `-p DATABASE` or an `{FILE_NAME}`"
            ))
        })?;
        self.is_project = true;
        let found = self.projects.sources_of(&project, &own.flags)?;
        let files: Vec<_> = found.iter().flatten().cloned().collect();
        let unmatched =
            |pattern| format!("`{pattern}` in `{}` matches no source", project.path().display());
        self.warnings.extend(project.unmatched_patterns(&files).into_iter().map(unmatched));
        self.add_found(project.root(), found, own)
    }

    fn add_found(
        &mut self,
        folder: &Path,
        found: Vec<Result<PathBuf, OptionsError>>,
        own: &CommandLine,
    ) -> Result<(), Failure> {
        if found.is_empty() {
            let folder = folder.display();
            return Err(Failure(format!(
                "`{folder}` holds no .c or .cl file, and no host file with a kernel"
            )));
        }
        for file in found {
            match file {
                Ok(file) => self.add_file(file, own)?,
                Err(error) => self.jobs.push(Err(error.into())),
            }
        }
        Ok(())
    }

    /// The entries in or below `selected`, or all of them, each with `extra` after its own flags.
    fn add_database(
        &mut self,
        database: &Database,
        selected: &[PathBuf],
        extra: &[OsString],
    ) -> Result<(), Failure> {
        let entries = match selected {
            [] => database.entries().iter().collect(),
            _ => database.select(selected)?,
        };
        for entry in entries {
            // A fault in a project file is not one entry's.
            self.projects.of_file(entry.file())?;
            match self.projects.command_for_entry(entry, extra) {
                Ok(None) => self.skipped += 1,
                Ok(Some(command)) => self.add(Input(entry.file().into()), command),
                Err(reason) => {
                    let file = entry.file().display();
                    self.jobs.push(Err(Failure(format!("in the entry for `{file}`: {reason}"))));
                }
            }
        }
        Ok(())
    }
}
