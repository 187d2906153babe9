//! A file's tokens and comments as they are written, for tools that need no preprocessing.

use std::ops::Range;

use rcfe_platform::Language;

use super::lexeme::{Dialect, lexeme_at};
use super::{skip, splice};
use crate::TokenKind;
use crate::token::Lexeme;

/// The bytes of each token with its kind, and of each comment with none.
pub fn pieces<'t>(
    text: &'t [u8],
    language: &Language,
) -> impl Iterator<Item = (Option<TokenKind>, Range<usize>)> + use<'t> {
    let dialect = Dialect::new(language);
    let mut at = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    std::iter::from_fn(move || {
        loop {
            at = splice::skip_splices(text, at);
            match text.get(at)? {
                0 | b'\t'..=b'\r' | b' ' => at += 1,
                _ => break,
            }
        }
        let (kind, end) = piece_at(text, at, dialect);
        Some((kind, std::mem::replace(&mut at, end)..end))
    })
}

fn piece_at(text: &[u8], at: usize, dialect: Dialect) -> (Option<TokenKind>, usize) {
    let next = splice::skip_splices(text, at + 1);
    match (text[at], text.get(next)) {
        (b'/', Some(b'*')) => {
            return (
                None,
                skip::block_comment_end(text, next + 1, |_, _| {}).unwrap_or(text.len()),
            );
        }
        (b'/', Some(b'/')) => return (None, skip::physical_line_end(text, next, |_, _| {})),
        _ => {}
    }
    let (lexeme, end, _) = lexeme_at(text, at, dialect);
    let (kind, end) = match lexeme {
        Lexeme::Word => (TokenKind::Identifier, end),
        Lexeme::Digits => (TokenKind::Number, end),
        Lexeme::Punctuator(kind) | Lexeme::Digraph(kind) => (kind, end),
        Lexeme::Quote | Lexeme::Utf8Quote => match skip::literal_end(text, end, text[end - 1]) {
            Ok(closed) if text[end - 1] == b'"' => (TokenKind::String, closed),
            Ok(closed) => (TokenKind::Character, closed),
            Err(line_end) => (TokenKind::Stray, line_end),
        },
    };
    (Some(kind), end)
}
