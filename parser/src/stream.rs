//! The preprocessor's tokens with their keywords recognized, and any amount of lookahead.

use std::borrow::Cow;
use std::mem;

use rcfe_base::{Location, Symbol};
use rcfe_lexer::{Token as Lexed, TokenKind, TokenSource, literal};

use crate::context::Context;
use crate::keyword::{self, Keyword};
use crate::names::{Meaning, Word};
use crate::token::{Terminal, Token};

pub(crate) struct Stream<'c> {
    source: &'c mut dyn TokenSource,
    /// The tokens that come first, the next one last: those that were put back, or a fragment.
    returned: Vec<Token>,
    /// Those from `at` on are still to be read.
    lexed: Vec<Lexed>,
    at: usize,
    /// How many fragments are being parsed, one inside the other.
    fragments: u32,
}

impl<'c> Stream<'c> {
    pub(crate) fn new(source: &'c mut dyn TokenSource) -> Self {
        Self { source, returned: Vec::new(), lexed: Vec::new(), at: 0, fragments: 0 }
    }

    /// Puts a fragment that follows `last` in place of all tokens, and returns those that were put back.
    pub(crate) fn enter_fragment(
        &mut self,
        tokens: &[Token],
        last: Location,
    ) -> Option<Vec<Token>> {
        let end = Token::invented(Terminal::End, tokens.last()?.location);
        let mut fragment = [&[Token::invented(Terminal::Fragment, last)], tokens, &[end]].concat();
        fragment.reverse();
        self.fragments += 1;
        Some(mem::replace(&mut self.returned, fragment))
    }

    pub(crate) fn leave_fragment(&mut self, outer: Vec<Token>) {
        self.fragments -= 1;
        self.returned = outer;
    }
}

impl<'a> Context<'_, 'a> {
    /// Lends `read` the tokens that come next, as the preprocessor gave them. There may be none. Those
    /// that it leaves are still to be read.
    #[inline]
    pub(crate) fn read_run<T>(&self, read: impl FnOnce(&mut &[Lexed]) -> T) -> T {
        let stream = self.stream.borrow();
        let is_next = stream.returned.is_empty() && stream.fragments == 0;
        let mut run = if is_next { &stream.lexed[stream.at..] } else { &[] };
        let length = run.len();
        let result = read(&mut run);
        let count = length - run.len();
        drop(stream);
        self.stream.borrow_mut().at += count;
        result
    }

    pub(crate) fn next(&self) -> Token {
        let mut stream = self.stream.borrow_mut();
        if let Some(token) = stream.returned.pop() {
            return token;
        } else if stream.fragments > 0 {
            return Token::invented(Terminal::End, self.last.get());
        }
        let token = match stream.lexed.get(stream.at) {
            Some(&token) => token,
            None => self.read_to(&mut stream, 0),
        };
        stream.at += 1;
        self.convert(token)
    }

    /// The token that `distance` others come before.
    #[inline]
    pub(crate) fn peek(&self, distance: usize) -> Token {
        let mut stream = self.stream.borrow_mut();
        let Some(distance) = distance.checked_sub(stream.returned.len()) else {
            return stream.returned[stream.returned.len() - 1 - distance];
        };
        if stream.fragments > 0 {
            return Token::invented(Terminal::End, self.last.get());
        }
        let waiting = stream.lexed.get(stream.at + distance).copied();
        self.convert(waiting.unwrap_or_else(|| self.read_to(&mut stream, distance)))
    }

    /// Reads from the source up to the token that `distance` others come before.
    #[cold]
    fn read_to(&self, stream: &mut Stream<'_>, distance: usize) -> Lexed {
        let Stream { source, lexed, at, .. } = stream;
        if *at > lexed.len() / 2 {
            lexed.drain(..mem::take(at));
        }
        let mut is_settled = true;
        while *at + distance >= lexed.len() || !is_settled {
            let first = lexed.len() - usize::from(!is_settled);
            lexed.extend_from_slice(source.next_tokens());
            is_settled = !self.has_altivec || self.respell_altivec_words(&mut lexed[first..]);
        }
        lexed[*at + distance]
    }

    pub(crate) fn next_if(&self, terminal: Terminal) -> Option<Token> {
        (self.peek(0).terminal == terminal).then(|| self.next())
    }

    pub(crate) fn unread(&self, token: Token) {
        self.stream.borrow_mut().returned.push(token);
    }

    pub(crate) fn is_in_fragment(&self) -> bool {
        self.stream.borrow().fragments > 0
    }

    /// A token of the preprocessor with its terminal.
    #[inline(always)]
    pub(crate) fn convert(&self, token: Lexed) -> Token {
        let terminal = match (token.kind(), token.symbol()) {
            (TokenKind::Identifier, Some(word)) => self.word_of(word).terminal,
            (kind, _) => Terminal::of(kind),
        };
        Token::new(terminal, token)
    }

    #[inline(always)]
    pub(crate) fn word_of(&self, word: Symbol) -> Word {
        let known = self.names.borrow_mut().word(word);
        if known.meaning == Meaning::Unseen { self.meet(word) } else { known }
    }

    #[cold]
    fn meet(&self, word: Symbol) -> Word {
        let text = self.session.symbols.borrow().bytes(word);
        // Where `__declspec` is off, it is still read as one, so that its use is one error.
        let keyword = keyword::find(text, &self.session.language)
            .or((text == b"__declspec").then_some(Keyword::Declspec));
        let is_type =
            || self.sink.borrow_mut().is_predeclared_type(word) || self.is_intrinsic_type(word);
        let names = &mut *self.names.borrow_mut();
        match keyword {
            Some(keyword) => names.reserve(word, keyword),
            None if is_type() => names.predefine(word, Meaning::Type),
            None => names.predefine(word, Meaning::Undeclared),
        }
        names.word(word)
    }

    #[inline]
    pub(crate) fn meaning(&self, word: Symbol) -> Meaning {
        self.names.borrow_mut().word(word).meaning
    }

    #[inline]
    pub(crate) fn keyword(&self, token: Token) -> Option<Keyword> {
        self.names.borrow_mut().keyword(token.symbol?)
    }

    #[inline]
    pub(crate) fn is_typedef_name(&self, token: Token) -> bool {
        token.symbol.is_some_and(|word| self.meaning(word) == Meaning::Type)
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
