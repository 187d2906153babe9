//! Warnings and limits.

use std::str::FromStr;

use rcfe_base::diagnostics::WarningSetting;

use super::{Flag, Outcome, alone, inert, valued};
use crate::OptionsError;

fn set_limit<T: FromStr>(limit: &mut T, flag: &str, value: &str) -> Outcome {
    let bad = |_| OptionsError(format!("`{flag}` needs a whole number, not `{value}`"));
    *limit = value.parse().map_err(bad)?;
    Ok(())
}

pub(super) const FLAGS: &[Flag] = &[
    // These two are for the linker and the assembler.
    inert("", "-Wl, -Wa,"),
    valued("-W*", |reader, name| {
        reader.options().warnings.apply_flag(name);
        Ok(())
    }),
    alone("-w --no-warnings", |reader| reader.options().warnings.is_silent = true),
    alone("-pedantic --pedantic", |reader| {
        reader.options().warnings.set("pedantic", WarningSetting::Warning);
    }),
    alone("-pedantic-errors --pedantic-errors", |reader| {
        reader.options().warnings.extensions_are_errors = true;
    }),
    valued("-ferror-limit= -fmax-errors=", |reader, value| {
        set_limit(&mut reader.options().limits.errors, "-ferror-limit=", value)
    }),
    valued("-fbracket-depth=", |reader, value| {
        set_limit(&mut reader.options().limits.nesting, "-fbracket-depth=", value)
    }),
    valued("-fmax-include-depth=", |reader, value| {
        set_limit(&mut reader.options().limits.include_depth, "-fmax-include-depth=", value)
    }),
    valued("-ftoken-limit=", |reader, value| {
        set_limit(&mut reader.options().limits.tokens, "-ftoken-limit=", value)
    }),
    valued("-ffile-size-limit=", |reader, value| {
        set_limit(&mut reader.options().limits.file_size, "-ffile-size-limit=", value)
    }),
];
