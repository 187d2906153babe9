//! Finds macro invocations and their arguments, and rescans the results (C23 6.10.5).
//!
//! An expansion goes on the `pending` stack above a mark. Its macro is active, and its name is not
//! replaced, until the mark is popped. An argument is expanded above a barrier, which reads as the
//! end of the input and which only the code that pushed it removes.

use std::ops::Range;

use rcfe_base::{Location, Span, messages};

use super::definition::{Binding, Form, Macros};
use super::{END_OF_LINE, Preprocessor};
use crate::{Token, TokenKind};

messages! {
    UNCLOSED_INVOCATION: Error "the arguments of macro `{}` have no closing `)`";
    ARGUMENT_COUNT: Error "macro `{}` takes {}, but is given {}";
}

/// The flag of the `End` token that marks the end of an expansion. Its location holds the macro's
/// index.
const END_OF_MACRO: u8 = 0x80;

/// One argument of an invocation, as ranges of `Preprocessor::argument_tokens`.
#[derive(Clone, Debug)]
pub(super) struct Argument {
    pub(super) written: Range<usize>,
    expanded: Option<Range<usize>>,
}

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
        let is_mark = token.flags & END_OF_MACRO != 0;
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
            let token = *self.pending.last()?;
            if !self.macros.end_expansion_at(token) {
                return Some(token);
            }
            self.pending.pop();
        }
    }

    #[inline(always)]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        let Some(token) = self.peek_pending() else { return self.next_in_file() };
        if token.kind != TokenKind::End {
            self.pending.pop();
        }
        token
    }

    /// The macro that `token` could invoke. Marks the token if that macro is active.
    #[inline(always)]
    fn invoked_macro(&mut self, token: &mut Token) -> Option<usize> {
        let index = self.binding(token.identifier()?).index()?;
        if self.macros.definitions[index].is_active {
            token.flags |= Token::NEVER_EXPANDS;
        }
        (token.flags & Token::NEVER_EXPANDS == 0).then_some(index)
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
            let spacing = token.flags & Token::SPACING;
            token = self.next_unexpanded();
            token.flags |= spacing;
        }
        token
    }

    /// Whether `(` comes next. A directive or the end of the file in between means no.
    pub(super) fn is_before_parenthesis(&mut self) -> bool {
        match self.peek_pending() {
            Some(token) => token.kind == TokenKind::LeftParen,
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
            _ => {
                let outer = std::mem::replace(&mut self.is_collecting_arguments, true);
                let end = self.collect_arguments(index, name);
                self.is_collecting_arguments = outer;
                let complete = end.and_then(|end| self.match_parameters(invocation, name, end));
                if let Some(invocation) = complete {
                    self.replace(invocation);
                }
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
        let shift = if body.is_empty() { 0 } else { self.place_body(invocation) };
        if self.macros.definitions[invocation.index].is_plain {
            if self.begin_rescan(invocation, body.len()) {
                let items = self.macros.items[body].iter();
                self.pending.extend(items.rev().map(|item| item.shifted(shift)));
                self.unspace_pending();
            }
            return;
        }
        let first = self.replacement.len();
        self.substitute_items(body, invocation, shift);
        if self.begin_rescan(invocation, self.replacement.len() - first) {
            self.pending.extend(self.replacement[first..].iter().rev());
            self.unspace_pending();
        }
        self.replacement.truncate(first);
    }

    /// Pays for a replacement of `length` tokens and pushes its mark; false if none is to follow.
    #[inline]
    fn begin_rescan(&mut self, invocation: Invocation, length: usize) -> bool {
        self.spend(length + 1, invocation.site.first);
        if length == 0 || self.is_halted {
            return false;
        }
        self.macros.definitions[invocation.index].is_active = true;
        let mark = Token::new(TokenKind::End, Location::from_raw(invocation.index as u32), None);
        self.pending.push(Token { flags: END_OF_MACRO, ..mark });
        true
    }

    /// The first token of a replacement takes its spacing from the macro's name alone.
    #[inline]
    fn unspace_pending(&mut self) {
        if let Some(first) = self.pending.last_mut() {
            first.flags &= !Token::SPACING;
        }
    }

    /// Adds the next tokens to the argument as long as only their parentheses matter, of which `open`
    /// are open, and returns the first other token.
    #[inline(always)]
    fn collect_plain_tokens(&mut self, open: &mut usize) -> Token {
        let mut is_plain = |token: Token| {
            match token.kind {
                TokenKind::LeftParen => *open += 1,
                TokenKind::RightParen if *open > 0 => *open -= 1,
                TokenKind::Comma => return *open > 0,
                TokenKind::RightParen | END_OF_LINE | TokenKind::End => return false,
                _ => {}
            }
            true
        };
        while let Some(&token) = self.pending.last() {
            if !self.is_no_macro(token) || !is_plain(token) {
                return self.next_unexpanded();
            }
            self.pending.pop();
            self.argument_tokens.push(Token { flags: token.flags & !Token::STARTS_LINE, ..token });
        }
        if self.scanner.in_directive {
            return self.next_in_file();
        }
        // With nothing pending no macro is active, so a name needs no look.
        let (mut scanner, mut symbols) = (self.scanner, self.session.symbols.borrow_mut());
        let (mut left, mut other) = (self.tokens_left, None);
        while left > 0
            && let Some(token) = scanner.next_quiet_token(&mut symbols)
        {
            left -= 1;
            if !is_plain(token) {
                other = Some(token);
                break;
            }
            self.argument_tokens.push(Token { flags: token.flags & !Token::STARTS_LINE, ..token });
        }
        drop(symbols);
        (self.scanner, self.tokens_left) = (scanner, left);
        other.unwrap_or_else(|| self.next_in_file())
    }

    /// Reads from `(` to `)`, and returns the latter's location.
    #[inline(never)]
    fn collect_arguments(&mut self, index: usize, name: Token) -> Option<Location> {
        let definition = &self.macros.definitions[index];
        let variadic = (definition.form == Form::Variadic)
            .then(|| self.arguments.len() + definition.parameters.len() - 1);
        self.next_unexpanded();
        let first = self.argument_tokens.len();
        let (mut start, mut open) = (first, 0usize);
        loop {
            let mut token = self.collect_plain_tokens(&mut open);
            match token.kind {
                TokenKind::LeftParen => open += 1,
                TokenKind::RightParen if open > 0 => open -= 1,
                TokenKind::Comma if open > 0 || variadic == Some(self.arguments.len()) => {}
                TokenKind::Comma | TokenKind::RightParen => {
                    let end = self.argument_tokens.len();
                    self.arguments.push(Argument { written: start..end, expanded: None });
                    if token.kind == TokenKind::RightParen {
                        self.spend(end - first, name.location);
                        return Some(token.location);
                    }
                    start = end;
                    continue;
                }
                END_OF_LINE | TokenKind::End => {
                    return self.fail(UNCLOSED_INVOCATION.with(name.location, &[&self.word(name)]));
                }
                // The expansion that it came from may end before the arguments do.
                TokenKind::Identifier => _ = self.invoked_macro(&mut token),
                _ => {}
            }
            token.flags &= !Token::STARTS_LINE;
            self.argument_tokens.push(token);
        }
    }

    /// Checks that there is an argument for each parameter.
    fn match_parameters(
        &mut self,
        call: Invocation,
        name: Token,
        end: Location,
    ) -> Option<Invocation> {
        let definition = &self.macros.definitions[call.index];
        let (wanted, is_variadic) =
            (definition.parameters.len(), definition.form == Form::Variadic);
        let given = &self.arguments[call.first_argument..];
        let is_blank = matches!(given, [only] if only.written.is_empty());
        let mut call = Invocation { site: Span::new(name.location, end), ..call };
        if is_variadic && given.len() + 1 == wanted {
            self.arguments.push(Argument { written: 0..0, expanded: None });
            call.omits_variadic = true;
        } else if given.len() == wanted || wanted == 0 && is_blank {
            call.omits_variadic = is_blank && self.session.language.gnu;
        } else {
            let surplus = given
                .get(wanted)
                .and_then(|first| self.argument_tokens[first.written.clone()].first());
            let at = surplus.map_or(end, |token| token.location);
            let fewest = wanted - usize::from(is_variadic);
            let (least, plural) =
                (if is_variadic { "at least " } else { "" }, if fewest == 1 { "" } else { "s" });
            let takes = format_args!("{least}{fewest} argument{plural}");
            let count = if is_blank { 0 } else { given.len() };
            let diagnostic = ARGUMENT_COUNT.with(at, &[&self.word(name), &takes, &count]);
            return self.fail(diagnostic.also(definition.location, "defined here"));
        }
        Some(call)
    }

    /// The tokens of an argument with their macros replaced, as if they were the whole file.
    #[inline]
    pub(super) fn expanded_argument(&mut self, argument: usize) -> Range<usize> {
        let Argument { written, expanded } = self.arguments[argument].clone();
        expanded.unwrap_or_else(|| {
            if self.argument_tokens[written.clone()].iter().all(|&token| self.is_no_macro(token)) {
                self.arguments[argument].expanded = Some(written.clone());
                return written;
            }
            let expanded = self.expand_argument(written).unwrap_or_default();
            self.arguments[argument].expanded = Some(expanded.clone());
            expanded
        })
    }

    #[inline(never)]
    fn expand_argument(&mut self, written: Range<usize>) -> Option<Range<usize>> {
        let tokens = &self.argument_tokens[written.clone()];
        let inert = tokens.iter().take_while(|&&token| self.is_no_macro(token)).count();
        let rest = written.start + inert;
        let has_macro = (rest..written.end).any(|at| {
            let mut token = self.argument_tokens[at];
            self.invoked_macro(&mut token).is_some()
        });
        if !has_macro || self.is_halted {
            return Some(written);
        }
        let last = self.argument_tokens[written.end - 1].location;
        self.nested("macro arguments", last, |this| {
            this.pending.push(Token::new(TokenKind::End, last, None));
            let start = this.argument_tokens.len();
            this.pending.extend(this.argument_tokens[rest..written.end].iter().rev());
            this.argument_tokens.extend_from_within(written.start..rest);
            loop {
                while let Some(&token) = this.pending.last()
                    && this.is_final(token)
                    && !token.is_end()
                {
                    this.pending.pop();
                    this.argument_tokens.push(token);
                }
                match this.next_expanded() {
                    token if token.is_end() => break,
                    token => this.argument_tokens.push(token),
                }
            }
            this.pending.pop();
            (!this.is_halted).then_some(start..this.argument_tokens.len())
        })
    }

    /// Drops the pending tokens, at the end of a directive.
    pub(super) fn discard_pending(&mut self) {
        while self.peek_pending().is_some() {
            self.pending.pop();
        }
    }
}
