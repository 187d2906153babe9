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
    // This one is no warning: it changes the type of string literals, and others then apply.
    alone("-Wwrite-strings", |reader| reader.read_next(["-fconst-strings"])),
    alone("-Wno-write-strings", |reader| reader.read_next(["-fno-const-strings"])),
    alone("-Werror=write-strings", |reader| {
        reader.read_next([
            "-fconst-strings",
            "-Werror=incompatible-pointer-types-discards-qualifiers",
        ]);
    }),
    valued("-W*", |reader, name| {
        match reader.options().warnings.apply_flag(name) {
            Some(unchecked) if unchecked.is_gate() => reader.unknown(&format!("-W{name}")),
            Some(unchecked) => reader.warn(unchecked.to_string()),
            None => {}
        }
        Ok(())
    }),
    alone("--all-warnings", |reader| reader.read_next(["-Wall"])),
    alone("--extra-warnings", |reader| reader.read_next(["-Wextra"])),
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
