//! Runs the stages over one unit.

mod parallel;
mod stack;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcfe_ast::Tree;
use rcfe_base::{Arena, Span};
use rcfe_lexer::{Features, Preprocessor};
use rcfe_platform::{Language, Session, Standard, Target};
use rcfe_sema::{Checked, Sema};

use crate::files::read_main_file;
use crate::{Options, Report, Unit, portable};
pub(crate) use stack::on_large_stack;

rcfe_base::messages! {
    BAD_OPTIONS: Fatal "{}";
    FILE_TOO_LARGE: Fatal "`{}` is larger than the file size limit of {} bytes";
}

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
    run(&Arena::new(), name, source.as_ref(), options).into_report()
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
    run(arena, name, arena.keep(Arc::new(source.as_ref().to_vec())), options)
}

/// Reads a file and analyzes it. Only a failure to read that file is an `Err`.
pub fn analyze_file<'a>(
    arena: &'a Arena,
    path: impl AsRef<Path>,
    options: &Options,
) -> io::Result<Unit<'a>> {
    let path = path.as_ref();
    let source = arena.keep(Arc::new(read_main_file(path, options.limits.file_size)?));
    Ok(run(arena, &path.to_string_lossy(), source, options))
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
    on_large_stack(&options.limits, || {
        let input = Input { arena: &arena, name, source, options };
        let session = input.session();
        let (written, included_files) = input
            .with_tokens(&session, |tokens| tokens.print(&mut output, !options.omits_line_markers));
        written.map(|()| Report { included_files, ..Report::new(&session) })
    })
}

fn run<'a>(arena: &'a Arena, name: &str, source: &'a [u8], options: &Options) -> Unit<'a> {
    let input = Input { arena, name, source, options };
    run_short(input).unwrap_or_else(|| {
        on_large_stack(&options.limits, || match options.keeps_to_one_core {
            true => run_with_epilogue(arena, name, source, options, |_, _, _| {}),
            false => for_each_profile(input, || parallel::run(input)),
        })
    })
}

/// Starting a thread takes longer than checking a small kernel. So a short source is first tried
/// on the caller's stack, under limits that any stack can bear. An error may be due to those.
fn run_short<'a>(Input { arena, name, source, options }: Input<'_, 'a>) -> Option<Unit<'a>> {
    const LONGEST_SOURCE: u64 = 4096;
    let includes = || source.windows(8).any(|window| window == b"#include");
    if source.len() as u64 > LONGEST_SOURCE || includes() {
        return None;
    }
    let mut limits = options.limits;
    (limits.nesting, limits.tokens) = (limits.nesting.min(24), limits.tokens.min(1500));
    (limits.include_depth, limits.file_size) = (0, limits.file_size.min(LONGEST_SOURCE));
    let mut unit =
        run_with_epilogue(arena, name, source, &options.clone().limits(limits), |_, _, _| {});
    unit.limits = options.limits;
    (!unit.report().has_errors()).then_some(unit)
}

/// Runs the stages on this thread. `epilogue` may feed them more after the unit's last token.
pub(crate) fn run_with_epilogue<'a>(
    arena: &'a Arena,
    name: &str,
    source: &'a [u8],
    options: &Options,
    epilogue: impl FnOnce(&Session<'a>, &mut Preprocessor<'_, 'a>, &mut Sema<'_, 'a>),
) -> Unit<'a> {
    let input = Input { arena, name, source, options };
    for_each_profile(input, || {
        let session = input.session();
        let (checked, files) = input.with_tokens(&session, |tokens| {
            let mut sema = Sema::new(&session);
            rcfe_parser::parse(&session, tokens, &mut sema);
            epilogue(&session, tokens, &mut sema);
            finish(&session, sema, options)
        });
        into_unit(session, checked).including(files)
    })
}

