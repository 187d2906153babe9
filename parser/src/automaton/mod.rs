//! Runs LALRPOP's tables.
//!
//! This is the usual LR loop with one addition: it can try terminals on a copy of the state stack,
//! without running any action. `classify` uses that to choose among the terminals that a token may
//! be, and `recovery` to choose the repair after which the most source makes sense.

mod classify;
mod evident;
mod recovery;
pub(crate) mod stack;
mod trail;
mod trial;

use rcfe_ast::syntax::TypeOrExpr;
use rcfe_lexer::Token as Lexed;

use crate::context::Context;
use crate::tables::{self, REDUCTIONS};
use crate::token::{Terminal, Token};
use stack::{Move, Stack, State, next_move};
use trail::Trail;

/// Why [`Automaton::advance`] has stopped.
enum Halt {
    /// The lookahead can be shifted, as this terminal and to this state.
    Ready(Terminal, State),
    Refused(Terminal),
    /// The scopes have changed, and with them perhaps the meaning of the name that comes next.
    Rescoped,
    /// The next token's terminal is not evident, or it is nested too deep.
    Shifted,
}

struct Automaton<'x, 'c, 'a> {
    cx: &'x Context<'c, 'a>,
    stack: Stack<'a>,
    trail: Trail,
    /// How many brackets were open at the `__extension__` that is in force.
    extension_level: Option<usize>,
    recovery: recovery::State,
}

/// Parses from the context's stream, and returns the value of a fragment.
pub(crate) fn run<'a>(cx: &Context<'_, 'a>) -> Option<TypeOrExpr<'a>> {
    let mut automaton = Automaton {
        cx,
        stack: Stack::new(cx.depth.get()),
        trail: Trail::default(),
        extension_level: None,
        recovery: recovery::State::default(),
    };
    automaton.parse()
}

impl<'a> Automaton<'_, '_, 'a> {
    fn parse(&mut self) -> Option<TypeOrExpr<'a>> {
        while self.trail.previous != Terminal::End {
            let outcome = match self.advance_in_stream() {
                Halt::Shifted if self.is_too_deep() => Ok(()),
                Halt::Shifted => {
                    let token = self.next_classified();
                    self.try_to_feed(token)
                }
                halt => self.conclude(halt, self.cx.next()),
            };
            match outcome {
                Ok(()) if self.is_too_deep() => {
                    self.cx.report_too_deep(self.cx.last.get());
                    return None;
                }
                Ok(()) => {}
                Err(token) => self.refuse(token)?,
            }
        }
        self.reduce_before(Terminal::AFTER_END);
        tables::result(self.stack.top_value())
    }

    fn is_too_deep(&self) -> bool {
        self.stack.depth > self.cx.session.limits.nesting
    }

    /// Deals with a token that the grammar has no place for. `None` if the parse ends there.
    #[inline(never)]
    fn refuse(&mut self, token: Token) -> Option<()> {
        if self.supply_marker(token) {
            Some(())
        } else if self.cx.is_in_fragment() || self.cx.is_halted() {
            None
        } else {
            self.recover(token)
        }
    }

    /// Makes the reductions that `token` calls for and shifts it; false if it has no place.
    fn feed(&mut self, token: Token) -> bool {
        self.try_to_feed(token).is_ok()
    }

    /// The error is the token as it was refused.
    fn try_to_feed(&mut self, token: Token) -> Result<(), Token> {
        let halt = self.advance(token.terminal, &mut &[][..]);
        self.conclude(halt, token)
    }

    /// Goes on to shift the lookahead that [`Self::advance`] has stopped at.
    fn conclude(&mut self, mut halt: Halt, token: Token) -> Result<(), Token> {
        while let Halt::Rescoped = halt {
            let terminal = token.symbol.map_or(token.terminal, |name| self.classify_name(name));
            halt = self.advance(terminal, &mut &[][..]);
        }
        match halt {
            Halt::Ready(terminal, state) => self.shift(token.as_terminal(terminal), state),
            Halt::Refused(terminal) => return Err(token.as_terminal(terminal)),
            Halt::Rescoped | Halt::Shifted => unreachable!("without tokens nothing is shifted"),
        }
        Ok(())
    }

    /// Makes the reductions that a marker calls for; false if it has no place.
    fn reduce_before(&mut self, marker: Terminal) -> bool {
        matches!(self.advance(marker, &mut &[][..]), Halt::Ready(..))
    }

    /// Shifts a token that isn't in the source; false if the grammar has no place for it.
    fn supply(&mut self, terminal: Terminal) -> bool {
        self.accepts(terminal) && self.feed(Token::invented(terminal, self.cx.last.get()))
    }

    /// Goes through the stream's tokens for as long as they need no closer look.
    fn advance_in_stream(&mut self) -> Halt {
        let cx = self.cx;
        if self.extension_level.is_some() || cx.has_pragmas.get() {
            return Halt::Shifted;
        }
        cx.read_run(|run| {
            let [first, second, ..] = run else { return Halt::Shifted };
            let Some(terminal) = self.evident_terminal(first, second, self.stack.state()) else {
                return Halt::Shifted;
            };
            if self.trail.previous.ends_item() {
                self.trail.item_start = *first;
            }
            self.advance(terminal, run)
        })
    }

    /// Makes the reductions before the lookahead, which is a `terminal`. If `run` starts with that
    /// token, shifts it and goes on, and leaves in `run` what has not been shifted.
    #[inline(never)]
    fn advance(&mut self, mut terminal: Terminal, run: &mut &[Lexed]) -> Halt {
        let mut state = self.stack.state();
        self.cx.is_rescoped.set(false);
        loop {
            let next = loop {
                match next_move(state, terminal) {
                    Move::Reduce(rule) => state = REDUCTIONS[rule](self.cx, &mut self.stack),
                    Move::Shift(next) => break Some(next),
                    Move::Refuse => break None,
                }
            };
            // The reductions before a name are the same whatever it means.
            if terminal.is_name() && self.cx.is_rescoped.get() {
                return Halt::Rescoped;
            }
            let Some(next) = next else { return Halt::Refused(terminal) };
            let [token, following, after, ..] = *run else { return Halt::Ready(terminal, next) };
            (state, *run) = (next, &run[1..]);
            self.cx.last.set(token.location);
            if !self.push(terminal, || Token::new(terminal, *token), state, following) {
                return Halt::Shifted;
            }
            let Some(evident) = self.evident_terminal(following, after, state) else {
                return Halt::Shifted;
            };
            terminal = evident;
        }
    }

    /// Pushes any token, those that aren't in the source included.
    fn shift(&mut self, token: Token, state: State) {
        let (cx, terminal) = (self.cx, token.terminal);
        if !terminal.is_marker() {
            cx.last.set(if terminal.is_group() { cx.group_end(token) } else { token.location });
            if self.trail.previous.ends_item() {
                self.trail.item_start = token.lexed();
            }
        }
        self.push(terminal, || token, state, &token.lexed());
        if let Some(level) = self.extension_level {
            self.leave_extension(level, terminal, token.location);
        }
        if cx.has_pragmas.get() && !cx.is_in_fragment() {
            cx.deliver_pragmas();
        }
    }
}
