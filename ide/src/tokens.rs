//! A file's tokens and comments as they are written.

use crate::{Extent, FileId, Index};

/// The sorts of written token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// A number.
    Number,
    /// A character constant.
    Character,
    /// A string literal.
    String,
    /// An operator or another punctuator.
    Punctuator,
    /// A comment of any form, with its delimiters.
    Comment,
    /// A character that starts no token, or an unclosed literal.
    Stray,
}

/// A token or a comment, before preprocessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// What sort it is.
    pub kind: TokenKind,
    /// Its bytes.
    pub extent: Extent,
}

impl Index<'_, '_> {
    /// Splits a file into tokens and comments, those of directives and skipped groups included.
    pub fn tokens(self, file: FileId) -> impl Iterator<Item = Token> {
        use rcfe_lexer::TokenKind as Lexed;
        rcfe_lexer::pieces(self.file(file).text, &self.tree.language).map(move |(kind, bytes)| {
            let kind = match kind {
                None => TokenKind::Comment,
                Some(Lexed::Identifier) => TokenKind::Word,
                Some(Lexed::Number) => TokenKind::Number,
                Some(Lexed::Character) => TokenKind::Character,
                Some(Lexed::String) => TokenKind::String,
                Some(Lexed::Stray) => TokenKind::Stray,
                Some(_) => TokenKind::Punctuator,
            };
            let extent = Extent { file, start: bytes.start as u32, end: bytes.end as u32 };
            Token { kind, extent }
        })
    }

    /// The tokens and comments that start before `offset`.
    pub(crate) fn tokens_before(self, file: FileId, offset: u32) -> Vec<Token> {
        self.tokens(file).take_while(|token| token.extent.start < offset).collect()
    }
}
