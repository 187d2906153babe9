//! Runs LALRPOP's tables.
//!
//! This is the usual LR loop with one addition: it can try terminals on a copy of the state stack,
//! without running any action. `classify` uses that to choose among the terminals that a token may
//! be, and `recovery` to choose the repair after which the most source makes sense.

mod classify;
mod evident;
mod quick;
mod recovery;
pub(crate) mod stack;
mod trail;
mod trial;

use rcfe_ast::syntax::TypeOrExpr;

use crate::context::Context;
use crate::tables;
use crate::token::{Terminal, Token};
use stack::{Move, Stack, State, next_move};
use trail::Trail;

/// Why the lookahead can't be shifted.
enum Halt {
    Refused,
    /// The scopes have changed, and with them perhaps the meaning of the name that comes next.
    Rescoped,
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
                None if self.is_too_deep() => Ok(()),
                None => {
                    let token = self.next_classified();
                    self.try_to_feed(token)
                }
                Some((Halt::Refused, terminal)) => Err(self.cx.next().as_terminal(terminal)),
                Some((Halt::Rescoped, _)) => self.try_to_feed(self.reclassified(self.cx.next())),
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
    fn try_to_feed(&mut self, mut token: Token) -> Result<(), Token> {
        loop {
            match self.reduce_all(token.terminal, self.stack.state()) {
                Ok(state) => {
                    self.shift(token, state);
                    return Ok(());
                }
                Err(Halt::Refused) => return Err(token),
                Err(Halt::Rescoped) => token = self.reclassified(token),
            }
        }
    }

    fn reclassified(&self, name: Token) -> Token {
        name.symbol.map_or(name, |symbol| name.as_terminal(self.classify_name(symbol)))
    }

    /// Makes the reductions that a marker calls for; false if it has no place.
    fn reduce_before(&mut self, marker: Terminal) -> bool {
        self.reduce_all(marker, self.stack.state()).is_ok()
    }

    /// Shifts a token that isn't in the source; false if the grammar has no place for it.
    fn supply(&mut self, terminal: Terminal) -> bool {
        self.accepts(terminal) && self.feed(Token::invented(terminal, self.cx.last.get()))
    }

    /// Makes the reductions before the lookahead, which is a `terminal`, and returns the state to shift to.
    #[inline(always)]
    fn reduce_all(&mut self, terminal: Terminal, mut state: State) -> Result<State, Halt> {
        let cx = self.cx;
        if terminal.is_name() {
            cx.is_rescoped.set(false);
        }
        let next = loop {
            match next_move(state, terminal) {
                Move::Reduce(rule) => state = tables::reduce(rule, cx, &mut self.stack),
                Move::Shift(next) => break Ok(next),
                Move::Refuse => break Err(Halt::Refused),
            }
        };
        // The reductions before a name are the same whatever it means.
        if terminal.is_name() && cx.is_rescoped.get() { Err(Halt::Rescoped) } else { next }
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
