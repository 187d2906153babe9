//! Collects the arguments of a macro invocation, and expands them (C23 6.10.5.1).

use std::ops::Range;

use rcfe_base::{Location, messages};

use super::definition::{Binding, Form};
use super::expansion::Invocation;
use super::{END_OF_LINE, Preprocessor};
use crate::{Token, TokenKind};

messages! {
    UNCLOSED_INVOCATION: Error "the arguments of macro `{}` have no closing `)`";
    ARGUMENT_COUNT: Error "macro `{}` takes {}, but is given {}";
}

/// One argument of an invocation, as ranges of `Preprocessor::argument_tokens`.
#[derive(Clone, Debug)]
pub(super) struct Argument {
    pub(super) written: Range<usize>,
    pub(super) expanded: Option<Range<usize>>,
}

impl Preprocessor<'_, '_> {
    /// Takes the arguments and the `)` from the pending tokens, if one expansion holds them all.
    /// The argument at `variadic` takes the commas too.
    #[inline(always)]
    fn collect_pending_arguments(&mut self, variadic: Option<usize>) -> Option<Location> {
        let (first_argument, base) = (self.arguments.len(), self.argument_tokens.len());
        let (tokens, macros) = (self.pending.tokens(), &self.macros);
        let (mut start, mut open, mut has_macro) = (base, 0usize, false);
        for (at, token) in tokens.iter_mut().enumerate() {
            match token.kind() {
                TokenKind::Identifier => {
                    let binding = macros.binding_of(token);
                    if binding != Binding::UNDEFINED {
                        has_macro = true;
                        if binding.index().is_some_and(|index| macros.definitions[index].is_active)
                        {
                            *token = token.with(Token::NEVER_EXPANDS);
                        }
                    }
                }
                TokenKind::LeftParen => open += 1,
                TokenKind::RightParen if open > 0 => open -= 1,
                TokenKind::Comma if open > 0 || variadic == Some(self.arguments.len()) => {}
                TokenKind::Comma | TokenKind::RightParen => {
                    let written = start..base + at;
                    let expanded = (!has_macro).then(|| written.clone());
                    self.arguments.push(Argument { written, expanded });
                    (start, has_macro) = (base + at + 1, false);
                    if token.kind() == TokenKind::RightParen {
                        let location = token.location;
                        self.argument_tokens.extend_from_slice(&tokens[..at]);
                        self.pending.skip(at + 1);
                        return Some(location);
                    }
                }
                END_OF_LINE | TokenKind::End => break,
                _ => {}
            }
        }
        self.arguments.truncate(first_argument);
        None
    }

    /// Adds the file's next tokens to the argument as long as only their parentheses matter, of which
    /// `open` are open, and returns the first other token.
    #[inline(always)]
    fn collect_plain_tokens(&mut self, open: &mut usize) -> Token {
        if self.pending.peek().is_some() || self.scanner.in_directive {
            return self.next_unexpanded();
        }
        // With nothing pending no macro is active, so a name needs no look.
        let (mut scanner, mut symbols) = (self.scanner, self.session.symbols.borrow_mut());
        let (mut left, mut other) = (self.tokens_left, None);
        while left > 0
            && let Some(token) = scanner.next_quiet_token(&mut symbols)
        {
            left -= 1;
            match token.kind() {
                TokenKind::LeftParen => *open += 1,
                TokenKind::RightParen if *open > 0 => *open -= 1,
                TokenKind::Comma | TokenKind::RightParen if *open == 0 => {
                    other = Some(token);
                    break;
                }
                _ => {}
            }
            self.argument_tokens.push(token.without(Token::STARTS_LINE));
        }
        drop(symbols);
        (self.scanner, self.tokens_left) = (scanner, left);
        other.unwrap_or_else(|| self.next_in_file())
    }

    /// Passes over the arguments of a macro that uses none, as a switched-off assertion does. Returns
    /// the location of the `)`, or `None` if they must be collected after all.
    #[inline(always)]
    pub(super) fn skip_ignored_arguments(&mut self, index: usize) -> Option<Location> {
        let definition = &self.macros.definitions[index];
        let is_ignored = definition.is_plain && definition.uses.is_empty();
        (is_ignored && self.pending.peek().is_none() && self.log.is_none()).then_some(())?;
        let wanted = definition.parameters.len();
        self.scanner.skip_arguments(|given| {
            given == wanted || definition.form == Form::Variadic && given > wanted
        })
    }

