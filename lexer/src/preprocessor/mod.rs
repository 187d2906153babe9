//! The preprocessor, as a stream of tokens that the parser pulls.

use std::path::PathBuf;

use rcfe_base::Session;

use crate::{IncludeProvider, Token};

/// Answers the `__has_*` operators whose tables live above the preprocessor.
pub trait Features {
    fn has_builtin(&self, name: &str) -> bool;
    fn has_attribute(&self, name: &str) -> bool;
    fn has_declspec_attribute(&self, name: &str) -> bool;
    fn has_standard_attribute(&self, scope: Option<&str>, name: &str) -> u32;
    fn is_keyword(&self, name: &str) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MacroFlag {
    /// The text after `-D`: `NAME`, `NAME=body` or `NAME(x)=body`.
    Define(String),
    Undefine(String),
}

#[derive(Clone, Debug, Default)]
pub struct PreprocessorOptions {
    pub quote_directories: Vec<PathBuf>,
    pub directories: Vec<PathBuf>,
    pub system_directories: Vec<PathBuf>,
    pub after_directories: Vec<PathBuf>,
    pub sysroot: Option<PathBuf>,
    /// `-nostdinc`
    pub no_standard_directories: bool,
    pub macros: Vec<MacroFlag>,
    /// `-include`
    pub forced_includes: Vec<PathBuf>,
    /// The flags that only set macros, as written and in order: `-O2`, `-march=haswell`, `-mavx2`,
    /// `-pthread`, `-fPIC`, `-ffast-math`, `-cl-fast-relaxed-math` and their like.
    pub macro_flags: Vec<String>,
}

pub struct Preprocessor<'s, 'a> {
    session: &'s Session<'a>,
}

impl<'s, 'a> Preprocessor<'s, 'a> {
    pub fn new(
        session: &'s Session<'a>,
        options: &'s PreprocessorOptions,
        provider: &'s dyn IncludeProvider,
        features: &'s dyn Features,
        name: &'a str,
        text: &'a [u8],
    ) -> Self {
        todo!()
    }

    pub fn next_token(&mut self) -> Token {
        todo!()
    }

    /// Writes the rest of the unit as `clang -E` would, with line markers if asked.
    pub fn print(
        &mut self,
        output: &mut dyn std::io::Write,
        line_markers: bool,
    ) -> std::io::Result<()> {
        todo!()
    }
}
