//! Tries terminals on the state stack without running any action.

use smallvec::SmallVec;

use super::Automaton;
use super::stack::{Entry, Move, State, next_move};
use crate::tables::RULES;
use crate::token::Terminal;

/// A state stack that shares its lower part with the real one.
#[derive(Clone)]
pub(super) struct Trial<'t, 'a> {
    shared: &'t [Entry<'a>],
    own: SmallVec<[State; 16]>,
}

impl Trial<'_, '_> {
    #[inline]
    fn top(&self) -> State {
        self.own.last().copied().unwrap_or_else(|| self.shared[self.shared.len() - 1].state)
    }

    /// Whether `terminal` can be shifted. If not, the trial is of no further use.
    fn advance(&mut self, terminal: Terminal) -> bool {
        loop {
            match next_move(self.top(), terminal) {
                Move::Shift(state) => {
                    self.own.push(state);
                    return true;
                }
                Move::Reduce(rule) => {
                    let (length, goto) = (usize::from(RULES[rule].0), RULES[rule].1);
                    let own = length.min(self.own.len());
                    self.own.truncate(self.own.len() - own);
                    self.shared = &self.shared[..self.shared.len() - (length - own)];
                    self.own.push(goto.after(self.top()));
                }
                Move::Refuse => return false,
            }
        }
    }

    /// The trial after `terminal`, if the grammar has a place for it.
    pub(super) fn then(&self, terminal: Terminal) -> Option<Self> {
        if let Move::Refuse = next_move(self.top(), terminal) {
            return None;
        }
        let mut next = Self { shared: self.shared, own: SmallVec::from_slice(&self.own) };
        next.advance(terminal).then_some(next)
    }
}

impl<'a> Automaton<'_, '_, 'a> {
    /// A trial from the lowest `height` states.
    #[inline]
    pub(super) fn trial_at(&self, height: usize) -> Trial<'_, 'a> {
        Trial { shared: &self.stack.entries()[..height], own: SmallVec::new() }
    }

    /// A trial that asks about one terminal. It needs no stack of its own, but for an empty rule.
    #[inline(never)]
    pub(super) fn accepts(&self, terminal: Terminal) -> bool {
        let entries = self.stack.entries();
        let (mut height, mut state) = (entries.len(), self.stack.state());
        loop {
            let (length, goto) = match next_move(state, terminal) {
                Move::Reduce(rule) => RULES[rule],
                last => return matches!(last, Move::Shift(_)),
            };
            if length == 0 {
                return self.accepts_all(&[terminal]);
            }
            height -= usize::from(length) - 1;
            state = goto.after(entries[height - 2].state);
        }
    }

    #[inline(never)]
    pub(super) fn accepts_all(&self, terminals: &[Terminal]) -> bool {
        let mut trial = self.trial_at(self.stack.height());
        terminals.iter().all(|&terminal| trial.advance(terminal))
    }
}
