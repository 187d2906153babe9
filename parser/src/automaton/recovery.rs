//! Goes on after a syntax error.

use super::{Automaton, Tables};
use crate::token::{Terminal, Token};

#[derive(Default)]
pub(super) struct State;

impl<D: Tables> Automaton<'_, '_, '_, '_, D> {
    pub(super) fn note_error(&mut self) {}

    pub(super) fn close_unclosed_function(&mut self, _: Token) -> bool {
        false
    }

    pub(super) fn recover(&mut self, token: Token) -> Option<()> {
        self.cx
            .expected(if self.accepts(Terminal::Number) { "an expression" } else { "`;`" }, token);
        None
    }
}
