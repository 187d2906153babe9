//! Primary expressions (C23 6.5.2), and the builtins that take types.

use rcfe_ast::syntax::{
    Association, BlockLiteral, Declarator, Derivation, Generic, OffsetOf, ParsedExpr, TypeName,
    TypeOrExpr, Typed,
};
use rcfe_ast::{Expr, ExprKind, Stmt};
use rcfe_base::literal::{IntegerLength, IntegerSuffix, Number, NumberValue};
use rcfe_base::{Location, Symbol, messages};
use rcfe_lexer::{Token as Lexed, TokenKind, literal};
use rcfe_platform::Standard;
use smallvec::SmallVec;

use super::Chain;
use crate::context::{Context, Group};
use crate::keyword::{Builtin, Keyword};
use crate::list::List;
use crate::token::{Terminal, Token};

messages! {
    BUILTIN_FORM: Error "`{}` takes {}";
    STATEMENT_EXPRESSION: Pedantic("gnu-statement-expression") "a statement expression is a GNU extension";
    MACRO_STATEMENT_EXPRESSION: Pedantic("gnu-statement-expression-from-macro-expansion")
        "this macro expands to a statement expression, which is a GNU extension";
    COMPOUND_LITERAL: Pedantic("c99-extensions") "compound literals are new in C99";
    GENERIC: Pedantic("c11-extensions") "`_Generic` is new in C11";
    GENERIC_TYPE: Pedantic("c2y-extensions") "a type as the first operand of `_Generic` is new in C2y";
    SPLIT_OPENER: Warning("compound-token-split-by-macro") "only one half of this `({` comes out of the macro, so a statement expression may not be meant";
    NO_BLOCKS: Error "blocks are not enabled";
}

const PLAIN: IntegerSuffix = IntegerSuffix { length: IntegerLength::Int, is_unsigned: false };

/// The value of a decimal or hexadecimal literal without suffix that fits in 31 bits, as most do.
#[inline]
fn small_integer(text: &[u8]) -> Option<u32> {
    let (radix, digits) = match text {
        [b'0', b'x', digits @ ..] if matches!(digits.len(), 1..=8) => (16, digits),
        [b'1'..=b'9', ..] if text.len() <= 9 => (10, text),
        _ => return None,
    };
    let add = |sum: u32, &digit| Some(sum * radix + char::from(digit).to_digit(radix)?);
    digits.iter().try_fold(0, add).filter(|&value| value < 1 << 31)
}

