//! `cargo xtask order`: lists the functions that the benchmarks run, for `build.rs` to have them
//! linked side by side.

use std::collections::{BTreeSet, HashSet};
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
    let (mut list, mut listed) = (String::new(), HashSet::new());
    // The smallest unit comes first, so that what it needs lies closest together.
    for benchmark in BENCHMARKS {
        packages::unpack(benchmark.package, &root)?;
        let mut names = BTreeSet::new();
        for jobs in ["--jobs=2", "--jobs=1"] {
            let mut command = process::Command::new("valgrind");
            command.args(["-q", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]);
            command.arg(format!("--callgrind-out-file={}", profile.display()));
            command.arg(&rcfe).args(["check", jobs]).args(benchmark.flags.split_whitespace());
            tools::run(command.arg(benchmark.file).current_dir(&root))?;
            names.extend(fs::read_to_string(&profile)?.lines().filter_map(function));
        }
        list.extend(names.into_iter().filter(|it| listed.insert(it.clone())).map(|it| it + "\n"));
    }
    Ok(fs::write(LIST, list)?)
}

/// The Rust function that a line of the profile names, without the hash that each build changes.
fn function(line: &str) -> Option<String> {
    let name = line.strip_prefix("fn=")?.split('\'').next()?;
    match name.get(..3)? {
        "_ZN" => Some(name[..name.rfind("17h")? + 3].into()),
        "_RN" | "_RI" => Some(name.split('.').next()?.into()),
        _ => None,
    }
}
