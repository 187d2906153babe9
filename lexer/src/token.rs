//! The tokens that the preprocessor hands on.

use rcfe_base::{Location, Symbol};

/// Keywords are identifiers here: which words are reserved is the parser's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    /// A preprocessing number; [`crate::literal`] decodes it.
    Number,
    Character,
    String,
    LeftBracket,
    RightBracket,
    LeftParen,
    RightParen,
    LeftBrace,
    RightBrace,
    Dot,
    Arrow,
    PlusPlus,
    MinusMinus,
    Ampersand,
    Star,
    Plus,
    Minus,
    Tilde,
    Bang,
    Slash,
    Percent,
    LessLess,
    GreaterGreater,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    EqualEqual,
    BangEqual,
    Caret,
    Pipe,
    AmpersandAmpersand,
    PipePipe,
    Question,
    Colon,
    /// Only where `[[attributes]]` and `asm` operands can tell it from two colons: in C23 and GNU C.
    ColonColon,
    Semicolon,
    Ellipsis,
    Equal,
    StarEqual,
    SlashEqual,
    PercentEqual,
    PlusEqual,
    MinusEqual,
    LessLessEqual,
    GreaterGreaterEqual,
    AmpersandEqual,
    CaretEqual,
    PipeEqual,
    Comma,
    Hash,
    HashHash,
    /// A character that starts no token, or an unclosed literal. Legal until it reaches the parser.
    Stray,
    /// Opens the tokens of a `#pragma` or `_Pragma` that the preprocessor doesn't act on itself.
    PragmaStart,
    PragmaEnd,
    /// The end of the unit, returned again on every further request.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub(crate) flags: u8,
    pub location: Location,
    /// The spelling, without line splices, of an identifier, a literal or a stray character.
    pub symbol: Option<Symbol>,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    pub(crate) const STARTS_LINE: u8 = 1;
    pub(crate) const AFTER_SPACE: u8 = 2;

    pub fn new(kind: TokenKind, location: Location, symbol: Option<Symbol>) -> Self {
        Self { kind, flags: 0, location, symbol }
    }

    pub fn starts_line(self) -> bool {
        self.flags & Self::STARTS_LINE != 0
    }

    pub fn is_after_space(self) -> bool {
        self.flags & Self::AFTER_SPACE != 0
    }
}
