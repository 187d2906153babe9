//! The programs that tasks run.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{env, io};

use anyhow::{Context, Result, ensure};

pub fn target_directory() -> io::Result<PathBuf> {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target");
    path::absolute(env::var_os("CARGO_TARGET_DIR").map_or_else(default, PathBuf::from))
}

/// The given binary, or else a fresh release build.
pub fn rcfe(given: Option<&PathBuf>) -> Result<PathBuf> {
    if let Some(binary) = given {
        return Ok(path::absolute(binary)?);
    }
    run(Command::new(env!("CARGO")).args(["build", "--release", "--package", "rcfe"]))?;
    Ok(target_directory()?.join("release/rcfe"))
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{command:?} failed with {status}");
    Ok(())
}

/// Runs a command whose failure is a result like any other.
pub fn output(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| cannot_start(command))
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start `{}`; is it installed?", command.get_program().display())
}
