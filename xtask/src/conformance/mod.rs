//! `cargo xtask conformance`: holds rcfe's verdicts and trees against clang's on real code.

mod spelling;
mod tree;

use std::path::{self, Path, PathBuf};
use std::process;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use rayon::prelude::*;

use crate::packages::{SUITES, Unit};
use crate::tools;
use tree::Dump;

/// Reading a dump recurses once for each level of its tree.
const STACK_SIZE: usize = 1 << 30;

const DISAGREEMENTS_SHOWN: usize = 20;

pub fn command() -> Command {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let path = |name, help| option(name, help).value_parser(value_parser!(PathBuf));
    Command::new("conformance")
        .about("Compare rcfe with clang on code from Debian's packages")
        .arg(path("rcfe", "The binary to measure [default: a release build]"))
        .arg(option("clang", "The clang to compare with").default_value("clang-22"))
        .arg(path("root", "Where to unpack the packages [default: target/packages]"))
        .arg(
            option("suite", "Only this suite; may be repeated")
                .action(ArgAction::Append)
                .value_parser(PossibleValuesParser::new(SUITES.iter().map(|suite| suite.name))),
        )
        .arg(option("no-trees", "Compare only the verdicts").action(ArgAction::SetTrue))
}

/// Prints a table, and returns whether rcfe agreed on every verdict and 99% of the definitions.
pub fn run(matches: &ArgMatches) -> Result<bool> {
    let root = match matches.get_one::<PathBuf>("root") {
        Some(root) => path::absolute(root)?,
        None => tools::target_directory()?.join("packages"),
    };
    let comparison = Comparison {
        rcfe: tools::rcfe(matches.get_one("rcfe"))?,
        clang: matches.get_one::<String>("clang").expect("it has a default").into(),
        compares_trees: !matches.get_flag("no-trees"),
        root,
    };
    let chosen: Vec<&String> = matches.get_many("suite").into_iter().flatten().collect();
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build()?;
    println!("| suite | both accept | both reject | same shape | same types | dump too large |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    let mut total = Score::default();
    for suite in
        SUITES.iter().filter(|it| chosen.is_empty() || chosen.iter().any(|name| *name == it.name))
    {
        let units = suite.units(&comparison.root)?;
        let scores = units.par_iter().map(|unit| comparison.judge(unit));
        let score = pool.install(|| scores.try_reduce(Score::default, |a, b| Ok(a.plus(b))))?;
        score.print_row(suite.name);
        total = total.plus(score);
    }
    total.print_row("all");
    for disagreement in total.disagreements.iter().take(DISAGREEMENTS_SHOWN) {
        eprintln!("{disagreement}");
    }
    Ok(total.accepted.reaches(100) && total.rejected.reaches(100) && total.types.reaches(99))
}

struct Comparison {
    rcfe: PathBuf,
    clang: PathBuf,
    root: PathBuf,
    compares_trees: bool,
}

impl Comparison {
    fn judge(&self, unit: &Unit) -> Result<Score> {
        let command = |program: &Path, arguments: &[&str]| {
            let mut command = process::Command::new(program);
            command
                .current_dir(&self.root)
                .args(arguments)
                .arg("-w")
                .args(&unit.flags)
                .arg(&unit.file);
            command
        };
        let mut score = Score::default();
        let is_valid =
            tools::output(&mut command(&self.clang, &["-fsyntax-only"]))?.status.success();
        let ours = tools::output(&mut command(&self.rcfe, &["check", "--message-format=short"]))?;
        let agrees = ours.status.code() == Some(i32::from(!is_valid));
        if is_valid { &mut score.accepted } else { &mut score.rejected }.count(agrees);
        if !agrees {
            let errors = String::from_utf8_lossy(&ours.stderr);
            let first = errors.lines().find(|line| !line.is_empty()).unwrap_or("no error");
            let verdict = if is_valid { "accepts" } else { "rejects" };
            score.disagreements.push(format!("{}: clang {verdict}; rcfe: {first}", unit.file));
        }
        if !is_valid || !self.compares_trees {
            return Ok(score);
        }
        let dump = ["-fsyntax-only", "-Xclang", "-ast-dump=json"];
        let Some(theirs) = Dump::read(&mut command(&self.clang, &dump))? else {
            return Ok(Score { too_large: 1, ..score });
        };
        let ours = Dump::read(&mut command(&self.rcfe, &["ast", "--format=clang-json"]));
        let ours = ours.ok().flatten().unwrap_or_default();
        let mut first = None;
        for (name, difference) in theirs.differences(&ours) {
            score.shapes.count(difference.as_ref().is_none_or(|it| it.is_only_in_types));
            score.types.count(difference.is_none());
            first =
                first.or(difference.map(|it| format!("{}: in `{name}`: {}", unit.file, it.text)));
        }
        score.disagreements.extend(first);
        Ok(score)
    }
}

#[derive(Clone, Copy, Default)]
struct Fraction {
    agreed: usize,
    total: usize,
}

impl Fraction {
    fn count(&mut self, agrees: bool) {
        *self = self.plus(Self { agreed: agrees.into(), total: 1 });
    }

    fn plus(self, other: Self) -> Self {
        Self { agreed: self.agreed + other.agreed, total: self.total + other.total }
    }

    fn reaches(self, percent: usize) -> bool {
        self.agreed * 100 >= self.total * percent
    }
}

/// Verdicts are counted by unit. Shapes and types are counted by function or initialized variable.
#[derive(Default)]
struct Score {
    accepted: Fraction,
    rejected: Fraction,
    shapes: Fraction,
    types: Fraction,
    too_large: usize,
    disagreements: Vec<String>,
}

impl Score {
    fn plus(self, other: Self) -> Self {
        Self {
            accepted: self.accepted.plus(other.accepted),
            rejected: self.rejected.plus(other.rejected),
            shapes: self.shapes.plus(other.shapes),
            types: self.types.plus(other.types),
            too_large: self.too_large + other.too_large,
            disagreements: [self.disagreements, other.disagreements].concat(),
        }
    }

    fn print_row(&self, name: &str) {
        let fractions = [self.accepted, self.rejected, self.shapes, self.types];
        let cells = fractions.map(|it| format!("{}/{}", it.agreed, it.total));
        println!("| {name} | {} | {} |", cells.join(" | "), self.too_large);
    }
}
