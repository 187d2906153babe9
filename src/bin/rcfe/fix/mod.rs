//! `--fix`: applies the safe edits, and checks again until there are none.
//!
//! The rounds work on drafts in memory, and each file is written once, at the end. An edit is applied
//! only to the very bytes that were checked, so the first check only tells which files to read. After
//! a round, every unit that reads a changed file is checked, and what that refutes is taken back.

mod draft;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use rcfe::{Diagnostic, Report};

use crate::check::Runner;
use crate::failure::Failure;
use crate::input::Input;
use crate::plan::{Job, Plan};
use draft::{Change, Draft};

/// Mending one error may show the next.
const MOST_ROUNDS: usize = 50;

#[derive(Default)]
pub struct Fixes {
    pub applied: usize,
    /// The files that had to be left alone.
    pub failures: usize,
}

/// What one round's checks found. Files are known by their real paths.
#[derive(Default)]
struct Findings {
    changes: BTreeMap<PathBuf, BTreeSet<Change>>,
    /// The offsets of each file's errors.
    errors: HashMap<PathBuf, BTreeSet<usize>>,
    undeclared: BTreeSet<String>,
}

struct Fixer<'p> {
    plan: &'p Plan,
    real_paths: HashMap<PathBuf, PathBuf>,
    /// The main files, which are mended even if the project excludes them.
    named: BTreeSet<PathBuf>,
    drafts: BTreeMap<PathBuf, Draft>,
    unreadable: BTreeSet<PathBuf>,
}

pub fn run(plan: &Plan, runner: Runner) -> Result<Fixes, Failure> {
    let jobs = Vec::from_iter(plan.jobs.iter().flatten());
    if jobs.iter().any(|job| job.input.is_stdin()) {
        return Err(Failure::new("`--fix` needs files, not standard input"));
    }
    let mut fixer = Fixer {
        plan,
        real_paths: HashMap::new(),
        named: jobs.iter().map(|job| rcfe::index::real_path(&job.input.0)).collect(),
        drafts: BTreeMap::new(),
        unreadable: BTreeSet::new(),
    };
    let (mut inputs, mut due) = (vec![BTreeSet::new(); jobs.len()], Vec::from_iter(0..jobs.len()));
    for round in 0..=MOST_ROUNDS {
        let drafted = Vec::from_iter(due.iter().map(|&index| Ok(fixer.with_drafts(jobs[index]))));
        let (mut findings, mut indices) = (Findings::default(), due.iter());
        runner.check(&Vec::from_iter(&drafted), |result| {
            if let (Some(&index), Ok((job, checked))) = (indices.next(), result) {
                let read = checked.report.included_files().chain([&*job.input.0]);
                inputs[index].extend(read.map(|path| fixer.real_path(path)));
                fixer.gather(&checked.report, &mut findings);
            }
            Ok(())
        })?;
        // What the other edits were offered for may have been a result of those that are taken back.
        if fixer.take_back(&findings) || round == MOST_ROUNDS {
            continue;
        }
        let changed = fixer.apply(findings.changes);
        due = (0..jobs.len()).filter(|&it| !inputs[it].is_disjoint(&changed)).collect();
        if due.is_empty() {
            break;
        }
    }
    let mut fixes = Fixes { applied: 0, failures: fixer.unreadable.len() };
    for (file, draft) in &fixer.drafts {
        match draft.save(file) {
            Ok(applied) => fixes.applied += applied,
            Err(error) => {
                give_up(file, &error);
                fixes.failures += 1;
            }
        }
    }
    Ok(fixes)
}

fn give_up(file: &Path, error: &std::io::Error) {
    Failure(format!("cannot fix `{}`: {error}", file.display())).print();
}

impl Fixer<'_> {
    fn real_path(&mut self, path: &Path) -> PathBuf {
        self.real_paths.entry(path.into()).or_insert_with(|| rcfe::index::real_path(path)).clone()
    }

    fn with_drafts(&self, job: &Job) -> Job {
        let mut limits = job.options.current_limits();
        limits.errors = 0;
        let (options, drafts) = (job.options.clone().limits(limits), self.drafts.iter());
        let options = drafts.fold(options, |it, (file, draft)| it.unsaved(file, draft.text()));
        Job { input: Input(job.input.0.clone()), options }
    }

    fn gather(&mut self, report: &Report, findings: &mut Findings) {
        for error in report.errors() {
            for place in error.place.iter().chain(error.edits.iter().map(|edit| &edit.start)) {
                let file = self.real_path(place.file.as_ref());
                findings.errors.entry(file).or_default().insert(place.offset as usize);
            }
            findings.undeclared.extend(error.undeclared_name().map(String::from));
        }
        for (file, change) in report.diagnostics().iter().filter_map(change_of) {
            let real = self.real_path(file);
            let mut projects = self.plan.projects.opened().into_iter();
            let is_foreign = report.is_system_header(file) || projects.any(|it| it.excludes(file));
            if !is_foreign || self.named.contains(&real) {
                findings.changes.entry(real).or_default().insert(change);
            }
        }
    }

    /// Whether any draft has lost its last edits.
    fn take_back(&mut self, findings: &Findings) -> bool {
        let (none, mut is_any) = (BTreeSet::new(), false);
        for (file, draft) in &mut self.drafts {
            is_any |=
                draft.take_back(findings.errors.get(file).unwrap_or(&none), &findings.undeclared);
        }
        is_any
    }

    /// Returns the files whose users must be checked again.
    fn apply(&mut self, changes: BTreeMap<PathBuf, BTreeSet<Change>>) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::new();
        for (file, changes) in changes {
            let is_changed = match self.drafts.get_mut(&file) {
                Some(draft) => draft.apply(&changes),
                None if self.unreadable.contains(&file) => false,
                None => match fs::read(&file) {
                    Ok(text) => self.drafts.insert(file.clone(), Draft::new(text)).is_none(),
                    Err(error) => {
                        give_up(&file, &error);
                        !self.unreadable.insert(file.clone())
                    }
                },
            };
            changed.extend(is_changed.then_some(file));
        }
        changed
    }
}

/// The file that a diagnostic's edits change, if they are safe and there is just one.
fn change_of(diagnostic: &Diagnostic) -> Option<(&Path, Change)> {
    let (edits, first) = (&diagnostic.edits, &diagnostic.edits.first()?.start);
    (diagnostic.has_safe_edits() && edits.iter().all(|edit| edit.start.file == first.file))
        .then_some(())?;
    let parts = |edit: &rcfe::Edit| {
        (edit.start.offset as usize, edit.end.offset as usize, edit.replacement.clone())
    };
    let mut edits = Vec::from_iter(edits.iter().map(parts));
    edits.sort_by_key(|edit| edit.0);
    Some((first.file.as_ref(), Change { edits, line: first.line }))
}
