//! Finds where one token ends: logos matches its start, and the dialect's rules finish it.

use logos::Logos;
use rcfe_platform::{Language, Standard};
use smallvec::SmallVec;

use super::{extended_character, skip, splice, word};
use crate::token::Lexeme;
use crate::{Token, TokenKind};

/// What the language decides about the shape of tokens.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dialect {
    pub(super) has_dollars: bool,
    has_digraphs: bool,
    has_trigraphs: bool,
    has_unicode_literals: bool,
    pub(super) is_c99: bool,
    pub(super) is_c23: bool,
}

impl Dialect {
    pub(crate) fn new(language: &Language) -> Self {
        Self {
            has_dollars: language.dollars_in_identifiers,
            has_digraphs: language.digraphs,
            has_trigraphs: language.trigraphs,
            has_unicode_literals: language.standard >= Standard::C11,
            is_c99: language.standard >= Standard::C99,
            is_c23: language.is_c23(),
        }
    }
}

#[inline(always)]
fn matched(text: &[u8]) -> (Option<Lexeme>, usize) {
    let mut lexer = Lexeme::lexer(text);
    (lexer.next().and_then(Result::ok), lexer.span().end)
}

/// The kind and length of the token that starts `text`, if no dialect or splice has a say in it.
/// Nearly every token is such a one.
#[inline(always)]
pub(super) fn plain_token(text: &[u8]) -> Option<(TokenKind, usize)> {
    /// The bytes that may continue a word or a number in some dialect, or splice any token.
    const MAY_CONTINUE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0);
        while byte < 0x80 {
            table[byte] = matches!(byte as u8, b'$' | b'\\');
            byte += 1;
        }
        table
    };
    let (found, length) = matched(text);
    let next = *text.get(length)?;
    if let Some(Lexeme::Word) = found {
        return (!MAY_CONTINUE[usize::from(next)]).then_some((TokenKind::Identifier, length));
    }
    let kind = match (found?, next) {
        (Lexeme::Digits, b'+' | b'-' | b'\'') => return None,
        (Lexeme::Digits, _) if !MAY_CONTINUE[usize::from(next)] => TokenKind::Number,
        (_, b'\\')
        | (Lexeme::Punctuator(TokenKind::LessLess), b'<')
        | (Lexeme::Punctuator(TokenKind::Dot), b'.')
        | (Lexeme::Punctuator(TokenKind::Slash), b'/' | b'*') => return None,
        (Lexeme::Punctuator(kind), _) => kind,
        _ => return None,
    };
    Some((kind, length))
}

/// The token of a byte that starts no longer one, so that it needs no matching.
#[inline(always)]
pub(super) fn lone_punctuator(byte: u8) -> Option<TokenKind> {
    const KINDS: [Option<TokenKind>; 256] = {
        let mut kinds = [None; 256];
        kinds[b'(' as usize] = Some(TokenKind::LeftParen);
        kinds[b')' as usize] = Some(TokenKind::RightParen);
        kinds[b'[' as usize] = Some(TokenKind::LeftBracket);
        kinds[b']' as usize] = Some(TokenKind::RightBracket);
        kinds[b'{' as usize] = Some(TokenKind::LeftBrace);
        kinds[b'}' as usize] = Some(TokenKind::RightBrace);
        kinds[b',' as usize] = Some(TokenKind::Comma);
        kinds[b';' as usize] = Some(TokenKind::Semicolon);
        kinds[b'?' as usize] = Some(TokenKind::Question);
        kinds[b'~' as usize] = Some(TokenKind::Tilde);
        kinds
    };
    KINDS[usize::from(byte)]
}

/// The lexeme that starts `text`, and its length. A literal ends after its opener.
fn lexeme(text: &[u8], dialect: Dialect) -> (Lexeme, usize) {
    let (found, length) = matched(text);
    match found {
        Some(Lexeme::Word) => match text.get(length) {
            Some(b'$' | b'\\' | 0x80..) => {
                (Lexeme::Word, word::identifier_end(text, length, dialect))
            }
            _ => (Lexeme::Word, length),
        },
        Some(Lexeme::Digits) => (Lexeme::Digits, word::number_end(text, length, dialect)),
        Some(Lexeme::Quote) if !dialect.has_unicode_literals && text[0] | 0x20 == b'u' => {
            (Lexeme::Word, length - 1)
        }
        Some(Lexeme::Utf8Quote) if !dialect.is_c23 => (Lexeme::Word, length - 1),
        Some(Lexeme::Digraph(_)) if !dialect.has_digraphs => lexeme(&text[..1], dialect),
        Some(lexeme) => (lexeme, length),
        _ => match word::identifier_end(text, 0, dialect) {
            0 => {
                let length = extended_character(text).map_or(1, |(_, length)| length);
                (Lexeme::Punctuator(TokenKind::Stray), length)
            }
            length => (Lexeme::Word, length),
        },
    }
}

