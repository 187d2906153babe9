//! The flags for a file, from the project that it is in: an `rcfe.toml` or a compilation database.
//!
//! ```no_run
//! let path = std::path::Path::new("kernels/blur.cl");
//! let options = rcfe::project::Projects::new().options_for(path)?;
//! let report = rcfe::check_file(path, &options)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod database;
mod document;
mod paths;
mod section;
mod walk;

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcfe_lexer::MacroFlag;

use crate::variants::macro_name;
use crate::{CommandLine, Options, OptionsError};
pub use database::{Database, Entry};
use document::Document;
use section::{Patterns, Section};

/// The name of a project's file.
pub const FILE_NAME: &str = "rcfe.toml";

/// The contents of an `rcfe.toml`.
#[derive(Debug)]
pub struct Project {
    path: PathBuf,
    absolute_root: PathBuf,
    exclude: Patterns,
    /// The first holds the keys for every file.
    sections: Vec<Section>,
}

impl Project {
    /// Reads an `rcfe.toml`. An error names the line at fault.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OptionsError> {
        let path = path.as_ref();
        let text = fs::read_to_string(path).map_err(|error| unreadable(path, &error))?;
        let document = Document { path, text: text.trim_start_matches('\u{feff}') };
        let (exclude, sections) = section::read(&document)?;
        let absolute_root = paths::absolute(document.root());
        Ok(Self { path: path.into(), absolute_root, exclude, sections })
    }

    /// The path of the `rcfe.toml`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder from which its paths start.
    pub fn root(&self) -> &Path {
        self.path.parent().filter(|root| !root.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Whether `exclude` names the file or a folder that it is in.
    pub fn excludes(&self, path: &Path) -> bool {
        self.exclude.matches(&self.inside(path))
    }

    /// Whether a `[[files]]` applies to the file.
    pub fn has_section_for(&self, file: &Path) -> bool {
        self.sections_for(file).len() > 1
    }

    /// The patterns of `match` that none of `files` matches.
    pub fn unmatched_patterns(&self, files: &[PathBuf]) -> Vec<&str> {
        let files: Vec<_> = files.iter().map(|file| self.inside(file)).collect();
        self.sections.iter().flat_map(|section| section.patterns.unmatched(&files)).collect()
    }

    /// Adds what the project says of `file` to a command.
    fn apply(&self, file: &Path, mut command: CommandLine) -> Result<CommandLine, OptionsError> {
        let (root, own) = (self.path.with_file_name(""), paths::absolute(file));
        let mut before: Vec<&PathBuf> = Vec::new();
        for section in self.sections_for(file) {
            command = section.apply(&root, command)?;
            for path in &section.before {
                before.extend(Some(path).filter(|path| !before.contains(path)));
            }
        }
        // A file that is itself joined ahead of others gets those ahead of it.
        let before = before.into_iter().take_while(|path| paths::absolute(path) != own);
        command.options.preprocessor.forced_includes.extend(before.cloned());
        Ok(command)
    }

    /// The sections that match. One that joins the file ahead of others stands in, if none of them
    /// does, since the file is written for its flags.
    fn sections_for(&self, file: &Path) -> Vec<&Section> {
        let (inside, own) = (self.inside(file), paths::absolute(file));
        let joins = |section: &Section| section.before.iter().any(|it| paths::absolute(it) == own);
        let mut applies: Vec<_> =
            self.sections.iter().map(|it| it.patterns.matches(&inside)).collect();
        applies[0] = true;
        if !self.sections.iter().zip(&applies).any(|(section, &applies)| applies && joins(section))
            && let Some(first) = self.sections.iter().position(joins)
        {
            applies[first] = true;
        }
        self.sections
            .iter()
            .zip(applies)
            .filter_map(|(it, applies)| applies.then_some(it))
            .collect()
    }

    /// A path as the patterns see it.
    fn inside(&self, path: &Path) -> PathBuf {
        paths::relative(&paths::absolute(path), &self.absolute_root)
    }
}

/// Finds the project of each file: the `rcfe.toml` in its folder, or the nearest one above.
///
/// It reads each `rcfe.toml` once and never notices a change, so make a new one for each run.
#[derive(Debug, Default)]
pub struct Projects {
    by_folder: HashMap<PathBuf, Option<Arc<Project>>>,
}

impl Projects {
    /// One that has read nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The project that a file is in.
    pub fn of_file(&mut self, file: &Path) -> Result<Option<Arc<Project>>, OptionsError> {
        self.of_folder(file.parent().unwrap_or(file))
    }

    /// The project that a folder's files are in. Its paths are relative if `folder` is.
    pub fn of_folder(&mut self, folder: &Path) -> Result<Option<Arc<Project>>, OptionsError> {
        let absolute = paths::absolute(folder);
        let mut found = None;
        for ancestor in absolute.ancestors() {
            if let Some(known) = self.by_folder.get(ancestor) {
                found = known.clone();
                break;
            }
            let mut path = ancestor.join(FILE_NAME);
            if path.is_file() {
                if folder.is_relative() {
                    path = paths::relative(&path, &paths::absolute(Path::new("")));
                }
                found = Some(Arc::new(Project::open(path)?));
                self.by_folder.insert(ancestor.into(), found.clone());
                break;
            }
        }
        self.by_folder.insert(absolute, found.clone());
        Ok(found)
    }

    /// The projects that have been read.
    pub fn opened(&self) -> Vec<&Project> {
        let mut projects: Vec<&Project> =
            self.by_folder.values().flatten().map(|it| &**it).collect();
        projects.sort_by_key(|project| project.path());
        projects.dedup_by_key(|project| project.path());
        projects
    }

    /// The options that its project gives a file; the defaults, if it is in none.
    pub fn options_for(&mut self, file: &Path) -> Result<Options, OptionsError> {
        self.extend(file, Options::new())
    }

    /// Adds what its project says of a file to `options`.
    pub fn extend(&mut self, file: &Path, options: Options) -> Result<Options, OptionsError> {
        Ok(self.complete(file, CommandLine::new(options), [""; 0])?.options)
    }

    /// The flags that its project gives a file, and then those in `extra`.
    pub fn command_for(
        &mut self,
        file: &Path,
        extra: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<CommandLine, OptionsError> {
        self.complete(file, CommandLine::new(Options::new()), extra)
    }

    /// The flags of a database's entry, then those of its file's project, then those in `extra`.
    /// `None` for an entry in another language.
    pub fn command_for_entry(
        &mut self,
        entry: &Entry,
        extra: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Option<CommandLine>, OptionsError> {
        entry.own_command()?.map(|own| self.complete(entry.file(), own, extra)).transpose()
    }

    fn complete(
        &mut self,
        file: &Path,
        command: CommandLine,
        extra: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<CommandLine, OptionsError> {
        match self.of_file(file)? {
            Some(project) => {
                overriding(project.apply(file, command)?, |command| command.and(extra))
            }
            None => command.and(extra),
        }
    }
}

/// Lets `read` add flags. A `-D` among them replaces an earlier one, with no warning.
fn overriding(
    command: CommandLine,
    read: impl FnOnce(CommandLine) -> Result<CommandLine, OptionsError>,
) -> Result<CommandLine, OptionsError> {
    let count = command.options.preprocessor.macros.len();
    let mut command = read(command)?;
    let (earlier, added) = command.options.preprocessor.macros.split_at_mut(count);
    let names: HashSet<_> = added.iter().map(macro_name).collect();
    for flag in earlier.iter_mut().filter(|flag| names.contains(macro_name(flag))) {
        *flag = MacroFlag::Undefine(macro_name(flag).into());
    }
    Ok(command)
}

fn unreadable(path: &Path, reason: &dyn std::fmt::Display) -> OptionsError {
    OptionsError(format!("cannot read `{}`: {reason}", path.display()))
}
