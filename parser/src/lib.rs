//! The C and OpenCL C grammar of rcfe.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

use rcfe_ast::syntax::Sink;
use rcfe_base::{Language, Session};
use rcfe_lexer::Preprocessor;

/// Parses a unit and hands each top-level declaration to `sink` as soon as it ends.
pub fn parse<'a>(
    session: &Session<'a>,
    tokens: &mut Preprocessor<'_, 'a>,
    sink: &mut dyn Sink<'a>,
) {
    todo!()
}

pub fn is_keyword(name: &str, language: &Language) -> bool {
    todo!()
}
