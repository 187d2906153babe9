//! The tokens that the preprocessor hands on.

use logos::Logos;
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
    /// One token in every dialect, for `[[vendor::attributes]]`; `asm` operands read it as two colons.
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

/// Where the parser's tokens come from.
pub trait TokenSource {
    /// The next tokens, at least one. Only reading the first of them may report anything.
    fn next_tokens(&mut self) -> &[Token];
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
    pub(crate) const SPACING: u8 = Self::STARTS_LINE | Self::AFTER_SPACE;
    /// The name was met inside its own macro, and is never replaced (C23 6.10.5.4).
    pub(crate) const NEVER_EXPANDS: u8 = 4;
    pub(crate) const DIGRAPH: u8 = 8;

    #[inline]
    pub fn new(kind: TokenKind, location: Location, symbol: Option<Symbol>) -> Self {
        Self { kind, flags: 0, location, symbol }
    }

    #[inline]
    pub(crate) fn identifier(self) -> Option<Symbol> {
        self.symbol.filter(|_| self.kind == TokenKind::Identifier)
    }

    /// Whether this ends a directive, a macro argument or a file.
    pub(crate) fn is_end(self) -> bool {
        matches!(self.kind, TokenKind::PragmaEnd | TokenKind::End)
    }

    pub(crate) fn spaced_like(self, other: Token) -> Token {
        Token { flags: self.flags & !Self::SPACING | other.flags & Self::SPACING, ..self }
    }

    #[inline]
    pub fn starts_line(self) -> bool {
        self.flags & Self::STARTS_LINE != 0
    }

    pub fn is_after_space(self) -> bool {
        self.flags & Self::AFTER_SPACE != 0
    }
}

/// The punctuators of C23 6.4.6, which give both the scanner's patterns and the spellings.
macro_rules! punctuators {
    ($($kind:ident $text:literal $(| $digraph:literal)?,)*) => {
        /// What starts at a byte. The scanner finishes literals, and extends words and numbers, by
        /// the rules that depend on the dialect.
        #[derive(Clone, Copy, Debug, Logos)]
        #[logos(utf8 = false)]
        pub(crate) enum Lexeme {
            #[regex("[A-Za-z_][A-Za-z0-9_]*")]
            Word,
            #[regex(r"\.?[0-9][A-Za-z0-9_.]*")]
            Digits,
            #[regex("[LuU]?[\"']|u8\"")]
            Quote,
            #[token("u8'")]
            Utf8Quote,
            $(#[token($text, |_| TokenKind::$kind)])*
            Punctuator(TokenKind),
            $($(#[token($digraph, |_| TokenKind::$kind)])?)*
            Digraph(TokenKind),
        }

        impl TokenKind {
            pub const ALL: &[Self] = {
                use TokenKind::*;
                &[Identifier, Number, Character, String, $($kind,)* Stray, PragmaStart, PragmaEnd, End]
            };
        }

        impl Token {
            /// The spelling of a token that has no symbol.
            pub fn punctuation(self) -> &'static str {
                match self.kind {
                    $($(TokenKind::$kind if self.flags & Self::DIGRAPH != 0 => $digraph,)?)*
                    $(TokenKind::$kind => $text,)*
                    TokenKind::PragmaStart => "#pragma",
                    _ => "",
                }
            }
        }
    };
}

punctuators! {
    LeftBracket "[" | "<:",
    RightBracket "]" | ":>",
    LeftParen "(",
    RightParen ")",
    LeftBrace "{" | "<%",
    RightBrace "}" | "%>",
    Dot ".",
    Arrow "->",
    PlusPlus "++",
    MinusMinus "--",
    Ampersand "&",
    Star "*",
    Plus "+",
    Minus "-",
    Tilde "~",
    Bang "!",
    Slash "/",
    Percent "%",
    LessLess "<<",
    GreaterGreater ">>",
    Less "<",
    Greater ">",
    LessEqual "<=",
    GreaterEqual ">=",
    EqualEqual "==",
    BangEqual "!=",
    Caret "^",
    Pipe "|",
    AmpersandAmpersand "&&",
    PipePipe "||",
    Question "?",
    Colon ":",
    ColonColon "::",
    Semicolon ";",
    Ellipsis "...",
    Equal "=",
    StarEqual "*=",
    SlashEqual "/=",
    PercentEqual "%=",
    PlusEqual "+=",
    MinusEqual "-=",
    LessLessEqual "<<=",
    GreaterGreaterEqual ">>=",
    AmpersandEqual "&=",
    CaretEqual "^=",
    PipeEqual "|=",
    Comma ",",
    Hash "#" | "%:",
    HashHash "##" | "%:%:",
}
