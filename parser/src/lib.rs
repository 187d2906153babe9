//! The C and OpenCL C grammar of rcfe.
//!
//! LALRPOP turns `grammar.lalrpop` into the LR tables of `tables.rs`. `automaton` runs them, and asks them what may
//! come next to tell a typedef name from a declared one and to mend a syntax error. The actions in
//! `build` make the nodes.
//!
//! This crate is a part of `rcfe` and carries no stability promise of its own.

mod altivec;
mod attribute;
mod automaton;
mod build;
mod context;
mod expressions;
mod keyword;
mod list;
mod names;
mod openmp;
mod pragma;
mod spare;
mod stream;
#[rustfmt::skip]
#[allow(clippy::all, unused)]
mod tables;
mod token;

use rcfe_ast::syntax::Sink;
use rcfe_lexer::{TokenKind, TokenSource};
use rcfe_platform::{Language, Session};

pub use expressions::ExpressionParser;

/// Parses a unit and hands each top-level declaration to `sink` as soon as it ends.
pub fn parse<'a>(session: &Session<'a>, tokens: &mut dyn TokenSource, sink: &mut dyn Sink<'a>) {
    context::Context::new(session, tokens, sink).parse_unit();
    // The macros that earlier errors may suggest arrive with the end, so a halted parse reads up to it.
    if session.diagnostics.borrow().has_fatal_error() {
        while tokens.next_tokens().iter().all(|token| token.kind() != TokenKind::End) {}
    }
}

/// Whether `language` reserves `name`.
pub fn is_keyword(name: &str, language: &Language) -> bool {
    keyword::find(name.as_bytes(), language).is_some()
}
