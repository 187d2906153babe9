//! Tries terminals on the state stack without running any action.

use lalrpop_util::state_machine::{ParserAction, SimulatedReduce};
use rcfe_base::Location;
use smallvec::SmallVec;

use super::{Automaton, Tables};
use crate::token::{Terminal, Token};

/// A state stack that shares its lower part with the real one.
pub(super) struct Trial<'t, D: Tables> {
    tables: &'t D,
    shared: &'t [D::StateIndex],
    own: SmallVec<[D::StateIndex; 16]>,
}

impl<D: Tables> Clone for Trial<'_, D> {
    fn clone(&self) -> Self {
        Self { own: self.own.clone(), ..*self }
    }
}

impl<D: Tables> Trial<'_, D> {
    #[inline]
    fn top(&self) -> D::StateIndex {
        self.own.last().copied().unwrap_or_else(|| self.shared[self.shared.len() - 1])
    }

    /// Whether `terminal` can be shifted. If not, the trial is of no further use.
    #[inline]
    fn advance(&mut self, terminal: Terminal) -> bool {
        let token = Token::invented(terminal, Location::NONE);
        let Some(index) = self.tables.token_to_index(&token) else { return false };
        loop {
            let action = self.tables.action(self.top(), index);
            if let Some(state) = action.as_shift() {
                self.own.push(state);
                return true;
            }
            let Some(SimulatedReduce::Reduce { states_to_pop, nonterminal_produced }) =
                action.as_reduce().map(|rule| self.tables.simulate_reduce(rule))
            else {
                return false;
            };
            let own = states_to_pop.min(self.own.len());
            self.own.truncate(self.own.len() - own);
            self.shared = &self.shared[..self.shared.len() - (states_to_pop - own)];
            self.own.push(self.tables.goto(self.top(), nonterminal_produced));
        }
    }

    /// The trial after `terminal`, if the grammar has a place for it.
    pub(super) fn then(&self, terminal: Terminal) -> Option<Self> {
        let mut next = self.clone();
        next.advance(terminal).then_some(next)
    }
}

impl<D: Tables> Automaton<'_, '_, '_, D> {
    /// A trial from the lowest `height` states.
    #[inline]
    pub(super) fn trial_at(&self, height: usize) -> Trial<'_, D> {
        Trial { tables: &self.tables, shared: &self.states[..height], own: SmallVec::new() }
    }

    #[inline(never)]
    pub(super) fn accepts(&self, terminal: Terminal) -> bool {
        let Some(column) = self.column(terminal) else { return false };
        let action = self.tables.action(self.top(), column);
        action.is_shift()
            || action.is_reduce() && self.trial_at(self.states.len()).advance(terminal)
    }

    pub(super) fn accepts_all(&self, terminals: &[Terminal]) -> bool {
        let mut trial = self.trial_at(self.states.len());
        terminals.iter().all(|&terminal| trial.advance(terminal))
    }
}
