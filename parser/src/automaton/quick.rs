//! The loop that nearly all tokens go through: those whose terminal is evident.

use rcfe_lexer::{Token as Lexed, TokenKind};

use super::evident::fixed_terminal;
use super::stack::{Move, State, next_move};
use super::{Automaton, Halt};
use crate::tables;
use crate::token::Terminal::{self, *};
use crate::token::Token;

/// Why the next token, as this terminal, wasn't shifted. `None` if it needs a closer look, or is
/// nested too deep.
type Pause = Option<(Halt, Terminal)>;

impl Automaton<'_, '_, '_> {
    /// Goes through the stream's tokens for as long as they need no closer look.
    pub(super) fn advance_in_stream(&mut self) -> Pause {
        let cx = self.cx;
        if self.extension_level.is_some() || cx.has_pragmas.get() {
            return None;
        }
        cx.read_run(|run| self.advance(run))
    }

    /// Leaves in `run` what has not been shifted.
    #[inline(never)]
    fn advance(&mut self, run: &mut &[Lexed]) -> Pause {
        let (mut rest, mut state) = (*run, self.stack.state());
        if self.trail.previous.ends_item() {
            self.trail.item_start = *rest.first()?;
        }
        let pause = &mut None;
        while let [token, next, ..] = rest {
            let rest = &mut rest;
            // Each of the commonest terminals has a copy of the step, which tests for no other.
            let after = match token.kind() {
                TokenKind::Identifier => match self.evident_word(token, next, state) {
                    Some(Name) => self.step(Name, rest, state, pause),
                    Some(terminal) => self.step(terminal, rest, state, pause),
                    None => break,
                },
                TokenKind::Number => self.step(Number, rest, state, pause),
                TokenKind::Comma => self.step(Comma, rest, state, pause),
                TokenKind::Semicolon => self.step(Semicolon, rest, state, pause),
                TokenKind::Equal => self.step(Equal, rest, state, pause),
                TokenKind::LeftParen => self.step(LeftParen, rest, state, pause),
                TokenKind::RightParen => self.step(RightParen, rest, state, pause),
                TokenKind::LeftBracket if next.kind() == TokenKind::LeftBracket => break,
                TokenKind::LeftBracket => self.step(LeftBracket, rest, state, pause),
                TokenKind::RightBracket => self.step(RightBracket, rest, state, pause),
                kind => match Self::evident_punctuator(kind, state) {
                    Some(terminal) => self.step(terminal, rest, state, pause),
                    None => break,
                },
            };
            let Some(after) = after else { break };
            state = after;
        }
        *run = rest;
        pause.take()
    }

    /// Makes the reductions before the first token of `run`, and takes that from it. `None` ends the loop.
    #[inline(always)]
    fn step(
        &mut self,
        terminal: Terminal,
        run: &mut &[Lexed],
        state: State,
        pause: &mut Pause,
    ) -> Option<State> {
        let (cx, [token, following, after @ ..]) = (self.cx, *run) else { return None };
        let state = match self.reduce_all(terminal, state) {
            Ok(state) => state,
            Err(halt) => {
                *pause = Some((halt, terminal));
                return None;
            }
        };
        *run = &run[1..];
        cx.last.set(token.location);
        let token = || Token::new(terminal, *token);
        // An operand's token would be reduced as soon as it was pushed.
        if let Name | Number = terminal
            && let Some(lookahead) = fixed_terminal(following, after)
            && let Move::Reduce(rule) = next_move(state, lookahead)
            && let Some(state) = tables::reduce_unshifted(rule, cx, &mut self.stack, token())
        {
            self.trail.previous = terminal;
            return Some(state);
        }
        self.push(terminal, token, state, following).then_some(state)
    }
}