/// The lexeme at `start` and its end, where splices may lie inside it.
#[cold]
fn spliced_lexeme(text: &[u8], start: usize, dialect: Dialect) -> (Lexeme, usize) {
    /// The longest text after a lexeme that could still extend it: `\N{...}` with the longest name.
    const LOOKAHEAD: usize = 92;
    let mut window = 128;
    loop {
        let bytes = splice::unspliced(text, start).map(|(byte, _)| byte);
        let joined: SmallVec<[u8; 128]> = bytes.take(window).collect();
        let (lexeme, length) = lexeme(&joined, dialect);
        if length + LOOKAHEAD < window {
            let last = splice::unspliced(text, start).nth(length - 1);
            return (lexeme, last.map_or(text.len(), |(_, end)| end));
        }
        window *= 2;
    }
}

/// The lexeme at `start` and its end, and whether its spelling may need cleaning.
#[inline]
pub(super) fn lexeme_at(text: &[u8], start: usize, dialect: Dialect) -> (Lexeme, usize, bool) {
    let (lexeme, length) = lexeme(&text[start..], dialect);
    let end = start + length;
    // `..` and `%:%` are the only prefixes of a token that are no tokens themselves.
    if let [b'\\', ..] | [b'.' | b'%', b'\\', ..] = text[end..] {
        let (lexeme, end) = spliced_lexeme(text, start, dialect);
        return (lexeme, end, true);
    }
    (lexeme, end, false)
}

/// The length in bytes of the token that starts `text`, splices included.
pub fn token_length(text: &[u8], language: &Language) -> usize {
    if text.is_empty() { 0 } else { token_end(text, 0, Dialect::new(language)) }
}

/// The end of the token at `at`. An unclosed literal ends with its line.
pub(super) fn token_end(text: &[u8], at: usize, dialect: Dialect) -> usize {
    match lexeme_at(text, at, dialect) {
        (Lexeme::Quote | Lexeme::Utf8Quote, end, _) => {
            skip::literal_end(text, end, text[end - 1]).unwrap_or_else(|line_end| line_end)
        }
        (_, end, _) => end,
    }
}

/// The kind of the token that `text` spells, if it spells exactly one.
pub(crate) fn single_token(text: &[u8], dialect: Dialect) -> Option<(TokenKind, u8)> {
    let (lexeme, mut length) = lexeme(text, dialect);
    let token = match lexeme {
        Lexeme::Word => (TokenKind::Identifier, 0),
        Lexeme::Digits => (TokenKind::Number, 0),
        Lexeme::Quote | Lexeme::Utf8Quote => {
            let quote = text[length - 1];
            length = skip::literal_end(text, length, quote).ok()?;
            (if quote == b'"' { TokenKind::String } else { TokenKind::Character }, 0)
        }
        Lexeme::Punctuator(kind) => (kind, 0),
        Lexeme::Digraph(kind) => (kind, Token::DIGRAPH),
    };
    (length == text.len()).then_some(token)
}

/// Whether two tokens would read as something else with no space between them.
pub(crate) fn would_join(left: &[u8], right: &[u8], dialect: Dialect) -> bool {
    match (left, right) {
        // Comments, and the starts of `...`, `%:%:` and universal character names.
        (b"/", [b'/' | b'*', ..]) | (b".", [b'.', ..]) | (b"%:", [b'%', ..]) | (b"\\", _) => true,
        (b"?", b"?") => dialect.has_trigraphs,
        (b"#pragma", _) => true,
        ([.., b'"' | b'\''], _) => false,
        _ => {
            let joined: SmallVec<[u8; 64]> =
                left.iter().chain(right.iter().take(10)).copied().collect();
            lexeme(&joined, dialect).1 != left.len()
        }
    }
}
