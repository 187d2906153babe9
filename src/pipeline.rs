//! Runs the stages over one unit.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::{panic, thread};

use rcfe_ast::Tree;
use rcfe_base::{Arena, Language, Limits, Session, Span, Standard, Target};
use rcfe_lexer::{Features, Preprocessor};
use rcfe_sema::Sema;

use crate::files::read_main_file;
use crate::{Options, Report, Unit, portable};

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
        let (_, report, written) = with_tokens(&arena, name, source, options, |_, tokens| {
            tokens.print(&mut output, !options.omits_line_markers)
        });
        written.map(|()| report)
    })
}

fn run<'a>(arena: &'a Arena, name: &str, source: &'a [u8], options: &Options) -> Unit<'a> {
    run_short(arena, name, source, options).unwrap_or_else(|| {
        on_large_stack(&options.limits, || {
            run_with_epilogue(arena, name, source, options, |_, _, _| {})
        })
    })
}

/// Starting a thread takes longer than checking a small kernel. So a short source is first tried
/// on the caller's stack, under limits that any stack can bear. An error may be due to those.
fn run_short<'a>(
    arena: &'a Arena,
    name: &str,
    source: &'a [u8],
    options: &Options,
) -> Option<Unit<'a>> {
    const LONGEST_SOURCE: u64 = 4096;
    if source.len() as u64 > LONGEST_SOURCE {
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
    let other_reports = portable::check_other_profiles(name, source, options);
    let (session, report, checked) =
        with_tokens(arena, name, source, options, |session, tokens| {
            let mut sema = Sema::new(session);
            rcfe_parser::parse(session, tokens, &mut sema);
            epilogue(session, tokens, &mut sema);
            let facts = sema.take_opencl_facts();
            let checked = sema.finish();
            if let Some(facts) = facts {
                let limits = options.dialect.profiles.last().map(|profile| &profile.limits);
                rcfe_lint::check(session, &checked, &facts, limits);
            }
            checked
        });
    let report = portable::merge(options, other_reports, report);
    let tree = Tree {
        top_level: checked.top_level,
        decls: checked.decls,
        types: checked.types,
        symbols: session.symbols.into_inner(),
        sources: session.sources.into_inner(),
        language: session.language,
    };
    Unit::new(tree, report, options.limits)
}

/// Sets up a unit's session and preprocessor, and lets `consume` pull the tokens. A unit that is
/// refused outright has its one error and no tokens, so that there is always a result.
fn with_tokens<'a, T>(
    arena: &'a Arena,
    name: &str,
    mut source: &'a [u8],
    options: &Options,
    consume: impl FnOnce(&Session<'a>, &mut Preprocessor<'_, 'a>) -> T,
) -> (Session<'a>, Report, T) {
    let mut refusal = None;
    let (language, target) = options.dialect.resolve(name).unwrap_or_else(|error| {
        refusal = Some(BAD_OPTIONS.with(Span::NONE, &[&error]));
        (Language::c(Standard::C17, true), Target::host())
    });
    if source.len() as u64 > options.limits.file_size {
        let too_large = FILE_TOO_LARGE.with(Span::NONE, &[&name, &options.limits.file_size]);
        refusal = Some(too_large.help("raise the limit with `-ffile-size-limit=`"));
    }
    let session = Session::new(arena, language, target, options.limits, options.warnings.clone());
    if let Some(refusal) = refusal {
        session.report(refusal);
        source = b"";
    }
    let provider = options.files.provider();
    let result = {
        let name = session.allocator.alloc_str(name);
        let features = Tables(&session);
        let mut tokens =
            Preprocessor::new(&session, &options.preprocessor, &provider, &features, name, source);
        consume(&session, &mut tokens)
    };
    let report = Report::new(&session, provider.into_files_read());
    (session, report, result)
}

/// Runs `work` on a stack that holds a walk of the deepest tree that `limits` allow, whatever the
/// caller's own. Only the pages that it touches cost memory.
pub(crate) fn on_large_stack<T: Send>(limits: &Limits, work: impl FnOnce() -> T + Send) -> T {
    const BYTES_PER_LEVEL: usize = if cfg!(debug_assertions) { 192 << 10 } else { 48 << 10 };
    const LARGEST: usize = if usize::BITS > 32 { usize::MAX >> 32 } else { 512 << 20 };
    let levels = (limits.nesting as usize).saturating_add(256);
    let builder =
        thread::Builder::new().stack_size(levels.saturating_mul(BYTES_PER_LEVEL).min(LARGEST));
    thread::scope(|scope| {
        let worker = builder.spawn_scoped(scope, work).expect("the system can start a thread");
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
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
