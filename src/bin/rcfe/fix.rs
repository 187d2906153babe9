//! `--fix`: applies the safe edits, and checks again until there are none.
//!
//! An edit is applied only to bytes that were read before the check that offered it, and that are
//! still there after it. So the first check only tells which files to read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rcfe::Diagnostic;

use crate::check::Runner;
use crate::failure::Failure;
use crate::plan::Plan;

/// Mending one error may show the next, and a check stops after 20.
const MOST_ROUNDS: usize = 50;

#[derive(Default)]
pub struct Fixes {
    pub applied: usize,
    /// The files that had to be left alone.
    pub failures: usize,
}

/// One diagnostic's edits: for each, the start, the end and the new text.
type Change = Vec<(usize, usize, String)>;

pub fn run(plan: &Plan, runner: Runner) -> Result<Fixes, Failure> {
    if plan.jobs.iter().flatten().any(|job| job.input.is_stdin()) {
        return Err(Failure::new("`--fix` needs files, not standard input"));
    }
    let (mut fixes, mut jobs) = (Fixes::default(), Vec::from_iter(&plan.jobs));
    let (mut contents, mut abandoned) = (BTreeMap::<PathBuf, Vec<u8>>::new(), BTreeSet::new());
    for _ in 0..MOST_ROUNDS {
        let (mut changes, mut has_edits) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());
        runner.check(&jobs, |result| {
            let diagnostics = result.iter().flat_map(|(_, checked)| checked.report.diagnostics());
            let own = diagnostics.filter_map(change_of).filter(|it| !abandoned.contains(&it.0));
            let added = own.map(|(file, change)| changes.entry(file).or_default().insert(change));
            has_edits.push(added.count() > 0);
            Ok(())
        })?;
        let mut has_edits = has_edits.into_iter();
        jobs.retain(|_| has_edits.next() == Some(true));
        for (file, changes) in changes {
            let next = match contents.get(&file) {
                None => fs::read(&file),
                Some(old) => {
                    let (new, applied) = apply(old, &changes);
                    replace(&file, old, &new).map(|()| fixes.applied += applied).map(|()| new)
                }
            };
            match next {
                Ok(next) => _ = contents.insert(file, next),
                Err(error) => {
                    Failure(format!("cannot fix `{}`: {error}", file.display())).print();
                    abandoned.insert(file);
                }
            }
        }
    }
    Ok(Fixes { failures: abandoned.len(), ..fixes })
}

/// The real file that a diagnostic's edits change, if they are safe and there is just one.
fn change_of(diagnostic: &Diagnostic) -> Option<(PathBuf, Change)> {
    let (edits, file) = (&diagnostic.edits, &diagnostic.edits.first()?.start.file);
    (diagnostic.has_safe_edits() && edits.iter().all(|edit| edit.start.file == *file))
        .then_some(())?;
    let parts = |edit: &rcfe::Edit| {
        (edit.start.offset as usize, edit.end.offset as usize, edit.replacement.clone())
    };
    let mut change: Change = edits.iter().map(parts).collect();
    change.sort_by_key(|edit| edit.0);
    Some((fs::canonicalize(file).ok()?, change))
}

/// The new contents, and how many changes they have. One that meets another waits for a later round.
fn apply(old: &[u8], changes: &BTreeSet<Change>) -> (Vec<u8>, usize) {
    let line_end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let (mut new, mut copied, mut applied) = (Vec::new(), 0, 0);
    for change in changes {
        let is_in_order = change.windows(2).all(|pair| pair[0].1 <= pair[1].0);
        if !is_in_order
            || applied > 0 && change[0].0 <= copied
            || change.iter().any(|it| it.1 > old.len())
        {
            continue;
        }
        for (start, end, text) in change {
            new.extend_from_slice(&old[copied..*start]);
            new.extend_from_slice(text.replace('\n', line_end).as_bytes());
            copied = *end;
        }
        applied += 1;
    }
    new.extend_from_slice(&old[copied..]);
    (new, applied)
}

/// A reader sees the old file or the new one, never a part.
fn replace(file: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let metadata = fs::metadata(file)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(file.with_file_name(""))?;
    draft.write_all(new)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, and for anyone else it is rightly their own.
        _ = fchown(draft.as_file(), Some(metadata.uid()), Some(metadata.gid()));
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;
    if fs::read(file)? != old {
        return Err(io::Error::other("it changed while it was checked"));
    }
    draft.persist(file).map(drop).map_err(|error| error.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_meanwhile_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.c");
        fs::write(&file, "int saved_again").unwrap();
        assert!(replace(&file, b"int checked", b"int checked;").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"int saved_again");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn of_two_changes_that_meet_one_waits() {
        let change = |start, end, text: &str| vec![(start, end, text.to_owned())];
        let changes = [change(0, 2, "x\n"), change(1, 3, "y"), change(4, 4, ";")].into();
        assert_eq!(apply(b"abcd\r\n", &changes), (b"x\r\ncd;\r\n".to_vec(), 2));
    }
}
