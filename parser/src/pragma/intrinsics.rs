//! The pragmas that make a header's intrinsics visible, and those that give functions features.

use rcfe_ast::syntax::{PragmaKind, TargetPragma};
use rcfe_base::Symbol;
use rcfe_platform::intrinsics;

use crate::context::Context;
use crate::stream::{bracketed, split};
use crate::token::{Terminal, Token};

impl<'a> Context<'_, 'a> {
    /// `#pragma rcfe intrinsics "header"`
    pub(super) fn intrinsics_pragma(&self, header: &str) -> Option<PragmaKind<'a>> {
        let header = intrinsics::header(header, &self.session.target)?;
        let mut headers = self.intrinsic_headers.borrow_mut();
        if !headers.contains(&header) {
            headers.push(header);
            if intrinsics::has_types(header, &self.session.target) {
                self.names.borrow_mut().find_types(|word| self.is_type_in(word, &[header]));
            }
        }
        Some(PragmaKind::Intrinsics(header))
    }

    pub(crate) fn is_intrinsic_type(&self, word: Symbol) -> bool {
        let headers = self.intrinsic_headers.borrow();
        !headers.is_empty() && self.is_type_in(word, &headers)
    }

    fn is_type_in(&self, word: Symbol, headers: &[&str]) -> bool {
        let name = self.session.symbols.borrow().bytes(word);
        intrinsics::find_type(name, &self.session.target, headers).is_some()
    }

    /// GCC's `target`, `push_options`, `pop_options` and `reset_options`, from that word on.
    pub(super) fn options_pragma(&self, tokens: &[Token]) -> Vec<PragmaKind<'a>> {
        let changes = match self.word(tokens[0]) {
            "push_options" => vec![TargetPragma::Push],
            "pop_options" => vec![TargetPragma::Pop],
            "reset_options" => vec![TargetPragma::Reset],
            _ => self.features(&tokens[1..]),
        };
        changes.into_iter().map(PragmaKind::Target).collect()
    }

    /// Strings with commas between them, in parentheses or not.
    fn features(&self, tokens: &[Token]) -> Vec<TargetPragma<'a>> {
        let list = bracketed(tokens, Terminal::LeftParen).map_or(tokens, |(inside, _)| inside);
        let strings = split(list, Terminal::Comma).filter_map(|string| self.pragma_text(string));
        strings.map(TargetPragma::Add).collect()
    }
}
