//! The preprocessor's tokens with their keywords recognized, and any amount of lookahead.

use std::borrow::Cow;
use std::{hint, mem};

use rcfe_ast::syntax::TypeKeyword;
use rcfe_base::{Location, Symbol};
use rcfe_lexer::{Token as Lexed, TokenKind, TokenSource, literal};

use crate::context::Context;
use crate::keyword::{self, Keyword};
use crate::names::{Meaning, Names};
use crate::token::{Terminal, Token};

/// A stream's `ahead` and `at`.
type Waiting = (Vec<Token>, usize);

pub(crate) struct Stream<'c> {
    source: &'c mut dyn TokenSource,
    /// The tokens from `at` on are still to be read.
    ahead: Vec<Token>,
    at: usize,
    /// How many fragments are being parsed, one inside the other.
    fragments: u32,
}

impl<'c> Stream<'c> {
    pub(crate) fn new(source: &'c mut dyn TokenSource) -> Self {
        Self { source, ahead: Vec::new(), at: 0, fragments: 0 }
    }

    /// Puts a fragment that follows `last` in place of the waiting tokens, and returns those.
    pub(crate) fn enter_fragment(&mut self, tokens: &[Token], last: Location) -> Option<Waiting> {
        let end = Token::invented(Terminal::End, tokens.last()?.location);
        let fragment = [&[Token::invented(Terminal::Fragment, last)], tokens, &[end]].concat();
        self.fragments += 1;
        Some((mem::replace(&mut self.ahead, fragment), mem::take(&mut self.at)))
    }

    pub(crate) fn leave_fragment(&mut self, outer: Waiting) {
        self.fragments -= 1;
        (self.ahead, self.at) = outer;
    }

    /// Makes room before `at`, as much as there is after it, so that moving stays rare.
    #[cold]
    fn open_front(&mut self) {
        self.at = self.ahead.len() + 1;
        self.ahead.splice(..0, std::iter::repeat_n(Token::NOTHING, self.at));
    }
}