/// Lets `check` check the unit for its last profile, and adds the reports for the others.
fn for_each_profile<'a>(input: Input<'_, 'a>, check: impl FnOnce() -> Unit<'a>) -> Unit<'a> {
    let other_reports = portable::check_other_profiles(input.name, input.source, input.options);
    let unit = check();
    Unit { report: portable::merge(input.options, other_reports, unit.report), ..unit }
}

/// Makes the checks that need the whole unit.
fn finish<'a>(session: &Session<'a>, mut sema: Sema<'_, 'a>, options: &Options) -> Checked<'a> {
    let facts = sema.take_opencl_facts();
    let checked = sema.finish();
    if let Some(facts) = facts {
        let limits = options.dialect.profiles.last().map(|profile| &profile.limits);
        rcfe_lint::check(session, &checked, &facts, limits);
    }
    checked
}

fn into_unit<'a>(session: Session<'a>, checked: Checked<'a>) -> Unit<'a> {
    let report = Report::new(&session);
    let tree = Tree {
        top_level: checked.top_level,
        damaged: checked.damaged,
        decls: checked.decls,
        types: checked.types,
        symbols: session.symbols.into_inner(),
        sources: session.sources.into_inner(),
        language: session.language,
    };
    Unit { tree, report, limits: session.limits }
}

/// A unit that is to be read.
#[derive(Clone, Copy)]
struct Input<'i, 'a> {
    arena: &'a Arena,
    name: &'i str,
    source: &'a [u8],
    options: &'i Options,
}

impl<'a> Input<'_, 'a> {
    /// A session in the unit's language. One that is refused outright has a fatal error.
    fn session(self) -> Session<'a> {
        let Self { arena, name, source, options } = self;
        let mut refusal = None;
        let (language, target) = options.dialect.resolve(name).unwrap_or_else(|error| {
            refusal = Some(BAD_OPTIONS.with(Span::NONE, &[&error]));
            (Language::c(Standard::C17, true), Target::host())
        });
        if source.len() as u64 > options.limits.file_size {
            let too_large = FILE_TOO_LARGE.with(Span::NONE, &[&name, &options.limits.file_size]);
            refusal = Some(too_large.help("raise the limit with `-ffile-size-limit=`"));
        }
        let session =
            Session::new(arena, language, target, options.limits, options.warnings.clone());
        refusal.into_iter().for_each(|refusal| session.report(refusal));
        session
    }

    /// Lets `consume` pull the unit's tokens, and returns the files that were read for them. A unit
    /// that was refused has no tokens, so that there is always a result.
    fn with_tokens<T>(
        self,
        session: &Session<'a>,
        consume: impl FnOnce(&mut Preprocessor<'_, 'a>) -> T,
    ) -> (T, Vec<PathBuf>) {
        let source = if session.error_count() > 0 { b"" } else { self.source };
        let (options, name) = (&self.options.preprocessor, session.allocator.alloc_str(self.name));
        let (provider, features) = (self.options.files.provider(), Tables(session));
        let result =
            consume(&mut Preprocessor::new(session, options, &provider, &features, name, source));
        (result, provider.into_files_read())
    }
}

/// Answers the preprocessor's `__has_*` questions from the parser's and sema's tables.
struct Tables<'s, 'a>(&'s Session<'a>);

impl Features for Tables<'_, '_> {
    fn has_builtin(&self, name: &str) -> bool {
        rcfe_sema::has_builtin(name, &self.0.language, &self.0.target)
    }

    fn has_attribute(&self, name: &str) -> bool {
        rcfe_sema::has_attribute(name, &self.0.language, &self.0.target)
    }

    fn has_declspec_attribute(&self, name: &str) -> bool {
        rcfe_sema::has_declspec_attribute(name, &self.0.language, &self.0.target)
    }

    fn has_standard_attribute(&self, scope: Option<&str>, name: &str) -> u32 {
        rcfe_sema::has_standard_attribute(scope, name, &self.0.language, &self.0.target)
    }

    fn is_keyword(&self, name: &str) -> bool {
        rcfe_parser::is_keyword(name, &self.0.language)
    }
}
