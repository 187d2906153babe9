//! Lists the sources in and below a folder.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use ignore::{DirEntry, Error, WalkBuilder};

use super::{Project, Projects, unreadable};
use crate::{Host, OptionsError};

/// A file, or why a part of a folder can't be listed.
type Found = Result<PathBuf, OptionsError>;

impl Projects {
    /// The files that a folder stands for, in order: the C and OpenCL C files, the host files that
    /// hold a kernel, and those whose extension a `match` spells out. Hidden and excluded files are
    /// left out, and links are followed. `extra` are flags, of which `--embedded` matters.
    pub fn sources_in(
        &mut self,
        folder: &Path,
        extra: &[impl AsRef<OsStr>],
    ) -> Result<Vec<Found>, OptionsError> {
        self.walk(folder, extra, false)
    }

    /// The sources in a project's root, but for those that a `.gitignore` names.
    pub fn sources_of(
        &mut self,
        project: &Project,
        extra: &[impl AsRef<OsStr>],
    ) -> Result<Vec<Found>, OptionsError> {
        let plain =
            |path: PathBuf| path.strip_prefix(".").map_or_else(|_| path.clone(), Into::into);
        Ok(self.walk(project.root(), extra, true)?.into_iter().map(|it| it.map(plain)).collect())
    }

    fn walk(
        &mut self,
        folder: &Path,
        extra: &[impl AsRef<OsStr>],
        obeys_git: bool,
    ) -> Result<Vec<Found>, OptionsError> {
        // A folder that is named is checked, though `exclude` names it too.
        let outer = self.of_folder(folder)?;
        let is_named_exception = outer.as_ref().is_some_and(|it| it.excludes(folder));
        let (outer, seen) = (outer.filter(|_| !is_named_exception), Mutex::new(HashSet::new()));
        let is_wanted = move |entry: &DirEntry| {
            let is_new = || {
                let real = entry.path().canonicalize().unwrap_or_else(|_| entry.path().into());
                seen.lock().unwrap_or_else(PoisonError::into_inner).insert(real)
            };
            let is_folder = entry.file_type().is_some_and(|it| it.is_dir());
            !outer.as_ref().is_some_and(|it| it.excludes(entry.path()))
                && (!(is_folder && entry.path_is_symlink()) || is_new())
        };
        let mut walk = WalkBuilder::new(folder);
        walk.standard_filters(false).hidden(true).git_ignore(obeys_git).parents(obeys_git);
        walk.follow_links(true).sort_by_file_name(OsStr::cmp).filter_entry(is_wanted);
        let mut found = Vec::new();
        for entry in walk.build() {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|it| it.is_file()) => {
                    let project = self.of_file(entry.path())?;
                    let is_excluded = project.as_ref().is_some_and(|it| it.excludes(entry.path()));
                    if (is_named_exception || !is_excluded)
                        && self.is_source(entry.path(), project.as_deref(), extra)?
                    {
                        found.push(Ok(entry.into_path()));
                    }
                }
                Ok(_) => {}
                Err(error) => found.extend(failure(&error, None).map(Err)),
            }
        }
        Ok(found)
    }

    fn is_source(
        &mut self,
        file: &Path,
        project: Option<&Project>,
        extra: &[impl AsRef<OsStr>],
    ) -> Result<bool, OptionsError> {
        if Host::by_name(file).is_some()
            && let Some(host) = Host::of(file, &self.command_for(file, extra)?.options)
        {
            // Checking a file that can't be read will report it.
            return Ok(fs::read(file).map_or(true, |source| host.holds_kernel(source)));
        }
        let is_named = |project: &Project| {
            let inside = project.inside(file);
            project.sections.iter().any(|section| section.patterns.names(&inside))
        };
        Ok(has_source_name(file) || project.is_some_and(is_named))
    }
}

fn has_source_name(file: &Path) -> bool {
    crate::options::has_opencl_name(file) || file.extension().is_some_and(|it| it == "c")
}

/// `None` where nothing is lost: for a link to a folder above, or a broken one that names no source.
fn failure(error: &Error, path: Option<&Path>) -> Option<OptionsError> {
    match (error, path) {
        (Error::WithDepth { err, .. }, _) => failure(err, path),
        (Error::WithPath { err, path }, _) => failure(err, Some(path)),
        (Error::Loop { .. }, _) => None,
        (Error::Io(error), Some(path)) => {
            let is_harmless = error.kind() == io::ErrorKind::NotFound && !has_source_name(path)
                || path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            (!is_harmless).then(|| unreadable(path, &error.kind()))
        }
        (other, _) => Some(OptionsError(other.to_string())),
    }
}
