//! `#pragma unroll` and `#pragma clang loop`, which become attributes of the next statement.

use rcfe_ast::syntax::{AttributeArgument, AttributeSyntax, ParsedAttribute};
use rcfe_base::messages;

use crate::context::{Context, Group};
use crate::stream::bracketed;
use crate::token::{Terminal, Token};

messages! {
    BAD_COUNT: Error "expected one expression after `#pragma {}`";
    EXTRA_TOKENS: Warning("ignored-pragmas") "`#pragma {}` takes no argument, so this one is ignored";
    BAD_OPTION: Error "expected an option with its value, such as `unroll(full)`";
}

impl<'a> Context<'_, 'a> {
    pub(super) fn unroll_pragma(&self, start: Token, tokens: &[Token]) -> Option<Token> {
        let (&name, rest) = tokens.split_first()?;
        let count = match bracketed(rest, Terminal::LeftParen) {
            _ if rest.is_empty() => None,
            Some((inside, [])) => Some(inside),
            _ => Some(rest),
        };
        let word = self.word(name);
        if count.is_some() && word.starts_with("no") {
            self.report(EXTRA_TOKENS.with(rest[0], &[&word]));
            return None;
        }
        let mut hint = self.attribute(AttributeSyntax::Pragma, None, name, count);
        if count.is_some() && !matches!(hint.arguments, [AttributeArgument::Expr(_)]) {
            self.report(BAD_COUNT.with(rest[0], &[&word]));
            return None;
        }
        hint.span.last = tokens.last()?.location;
        self.hints(start, vec![hint])
    }

    pub(super) fn loop_pragma(&self, start: Token, tokens: &[Token]) -> Option<Token> {
        let (&scope, mut rest) = tokens.split_first()?;
        let mut hints = Vec::new();
        while !rest.is_empty() || hints.is_empty() {
            let option = rest.split_first().filter(|(name, _)| name.is_word());
            let value = option.and_then(|(_, after)| bracketed(after, Terminal::LeftParen));
            let Some((value, after)) = value else {
                self.report(BAD_OPTION.at(*rest.first().unwrap_or(&scope)));
                return None;
            };
            let mut hint =
                self.attribute(AttributeSyntax::Pragma, scope.symbol, rest[0], Some(value));
            hint.span.last = rest[value.len() + 2].location;
            hints.push(hint);
            rest = after;
        }
        self.hints(start, hints)
    }

    fn hints(&self, start: Token, hints: Vec<ParsedAttribute<'a>>) -> Option<Token> {
        let last = hints.last()?.span.last;
        let group = Group::Attributes(self.session.alloc_slice(hints));
        Some(self.group(Terminal::Leading, start, last, group))
    }
}
