//! Generates the parse tables, and hands them to `src/automaton` instead of LALRPOP's own loop.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "src/grammar.lalrpop";

/// Each text that must occur once in LALRPOP's output, and what it becomes.
const EDITS: [(&str, &str); 3] = [
    // The tables implement the public `ParserDefinition` trait, but no option chooses who runs them.
    ("__state_machine::Parser::drive(", "crate::automaton::run(cx, "),
    // The automaton's loop is the only caller of the reductions, and runs faster with them inside.
    ("fn reduce(", "#[inline(always)] fn reduce("),
    ("fn __reduce<", "#[inline(always)] fn __reduce<"),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let directory = PathBuf::from(env::var("OUT_DIR")?);
    lalrpop::Configuration::new()
        .set_in_dir("src")
        .set_out_dir(&directory)
        .emit_whitespace(false)
        .process()?;

    let mut tables = fs::read_to_string(directory.join("grammar.rs"))?;
    for (old, new) in EDITS {
        match tables.matches(old).count() {
            1 => tables = tables.replacen(old, new, 1),
            count => return Err(format!("LALRPOP's output has `{old}` {count} times").into()),
        }
    }
    fs::write(directory.join("tables.rs"), tables)?;
    Ok(())
}
