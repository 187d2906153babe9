//! Runs the `rcfe` program on a case, and holds the outcome against the case's marks.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::case::Case;
use crate::pin;

/// A line, and `error` or `warning NAME`.
type Finding = (u64, String);

pub fn faults(case: &Case) -> Vec<String> {
    let command = stated(case, "command").next();
    let output = Command::new(env!("CARGO_BIN_EXE_rcfe"))
        .args(shlex::split(command.unwrap_or("check --message-format=json")).unwrap())
        .args(command.is_none().then_some("-ferror-limit=0"))
        .args(&case.flags)
        .arg(case.path.file_name().unwrap())
        .current_dir(case.folder())
        .output()
        .unwrap();
    let result = String::from_utf8_lossy(&output.stdout);
    let mut words = String::from_utf8_lossy(&output.stderr).into_owned();
    let expected = marked(case, "// expect: ");
    let mut faults = Vec::new();

    let implied = i32::from(expected.iter().any(|(_, what)| what == "error"));
    let status = stated(case, "exit").next().map_or(implied, |it| it.parse().unwrap());
    if output.status.code() != Some(status) {
        faults.push(format!("{}, not {status}: {words:.600}", output.status));
    }
    if command.is_some() {
        words += &result;
    } else {
        let mut diagnostics: Vec<Value> =
            result.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        faults.extend(misplaced(case, &expected, &diagnostics));
        let described: String = diagnostics.iter().map(|it| describe(case, it)).collect();
        faults.extend(pin::differences(&case.path.with_added_extension("expected"), &described));
        // The rendering quotes the source, and with it the marks.
        diagnostics.iter_mut().for_each(|diagnostic| diagnostic["rendered"] = Value::Null);
        words += &Value::from(diagnostics).to_string();
    }
    let unsaid = stated(case, "says").filter(|part| !words.contains(part));
    faults.extend(unsaid.map(|part| format!("doesn't say {part}")));
    let said = stated(case, "never").filter(|part| words.contains(part));
    faults.extend(said.map(|part| format!("says {part}")));
    let items: Vec<_> = stated(case, "rust").collect();
    if !items.is_empty() {
        faults.extend(rust_errors(&format!("{result}\n{}", items.join("\n"))));
    }
    faults
}

/// The text of each line that starts with `// key: ` or `# key: `.
fn stated<'c>(case: &'c Case, key: &'c str) -> impl Iterator<Item = &'c str> {
    let comments =
        case.text.lines().filter_map(|it| it.strip_prefix("// ").or(it.strip_prefix("# ")));
    comments.filter_map(move |comment| comment.strip_prefix(key)?.strip_prefix(": "))
}

fn marked(case: &Case, mark: &str) -> BTreeSet<Finding> {
    let mut findings = BTreeSet::new();
    for (number, line) in (1..).zip(case.text.lines()) {
        for expectation in line.split(mark).skip(1) {
            let mut words = expectation.split(|c: char| c.is_whitespace() || c == ',');
            let what = match words.next().unwrap_or_default() {
                "warning" => format!("warning {}", words.next().unwrap_or_default()),
                other => other.into(),
            };
            findings.insert((number, what.trim_end().into()));
        }
    }
    findings
}

fn misplaced(case: &Case, expected: &BTreeSet<Finding>, diagnostics: &[Value]) -> Vec<String> {
    let somewhere: BTreeSet<_> =
        marked(case, "// expect somewhere: ").into_iter().map(|(_, what)| what).collect();
    let mut faults = Vec::new();
    let mut found = BTreeSet::new();
    for diagnostic in diagnostics {
        let finding = finding(diagnostic);
        // One without a line is about the flags; the pinned file holds it.
        if finding.0 != 0 && !expected.contains(&finding) && !somewhere.contains(&finding.1) {
            faults.push(format!("unexpected: {}", headline(case, diagnostic)));
        }
        found.insert(finding);
    }
    let missing = expected.difference(&found);
    faults.extend(missing.map(|(line, what)| format!("missing on line {line}: {what}")));
    let nowhere = somewhere.iter().filter(|what| !found.iter().any(|it| it.1 == **what));
    faults.extend(nowhere.map(|what| format!("missing on every line: {what}")));
    faults
}

fn finding(diagnostic: &Value) -> Finding {
    let what = match (text(&diagnostic["severity"]), diagnostic["warning"].as_str()) {
        ("warning", Some(name)) => format!("warning {name}"),
        ("warning", None) => "warning".into(),
        _ => "error".into(),
    };
    (diagnostic["line"].as_u64().unwrap_or(0), what)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn point(place: &Value) -> String {
    format!("{}:{}", place["line"], place["column"])
}

fn headline(case: &Case, diagnostic: &Value) -> String {
    let place = match diagnostic["file"].as_str() {
        None => String::new(),
        Some(file) if file.ends_with(&*case.path.file_name().unwrap().to_string_lossy()) => {
            format!("{}: ", point(diagnostic))
        }
        Some(file) => format!("{file}:{}: ", point(diagnostic)),
    };
    let name = diagnostic["warning"].as_str().map(|name| format!(" [-W{name}]"));
    let (severity, message) = (text(&diagnostic["severity"]), text(&diagnostic["message"]));
    format!("{place}{severity}: {message}{}", name.unwrap_or_default())
}

/// A diagnostic as the pinned file has it, without the folder that the project lies in.
fn describe(case: &Case, diagnostic: &Value) -> String {
    let each = |key: &str| diagnostic[key].as_array().into_iter().flatten();
    let mut lines = headline(case, diagnostic) + "\n";
    for label in each("labels").filter(|label| !text(&label["message"]).is_empty()) {
        writeln!(lines, "    {}: {}", point(&label["start"]), text(&label["message"])).unwrap();
    }
    for note in each("notes") {
        writeln!(lines, "    note: {}", text(note)).unwrap();
    }
    if let Some(help) = diagnostic["help"].as_str() {
        writeln!(lines, "    help: {help}").unwrap();
    }
    for edit in each("edits") {
        let (start, end) = (point(&edit["start"]), point(&edit["end"]));
        writeln!(lines, "    edit: {start} to {end} becomes {}", edit["replacement"]).unwrap();
    }
    lines.replace(concat!(env!("CARGO_MANIFEST_DIR"), "/"), "")
}

fn rust_errors(source: &str) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lib.rs"), source).unwrap();
    let output = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Awarnings", "lib.rs"])
        .current_dir(folder.path())
        .output()
        .unwrap();
    (!output.status.success()).then(|| format!("{:.2000}", String::from_utf8_lossy(&output.stderr)))
}
