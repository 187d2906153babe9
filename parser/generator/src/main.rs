//! `cargo run -p rcfe-grammar`: runs LALRPOP on `grammar.lalrpop`, and writes its tables and actions
//! to `tables.rs` in the form that the parser's loop runs.
//!
//! The result is kept in the repository, because building and running LALRPOP would otherwise be the
//! largest part of every user's first build.

mod read;
mod write;

use std::error::Error;
use std::fs;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src");

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn generate() -> Result<String> {
    let scratch = tempfile::tempdir()?;
    lalrpop::Configuration::new()
        .set_in_dir(SOURCES)
        .set_out_dir(scratch.path())
        .emit_whitespace(false)
        .process()?;
    let output = fs::read_to_string(scratch.path().join("grammar.rs"))?;
    let parser = read::parser(&output).ok_or("LALRPOP's output has an unknown form")?;
    Ok(parser.to_string())
}

fn main() -> Result<()> {
    Ok(fs::write(format!("{SOURCES}/tables.rs"), generate()?)?)
}

#[test]
fn the_tables_are_those_of_the_grammar() -> Result<()> {
    let kept = fs::read_to_string(format!("{SOURCES}/tables.rs"))?;
    assert!(kept.lines().eq(generate()?.lines()), "run `cargo run -p rcfe-grammar`");
    Ok(())
}
