//! Macros and headers.

use rcfe_lexer::MacroFlag;

use super::{Flag, alone, unsupported, valued};

pub(super) const FLAGS: &[Flag] = &[
    valued("-D --define-macro= --define-macro", |reader, definition| {
        reader.options().add_definition(definition.into());
        Ok(())
    }),
    unsupported("-I-", "splits the include path; use `-iquote`"),
    valued("-I --include-directory= --include-directory", |reader, directory| {
        reader.search(directory, |options| &mut options.directories)
    }),
    valued("-U --undefine-macro= --undefine-macro", |reader, name| {
        reader.options().preprocessor.macros.push(MacroFlag::Undefine(name.into()));
        Ok(())
    }),
    valued("-iquote", |reader, directory| {
        reader.search(directory, |options| &mut options.quote_directories)
    }),
    valued("-idirafter -isystem-after", |reader, directory| {
        reader.search(directory, |options| &mut options.after_directories)
    }),
    valued("-isystem", |reader, directory| {
        reader.search(directory, |options| &mut options.system_directories)
    }),
    valued("-iwithsysroot", |reader, directory| {
        reader.search(&format!("={directory}"), |options| &mut options.system_directories)
    }),
    valued("-iprefix", |reader, prefix| {
        reader.include_prefix = prefix.into();
        Ok(())
    }),
    valued("-iwithprefixbefore", |reader, rest| {
        let directory = format!("{}{rest}", reader.include_prefix);
        reader.search(&directory, |options| &mut options.directories)
    }),
    valued("-iwithprefix", |reader, rest| {
        let directory = format!("{}{rest}", reader.include_prefix);
        reader.search(&directory, |options| &mut options.after_directories)
    }),
    valued("--sysroot= --sysroot -isysroot", |reader, root| {
        reader.options().preprocessor.sysroot = Some(reader.path(root));
        Ok(())
    }),
    valued("-include-pch", |reader, file| {
        reader.precompiled_header = Some(reader.path(file));
        Ok(())
    }),
    valued("-include --include= --include", |reader, name| {
        let file = reader.header(name);
        reader.options().preprocessor.forced_includes.push(file);
        Ok(())
    }),
    valued("-imacros --imacros= --imacros", |reader, name| {
        let file = reader.header(name);
        reader.options().preprocessor.macro_files.push(file);
        Ok(())
    }),
    alone("-nostdinc --no-standard-includes", |reader| {
        let options = &mut reader.options().preprocessor;
        (options.omits_built_in_headers, options.omits_library_headers) = (true, true);
    }),
    alone("-nostdlibinc -nostdsysteminc", |reader| {
        reader.options().preprocessor.omits_library_headers = true
    }),
    alone("-nobuiltininc", |reader| reader.options().preprocessor.omits_built_in_headers = true),
    valued("--config= --config", |reader, file| {
        reader.read_next([format!("@{file}")]);
        Ok(())
    }),
    valued("-Wp,", |reader, list| {
        let mut items = list.split(',');
        let mut arguments = Vec::new();
        while let Some(item) = items.next() {
            arguments.push(item);
            // For the preprocessor itself, these two take the file's name.
            if let ("-MD" | "-MMD", Some(file)) = (item, items.clone().next()) {
                arguments.extend(["-MF", file]);
                items.next();
            }
        }
        reader.read_next(arguments);
        Ok(())
    }),
    unsupported("-traditional -traditional-cpp", "preprocesses by the rules before ISO C"),
];
