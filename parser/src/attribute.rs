//! Attribute specifiers, which reach the grammar as one token per run.
//!
//! Their arguments may be any balanced tokens, so they are split here, and each is then offered to
//! the grammar as an expression or a type name.

use std::mem;

use rcfe_ast::syntax::{
    AttributeArgument, AttributeSyntax, Attributes, ParsedAttribute, ParsedExpr, TypeOrExpr,
};
use rcfe_ast::{Expr, ExprKind};
use rcfe_base::{Location, Span, Symbol, messages};
use rcfe_lexer::{Token as Lexed, TokenKind, literal};
use rcfe_platform::Standard;
use smallvec::SmallVec;

use crate::context::{Context, Group};
use crate::keyword::Keyword;
use crate::list::List;
use crate::stream::{bracketed, split};
use crate::token::{Terminal, Token};

messages! {
    DECLSPEC_IS_OFF: Error "`__declspec` is not enabled";
    EXPECTED: Error "expected {} before {}";
    STANDARD_SYNTAX: Pedantic("c23-extensions") "`[[attributes]]` are new in C23";
    AVAILABLE_FORM: Error "`__builtin_available` takes platforms with their versions, and then `*`";
}

type Tokens = SmallVec<[Token; 24]>;

impl<'a> Context<'_, 'a> {
    /// The attributes that `token` stands for.
    pub(crate) fn attributes(&self, token: Token) -> Attributes<'a> {
        match self.take_group(token) {
            Some(Group::Attributes(attributes)) => attributes,
            _ => &mut [],
        }
    }

    pub(crate) fn append_attributes(&self, list: &mut Attributes<'a>, more: Attributes<'a>) {
        if list.is_empty() {
            *list = more;
        } else if !more.is_empty() {
            let moved = list.iter_mut().chain(more).map(|attribute| ParsedAttribute {
                arguments: mem::take(&mut attribute.arguments),
                ..*attribute
            });
            *list = self.session.alloc_slice(moved.collect::<Vec<_>>());
        }
    }

    /// Whether `token`, which was just read, opens an attribute specifier.
    pub(crate) fn starts_attribute(&self, token: Token) -> bool {
        token.terminal == Terminal::AttributeKeyword
            || token.terminal == Terminal::LeftBracket
                && self.peek(0).terminal == Terminal::LeftBracket
    }

    /// Reads the run of attribute specifiers that starts with `first`.
    pub(crate) fn attribute_run(&self, first: Token) -> Token {
        let mut attributes = List::EMPTY;
        let mut token = first;
        let last = loop {
            let last = self.attribute_specifier(token, &mut attributes);
            let next = self.peek(0).terminal;
            let is_standard = next == Terminal::LeftBracket && self.peek(1).terminal == next;
            if next != Terminal::AttributeKeyword && !is_standard {
                break last;
            }
            token = self.next();
        };
        let group = Group::Attributes(self.finish(attributes));
        self.group(Terminal::Attributes, first, last, group)
    }

    /// Returns where the specifier ends.
    fn attribute_specifier(&self, first: Token, list: &mut List) -> Location {
        let (syntax, opener, count) = match self.keyword(first) {
            Some(Keyword::GnuAttribute) => (AttributeSyntax::Gnu, Terminal::LeftParen, 2),
            Some(Keyword::Declspec) => (AttributeSyntax::Declspec, Terminal::LeftParen, 1),
            Some(_) => {
                *list =
                    self.push(*list, self.attribute(AttributeSyntax::Keyword, None, first, None));
                return first.location;
            }
            None => {
                self.new_in(Standard::C23, &STANDARD_SYNTAX, first);
                self.unread(first);
                (AttributeSyntax::Standard, Terminal::LeftBracket, 2)
            }
        };
        let mut tokens = Tokens::new();
        if syntax == AttributeSyntax::Gnu
            && let Some(last) = self.read_doubly_parenthesized(&mut tokens)
        {
            self.attribute_list(syntax, &tokens, list);
            return last;
        }
        if self.read_balanced(opener, &mut tokens).is_none() {
            return first.location;
        }
        let language = &self.session.language;
        if syntax == AttributeSyntax::Declspec && !language.declspec && !language.microsoft {
            let help = "pass `-fdeclspec` or `-fms-extensions`, or name a Windows target";
            self.report(DECLSPEC_IS_OFF.at(first).help(help));
            return tokens[tokens.len() - 1].location;
        }
        let mut inside = &tokens[..];
        for _ in 0..count {
            match bracketed(inside, opener) {
                Some((within, [])) => inside = within,
                Some((_, [extra, ..])) => self.expected_token(opener.closer(), *extra),
                None => self.expected_token(opener, *inside.first().unwrap_or(&tokens[1])),
            }
        }
        if inside.len() + 2 * count == tokens.len() {
            self.attribute_list(syntax, inside, list);
        }
        tokens[tokens.len() - 1].location
    }

    pub(crate) fn attribute_list(
        &self,
        syntax: AttributeSyntax,
        mut rest: &[Token],
        list: &mut List,
    ) {
        while let [first, after @ ..] = rest {
            let (scope, name, after) = match after {
                _ if first.terminal == Terminal::Comma => {
                    rest = after;
                    continue;
                }
                _ if !first.is_word() => return self.expected("the name of an attribute", *first),
                _ if syntax != AttributeSyntax::Standard => (None, *first, after),
                [colons, name, after @ ..]
                    if colons.kind == TokenKind::ColonColon && name.is_word() =>
                {
                    (Some(*first), *name, after)
                }
                [colon, other, name, after @ ..]
                    if [colon.kind, other.kind] == [TokenKind::Colon; 2] && name.is_word() =>
                {
                    (Some(*first), *name, after)
                }
                _ => (None, *first, after),
            };
            let parens = bracketed(after, Terminal::LeftParen);
            let mut attribute = self.attribute(
                syntax,
                scope.and_then(|scope| scope.symbol),
                name,
                parens.map(|it| it.0),
            );
            attribute.span.first = first.location;
            rest = after;
            if let Some((arguments, following)) = parens {
                attribute.span.last = after[arguments.len() + 1].location;
                rest = following;
            }
            *list = self.push(*list, attribute);
            match rest.first() {
                Some(next)
                    if next.terminal != Terminal::Comma && syntax != AttributeSyntax::Declspec =>
                {
                    return self.expected_token(Terminal::Comma, *next);
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub(crate) fn attribute(
        &self,
        syntax: AttributeSyntax,
        scope: Option<Symbol>,
        name: Token,
        arguments: Option<&[Token]>,
    ) -> ParsedAttribute<'a> {
        let (arguments, tokens) = match arguments {
            Some(tokens) => (self.attribute_arguments(tokens, name), Some(self.spellings(tokens))),
            None => (Default::default(), None),
        };
        let (span, name) = (name.into(), name.name().symbol);
        ParsedAttribute { syntax, scope, name, arguments, tokens, span }
    }

    #[inline(never)]
    fn attribute_arguments(
        &self,
        tokens: &[Token],
        name: Token,
    ) -> &'a mut [AttributeArgument<'a>] {
        let arguments = split(tokens, Terminal::Comma).filter(|_| !tokens.is_empty());
        let add = |list, tokens| self.push(list, self.attribute_argument(tokens, name));
        self.finish(arguments.fold(List::EMPTY, add))
    }

    #[inline(never)]
    fn spellings(&self, tokens: &[Token]) -> &'a [&'a [u8]] {
        self.session
            .alloc_slice(tokens.iter().map(|it| literal::spelling(it.lexed(), self.session)))
    }

    fn attribute_argument(&self, tokens: &[Token], attribute: Token) -> AttributeArgument<'a> {
        let parsed = match *tokens {
            [word]
                if word.is_word()
                    && !matches!(word.terminal, Terminal::TypeKeyword | Terminal::Constant)
                    && !self.is_typedef_name(word) =>
            {
                let name = ExprKind::Parsed(ParsedExpr::Name(word.name().symbol));
                Some(TypeOrExpr::Expr(self.alloc(Expr::untyped(name, word.into()))))
            }
            // Starting the grammar would take several times as long as reading a lone literal.
            [literal] if matches!(literal.terminal, Terminal::Number | Terminal::String) => {
                let last = self.last.replace(literal.location);
                let value = match literal.terminal {
                    Terminal::Number => self.number(literal).expr,
                    _ => self.string(self.start(literal)),
                };
                self.last.set(last);
                Some(TypeOrExpr::Expr(value))
            }
            // `introduced=10.4.1` is no assignment, and its version is no number.
            [_, equal, ..] if equal.terminal == Terminal::Equal => None,
            _ => self.parse_fragment(tokens),
        };
        match (parsed, tokens.first().zip(tokens.last())) {
            (Some(TypeOrExpr::Expr(value)), _) => AttributeArgument::Expr(value),
            (Some(TypeOrExpr::Type(name)), _) => AttributeArgument::Type(name),
            (None, Some((first, last))) => AttributeArgument::Other(first.to(*last)),
            (None, None) => AttributeArgument::Other(attribute.into()),
        }
    }

    /// Reads `((tokens))` and returns where that ends, if it is well formed, has no other brackets,
    /// and has all arrived. Headers are full of these, and so they are taken at once.
    #[inline]
    fn read_doubly_parenthesized(&self, tokens: &mut Tokens) -> Option<Location> {
        use TokenKind::*;
        let room = self.session.limits.nesting.saturating_sub(self.depth.get()) as usize;
        self.read_run(|run| {
            let (openers, rest) = run.split_first_chunk()?;
            (openers.map(Lexed::kind) == [LeftParen; 2]).then_some(())?;
            let mut open = 1;
            let length = rest.iter().position(|token| {
                match token.kind() {
                    LeftParen => open += 1,
                    RightParen => open -= 1,
                    LeftBracket | RightBracket | LeftBrace | RightBrace | Semicolon | End => {
                        return true;
                    }
                    _ => {}
                }
                open == 0
            })?;
            let (inside, [_, last, after @ ..]) = rest.split_at(length) else { return None };
            (last.kind() == RightParen && open == 0 && length + 2 <= room).then(|| {
                tokens.extend(inside.iter().map(|&token| self.convert(token)));
                *run = after;
                last.location
            })
        })
    }

    /// Reads `opener` and all up to its closer. `None`, after a report, if either is missing.
    fn read_balanced(&self, opener: Terminal, tokens: &mut Tokens) -> Option<()> {
        let Some(first) = self.next_if(opener) else {
            self.expected_token(opener, self.peek(0));
            return None;
        };
        tokens.push(first);
        let mut open = SmallVec::<[_; 8]>::from_slice(&[opener]);
        while let Some(&innermost) = open.last() {
            let token = self.next();
            let is_in_braces = || open.contains(&Terminal::LeftBrace);
            match token.terminal {
                closer if closer == innermost.closer() => open.truncate(open.len() - 1),
                // Outside the arguments, a brace starts the body of what the attribute is on.
                other if other.is_opener() && (other != Terminal::LeftBrace || open.len() > 2) => {
                    open.push(other);
                }
                Terminal::Semicolon
                    if is_in_braces() || opener == Terminal::LeftBracket && open.len() > 2 => {}
                other
                    if other.is_opener()
                        || other.is_closer()
                        || matches!(other, Terminal::Semicolon | Terminal::End) =>
                {
                    self.expected_token(innermost.closer(), token);
                    self.unread(token);
                    return None;
                }
                _ if open.len() == 1 && tokens.len() > 2 && first.kind == tokens[1].kind => {
                    // One of the two closers is missing, and the declaration goes on.
                    self.expected_token(innermost.closer(), token);
                    self.unread(token);
                    return None;
                }
                _ => {}
            }
            if self.depth.get() + open.len() as u32 > self.session.limits.nesting {
                self.report_too_deep(token.location);
                return None;
            }
            tokens.push(token);
        }
        Some(())
    }

    pub(crate) fn expected(&self, what: &str, found: Token) {
        self.report(EXPECTED.with(found, &[&what, &self.describe(found)]));
    }

    fn expected_token(&self, wanted: Terminal, found: Token) {
        self.expected(&format!("`{}`", wanted.text()), found);
    }

    /// Reads the parentheses after `__builtin_available`, whose versions are no numbers.
    pub(crate) fn availability_check(&self, keyword: Token) -> Token {
        let mut tokens = Tokens::new();
        if self.read_balanced(Terminal::LeftParen, &mut tokens).is_none() {
            return keyword.as_terminal(Terminal::BadValue);
        }
        let span = Span::new(keyword.location, tokens[tokens.len() - 1].location);
        let mut has_star = false;
        let is_well_formed =
            split(&tokens[1..tokens.len() - 1], Terminal::Comma).all(|item| match item {
                [platform, version] => platform.is_word() && version.terminal == Terminal::Number,
                [star] => star.terminal == Terminal::Star && !mem::replace(&mut has_star, true),
                _ => false,
            });
        if !is_well_formed || !has_star {
            self.report(AVAILABLE_FORM.at(span));
        }
        let check = self.alloc(Expr::untyped(ExprKind::AvailabilityCheck, span));
        self.group(Terminal::ReadyExpression, keyword, span.last, Group::Expression(check))
    }
}
