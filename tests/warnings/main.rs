//! The warnings' rows, and what is made from them: `rcfe explain`, the docs' list and the gates.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use rcfe::{Options, Severity, Warning, WarningDefault};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Adds the name in each `Level("name")` of the `messages!` tables under `path`.
fn collect_message_names(path: &Path, names: &mut BTreeSet<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            collect_message_names(&entry.unwrap().path(), names);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let source = fs::read_to_string(path).unwrap();
        for level in ["DefaultError", "Warning", "Notice", "Extension", "Pedantic", "Off"] {
            let opening = format!(": {level}(\"");
            let rests = source.split(&opening).skip(1);
            names.extend(rests.map(|rest| rest.split('"').next().unwrap().to_owned()));
        }
    }
}

#[test]
fn messages_and_rows_have_the_same_names() {
    let mut in_messages = BTreeSet::new();
    collect_message_names(&Path::new(ROOT).join("src"), &mut in_messages);
    for entry in fs::read_dir(ROOT).unwrap() {
        collect_message_names(&entry.unwrap().path().join("src"), &mut in_messages);
    }
    let in_rows: BTreeSet<_> = Warning::all().map(|warning| warning.name().to_owned()).collect();
    assert_eq!(in_rows.len(), Warning::all().count(), "a name has two rows");
    let odd: Vec<_> = in_messages.symmetric_difference(&in_rows).collect();
    assert!(odd.is_empty(), "these lack a row or a message: {odd:?}");
}

/// The gravest severity with which a warning's example draws it under further `flags`.
fn drawn(warning: &Warning, flags: &[&str]) -> Option<Severity> {
    let own = warning.example_flags().map(str::to_owned);
    let options = Options::from_args(own.chain(flags.iter().map(|&flag| flag.to_owned()))).unwrap();
    let source: Vec<u8> = match warning.explanation().contains("Latin-1") {
        true => warning.example().chars().map(|it| u8::try_from(it).unwrap()).collect(),
        false => warning.example().into(),
    };
    // An example that needs a header includes itself.
    let report =
        rcfe::check_source("example.c", &source, &options.header("example.c", source.clone()));
    let is_own = |it: &&rcfe::Diagnostic| it.warning == Some(warning.name());
    report.diagnostics().iter().filter(is_own).map(|it| it.severity).max()
}

#[test]
fn each_example_draws_its_warning_as_its_row_says() {
    let is_wrong = |warning: &&Warning| {
        let name = warning.name();
        let by_default = match warning.default() {
            WarningDefault::Error => Some(Severity::Error),
            WarningDefault::On => Some(Severity::Warning),
            _ => None,
        };
        let on = warning.on_with();
        drawn(warning, &[]) != by_default
            || on.starts_with('-') && drawn(warning, &[&on]).is_none()
            || drawn(warning, &[&format!("-Werror={name}")]) != Some(Severity::Error)
            || drawn(warning, &["-Weverything", &format!("-Wno-{name}")]).is_some()
    };
    let wrong: Vec<_> = Warning::all().filter(is_wrong).map(Warning::name).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn each_warning_has_a_case_in_the_corpus() {
    let entries = walkdir::WalkDir::new(Path::new(ROOT).join("corpus")).into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let pinned: String = paths
        .filter(|path| path.extension().is_some_and(|it| it == "expected"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let names = Warning::all().map(Warning::name);
    let untested: Vec<_> = names.filter(|name| !pinned.contains(&format!("[-W{name}]"))).collect();
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn the_docs_list_every_row() {
    let mut list =
        "# List of warnings\n\n`rcfe explain NAME` adds a warning's groups and an example. \
        [Warnings](warnings.md) says how to switch them.\n\n\
        <!-- Made from base/src/diagnostics/catalog/ by `BLESS=1 cargo test --test warnings`. -->\n"
            .to_owned();
    let mut topic = "";
    for warning in Warning::all() {
        if warning.topic() != topic {
            topic = warning.topic();
            writeln!(list, "\n## {topic}\n\n| name | on with | finds |\n| --- | --- | --- |")
                .unwrap();
        }
        let explanation = warning.explanation().replace('|', "\\|");
        writeln!(list, "| `{}` | {} | {explanation} |", warning.name(), warning.on_with()).unwrap();
    }
    let path = Path::new(ROOT).join("docs/warning-list.md");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, &list).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == list, "run `BLESS=1 cargo test --test warnings`");
}

fn run(arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rcfe"));
    let Output { status, stdout, stderr } =
        command.current_dir(ROOT).args(arguments).output().unwrap();
    (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[test]
fn explain_knows_warnings_and_groups() {
    let (status, list) = run(&["explain"]);
    assert_eq!(status, Some(0));
    assert!(Warning::all().all(|warning| list.contains(warning.name())));
    let (_, page) = run(&["explain", "-Wunused-label"]);
    assert!(page.contains("On with: -Wall") && page.contains("done: return;"), "{page}");
    let (_, group) = run(&["explain", "extra"]);
    assert!(group.contains("sign-compare") && !group.contains("unused-label"), "{group}");
    let (status, refusal) = run(&["explain", "unused-lable"]);
    assert!(status == Some(2) && refusal.contains("did you mean `unused-label`?"), "{refusal}");
}

#[test]
fn a_gate_that_cannot_fire_is_bad_usage() {
    let check = |flags: &[&str]| run(&[&["check", "corpus/blur.cl"], flags].concat());
    for (gate, says) in [
        ("-Werror=divergent-barier", "did you mean `-Wdivergent-barrier`?"),
        ("-Werror=padded", "rcfe doesn't check clang's `-Wpadded`"),
    ] {
        let (status, text) = check(&[gate]);
        assert!(status == Some(2) && text.contains(says), "{gate}: {text}");
    }
    for (flag, says) in [("-Wshadwo", "did you mean `-Wshadow`?"), ("-Wpadded", "doesn't check")] {
        let (status, text) = check(&["-Werror", flag]);
        assert!(status == Some(0) && text.contains(says), "{flag}: {text}");
    }
    let silent = ["-Wno-shadwo", "-Wno-error=padded", "-Werror=portability", "-Werror=type-limits"];
    let (status, text) = check(&silent);
    assert!(status == Some(0) && !text.contains("-W"), "{text}");
}

#[test]
fn a_promoted_warning_hides_no_other() {
    let source = "int f(int n) { int a[n]; int unused; return sizeof a; }";
    let options = Options::from_args(["-Werror", "-Wvla", "-Wall"]).unwrap();
    let report = rcfe::check_source("promoted.c", source, &options);
    let names: Vec<_> = report.diagnostics().iter().map(|it| it.warning).collect();
    assert_eq!(names, [Some("vla"), Some("unused-variable")]);
}

#[test]
fn the_docs_count_what_is_lacking() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/warnings.md")).unwrap();
    let (_, section) = page.split_once("## What rcfe lacks").unwrap();
    let table = section.lines().filter(|line| line.starts_with('|'));
    let names: Vec<_> = table.flat_map(|line| line.split('`').skip(1).step_by(2)).collect();
    assert!(section.contains(&format!("these {} warnings", names.len())));
    let present: Vec<_> = names.iter().filter(|name| Warning::named(name).is_some()).collect();
    assert!(present.is_empty(), "rcfe has {present:?}");
}
