//! The automaton's stack, and the tables' answers about its states.

use std::hint;

use crate::context::Context;
use crate::tables::{self, FIRST_STATE, GOTOS, Value};
use crate::token::{Terminal, Token};

/// The offset of a state's row in the tables.
pub(crate) type State = u16;

/// By state and terminal: 0, one more than the rule to reduce, or the state to shift to. Any state
/// and terminal lie within it, so that a look-up needs no test.
static MOVES: [u16; u16::MAX as usize + Terminal::COUNT] = {
    let (mut table, rows) = ([0; _], tables::MOVES.as_flattened());
    table.split_at_mut(FIRST_STATE as usize).1.split_at_mut(rows.len()).0.copy_from_slice(rows);
    table
};

pub(super) enum Move {
    Shift(State),
    /// With the number of the rule.
    Reduce(usize),
    Refuse,
}

#[inline(always)]
pub(super) fn next_move(state: State, terminal: Terminal) -> Move {
    let cell = MOVES[usize::from(state) + terminal as usize];
    match usize::from(cell).wrapping_sub(1) {
        rule if rule < usize::from(FIRST_STATE) - 1 => Move::Reduce(rule),
        _ if cell == 0 => Move::Refuse,
        _ => Move::Shift(cell),
    }
}

/// Where a nonterminal leads: its column, and the state for those that have no cell there.
#[derive(Clone, Copy)]
pub(crate) struct Goto(pub(crate) u16, pub(crate) State);

impl Goto {
    #[inline(always)]
    pub(super) fn after(self, state: State) -> State {
        let Self(column, otherwise) = self;
        let index = (usize::from(state) + usize::from(column)).wrapping_sub(FIRST_STATE.into());
        GOTOS.as_flattened().get(index).copied().unwrap_or(otherwise)
    }
}

/// Runs a rule's action on the stack, and returns the state after it.
pub(crate) type Reduction = for<'c, 'a> fn(&Context<'c, 'a>, &mut Stack<'a>) -> State;

/// How many levels a rule's terminals have opened.
pub(crate) const fn nesting(terminals: &[Terminal]) -> u32 {
    match terminals {
        [] => 0,
        [first, rest @ ..] => first.nests() as u32 + nesting(rest),
    }
}

/// A symbol of the grammar, and the state after it.
pub(crate) struct Entry<'a> {
    pub(crate) value: Value<'a>,
    pub(super) state: State,
}

const _: () = assert!(size_of::<Entry<'_>>() <= 32);

impl Entry<'_> {
    /// The tables make sure that there is one. Without a panic, an unused token costs nothing.
    #[inline(always)]
    pub(crate) fn token(&self) -> Token {
        let Value::Token(token) = self.value else {
            hint::cold_path();
            return Token::NOTHING;
        };
        token
    }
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
pub(crate) struct Stack<'a> {
    entries: Vec<Entry<'a>>,
    /// How deep what comes next is nested.
    pub(super) depth: u32,
}

impl<'a> Stack<'a> {
    pub(super) fn new(depth: u32) -> Self {
        /// Most runs are for an attribute's argument, and never grow beyond this.
        const HEIGHT: usize = 16;
        let mut entries = Vec::with_capacity(HEIGHT);
        entries.push(Entry { value: Value::None, state: FIRST_STATE });
        Self { entries, depth }
    }

    #[inline(always)]
    pub(super) fn height(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    #[inline(always)]
    pub(super) fn state(&self) -> State {
        self.entries.last().unwrap_or_else(|| mismatch()).state
    }

    pub(super) fn top_value(&mut self) -> &mut Value<'a> {
        &mut self.entries.last_mut().unwrap_or_else(|| mismatch()).value
    }

    pub(super) fn truncate(&mut self, height: usize) {
        let dropped = self.entries.drain(height.min(self.height())..);
        self.depth -= dropped.filter(|entry| entry.token().terminal.nests()).count() as u32;
    }

    /// Makes room first, so that the value is built in its place.
    #[inline(always)]
    pub(super) fn push(&mut self, state: State, value: impl FnOnce() -> Value<'a>) {
        self.entries.reserve(1);
        self.entries.push(Entry { value: value(), state });
    }

    /// Pushes a nonterminal that has no symbols on the stack.
    #[inline(always)]
    pub(crate) fn begin(&mut self, goto: Goto, value: Value<'a>) -> State {
        let state = goto.after(self.state());
        self.push(state, || value);
        state
    }

    /// Replaces the top entries by a nonterminal, which `act` leaves in the lowest of them.
    #[inline(always)]
    pub(crate) fn reduce<const LENGTH: usize>(
        &mut self,
        goto: Goto,
        levels: u32,
        act: impl FnOnce(&mut [Entry<'a>; LENGTH]),
    ) -> State {
        let height = self.entries.len();
        let Some(([.., below], entries)) = self.entries.split_last_chunk_mut() else { mismatch() };
        act(entries);
        let state = goto.after(below.state);
        entries[0].state = state;
        if LENGTH > 1 {
            self.entries.truncate(height - (LENGTH - 1));
        }
        self.depth -= levels;
        state
    }
}
