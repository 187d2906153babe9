//! Finds the edit of one token after which most of the following source fits the grammar.

use crate::automaton::Automaton;
use crate::automaton::trial::Trial;

use crate::token::Terminal::{self, *};
use crate::token::Token;

/// How many tokens a repair is tried on.
const HORIZON: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repair {
    Insert(Terminal),
    Replace(Terminal),
    Delete,
}

impl Automaton<'_, '_, '_> {
    /// The refused token is the next in the stream.
    pub(super) fn find_repair(&self, is_function_head: bool) -> Option<Repair> {
        use Repair::*;
        let token = self.cx.peek(0);
        let closer = self.innermost().map_or(End, |open| open.token.terminal.closer());
        let is_indented = token.starts_line && self.cx.line_and_column(token.location).1 > 1;
        let is_keyword = token.is_word() && !matches!(token.terminal, Name | TypeName | Label);
        let is_item_start = self.accepts(StaticAssert);
        let is_unknown = token.terminal == Name && self.cx.is_undeclared(token);
        let may_follow_braces = is_keyword && self.trail.previous != LeftBrace
            || token.terminal.is_closer()
            || matches!(token.terminal, Semicolon | End)
            || token.starts_line && self.cx.peek(1).terminal == Semicolon;
        let may_be_value = !is_unknown || self.cx.peek(1).terminal == LeftParen;
        // The earlier of two equally good repairs is the likelier slip.
        let candidates = [
            (Insert(LeftBrace), is_indented && self.trail.brackets.is_empty() && is_function_head),
            (
                Insert(Semicolon),
                !is_item_start && (token.starts_line || token.terminal == RightBrace),
            ),
            (Insert(closer), closer != End && (closer != RightBrace || may_follow_braces)),
            (Replace(closer), closer != End && token.terminal.is_closer()),
            (Insert(Colon), true),
            (Replace(BadValue), is_keyword),
            (Replace(Name), is_keyword),
            (Insert(Equal), may_be_value && self.is_among_items() && !self.accepts(Infix)),
            (
                Delete,
                !may_be_value && self.accepts(Infix) && self.accepts(Dot) && !token.starts_line,
            ),
            (Insert(Comma), !self.is_among_items() || !self.accepts(Infix)),
            (Insert(Equal), !self.accepts(Infix)),
            (Insert(Infix), !is_keyword),
            (Insert(Semicolon), !is_item_start),
            (Insert(BadValue), !is_item_start),
            (Insert(LeftParen), true),
            (Insert(LeftBracket), true),
            (Insert(While), true),
            (Replace(Semicolon), matches!(token.terminal, Comma | Colon)),
            (Replace(Comma), token.terminal == Semicolon && !self.cx.peek(1).starts_line),
            (Replace(Colon), token.terminal == Semicolon),
            (Delete, token.terminal != End),
            (
                Insert(LeftBrace),
                is_function_head
                    || !is_item_start && !self.accepts(Define) && token.terminal != Semicolon,
            ),
        ];
        // A repair must carry the parser to the end of the statement or line. What lies well beyond
        // that mustn't decide, since it may hold the next slip.
        let ends = |distance: &usize| {
            matches!(self.cx.peek(*distance).terminal, Semicolon | LeftBrace | RightBrace)
        };
        let statement =
            (usize::from(token.terminal == LeftBrace)..HORIZON).find(ends).unwrap_or(HORIZON);
        let line = (1..statement)
            .find(|&distance| token.terminal != LeftBrace && self.cx.peek(distance).starts_line);
        let enough = HORIZON.min(statement + 5);
        let mut best = (line.map_or(statement.min(HORIZON - 1), |line| line - 1), None);
        for (repair, _) in candidates.into_iter().filter(|&(_, is_plausible)| is_plausible) {
            let reach = self.reach_after(repair, enough);
            if reach > best.0 {
                best = (reach, Some(repair));
            }
        }
        best.1
    }

    /// How many of the coming tokens fit once `repair` is made.
    fn reach_after(&self, repair: Repair, enough: usize) -> usize {
        let now = self.trial_at(self.stack.height());
        let (start, trial) = match repair {
            Repair::Insert(terminal) => (0, with_markers(&now, terminal)),
            Repair::Replace(terminal) => (1, now.then(terminal)),
            Repair::Delete => (1, Some(now)),
        };
        let Some(mut trial) = trial else { return 0 };
        let mut distance = start;
        while distance < enough {
            let (token, next) = (self.cx.peek(distance), self.cx.peek(distance + 1));
            let fitted = match token.terminal {
                Name | TypeName | Label => self.fit_name(&trial, token, next),
                Extension | Stray => Some(trial),
                // What these hold is read elsewhere, so they count as fitting if they can start here.
                AttributeKeyword | PragmaStart | Available => {
                    let starts = [Attributes, Trailing, Leading].map(|it| trial.then(it).is_some());
                    return if distance > start || starts.contains(&true) { enough } else { 0 };
                }
                End if trial.then(End).is_some() => return enough,
                terminal => with_markers(&trial, terminal),
            };
            match fitted {
                Some(fitted) => trial = fitted,
                None => break,
            }
            distance += 1;
        }
        if distance > start { distance } else { 0 }
    }

    fn fit_name<'t, 'a>(
        &self,
        trial: &Trial<'t, 'a>,
        name: Token,
        next: Token,
    ) -> Option<Trial<'t, 'a>> {
        // Declarations among the tokens ahead have had no effect yet.
        let is_type = self.cx.is_typedef_name(name)
            || next.terminal == Name
                && self.cx.is_undeclared(name)
                && trial.then(StaticAssert).is_some();
        (next.terminal == Colon)
            .then(|| trial.then(Label))
            .flatten()
            .or_else(|| is_type.then(|| trial.then(TypeName)).flatten())
            // Where a value belongs, a typedef name is no better than a keyword.
            .or_else(|| trial.then(Name).filter(|_| !is_type || trial.then(Number).is_none()))
    }

    pub(super) fn apply(&mut self, repair: Repair) {
        match repair {
            Repair::Insert(terminal) => {
                let starts_line = self.cx.peek(0).starts_line;
                match terminal {
                    Semicolon if starts_line || self.cx.peek(0).terminal == RightBrace => {}
                    Semicolon => self.poison(),
                    Infix => self.poison(),
                    LeftBrace => _ = self.supply(Define) || self.supply(Stop),
                    _ if terminal.is_opener() => {}
                    _ => self.damage_innermost(),
                }
                self.supply(terminal);
                if terminal.is_opener() {
                    self.damage_innermost();
                }
            }
            Repair::Replace(terminal) => {
                let token = self.cx.next();
                self.damage_innermost();
                // The trial has shown that it fits.
                self.feed(token.as_terminal(terminal));
            }
            Repair::Delete => {
                self.cx.next();
                self.poison();
            }
        }
    }
}

/// The trial after `terminal`, with the marker before it that the automaton would supply.
fn with_markers<'t, 'a>(trial: &Trial<'t, 'a>, terminal: Terminal) -> Option<Trial<'t, 'a>> {
    let markers: &[_] = match terminal {
        LeftBrace => &[Define, Stop],
        Semicolon => &[Stop],
        _ => &[],
    };
    trial.then(terminal).or_else(|| markers.iter().find_map(|&it| trial.then(it)?.then(terminal)))
}
