//! Goes on after a syntax error, so that one slip gives one error.
//!
//! `slips` knows the mistakes that only show some way after their cause. For any other, `repair`
//! looks for one token to add or drop, and failing that `skip` gives up the rest of the construct.
//! What an error has touched reaches sema as a recovery node, about which it says nothing more.

mod explain;
mod repair;
mod skip;
mod slips;

use rcfe_base::{Location, Symbol};

use super::Automaton;
use super::trail::Bracket;
use crate::token::{Terminal, Token};
use repair::Repair;

/// After this many errors the file is hardly C, and the search for repairs isn't worth its time.
const MOST_REPAIRS: u32 = 500;

#[derive(Default)]
pub(super) struct State {
    errors: u32,
    /// Whether the skipping that is under way has dropped the `;` that ends its item.
    has_skipped_item: bool,
    /// The token that was refused last, and how many times.
    refused: (Location, u32),
    /// The keywords that have been reported as names.
    misused_keywords: Vec<Symbol>,
    /// Whether a search has found that no `}` is in excess.
    is_balanced_ahead: bool,
}

impl Automaton<'_, '_, '_> {
    /// Makes room for `token`, or drops it. `None` if the unit can't be finished.
    #[cold]
    pub(super) fn recover(&mut self, token: Token) -> Option<()> {
        self.trail.brackets.retain(|bracket| bracket.height <= self.stack.height());
        let (place, times) = self.recovery.refused;
        self.recovery.refused =
            (token.location, if place == token.location { times + 1 } else { 1 });
        self.recovery.errors += 1;
        if self.recovery.refused.1 > 4 {
            return (token.terminal != Terminal::End).then_some(());
        }
        if self.take_keyword_for_name(token)
            || self.take_macro_for_name(token)
            || self.skip_stray_statements(token)
        {
            return Some(());
        }
        self.cx.unread(token);
        if token.terminal == Terminal::End && self.cx.session.diagnostics.borrow().holds_fatal() {
            return self.finish_cut_source(token);
        }
        let is_function_head = self.function_declarator().is_some();
        let repair = (self.recovery.errors < MOST_REPAIRS)
            .then(|| self.find_repair(is_function_head))
            .flatten();
        if !self.is_quiet() {
            self.cx.report(self.explain(self.on_last_line(token), repair, is_function_head));
        }
        match repair {
            Some(repair) => self.apply(repair),
            None => self.skip()?,
        }
        let ends_statement = repair == Some(Repair::Insert(Terminal::Semicolon));
        let has_skipped_item = std::mem::take(&mut self.recovery.has_skipped_item);
        self.trail.has_error_in_item = !(has_skipped_item || ends_statement && token.starts_line);
        Some(())
    }

    /// Closes what is open where a missing header has ended the source, so that sema checks it.
    fn finish_cut_source(&mut self, end: Token) -> Option<()> {
        // At this place it is only counted.
        self.cx.report(self.explain(end, None, false).placed_at(end.location));
        while !self.is_among_items() && self.supply(Terminal::RightBrace) {}
        self.skip()
    }

    /// The end of a file is shown on its last line, not after that line's break.
    fn on_last_line(&self, mut token: Token) -> Token {
        if token.terminal == Terminal::End
            && matches!(self.cx.line_and_column(token.location), (2.., 1))
        {
            token.location = Location::from_raw(token.location.raw() - 1);
        }
        token
    }

    pub(super) fn note_error(&mut self) {
        self.trail.has_error_in_item = true;
    }

    /// Whether an error here is likely an echo of the last: no statement has ended since.
    fn is_quiet(&self) -> bool {
        self.trail.has_error_in_item
    }

    fn innermost(&self) -> Option<Bracket> {
        self.trail.brackets.last().copied()
    }

    /// Whether the innermost bracket, if any, holds declarations or statements.
    fn is_among_items(&self) -> bool {
        self.innermost().is_none_or(|open| {
            open.token.terminal == Terminal::LeftBrace
                && self.trial_at(open.height).then(Terminal::StaticAssert).is_some()
        })
    }

    fn damage_innermost(&mut self) {
        if let Some(open) = self.trail.brackets.last_mut() {
            open.token.is_damaged = true;
        }
    }

    /// Keeps sema from judging the expression that has just been read as a whole.
    fn poison(&mut self) {
        self.damage_innermost();
        if self.supply(Terminal::Infix) {
            self.supply(Terminal::BadValue);
        }
    }
}
