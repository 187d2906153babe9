//! Finds macro invocations, and rescans the results (C23 6.10.5).
//!
//! An expansion goes on the `pending` stack above a mark. Its macro is active, and its name is not
//! replaced, until the mark is popped. An argument is expanded above a barrier, which reads as the
//! end of the input and which only the code that pushed it removes.

use rcfe_base::{Location, Span};

use super::Preprocessor;
use super::definition::{Binding, Form, Macros};
use crate::{Token, TokenKind};

/// The flag of the `End` token that marks the end of an expansion. Its location holds the macro's
/// index.
const END_OF_MACRO: u8 = 0x80;

/// A use of a macro.
#[derive(Clone, Copy, Debug)]
pub(super) struct Invocation {
    pub(super) index: usize,
    pub(super) site: Span,
    /// Where its arguments start in `Preprocessor::arguments`.
    pub(super) first_argument: usize,
    /// The variable arguments are left out, which is not the same as empty to `, ## __VA_ARGS__`.
    pub(super) omits_variadic: bool,
}

impl Macros<'_> {
    /// If `token` marks the end of an expansion, lets its macro be replaced again.
    #[inline]
    pub(super) fn end_expansion_at(&mut self, token: Token) -> bool {
        let is_mark = token.flags() & END_OF_MACRO != 0;
        if is_mark {
            self.definitions[token.location.raw() as usize].is_active = false;
        }
        is_mark
    }
}

impl Preprocessor<'_, '_> {
    /// The next pending token, left on the stack, after ending the expansions that are used up.
    #[inline]
    pub(super) fn peek_pending(&mut self) -> Option<Token> {
        loop {
            let token = self.pending.peek()?;
            if !self.macros.end_expansion_at(token) {
                return Some(token);
            }
            self.pending.skip(1);
        }
    }

    #[inline(always)]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        let Some(token) = self.peek_pending() else { return self.next_in_file() };
        if token.kind() != TokenKind::End {
            self.pending.skip(1);
        }
        token
    }

    /// The macro that `token` could invoke. Marks the token if that macro is active.
    #[inline(always)]
    pub(super) fn invoked_macro(&mut self, token: &mut Token) -> Option<usize> {
        let index = self.binding(token.identifier()?).index()?;
        if self.macros.definitions[index].is_active {
            *token = token.with(Token::NEVER_EXPANDS);
        }
        (token.flags() & Token::NEVER_EXPANDS == 0).then_some(index)
    }

    /// A quick answer that is false for a name met for the first time.
    #[inline]
    pub(super) fn is_no_macro(&self, token: Token) -> bool {
        token.identifier().is_none_or(|name| self.macros.bindings.get(name) == Binding::UNDEFINED)
    }

    #[inline]
    pub(super) fn next_expanded(&mut self) -> Token {
        let token = self.next_unexpanded();
        if self.is_no_macro(token) { token } else { self.expanded(token) }
    }

    /// The first token that is left when the macros from `token` on are replaced.
    pub(super) fn expanded(&mut self, mut token: Token) -> Token {
        while self.invoked_macro(&mut token).is_some_and(|index| self.expand(index, token)) {
            let spacing = token.flags() & Token::SPACING;
            token = self.next_unexpanded().with(spacing);
        }
        token
    }

    /// Whether `(` comes next. A directive or the end of the file in between means no.
    pub(super) fn is_before_parenthesis(&mut self) -> bool {
        match self.peek_pending() {
            Some(token) => token.kind() == TokenKind::LeftParen,
            None => self.scanner.skip_trivia(self.session) == Some(b'('),
        }
    }

    /// Replaces the invocation that starts with `name`; false if there is none.
    fn expand(&mut self, index: usize, name: Token) -> bool {
        let (first_argument, first_token) = (self.arguments.len(), self.argument_tokens.len());
        let site = name.location.into();
        let invocation = Invocation { index, site, first_argument, omits_variadic: false };
        let form = self.macros.definitions[index].form;
        match form {
            Form::Builtin(builtin) => {
                self.log_expansion(index, site);
                return self.expand_builtin(builtin, name);
            }
            Form::Object => self.replace(invocation),
            _ if !self.is_before_parenthesis() => return false,
            _ if let Some(end) = self.skip_ignored_arguments(index) => {
                self.replace(Invocation { site: Span::new(name.location, end), ..invocation });
            }
            _ => {
                let outer = std::mem::replace(&mut self.is_collecting_arguments, true);
                let end = self.collect_arguments(index, name);
                self.is_collecting_arguments = outer;
                let complete = end.and_then(|end| {
                    let call = Invocation { site: Span::new(name.location, end), ..invocation };
                    let omits_variadic = self.match_parameters(call, name)?;
                    self.replace(Invocation { omits_variadic, ..call });
                    Some(())
                });
                self.arguments.truncate(first_argument);
                self.argument_tokens.truncate(first_token);
                return complete.is_some();
            }
        }
        true
    }

    fn replace(&mut self, invocation: Invocation) {
        if self.macros.definitions[invocation.index].marks.is_some() {
            self.check_marked_use(invocation.index, invocation.site.first);
        }
        self.log_expansion(invocation.index, invocation.site);
        let body = self.body(invocation.index);
        if body.is_empty() {
            return self.spend(1, invocation.site.first);
        }
        match self.plain_length(invocation, body.len()) {
            Some(length) => self.replace_plainly(invocation, body, length),
            None => self.replace_with_operators(invocation, body),
        }
    }

    /// Pays for a replacement of `length` tokens and pushes its mark; false if none is to follow.
    #[inline(always)]
    pub(super) fn begin_rescan(&mut self, invocation: Invocation, length: usize) -> bool {
        self.spend(length + 1, invocation.site.first);
        if length == 0 || self.is_halted {
            return false;
        }
        self.macros.definitions[invocation.index].is_active = true;
        let mark = Token::new(TokenKind::End, Location::from_raw(invocation.index as u32), None);
        self.pending.push(mark.with(END_OF_MACRO));
        true
    }

    /// Drops the pending tokens, at the end of a directive.
    pub(super) fn discard_pending(&mut self) {
        while self.peek_pending().is_some() {
            self.pending.pop();
        }
    }
}
