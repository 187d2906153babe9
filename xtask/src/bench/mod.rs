//! `cargo xtask bench`: times rcfe beside clang, gcc and tcc, and each of rcfe's stages.

mod chart;
pub mod order;

use std::path::{self, Path, PathBuf};
use std::process::{self, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::{packages, tools};

const ONE_CORE: &[&str] = &["taskset", "-c", "0"];
const ROUNDS: usize = 11;
/// tcc deletes its output before it writes it, so the null device must never be the output.
const TCC_ARGUMENTS: &str = "-c -o tcc-output.o";

struct Benchmark {
    name: &'static str,
    package: &'static str,
    file: &'static str,
    /// The standard comes first.
    flags: &'static str,
}

#[rustfmt::skip]
const BENCHMARKS: &[Benchmark] = &[
    Benchmark { name: "small kernel", package: "starpu-examples",
        file: "usr/share/starpu/opencl/examples/basic_examples/vector_scal_opencl_kernel.cl",
        flags: "-cl-std=CL1.2 --target=spir64" },
    Benchmark { name: "darktable basic.cl", package: "darktable", file: "usr/share/darktable/kernels/basic.cl",
        flags: "-cl-std=CL1.2 --target=spir64 -Iusr/share/darktable/kernels" },
    Benchmark { name: "hashcat m13722-pure.cl", package: "hashcat-data", file: "usr/share/hashcat/OpenCL/m13722-pure.cl",
        flags: "-cl-std=CL2.0 --target=spir64 -Iusr/share/hashcat/OpenCL -DKERNEL_STATIC -DINCLUDE_PATH=.
            -DXM2S(x)=#x -DM2S(x)=XM2S(x) -DVENDOR_ID=8 -DDEVICE_TYPE=2 -DLOCAL_MEM_TYPE=2 -DVECT_SIZE=4
            -DDGST_R0=0 -DDGST_R1=3 -DDGST_R2=2 -DDGST_R3=1 -DDGST_ELEM=4 -DKERN_TYPE=13722
            -DATTACK_EXEC=11 -DATTACK_KERN=0 -DATTACK_MODE=0 -D_unroll" },
    Benchmark { name: "Python.h", package: "libpython3.11-dev", file: "usr/include/python3.11/Python.h",
        flags: "-std=c11 -xc -Iusr/include" },
    Benchmark { name: "duktape.c", package: "duktape-dev", file: "usr/share/duktape/duktape.c", flags: "-std=c99" },
];

pub fn command() -> Command {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let path = |name, help| option(name, help).value_parser(value_parser!(PathBuf));
    Command::new("bench")
        .about("Time rcfe beside clang, gcc and tcc on code from Debian's packages")
        .arg(option("clang", "The clang to compare with").default_value("clang-22"))
        .arg(path("root", "Where to unpack the packages [default: target/packages]"))
        .arg(path("chart", "Also draw the ratios into this SVG file"))
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let target = tools::target_directory()?;
    let root =
        matches.get_one::<PathBuf>("root").map_or(Ok(target.join("packages")), path::absolute)?;
    let clang = Path::new(matches.get_one::<String>("clang").expect("it has a default"));
    let (rcfe, stages) = (tools::rcfe(None)?, target.join("release/stages"));
    let build = "build --release --package xtask --features stages --bin stages";
    tools::run(process::Command::new(env!("CARGO")).args(build.split(' ')))?;

    let programs = "clang | gcc | tcc | rcfe | rcfe, one core";
    let gains = "times faster | on one core | times less memory";
    println!("| unit | {programs} | {gains} | preprocess | parse | sema and lints |");
    println!("| --- |{}", " ---: |".repeat(11));
    let mut ratios = Vec::new();
    for benchmark in BENCHMARKS {
        packages::unpack(benchmark.package, &root)?;
        let run = |program: &Path, arguments: &str| benchmark.time(&root, &[], program, arguments);
        let is_c = !benchmark.file.ends_with(".cl");
        let other = |launcher, program, arguments| match is_c {
            true => benchmark.time(&root, launcher, Path::new(program), arguments).map(|it| it.0),
            false => Ok(f64::NAN),
        };
        let stage = |name| anyhow::Ok(run(&stages, name)?.1.trim().parse::<f64>()?);
        let their_peak = benchmark.peak_memory(&root, clang, "-fsyntax-only")?;
        // The programs take turns, so that a noisy moment hits them all alike.
        let rounds: Vec<[f64; 10]> = (0..ROUNDS)
            .map(|_| {
                let (theirs, ours) = (run(clang, "-fsyntax-only")?.0, run(&rcfe, "check")?.0);
                let gcc = other(&[], "gcc", "-fsyntax-only")?;
                let tcc = other(ONE_CORE, "tcc", TCC_ARGUMENTS)?;
                let alone = benchmark.time(&root, ONE_CORE, &rcfe, "check")?.0;
                Ok([
                    theirs,
                    gcc,
                    tcc,
                    ours,
                    alone,
                    theirs / ours,
                    theirs / alone,
                    stage("preprocess")?,
                    stage("parse")?,
                    stage("check")?,
                ])
            })
            .collect::<Result<_>>()?;
        let [clang, gcc, tcc, ours, alone, ratio, lone_ratio, preprocess, parse, check] =
            std::array::from_fn(|column| median(rounds.iter().map(|round| round[column])));
        let programs = [clang, gcc, tcc, ours, alone].map(milliseconds).join(" | ");
        let shares = [preprocess, parse - preprocess, check - parse].map(milliseconds).join(" | ");
        let smaller = their_peak / benchmark.peak_memory(&root, &rcfe, "check")?;
        let gains = format!("{ratio:.1} | {lone_ratio:.1} | {smaller:.1}");
        println!("| {} | {programs} | {gains} | {shares} |", benchmark.name);
        ratios
            .push((benchmark.name, [("rcfe", ratio), ("gcc", clang / gcc), ("tcc", clang / tcc)]));
    }
    match matches.get_one::<PathBuf>("chart") {
        Some(path) => std::fs::write(path, chart::draw(&ratios)).context("cannot write the chart"),
        None => Ok(()),
    }
}

impl Benchmark {
    /// `wrapper` is a command that runs the program, or nothing.
    fn command(
        &self,
        root: &Path,
        wrapper: &[&str],
        program: &Path,
        arguments: &str,
    ) -> process::Command {
        let mut words = wrapper.iter().map(Path::new).chain([program]);
        let mut command = process::Command::new(words.next().unwrap_or(program));
        command.args(words).args(arguments.split(' ')).args(self.flags.split_whitespace());
        command.arg(self.file).current_dir(root);
        command
    }

    /// The most resident memory of a whole process, in KiB.
    fn peak_memory(&self, root: &Path, program: &Path, arguments: &str) -> Result<f64> {
        let output =
            tools::output(&mut self.command(root, &["time", "-f", "%M"], program, arguments))?;
        let messages = String::from_utf8_lossy(&output.stderr);
        Ok(messages.lines().last().context("`time` printed nothing")?.parse()?)
    }

    /// The wall time of a whole process that must succeed, and its output.
    fn time(
        &self,
        root: &Path,
        wrapper: &[&str],
        program: &Path,
        arguments: &str,
    ) -> Result<(f64, String)> {
        let mut command = self.command(root, wrapper, program, arguments);
        command.stderr(Stdio::null());
        let start = Instant::now();
        let output = tools::output(&mut command)?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(output.status.success(), "{command:?} failed with {}", output.status);
        Ok((seconds, String::from_utf8_lossy(&output.stdout).into_owned()))
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn milliseconds(seconds: f64) -> String {
    if seconds.is_nan() { "–".into() } else { format!("{:.1}", 1000.0 * seconds) }
}
