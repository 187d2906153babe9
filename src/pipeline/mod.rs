//! Runs the stages over one unit. [`run`] is the only way through, and alone chooses the stack and
//! the threads.

mod batched;
mod features;
mod input;
mod stack;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rcfe_ast::{Decl, DeclKind, Function, Tree};
use rcfe_base::{Arena, Limits};
use rcfe_ide::Recording;
use rcfe_lexer::Preprocessor;
use rcfe_lint::Linter;
use rcfe_platform::Session;
use rcfe_sema::Checked;

use crate::files::read_main_file;
use crate::{Options, Place, Report, Unit, portable};
pub(crate) use input::Input;
pub(crate) use stack::on_large_stack;

/// Checks source text. `name` appears in diagnostics, chooses the default language, and is where
/// `#include "…"` looks first.
///
/// ```
/// let source = "kernel void fill(global int *out) { out[get_global_id(0)] = vaule; }";
/// let report = rcfe::check_source("fill.cl", source, &rcfe::Options::new());
/// assert!(report.has_errors());
/// eprint!("{report}");
/// ```
pub fn check_source(name: &str, source: impl AsRef<[u8]>, options: &Options) -> Report {
    run(Input::new(&Arena::new(), name, source.as_ref(), options), None).into_report()
}

/// Reads and checks a file. Only a failure to read that file is an `Err`.
pub fn check_file(path: impl AsRef<Path>, options: &Options) -> io::Result<Report> {
    Ok(analyze_file(&Arena::new(), path, options)?.into_report())
}

/// Checks source text as [`check_source`] does, and keeps its typed tree in `arena`.
///
/// ```
/// let arena = rcfe::Arena::new();
/// let unit = rcfe::analyze(&arena, "sum.c", "int sum(int a, int b);", &rcfe::Options::new());
/// assert!(!unit.report().has_errors());
/// ```
pub fn analyze<'a>(
    arena: &'a Arena,
    name: &str,
    source: impl AsRef<[u8]>,
    options: &Options,
) -> Unit<'a> {
    let source = arena.keep(Arc::new(source.as_ref().to_vec()));
    run(Input::new(arena, name, source, options), None)
}

/// Reads a file and analyzes it. Only a failure to read that file is an `Err`.
pub fn analyze_file<'a>(
    arena: &'a Arena,
    path: impl AsRef<Path>,
    options: &Options,
) -> io::Result<Unit<'a>> {
    let path = path.as_ref();
    let source = arena.keep(match options.files.unsaved(path) {
        Some(contents) => contents,
        None => Arc::new(read_main_file(path, options.limits.file_size)?),
    });
    Ok(run(Input::new(arena, &path.to_string_lossy(), source, options), None))
}

/// Writes source text as `clang -E` would. Only a failure to write is an `Err`.
///
/// ```
/// let options = rcfe::Options::from_args(["-P", "-DTWICE(x)=x+x"])?;
/// let mut output = Vec::new();
/// rcfe::preprocess("sum.c", "TWICE(a)", &options, &mut output)?;
/// assert_eq!(output.trim_ascii(), b"a+a");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn preprocess(
    name: &str,
    source: impl AsRef<[u8]>,
    options: &Options,
    mut output: impl Write + Send,
) -> io::Result<Report> {
    let (arena, source) = (Arena::new(), source.as_ref());
    let options = &options.variants().swap_remove(0).1;
    let input = Input::new(&arena, name, source, options);
    on_large_stack(&input.limits, || {
        let session = input.session();
        let (written, included_files) = input
            .with_tokens(&session, |tokens| tokens.print(&mut output, !options.omits_line_markers));
        let mut report = Report::new(&session, options, Vec::new());
        report.included_files = included_files;
        written.map(|()| report)
    })
}

/// Feeds the stages more after the unit's last token.
pub(crate) type Epilogue<'e, 'a> =
    &'e mut (dyn FnMut(&Session<'a>, &mut Preprocessor<'_, 'a>, &mut Linter<'_, 'a>) + Send);

