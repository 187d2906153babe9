//! Checks every `.c` and `.cl` file below `corpus/` against the expectations written in it.
//!
//! The first line is `// args: FLAGS`. A line that must get a diagnostic says `// expect: error` or
//! `// expect: warning NAME`, and no other line may get one. `CORPUS=text` runs only the files whose
//! path contains `text`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs, panic};

use rcfe::ast::{Decl, DeclId, Expr, Flow, Location, Type, Visitor};
use rcfe::{Arena, CommandLine, Diagnostic, Severity, Unit};
use walkdir::WalkDir;

/// A line, and `error` or `warning NAME`.
type Finding = (u32, String);

#[test]
fn every_case_gets_exactly_its_diagnostics() {
    let filter = env::var("CORPUS").unwrap_or_default();
    let files = WalkDir::new("corpus").sort_by_file_name().into_iter();
    let cases: Vec<_> = files
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "c" || it == "cl"))
        .filter(|path| path.to_string_lossy().contains(&filter))
        .collect();
    assert!(!cases.is_empty(), "no case's path contains `{filter}`");
    let run = |path: &Path| {
        let faults = panic::catch_unwind(|| faults(path)).unwrap_or("  panicked\n".into());
        (!faults.is_empty()).then(|| format!("{}\n{faults}", path.display()))
    };
    let failures: Vec<_> = cases.iter().filter_map(|path| run(path)).collect();
    let (failed, all) = (failures.len(), cases.len());
    assert!(failures.is_empty(), "\n{}{failed} of {all} cases failed", failures.concat());
}

/// What is wrong with one case, a line each.
fn faults(path: &Path) -> String {
    let bytes = fs::read(path).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let first_line = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    let Some(flags) = first_line.strip_prefix("// args:").and_then(shlex::split) else {
        return "  the first line must be `// args: FLAGS`\n".into();
    };
    let command_line = CommandLine::parse_in(path.parent().unwrap(), flags);
    let options = match command_line.and_then(CommandLine::refuse_unknown_flags) {
        Ok(command_line) => command_line.options.args(["-ferror-limit=0"]).unwrap(),
        Err(error) => return format!("  {error}\n"),
    };
    let arena = Arena::new();
    let unit = rcfe::analyze_file(&arena, path, &options).unwrap();
    let diagnostics = unit.report().diagnostics();
    let (expected, mut faults) = (expectations(&text), String::new());
    for diagnostic in diagnostics.iter().filter(|it| !expected.contains(&finding(it))) {
        writeln!(faults, "  unexpected: {}", diagnostic.short()).unwrap();
    }
    for (line, what) in expected.difference(&diagnostics.iter().map(finding).collect()) {
        writeln!(faults, "  missing on line {line}: {what}").unwrap();
    }
    if !unit.report().has_errors() {
        unit.walk(&mut ErrorTypes { unit: &unit, faults: &mut faults });
    }
    faults
}

/// Finds what went unchecked: in a unit without errors, every node has a real type.
struct ErrorTypes<'u, 'a> {
    unit: &'u Unit<'a>,
    faults: &'u mut String,
}

impl ErrorTypes<'_, '_> {
    fn check(&mut self, ty: Type, node: &str, location: Location) -> Flow {
        if ty.is_error() {
            let line = self.unit.position(location).map_or(0, |position| position.line);
            writeln!(self.faults, "  no error, but a {node} on line {line} has no type").unwrap();
        }
        Flow::Descend
    }
}

impl<'a> Visitor<'a> for ErrorTypes<'_, 'a> {
    fn enter_decl(&mut self, _: DeclId, decl: &Decl<'a>) -> Flow {
        self.check(decl.ty, "declaration", decl.location)
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        self.check(expr.ty, expr.kind.schema_name(), expr.location())
    }
}

fn expectations(text: &str) -> BTreeSet<Finding> {
    let mut expected = BTreeSet::new();
    for (number, line) in (1..).zip(text.lines()) {
        for expectation in line.split("// expect: ").skip(1) {
            let mut words = expectation.split(|c: char| c.is_whitespace() || c == ',');
            let what = match words.next().unwrap_or_default() {
                "warning" => format!("warning {}", words.next().unwrap_or_default()),
                other => other.into(),
            };
            expected.insert((number, what.trim_end().into()));
        }
    }
    expected
}

fn finding(diagnostic: &Diagnostic) -> Finding {
    let what = match (diagnostic.severity, diagnostic.warning) {
        (Severity::Warning, Some(name)) => format!("warning {name}"),
        (Severity::Warning, None) => "warning".into(),
        _ => "error".into(),
    };
    (diagnostic.place.as_ref().map_or(0, |place| place.line), what)
}
