//! The terminals of the grammar. Words and operators that the grammar treats alike share one.

use rcfe_base::{Location, Span, Symbol};
use rcfe_lexer::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terminal {
    // An identifier is one of these three, by its binding and its place.
    Name,
    TypeName,
    Label,

    Number,
    Character,
    String,
    LeftParen,
    RightParen,
    LeftBracket,
    RightBracket,
    LeftBrace,
    RightBrace,
    Dot,
    Arrow,
    /// `++` and `--`
    Step,
    Star,
    Caret,
    AndAnd,
    /// `+`, `-` and `&`
    PrefixOrInfix,
    Prefix,
    Infix,
    Equal,
    CompoundAssign,
    Question,
    Colon,
    /// The colon before an enumeration's underlying type.
    EnumColon,
    Semicolon,
    Comma,
    Ellipsis,

    /// A specifier that names no type: a qualifier, a storage class or a function specifier.
    Qualifier,
    TypeKeyword,
    /// A type specifier with an operand, such as `typeof`.
    TypeOperator,
    AlignAs,
    Record,
    Enum,
    StaticAssert,
    /// A keyword that is a whole expression.
    Constant,
    TypeQuery,
    /// A keyword that is written like a call, and whose arguments may be types.
    Builtin,
    OffsetOf,
    Generic,
    If,
    Else,
    Switch,
    Case,
    Default,
    While,
    Do,
    For,
    Goto,
    /// `break`, `continue` and `__leave`
    Jump,
    Return,
    Asm,
    LocalLabel,
    Try,
    Except,
    Finally,

    // Each of these stands for a run of tokens that was read outside the grammar.
    /// Attributes among specifiers.
    Attributes,
    /// Attributes or pragmas before a statement or a parenthesized declarator.
    Leading,
    /// Attributes after a declarator.
    Trailing,
    ReadyExpression,
    ReadyStatement,

    // These stand for no text. The automaton supplies them where the next token doesn't fit.
    /// Ends the specifiers before the `{` of an enumeration or a block.
    Stop,
    /// Ends the declarator of a function definition.
    Define,
    /// As `Define`, for a function that follows one whose `}` is missing.
    Suspend,
    /// The head of that function again, once the blocks around it are closed.
    Resume,
    ImplicitInt,
    /// What follows a label at the end of a block.
    NoStatement,
    BadValue,
    BadItem,
    /// Starts a lone expression or type name instead of a unit.
    Fragment,
    End,

    // These never reach the grammar.
    /// A keyword that starts an attribute, or that is one.
    AttributeKeyword,
    Extension,
    Available,
    PragmaStart,
    Stray,
}

impl Terminal {
    pub(crate) const COUNT: usize = Self::Stray as usize + 1;
    /// The tables have their moves for the end of the input in the last column.
    pub(crate) const AFTER_END: Self = Self::Stray;

    #[inline]
    pub(crate) const fn of(kind: TokenKind) -> Self {
        use TokenKind::*;
        match kind {
            Identifier => Self::Name,
            Number => Self::Number,
            Character => Self::Character,
            String => Self::String,
            LeftBracket => Self::LeftBracket,
            RightBracket => Self::RightBracket,
            LeftParen => Self::LeftParen,
            RightParen => Self::RightParen,
            LeftBrace => Self::LeftBrace,
            RightBrace => Self::RightBrace,
            Dot => Self::Dot,
            Arrow => Self::Arrow,
            PlusPlus | MinusMinus => Self::Step,
            Star => Self::Star,
            Caret => Self::Caret,
            AmpersandAmpersand => Self::AndAnd,
            Plus | Minus | Ampersand => Self::PrefixOrInfix,
            Tilde | Bang => Self::Prefix,
            Slash | Percent | LessLess | GreaterGreater | Less | Greater | LessEqual
            | GreaterEqual | EqualEqual | BangEqual | Pipe | PipePipe => Self::Infix,
            Equal => Self::Equal,
            StarEqual | SlashEqual | PercentEqual | PlusEqual | MinusEqual | LessLessEqual
            | GreaterGreaterEqual | AmpersandEqual | CaretEqual | PipeEqual => Self::CompoundAssign,
            Question => Self::Question,
            Colon | ColonColon => Self::Colon,
            Semicolon => Self::Semicolon,
            Comma => Self::Comma,
            Ellipsis => Self::Ellipsis,
            PragmaStart => Self::PragmaStart,
            End => Self::End,
            Hash | HashHash | Stray | PragmaEnd => Self::Stray,
        }
    }

    #[inline]
    pub(crate) const fn is_opener(self) -> bool {
        matches!(self, Self::LeftParen | Self::LeftBracket | Self::LeftBrace)
    }

