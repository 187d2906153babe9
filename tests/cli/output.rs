//! What a run prints, for people and for programs.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{BROKEN, Folder, RCFE};

#[test]
fn a_diagnostic_in_a_shared_header_comes_once() {
    let folder = Folder::with(&[
        ("h.h", BROKEN),
        ("a.c", "#include \"h.h\""),
        ("b/b.c", "#include \"../h.h\""),
    ]);
    let (status, lines) = folder.check(".");
    assert_eq!(
        (status, lines.len(), &*lines[1]),
        (1, 2, "checked 2 files: 1 error in 2 files, 0 warnings")
    );
}

#[test]
fn only_the_form_for_people_folds_a_long_run_of_one_warning() {
    let unused: String = (0..30).map(|n| format!("int idle{n};\n")).collect();
    let folder = Folder::with(&[("a.c", &format!("void f(void) {{\n{unused}}}"))]);
    assert_eq!(folder.check("-Wall a.c").1.len(), 30);
    let run = folder.run("check -Wall a.c");
    assert_eq!(run.stderr.matches("warning: ").count(), 5);
    assert!(
        run.stderr.contains("25 more of this warning, up to a.c:31:5 [-Wunused-variable]"),
        "{run:?}"
    );
}

#[cfg(unix)]
#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let folder = Folder::with(&[
        ("d/\x1b[2J.c", "#include \"\x07.h\""),
        ("d/\x07.h", BROKEN),
        ("d/\x1b.py", "f'kernel void {k}'"),
    ]);
    for arguments in [
        "check d",
        "check --portable -x cl d",
        "check \x1b.c",
        "check -\x1b d",
        "check -cl-ext=+\x1b d",
        "check --color=\x1b d",
        "check --message-format=json d",
        "ast d/\x1b[2J.c",
        "preprocess -D( d/\x1b[2J.c",
    ] {
        let run = folder.run(arguments);
        assert!(
            run.status > 0 && !(run.stdout + &run.stderr).contains(['\x1b', '\x07']),
            "{arguments:?}"
        );
    }
}

#[test]
fn preprocess_keeps_its_status_when_the_reader_leaves() {
    let folder = Folder::with(&[("a.c", &("int filler;\n".repeat(30_000) + "#error late\n"))]);
    let mut command = Command::new(RCFE);
    command.arg("preprocess").arg(folder.path("a.c")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
}

#[test]
fn sarif_has_described_rules_and_only_results_with_a_place() {
    let source = "#include \"../h.h\"\nint a(void) { return 1 / 0; }\nint b = c, d = e;";
    let folder = Folder::with(&[("src/a.c", source), ("h.h", BROKEN)]);
    let run = folder.run("check --message-format=sarif -ferror-limit=3 -D1 ./src/a.c");
    let log: Value = run.stdout.parse().unwrap();
    let run = &log["runs"][0];
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    for result in run["results"].as_array().unwrap() {
        let uri = &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
        assert!(uri == "h.h" || uri == "src/a.c", "{result}");
        let rule = rules.iter().find(|rule| rule["id"] == result["ruleId"]).unwrap();
        assert!(
            ["shortDescription", "fullDescription", "help"]
                .iter()
                .all(|key| rule[key]["text"].is_string())
        );
    }
    assert!(
        ["semantic/undeclared", "division-by-zero"]
            .iter()
            .all(|id| rules.iter().any(|it| it["id"] == *id))
    );
    // The bad `-D`, and the error limit.
    assert_eq!(run["invocations"][0]["toolExecutionNotifications"].as_array().unwrap().len(), 2);
}

#[test]
fn sarif_holds_the_warnings_about_flags() {
    let folder = Folder::with(&[("a.c", "int a;")]);
    let run = folder.run("check --message-format=sarif -Wunsued a.c");
    let log: Value = run.stdout.parse().unwrap();
    let invocation = &log["runs"][0]["invocations"][0];
    let notification = &invocation["toolExecutionNotifications"][0];
    assert_eq!(
        (&notification["level"], &invocation["executionSuccessful"]),
        (&"warning".into(), &true.into())
    );
    assert!(notification["message"]["text"].as_str().unwrap().contains("-Wunsued"), "{log}");
}

/// Users filter and baseline by these codes, which are made from the names of the message rows.
#[test]
fn every_released_error_code_still_has_its_row() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let stages = [
        ("preprocessor", &["lexer"][..]),
        ("syntax", &["parser"]),
        ("semantic", &["sema", "lint"]),
        ("input", &["base", "."]),
    ];
    let mut codes = std::collections::BTreeSet::new();
    for (stage, crates) in stages {
        let entries = crates.iter().flat_map(|it| walkdir::WalkDir::new(root.join(it).join("src")));
        for text in entries.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok())
        {
            let rows = text.lines().filter_map(|line| line.trim().split_once(": "));
            let errors =
                rows.filter(|row| matches!(row.1.split(' ').next(), Some("Error" | "Fatal")));
            codes.extend(
                errors.map(|row| format!("{stage}/{}", row.0.to_lowercase().replace('_', "-"))),
            );
        }
    }
    let stored = root.join("tests/stored/error-codes.txt");
    let text = std::fs::read_to_string(&stored).unwrap();
    let lost: Vec<_> = text.lines().filter(|code| !codes.contains(*code)).collect();
    assert_eq!(lost, [""; 0]);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(stored, String::from_iter(codes.into_iter().map(|it| it + "\n"))).unwrap();
    }
}
