//! `--message-format=sarif`: one SARIF 2.1.0 log for the run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rcfe::{Diagnostic, Edit, Place};
use serde_json::{Value, json};

use crate::json::severity;

/// The rule of the errors that no warning name controls.
const ERROR_RULE: &str = "error";

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

#[derive(Default)]
pub struct Log {
    rules: BTreeSet<&'static str>,
    results: Vec<Value>,
    failures: Vec<Value>,
}

impl Log {
    pub fn add(&mut self, diagnostic: &Diagnostic) {
        let rule = diagnostic.warning.unwrap_or(ERROR_RULE);
        self.rules.insert(rule);
        let (primary, others): (Vec<_>, Vec<_>) =
            diagnostic.labels.iter().partition(|label| label.is_primary);
        let primary =
            primary.iter().map(|label| location(&label.start, &label.end, &label.message));
        let others = others.iter().map(|label| location(&label.start, &label.end, &label.message));
        let includes = diagnostic.included_from.iter().map(|at| location(at, at, "included here"));
        let related = others.chain(includes).enumerate().map(|(id, mut location)| {
            location["id"] = id.into();
            location
        });
        let mut paragraphs = vec![diagnostic.message.clone()];
        paragraphs.extend(diagnostic.notes.iter().map(|note| format!("note: {note}")));
        paragraphs.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
        if !diagnostic.profiles.is_empty() {
            paragraphs.push(format!("profiles: {}", diagnostic.profiles.join(", ")));
        }
        let mut result = json!({
            "ruleId": rule,
            "level": severity(diagnostic),
            "message": message(&paragraphs.join("\n")),
            "locations": Value::from_iter(primary),
            "relatedLocations": Value::from_iter(related),
        });
        if !diagnostic.profiles.is_empty() {
            result["properties"] = json!({"profiles": diagnostic.profiles});
        }
        if !diagnostic.edits.is_empty() {
            result["fixes"] = json!([{
                "description": message(diagnostic.help.as_ref().unwrap_or(&diagnostic.message)),
                "artifactChanges": changes(&diagnostic.edits),
            }]);
        }
        self.results.push(result);
    }

    pub fn add_failure(&mut self, text: &str) {
        self.failures.push(json!({"level": "error", "message": message(text)}));
    }

    pub fn into_document(self) -> Value {
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {
                    "name": "rcfe",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": Value::from_iter(self.rules.iter().map(|id| json!({"id": id}))),
                }},
                "invocations": [{
                    "executionSuccessful": self.failures.is_empty(),
                    "toolExecutionNotifications": self.failures,
                }],
                "columnKind": "utf16CodeUnits",
                "results": self.results,
            }],
        })
    }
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

fn artifact(file: &str) -> Value {
    let slashed = file.replace(path::MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(slashed.trim_start_matches('/'), ESCAPED_IN_PATHS);
    let scheme = if Path::new(file).is_absolute() { "file:///" } else { "" };
    json!({"uri": format!("{scheme}{path}")})
}
