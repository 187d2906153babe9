//! The slips that the grammar notices late or not at all, and whose cause deserves naming.

use rcfe_base::diagnostics::EditPlace;
use rcfe_base::messages;
use rcfe_lexer::literal;
use rcfe_platform::Standard;

use crate::automaton::Automaton;
use crate::keyword::Keyword;
use crate::token::Terminal::*;
use crate::token::Token;

messages! {
    UNENDED_TAG: Error "expected `;` after this type";
    UNOPENED_TAG: Error "expected `{` before the members";
    UNCLOSED_FUNCTION: Error "expected `}` before this function's definition";
    MACRO_AS_NAME: Error "`{}` is a macro, so it can't be used as a name";
    STRAY_STATEMENT: Error "this statement is outside any function";
}

/// How far ahead a `}` without its `{` is looked for.
const SEARCH_DISTANCE: usize = 20_000;

impl Automaton<'_, '_, '_> {
    /// Whether a word that is a name in classic C, such as `local`, is used as one.
    #[inline]
    pub(in crate::automaton) fn is_keyword_meant_as_name(&self, token: Token) -> bool {
        self.cx.keyword(token).is_some_and(Keyword::is_recent) && self.stands_as_name(token)
    }

    #[inline(never)]
    fn stands_as_name(&self, keyword: Token) -> bool {
        let next = self.cx.peek(0);
        !next.is_word()
            && !matches!(next.terminal, Star | LeftParen | LeftBrace | Caret | End)
            && !self.accepts_all(&[keyword.terminal, next.terminal])
            && self.accepts_all(&[Name, next.terminal])
            && (!self.accepts(Number) || self.is_misused(keyword))
    }

    fn is_misused(&self, keyword: Token) -> bool {
        keyword.symbol.is_some_and(|word| self.recovery.misused_keywords.contains(&word))
    }

    /// Reports the first use of a keyword as a name, and lets it be one.
    #[cold]
    pub(in crate::automaton) fn misused_keyword(&mut self, keyword: Token) -> Token {
        if !self.is_misused(keyword) {
            self.cx.report(self.keyword_as_name(keyword));
            self.recovery.misused_keywords.extend(keyword.symbol);
        }
        keyword.as_terminal(Name)
    }

    /// Accepts a further use of a keyword that has been declared as a name.
    pub(super) fn take_keyword_for_name(&mut self, token: Token) -> bool {
        self.is_misused(token) && self.accepts(Name) && self.feed(token.as_terminal(Name))
    }

    /// `int SIZE` becomes `int 16` or `int (16)` where `SIZE` is a macro.
    pub(super) fn take_macro_for_name(&mut self, token: Token) -> bool {
        let sources = || self.cx.session.sources.borrow();
        let site = sources().expansion_span(token.location);
        let is_inside = |at| sources().expansion_span(at) == site;
        if !token.location.is_in_macro()
            || site.first != site.last
            || !matches!(token.terminal, Number | Character | String | PrefixOrInfix | Prefix)
            || is_inside(self.cx.last.get()) && self.trail.previous != LeftParen
            || !self.accepts(Name)
            || self.accepts(Number)
            || self.accepts(StaticAssert)
        {
            return false;
        }
        let mut name = None;
        let mut at = token.location;
        while let Some((expansion, _)) = sources().expansion(at) {
            (name, at) = (expansion.name, expansion.site.first);
        }
        let Some(name) = name else { return false };
        let diagnostic = MACRO_AS_NAME.with(token, &[&self.cx.session.name(name)]);
        self.cx.report(diagnostic.help("choose another name, or don't define the macro"));
        let mut depth = 0;
        while let next = self.cx.peek(0)
            && is_inside(next.location)
            && (depth > 0 || !next.terminal.is_closer())
        {
            depth += i32::from(next.terminal.is_opener()) - i32::from(next.terminal.is_closer());
            self.cx.next();
        }
        self.damage_innermost();
        self.feed(Token { symbol: Some(name), ..token.as_terminal(Name) })
    }

    /// Drops the text that `quote` opens, if it is a curly quote with a partner on its line.
    pub(in crate::automaton) fn skip_curly_quoted(&self, quote: Token) -> bool {
        const LONGEST: usize = 200;
        let is_quote = |token: Token| literal::is_curly_quote(token.lexed(), self.cx.session);
        if !is_quote(quote) {
            return false;
        }
        let ahead = (0..LONGEST).map(|distance| self.cx.peek(distance));
        let length = ahead.take_while(|token| !token.starts_line).position(is_quote);
        length.inspect(|&length| (0..=length).for_each(|_| _ = self.cx.next())).is_some()
    }

    /// `struct s { ... } int x;` lacks a `;`, though the grammar would take it for one declaration.
    #[inline(never)]
    pub(in crate::automaton) fn end_tag_definition(&mut self, token: Token) {
        let nth = |index: usize| index.checked_sub(1).map_or(token, |ahead| self.cx.peek(ahead));
        if !self.accepts(Qualifier) || self.accepts(StaticAssert) || self.accepts(Number) {
            return;
        }
        let index = (0..8).take_while(|&index| nth(index).terminal == Qualifier).count();
        let is_keyword = nth(index).terminal.is_type_keyword();
        let is_typedef =
            self.cx.is_typedef_name(nth(index)) && matches!(nth(index + 1).terminal, Name | Star);
        if !(is_keyword || is_typedef) || !self.accepts(Semicolon) {
            return;
        }
        // Indented members after a tag lack their `{` instead.
        let is_indented = token.starts_line && self.cx.line_and_column(token.location).1 > 1;
        let has_body = self.trail.previous == RightBrace;
        let (message, missing) = match is_indented && self.trail.brackets.is_empty() && !has_body {
            true => (&UNOPENED_TAG, LeftBrace),
            false if has_body || is_keyword => (&UNENDED_TAG, Semicolon),
            false => return,
        };
        let diagnostic =
            message.at(token).edit(EditPlace::After(self.cx.last.get()), missing.text());
        if !self.trail.is_after_damage() {
            self.cx.report(match has_body || is_keyword {
                true => self.after_previous(diagnostic, token),
                false => diagnostic,
            });
        }
        self.supply(missing);
    }

    /// A definition that starts in the first column of a block shows that the block wasn't closed.
    pub(in crate::automaton) fn close_unclosed_function(&mut self, brace: Token) -> bool {
        let Some(open) = self.innermost() else { return false };
        let first = self.cx.convert(self.trail.item_start);
        let place = if self.cx.keyword(first) == Some(Keyword::Kernel) { first } else { brace };
        let is_in_blocks = self.trail.brackets.iter().all(|open| open.token.terminal == LeftBrace);
        if !is_in_blocks || self.cx.line_and_column(first.location).1 != 1 || !self.supply(Suspend)
        {
            return false;
        }
        self.cx.report(UNCLOSED_FUNCTION.at(place).also(open.token, "this `{` is not closed"));
        while !self.trail.brackets.is_empty() && self.supply(RightBrace) {}
        self.supply(Resume);
        self.note_error();
        true
    }

    /// Whether `token` starts the rest of a function that was closed too early.
    pub(in crate::automaton) fn is_stray_statement(&mut self, token: Token) -> bool {
        let is_old_style = self.cx.session.language.standard == Standard::C89;
        !is_old_style
            && self.cx.line_and_column(token.location).1 > 1
            && self.excess_brace().is_some()
    }

    /// How far ahead a `}` closes nothing.
    fn excess_brace(&mut self) -> Option<usize> {
        if !self.trail.brackets.is_empty() || self.recovery.is_balanced_ahead {
            return None;
        }
        let mut depth = 0;
        let mut ahead = (0..SEARCH_DISTANCE).map(|distance| self.cx.peek(distance).terminal);
        let distance =
            ahead.by_ref().take_while(|&terminal| terminal != End).position(|terminal| {
                depth += i32::from(terminal == LeftBrace) - i32::from(terminal == RightBrace);
                depth < 0
            });
        self.recovery.is_balanced_ahead = distance.is_none();
        distance
    }

    /// Drops the statements between a function's premature end and its last `}`.
    pub(super) fn skip_stray_statements(&mut self, token: Token) -> bool {
        let starts_statement = matches!(
            token.terminal,
            Name | Star
                | LeftParen
                | Step
                | LeftBrace
                | Leading
                | If
                | Else
                | Switch
                | Case
                | Default
                | While
                | Do
                | For
                | Goto
                | Jump
                | Return
        );
        if !starts_statement || !self.trail.brackets.is_empty() || !self.accepts(StaticAssert) {
            return false;
        }
        self.cx.unread(token);
        let Some(distance) = self.excess_brace() else {
            self.cx.next();
            return false;
        };
        if !self.is_quiet() {
            let diagnostic =
                STRAY_STATEMENT.at(token).also(self.cx.peek(distance), "this `}` closes nothing");
            self.cx.report(diagnostic.help("a `{` is missing earlier, or a `}` is in excess"));
        }
        for _ in 0..=distance {
            self.cx.next();
        }
        true
    }
}