    #[inline]
    pub(crate) fn is_closer(self) -> bool {
        matches!(self, Self::RightParen | Self::RightBracket | Self::RightBrace)
    }

    /// The bracket that closes this one.
    #[inline]
    pub(crate) fn closer(self) -> Self {
        match self {
            Self::LeftParen => Self::RightParen,
            Self::LeftBracket => Self::RightBracket,
            _ => Self::RightBrace,
        }
    }

    #[inline]
    pub(crate) fn is_group(self) -> bool {
        use Terminal::*;
        matches!(self, Attributes | Leading | Trailing | ReadyExpression | ReadyStatement)
    }

    /// Whether this stands for no text, and marks a place that the grammar can't see.
    #[inline]
    pub(crate) fn is_marker(self) -> bool {
        use Terminal::*;
        matches!(
            self,
            Stop | Define | Suspend | Resume | ImplicitInt | NoStatement | Fragment | End
        )
    }

    #[inline(always)]
    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::TypeName)
    }

    #[inline]
    pub(crate) fn ends_item(self) -> bool {
        matches!(self, Self::Semicolon | Self::LeftBrace | Self::RightBrace)
    }

    #[inline]
    pub(crate) fn is_type_keyword(self) -> bool {
        matches!(self, Self::TypeKeyword | Self::TypeOperator | Self::Record | Self::Enum)
    }

    #[inline]
    pub(crate) fn is_specifier_keyword(self) -> bool {
        self.is_type_keyword() || matches!(self, Self::Qualifier | Self::AlignAs)
    }

    /// Whether what follows is one level deeper in the tree, until the construct ends.
    #[inline]
    pub(crate) const fn nests(self) -> bool {
        use Terminal::*;
        self.is_opener()
            || matches!(self, Step | Star | Caret | PrefixOrInfix | Prefix | TypeQuery)
            || matches!(self, Equal | CompoundAssign | Question)
            || matches!(self, If | Switch | While | Do | For | Label | Leading)
    }

    /// The text of the punctuation that recovery may supply or name.
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::LeftParen => "(",
            Self::RightParen => ")",
            Self::LeftBracket => "[",
            Self::RightBracket => "]",
            Self::LeftBrace => "{",
            Self::RightBrace => "}",
            Self::Semicolon => ";",
            Self::Comma => ",",
            Self::Colon => ":",
            Self::Equal => "=",
            Self::While => "while",
            _ => "",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub(crate) terminal: Terminal,
    pub(crate) kind: TokenKind,
    pub(crate) starts_line: bool,
    /// On a closing bracket: there was a syntax error inside, so what it holds is not to be checked.
    pub(crate) is_damaged: bool,
    pub(crate) location: Location,
    pub(crate) symbol: Option<Symbol>,
    /// For a run of tokens, its index among the groups. For a bracket, a `^` or the keyword of a
    /// statement with a scope, the scope mark at its shift.
    pub(crate) index: u32,
}

impl Token {
    pub(crate) const NOTHING: Self = Self::invented(Terminal::End, Location::NONE);

    #[inline(always)]
    pub(crate) fn new(terminal: Terminal, lexed: rcfe_lexer::Token) -> Self {
        let (kind, symbol, starts_line) = (lexed.kind(), lexed.symbol(), lexed.starts_line());
        Self { kind, symbol, starts_line, ..Self::invented(terminal, lexed.location) }
    }

    /// A token that isn't in the source.
    #[inline]
    pub(crate) const fn invented(terminal: Terminal, location: Location) -> Self {
        Self {
            terminal,
            kind: TokenKind::End,
            starts_line: false,
            is_damaged: false,
            location,
            symbol: None,
            index: 0,
        }
    }

    #[inline]
    pub(crate) fn as_terminal(self, terminal: Terminal) -> Self {
        Self { terminal, ..self }
    }

    #[inline]
    pub(crate) fn lexed(self) -> rcfe_lexer::Token {
        rcfe_lexer::Token::new(self.kind, self.location, self.symbol)
    }

    /// Whether this is an identifier or a keyword.
    #[inline]
    pub(crate) fn is_word(self) -> bool {
        self.kind == TokenKind::Identifier
    }

    #[inline]
    pub(crate) fn name(self) -> rcfe_ast::syntax::Name {
        let symbol = self.symbol.expect("every word has a symbol");
        rcfe_ast::syntax::Name { symbol, location: self.location }
    }

    #[inline]
    pub(crate) fn to(self, last: Self) -> Span {
        Span::new(self.location, last.location)
    }
}

impl From<Token> for Span {
    fn from(token: Token) -> Self {
        token.location.into()
    }
}
