//! Splits the text of one file into preprocessing tokens (C23 6.4).

mod lexeme;
mod oddity;
mod pieces;
mod recording;
mod skip;
mod splice;
mod word;

use rcfe_base::{Location, Symbol, Symbols, messages};
use rcfe_platform::Session;
use smallvec::SmallVec;

pub use lexeme::token_length;
pub(crate) use lexeme::{Dialect, single_token, would_join};
pub use pieces::pieces;
pub use recording::Recording;
pub(crate) use recording::Replay;
pub(crate) use splice::without_trigraphs;
pub(crate) use word::extended_character;

use crate::token::Lexeme;
use crate::{Token, TokenKind};
use lexeme::{lexeme_at, lone_punctuator, plain_token};
use oddity::Oddity;

messages! {
    UNCLOSED_COMMENT: Error "this comment has no closing `*/`";
    UNICODE_SPACE: Extension("unicode-whitespace") "{} (U+{}) is read as an ordinary space";
    NULL_CHARACTER: Warning("null-character") "a null character is read as a space";
    CONFLICT_MARKER: Fatal "the file has an unresolved merge conflict";
}

/// The bytes that cannot start white space, a comment or a splice.
const STARTS_TOKEN: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        table[byte as usize] = byte != b'/' && byte != b'\\';
        byte += 1;
    }
    table
};

/// A position in a text. Copying it is how the preprocessor looks ahead and defers macro bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
    start: Location,
    dialect: Dialect,
    /// The spacing of the next token, from what has been skipped before it.
    flags: u8,
    /// In a directive, the end of the line yields `PragmaEnd` on every request.
    pub(crate) in_directive: bool,
    /// The text is skipped, or has been passed over before, so its oddities go unreported.
    pub(crate) is_quiet: bool,
}

impl<'a> Scanner<'a> {
    pub(crate) fn file(text: &'a [u8], start: Location, dialect: Dialect) -> Self {
        let at = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        Self {
            text,
            at,
            start,
            dialect,
            flags: Token::SPACING,
            in_directive: false,
            is_quiet: false,
        }
    }

    /// Scans text that is the rest of a directive.
    pub(crate) fn line(text: &'a [u8], start: Location, dialect: Dialect) -> Self {
        Self { text, at: 0, start, dialect, flags: 0, in_directive: true, is_quiet: true }
    }

    pub(crate) fn location(&self) -> Location {
        self.location_of(self.at)
    }

