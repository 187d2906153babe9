//! `rcfe check`: one file at once, or many in parallel with their output in a stable order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use rcfe::FileCache;

use crate::arguments::Invocation;
use crate::failure::{Failure, to_stderr};
use crate::input::Checked;
use crate::plan::{Job, Plan};
use crate::portable::Table;
use crate::printer::Printer;
use crate::progress::Progress;
use crate::sized::SizedKernels;
use crate::tally::{Tally, count};
use crate::{Outcome, dependencies, fix, heap};

pub fn run(invocation: &Invocation) -> Result<Outcome, Failure> {
    let command_line = invocation.command_line()?;
    let plan = Plan::new(&command_line, invocation.own.get_one("project"))?;
    plan.print_warnings(invocation, &command_line);
    let runner = Runner { limit: invocation.own.get_one("jobs").copied(), is_last_run: true };
    let mut tally = Tally::new(plan.skipped);
    if invocation.own.get_flag("fix") {
        tally.fixes = fix::run(&plan, Runner { is_last_run: false, ..runner })?;
    }
    let mut rules = dependencies::Rules::new(command_line.dependencies, &plan.projects);
    let (mut printer, mut table) = (Printer::new(invocation), Table::default());
    let mut progress = Progress::new(if plan.is_single { 0 } else { plan.jobs.len() });
    let (mut without_kernel, mut sized) = (Vec::new(), SizedKernels::default());
    runner.check(&plan.jobs.iter().collect::<Vec<_>>(), |result| {
        progress.advance();
        match result {
            Ok((job, Checked { report, is_host })) => {
                if report.programs_checked() + report.unchecked().len() == 0 {
                    without_kernel.push(job.input.name());
                }
                sized.add(&job.options, &report);
                table.add(&job.input.name(), &report);
                rules.add(&job.input, &report);
                let new = tally.add(&report, is_host);
                if !new.is_empty() || !report.unchecked().is_empty() {
                    progress.suspend(|| printer.print(&new, report.unchecked()))?;
                }
            }
            Err(failure) => {
                tally.add_failure();
                progress.suspend(|| printer.print_failure(&failure));
            }
        }
        Ok(())
    })?;
    progress.clear();
    match &without_kernel[..] {
        [] => {}
        [only] => invocation.warn(format_args!("no string in `{only}` holds a kernel"), &[]),
        [first, others @ ..] => {
            let others = count(others.len(), "other file");
            invocation
                .warn(format_args!("no string holds a kernel in `{first}` and {others}"), &[]);
        }
    }
    if plan.is_project && !tally.has_failures() {
        sized.warn_about_missing(invocation);
    }
    if !plan.is_single || tally.has_remarks() {
        to_stderr(tally.summary());
    }
    if tally.is_empty() {
        printer.print_failure(&Failure::new("nothing was checked"));
    }
    printer.finish(invocation)?;
    table.print(invocation);
    rules.write()?;
    Ok(tally.outcome())
}

/// Spreads jobs over the cores.
#[derive(Clone, Copy)]
pub struct Runner {
    /// `--jobs`
    limit: Option<NonZeroUsize>,
    /// The process ends after it, so a lone unit need not be freed.
    is_last_run: bool,
}

impl Runner {
    /// Gives `receive` the result of each job, in order.
    pub fn check<'j>(
        self,
        jobs: &[&'j Result<Job, Failure>],
        mut receive: impl FnMut(Result<(&'j Job, Checked), Failure>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let limit = self.limit.map_or(usize::MAX, NonZeroUsize::get);
        // Threads beyond the cores would only cost time and memory.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get).min(limit);
        if let [only] = jobs {
            let check = |job: &'j Job| {
                if self.is_last_run {
                    heap::expect_one_unit();
                }
                Ok((
                    job,
                    job.input.check(&job.options.clone().parallel(cores > 1), self.is_last_run)?,
                ))
            };
            return receive(only.as_ref().map_err(Failure::clone).and_then(check));
        }
        let (cache, has_idle_cores) = (FileCache::new(), jobs.len() < cores);
        let check = |job: &'j Job| {
            let options = job.options.clone().file_cache(&cache).parallel(has_idle_cores);
            Ok((job, job.input.check(&options, false)?))
        };
        let queue = Mutex::new(jobs.iter().enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, cores.min(jobs.len())) {
                scope.spawn(move || {
                    std::iter::from_fn(next).try_for_each(|(index, job)| {
                        sender
                            .send((index, job.as_ref().map_err(Failure::clone).and_then(check)))
                            .ok()
                    })
                });
            }
            let (mut waiting, mut done) = (BTreeMap::new(), 0);
            for (index, result) in receiver {
                waiting.insert(index, result);
                while let Some(result) = waiting.remove(&done) {
                    done += 1;
                    receive(result)?;
                }
            }
            Ok(())
        })
    }
}
