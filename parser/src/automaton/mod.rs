//! Runs LALRPOP's tables.
//!
//! This is the usual LR loop with one addition: it can try terminals on a copy of the state stack,
//! without running any action. `classify` uses that to choose among the terminals that a token may
//! be, and `recovery` to choose the repair after which the most source makes sense.

mod classify;
mod recovery;
mod trial;

use lalrpop_util::state_machine::{ParserAction, ParserDefinition, SymbolTriple};
use rcfe_base::{Location, Symbol};

use crate::context::Context;
use crate::token::{Terminal, Token};

/// LALRPOP's tables and actions for the grammar. A symbol's location is how deep it is nested.
pub(crate) trait Tables:
    ParserDefinition<Location = u32, Token = Token, Error = ()>
{
}
impl<D: ParserDefinition<Location = u32, Token = Token, Error = ()>> Tables for D {}

/// Any terminal that has no column in the tables will do.
const END_OF_INPUT: Terminal = Terminal::Stray;

/// A bracket that has been shifted and not yet closed.
#[derive(Clone, Copy)]
struct Bracket {
    token: Token,
    /// The height of the state stack with the bracket on top.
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

struct Automaton<'x, 'c, 'a, D: Tables> {
    cx: &'x Context<'c, 'a>,
    tables: D,
    states: Vec<D::StateIndex>,
    symbols: Vec<SymbolTriple<D>>,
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
    result: Option<D::Success>,
}

/// Parses from the context's stream. The generated parser calls this.
pub(crate) fn run<D: Tables, Unused>(
    cx: &Context<'_, '_>,
    tables: D,
    _tokens: Unused,
) -> Result<D::Success, lalrpop_util::ParseError<u32, Token, ()>> {
    /// Most runs are for an attribute's argument, and never grow their stacks beyond this.
    const HEIGHT: usize = 16;
    let start = Token::invented(Terminal::Semicolon, Location::NONE);
    let mut states = Vec::with_capacity(HEIGHT);
    states.push(tables.start_state());
    let mut automaton = Automaton {
        cx,
        states,
        tables,
        symbols: Vec::with_capacity(HEIGHT),
        brackets: Vec::new(),
        previous: Previous { terminal: start.terminal, is_damaged: false },
        shifted: 0,
        boundary: 0,
        item_start: start,
        extension_level: None,
        recovery: recovery::State::default(),
        result: None,
    };
    automaton.parse().ok_or(lalrpop_util::ParseError::User { error: () })
}

impl<D: Tables> Automaton<'_, '_, '_, D> {
    fn parse(&mut self) -> Option<D::Success> {
        let most_depth = self.cx.session.limits.nesting;
        loop {
            let token = self.next_terminal();
            match self.feed_inline(token) {
                Ok(()) if self.cx.depth.get() > most_depth => {
                    self.cx.report_too_deep(token.location);
                    return None;
                }
                Ok(()) if token.terminal == Terminal::End => {
                    self.reduce_before(END_OF_INPUT, None);
                    return self.result.take();
                }
                Ok(()) => {}
                Err(terminal) => self.refuse(token.as_terminal(terminal))?,
            }
        }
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

    #[inline]
    fn top(&self) -> D::StateIndex {
        self.states[self.states.len() - 1]
    }

    /// The column of a terminal in the tables.
    #[inline(always)]
    fn column(&self, terminal: Terminal) -> Option<D::TokenIndex> {
        self.tables.token_to_index(&Token::invented(terminal, Location::NONE))
    }

    /// Makes the reductions that `token` calls for and shifts it; false if it has no place.
    #[inline(never)]
    fn feed(&mut self, token: Token) -> bool {
        self.feed_inline(token).is_ok()
    }

    /// For the loop that reads nearly all tokens. The error is the terminal that was refused.
    #[inline(always)]
    fn feed_inline(&mut self, mut token: Token) -> Result<(), Terminal> {
        let cx = self.cx;
        let column = self.column(token.terminal).ok_or(token.terminal)?;
        let state = match self.tables.action(self.top(), column).as_shift() {
            Some(state) => state,
            None => {
                let (terminal, state) = self.reduce_before(token.terminal, token.symbol);
                token.terminal = terminal;
                state.ok_or(terminal)?
            }
        };
        let (terminal, depth) = (token.terminal, cx.depth.get());
        if !terminal.is_group() {
            token.index = cx.names.borrow().mark();
        }
        let mut enclosed_chain = 0;
        if terminal.is_opener() {
            let (height, tallest_chain) = (self.states.len() + 1, cx.tallest_chain.take());
            self.brackets.push(Bracket { token, height, tallest_chain });
        } else if terminal.is_closer() {
            enclosed_chain = cx.tallest_chain.get();
            if let Some(open) = self.brackets.pop() {
                token.is_damaged |= open.token.is_damaged;
                cx.tallest_chain.set(open.tallest_chain.max(enclosed_chain));
            }
        }
        cx.enclosed_chain.set(enclosed_chain);
        self.states.push(state);
        self.symbols.push((depth, self.tables.token_to_symbol(column, token), depth));
        cx.depth.set(depth + u32::from(terminal.nests()));
        if !terminal.is_marker() {
            cx.last.set(if terminal.is_group() { cx.group_end(token) } else { token.location });
            if self.shifted == self.boundary {
                self.item_start = token;
            }
            self.shifted += 1;
        }
        if matches!(terminal, Terminal::Semicolon | Terminal::LeftBrace | Terminal::RightBrace) {
            self.boundary = self.shifted;
        }
        self.previous = Previous { terminal, is_damaged: token.is_damaged };
        if let Some(level) = self.extension_level {
            self.leave_extension(level, terminal, token.location);
        }
        if cx.has_pragmas.get() && !cx.is_in_fragment() {
            cx.deliver_pragmas();
        }
        Ok(())
    }

    /// Reduces until `terminal` can be shifted, and returns the state to go to. Where a scope ends,
    /// the `name` that the terminal spells may change its meaning, so the terminal is returned too.
    ///
    /// This is the only caller of the tables' actions, so they are compiled into its loop.
    #[inline(never)]
    fn reduce_before(
        &mut self,
        mut terminal: Terminal,
        name: Option<Symbol>,
    ) -> (Terminal, Option<D::StateIndex>) {
        let cx = self.cx;
        let mut column = self.column(terminal);
        let is_name = matches!(terminal, Terminal::Name | Terminal::TypeName);
        let mut scope = if is_name { Some(cx.names.borrow().mark()) } else { None };
        loop {
            let action = match column {
                Some(column) => self.tables.action(self.top(), column),
                None => self.tables.eof_action(self.top()),
            };
            let Some(rule) = action.as_reduce() else { return (terminal, action.as_shift()) };
            let depth = cx.depth.get();
            let (states, symbols) = (&mut self.states, &mut self.symbols);
            if let Some(result) = self.tables.reduce(rule, Some(&depth), states, symbols) {
                self.result = result.ok();
                return (terminal, None);
            }
            cx.depth.set(self.symbols.last().map_or(depth, |symbol| symbol.0));
            if let Some(mark) = scope
                && mark != cx.names.borrow().mark()
                && let Some(name) = name
            {
                terminal = self.classify_name(name);
                column = self.column(terminal);
                scope = (terminal != Terminal::Label).then(|| cx.names.borrow().mark());
            }
        }
    }

    /// Shifts a token that isn't in the source; false if the grammar has no place for it.
    fn supply(&mut self, terminal: Terminal) -> bool {
        self.accepts(terminal) && self.feed(Token::invented(terminal, self.cx.last.get()))
    }
}
