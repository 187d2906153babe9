//! Renaming across units, in three steps.
//!
//! 1. [`Survey`]: each unit lists where the old name is written and what it means there.
//! 2. [`plan`]: those lists give the edits, or a reason to refuse.
//! 3. [`confirm`]: each changed unit is read again, and must have the same tokens but for the name,
//!    with every name meaning what it did. So no rule of scope or of macros is repeated here.

mod confirm;
mod survey;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

pub use confirm::confirm;
pub use survey::Survey;

use crate::identity::Anchor;
use crate::{EntityKind, Extent, Identity, Index, Origin, Role};

/// Bytes of a file, apart from any unit. It displays as `path:line`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Site {
    /// The file's real path.
    pub path: PathBuf,
    /// The line, from 1.
    pub line: u32,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Site {
    fn new(index: Index<'_, '_>, Extent { file, start, end }: Extent) -> Self {
        let (line, file) = (index.line(file, start), index.file(file));
        Self { path: file.path.clone().unwrap_or_else(|| file.name.into()), line, start, end }
    }

    /// The offsets, for slicing the file's text.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.path.display(), self.line)
    }
}

/// The changes that rename an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Renaming {
    /// The names to replace, by file and offset.
    pub edits: Vec<Site>,
    /// The old name in groups that every unit skips. Other flags may need it changed there.
    pub skipped: Vec<Site>,
    /// The old name where it means nothing to any unit, as in a macro that is never used.
    pub unresolved: Vec<Site>,
    /// Whether the entity is a kernel, which the host asks for by name.
    pub is_kernel: bool,
    old_name: String,
    new_name: String,
}

impl Renaming {
    /// The text of the file at a real path, with its edits made. `None` if the old name isn't
    /// where they are, as in a file that has changed.
    pub fn apply(&self, path: &Path, text: &[u8]) -> Option<Vec<u8>> {
        let (mut result, mut copied) = (Vec::with_capacity(text.len()), 0);
        for edit in self.edits.iter().filter(|edit| edit.path == path) {
            text.get(edit.range()).filter(|&it| it == self.old_name.as_bytes())?;
            result.extend_from_slice(text.get(copied..edit.start as usize)?);
            result.extend_from_slice(self.new_name.as_bytes());
            copied = edit.end as usize;
        }
        result.extend_from_slice(text.get(copied..)?);
        Some(result)
    }
}

/// Why an entity can't be renamed safely. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RenameError(String);

impl RenameError {
    #[doc(hidden)]
    pub fn new(reason: String) -> Self {
        Self(reason)
    }
}

impl fmt::Display for RenameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for RenameError {}

fn refuse<T>(reason: String) -> Result<T, RenameError> {
    Err(RenameError(reason))
}

pub fn plan(target: &Identity, new_name: &str, units: &[Survey]) -> Result<Renaming, RenameError> {
    let name = target.name();
    let targets = close_over(target, units);
    let is_target = |it: &&survey::Named| targets.contains(&it.identity);
    let all = || units.iter().flat_map(|unit| &unit.named);
    let edits: BTreeSet<_> = all().filter(is_target).map(|it| &it.site).collect();
    let involved = || units.iter().filter(|unit| unit.named.iter().any(|it| is_target(&it)));

    if !all().filter(is_target).any(|it| it.role != Role::Use) {
        return refuse(format!("`{name}` is built in, or is declared nowhere"));
    }
    for it in all().filter(|it| edits.contains(&it.site)) {
        let site = &it.site;
        match (is_target(&it), it.origin) {
            (true, Origin::Pasted) => refuse(format!("`##` makes the name `{name}` at {site}")),
            (true, _) if !it.is_editable => {
                refuse(format!("`{name}` is written at {site}, which is not a file of the project"))
            }
            (false, _) => refuse(format!("the `{name}` at {site} also stands for something else")),
            (true, _) => Ok(()),
        }?;
    }
    if let Anchor::External(_) = target.anchor {
        if name == "main" {
            return refuse("a program starts at `main`, so it must keep that name".into());
        }
        if !all().filter(is_target).any(|it| it.role == Role::Definition) {
            return refuse(format!("`{name}` is defined in no file that the project lists"));
        }
        if let Some(site) = units.iter().find_map(|unit| unit.external_with_new_name.as_ref()) {
            return refuse(format!("the linker already knows a `{new_name}`, from {site}"));
        }
    }
    if let Some(reason) = involved().find_map(|unit| unit.obstacle.clone()) {
        return refuse(reason);
    }

    let resolved: FxHashSet<_> = all().map(|it| &it.site).collect();
    let left = |list: fn(&Survey) -> &Vec<Site>| -> BTreeSet<_> {
        involved().flat_map(list).filter(|site| !resolved.contains(site)).cloned().collect()
    };
    let (skipped, unresolved) = (left(|unit| &unit.skipped), left(|unit| &unit.unresolved));
    for unit in involved().filter(|unit| unit.has_errors) {
        if let Some(site) = unit.unresolved.iter().find(|site| unresolved.contains(site)) {
            return refuse(format!(
                "errors hide what the `{name}` at {site} means; mend them first"
            ));
        }
    }
    Ok(Renaming {
        edits: edits.into_iter().cloned().collect(),
        skipped: skipped.difference(&unresolved).cloned().collect(),
        unresolved: unresolved.into_iter().collect(),
        is_kernel: all().filter(is_target).any(|it| it.is_kernel),
        old_name: name.into(),
        new_name: new_name.into(),
    })
}

/// The entities that must change their name along with `target`.
fn close_over<'s>(target: &'s Identity, units: &'s [Survey]) -> FxHashSet<&'s Identity> {
    let mut targets = FxHashSet::from_iter([target]);
    loop {
        let count = targets.len();
        let all = units.iter().flat_map(|unit| &unit.named);
        let edits: FxHashSet<_> =
            all.filter(|it| targets.contains(&it.identity)).map(|it| &it.site).collect();
        for unit in units {
            let own = unit.named.iter().filter(|it| targets.contains(&it.identity));
            let own: FxHashSet<_> = own.map(|it| &it.site).collect();
            let joins = |it: &&survey::Named| {
                // `#ifdef`, `#undef` and a second `#define` go by the name alone.
                let is_same_macro = target.kind == EntityKind::Macro && !own.is_empty();
                // One text may declare several entities, or mean another under other flags.
                let shares_text = edits.contains(&it.site)
                    && it.origin != Origin::Pasted
                    && (it.role != Role::Use || !own.contains(&it.site));
                it.identity.kind == target.kind && (is_same_macro || shares_text)
            };
            targets.extend(unit.named.iter().filter(joins).map(|it| &it.identity));
        }
        if targets.len() == count {
            return targets;
        }
    }
}
