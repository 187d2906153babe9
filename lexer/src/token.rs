//! The tokens that the preprocessor hands on.

use std::fmt;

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

/// Its small parts share one word, which is written and read whole. A processor has to wait when it
/// copies a value whose parts it has just stored one by one, and tokens are copied all the time.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(4))]
pub struct Token {
    /// From the lowest: a byte for the kind, one for the flags, two unused, and the symbol.
    parts: u64,
    pub location: Location,
}

const _: () = assert!(size_of::<Token>() == 12);

impl Token {
    pub(crate) const STARTS_LINE: u8 = 1;
    pub(crate) const AFTER_SPACE: u8 = 2;
    pub(crate) const SPACING: u8 = Self::STARTS_LINE | Self::AFTER_SPACE;
    /// The name was met inside its own macro, and is never replaced (C23 6.10.5.4).
    pub(crate) const NEVER_EXPANDS: u8 = 4;
    pub(crate) const DIGRAPH: u8 = 8;

    #[inline(always)]
    pub fn new(kind: TokenKind, location: Location, symbol: Option<Symbol>) -> Self {
        Self { parts: u64::from(Symbol::to_bits(symbol)) << 32 | kind as u64, location }
    }

    #[inline(always)]
    pub fn kind(self) -> TokenKind {
        TokenKind::numbered(self.parts as u8)
    }

    /// The spelling, without line splices, of an identifier, a literal or a stray character.
    #[inline(always)]
    pub fn symbol(self) -> Option<Symbol> {
        Symbol::from_bits((self.parts >> 32) as u32)
    }

    #[inline(always)]
    #[must_use]
    pub fn respelled(self, symbol: Symbol) -> Self {
        let symbol = u64::from(Symbol::to_bits(Some(symbol)));
        Self { parts: symbol << 32 | u64::from(self.parts as u32), ..self }
    }

    #[inline(always)]
    pub(crate) fn flags(self) -> u8 {
        (self.parts >> 8) as u8
    }

    #[inline(always)]
    #[must_use]
    pub(crate) fn with(self, flags: u8) -> Self {
        Self { parts: self.parts | u64::from(flags) << 8, ..self }
    }

    #[inline(always)]
    #[must_use]
    pub(crate) fn without(self, flags: u8) -> Self {
        Self { parts: self.parts & !(u64::from(flags) << 8), ..self }
    }

    #[inline(always)]
    pub(crate) fn at(self, location: Location) -> Self {
        Self { location, ..self }
    }

    #[inline]
    pub(crate) fn identifier(self) -> Option<Symbol> {
        self.symbol().filter(|_| self.kind() == TokenKind::Identifier)
    }

    /// Whether this ends a directive, a macro argument or a file.
    pub(crate) fn is_end(self) -> bool {
        matches!(self.kind(), TokenKind::PragmaEnd | TokenKind::End)
    }

    pub(crate) fn spaced_like(self, other: Token) -> Token {
        self.without(Self::SPACING).with(other.flags() & Self::SPACING)
    }

    #[inline]
    pub fn starts_line(self) -> bool {
        self.flags() & Self::STARTS_LINE != 0
    }

    pub fn is_after_space(self) -> bool {
        self.flags() & Self::AFTER_SPACE != 0
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.kind(), self.flags(), self.location, self.symbol()).fmt(formatter)
    }
}

macro_rules! numbered {
    ($number:ident: $($kind:ident)*) => {{
        $(const $kind: u8 = TokenKind::$kind as u8;)*
        match $number {
            $($kind => TokenKind::$kind,)*
            _ => TokenKind::End,
        }
    }};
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

            /// The inverse of `as u8`. As a `match` it compiles to next to nothing.
            #[inline(always)]
            #[expect(non_upper_case_globals, reason = "each constant has the name of its kind")]
            fn numbered(number: u8) -> Self {
                numbered!(number: Identifier Number Character String $($kind)* Stray PragmaStart PragmaEnd)
            }
        }

        impl Token {
            /// The spelling of a token that has no symbol.
            pub fn punctuation(self) -> &'static str {
                match self.kind() {
                    $($(TokenKind::$kind if self.flags() & Self::DIGRAPH != 0 => $digraph,)?)*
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
