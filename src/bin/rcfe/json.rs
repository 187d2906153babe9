//! `--message-format=json`: an object a line.

use rcfe::{Diagnostic, Edit, Label, Place, Severity};
use serde_json::{Value, json};

pub fn line(diagnostic: &Diagnostic) -> Value {
    let at = diagnostic.place.as_ref();
    json!({
        "severity": severity(diagnostic),
        "message": diagnostic.message,
        "code": diagnostic.code(),
        "warning": diagnostic.warning,
        "file": at.map(|place| &place.file),
        "line": at.map(|place| place.line),
        "column": at.map(|place| place.column),
        "labels": Value::from_iter(diagnostic.labels.iter().map(label)),
        "included_from": Value::from_iter(diagnostic.included_from.iter().map(inclusion)),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
        "edits": Value::from_iter(diagnostic.edits.iter().map(edit)),
        "profiles": diagnostic.profiles,
        "variants": diagnostic.variants,
        "edits_are_safe": diagnostic.has_safe_edits(),
        "rendered": diagnostic.to_string(),
    })
}

pub fn severity(diagnostic: &Diagnostic) -> &'static str {
    if diagnostic.severity == Severity::Error { "error" } else { "warning" }
}

fn label(Label { start, end, message, is_primary, .. }: &Label) -> Value {
    json!({
        "file": start.file,
        "start": point(start),
        "end": point(end),
        "message": message,
        "primary": is_primary,
    })
}

fn edit(Edit { start, end, replacement, .. }: &Edit) -> Value {
    json!({"file": start.file, "start": point(start), "end": point(end), "replacement": replacement})
}

fn inclusion(place: &Place) -> Value {
    json!({"file": place.file, "line": place.line})
}

fn point(place: &Place) -> Value {
    json!({"line": place.line, "column": place.column, "offset": place.offset})
}
