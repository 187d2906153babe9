//! Runs LALRPOP's tables.
//!
//! This is the usual LR loop with one addition: it can try terminals on a copy of the state stack,
//! without running any action. `classify` uses that to choose among the terminals that a token may
//! be, and `recovery` to choose the repair after which the most source makes sense.

mod classify;
mod recovery;
pub(crate) mod stack;
mod trial;

use rcfe_ast::syntax::TypeOrExpr;

use crate::context::Context;
use crate::tables::{self, Value};
use crate::token::{Terminal, Token};
use stack::{Entry, Move, Stack, State, next_move};

/// In place of a scope mark.
const NO_SCOPE: u32 = u32::MAX;

/// A bracket that has been shifted and not yet closed.
#[derive(Clone, Copy)]
struct Bracket {
    token: Token,
    /// The height of the stack with the bracket on top.
    height: usize,
    /// The context's `tallest_chain` before it.
    tallest_chain: u32,
}

/// What is remembered of the token that was shifted last.
#[derive(Clone, Copy)]
struct Previous {
    terminal: Terminal,
    is_damaged: bool,
}

/// How far [`Automaton::advance`] goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    /// Until the lookahead could be shifted.
    Reductions,
    OneToken,
    /// Through the stream, up to its end or to a token that is nested too deep.
    Stream,
}

struct Automaton<'x, 'c, 'a> {
    cx: &'x Context<'c, 'a>,
    stack: Stack<'a>,
    /// The token that is to be shifted next. Its terminal travels apart from it, in a register.
    lookahead: Token,
    brackets: Vec<Bracket>,
    previous: Previous,
    /// How many tokens have been shifted, markers aside.
    shifted: u64,
    /// How many had been at the last `;` or brace.
    boundary: u64,
    /// The token after that one.
    item_start: Token,
    /// How many brackets were open at the `__extension__` that is in force.
    extension_level: Option<usize>,
    recovery: recovery::State,
}

/// Parses from the context's stream, and returns the value of a fragment.
pub(crate) fn run<'a>(cx: &Context<'_, 'a>) -> Option<TypeOrExpr<'a>> {
    let start = Token::NOTHING.as_terminal(Terminal::Semicolon);
    let mut automaton = Automaton {
        cx,
        stack: Stack::new(cx.depth.get()),
        lookahead: start,
        brackets: Vec::new(),
        previous: Previous { terminal: start.terminal, is_damaged: false },
        shifted: 0,
        boundary: 0,
        item_start: start,
        extension_level: None,
        recovery: recovery::State::default(),
    };
    automaton.parse()
}

