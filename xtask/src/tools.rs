//! The programs that tasks run.

use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{env, io};

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, value_parser};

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

/// A task that takes `--rcfe` and `--root`.
pub fn task(name: &'static str, about: &'static str) -> clap::Command {
    let path = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).value_parser(value_parser!(PathBuf))
    };
    clap::Command::new(name)
        .about(about)
        .arg(path("rcfe", "The binary to measure [default: a release build]"))
        .arg(path("root", "Where to unpack the packages [default: target/packages]"))
}

/// The value of `--root`.
pub fn root(matches: &ArgMatches) -> io::Result<PathBuf> {
    let default = || Ok(target_directory()?.join("packages"));
    matches.get_one::<PathBuf>("root").map_or_else(default, path::absolute)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
