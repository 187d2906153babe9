//! Runs every case below `corpus/`: a file whose first line is `// args: FLAGS` (or `# args:`).
//!
//! | mark | meaning |
//! | --- | --- |
//! | `// expect: error`, `// expect: warning NAME` | This line gets it, and no unmarked line does. |
//! | `// expect somewhere: warning NAME` | Some line gets it. |
//! | `// command: WORDS` | Runs this in place of `check`; only the marks below are then judged. |
//! | `// exit: N` | The status, where it doesn't follow from `expect`. |
//! | `// says: TEXT`, `// never: TEXT` | The messages, edits or result hold this text, or don't. |
//! | `// rust: ITEM` | The result compiles as Rust with this item after it. |
//!
//! The marks state the intent. Beside the case, `FILE.expected` pins each diagnostic's column and
//! words, and `FILE.tree`, where there is one, pins the tree. `BLESS=1` rewrites both for review, and
//! `CORPUS=text` runs only the cases whose path contains `text`. Every edit that a case's
//! diagnostics offer is applied, and must mend its line.

mod case;
mod command;
mod edits;
mod pin;
mod spans;
mod tree;

use std::{env, panic, thread};

use case::Case;

#[test]
fn every_case_gets_exactly_its_diagnostics() {
    let filter = env::var("CORPUS").unwrap_or_default();
    let mut cases = Case::all();
    cases.retain(|case| case.path.to_string_lossy().contains(&filter));
    assert!(!cases.is_empty(), "no case's path contains `{filter}`");
    let run = |check: fn(&Case) -> Vec<String>| -> Vec<String> {
        let report = |case: &Case| {
            let faults = panic::catch_unwind(|| check(case)).unwrap_or(vec!["panicked".into()]);
            (!faults.is_empty())
                .then(|| format!("{}\n  {}\n", case.path.display(), faults.join("\n  ")))
        };
        cases.iter().filter_map(report).collect()
    };
    let failures = thread::scope(|scope| {
        let commands = scope.spawn(|| run(command::faults));
        [run(tree::faults), commands.join().unwrap()].concat()
    });
    assert!(failures.is_empty(), "\n{}{} failures", failures.concat(), failures.len());
}

#[test]
fn every_pinned_file_has_its_case() {
    for entry in walkdir::WalkDir::new("corpus") {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|it| it == "expected" || it == "tree") {
            assert!(path.with_extension("").exists(), "{} has no case", path.display());
        }
    }
}
