//! What a rule sees: an attribute's arguments, by the sort that it asks for, and its subject.

use std::fmt::Display;

use rcfe_ast::attribute::Choice;
use rcfe_ast::syntax::{AttributeArgument, ParsedExpr, TypeName};
use rcfe_ast::{Decl, DeclId, Expr, ExprKind, Stmt, Type};
use rcfe_base::literal::Encoding;
use rcfe_base::{Message, Span, Symbol, messages};

use super::Written;
use crate::Sema;

messages! {
    WRONG_SORT: Error "argument {} of attribute `{}` must be {}";
    OUT_OF_RANGE: Error "argument {} of attribute `{}` must be from {} to {}, not {}";
    UNKNOWN_WORD: Warning("ignored-attributes") "attribute `{}` is ignored: it has no option `{}`";
    REFUSED: Error "attribute `{}` {}";
    IGNORED: Warning("ignored-attributes") "attribute `{}` is ignored: it {}";
}

/// An argument, which is typed once however many declarators its attribute applies to.
#[derive(Default)]
pub(super) enum Argument<'a> {
    ParsedExpr(&'a mut Expr<'a>),
    ParsedType(&'a mut TypeName<'a>),
    Expr(&'a Expr<'a>),
    Type(Type, Span),
    #[default]
    Other,
}

impl<'a> From<&'a mut AttributeArgument<'a>> for Argument<'a> {
    fn from(parsed: &'a mut AttributeArgument<'a>) -> Self {
        match parsed {
            AttributeArgument::Expr(expr) => Self::ParsedExpr(expr),
            AttributeArgument::Type(name) => Self::ParsedType(name),
            AttributeArgument::Other(_) => Self::Other,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Subject<'r, 'a> {
    Type,
    Decl(DeclId),
    Stmt(&'r Stmt<'a>),
}

/// Each method that gives `None` has reported why, unless it says otherwise.
pub(super) struct Reader<'r, 's, 'a> {
    pub sema: &'r mut Sema<'s, 'a>,
    pub attribute: &'r Written<'a>,
    pub subject: Subject<'r, 'a>,
}

impl<'a> Reader<'_, '_, 'a> {
    pub fn name(&self) -> &'static str {
        self.attribute.name
    }

    pub fn count(&self) -> usize {
        self.attribute.arguments.len()
    }

    /// `None`, in silence, when the subject is no declaration.
    #[inline]
    pub fn decl(&self) -> Option<Decl<'a>> {
        self.decl_id().map(|decl| self.sema.decls[decl])
    }

    pub fn decl_id(&self) -> Option<DeclId> {
        match self.subject {
            Subject::Decl(decl) => Some(decl),
            _ => None,
        }
    }

    /// Reports `message`, whose arguments are the attribute's name and `detail`.
    #[cold]
    pub fn complain<T>(&self, message: &'static Message, detail: impl Display) -> Option<T> {
        self.sema.report(message.with(self.attribute.span, &[&self.name(), &detail]));
        None
    }

    /// An error that goes on from "attribute `name`".
    pub fn refuse<T>(&self, reason: impl Display) -> Option<T> {
        self.complain(&REFUSED, reason)
    }

    /// A warning that goes on from "attribute `name` is ignored: it".
    pub fn ignore<T>(&self, reason: impl Display) -> Option<T> {
        self.complain(&IGNORED, reason)
    }

    pub fn require(&self, holds: bool, reason: &str) -> Option<()> {
        if holds { Some(()) } else { self.refuse(reason) }
    }

    pub fn expect(&self, holds: bool, reason: &str) -> Option<()> {
        if holds { Some(()) } else { self.ignore(reason) }
    }

