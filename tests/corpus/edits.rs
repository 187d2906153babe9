//! Applies the edits that a case's diagnostics offer, and checks the result again.

use std::fs;

use rcfe::{Diagnostic, Options};

use crate::case::Case;

/// Each edit must mend its own diagnostic, and bring no new one to its line.
pub fn faults(case: &Case, options: &Options, before: &[Diagnostic]) -> Vec<String> {
    let name = case.path.to_string_lossy();
    let is_mendable = |it: &&Diagnostic| {
        !it.edits.is_empty() && it.edits.iter().all(|edit| edit.start.file == name)
    };
    let mendable: Vec<_> = before.iter().filter(is_mendable).collect();
    if mendable.is_empty() {
        return Vec::new();
    }
    let mut edits: Vec<_> = mendable.iter().flat_map(|it| &it.edits).collect();
    edits.sort_by_key(|edit| edit.start.offset);
    let mut source = fs::read(&case.path).unwrap();
    for edit in edits.into_iter().rev() {
        source
            .splice(edit.start.offset as usize..edit.end.offset as usize, edit.replacement.bytes());
    }
    let line = |it: &Diagnostic| it.place.as_ref().map(|place| place.line);
    let mut tolerated: Vec<_> =
        before.iter().filter(|it| !is_mendable(it)).map(|it| (line(it), &it.message)).collect();
    let after = rcfe::check_source(&name, source, options);
    let is_new = |it: &&Diagnostic| {
        let known = tolerated.iter().position(|&old| old == (line(it), &it.message));
        known.map(|index| tolerated.swap_remove(index)).is_none()
    };
    let on_edited_line = |it: &&Diagnostic| mendable.iter().any(|old| line(old) == line(it));
    let remaining = after.diagnostics().iter().filter(on_edited_line).filter(is_new);
    remaining.map(|it| format!("after the edits: {}", it.short())).collect()
}
