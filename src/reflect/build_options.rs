//! The options that make a driver see a unit as it was checked.

use rcfe_lexer::MacroFlag;

use crate::{OpenClVersion, Options};

pub(super) struct BuildOptions {
    /// For `clBuildProgram`.
    pub(super) flags: String,
    /// The macros that no flag can carry, to go before the source. Drivers have no `-U`, and they
    /// differ in how they split and unquote their options.
    pub(super) directives: String,
}

impl BuildOptions {
    pub(super) fn of(options: &Options, version: Option<OpenClVersion>) -> Self {
        let mut flags = Vec::from_iter(version.map(|it| format!("-cl-std=CL{it}")));
        flags.extend_from_slice(&options.driver_flags);
        let mut directives = String::new();
        for flag in &options.preprocessor.macros {
            let (MacroFlag::Define(argument) | MacroFlag::Undefine(argument)) = flag;
            let argument = argument.split(['\n', '\r']).next().unwrap_or_default();
            let (name, body) = argument.split_once('=').unwrap_or((argument, "1"));
            let is_plain = |it: char| it.is_ascii_alphanumeric() || "_=.+-".contains(it);
            // Flags act before directives, so none may follow one.
            match flag {
                MacroFlag::Define(_) if directives.is_empty() && argument.chars().all(is_plain) => {
                    flags.push(format!("-D{argument}"));
                }
                // The comment keeps a last backslash from continuing the line.
                MacroFlag::Define(_) => directives += &format!("#define {name} {body}/**/\n"),
                MacroFlag::Undefine(_) => directives += &format!("#undef {argument}\n"),
            }
        }
        if !directives.is_empty() {
            directives += "#line 1\n";
        }
        Self { flags: flags.join(" "), directives }
    }
}
