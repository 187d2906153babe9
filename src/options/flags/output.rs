//! What a command writes.

use rcfe_lexer::MacroListing;

use super::{Flag, alone, inert, valued};

pub(super) const FLAGS: &[Flag] = &[
    inert("", "-c -S -E -M -MM -MG -fsyntax-only"),
    alone("-dM", |reader| reader.options().preprocessor.macro_listing = MacroListing::Final),
    alone("-dD", |reader| reader.options().preprocessor.macro_listing = MacroListing::InPlace),
    alone("-P", |reader| reader.options().omits_line_markers = true),
    // Ahead of `-o`, which would take the rest for a file.
    inert("", "-opaque-pointers"),
    valued("-o --output= --output", |reader, file| {
        reader.dependencies().output = Some(file.into());
        Ok(())
    }),
    alone("-MD", |reader| {
        let dependencies = reader.dependencies();
        (dependencies.is_wanted, dependencies.omits_system_headers) = (true, false);
    }),
    alone("-MMD", |reader| {
        let dependencies = reader.dependencies();
        (dependencies.is_wanted, dependencies.omits_system_headers) = (true, true);
    }),
    alone("-MP", |reader| reader.dependencies().has_phony_targets = true),
    valued("-MF", |reader, file| {
        reader.dependencies().file = Some(reader.path(file));
        Ok(())
    }),
    valued("-MT", |reader, target| {
        reader.dependencies().targets.push(target.into());
        Ok(())
    }),
    valued("-MQ", |reader, target| {
        reader.dependencies().unquoted_targets.push(target.into());
        Ok(())
    }),
];
