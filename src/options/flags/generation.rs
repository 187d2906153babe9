//! Flags that steer code generation and say so in a macro.

use super::{Flag, valued};

pub(super) const FLAGS: &[Flag] = &[valued("-O*", |reader, level| {
    reader.options().preprocessor.macro_flags.push(format!("-O{level}"));
    Ok(())
})];
