//! Runs LALRPOP's tables.
//!
//! This is the usual LR loop with one addition: it can try terminals on a copy of the state stack,
//! without running any action. `classify` uses that to choose among the terminals that a token may
//! be, and `recovery` to choose the repair after which the most source makes sense.

mod classify;
mod recovery;
mod trial;

use lalrpop_util::state_machine::{ParserAction, ParserDefinition, SymbolTriple};
use rcfe_base::Location;

use crate::context::Context;
use crate::token::{Terminal, Token};

/// LALRPOP's tables and actions for the grammar. A symbol's location is how deep it is nested.
pub(crate) trait Tables:
    ParserDefinition<Location = u32, Token = Token, Error = ()>
{
}
impl<D: ParserDefinition<Location = u32, Token = Token, Error = ()>> Tables for D {}

/// A bracket that has been shifted and not yet closed.
#[derive(Clone, Copy)]
struct Bracket {
    token: Token,
    /// The height of the state stack with the bracket on top.
    height: usize,
    /// The context's `tallest_chain` before it.
    tallest_chain: u32,
}

struct Automaton<'x, 'c, 's, 'a, D: Tables> {
    cx: &'x Context<'c, 's, 'a>,
    tables: D,
    states: Vec<D::StateIndex>,
    symbols: Vec<SymbolTriple<D>>,
    brackets: Vec<Bracket>,
    /// The token that was shifted last.
    previous: Token,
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

/// Parses from the context's stream. The generated parser calls this.
pub(crate) fn run<D: Tables, Unused>(
    cx: &Context<'_, '_, '_>,
    tables: D,
    _tokens: Unused,
) -> Result<D::Success, lalrpop_util::ParseError<u32, Token, ()>> {
    let start = Token::invented(Terminal::Semicolon, Location::NONE);
    let mut automaton = Automaton {
        cx,
        states: vec![tables.start_state()],
        tables,
        symbols: Vec::new(),
        brackets: Vec::new(),
        previous: start,
        shifted: 0,
        boundary: 0,
        item_start: start,
        extension_level: None,
        recovery: recovery::State::default(),
    };
    automaton.parse().ok_or(lalrpop_util::ParseError::User { error: () })
}

impl<D: Tables> Automaton<'_, '_, '_, '_, D> {
    fn parse(&mut self) -> Option<D::Success> {
        loop {
            let token = self.next_terminal();
            match self.feed(token) {
                Ok(()) if self.cx.depth.get() > self.cx.session.limits.nesting => {
                    self.cx.report_too_deep(token.location);
                    return None;
                }
                Ok(()) if token.terminal == Terminal::End => return self.accept(),
                Ok(()) => {}
                Err(token) if self.supply_marker(token) => {}
                Err(_) if self.cx.is_in_fragment() || self.cx.is_halted() => return None,
                Err(token) => self.recover(token)?,
            }
        }
    }

    #[inline]
    fn top(&self) -> D::StateIndex {
        self.states[self.states.len() - 1]
    }

    /// Makes the reductions that `token` calls for and shifts it, or gives it back.
    #[inline]
    fn feed(&mut self, token: Token) -> Result<(), Token> {
        let (mut token, index, state) = self.reduce_before(token)?;
        let cx = self.cx;
        let is_group = token.terminal.is_group();
        if !is_group {
            token.index = cx.names.borrow().mark();
        }
        cx.enclosed_chain.set(0);
        match token.terminal {
            terminal if terminal.is_opener() => self.brackets.push(Bracket {
                token,
                height: self.states.len() + 1,
                tallest_chain: cx.tallest_chain.take(),
            }),
            terminal if terminal.is_closer() => {
                let open = self.brackets.pop();
                token.is_damaged |= open.is_some_and(|open| open.token.is_damaged);
                let enclosed = cx.tallest_chain.get();
                cx.enclosed_chain.set(enclosed);
                cx.tallest_chain
                    .set(open.map_or(enclosed, |open| open.tallest_chain.max(enclosed)));
            }
            _ => {}
        }
        let depth = cx.depth.get();
        self.states.push(state);
        self.symbols.push((depth, self.tables.token_to_symbol(index, token), depth));
        cx.depth.set(depth + u32::from(token.terminal.nests()));
        if !token.terminal.is_marker() {
            cx.last.set(if is_group { cx.group_end(token) } else { token.location });
            if self.shifted == self.boundary {
                self.item_start = token;
            }
            self.shifted += 1;
        }
        if matches!(
            token.terminal,
            Terminal::Semicolon | Terminal::LeftBrace | Terminal::RightBrace
        ) {
            self.boundary = self.shifted;
        }
        if let Some(level) = self.extension_level {
            self.leave_extension(level, token);
        }
        self.previous = token;
        if !cx.pragmas.borrow().is_empty() && !cx.is_in_fragment() {
            cx.deliver_pragmas();
        }
        Ok(())
    }

    /// Reduces until `token` can be shifted; returns it with its column and the state to go to.
    #[inline]
    fn reduce_before(
        &mut self,
        mut token: Token,
    ) -> Result<(Token, D::TokenIndex, D::StateIndex), Token> {
        let mut index = self.tables.token_to_index(&token).ok_or(token)?;
        let mut scope = self.cx.names.borrow().mark();
        loop {
            let action = self.tables.action(self.top(), index);
            if let Some(state) = action.as_shift() {
                return Ok((token, index, state));
            }
            let (rule, depth) = (action.as_reduce().ok_or(token)?, self.cx.depth.get());
            self.tables.reduce(rule, Some(&depth), &mut self.states, &mut self.symbols);
            self.cx.depth.set(self.symbols.last().map_or(depth, |symbol| symbol.0));
            // The reduction may have ended the scope that the name's meaning came from.
            if matches!(token.terminal, Terminal::Name | Terminal::TypeName)
                && scope != self.cx.names.borrow().mark()
            {
                scope = self.cx.names.borrow().mark();
                token.terminal = self.classify_name(token);
                index = self.tables.token_to_index(&token).ok_or(token)?;
            }
        }
    }

    fn accept(&mut self) -> Option<D::Success> {
        loop {
            let rule = self.tables.eof_action(self.top()).as_reduce()?;
            if let Some(result) =
                self.tables.reduce(rule, None, &mut self.states, &mut self.symbols)
            {
                return result.ok();
            }
        }
    }

    /// Shifts a token that isn't in the source; false if the grammar has no place for it.
    fn supply(&mut self, terminal: Terminal) -> bool {
        self.accepts(terminal) && self.feed(Token::invented(terminal, self.cx.last.get())).is_ok()
    }
}
