//! The flags that `emcc` has beyond clang's.

use super::{Flag, Outcome, inert, valued};
use crate::options::reader::Reader;

/// As in `USE_SDL=2`.
fn is_setting(text: &str) -> bool {
    let name = text.split('=').next().unwrap_or_default();
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '_')
}

/// With no setting after it, `-s` strips the program.
fn apply_setting(reader: &mut Reader<'_>, joined: &str) -> Outcome {
    let setting = match joined {
        "" => reader.optional_value(is_setting).unwrap_or_default(),
        _ => joined.into(),
    };
    match &*setting {
        "MEMORY64" | "MEMORY64=1" | "MEMORY64=2" => return reader.flag("-m64"),
        "USE_PTHREADS" | "USE_PTHREADS=1" => return reader.flag("-pthread"),
        other if other.is_empty() || is_setting(other) => {}
        other => reader.unknown(&format!("-s{other}")),
    }
    Ok(())
}

pub(super) const FLAGS: &[Flag] = &[
    inert(
        "--",
        "bind cpuprofiler emrun memoryprofiler no-entry profiling profiling-funcs use-port=",
    ),
    valued("-s*", apply_setting),
];
