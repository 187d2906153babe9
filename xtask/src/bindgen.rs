//! `cargo xtask bench-bindings`: times `rcfe bindings` beside bindgen.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Arg, ArgMatches};

use crate::{packages, tools};

const ROUNDS: usize = 11;
const FLAGS: [&str; 2] = ["-Iusr/include", "-Iusr/include/x86_64-linux-gnu"];

/// Each with its package.
const HEADERS: [(&str, &str); 2] = [
    ("libvulkan-dev", "usr/include/vulkan/vulkan_core.h"),
    ("libpython3.11-dev", "usr/include/python3.11/Python.h"),
];

pub fn command() -> clap::Command {
    let bindgen = Arg::new("bindgen").long("bindgen").default_value("bindgen");
    tools::task("bench-bindings", "Time `rcfe bindings` beside bindgen with its formatter off")
        .arg(bindgen.help("The bindgen to compare with"))
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let (rcfe, root) = (tools::rcfe(matches.get_one("rcfe"))?, tools::root(matches)?);
    let bindgen = matches.get_one::<String>("bindgen").expect("it has a default");
    println!("| header | bindgen, ms | rcfe, ms | times faster |\n| --- | ---: | ---: | ---: |");
    for (package, header) in HEADERS {
        packages::unpack(package, &root)?;
        // The programs take turns, so that a noisy moment hits them alike.
        let round = |_| {
            let theirs =
                time(Command::new(bindgen).args(["--formatter=none", header, "--"]), &root)?;
            let ours = time(Command::new(&rcfe).args(["bindings", header]), &root)?;
            Ok([theirs, ours, theirs / ours])
        };
        let rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
        let [theirs, ours, ratio] =
            std::array::from_fn(|column| tools::median(rounds.iter().map(|round| round[column])));
        let name = header.rsplit('/').next().unwrap_or(header);
        println!("| `{name}` | {theirs:.0} | {ours:.1} | {ratio:.1} |");
    }
    Ok(())
}

/// The wall time of a whole process, in milliseconds.
fn time(command: &mut Command, root: &Path) -> Result<f64> {
    let start = Instant::now();
    let output = tools::output(command.args(FLAGS).current_dir(root))?;
    let milliseconds = 1000.0 * start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(milliseconds)
}
