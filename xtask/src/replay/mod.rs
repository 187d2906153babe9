//! `cargo xtask replay`: holds rcfe's hazards against Oclgrind, which runs kernels for real.
//!
//! Each witness is replayed in the launch that it names. A kernel that rcfe passes is run in the
//! launch that it is written for.

mod kernel;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use clap::{Arg, ArgMatches, value_parser};
use rayon::prelude::*;
use serde::Deserialize;

use crate::tools;

pub fn command() -> clap::Command {
    let number = |name: &'static str, default: &'static str| {
        Arg::new(name).long(name).value_parser(value_parser!(u64)).default_value(default)
    };
    clap::Command::new("replay")
        .about("Replay the witnesses of seeded kernels under Oclgrind")
        .arg(number("seed", "1").help("The first kernel's seed"))
        .arg(number("count", "500").help("How many kernels to make"))
        .arg(
            Arg::new("rcfe")
                .long("rcfe")
                .value_parser(value_parser!(PathBuf))
                .help("The binary to use"),
        )
}

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    warning: Option<String>,
    notes: Vec<String>,
    labels: Vec<Label>,
}

#[derive(Deserialize)]
struct Label {
    start: Position,
    message: String,
}

#[derive(Deserialize)]
struct Position {
    line: u32,
}

struct Launch {
    local_size: [u64; 3],
    group_count: [u64; 3],
    rounds: i64,
}

/// One report of Oclgrind's.
struct Fault {
    heading: String,
    lines: Vec<u32>,
}

#[derive(Default)]
struct Tally {
    confirmed: usize,
    clean: usize,
    /// Witnesses that Oclgrind doesn't confirm.
    unconfirmed: Vec<String>,
    /// Faults of kernels that rcfe passes.
    missed: Vec<String>,
    /// Those of them that have another launch, in which rcfe found them clean.
    missed_unsized: usize,
}

/// Passes if the two tools never disagree about a launch.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    let rcfe = tools::rcfe(matches.get_one("rcfe"))?;
    let [seed, count] =
        ["seed", "count"].map(|name| matches.get_one::<u64>(name).copied().unwrap_or(0));
    let folder = tools::target_directory()?.join("replay");
    fs::create_dir_all(&folder)?;
    let judge = |index| judge(&rcfe, &folder, seed.wrapping_add(index));
    let tallies: Vec<_> = (0..count).into_par_iter().map(judge).collect::<Result<_>>()?;
    let sum = |part: fn(&Tally) -> usize| tallies.iter().map(part).sum::<usize>();
    tallies
        .iter()
        .flat_map(|it| it.unconfirmed.iter().chain(&it.missed))
        .for_each(|line| println!("{line}"));
    let (unconfirmed, missed) = (sum(|it| it.unconfirmed.len()), sum(|it| it.missed.len()));
    println!("{count} kernels, in {}", folder.display());
    println!("witnesses: {} confirmed, {unconfirmed} not", sum(|it| it.confirmed));
    println!(
        "kernels that rcfe passes: {} clean, {missed} not, and {} that state no size and are faulty in the one meant",
        sum(|it| it.clean),
        sum(|it| it.missed_unsized)
    );
    Ok(unconfirmed + missed == 0)
}

fn judge(rcfe: &Path, folder: &Path, seed: u64) -> Result<Tally> {
    let (kernel, name, mut tally) =
        (kernel::generate(seed), format!("{seed}.cl"), Tally::default());
    fs::write(folder.join(&name), &kernel.source)?;
    let output = tools::output(
        Command::new(rcfe).args(["check", "--message-format=json", &name]).current_dir(folder),
    )?;
    anyhow::ensure!(output.status.success(), "rcfe rejects {name}");
    let diagnostics: Vec<Diagnostic> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?;
    let witnesses: Vec<_> =
        diagnostics.iter().filter_map(|it| Some((it, launch_of(it)?))).collect();
    for (diagnostic, launch) in &witnesses {
        match simulate(folder, &name, launch)?.iter().any(|fault| confirms(fault, diagnostic)) {
            true => tally.confirmed += 1,
            false => tally.unconfirmed.push(format!("{name}: only rcfe: {}", diagnostic.message)),
        }
    }
    if witnesses.is_empty() {
        let launch = Launch { local_size: kernel.local_size, group_count: [2, 1, 1], rounds: 3 };
        match simulate(folder, &name, &launch)?.first() {
            None => tally.clean += 1,
            Some(_) if !kernel.states_size => tally.missed_unsized += 1,
            Some(fault) => tally.missed.push(format!("{name}: only Oclgrind: {}", fault.heading)),
        }
    }
    Ok(tally)
}