    fn location_of(&self, offset: usize) -> Location {
        self.start.advance(offset as u32)
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Moves past white space and comments, and returns the byte after them.
    #[inline(always)]
    pub(crate) fn skip_trivia(&mut self, session: &Session<'_>) -> Option<u8> {
        loop {
            let byte = *self.text.get(self.at)?;
            if STARTS_TOKEN[usize::from(byte)] {
                return Some(byte);
            } else if let b' ' | b'\t' = byte {
                self.flags |= Token::AFTER_SPACE;
                self.at = skip::blanks_end(self.text, self.at + 1);
            } else if let b'\n' | b'\r' = byte {
                (!self.in_directive).then_some(())?;
                self.flags |= Token::SPACING;
                self.at = skip::blanks_end(self.text, self.at + 1);
            } else {
                let Some(end) = self.trivia_end(session) else { return Some(byte) };
                self.at = end;
            }
        }
    }

    /// The end of the comment, splice or unusual space that comes next.
    #[inline(never)]
    fn trivia_end(&mut self, session: &Session<'_>) -> Option<usize> {
        let (text, at) = (self.text, self.at);
        let notice = |oddity, at| self.notice(oddity, at, session);
        let end = match text[at] {
            b'\\' => return splice::splice_end(text, at).inspect(|_| notice(Oddity::Splice, at)),
            b'/' => {
                let next = splice::skip_splices(text, at + 1);
                match text.get(next)? {
                    b'*' => skip::block_comment_end(text, next + 1, notice)
                        .unwrap_or_else(|| self.unclosed_comment(at, session)),
                    b'/' => skip::physical_line_end(text, next, notice),
                    _ => return None,
                }
            }
            0x0b | 0x0c => at + 1,
            // The end-of-file mark of DOS.
            0x1a if session.language.microsoft => text.len(),
            0 => {
                session.report(NULL_CHARACTER.at(self.location()));
                at + text[at..].iter().take_while(|&&byte| byte == 0).count()
            }
            _ => at + self.unicode_space(session)?,
        };
        self.flags |= Token::AFTER_SPACE;
        Some(end)
    }

    #[inline]
    fn notice(&self, oddity: Oddity, at: usize, session: &Session<'_>) {
        if !self.is_quiet
            && let Some(warning) = oddity.warning(&self.text[at..], self.location_of(at))
        {
            session.report(warning);
        }
    }

    #[cold]
    fn unicode_space(&self, session: &Session<'_>) -> Option<usize> {
        let (space, length) = extended_character(self.rest()).filter(|(c, _)| c.is_whitespace())?;
        let name = if space == '\u{a0}' { "a non-breaking space" } else { "a Unicode space" };
        let code = format_args!("{:04X}", u32::from(space));
        let diagnostic = UNICODE_SPACE.with(self.location(), &[&name, &code]);
        session.report(diagnostic.help("retype it; other compilers may reject it"));
        Some(length)
    }

    #[cold]
    fn unclosed_comment(&self, at: usize, session: &Session<'_>) -> usize {
        session.report(UNCLOSED_COMMENT.at(self.location_of(at)));
        self.text.len()
    }

    #[inline(never)]
    pub(crate) fn next_token(&mut self, session: &Session<'a>) -> Token {
        self.next_token_inline(session)
    }

    /// For the few loops that read nearly all tokens.
    #[inline(always)]
    pub(crate) fn next_token_inline(&mut self, session: &Session<'a>) -> Token {
        if self.skip_trivia(session).is_none() {
            let kind = if self.in_directive { TokenKind::PragmaEnd } else { TokenKind::End };
            return Token::new(kind, self.location(), None);
        }
        let plain = self.plain_token(&mut session.symbols.borrow_mut());
        plain.unwrap_or_else(|| self.intricate_token(session))
    }

    /// Outside a directive, the next token if it is a plain one that only spaces and line ends come
    /// before. Reading it reports nothing, and starts no directive.
    #[inline(always)]
    pub(crate) fn next_quiet_token(&mut self, symbols: &mut Symbols<'a>) -> Option<Token> {
        // Whether one space comes first is hard to predict, so it takes no branch.
        let has_space = *self.text.get(self.at)? == b' ';
        self.at += usize::from(has_space);
        self.flags |= Token::AFTER_SPACE * u8::from(has_space);
        loop {
            let first = *self.text.get(self.at)?;
            if let Some(kind) = lone_punctuator(first) {
                return Some(self.take(kind, None, 1));
            } else if first > b' ' {
                return if first == b'#' { None } else { self.longer_token(symbols) };
            } else if first == b' ' || first == b'\t' {
                self.flags |= Token::AFTER_SPACE;
                self.at = skip::blanks_end(self.text, self.at + 1);
            } else if first == b'\n' || first == b'\r' {
                self.flags |= Token::SPACING;
                self.at = skip::blanks_end(self.text, self.at + 1);
            } else {
                return None;
            }
        }
    }

    /// Fills `room` with quiet tokens, and counts those that `pass`. If one doesn't, it follows them.
    #[inline(always)]
    pub(crate) fn scan_quietly(
        &mut self,
        symbols: &mut Symbols<'a>,
        room: &mut [Token],
        pass: impl Fn(&Token) -> bool,
    ) -> (usize, bool) {
        // A copy stays in registers.
        let (mut scanner, length) = (*self, room.len());
        let mut places = room.iter_mut();
        let (unfilled, is_stopped) = loop {
            let Some(place) = places.next() else { break (0, false) };
            let Some(token) = scanner.next_quiet_token(symbols) else {
                break (places.len() + 1, false);
            };
            *place = token;
            if !pass(&token) {
                break (places.len() + 1, true);
            }
        };
        (self.at, self.flags) = (scanner.at, scanner.flags);
        (length - unfilled, is_stopped)
    }

    #[inline(always)]
    fn take(&mut self, kind: TokenKind, symbol: Option<Symbol>, length: usize) -> Token {
        let token = Token::new(kind, self.location(), symbol).with(self.flags);
        (self.at, self.flags) = (self.at + length, 0);
        token
    }

    #[inline(always)]
    fn plain_token(&mut self, symbols: &mut Symbols<'a>) -> Option<Token> {
        match lone_punctuator(*self.text.get(self.at)?) {
            Some(kind) => Some(self.take(kind, None, 1)),
            None => self.longer_token(symbols),
        }
    }

    /// A plain token whose first byte doesn't tell where it ends.
    #[inline(always)]
    fn longer_token(&mut self, symbols: &mut Symbols<'a>) -> Option<Token> {
        let rest = self.rest();
        let (kind, length) = plain_token(rest)?;
        let symbol = match kind {
            TokenKind::Identifier | TokenKind::Number => Some(symbols.intern_prefix(rest, length)),
            _ => None,
        };
        Some(self.take(kind, symbol, length))
    }

    /// Reads any token, literals and those with splices or extended characters included.
    #[inline(never)]
    fn intricate_token(&mut self, session: &Session<'a>) -> Token {
        let start = self.at;
        let (lexeme, mut end, mut needs_cleaning) = lexeme_at(self.text, start, self.dialect);
        let mut flags = std::mem::take(&mut self.flags);
        let location = self.location();
        let kind = match lexeme {
            Lexeme::Word => TokenKind::Identifier,
            Lexeme::Digits => TokenKind::Number,
            Lexeme::Quote | Lexeme::Utf8Quote => {
                let quote = self.text[end - 1];
                let closed = skip::literal_end(self.text, end, quote);
                let (Ok(literal_end) | Err(literal_end)) = closed;
                needs_cleaning |= self.text[end..literal_end].iter().any(|&byte| byte <= b'\r');
                end = literal_end;
                match closed {
                    Err(_) => TokenKind::Stray,
                    Ok(_) if quote == b'"' => TokenKind::String,
                    Ok(_) => TokenKind::Character,
                }
            }
            Lexeme::Punctuator(TokenKind::Stray) => TokenKind::Stray,
            Lexeme::Punctuator(TokenKind::LessLess) if self.skip_conflict(session) => {
                return self.next_token(session);
            }
            Lexeme::Punctuator(kind) | Lexeme::Digraph(kind) => {
                if matches!(lexeme, Lexeme::Digraph(_)) {
                    flags |= Token::DIGRAPH;
                }
                self.at = end;
                return Token::new(kind, location, None).with(flags);
            }
        };
        self.at = end;
        let mut spelling = &self.text[start..end];
        if needs_cleaning {
            spelling = cleaned(spelling, session);
        }
        if kind == TokenKind::Identifier && spelling.contains(&b'\\') {
            spelling = session.allocator.alloc_slice_copy(&word::decoded(spelling));
        }
        let symbol = session.symbols.borrow_mut().intern(spelling);
        Token::new(kind, location, Some(symbol)).with(flags)
    }

    /// Reports a merge conflict that starts here, and gives up on the file.
    fn skip_conflict(&mut self, session: &Session<'_>) -> bool {
        let starts_line = matches!(self.text[..self.at], [] | [.., b'\n' | b'\r']);
        if !starts_line || !self.rest().starts_with(b"<<<<<<<") {
            return false;
        }
        let help = "keep one side of the conflict, and delete the marker lines";
        session.report(CONFLICT_MARKER.at(self.location()).help(help));
        self.at = self.text.len();
        true
    }

    pub(crate) fn skip_all(&mut self) {
        self.at = self.text.len();
    }

    /// Moves to the end of the logical line, and returns the text passed over.
    pub(crate) fn skip_line(&mut self, session: &Session<'_>) -> &'a [u8] {
        self.skip_rest(false, session)
    }

    /// As [`Self::skip_line`]. Quotes must pair only if the text `is_code`, as a macro's body is.
    #[inline]
    pub(crate) fn skip_rest(&mut self, is_code: bool, session: &Session<'_>) -> &'a [u8] {
        let start = self.at;
        if self.text.get(start) == Some(&b'\n') {
            return &[];
        }
        let notice = |oddity, at| {
            if is_code || oddity != Oddity::UnclosedQuote {
                self.notice(oddity, at, session);
            }
        };
        self.at = skip::line_end(self.text, start, self.dialect.is_c23, notice)
            .unwrap_or_else(|comment| self.unclosed_comment(comment, session));
        &self.text[start..self.at]
    }

    /// The rest of the line as words for a person, in which quotes need not pair.
    pub(crate) fn message(&mut self, session: &Session<'a>) -> &'a [u8] {
        self.skip_trivia(session);
        cleaned(self.skip_line(session), session).trim_ascii()
    }

    /// Reads `<name>` or `"name"` with its delimiters, if one comes next (C23 6.4.7).
    pub(crate) fn header_name(&mut self, session: &Session<'a>) -> Option<(&'a [u8], Location)> {
        let closer = match self.skip_trivia(session)? {
            b'<' => b'>',
            b'"' => b'"',
            _ => return None,
        };
        let mut bytes = splice::unspliced(self.text, self.at + 1);
        let (last, end) =
            bytes.find(|&(byte, _)| byte == closer || byte == b'\n' || byte == b'\r')?;
        (last == closer).then(|| {
            let name = (cleaned(&self.text[self.at..end], session), self.location());
            (self.at, self.flags) = (end, 0);
            name
        })
    }

    /// From a line end in an inactive group, moves past the `#` of the next directive.
    pub(crate) fn skip_to_directive(&mut self, session: &Session<'_>) -> bool {
        loop {
            self.at = skip::next_notable_line(self.text, self.at);
            self.in_directive = false;
            let Some(first) = self.skip_trivia(session) else { return false };
            if let b'#' | b'%' = first
                && let (
                    Lexeme::Punctuator(TokenKind::Hash) | Lexeme::Digraph(TokenKind::Hash),
                    end,
                    _,
                ) = lexeme_at(self.text, self.at, self.dialect)
            {
                (self.at, self.in_directive) = (end, true);
                return true;
            }
            self.skip_line(session);
        }
    }

    /// Moves from a `(` past its `)` without making tokens, if that is simple and `accept` likes the
    /// number of arguments. Returns the location of the `)`.
    #[inline]
    pub(crate) fn skip_arguments(
        &mut self,
        accept: impl FnOnce(usize) -> bool,
    ) -> Option<Location> {
        (!self.in_directive).then_some(())?;
        let (closer, _) = skip::arguments_end(self.text, self.at).filter(|it| accept(it.1))?;
        (self.at, self.flags) = (closer + 1, 0);
        Some(self.location_of(closer))
    }

    /// Reads the name of a directive without interning it.
    pub(crate) fn directive_name(&mut self, session: &Session<'a>) -> Option<(&'a [u8], Location)> {
        self.skip_trivia(session)?;
        let (end, is_spliced) = match plain_token(self.rest()) {
            Some((TokenKind::Identifier, length)) => (self.at + length, false),
            _ => match lexeme_at(self.text, self.at, self.dialect) {
                (Lexeme::Word, end, is_spliced) => (end, is_spliced),
                _ => return None,
            },
        };
        let (name, location) = (&self.text[self.at..end], self.location());
        (self.at, self.flags) = (end, 0);
        Some((if is_spliced { cleaned(name, session) } else { name }, location))
    }

    /// Whether a `(` follows with no space before it.
    pub(crate) fn touches_parenthesis(&self) -> bool {
        self.text.get(splice::skip_splices(self.text, self.at)) == Some(&b'(')
    }
}

/// A spelling without its splices.
fn cleaned<'a>(spelling: &'a [u8], session: &Session<'a>) -> &'a [u8] {
    if !spelling.contains(&b'\\') {
        return spelling;
    }
    let bytes: SmallVec<[u8; 64]> = splice::unspliced(spelling, 0).map(|(byte, _)| byte).collect();
    session.allocator.alloc_slice_copy(&bytes)
}
