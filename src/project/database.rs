//! Compilation databases: `compile_commands.json`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{paths, unreadable};
use crate::{CommandLine, OptionsError};

const FILE_NAME: &str = "compile_commands.json";

/// The commands with which a build compiles its files. [`super::Projects::command_for_entry`] reads
/// one's flags.
#[derive(Debug)]
pub struct Database {
    path: PathBuf,
    entries: Vec<Entry>,
}

/// One compilation of one file.
#[derive(Debug, Deserialize)]
pub struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

impl Database {
    /// Reads a `compile_commands.json`, or the one in a folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OptionsError> {
        let path = path.as_ref();
        let path = if path.is_dir() { path.join(FILE_NAME) } else { path.into() };
        let bytes = fs::read(&path).map_err(|error| unreadable(&path, &error))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let mut entries: Vec<Entry> = serde_json::from_str(&text).map_err(|error| {
            OptionsError(format!("`{}` is not a compilation database: {error}", path.display()))
        })?;
        for entry in &mut entries {
            entry.directory = path.with_file_name("").join(&entry.directory);
            entry.file = entry.directory.join(&entry.file);
        }
        Ok(Self { path, entries })
    }

    /// The path of the database nearest to a file: in a folder above it, or in that one's `build`.
    pub fn find(file: &Path) -> Option<PathBuf> {
        let file = paths::absolute(file);
        let places = |folder: &Path| [folder.join(FILE_NAME), folder.join("build").join(FILE_NAME)];
        file.ancestors().skip(1).flat_map(places).find(|path| path.is_file())
    }

    /// The path of the `compile_commands.json`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// All the entries, in the database's order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entries for the files in or below `selected`. Each of those must have one.
    pub fn select(&self, selected: &[PathBuf]) -> Result<Vec<&Entry>, OptionsError> {
        let real = |path: &PathBuf| path.canonicalize().map_err(|error| unreadable(path, &error));
        let roots: Vec<_> = selected.iter().map(real).collect::<Result<_, _>>()?;
        let all: BTreeSet<&Path> = roots.iter().map(PathBuf::as_path).collect();
        let mut unused = all.clone();
        let is_selected = |entry: &&Entry| {
            let file = entry.file.canonicalize().unwrap_or_default();
            let roots: Vec<_> =
                file.ancestors().filter_map(|root| all.get(root).copied()).collect();
            roots.iter().for_each(|root| _ = unused.remove(root));
            !roots.is_empty()
        };
        let entries = self.entries.iter().filter(is_selected).collect();
        match roots.iter().position(|root| unused.contains(root.as_path())) {
            None => Ok(entries),
            Some(index) => Err(OptionsError(format!(
                "the database has no entry for `{}`",
                selected[index].display()
            ))),
        }
    }
}

impl Entry {
    /// The file that is compiled.
    pub fn file(&self) -> &Path {
        &self.file
    }

    pub(super) fn own_command(&self) -> Result<Option<CommandLine>, OptionsError> {
        let words = match (&self.arguments, &self.command) {
            (Some(arguments), _) => arguments,
            (None, Some(command)) => &CommandLine::split(command)?,
            (None, None) => {
                return Err(OptionsError("it has neither `arguments` nor `command`".into()));
            }
        };
        CommandLine::read_build(&self.directory, &self.file, words)
    }
}