/// Reads "… runs in 2 x 1 work-groups of 8 x 4" and "with `rounds` = 2".
fn launch_of(diagnostic: &Diagnostic) -> Option<Launch> {
    let extent = |text: &str| {
        let mut sizes = text.split(" x ").map(|size| size.parse().unwrap_or(1));
        [(); 3].map(|()| sizes.next().unwrap_or(1))
    };
    let (_, launch) = diagnostic.notes.iter().find_map(|note| note.split_once(" runs in "))?;
    let (groups, sizes) = launch.split(',').next()?.split_once(" of ")?;
    let rounds = diagnostic
        .notes
        .iter()
        .find_map(|note| note.strip_prefix("with `rounds` = ")?.parse().ok());
    let group_count = extent(groups.trim_end_matches(" work-groups"));
    Some(Launch { local_size: extent(sizes), group_count, rounds: rounds.unwrap_or(1) })
}

fn confirms(fault: &Fault, diagnostic: &Diagnostic) -> bool {
    let says = |text: &str| fault.heading.contains(text);
    let is_there =
        fault.lines.iter().any(|&line| diagnostic.labels.iter().any(|it| it.start.line == line));
    match diagnostic.warning.as_deref().unwrap_or_default() {
        "data-race" | "barrier-fence" => says("data race") && is_there,
        // Oclgrind makes a copy where it is waited for.
        "out-of-bounds" if diagnostic.labels.iter().any(|it| it.message.contains("copies")) => {
            says("Invalid ")
        }
        "out-of-bounds" => (says("Invalid ") || says("exceeds")) && is_there,
        // Oclgrind reports an unset value where it is stored, and a copy at the kernel's end.
        "uninitialized-local" | "uninitialized-element" => says("ninitialized"),
        "unwaited-copy" => says("without waiting"),
        _ => false,
    }
}

fn simulate(folder: &Path, name: &str, launch: &Launch) -> Result<Vec<Fault>> {
    let join = |sizes: [u64; 3]| sizes.map(|size| size.to_string()).join(" ");
    let global_size = std::array::from_fn(|it| launch.local_size[it] * launch.group_count[it]);
    let description = format!(
        "{name}\nstages\n{}\n{}\n<size=16384 int range=1:1:4096>\n<size=16384 int fill=0>\n<size=65536 int fill=0>\n<size=4 int> {}\n",
        join(global_size),
        join(launch.local_size),
        launch.rounds
    );
    let file = format!("{name}.sim");
    fs::write(folder.join(&file), description)?;
    let flags = ["--data-races", "--uninitialized", "--max-errors", "100000", "--num-threads", "1"];
    let mut command = Command::new("oclgrind-kernel");
    let output = tools::output(
        command.args(flags).args(["--build-options", "-cl-opt-disable", &file]).current_dir(folder),
    )?;
    let mut faults: Vec<Fault> = Vec::new();
    for line in String::from_utf8_lossy(&output.stderr).lines() {
        if line.starts_with(char::is_uppercase) {
            faults.push(Fault { heading: line.into(), lines: Vec::new() });
        } else if let Some(place) = line.trim_start().strip_prefix("At line ") {
            let number = place.split(' ').next().and_then(|it| it.parse::<u32>().ok());
            faults.last_mut().context("a place before any report")?.lines.extend(number);
        }
    }
    Ok(faults)
}
