//! `rcfe check`: one file at once, or many in parallel with their output in a stable order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use rayon::iter::{ParallelBridge, ParallelIterator};
use rcfe::{Arena, FileCache, Report};

use crate::arguments::Invocation;
use crate::failure::{Failure, to_stderr};
use crate::input::Input;
use crate::portable::Table;
use crate::printer::Printer;
use crate::progress::Progress;
use crate::project::{Job, Project};
use crate::{Outcome, conclude};

pub fn run(invocation: &Invocation) -> Result<Outcome, Failure> {
    let command_line = invocation.command_line()?;
    let project = match (invocation.own.get_one::<PathBuf>("project"), &command_line.inputs[..]) {
        (Some(database), selected) => Project::from_database(database, selected, &invocation.rest)?,
        (None, []) => {
            return Err(Failure::new("`rcfe check` needs a file, a folder or `-p DATABASE`"));
        }
        (None, [file]) if !file.is_dir() => {
            let (input, mut table) = (Input(file.clone()), Table::default());
            let options = command_line.options.clone().parallel(threads(invocation) != 1);
            let report = input.analyze_until_exit(&options)?.report();
            table.add(&input.name(), report);
            return conclude(invocation, report).inspect(|_| table.print(invocation));
        }
        (None, _) => Project::from_inputs(&command_line)?,
    };
    check_project(project, invocation)
}

/// What `--jobs` allows; 0 for one thread on each core.
fn threads(invocation: &Invocation) -> usize {
    invocation.own.get_one("jobs").copied().map_or(0, NonZeroUsize::get)
}

fn check_project(project: Project, invocation: &Invocation) -> Result<Outcome, Failure> {
    for flag in &project.unknown_flags {
        to_stderr(format_args!("rcfe: warning: ignoring the unknown flag `{flag}`\n"));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads(invocation)).build();
    let pool = pool.map_err(Failure::new)?;
    let has_idle_cores = project.jobs.len() < pool.current_num_threads();
    let mut progress = Progress::new(project.jobs.len());
    let mut printer = Printer::new(invocation);
    let mut tally = Tally { skipped: project.skipped, ..Tally::default() };
    let mut table = Table::default();
    let cache = &FileCache::new();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        // The bridge hands out the jobs in order, so few results wait for an earlier one.
        let jobs = project.jobs.into_iter().enumerate().par_bridge();
        let work = move |(index, job)| sender.send((index, check(job, cache, has_idle_cores))).ok();
        scope.spawn(|| pool.install(|| jobs.try_for_each(work)));
        let mut waiting = BTreeMap::new();
        for (index, result) in receiver {
            progress.advance();
            waiting.insert(index, result);
            while let Some(result) = waiting.remove(&(tally.checked + tally.unchecked)) {
                let result = result.map(|(name, report)| {
                    table.add(&name, &report);
                    report
                });
                tally.add(&result);
                match result {
                    Ok(report) if report.diagnostics().is_empty() => {}
                    Ok(report) => progress.suspend(|| printer.print(report.diagnostics()))?,
                    Err(failure) => progress.suspend(|| printer.print_failure(&failure)),
                }
            }
        }
        Ok::<(), Failure>(())
    })?;
    progress.clear();
    printer.finish()?;
    to_stderr(tally.summary());
    table.print(invocation);
    Ok(tally.outcome())
}

fn check(
    job: Result<Job, Failure>,
    cache: &FileCache,
    is_parallel: bool,
) -> Result<(String, Report), Failure> {
    let Job { input, options } = job?;
    let options = options.file_cache(cache).parallel(is_parallel);
    let report = input.analyze(&Arena::new(), &options)?.into_report();
    Ok((input.name().into_owned(), report))
}

#[derive(Default)]
struct Tally {
    checked: usize,
    rejected: usize,
    unchecked: usize,
    skipped: usize,
    errors: usize,
    warnings: usize,
}

impl Tally {
    fn add(&mut self, result: &Result<Report, Failure>) {
        let Ok(report) = result else { return self.unchecked += 1 };
        self.checked += 1;
        self.rejected += usize::from(report.has_errors());
        self.errors += report.errors().count();
        self.warnings += report.warnings().count();
    }

    fn outcome(&self) -> Outcome {
        match (self.unchecked, self.rejected) {
            (0, 0) => Outcome::Accepted,
            (0, _) => Outcome::Rejected,
            _ => Outcome::Failed,
        }
    }

    fn summary(&self) -> String {
        let count = |n: usize, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        let mut line =
            format!("checked {}: {}", count(self.checked, "file"), count(self.errors, "error"));
        if self.rejected > 0 {
            line += &format!(" in {}", count(self.rejected, "file"));
        }
        line += &format!(", {}", count(self.warnings, "warning"));
        if self.unchecked > 0 {
            line += &format!("; could not check {}", count(self.unchecked, "file"));
        }
        if self.skipped > 0 {
            line += &format!("; skipped {} in other languages", count(self.skipped, "file"));
        }
        line + "\n"
    }
}
