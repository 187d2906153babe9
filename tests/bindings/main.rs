//! Reflection and bindings. What is written as Rust must pass `rustc`.

mod headers;
mod reflection;
mod source;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Compiles `text` as the crate `bindings`, and returns its folder and the messages.
fn rustc(text: &str, flags: &[&str]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bindings.rs"), text).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.current_dir(&folder).args(["--edition=2024", "bindings.rs"]).args(flags);
    (folder, String::from_utf8(rustc.output().unwrap().stderr).unwrap())
}
