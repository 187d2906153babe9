//! Declaration specifiers, with the bodies of structures, unions and enumerations (C23 6.7.1–6.7.6).

use rcfe_ast::Expr;
use rcfe_ast::syntax::{
    AttributeSyntax, Attributes, EnumSpecifier, Enumerator, FieldDeclarator, RecordMember,
    RecordSpecifier, Specifier, SpecifierKind, Specifiers, TypeKeyword, TypeOrExpr,
};
use rcfe_base::{Span, messages};
use rcfe_platform::Standard;

use super::Parts;
use crate::context::Context;
use crate::keyword::Keyword;
use crate::list::List;
use crate::names::Meaning;
use crate::token::{Terminal, Token};

messages! {
    EXPECTED_OPERAND: Error "`{}` takes {}";
    EMPTY_ENUM: Error "an enumeration needs at least one enumerator";
    ENUM_COMMA: Pedantic("c99-extensions") "a comma after the last enumerator is new in C99";
    FIXED_ENUM: Pedantic("c23-extensions") "an enumeration with a fixed underlying type is new in C23";
    EXTRA_SEMICOLON: Pedantic("extra-semi") "this `;` ends no member";
    C99_KEYWORD: Pedantic("c99-extensions") "`{}` is new in C99";
    C11_KEYWORD: Pedantic("c11-extensions") "`{}` is new in C11";
    BIT_INT: Pedantic("bit-int-extension") "`_BitInt` is new in C23";
    EXT_INT: Warning("deprecated-type") "`_ExtInt` is the former name of `_BitInt`";
    AUTO_TYPE: Pedantic("gnu-auto-type") "`__auto_type` is a GNU extension";
}

/// A specifier that isn't in a list yet.
pub enum Written<'a> {
    Token(Token),
    Node(&'a mut Specifier<'a>),
}

impl From<Token> for Written<'_> {
    fn from(token: Token) -> Self {
        Self::Token(token)
    }
}

impl<'a> From<&'a mut Specifier<'a>> for Written<'a> {
    fn from(node: &'a mut Specifier<'a>) -> Self {
        Self::Node(node)
    }
}