impl<'a> Context<'_, 'a> {
    pub(crate) fn next(&self) -> Token {
        let mut token = Token::NOTHING;
        self.next_into(&mut token);
        token
    }

    /// [`Self::next`] as one copy from memory to memory.
    #[inline(always)]
    pub(crate) fn next_into(&self, token: &mut Token) {
        loop {
            let mut stream = self.stream.borrow_mut();
            if let Some(next) = stream.ahead.get(stream.at) {
                *token = *next;
                return stream.at += 1;
            }
            drop(stream);
            if !self.read_to(0) {
                return *token = Token::invented(Terminal::End, self.last.get());
            }
        }
    }

    /// The token that `distance` others come before.
    pub(crate) fn peek(&self, distance: usize) -> Token {
        let waiting = || {
            let stream = self.stream.borrow();
            stream.ahead.get(stream.at + distance).copied()
        };
        let token = waiting().or_else(|| self.read_to(distance).then(waiting)?);
        token.unwrap_or(Token::invented(Terminal::End, self.last.get()))
    }

    #[inline(always)]
    pub(crate) fn peek_terminal(&self) -> Terminal {
        let stream = self.stream.borrow();
        let waiting = stream.ahead.get(stream.at).map(|token| token.terminal);
        drop(stream);
        waiting.unwrap_or_else(|| {
            hint::cold_path();
            self.peek(0).terminal
        })
    }

    /// Reads until more than `distance` tokens wait; false in a fragment, which has no more.
    #[cold]
    fn read_to(&self, distance: usize) -> bool {
        /// The room that is left at the front, for the tokens that are put back.
        const SLACK: usize = 16;
        let stream = &mut *self.stream.borrow_mut();
        if stream.fragments > 0 {
            return false;
        }
        if stream.at > 16 * SLACK && stream.at > stream.ahead.len() / 2 {
            stream.ahead.drain(SLACK..stream.at);
            stream.at = SLACK;
        }
        let names = &mut *self.names.borrow_mut();
        let mut is_settled = true;
        while stream.at + distance >= stream.ahead.len() || !is_settled {
            let (first, tokens) = (stream.ahead.len(), stream.source.next_tokens());
            self.convert(tokens, &mut stream.ahead, names);
            if self.has_altivec {
                let unsettled = &mut stream.ahead[first - usize::from(!is_settled)..];
                is_settled = self.respell_altivec_words(unsettled, names);
            }
        }
        true
    }

    pub(crate) fn next_if(&self, terminal: Terminal) -> Option<Token> {
        (self.peek_terminal() == terminal).then(|| self.next())
    }

    pub(crate) fn unread(&self, token: Token) {
        let stream = &mut *self.stream.borrow_mut();
        if stream.at == 0 {
            stream.open_front();
        }
        stream.at -= 1;
        stream.ahead[stream.at] = token;
    }

    pub(crate) fn is_in_fragment(&self) -> bool {
        self.stream.borrow().fragments > 0
    }

    /// Appends the preprocessor's tokens with their terminals.
    #[inline(never)]
    pub(crate) fn convert(&self, lexed: &[Lexed], tokens: &mut Vec<Token>, names: &mut Names) {
        tokens.extend(lexed.iter().map(|token| {
            // Words and punctuation alternate in no pattern, so a branch would often be mispredicted.
            let known = hint::select_unpredictable(
                token.kind == TokenKind::Identifier,
                names.terminal(token.symbol),
                Some(Terminal::of(token.kind)),
            );
            let terminal = known.unwrap_or_else(|| self.meet(token.symbol, names));
            Token {
                kind: token.kind,
                starts_line: token.starts_line(),
                symbol: token.symbol,
                ..Token::invented(terminal, token.location)
            }
        }));
    }

    #[cold]
    fn meet(&self, word: Option<Symbol>, names: &mut Names) -> Terminal {
        let Some(word) = word else { return Terminal::Name };
        let text = self.session.symbols.borrow().bytes(word);
        // Where `__declspec` is off, it is still read as one, so that its use is one error.
        let keyword = keyword::find(text, &self.session.language)
            .or((text == b"__declspec").then_some(Keyword::Declspec));
        let meaning = match keyword {
            Some(keyword) => Meaning::Keyword(keyword),
            None if self.sink.borrow_mut().is_predeclared_type(word) => Meaning::Type,
            None if self.is_intrinsic_type(word) => Meaning::Type,
            None => Meaning::Undeclared,
        };
        names.predefine(word, meaning);
        keyword.map_or(Terminal::Name, Keyword::terminal)
    }

    #[inline]
    pub(crate) fn meaning(&self, word: Symbol) -> Meaning {
        self.names.borrow().meaning(word)
    }

    #[inline]
    pub(crate) fn keyword(&self, token: Token) -> Option<Keyword> {
        match self.meaning(token.symbol?) {
            Meaning::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn is_typedef_name(&self, token: Token) -> bool {
        token.symbol.is_some_and(|word| self.meaning(word) == Meaning::Type)
    }

    /// Whether `token` is a specifier that has been a keyword for too long to be meant as a name,
    /// and that means the same wherever it stands.
    #[inline(always)]
    pub(crate) fn is_classic_specifier(&self, token: Token) -> bool {
        match self.keyword(token) {
            Some(Keyword::Type(keyword)) => {
                !matches!(keyword, TypeKeyword::Half | TypeKeyword::Bool)
            }
            other => matches!(other, Some(Keyword::Qualifier(_) | Keyword::Storage(_))),
        }
    }

    pub(crate) fn is_undeclared(&self, token: Token) -> bool {
        token.symbol.is_some_and(|word| self.meaning(word) == Meaning::Undeclared)
    }

    /// Whether `token` can only start or continue a list of specifiers.
    pub(crate) fn is_specifier(&self, token: Token) -> bool {
        token.terminal.is_specifier_keyword() || self.is_typedef_name(token)
    }

    pub(crate) fn text(&self, token: Token) -> Cow<'a, str> {
        String::from_utf8_lossy(literal::spelling(token.lexed(), self.session))
    }

    /// The spelling of an identifier or keyword; empty for any other token.
    pub(crate) fn word(&self, token: Token) -> &'a str {
        token.symbol.filter(|_| token.is_word()).map_or("", |word| self.session.name(word))
    }

    /// Names a token in a message.
    pub(crate) fn describe(&self, token: Token) -> String {
        match token.kind {
            TokenKind::End => "the end of the file".into(),
            TokenKind::PragmaStart => "a `#pragma`".into(),
            TokenKind::PragmaEnd => "the end of the line".into(),
            TokenKind::String => "a string".into(),
            _ => format!("`{}`", self.text(token)),
        }
    }

    /// The line and column of a token, or of the use of the macro that it came from.
    pub(crate) fn line_and_column(&self, location: Location) -> (u32, u32) {
        let sources = self.session.sources.borrow();
        let position = sources.position(sources.expansion_span(location).first);
        position.map_or((0, 0), |position| (position.line, position.column))
    }
}

/// Splits `tokens` at each `separator` that is outside brackets, and outside `? :`.
pub(crate) fn split(tokens: &[Token], separator: Terminal) -> impl Iterator<Item = &[Token]> {
    let (mut depth, mut questions) = (0usize, 0usize);
    tokens.split(move |token| {
        match token.terminal {
            terminal if terminal.is_opener() => depth += 1,
            terminal if terminal.is_closer() => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Terminal::Question => questions += 1,
            Terminal::Colon if questions > 0 => questions -= 1,
            terminal => return terminal == separator && questions == 0,
        }
        false
    })
}

/// What the brackets at the start of `tokens` hold, and what follows them.
pub(crate) fn bracketed(tokens: &[Token], opener: Terminal) -> Option<(&[Token], &[Token])> {
    tokens.first().filter(|token| token.terminal == opener)?;
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.terminal.is_opener()) - i32::from(token.terminal.is_closer());
        depth == 0
    })?;
    (tokens[end].terminal == opener.closer()).then(|| (&tokens[1..end], &tokens[end + 1..]))
}

pub(crate) fn lone_word(tokens: &[Token]) -> Option<Token> {
    match *tokens {
        [word] if word.is_word() => Some(word),
        _ => None,
    }
}