/// Checks each of a unit's variants for each of its devices. The tree and the epilogue are those of
/// the first variant on the last device.
pub(crate) fn run<'a>(input: Input<'_, 'a>, epilogue: Option<Epilogue<'_, 'a>>) -> Unit<'a> {
    let Input { arena, name, source, options, .. } = input;
    let configurations =
        portable::configurations(name, options).filter(|_| !options.has_too_many_variants());
    let Some(configurations) = configurations else { return run_once(&input, epilogue) };
    let Some((kept, others)) = configurations.split_first() else {
        let reason =
            format!("no device has `{}`, which it requires", options.required.join("` and `"));
        let report = Report::passing_over(Place::new(name, 1, b"", 0), reason);
        return Unit {
            report,
            ..run_once(&Input::new(arena, name, b"", &Options::new()), epilogue)
        };
    };
    let unit = run_once(&Input::new(arena, name, source, &kept.options), epilogue);
    let others =
        others.iter().map(|it| (it, check_source(name, source, &it.options.clone().index(false))));
    Unit {
        report: portable::merge([(kept, unit.report)].into_iter().chain(others).collect()),
        ..unit
    }
}

fn run_once<'a>(input: &Input<'_, 'a>, epilogue: Option<Epilogue<'_, 'a>>) -> Unit<'a> {
    // A raised limit makes a stack too large to have three.
    let is_parallel =
        !input.options.keeps_to_one_core && input.limits.nesting <= Limits::default().nesting;
    on_large_stack(&input.limits, || {
        if input.options.is_indexed || epilogue.is_some() {
            run_interleaved(input, epilogue)
        } else if is_parallel {
            batched::threads::run(input)
        } else {
            batched::turns::run(input)
        }
    })
}

/// Runs the stages token by token, for those who read the stages' own state afterwards.
fn run_interleaved<'a>(input: &Input<'_, 'a>, epilogue: Option<Epilogue<'_, 'a>>) -> Unit<'a> {
    let session = input.session();
    let ((mut checked, log), files) = input.with_tokens(&session, |tokens| {
        let checked = check(&session, input.options, |sema| {
            rcfe_parser::parse(&session, tokens, sema);
            epilogue.into_iter().for_each(|epilogue| epilogue(&session, tokens, sema));
        });
        (checked, session.is_indexed.then(|| tokens.take_log()).flatten())
    });
    let logs = log.zip(checked.log.take());
    let mut unit = into_unit(session, checked, input.options).including(files);
    unit.recording = logs.map(|(log, names)| Box::new(Recording::new(&unit.tree, log, *names)));
    unit
}

/// The last stage: checks the declarations that `feed` gives it, and then the whole unit.
fn check<'s, 'a>(
    session: &'s Session<'a>,
    options: &Options,
    feed: impl FnOnce(&mut Linter<'s, 'a>),
) -> Checked<'a> {
    let mut linter = Linter::new(session);
    feed(&mut linter);
    linter.finish(options.dialect.profiles.last().map(|profile| &profile.device.limits))
}

fn into_unit<'a>(session: Session<'a>, checked: Checked<'a>, options: &Options) -> Unit<'a> {
    let kernels = checked.top_level.iter().filter_map(|&id| match checked.decls[id] {
        Decl {
            kind: DeclKind::Function(Function { is_kernel: true, body: Some(_), .. }),
            name,
            ..
        } => Some(session.name(name?).to_owned()),
        _ => None,
    });
    let report = Report::new(&session, options, kernels.collect());
    let tree = Tree {
        top_level: checked.top_level,
        damaged: checked.damaged,
        decls: checked.decls,
        types: checked.types,
        symbols: session.symbols.into_inner(),
        sources: session.sources.into_inner(),
        language: session.language,
    };
    Unit { tree, report, limits: session.limits, recording: None, operands: Default::default() }
}