impl<'a> Context<'_, 'a> {
    #[inline]
    pub(crate) fn specify(&self, list: List, written: Written<'a>) -> List {
        let specifier = match written {
            Written::Token(token) if token.terminal == Terminal::Attributes => {
                return self.specify_attributes(list, token);
            }
            Written::Token(token) => {
                Specifier { kind: self.keyword_specifier(token), span: token.into() }
            }
            Written::Node(node) => super::declarator::take_specifier(node),
        };
        self.push(list, specifier)
    }

    /// GNU attributes directly after a closing brace belong to the type that it ends.
    fn specify_attributes(&self, list: List, token: Token) -> List {
        let attributes = self.attributes(token);
        let is_gnu = attributes.first().is_some_and(|first| first.syntax == AttributeSyntax::Gnu);
        let left_over = self.inspect(list, |specifiers: &mut [Specifier<'a>]| {
            let own = match specifiers.last_mut().map(|last| &mut last.kind) {
                Some(SpecifierKind::Record(record)) if is_gnu && record.members.is_some() => {
                    &mut record.attributes
                }
                Some(SpecifierKind::Enum(tag)) if is_gnu && tag.enumerators.is_some() => {
                    &mut tag.attributes
                }
                _ => return Some(attributes),
            };
            self.append_attributes(own, attributes);
            None
        });
        let Some(attributes) = left_over else { return list };
        let span = self.since(token.location);
        self.push(list, Specifier { kind: SpecifierKind::Attributes(attributes), span })
    }

    #[inline]
    fn keyword_specifier(&self, token: Token) -> SpecifierKind<'a> {
        let Some(keyword) = self.keyword(token) else { return SpecifierKind::Error };
        if let Keyword::Type(TypeKeyword::Bool | TypeKeyword::Complex | TypeKeyword::AutoType)
        | Keyword::ThreadLocal
        | Keyword::Noreturn
        | Keyword::Atomic = keyword
        {
            self.check_standard(keyword, token);
        }
        match keyword {
            Keyword::Type(keyword) => SpecifierKind::Keyword(keyword),
            Keyword::Qualifier(qualifier) => SpecifierKind::Qualifier(qualifier),
            Keyword::Storage(class) => SpecifierKind::Storage(class),
            Keyword::Space(space) => SpecifierKind::AddressSpace(space),
            Keyword::Access(access) => SpecifierKind::Access(access),
            Keyword::Image(image) => SpecifierKind::Image(image),
            Keyword::Typedef => SpecifierKind::Typedef,
            Keyword::ThreadLocal => SpecifierKind::ThreadLocal,
            Keyword::Constexpr => SpecifierKind::Constexpr,
            Keyword::Inline => SpecifierKind::Inline,
            Keyword::Noreturn => SpecifierKind::Noreturn,
            Keyword::Kernel => SpecifierKind::Kernel,
            Keyword::Atomic => SpecifierKind::AtomicQualifier,
            Keyword::Pipe => SpecifierKind::Pipe,
            _ => SpecifierKind::Error,
        }
    }

    #[inline(never)]
    fn check_standard(&self, keyword: Keyword, token: Token) {
        let (standard, message) = match keyword {
            Keyword::Type(TypeKeyword::Bool | TypeKeyword::Complex) => {
                (Standard::C99, &C99_KEYWORD)
            }
            Keyword::ThreadLocal
            | Keyword::Noreturn
            | Keyword::Atomic
            | Keyword::Plain(Terminal::AlignAs) => (Standard::C11, &C11_KEYWORD),
            Keyword::BitInt
                if token.symbol.is_some_and(|it| self.session.name(it) == "_ExtInt") =>
            {
                return self.session.report(EXT_INT.at(token.location));
            }
            Keyword::BitInt => return self.new_in(Standard::C23, &BIT_INT, token),
            Keyword::Type(TypeKeyword::AutoType) => return self.extension(&AUTO_TYPE, token),
            _ => return,
        };
        if self.session.language.standard < standard {
            let word = self.word(token);
            if !word.starts_with("__") {
                self.report(message.with(token, &[&word]));
            }
        }
    }

    #[inline]
    pub(crate) fn typedef_name(&self, list: List, token: Token) -> List {
        let name = token.name().symbol;
        let kind = match self.meaning(name) {
            Meaning::Type => SpecifierKind::TypedefName(name),
            _ => SpecifierKind::UnknownName(name),
        };
        self.push(list, Specifier { kind, span: token.into() })
    }

    pub(crate) fn type_operator(&self, token: Token, operand: TypeOrExpr<'a>) -> Written<'a> {
        let keyword = self.keyword(token).unwrap_or(Keyword::Plain(Terminal::AlignAs));
        self.check_standard(keyword, token);
        let span = self.since(token.location);
        let kind = match (keyword, operand) {
            (Keyword::TypeOf { is_unqualified }, operand) => {
                SpecifierKind::TypeOf { operand, is_unqualified }
            }
            (Keyword::Atomic, TypeOrExpr::Type(operand)) => SpecifierKind::Atomic(operand),
            (Keyword::BitInt, TypeOrExpr::Expr(width)) => SpecifierKind::BitInt(width),
            (Keyword::Atomic | Keyword::BitInt, _) => {
                let wanted = if keyword == Keyword::Atomic { "a type" } else { "a number of bits" };
                self.report(EXPECTED_OPERAND.with(span, &[&self.word(token), &wanted]));
                SpecifierKind::Error
            }
            (_, operand) => SpecifierKind::AlignAs(operand),
        };
        self.alloc(Specifier { kind, span }).into()
    }

    pub(crate) fn tag(&self, keyword: Token, attributes: Option<Token>) -> &'a mut Specifier<'a> {
        let attributes = attributes.map(|token| self.attributes(token)).unwrap_or_default();
        let (name, braces) = (None, Span::NONE);
        let kind = match self.keyword(keyword) {
            Some(Keyword::Tag(kind)) => {
                let record = RecordSpecifier { kind, name, attributes, members: None, braces };
                SpecifierKind::Record(self.alloc(record))
            }
            _ => SpecifierKind::Enum(self.alloc(EnumSpecifier {
                name,
                attributes,
                underlying: None,
                enumerators: None,
                braces,
            })),
        };
        self.alloc(Specifier { kind, span: self.since(keyword.location) })
    }

    pub(crate) fn name_tag(
        &self,
        tag: &'a mut Specifier<'a>,
        name: Token,
    ) -> &'a mut Specifier<'a> {
        match &mut tag.kind {
            SpecifierKind::Record(record) => record.name = Some(name.name()),
            SpecifierKind::Enum(enumeration) => enumeration.name = Some(name.name()),
            _ => {}
        }
        tag.span.last = name.location;
        tag
    }

    pub(crate) fn underlying_type(
        &self,
        tag: &'a mut Specifier<'a>,
        colon: Token,
        underlying: Specifiers<'a>,
    ) -> &'a mut Specifier<'a> {
        self.new_in(Standard::C23, &FIXED_ENUM, colon);
        if let SpecifierKind::Enum(enumeration) = &mut tag.kind {
            enumeration.underlying = Some(underlying);
        }
        tag.span.last = self.last.get();
        tag
    }

    pub(crate) fn record_body(
        &self,
        tag: &'a mut Specifier<'a>,
        open: Token,
        members: List,
        close: Token,
    ) -> Written<'a> {
        if let SpecifierKind::Record(record) = &mut tag.kind {
            (record.members, record.braces) = (Some(self.finish(members)), open.to(close));
        }
        tag.span.last = close.location;
        tag.into()
    }

    pub(crate) fn enum_body(
        &self,
        tag: &'a mut Specifier<'a>,
        open: Token,
        enumerators: List,
        comma: Option<Token>,
        close: Token,
    ) -> Written<'a> {
        if let Some(comma) = comma {
            self.new_in(Standard::C99, &ENUM_COMMA, comma);
        }
        if enumerators.len() == 0 && !close.is_damaged {
            self.report(EMPTY_ENUM.at(close));
        }
        if let SpecifierKind::Enum(enumeration) = &mut tag.kind {
            enumeration.enumerators = Some(self.finish(enumerators));
            enumeration.braces = open.to(close);
        }
        tag.span.last = close.location;
        tag.into()
    }

    pub(crate) fn enumerator(
        &self,
        list: List,
        name: Token,
        attributes: Attributes<'a>,
        value: Option<&'a mut Expr<'a>>,
    ) -> List {
        self.bind(name.name().symbol, Meaning::Value);
        self.push(list, Enumerator { name: name.name(), attributes, value })
    }

    pub(crate) fn fields(&self, members: List, specifiers: Specifiers<'a>, fields: List) -> List {
        let span = self.since(specifiers.first().map_or(self.last.get(), |first| first.span.first));
        let declarators = self.finish(fields);
        self.push(members, RecordMember::Fields { specifiers, declarators, span })
    }

    pub(crate) fn field(
        &self,
        fields: List,
        parts: Option<Parts>,
        width: Option<&'a mut (&'a mut Expr<'a>, Attributes<'a>)>,
    ) -> List {
        let mut declarator = self.declarator(parts.unwrap_or(Parts::EMPTY));
        let width = width.map(|(width, attributes)| {
            self.append_attributes(&mut declarator.attributes, std::mem::take(attributes));
            &mut **width
        });
        self.push(fields, FieldDeclarator { declarator, width })
    }

    pub(crate) fn empty_member(&self, members: List, semicolon: Token) -> List {
        self.extension(&EXTRA_SEMICOLON, semicolon);
        members
    }
}