    fn inspect<T>(&self, index: usize, look: impl FnOnce(&Argument<'a>) -> T) -> T {
        let cell = &self.attribute.arguments[index];
        let argument = cell.take();
        let seen = look(&argument);
        cell.set(argument);
        seen
    }

    /// Lists the arguments that have been typed, for an attribute whose type keeps only their values.
    pub fn keep_operands(&mut self) {
        for index in 0..self.count() {
            let typed = self.inspect(index, |argument| match *argument {
                Argument::Expr(expr) => Some(expr),
                _ => None,
            });
            self.sema.types.operands.extend(typed);
        }
    }

    pub fn span_of(&self, index: usize) -> Span {
        self.inspect(index, |argument| match argument {
            Argument::ParsedExpr(expr) => expr.span,
            Argument::Expr(expr) => expr.span,
            Argument::ParsedType(name) => name.span,
            Argument::Type(_, span) => *span,
            Argument::Other => self.attribute.span,
        })
    }

    #[cold]
    pub fn wrong_sort<T>(&self, index: usize, sort: &str) -> Option<T> {
        let diagnostic = WRONG_SORT.with(self.span_of(index), &[&(index + 1), &self.name(), &sort]);
        self.sema.report(diagnostic.placed_at(self.attribute.span.first));
        None
    }

    /// The argument if it is a lone identifier; `None` in silence otherwise.
    pub fn symbol(&self, index: usize) -> Option<Symbol> {
        self.inspect(index, |argument| match argument {
            Argument::ParsedExpr(Expr {
                kind: ExprKind::Parsed(ParsedExpr::Name(name)), ..
            }) => Some(*name),
            _ => None,
        })
    }

    /// The tokens of each argument, for attributes with a grammar of their own.
    pub fn token_groups(&self) -> impl Iterator<Item = &'a [&'a [u8]]> + use<'a> {
        let mut depth = 0i32;
        self.attribute.tokens.split(move |&token| {
            depth += i32::from(token == b"(") - i32::from(token == b")");
            depth == 0 && token == b","
        })
    }

    pub fn identifier(&self, index: usize) -> Option<&'a str> {
        if let Some(symbol) = self.symbol(index) {
            return Some(self.sema.session.name(symbol));
        }
        // An identifier that happens to name a type has been read as one.
        let is_type = self.inspect(index, |argument| matches!(argument, Argument::ParsedType(_)));
        match self.token_groups().nth(index) {
            Some([word]) if is_type => Some(self.sema.attribute_text(word)),
            _ => self.wrong_sort(index, "an identifier"),
        }
    }

    pub fn string(&self, index: usize) -> Option<&'a str> {
        let literal = self.inspect(index, |argument| match argument {
            Argument::ParsedExpr(expr) => match expr.without_parens().kind {
                ExprKind::StringLiteral(literal) => Some(literal),
                _ => None,
            },
            _ => None,
        });
        match literal {
            Some(literal) if literal.encoding == Encoding::Plain || literal.unit_size == 1 => {
                let text = str::from_utf8(literal.bytes);
                Some(text.unwrap_or_else(|_| self.sema.attribute_text(literal.bytes)))
            }
            Some(literal) => {
                let text: String = literal.units().filter_map(char::from_u32).collect();
                Some(self.sema.attribute_text(text.as_bytes()))
            }
            None => self.wrong_sort(index, "a string literal"),
        }
    }

    /// A string that is empty when it isn't written.
    pub fn optional_string(&self, index: usize) -> Option<&'a str> {
        if index < self.count() { self.string(index) } else { Some("") }
    }

    /// The option that `word` names.
    pub fn option<T: Choice>(&self, word: &str) -> Option<T> {
        T::from_word(word).or_else(|| {
            let words: Vec<_> = T::WORDS.iter().map(|(word, _)| format!("`{word}`")).collect();
            let diagnostic = UNKNOWN_WORD.with(self.attribute.span, &[&self.name(), &word]);
            self.sema.report(diagnostic.help(format!("the options are {}", words.join(", "))));
            None
        })
    }

    pub fn string_option<T: Choice>(&self, index: usize) -> Option<T> {
        self.option(self.string(index)?)
    }

    pub fn word_option<T: Choice>(&self, index: usize) -> Option<T> {
        self.option(self.identifier(index)?)
    }

    /// Which of the row's names was written.
    pub fn spelling<T: Choice>(&self) -> Option<T> {
        self.option(self.name())
    }

    /// Types the argument, the first time with `then` as well.
    pub fn expr_with(
        &mut self,
        index: usize,
        then: impl FnOnce(&mut Sema<'_, 'a>, &mut Expr<'a>),
    ) -> Option<&'a Expr<'a>> {
        let cell = &self.attribute.arguments[index];
        let expr = match cell.take() {
            Argument::ParsedExpr(expr) => {
                self.sema.expr(expr);
                if !expr.ty.is_error() {
                    then(self.sema, expr);
                }
                expr
            }
            Argument::Expr(expr) => expr,
            other => {
                cell.set(other);
                return self.wrong_sort(index, "an expression");
            }
        };
        cell.set(Argument::Expr(expr));
        (!expr.ty.is_error()).then_some(expr)
    }

    pub fn expr(&mut self, index: usize) -> Option<&'a Expr<'a>> {
        self.expr_with(index, |_, _| {})
    }

    /// An integer constant expression, and its value.
    pub fn constant(&mut self, index: usize) -> Option<(&'a Expr<'a>, i128)> {
        let expr = self.expr_with(index, |sema, expr| sema.to_value(expr))?;
        let value = self.sema.types.is_integer(expr.ty).then(|| self.sema.integer_constant(expr));
        match value.flatten() {
            Some(value) => Some((expr, value)),
            None => self.wrong_sort(index, "an integer constant"),
        }
    }

    pub fn number_in(&mut self, index: usize, least: u32, most: u32) -> Option<u32> {
        let (expr, value) = self.constant(index)?;
        let number = u32::try_from(value).ok().filter(|number| (least..=most).contains(number));
        if number.is_none() {
            let arguments: [&dyn Display; 5] = [&(index + 1), &self.name(), &least, &most, &value];
            let diagnostic = OUT_OF_RANGE.with(expr.span, &arguments);
            self.sema.report(diagnostic.placed_at(self.attribute.span.first));
        }
        number
    }

    /// A 32-bit number. As in clang, a negative `int` wraps.
    pub fn number(&mut self, index: usize) -> Option<u32> {
        match i32::try_from(self.constant(index)?.1) {
            Ok(value) => Some(value as u32),
            Err(_) => self.number_in(index, 0, u32::MAX),
        }
    }

    pub fn ty(&mut self, index: usize) -> Option<Type> {
        let cell = &self.attribute.arguments[index];
        let (ty, span) = match cell.take() {
            Argument::ParsedType(name) => (self.sema.type_name(name), name.span),
            Argument::Type(ty, span) => (ty, span),
            other => {
                cell.set(other);
                return self.wrong_sort(index, "a type");
            }
        };
        cell.set(Argument::Type(ty, span));
        (!ty.is_error()).then_some(ty)
    }

    /// An argument that may be left out.
    pub fn optional<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut Self, usize) -> Option<T>,
    ) -> Option<Option<T>> {
        if index < self.count() { read(self, index).map(Some) } else { Some(None) }
    }

    /// The arguments from `first` on.
    pub fn list<T>(
        &mut self,
        first: usize,
        mut read: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<&'a [T]> {
        let values = (first..self.count()).map(|index| read(self, index));
        let values = values.collect::<Option<smallvec::SmallVec<[T; 4]>>>()?;
        Some(self.sema.session.alloc_slice(values))
    }

    pub fn strings(&mut self) -> Option<&'a [&'a str]> {
        self.list(0, |reader, index| reader.string(index))
    }
}
