//! The parser on damaged and deeply chained source.

use std::fs;
use std::path::Path;

use rcfe::{Options, Report, Severity};

fn check(source: &str, flags: &[&str]) -> Report {
    rcfe::check_source("test.c", source, &Options::from_args(flags).expect("valid flags"))
}

fn errors(report: &Report) -> Vec<String> {
    let errors = report.diagnostics().iter().filter(|it| it.severity == Severity::Error);
    errors.map(|error| error.message.clone()).collect()
}

#[test]
fn a_slip_is_named_once_in_plain_words() {
    for (statement, message) in [
        ("int a = n\nreturn a;", "expected `;` after this declaration"),
        ("n++\nn--;", "expected `;` after this statement"),
        ("n = f(f(n);", "expected `)` before `;`"),
        ("n = (n + 1)) * 2;", "this `)` closes nothing"),
        ("if n > 0) n = 0;", "expected `(` before `n`"),
        ("n = n ? 1 2;", "expected `:` before `2`"),
        ("n = * ;", "expected an expression before `;`"),
        ("int while = 1;", "`while` is a keyword, so it can't be used as a name"),
        ("vector *v = 0;", "unknown type name `vector`"),
    ] {
        let source = format!("int f(int n) {{\n{statement}\nreturn n;\n}}\n");
        assert_eq!(errors(&check(&source, &[])), [message], "{statement}");
    }
}

#[test]
fn postfix_chains_add_up_across_parentheses() {
    let chain = "->next".repeat(40);
    let source = |layers: usize| {
        let value = format!("{}n{}", "(".repeat(layers), format!("{chain})").repeat(layers));
        format!("struct node {{ struct node *next; }} *f(struct node *n) {{ return {value}; }}")
    };
    assert!(!check(&source(50), &[]).has_errors());
    let refused = errors(&check(&source(52), &[]));
    assert!(matches!(&refused[..], [only] if only.contains("nesting limit")), "{refused:?}");
}

/// Whatever the edit, the check ends and says what it expected; a lost brace never goes unnoticed.
#[test]
fn edited_files_always_get_a_verdict() {
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };

    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    for name in ["syntax/typedef_scopes.c", "syntax/gnu.c", "syntax/c23.c", "openmp/valid.c"] {
        let text = fs::read_to_string(corpus.join(name)).expect("a readable file");
        let flags = text.lines().next().and_then(|line| line.strip_prefix("// args:"));
        let flags: Vec<_> = flags.expect("a line of flags").split_whitespace().collect();
        let code: Vec<_> = text.lines().filter_map(|line| line.split("//").next()).collect();
        let code = code.join("\n");
        let pieces: Vec<_> = code.split_inclusive(|it: char| " ()[]{};,".contains(it)).collect();
        let braces: Vec<_> = code.match_indices('}').map(|(index, _)| index).collect();
        for _ in 0..50 {
            let mut edited = pieces.clone();
            for _ in 0..=below(6) {
                let (index, other) = (below(edited.len()), pieces[below(pieces.len())]);
                match below(3) {
                    0 => _ = edited.remove(index),
                    1 => edited.insert(index, other),
                    _ => edited[index] = other,
                }
            }
            let messages = errors(&check(&edited.concat(), &flags));
            assert!(!messages.iter().any(|it| it.starts_with("expected ``")), "{messages:?}");
        }
        for index in braces {
            let edited = format!("{} {}", &code[..index], &code[index + 1..]);
            assert!(check(&edited, &flags).has_errors(), "{name} without the brace at {index}");
        }
    }
}
