//! Targets, their processors, and the flags and commands that choose them.

mod commands;
mod flags;
mod layouts;
mod macros;

use rcfe::Options;

fn options(flags: &str) -> Options {
    Options::from_args(flags.split_whitespace()).unwrap_or_else(|error| panic!("{flags}: {error}"))
}

fn is_valid(options: &Options, source: &str) -> bool {
    !rcfe::check_source("probe.c", source, options).has_errors()
}

/// Whether an `#if` with this condition is taken.
fn holds(options: &Options, condition: &str) -> bool {
    is_valid(options, &format!("#if !({condition})\n#error\n#endif\nint used;"))
}