    /// Reads from `(` to `)`, and returns the latter's location.
    #[inline(always)]
    pub(super) fn collect_arguments(&mut self, index: usize, name: Token) -> Option<Location> {
        let definition = &self.macros.definitions[index];
        let variadic = (definition.form == Form::Variadic)
            .then(|| self.arguments.len() + definition.parameters.len() - 1);
        self.next_unexpanded();
        let first = self.argument_tokens.len();
        let end = match self.pending.peek().and_then(|_| self.collect_pending_arguments(variadic)) {
            Some(end) => end,
            None => self.collect_any_arguments(variadic, name)?,
        };
        self.spend(self.argument_tokens.len() - first, name.location);
        Some(end)
    }

    #[inline(never)]
    fn collect_any_arguments(&mut self, variadic: Option<usize>, name: Token) -> Option<Location> {
        let (mut start, mut open) = (self.argument_tokens.len(), 0usize);
        loop {
            let mut token = self.collect_plain_tokens(&mut open);
            match token.kind() {
                TokenKind::LeftParen => open += 1,
                TokenKind::RightParen if open > 0 => open -= 1,
                TokenKind::Comma if open > 0 || variadic == Some(self.arguments.len()) => {}
                TokenKind::Comma | TokenKind::RightParen => {
                    let end = self.argument_tokens.len();
                    self.arguments.push(Argument { written: start..end, expanded: None });
                    if token.kind() == TokenKind::RightParen {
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
            self.argument_tokens.push(token.without(Token::STARTS_LINE));
        }
    }

    /// Checks that there is an argument for each parameter. Returns whether the variable ones are
    /// left out.
    #[inline(always)]
    pub(super) fn match_parameters(&mut self, call: Invocation, name: Token) -> Option<bool> {
        let definition = &self.macros.definitions[call.index];
        let (wanted, is_variadic) =
            (definition.parameters.len(), definition.form == Form::Variadic);
        let given = &self.arguments[call.first_argument..];
        let is_blank = matches!(given, [only] if only.written.is_empty());
        if is_variadic && given.len() + 1 == wanted {
            self.arguments.push(Argument { written: 0..0, expanded: None });
            Some(true)
        } else if given.len() == wanted || wanted == 0 && is_blank {
            Some(is_blank && self.session.language.gnu)
        } else {
            self.refuse_arguments(call, name, is_blank)
        }
    }

    #[cold]
    fn refuse_arguments<T>(&self, call: Invocation, name: Token, is_blank: bool) -> Option<T> {
        let definition = &self.macros.definitions[call.index];
        let (wanted, is_variadic) =
            (definition.parameters.len(), definition.form == Form::Variadic);
        let given = &self.arguments[call.first_argument..];
        let surplus =
            given.get(wanted).and_then(|first| self.argument_tokens[first.written.clone()].first());
        let at = surplus.map_or(call.site.last, |token| token.location);
        let fewest = wanted - usize::from(is_variadic);
        let (least, plural) =
            (if is_variadic { "at least " } else { "" }, if fewest == 1 { "" } else { "s" });
        let takes = format_args!("{least}{fewest} argument{plural}");
        let count = if is_blank { 0 } else { given.len() };
        let diagnostic = ARGUMENT_COUNT.with(at, &[&self.word(name), &takes, &count]);
        self.fail(diagnostic.also(definition.location, "defined here"))
    }

    /// The tokens of an argument with their macros replaced, as if they were the whole file.
    #[inline(always)]
    pub(super) fn expanded_argument(&mut self, argument: usize) -> Range<usize> {
        self.arguments[argument].expanded.clone().unwrap_or_else(|| self.first_use_of(argument))
    }

    #[inline(never)]
    fn first_use_of(&mut self, argument: usize) -> Range<usize> {
        let written = self.arguments[argument].written.clone();
        let tokens = &self.argument_tokens[written.clone()];
        let expanded = match tokens.iter().position(|token| !self.macros.passes_on(token)) {
            Some(inert) => self.expand_argument(written, inert).unwrap_or_default(),
            None => written,
        };
        self.arguments[argument].expanded = Some(expanded.clone());
        expanded
    }

    /// The first `inert` tokens are no macros.
    #[inline(never)]
    fn expand_argument(&mut self, written: Range<usize>, inert: usize) -> Option<Range<usize>> {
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
            this.pending.prepend(&this.argument_tokens[rest..written.end]);
            this.argument_tokens.extend_from_within(written.start..rest);
            loop {
                let waiting = this.pending.tokens();
                let is_final = |token: &&Token| this.macros.passes_on(token) && !token.is_end();
                let count = waiting.iter().take_while(is_final).count();
                this.argument_tokens.extend_from_slice(&waiting[..count]);
                this.pending.skip(count);
                match this.next_expanded() {
                    token if token.is_end() => break,
                    token => this.argument_tokens.push(token),
                }
            }
            this.pending.pop();
            (!this.is_halted).then_some(start..this.argument_tokens.len())
        })
    }
}
