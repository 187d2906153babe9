//! A file's text with the edits made so far.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// One diagnostic's edits.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    /// For each, the start, the end and the new text.
    pub edits: Vec<(usize, usize, String)>,
    pub line: u32,
}

#[derive(Clone)]
struct Version {
    text: Arc<Vec<u8>>,
    /// How many changes it has.
    applied: usize,
}

pub struct Draft {
    saved: Arc<Vec<u8>>,
    current: Version,
    previous: Version,
    /// The bytes that are new since `previous`, each with the line of its change.
    inserted: Vec<(Range<usize>, u32)>,
    /// Where a change was taken back. No safe edit adds a line, so the numbers hold.
    barred_lines: BTreeSet<u32>,
}

impl Draft {
    pub fn new(text: Vec<u8>) -> Self {
        let current = Version { text: Arc::new(text), applied: 0 };
        let (saved, previous) = (current.text.clone(), current.clone());
        Self { saved, current, previous, inserted: Vec::new(), barred_lines: BTreeSet::new() }
    }

    pub fn text(&self) -> Arc<Vec<u8>> {
        self.current.text.clone()
    }

    /// False if none applies. A change that meets another waits for a later round.
    pub fn apply(&mut self, changes: &BTreeSet<Change>) -> bool {
        let old = &self.current.text;
        let line_end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        let (mut new, mut inserted, mut copied, mut count) = (Vec::new(), Vec::new(), 0, 0);
        for Change { edits, line } in changes {
            let is_in_order = edits.windows(2).all(|pair| pair[0].1 <= pair[1].0);
            if !is_in_order
                || count > 0 && edits[0].0 <= copied
                || edits.iter().any(|it| it.1 > old.len())
                || self.barred_lines.contains(line)
            {
                continue;
            }
            for (start, end, text) in edits {
                new.extend_from_slice(&old[copied..*start]);
                let new_start = new.len();
                new.extend_from_slice(text.replace('\n', line_end).as_bytes());
                inserted.push((new_start..new.len(), *line));
                copied = *end;
            }
            count += 1;
        }
        if count > 0 {
            new.extend_from_slice(&old[copied..]);
            let next = Version { text: Arc::new(new), applied: self.current.applied + count };
            (self.previous, self.inserted) = (std::mem::replace(&mut self.current, next), inserted);
        }
        count > 0
    }

    /// Undoes the last round if a check refutes one of its edits, which is then never applied again.
    /// An error in the new text means that another unit, or another use of a macro, needs the old.
    pub fn take_back(&mut self, errors: &BTreeSet<usize>, undeclared: &BTreeSet<String>) -> bool {
        let text = &self.current.text;
        let is_refuted = |bytes: &Range<usize>| match &text[bytes.clone()] {
            b";" => is_beside_macro(&text[..bytes.start], &text[bytes.end..], undeclared),
            _ => errors.range(bytes.clone()).next().is_some(),
        };
        let refuted = self.inserted.iter().filter(|(bytes, _)| is_refuted(bytes));
        let lines = Vec::from_iter(refuted.map(|&(_, line)| line));
        if !lines.is_empty() {
            (self.current, self.inserted) = (self.previous.clone(), Vec::new());
            self.barred_lines.extend(&lines);
        }
        !lines.is_empty()
    }

    /// Writes the draft over its file, and tells how many changes it has.
    pub fn save(&self, file: &Path) -> io::Result<usize> {
        if self.current.text != self.saved {
            replace(file, &self.saved, &self.current.text)?;
        }
        Ok(self.current.applied)
    }
}

/// Whether a name beside a new `;` may be a macro that the host defines. `FOR_EACH(i)` or `ALIGNED`
/// needs no `;` there, and with one would still compile, but mean something else.
fn is_beside_macro(before: &[u8], after: &[u8], undeclared: &BTreeSet<String>) -> bool {
    let is_apart = |byte: &u8| !byte.is_ascii_alphanumeric() && *byte != b'_';
    let mut depth = 0_usize;
    let is_outside = |byte: &u8| {
        let was_outside = depth == 0 && *byte != b')';
        depth = (depth + usize::from(*byte == b')')).saturating_sub(usize::from(*byte == b'('));
        was_outside
    };
    let head =
        before[..before.iter().rposition(is_outside).map_or(0, |it| it + 1)].trim_ascii_end();
    let last = head.rsplit(is_apart).next().unwrap_or_default();
    let next = after.split(is_apart).find(|word| !word.is_empty()).unwrap_or_default();
    let ahead = head[..head.len() - last.len()].iter().rfind(|byte| !b" \t\"'".contains(byte));
    let starts_statement = ahead.is_none_or(|byte| b"\n\r;{}".contains(byte));
    let is_capitals = |word: &[u8]| !word.iter().any(u8::is_ascii_lowercase);
    let is_undeclared = |word| str::from_utf8(word).is_ok_and(|it| undeclared.contains(it));
    is_undeclared(last) && (starts_statement || is_capitals(last))
        || is_undeclared(next) && is_capitals(next)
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
        let change =
            |start, end, text: &str| Change { edits: vec![(start, end, text.into())], line: 1 };
        let mut draft = Draft::new(b"abcd\r\n".into());
        draft.apply(&[change(0, 2, "x\n"), change(1, 3, "y"), change(4, 4, ";")].into());
        assert_eq!((&draft.text()[..], draft.current.applied), (&b"x\r\ncd;\r\n"[..], 2));
    }
}
