//! `--message-format=sarif`: one SARIF 2.1.0 log for the run.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rcfe::{Diagnostic, Edit, Place, Severity, Unchecked, Warning};
use serde_json::{Value, json};

use crate::json::severity;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Default)]
pub struct Log {
    rules: BTreeMap<String, Value>,
    results: Vec<Value>,
    notifications: Vec<Value>,
    has_failed: bool,
}

impl Log {
    pub fn add(&mut self, diagnostic: &Diagnostic) {
        let mut paragraphs = vec![diagnostic.message.clone()];
        paragraphs.extend(diagnostic.notes.iter().map(|note| format!("note: {note}")));
        paragraphs.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
        let mut properties = json!({});
        for (key, names) in [("profiles", &diagnostic.profiles), ("variants", &diagnostic.variants)]
        {
            if !names.is_empty() {
                paragraphs.push(format!("{key}: {}", names.join("; ")));
                properties[key] = json!(names);
            }
        }
        let (text, level) = (message(&paragraphs.join("\n")), severity(diagnostic));
        let in_files = diagnostic.labels.iter().filter(|label| is_file(&label.start));
        let (primary, others): (Vec<_>, Vec<_>) = in_files.partition(|label| label.is_primary);
        // Readers refuse a result that has no location.
        let Some(primary) = primary.first() else {
            self.has_failed |= diagnostic.severity == Severity::Error;
            return self.notifications.push(json!({"level": level, "message": text}));
        };
        let others = others.iter().map(|label| location(&label.start, &label.end, &label.message));
        let includes = diagnostic.included_from.iter().filter(|place| is_file(place));
        let related = others.chain(includes.map(|at| location(at, at, "included here")));
        let related = related.enumerate().map(|(id, mut location)| {
            location["id"] = id.into();
            location
        });
        let code = diagnostic.code();
        let mut result = json!({
            "ruleId": code,
            "level": level,
            "message": text,
            "locations": [location(&primary.start, &primary.end, &primary.message)],
            "relatedLocations": Value::from_iter(related),
            "properties": properties,
        });
        if !diagnostic.edits.is_empty() && diagnostic.edits.iter().all(|it| is_file(&it.start)) {
            result["fixes"] = json!([{
                "description": message(diagnostic.help.as_ref().unwrap_or(&diagnostic.message)),
                "artifactChanges": changes(&diagnostic.edits),
            }]);
        }
        self.rules.entry(code).or_insert_with_key(|code| rule(code));
        self.results.push(result);
    }

    pub fn add_unchecked(&mut self, Unchecked { place, reason, .. }: &Unchecked) {
        self.notifications.push(json!({
            "level": "note",
            "message": message(&format!("not checked: {reason}")),
            "locations": [location(place, place, "")],
        }));
    }

    pub fn add_warning(&mut self, text: &str) {
        self.notifications.push(json!({"level": "warning", "message": message(text)}));
    }

    pub fn add_failure(&mut self, text: &str) {
        self.has_failed = true;
        self.notifications.push(json!({"level": "error", "message": message(text)}));
    }

    pub fn into_document(self) -> Value {
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {
                    "name": "rcfe",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": Value::from_iter(self.rules.into_values()),
                }},
                "invocations": [{
                    "executionSuccessful": !self.has_failed,
                    "toolExecutionNotifications": self.notifications,
                }],
                "columnKind": "utf16CodeUnits",
                "results": self.results,
            }],
        })
    }
}

fn rule(code: &str) -> Value {
    let (short, full, help) = match Warning::named(code) {
        Some(warning) => {
            let (explanation, example) = (warning.explanation(), warning.example());
            let short = explanation.split_inclusive(". ").next().unwrap_or_default().trim_end();
            let help = format!(
                "{explanation}\n\n{example}\n\n`// rcfe: allow({code})` silences it in one place."
            );
            (short.into(), explanation.into(), help)
        }
        None => {
            let (stage, kind) = code.split_once('/').unwrap_or(("other", code));
            let short = format!("{stage} error: {}", kind.replace('-', " "));
            let full = format!("The code is rejected, for a {short}.");
            (short, full, "No flag turns this error off. Its message names the cause.".into())
        }
    };
    json!({"id": code, "shortDescription": message(&short), "fullDescription": message(&full), "help": message(&help)})
}

/// Text such as `<command line>` is in no file.
fn is_file(place: &Place) -> bool {
    !place.file.starts_with('<') || place.file == "<stdin>"
}

/// Braces would be placeholders (SARIF 3.11.5), and `[text](target)` a link (3.11.6).
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](")})
}

fn location(start: &Place, end: &Place, text: &str) -> Value {
    let mut location = json!({
        "physicalLocation": {"artifactLocation": artifact(&start.file), "region": region(start, end)},
    });
    if !text.is_empty() {
        location["message"] = message(text);
    }
    location
}

fn region(start: &Place, end: &Place) -> Value {
    // `#line 0` is a GNU extension, but SARIF counts from 1.
    json!({
        "startLine": start.line.max(1),
        "startColumn": start.utf16_column,
        "endLine": end.line.max(start.line).max(1),
        "endColumn": end.utf16_column,
    })
}

fn changes(edits: &[Edit]) -> Value {
    let mut by_file = BTreeMap::<&str, Vec<Value>>::new();
    for edit in edits {
        by_file.entry(&edit.start.file).or_default().push(json!({
            "deletedRegion": region(&edit.start, &edit.end),
            "insertedContent": {"text": edit.replacement},
        }));
    }
    let change = |(file, edits)| json!({"artifactLocation": artifact(file), "replacements": edits});
    by_file.into_iter().map(change).collect()
}

/// SARIF 3.10.2 allows no `..`. A file below the current folder is named from there.
fn artifact(file: &str) -> Value {
    let mut path = PathBuf::from(file);
    if path.components().any(|part| part == Component::ParentDir) {
        let real = path.canonicalize().unwrap_or_else(|_| without_parents(&path));
        let here = Path::new(".").canonicalize().unwrap_or_default();
        path = real.strip_prefix(here).unwrap_or(&real).into();
    }
    let path: PathBuf = path.components().filter(|&part| part != Component::CurDir).collect();
    let slashed = path.to_string_lossy().replace(path::MAIN_SEPARATOR, "/");
    let escaped = utf8_percent_encode(slashed.trim_start_matches('/'), ESCAPED_IN_PATHS);
    json!({"uri": format!("{}{escaped}", if path.is_absolute() { "file:///" } else { "" })})
}

/// For a file that only `#line` names.
fn without_parents(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = result.pop(),
            _ => result.push(part),
        }
    }
    result
}
