//! `cargo xtask order`: lists the functions that the benchmarks run, for `build.rs` to have them
//! linked side by side.

use std::collections::BTreeMap;
use std::path::{self, PathBuf};
use std::{fs, process};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};

use super::BENCHMARKS;
use crate::{packages, tools};

const LIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src/bin/rcfe/hot_functions.txt");

pub fn command() -> Command {
    let path = |name| Arg::new(name).long(name).value_parser(value_parser!(PathBuf));
    Command::new("order")
        .about("List the functions that a check runs, with valgrind")
        .arg(path("rcfe").help("The binary to run [default: a release build]"))
        .arg(path("root").help("Where to unpack the packages [default: target/packages]"))
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let target = tools::target_directory()?;
    let root =
        matches.get_one::<PathBuf>("root").map_or(Ok(target.join("packages")), path::absolute)?;
    let (rcfe, profile) = (tools::rcfe(matches.get_one("rcfe"))?, target.join("callgrind.out"));
    // For each function, a bit for each benchmark that runs it. The smallest unit has the highest.
    let mut users = BTreeMap::<String, u32>::new();
    for (bit, benchmark) in BENCHMARKS.iter().rev().enumerate() {
        packages::unpack(benchmark.package, &root)?;
        for jobs in ["--jobs=2", "--jobs=1"] {
            let mut command = process::Command::new("valgrind");
            command.args(["-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]);
            command.arg(format!("--callgrind-out-file={}", profile.display()));
            command.arg(&rcfe).args(["check", jobs]).args(benchmark.flags.split_whitespace());
            tools::run(command.arg(benchmark.file).current_dir(&root))?;
            for name in fs::read_to_string(&profile)?.lines().filter_map(function) {
                *users.entry(name.into()).or_default() |= 1 << bit;
            }
        }
    }
    let mut names = Vec::from_iter(users);
    names.sort_by_key(|&(_, users)| gray_rank(users));
    Ok(fs::write(LIST, names.into_iter().map(|(name, _)| name + "\n").collect::<String>())?)
}

/// The place of a set of bits in the Gray code, in which the sets with any one bit form few runs.
fn gray_rank(bits: u32) -> u32 {
    (0..u32::BITS).fold(0, |rank, shift| rank ^ bits >> shift)
}

/// The Rust function that a line of the profile names.
fn function(line: &str) -> Option<&str> {
    let name = line.strip_prefix("fn=")?.split('\'').next()?;
    match name.get(..3)? {
        "_ZN" => name.get(..name.rfind("17h")? + 20),
        "_RN" | "_RI" => name.split('.').next(),
        _ => None,
    }
}
