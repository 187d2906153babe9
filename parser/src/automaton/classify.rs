//! Chooses the terminal of each token whose role depends on its place.

use rcfe_ast::syntax::DerivationKind;
use rcfe_base::{Location, Symbol, messages};
use rcfe_lexer::{TokenKind, literal};
use rcfe_platform::Standard;

use super::Automaton;
use crate::build::{Part, innermost_function};
use crate::keyword::Keyword;
use crate::names::Meaning;
use crate::token::Terminal::{self, *};
use crate::token::Token;

messages! {
    UNENDED_MEMBER: Extension "expected `;` after the last member";
    STRAY_HASH: Error "`{}` has a meaning only in a directive";
}

impl Automaton<'_, '_, '_> {
    /// Reads the next token that the grammar sees, and gives it its terminal. This may mend a slip.
    #[inline(never)]
    pub(super) fn next_classified(&mut self) -> Token {
        self.cx.depth.set(self.stack.depth);
        loop {
            let token = self.cx.next();
            if self.trail.may_follow_tag() && self.cx.is_specifier(token) {
                self.end_tag_definition(token);
            }
            let classified = match token.terminal {
                Qualifier | TypeKeyword if self.is_keyword_meant_as_name(token) => {
                    Some(self.misused_keyword(token))
                }
                Name | TypeName | Label => {
                    Some(token.as_terminal(self.classify_name(token.name().symbol)))
                }
                Colon | LeftBracket | Qualifier | Asm | AttributeKeyword | Attributes
                | Trailing | Extension | Available | PragmaStart | Stray => {
                    self.classify_other(token)
                }
                _ => Some(token),
            };
            if let Some(classified) = classified {
                return classified;
            }
        }
    }

    /// A typedef name is a type wherever the grammar has a place for one (C23 6.7.7.4), and
    /// elsewhere it is being declared anew, or names a member, a tag or a label.
    pub(super) fn classify_name(&self, name: Symbol) -> Terminal {
        let next = self.cx.peek(0).terminal;
        let is_type = match self.cx.meaning(name) {
            _ if next == Colon && self.accepts(Label) => return Label,
            Meaning::Type => self.accepts(TypeName),
            Meaning::Undeclared if matches!(next, Star | RightParen) => {
                self.is_unknown_type(name, next)
            }
            _ => {
                matches!(next, Name | Qualifier | TypeKeyword | Record)
                    && self.is_unknown_type(name, next)
            }
        };
        if is_type { TypeName } else { Name }
    }

    /// Whether a name that is no typedef stands where only a type makes sense.
    #[inline(never)]
    fn is_unknown_type(&self, name: Symbol, next: Terminal) -> bool {
        if !self.accepts(TypeName) {
            return false;
        }
        let peek = |distance| self.cx.peek(distance).terminal;
        let is_declared = self.cx.meaning(name) != Meaning::Undeclared;
        match next {
            // `(name) 1`
            RightParen => {
                matches!(peek(1), Name | Number | Character | String)
                    && self.accepts_all(&[TypeName, RightParen, Number])
            }
            Star if self.accepts(Number) => {
                let stars = (0..8).take_while(|&distance| peek(distance) == Star).count();
                match (peek(stars), peek(stars + 1)) {
                    (RightParen | Qualifier, _) => true,
                    (Name, Equal) => self.accepts_all(&[TypeName, Name, Equal]),
                    (Name, Semicolon | Comma | LeftBracket) => {
                        self.cx.is_undeclared(self.cx.peek(stars))
                            && self.accepts_all(&[TypeName, Name, Equal])
                    }
                    _ => false,
                }
            }
            // `scale x)` lacks a `(`, and `point x = 1` with `x` in scope may lack a `.`.
            Name if self.accepts(Number) => match peek(1) {
                Equal | LeftBracket | Semicolon | Comma if is_declared => {
                    self.cx.is_undeclared(self.cx.peek(0))
                }
                Equal | LeftBracket | Semicolon | Comma | LeftParen | AttributeKeyword | Name => {
                    !is_declared
                }
                _ => false,
            },
            _ => true,
        }
    }

    /// `None` for a token that the grammar doesn't see.
    #[inline(never)]
    fn classify_other(&mut self, token: Token) -> Option<Token> {
        let cx = self.cx;
        let terminal = match token.terminal {
            Colon if token.kind == TokenKind::ColonColon => {
                cx.unread(Token { kind: TokenKind::Colon, ..token });
                return Some(Token { kind: TokenKind::Colon, ..token });
            }
            Colon if self.accepts(EnumColon) && cx.is_specifier(cx.peek(0)) => EnumColon,
            Qualifier
                if cx.keyword(token) == Some(Keyword::Atomic)
                    && cx.peek(0).terminal == LeftParen
                    && self.accepts(TypeOperator) =>
            {
                TypeOperator
            }
            Asm if cx.session.language.microsoft
                && !matches!(cx.peek(0).terminal, LeftParen | Qualifier | Goto)
                && self.accepts(ReadyStatement) =>
            {
                return Some(cx.microsoft_asm(token));
            }
            Attributes | Trailing => return Some(self.place_attributes(token)),
            _ if cx.starts_attribute(token) => {
                let errors = cx.session.error_count();
                let run = cx.attribute_run(token);
                if cx.session.error_count() > errors {
                    self.note_error();
                }
                return Some(self.place_attributes(run));
            }
            Extension => return self.extension(token),
            Available => return Some(cx.availability_check(token)),
            PragmaStart => return cx.pragma(token),
            Stray => {
                match token.kind {
                    TokenKind::Stray => literal::report_stray(token.lexed(), cx.session),
                    _ => cx.report(STRAY_HASH.with(token, &[&cx.text(token)])),
                }
                self.note_error();
                return self.skip_curly_quoted(token).then(|| token.as_terminal(BadValue));
            }
            terminal => terminal,
        };
        Some(token.as_terminal(terminal))
    }

    fn place_attributes(&self, token: Token) -> Token {
        if self.accepts(Trailing) {
            return token.as_terminal(Trailing);
        }
        let next = self.cx.peek(0);
        let is_declaration = next.terminal == Extension
            || self.cx.is_specifier(next) && self.cx.peek(1).terminal != Colon;
        let is_leading = !(is_declaration && self.accepts(Attributes)) && self.accepts(Leading);
        token.as_terminal(if is_leading { Leading } else { Attributes })
    }

    /// `__extension__` is an operator before an expression, and leaves no trace on a declaration.
    fn extension(&mut self, token: Token) -> Option<Token> {
        let cx = self.cx;
        if self.extension_level.is_none() {
            self.extension_level = Some(self.trail.brackets.len());
            cx.session.diagnostics.borrow_mut().set_in_extension(token.location, true);
        }
        let mut following = (0..8).map(|distance| cx.peek(distance));
        let declares = following.find(|next| next.terminal != Extension).is_some_and(|next| {
            cx.is_specifier(next) || matches!(next.terminal, AttributeKeyword | StaticAssert)
        });
        (!declares && self.accepts(Prefix)).then(|| token.as_terminal(Prefix))
    }

    /// Its effect lasts to the end of the declaration, the statement or the brackets around it.
    #[inline(never)]
    pub(super) fn leave_extension(&mut self, level: usize, shifted: Terminal, at: Location) {
        let ends_item = shifted == Semicolon || shifted == RightBrace && self.accepts(StaticAssert);
        if self.trail.brackets.len() < level || self.trail.brackets.len() == level && ends_item {
            self.extension_level = None;
            self.cx.session.diagnostics.borrow_mut().set_in_extension(at, false);
        }
    }

    /// Supplies the marker, if there is one, that makes room for `token`.
    pub(super) fn supply_marker(&mut self, token: Token) -> bool {
        self.cx.unread(token);
        let may_be_untyped = match self.trail.brackets.last() {
            None => self.accepts(StaticAssert),
            Some(_) => self.cx.session.language.standard == Standard::C89 && self.accepts(Ellipsis),
        };
        let is_supplied = match token.terminal {
            RightBrace if self.trail.previous == Colon => {
                self.accepts(NoStatement) && self.feed(token.as_terminal(NoStatement))
            }
            RightBrace => self.end_last_member(),
            Name | Star | LeftParen if may_be_untyped => {
                !self.is_stray_statement(token) && self.supply(ImplicitInt)
            }
            LeftBrace | Semicolon if self.supply(Stop) => true,
            LeftBrace => self.define(token),
            _ => self.cx.is_specifier(token) && self.define(token),
        };
        if !is_supplied {
            self.cx.next();
        }
        is_supplied
    }

    /// GNU C lets the last member of a structure go without its `;`.
    fn end_last_member(&mut self) -> bool {
        let is_in_record = self.trail.brackets.last().is_some_and(|open| {
            let body = self.trial_at(open.height.min(self.stack.height()));
            body.then(StaticAssert).is_some() && body.then(If).is_none()
        });
        if is_in_record && self.accepts(Semicolon) {
            self.cx.report(UNENDED_MEMBER.at(self.cx.last.get()).after_token());
        }
        is_in_record && self.supply(Semicolon)
    }

    /// Starts a function definition, if the declarator before `next` can have one.
    fn define(&mut self, next: Token) -> bool {
        let has_body = self.function_declarator().is_some_and(|has_identifier_list| {
            next.terminal == LeftBrace || has_identifier_list && self.trail.brackets.is_empty()
        });
        has_body && (self.close_unclosed_function(next) || self.supply(Define))
    }

    /// If a function's declarator has just ended, whether its parameters are a K&R list of names.
    pub(super) fn function_declarator(&mut self) -> Option<bool> {
        if !matches!(self.trail.previous, RightParen | RightBracket | Trailing)
            || !self.accepts(Define)
        {
            return None;
        }
        self.reduce_before(Define).then_some(())?;
        self.cx.inspect(self.cx.last_declarator.get(), |parts: &mut [Part<'_>]| {
            let function = innermost_function(parts.iter().filter_map(|part| match part {
                Part::Derivation(derivation) => Some(derivation),
                _ => None,
            }));
            function.map(|function| matches!(function, DerivationKind::IdentifierList([_, ..])))
        })
    }
}