impl<'a> Context<'_, 'a> {
    /// One of a single token.
    #[inline(always)]
    fn leaf(&self, kind: ExprKind<'a>, token: Token) -> Chain<'a> {
        Chain::new(self.place(Expr::untyped(kind, token.into())))
    }

    /// One that ends in a closing bracket.
    #[inline]
    fn primary(&self, kind: ExprKind<'a>, first: Location) -> Chain<'a> {
        Chain { expr: self.expression(kind, first), operators: self.enclosed_chain.get() }
    }

    #[inline]
    fn parsed_primary(&self, parsed: ParsedExpr<'a>, first: Location) -> Chain<'a> {
        self.primary(ExprKind::Parsed(parsed), first)
    }

    fn bad_primary(&self, first: Token) -> Chain<'a> {
        Chain::new(self.bad_value(self.since(first.location)))
    }

    #[inline(always)]
    pub(crate) fn name(&self, token: Token) -> Chain<'a> {
        self.leaf(ExprKind::Parsed(ParsedExpr::Name(token.name().symbol)), token)
    }

    #[inline(always)]
    pub(crate) fn number(&self, token: Token) -> Chain<'a> {
        let text = self.session.symbols.borrow().bytes(token.name().symbol);
        let value = match *text {
            [only @ b'0'..=b'9'] => u32::from(only - b'0'),
            // Copying the whole token would have to wait for the stores of its shift.
            _ => return self.longer_number(token.location, token.symbol, text),
        };
        self.leaf(ExprKind::Parsed(ParsedExpr::SmallInteger(value)), token)
    }

    #[inline(never)]
    fn longer_number(&self, at: Location, symbol: Option<Symbol>, text: &[u8]) -> Chain<'a> {
        let token = Token::new(Terminal::Number, Lexed::new(TokenKind::Number, at, symbol));
        match small_integer(text) {
            Some(value) => self.leaf(ExprKind::Parsed(ParsedExpr::SmallInteger(value)), token),
            None => self.other_number(token),
        }
    }

    #[inline(never)]
    fn other_number(&self, token: Token) -> Chain<'a> {
        let parsed = match literal::number(token.lexed(), self.session) {
            Some(Number {
                value: NumberValue::Integer { value, suffix: PLAIN, .. },
                is_imaginary: false,
            }) if value < 1 << 31 => ParsedExpr::SmallInteger(value as u32),
            Some(number) => ParsedExpr::Number(self.alloc(number)),
            None => return self.bad_primary(token),
        };
        self.leaf(ExprKind::Parsed(parsed), token)
    }

    pub(crate) fn character(&self, token: Token) -> Chain<'a> {
        match literal::character(token.lexed(), self.session) {
            Some(character) => self.leaf(ExprKind::CharacterLiteral(character), token),
            None => self.bad_primary(token),
        }
    }

    pub(crate) fn string(&self, pieces: List) -> &'a mut Expr<'a> {
        let pieces: SmallVec<[_; 4]> =
            self.drain(pieces, |pieces| pieces.map(Token::lexed).collect());
        let kind = match literal::string(&pieces, self.session) {
            Some(string) => ExprKind::StringLiteral(self.alloc(string)),
            None => ExprKind::Recovery(&mut []),
        };
        self.expression(kind, pieces[0].location)
    }

    pub(crate) fn keyword_constant(&self, token: Token) -> Chain<'a> {
        let kind = match self.keyword(token) {
            Some(Keyword::Bool(value)) => ExprKind::BoolLiteral(value),
            Some(Keyword::ObjCBool(value)) => ExprKind::ObjCBoolLiteral(value),
            Some(Keyword::Predefined(name)) => ExprKind::Parsed(ParsedExpr::Predefined(name)),
            _ => ExprKind::NullPointerLiteral,
        };
        self.leaf(kind, token)
    }

    pub(crate) fn ready_expression(&self, token: Token) -> Chain<'a> {
        match self.take_group(token) {
            Some(Group::Expression(expr)) => Chain::new(expr),
            _ => self.bad_primary(token),
        }
    }

    #[inline]
    pub(crate) fn paren(&self, open: Token, inner: &'a mut Expr<'a>, close: Token) -> Chain<'a> {
        match close.is_damaged {
            true => self.bad_primary(open),
            false => self.primary(ExprKind::Paren(inner), open.location),
        }
    }

    pub(crate) fn statement_expression(&self, open: Token, body: &'a mut Stmt<'a>) -> Chain<'a> {
        match open.location.is_in_macro() {
            true => self.extension(&MACRO_STATEMENT_EXPRESSION, body.span.first),
            false => self.extension(&STATEMENT_EXPRESSION, body.span.first),
        }
        let use_of = |at| self.session.sources.borrow().expansion(at).map(|(it, _)| it.site.first);
        if use_of(open.location) != use_of(body.span.first) {
            self.session.report(SPLIT_OPENER.at(open.location));
        }
        self.primary(ExprKind::Statement(body), open.location)
    }

    pub(crate) fn compound_literal(
        &self,
        open: Token,
        type_name: &'a mut TypeName<'a>,
        operand: &'a mut Expr<'a>,
    ) -> Chain<'a> {
        self.new_in(Standard::C99, &COMPOUND_LITERAL, open);
        if matches!(operand.kind, ExprKind::Recovery(_)) {
            return self.bad_primary(open);
        }
        let literal = ParsedExpr::CompoundLiteral(self.alloc(Typed { type_name, operand }));
        self.parsed_primary(literal, open.location)
    }

    pub(crate) fn association(
        &self,
        list: List,
        (type_name, location): (Option<&'a mut TypeName<'a>>, Location),
        value: &'a mut Expr<'a>,
    ) -> List {
        self.push(list, Association { type_name, location, value })
    }

    pub(crate) fn generic(
        &self,
        keyword: Token,
        control: TypeOrExpr<'a>,
        associations: List,
        close: Token,
    ) -> Chain<'a> {
        self.new_in(Standard::C11, &GENERIC, keyword);
        if let TypeOrExpr::Type(control) = &control {
            self.extension(&GENERIC_TYPE, control.span);
        }
        let generic = self.alloc(Generic { control, associations: self.finish(associations) });
        match close.is_damaged {
            true => self.bad_primary(keyword),
            false => self.parsed_primary(ParsedExpr::Generic(generic), keyword.location),
        }
    }

    pub(crate) fn builtin(&self, name: Token, arguments: Option<List>, close: Token) -> Chain<'a> {
        use TypeOrExpr::{Expr, Type};
        let arguments = self.drain(arguments.unwrap_or(List::EMPTY), |mut arguments| {
            [(); 4].map(|()| arguments.next())
        });
        let (Some(Keyword::Builtin(builtin)), false) = (self.keyword(name), close.is_damaged)
        else {
            return self.bad_primary(name);
        };
        let typed = |type_name, operand| self.alloc(Typed { type_name, operand });
        let kind = match (builtin, arguments) {
            (Builtin::VaArg, [Some(Expr(list)), Some(Type(ty)), None, _]) => {
                ExprKind::Parsed(ParsedExpr::VaArg(typed(ty, list)))
            }
            (Builtin::ConvertVector, [Some(Expr(vector)), Some(Type(ty)), None, _]) => {
                ExprKind::Parsed(ParsedExpr::ConvertVector(typed(ty, vector)))
            }
            (Builtin::AsType, [Some(Expr(value)), Some(Type(ty)), None, _]) => {
                ExprKind::Parsed(ParsedExpr::AsType(typed(ty, value)))
            }
            (Builtin::BitCast, [Some(Type(ty)), Some(Expr(value)), None, _]) => {
                ExprKind::Parsed(ParsedExpr::BitCast(typed(ty, value)))
            }
            (Builtin::TypesCompatible, [Some(Type(first)), Some(Type(second)), None, _]) => {
                let types = self.alloc([first, second].map(std::mem::take));
                ExprKind::Parsed(ParsedExpr::TypesCompatible(types))
            }
            (Builtin::Choose, [Some(Expr(test)), Some(Expr(first)), Some(Expr(second)), None]) => {
                let operands = self.alloc([test.take(), first.take(), second.take()]);
                ExprKind::Choose { operands, is_true: false }
            }
            (Builtin::Source(query), [None, ..]) => ExprKind::SourceLocation(query),
            (Builtin::UuidOf, [Some(Expr(operand)), None, ..]) => ExprKind::UuidOf(Some(operand)),
            (Builtin::UuidOf, [Some(Type(_)), None, ..]) => ExprKind::UuidOf(None),
            _ => {
                let form = match builtin {
                    Builtin::VaArg | Builtin::ConvertVector | Builtin::AsType => {
                        "an expression and then a type"
                    }
                    Builtin::BitCast => "a type and then an expression",
                    Builtin::TypesCompatible => "two types",
                    Builtin::Choose => "three expressions",
                    Builtin::Source(_) => "no arguments",
                    Builtin::UuidOf => "one argument",
                };
                self.report(BUILTIN_FORM.with(name.to(close), &[&self.word(name), &form]));
                return self.bad_primary(name);
            }
        };
        self.primary(kind, name.location)
    }

    pub(crate) fn offset_of(
        &self,
        keyword: Token,
        type_name: &'a mut TypeName<'a>,
        path: List,
    ) -> Chain<'a> {
        let offset = self.alloc(OffsetOf { type_name, path: self.finish(path) });
        self.parsed_primary(ParsedExpr::OffsetOf(offset), keyword.location)
    }

    /// A block literal's signature, its start and the scope mark outside its parameters.
    pub(crate) fn block_head(
        &self,
        caret: Token,
        signature: Option<&'a mut TypeName<'a>>,
    ) -> (Option<&'a mut TypeName<'a>>, Location, u32) {
        if let Some(signature) = &signature {
            self.declare_parameters(&signature.declarator);
        }
        (signature, caret.location, caret.index)
    }

    pub(crate) fn block_parameters(
        &self,
        caret: Token,
        parameters: &'a mut Derivation<'a>,
        attributes: Option<Token>,
    ) -> (Option<&'a mut TypeName<'a>>, Location, u32) {
        let span = self.since(parameters.location);
        let declarator = Declarator {
            name: None,
            derivations: std::slice::from_mut(parameters),
            attributes: attributes.map(|token| self.attributes(token)).unwrap_or_default(),
            span,
        };
        self.block_head(caret, Some(self.alloc(TypeName { specifiers: &mut [], declarator, span })))
    }

    pub(crate) fn block_literal(
        &self,
        (signature, caret, mark): (Option<&'a mut TypeName<'a>>, Location, u32),
        body: &'a mut Stmt<'a>,
    ) -> Chain<'a> {
        self.leave_scope(mark);
        if !self.session.language.blocks {
            let help = match self.session.language.is_opencl() {
                true => "use -cl-std=CL2.0, or OpenCL C 3.0 with `__opencl_c_device_enqueue`",
                false => "enable them with -fblocks",
            };
            self.report(NO_BLOCKS.at(caret).help(help));
            return Chain::new(self.bad_value(self.since(caret)));
        }
        self.parsed_primary(ParsedExpr::Block(self.alloc(BlockLiteral { signature, body })), caret)
    }
}
