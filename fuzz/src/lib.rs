//! What the fuzz targets share.

pub mod kernel;
pub mod program;
#[path = "../../tests/support/shapes.rs"]
mod shapes;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};

use rcfe::{Arena, AstFormat, Options, Unit};

/// The C library's heap is riddled with libFuzzer's own blocks, and would take a fifth of the time.
#[cfg(not(sanitized))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub const C_DIALECTS: &[&[&str]] = &[
    &["-std=gnu17", "--target=x86_64-linux-gnu"],
    &["-std=gnu23", "--target=aarch64-linux-gnu"],
    &["-std=gnu89", "--target=i386-linux-gnu"],
    &["-std=c11", "--target=x86_64-windows-msvc"],
    &[
        "-std=gnu23",
        "--target=x86_64-linux-gnu",
        "-fblocks",
        "-fenable-matrix",
        "-ffixed-point",
        "-fopenmp",
    ],
];

pub const OPENCL_DIALECTS: &[&[&str]] = &[
    &["-cl-std=CL1.2"],
    &["-cl-std=CL2.0"],
    &["-cl-std=CL3.0"],
    &["-cl-std=CL3.0", "-cl-ext=-all", "--target=spir"],
    &["-cl-std=CL1.0"],
];

/// Options under which nothing is read from disk, and every input ends within a second or so.
pub fn options(flags: &[&'static str]) -> Options {
    thread_local! {
        /// Reading flags for each input would take a tenth of its time.
        static KNOWN: RefCell<HashMap<Vec<&'static str>, Options>> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| known.entry(flags.into()).or_insert_with(|| read(flags)).clone())
}

fn read(flags: &[&str]) -> Options {
    let options = Options::from_args(flags).expect("the targets' flags are valid");
    let mut limits = options.current_limits();
    limits.tokens = 50_000;
    limits.errors = 50;
    options
        .limits(limits)
        .read_disk(false)
        .header("guarded.h", "#ifndef GUARD\n#define GUARD(x) x\ntypedef int count;\n#endif\n")
        .header("again.h", "#if __INCLUDE_LEVEL__ < 4\n#include \"again.h\"\n#endif\n")
}

/// One of `dialects`, picked by the input's length so that a seed file stays a plain source file.
pub fn pick<'f>(dialects: &[&'f [&'f str]], source: &[u8]) -> &'f [&'f str] {
    dialects[source.len() % dialects.len()]
}

/// Checks a unit with all warnings and lints.
pub fn check<'a>(arena: &'a Arena, name: &str, source: &[u8], flags: &[&'static str]) -> Unit<'a> {
    check_twice_every(7, arena, name, source, flags)
}

/// Checks a unit and no more. That gets through so many inputs that a smaller share of them makes as
/// many second checks.
pub fn only_check(name: &str, source: &[u8], flags: &[&'static str]) {
    check_twice_every(23, &Arena::new(), name, source, flags);
}

fn check_twice_every<'a>(
    interval: usize,
    arena: &'a Arena,
    name: &str,
    source: &[u8],
    flags: &[&'static str],
) -> Unit<'a> {
    let options = options(&[flags, &["-Weverything"]].concat());
    let unit = rcfe::analyze(arena, name, source, &options.clone().parallel(false));
    // A second check costs as much again, so only some inputs get it.
    if source.len().is_multiple_of(interval) {
        let staged = rcfe::check_source(name, source, &options);
        assert_eq!(staged.diagnostics(), unit.report().diagnostics(), "threads change nothing");
    }
    unit
}

/// Renders a unit's diagnostics, and writes each export.
pub fn write(unit: &Unit<'_>) {
    for format in [AstFormat::Tree, AstFormat::ClangJson, AstFormat::AtdJson] {
        // The only failure is the output's own, once it has had enough.
        let _ = unit.write_ast(format, Capped(4 << 20));
    }
    std::hint::black_box(unit.report().to_string());
}

/// Discards up to this many bytes and then fails, as a closed pipe does.
pub struct Capped(pub usize);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