impl<'a> Automaton<'_, '_, 'a> {
    fn parse(&mut self) -> Option<TypeOrExpr<'a>> {
        loop {
            let first = self.next_intricate_terminal();
            match self.advance(first, Extent::Stream) {
                Ok(()) => break,
                Err(terminal) => self.refuse(self.lookahead.as_terminal(terminal))?,
            }
        }
        if self.stack.top().depth > self.cx.session.limits.nesting {
            self.cx.report_too_deep(self.lookahead.location);
            return None;
        }
        self.reduce_before(Terminal::AFTER_END);
        tables::result(&mut self.stack.0.last_mut()?.value)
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
        self.lookahead = token;
        self.advance(token.terminal, Extent::OneToken).is_ok()
    }

    /// Makes the reductions that a marker calls for; false if it has no place.
    fn reduce_before(&mut self, marker: Terminal) -> bool {
        self.advance(marker, Extent::Reductions).is_ok()
    }

    /// Shifts a token that isn't in the source; false if the grammar has no place for it.
    fn supply(&mut self, terminal: Terminal) -> bool {
        self.accepts(terminal) && self.feed(Token::invented(terminal, self.cx.last.get()))
    }

    /// Goes on with the lookahead as `terminal`. The error is the terminal that was refused.
    ///
    /// This is the only caller of the tables' actions, so they are compiled into its loop.
    #[inline(never)]
    fn advance(&mut self, mut terminal: Terminal, extent: Extent) -> Result<(), Terminal> {
        let (cx, mut state) = (self.cx, self.stack.top().state);
        let most_depth = cx.session.limits.nesting;
        let mut scope = self.scope_of(terminal);
        loop {
            match next_move(state, terminal) {
                Move::Reduce(rule) => {
                    state = tables::reduce(cx, rule, &mut self.stack);
                    // Where a scope ends, the name that comes next may change its meaning.
                    if scope != NO_SCOPE && scope != cx.names.borrow().mark() {
                        terminal = self.classify_again(terminal);
                        scope = self.scope_of(terminal);
                    }
                }
                Move::Shift(_) if extent == Extent::Reductions => return Ok(()),
                Move::Shift(next) => {
                    state = next;
                    // An arm for each of the commonest terminals, so that their tests fold away.
                    let depth = match terminal {
                        Terminal::Name => self.shift(Terminal::Name, state),
                        Terminal::Number => self.shift(Terminal::Number, state),
                        Terminal::LeftParen => self.shift(Terminal::LeftParen, state),
                        Terminal::RightParen => self.shift(Terminal::RightParen, state),
                        Terminal::LeftBracket => self.shift(Terminal::LeftBracket, state),
                        Terminal::RightBracket => self.shift(Terminal::RightBracket, state),
                        Terminal::Comma => self.shift(Terminal::Comma, state),
                        Terminal::Semicolon => self.shift(Terminal::Semicolon, state),
                        Terminal::Equal => self.shift(Terminal::Equal, state),
                        Terminal::Star => self.shift(Terminal::Star, state),
                        Terminal::Infix => self.shift(Terminal::Infix, state),
                        Terminal::TypeName => self.shift(Terminal::TypeName, state),
                        Terminal::TypeKeyword => self.shift(Terminal::TypeKeyword, state),
                        _ => self.shift(terminal, state),
                    };
                    if extent != Extent::Stream || depth > most_depth || terminal == Terminal::End {
                        return Ok(());
                    }
                    terminal = self.next_terminal(&mut state);
                    scope = self.scope_of(terminal);
                }
                Move::Refuse => return Err(terminal),
            }
        }
    }

    /// For a name, the scope mark under which it got its terminal.
    #[inline(always)]
    fn scope_of(&self, terminal: Terminal) -> u32 {
        match terminal {
            Terminal::Name | Terminal::TypeName => self.cx.names.borrow().mark(),
            _ => NO_SCOPE,
        }
    }

    #[inline(never)]
    fn classify_again(&self, terminal: Terminal) -> Terminal {
        self.lookahead.symbol.map_or(terminal, |name| self.classify_name(name))
    }

    /// Pushes the lookahead, and returns how deep what follows it is nested.
    #[inline(always)]
    fn shift(&mut self, terminal: Terminal, state: State) -> u32 {
        let cx = self.cx;
        let depth = self.stack.top().depth + u32::from(terminal.nests());
        let height = self.stack.height() + 1;
        let entry = Entry { token: self.lookahead, value: Value::None, depth, state };
        let token = &mut self.stack.0.push_mut(entry).token;
        token.terminal = terminal;
        if terminal.bounds_scope() {
            token.index = cx.names.borrow().mark();
        }
        let mut enclosed_chain = 0;
        if terminal.is_opener() {
            let token = Token { terminal, index: token.index, ..self.lookahead };
            self.brackets.push(Bracket { token, height, tallest_chain: cx.tallest_chain.take() });
        } else if terminal.is_closer() {
            enclosed_chain = cx.tallest_chain.get();
            if let Some(open) = self.brackets.pop() {
                token.is_damaged |= open.token.is_damaged;
                cx.tallest_chain.set(open.tallest_chain.max(enclosed_chain));
            }
        }
        cx.enclosed_chain.set(enclosed_chain);
        self.previous = Previous { terminal, is_damaged: token.is_damaged };
        if !terminal.is_marker() {
            cx.last.set(if terminal.is_group() { cx.group_end(*token) } else { token.location });
            if self.shifted == self.boundary {
                self.item_start = self.lookahead;
            }
            self.shifted += 1;
        }
        if matches!(terminal, Terminal::Semicolon | Terminal::LeftBrace | Terminal::RightBrace) {
            self.boundary = self.shifted;
        }
        if self.extension_level.is_some() || cx.has_pragmas.get() {
            self.finish_shift(terminal);
        }
        depth
    }

    #[cold]
    fn finish_shift(&mut self, terminal: Terminal) {
        if let Some(level) = self.extension_level {
            self.leave_extension(level, terminal, self.lookahead.location);
        }
        if self.cx.has_pragmas.get() && !self.cx.is_in_fragment() {
            self.cx.deliver_pragmas();
        }
    }
}
