//! Words a syntax error, and places it where clang does.

use rcfe_base::diagnostics::EditPlace;
use rcfe_base::{Diagnostic, messages};

use super::Repair;
use crate::automaton::Automaton;
use crate::token::Terminal::{self, *};
use crate::token::Token;

messages! {
    EXPECTED_BEFORE: Error "expected {} before {}";
    EXPECTED_AFTER: Error "expected `{}` after this {}";
    UNMATCHED: Error "this {} closes nothing";
    LONE_ELSE: Error "this `else` belongs to no `if`";
    MISPLACED_PRAGMA: Error "this pragma can only stand before a statement";
    MISPLACED_ATTRIBUTE: Error "an attribute can't stand here";
    NOT_A_STATEMENT: Error "this directive must stand in a block of its own here";
    KEYWORD_AS_NAME: Error "`{}` is a keyword{}, so it can't be used as a name";
}

impl Automaton<'_, '_, '_> {
    pub(super) fn explain(
        &self,
        token: Token,
        repair: Option<Repair>,
        is_function_head: bool,
    ) -> Diagnostic {
        let is_among_items = self.is_among_items();
        let open = self.innermost().map(|open| open.token);
        let closer = open.map_or(End, |open| open.terminal.closer());
        let is_complete = is_among_items
            && self.accepts(Semicolon)
            && !self.accepts(StaticAssert)
            && (!self.accepts(Name) || self.trail.previous == RightBrace && !self.accepts(If));
        let is_unmatched = token.terminal.is_closer() && token.terminal != closer && is_among_items;
        let diagnostic = match (token.terminal, repair) {
            (Leading, _) if !is_complete && closer == RightBrace => MISPLACED_PRAGMA.at(token),
            (Leading, _) if self.accepts(BadItem) => MISPLACED_PRAGMA.at(token),
            (Attributes, _) if !token.starts_line => MISPLACED_ATTRIBUTE.at(token),
            (ReadyStatement, _) if !is_complete => NOT_A_STATEMENT.at(token),
            (Else, None | Some(Repair::Delete)) if self.accepts(BadItem) => LONE_ELSE.at(token),
            _ if is_unmatched => UNMATCHED.with(token, &[&self.cx.describe(token)]),
            (_, Some(Repair::Replace(Name))) => self.keyword_as_name(token),
            (_, Some(Repair::Insert(terminal) | Repair::Replace(terminal)))
                if !terminal.text().is_empty() =>
            {
                self.expected_punctuation(terminal, token)
            }
            _ if is_complete => self.expected_punctuation(Semicolon, token),
            (End, _) if closer != End && self.accepts(closer) => {
                self.expected_punctuation(closer, token)
            }
            _ => self.expected_construct(token, closer),
        };
        // Where the statement could have ended, clang takes the `;` to be missing, whatever is.
        let lacks_body =
            is_function_head && self.trail.brackets.is_empty() && !self.cx.is_specifier(token);
        let is_after_previous =
            is_complete && !lacks_body && !(is_unmatched && self.cx.peek(1).terminal == Semicolon)
                || token.terminal == End && self.accepts(StaticAssert) && !self.accepts(If)
                || self.accepts_all(&[Colon, If]) && !self.accepts(Semicolon)
                || closer == RightBrace
                    && !is_among_items
                    && token.terminal == Name
                    && !self.accepts(Name)
                    && !self.accepts_all(&[Comma, Number]);
        let starts_no_member = closer == RightBrace
            && self.accepts(StaticAssert)
            && !self.accepts(If)
            && !token.terminal.is_closer()
            && !matches!(token.terminal, Name | Star | LeftParen | Colon);
        if starts_no_member && !is_after_previous {
            self.after_previous(diagnostic.also(token, "this can't start a member"), token)
        } else if is_after_previous || self.is_comma_in_excess(token) {
            self.after_previous(diagnostic, token)
        } else {
            diagnostic
        }
    }

    /// Whether a comma operator stands before what can't start an expression.
    fn is_comma_in_excess(&self, token: Token) -> bool {
        let is_in_list = !self.is_among_items()
            && self.innermost().is_some_and(|open| {
                self.trial_at(open.height).then(open.token.terminal.closer()).is_some()
            });
        self.trail.previous == Comma
            && !is_in_list
            && self.accepts(Number)
            && (matches!(token.terminal, LeftBrace | RightBrace | For | While | If | Else | Goto)
                || token.terminal.is_specifier_keyword())
    }

    pub(super) fn keyword_as_name(&self, keyword: Token) -> Diagnostic {
        let (word, language) = (self.cx.word(keyword), &self.cx.session.language);
        let classic = rcfe_platform::Language::c(rcfe_platform::Standard::C17, language.gnu);
        let dialect = match crate::is_keyword(word, &classic) {
            false if language.is_opencl() => " of OpenCL C",
            false if language.is_c23() => " since C23",
            _ => "",
        };
        KEYWORD_AS_NAME.with(keyword, &[&word, &dialect]).help("choose another name")
    }

    /// Moves the place to the end of the previous token, unless both come from one macro.
    pub(super) fn after_previous(&self, mut diagnostic: Diagnostic, token: Token) -> Diagnostic {
        let sources = self.cx.session.sources.borrow();
        let previous = sources.expansion_span(self.cx.last.get());
        if previous != sources.expansion_span(token.location) {
            diagnostic.primary.span = previous.last.into();
            diagnostic = diagnostic.placed_at(previous.last).after_token();
        }
        diagnostic
    }

    fn expected_punctuation(&self, wanted: Terminal, token: Token) -> Diagnostic {
        let text = wanted.text();
        let diagnostic = match (wanted, self.innermost()) {
            (Semicolon, _) if self.is_among_items() => {
                let construct = match self.accepts_all(&[Comma, Attributes]) {
                    true => "declaration",
                    false => "statement",
                };
                EXPECTED_AFTER.with(token, &[&text, &construct])
            }
            (_, Some(open)) if wanted.is_closer() => {
                let label = format!("this `{}` is not closed", open.token.terminal.text());
                // Where the bracket belongs is anyone's guess, so no edit is offered.
                return self.expected_before(&format!("`{text}`"), token).also(open.token, label);
            }
            _ => self.expected_before(&format!("`{text}`"), token),
        };
        match wanted {
            Semicolon if token.starts_line || token.terminal == RightBrace => {
                diagnostic.edit(EditPlace::After(self.cx.last.get()), text)
            }
            _ => diagnostic,
        }
    }

    fn expected_before(&self, what: &str, token: Token) -> Diagnostic {
        EXPECTED_BEFORE.with(token, &[&what, &self.cx.describe(token)])
    }

    fn expected_construct(&self, token: Token, closer: Terminal) -> Diagnostic {
        let constructs = [
            (If, "a statement"),
            (Number, "an expression"),
            (Infix, ""),
            (StaticAssert, "a declaration"),
            (BadItem, "a parameter"),
            (Name, "a name"),
            (TypeKeyword, "a type"),
            (String, "a string"),
        ];
        match constructs.into_iter().find(|&(terminal, _)| self.accepts(terminal)) {
            Some((Infix, _)) if token.terminal == Name || token.terminal == Number => {
                self.expected_before("an operator", token)
            }
            Some((Infix, _)) | None => {
                let wanted = [closer, Colon, Semicolon, Comma, While, LeftParen, LeftBrace];
                let wanted = wanted.into_iter().find(|&it| it != End && self.accepts(it));
                self.expected_punctuation(wanted.unwrap_or(LeftBrace), token)
            }
            Some((_, construct)) => self.expected_before(construct, token),
        }
    }
}
