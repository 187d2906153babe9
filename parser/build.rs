//! Generates the parse tables, and hands them to `src/automaton` instead of LALRPOP's own loop.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "src/grammar.lalrpop";
const STOCK_DRIVER: &str = "__state_machine::Parser::drive(";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let directory = PathBuf::from(env::var("OUT_DIR")?);
    lalrpop::Configuration::new()
        .set_in_dir("src")
        .set_out_dir(&directory)
        .emit_whitespace(false)
        .process()?;

    // The tables implement the public `ParserDefinition` trait, but no option chooses who runs them.
    let generated = fs::read_to_string(directory.join("grammar.rs"))?;
    let (before, after) =
        generated.split_once(STOCK_DRIVER).ok_or("LALRPOP's output has no call of its driver")?;
    // The automaton's loop is the only caller of the reductions, and runs faster with them inside.
    let mut tables = format!("{before}crate::automaton::run(cx, {after}");
    for function in ["fn reduce(", "fn __reduce<"] {
        tables = tables.replacen(function, &format!("#[inline(always)] {function}"), 1);
    }
    fs::write(directory.join("tables.rs"), tables)?;
    Ok(())
}
