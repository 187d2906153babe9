//! The last resort: skips to a token that ends something, and completes what is open before it.
//!
//! As little as possible is popped, so that the names declared before the error stay declared.

use crate::automaton::Automaton;
use crate::token::Terminal::{self, *};
use crate::token::Token;

/// What may complete a construct, in order of preference.
const FILLERS: &[&[Terminal]] = &[
    &[BadItem],
    &[Infix, BadValue],
    &[BadValue],
    &[],
    &[Infix, BadValue, Semicolon],
    &[Semicolon],
    &[Semicolon, Semicolon],
];

impl Automaton<'_, '_, '_> {
    pub(super) fn skip(&mut self) -> Option<()> {
        let mut likely_name = None;
        loop {
            self.damage_innermost();
            let is_among_items = self.is_among_items();
            let target = self.skip_to_boundary(is_among_items, &mut likely_name);
            let closer = self.innermost().map(|open| open.token.terminal.closer());
            let is_foreign = target.terminal.is_closer() && closer != Some(target.terminal);
            if !is_foreign && self.resume_before(target.terminal, is_among_items, likely_name) {
                return Some(());
            }
            let is_awaited = matches!(target.terminal, End | Semicolon | LeftBrace)
                || target.is_word()
                || self
                    .trail
                    .brackets
                    .iter()
                    .rev()
                    .take(8)
                    .any(|open| open.token.terminal.closer() == target.terminal);
            match closer {
                Some(closer) if is_awaited && (!is_among_items || target.terminal == End) => {
                    self.close_innermost(closer, is_among_items, likely_name);
                    let is_start = self.accepts(BadItem) || self.accepts(Define);
                    if is_start && target.terminal != End && !target.terminal.is_closer() {
                        return Some(());
                    }
                }
                _ if target.terminal == End => return None,
                _ if target.terminal == LeftBrace => {
                    self.skip_bracketed();
                    if self.trail.brackets.is_empty() && self.resume_before(Semicolon, true, None) {
                        self.supply(Semicolon);
                        return Some(());
                    }
                }
                _ => _ = self.cx.next(),
            }
        }
    }

    /// Skips up to a token that parsing might resume at.
    fn skip_to_boundary(&self, is_among_items: bool, likely_name: &mut Option<Token>) -> Token {
        loop {
            let token = self.cx.peek(0);
            match token.terminal {
                Semicolon | End | LeftBrace | RightParen | RightBracket | RightBrace => {
                    return token;
                }
                Comma if !is_among_items || self.is_in_declaration() => return token,
                If | Switch | While | Do | For | Return | Case | Goto | Jump
                    if token.starts_line && !self.trail.brackets.is_empty() =>
                {
                    return token;
                }
                Name | TypeName | Label => *likely_name = Some(token),
                LeftParen | LeftBracket => {
                    self.skip_bracketed();
                    continue;
                }
                _ => {}
            }
            self.cx.next();
        }
    }

    fn is_in_declaration(&self) -> bool {
        let trials = (1..=self.stack.height()).rev().map(|height| self.trial_at(height));
        trials
            .take_while(|trial| trial.then(StaticAssert).is_none())
            .any(|trial| trial.then(Comma).and_then(|trial| trial.then(Attributes)).is_some())
    }

    /// Skips an opening bracket and what it holds. Only braces can hold a `;`.
    fn skip_bracketed(&self) {
        let (mut braces, mut others) = (0u32, 0u32);
        let is_braced = self.cx.peek(0).terminal == LeftBrace;
        loop {
            match self.cx.peek(0).terminal {
                End => return,
                Semicolon | RightBrace if braces == 0 => return,
                LeftBrace => braces += 1,
                RightBrace => braces -= 1,
                LeftParen | LeftBracket => others += 1,
                RightParen | RightBracket => others = others.saturating_sub(1),
                _ => {}
            }
            self.cx.next();
            if braces == 0 && (is_braced || others == 0) {
                return;
            }
        }
    }

    /// Pops states within the innermost bracket, and supplies fillers, until `target` fits.
    fn resume_before(
        &mut self,
        target: Terminal,
        is_among_items: bool,
        name: Option<Token>,
    ) -> bool {
        let floor = self.innermost().map_or(1, |open| open.height.min(self.stack.height()));
        for height in (floor..=self.stack.height()).rev() {
            let trial = self.trial_at(height);
            let is_item_start = trial.then(StaticAssert).is_some();
            let fits = |filler: &&&[Terminal]| {
                // A brace after a broken expression is no initializer, but a block of its own.
                (target != LeftBrace
                    || is_among_items && is_item_start
                    || filler.contains(&Semicolon))
                    && filler
                        .iter()
                        .chain([&target])
                        .try_fold(trial.clone(), |at, &it| at.then(it))
                        .is_some()
            };
            let filler = FILLERS.iter().find(fits);
            drop(trial);
            if let Some(filler) = filler {
                self.stack.truncate(height);
                for &terminal in *filler {
                    let symbol = name.and_then(|name| name.symbol);
                    let at = name.map_or(self.cx.last.get(), |name| name.location);
                    self.feed(Token { symbol, ..Token::invented(terminal, at) });
                }
                if *filler == [BadItem] && target == Semicolon {
                    self.cx.next_if(Semicolon);
                    self.recovery.has_skipped_item = true;
                }
                return true;
            }
            if is_item_start && is_among_items {
                return false;
            }
        }
        false
    }

    fn close_innermost(&mut self, closer: Terminal, is_among_items: bool, name: Option<Token>) {
        if self.resume_before(closer, is_among_items, name) && self.supply(closer) {
            return;
        }
        if let Some(open) = self.trail.brackets.pop() {
            self.cx.leave_scope(open.token.index);
            self.stack.truncate(open.height - 1);
        }
    }
}
