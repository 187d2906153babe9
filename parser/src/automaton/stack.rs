//! The automaton's stack, and the tables' answers about its states.

use crate::tables::{GOTOS, MOVES, Value};
use crate::token::{Terminal, Token};

pub(crate) type State = u16;

pub(super) enum Move {
    Shift(State),
    /// With the number of the rule.
    Reduce(usize),
    Refuse,
}

#[inline(always)]
pub(super) fn next_move(state: State, terminal: Terminal) -> Move {
    match MOVES[usize::from(state)][terminal as usize] {
        rule @ ..0 => Move::Reduce(usize::from(!rule as u16)),
        0 => Move::Refuse,
        state => Move::Shift(state as State - 1),
    }
}

/// The state after a nonterminal that follows `state`. A row's last cell holds for all later states.
#[inline(always)]
pub(super) fn goto(state: State, nonterminal: usize) -> State {
    let row = &GOTOS[nonterminal];
    row[usize::from(state).min(row.len() - 1)]
}

/// A symbol of the grammar. A token has a field of its own, so that reading it needs no test.
pub(crate) struct Entry<'a> {
    pub(crate) token: Token,
    pub(crate) value: Value<'a>,
    /// How deep what follows the symbol is nested.
    pub(super) depth: u32,
    pub(super) state: State,
}

/// Moves a value out of an entry. The tables make sure of its variant.
macro_rules! take {
    ($value:expr, $variant:ident) => {
        match std::mem::replace(&mut $value, Value::None) {
            Value::$variant(value) => value,
            _ => $crate::automaton::stack::mismatch(),
        }
    };
}
pub(crate) use take;

#[cold]
pub(crate) fn mismatch() -> ! {
    unreachable!("the stack holds the symbols of the rule that is reduced")
}

/// It is never empty: the lowest entry holds the first state.
pub(crate) struct Stack<'a>(pub(super) Vec<Entry<'a>>);

impl<'a> Stack<'a> {
    pub(super) fn new(depth: u32) -> Self {
        /// Most runs are for an attribute's argument, and never grow beyond this.
        const HEIGHT: usize = 16;
        let mut entries = Vec::with_capacity(HEIGHT);
        entries.push(Entry { token: Token::NOTHING, value: Value::None, depth, state: 0 });
        Self(entries)
    }

    pub(super) fn height(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(super) fn top(&self) -> &Entry<'a> {
        self.0.last().unwrap_or_else(|| mismatch())
    }

    /// Pushes a nonterminal that has no symbols.
    #[inline]
    pub(crate) fn begin(&mut self, nonterminal: usize, value: Value<'a>) -> State {
        let &Entry { depth, state, .. } = self.top();
        let state = goto(state, nonterminal);
        self.0.push(Entry { token: Token::NOTHING, value, depth, state });
        state
    }

    /// Replaces the top entries by a nonterminal, which `act` leaves in the lowest of them.
    #[inline]
    pub(crate) fn reduce<const LENGTH: usize>(
        &mut self,
        nonterminal: usize,
        act: impl FnOnce(&mut [Entry<'a>; LENGTH]),
    ) -> State {
        let Some(([.., below], entries)) = self.0.split_last_chunk_mut() else { mismatch() };
        let state = goto(below.state, nonterminal);
        let first: &mut Entry<'a> = &mut entries[0];
        (first.state, first.depth) = (state, below.depth);
        act(entries);
        if LENGTH > 1 {
            self.0.truncate(self.0.len() - (LENGTH - 1));
        }
        state
    }
}
