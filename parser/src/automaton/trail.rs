//! What the automaton remembers of the tokens that it has shifted, besides its stack.

use rcfe_lexer::Token as Lexed;

use super::Automaton;
use super::stack::State;
use crate::tables::Value;
use crate::token::{Terminal, Token};

/// A bracket that has been shifted and not yet closed.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub(super) token: Token,
    /// The height of the stack with the bracket on top.
    pub(super) height: usize,
    /// The context's `tallest_chain` before it.
    tallest_chain: u32,
}

pub(super) struct Trail {
    pub(super) brackets: Vec<Bracket>,
    /// That of the token that was shifted last.
    pub(super) previous: Terminal,
    /// Whether there was a syntax error in the brackets that were closed last.
    closed_damage: bool,
    /// The token after the last `;` or brace.
    pub(super) item_start: Lexed,
    /// Whether there has been a syntax error since that `;` or brace.
    pub(super) has_error_in_item: bool,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            brackets: Vec::new(),
            previous: Terminal::Semicolon,
            closed_damage: false,
            item_start: Token::NOTHING.lexed(),
            has_error_in_item: false,
        }
    }
}

impl Trail {
    /// Whether a tag's definition may just have ended, so that a specifier shows a missing `;`.
    #[inline(always)]
    pub(super) fn may_follow_tag(&self) -> bool {
        matches!(self.previous, Terminal::RightBrace | Terminal::Name)
    }

    pub(super) fn is_after_damage(&self) -> bool {
        self.previous.is_closer() && self.closed_damage
    }
}

impl Automaton<'_, '_, '_> {
    /// Pushes a token that comes before `following`; false if that is nested too deep.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        terminal: Terminal,
        token: impl Fn() -> Token,
        state: State,
        following: &Lexed,
    ) -> bool {
        use Terminal::*;
        let (cx, trail, stack) = (self.cx, &mut self.trail, &mut self.stack);
        trail.previous = terminal;
        let marked = || Token { index: cx.scope_mark(), ..token() };
        let mut end_item = || (trail.item_start, trail.has_error_in_item) = (*following, false);
        match terminal {
            Semicolon => {
                end_item();
                stack.push(state, || Value::Token(token()));
                return true;
            }
            RightParen | RightBracket | RightBrace => {
                if terminal == RightBrace {
                    end_item();
                }
                let (mut is_damaged, enclosed_chain) = (token().is_damaged, cx.tallest_chain.get());
                cx.enclosed_chain.set(enclosed_chain);
                if let Some(open) = trail.brackets.pop() {
                    is_damaged |= open.token.is_damaged;
                    cx.tallest_chain.set(open.tallest_chain.max(enclosed_chain));
                }
                trail.closed_damage = is_damaged;
                stack.push(state, || Value::Token(Token { is_damaged, ..marked() }));
                return true;
            }
            LeftParen | LeftBracket | LeftBrace => {
                if terminal == LeftBrace {
                    end_item();
                }
                stack.push(state, || Value::Token(marked()));
                trail.brackets.extend(std::iter::once_with(|| Bracket {
                    token: marked(),
                    height: stack.height(),
                    tallest_chain: cx.tallest_chain.take(),
                }));
            }
            Caret | If | Switch | While | Do | For => stack.push(state, || Value::Token(marked())),
            _ if terminal.nests() => stack.push(state, || Value::Token(token())),
            _ => {
                stack.push(state, || Value::Token(token()));
                return true;
            }
        }
        stack.depth += 1;
        stack.depth <= cx.session.limits.nesting
    }
}
