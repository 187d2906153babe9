//! Postfix, unary, cast, binary, conditional and assignment expressions (C23 6.5.3 to 6.5.18).

use rcfe_ast::syntax::{Member, ParsedExpr, TypeName, Typed};
use rcfe_ast::{
    BinaryOperator, Call, CompoundAssign, Conditional, Expr, ExprKind, Type, TypeQuery,
    UnaryOperator,
};
use rcfe_base::{Location, Span, messages};
use rcfe_lexer::TokenKind;
use rcfe_platform::Standard;

use crate::context::Context;
use crate::keyword::Keyword;
use crate::list::List;
use crate::token::{Terminal, Token};

messages! {
    LABEL_ADDRESS: Pedantic("gnu-label-as-value") "taking the address of a label is a GNU extension";
    OMITTED_OPERAND: Pedantic("gnu-conditional-omitted-operand") "`?:` without a middle operand is a GNU extension";
    ALIGNOF: Pedantic("c11-extensions") "`_Alignof` is new in C11";
    COUNTOF: Pedantic("c2y-extensions") "`_Countof` is new in C2y";
}

/// A postfix expression. Its operators nest in the tree but not on the parser's stack, so they are
/// counted here.
pub struct Chain<'a> {
    pub(crate) expr: &'a mut Expr<'a>,
    pub(super) operators: u32,
}

impl<'a> Chain<'a> {
    #[inline]
    pub(crate) fn new(expr: &'a mut Expr<'a>) -> Self {
        Self { expr, operators: 0 }
    }
}

/// A binary operator and its place.
pub struct Infix(BinaryOperator, Location);

impl From<Token> for Infix {
    #[inline]
    fn from(token: Token) -> Self {
        Self(binary_operator(token.kind), token.location)
    }
}

/// The operator of an infix token, or the one that a compound assignment applies.
fn binary_operator(kind: TokenKind) -> BinaryOperator {
    use {BinaryOperator as B, TokenKind::*};
    match kind {
        Star | StarEqual => B::Multiply,
        Slash | SlashEqual => B::Divide,
        Percent | PercentEqual => B::Remainder,
        Plus | PlusEqual => B::Add,
        Minus | MinusEqual => B::Subtract,
        LessLess | LessLessEqual => B::ShiftLeft,
        GreaterGreater | GreaterGreaterEqual => B::ShiftRight,
        Less => B::Less,
        Greater => B::Greater,
        LessEqual => B::LessEqual,
        GreaterEqual => B::GreaterEqual,
        EqualEqual => B::Equal,
        BangEqual => B::NotEqual,
        Ampersand | AmpersandEqual => B::BitAnd,
        Caret | CaretEqual => B::BitXor,
        Pipe | PipeEqual => B::BitOr,
        AmpersandAmpersand => B::LogicalAnd,
        _ => B::LogicalOr,
    }
}

fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Multiply | Divide | Remainder => 9,
        Add | Subtract => 8,
        ShiftLeft | ShiftRight => 7,
        Less | Greater | LessEqual | GreaterEqual => 6,
        Equal | NotEqual => 5,
        BitAnd => 4,
        BitXor => 3,
        BitOr => 2,
        LogicalAnd => 1,
        _ => 0,
    }
}

impl<'a> Context<'_, 'a> {
    /// A node from `first` to the end of what is being reduced.
    #[inline]
    pub(crate) fn expression(&self, kind: ExprKind<'a>, first: Location) -> &'a mut Expr<'a> {
        self.place(Expr::untyped(kind, self.since(first)))
    }

    pub(crate) fn bad_value(&self, span: Span) -> &'a mut Expr<'a> {
        self.alloc(Expr::untyped(ExprKind::Recovery(&mut []), span))
    }

    #[inline]
    fn extend(
        &self,
        chain: Chain<'a>,
        last: Token,
        wrap: impl FnOnce(&'a mut Expr<'a>) -> ExprKind<'a>,
    ) -> Chain<'a> {
        let first = chain.expr.span.first;
        let enclosed = if last.terminal.is_closer() { self.enclosed_chain.get() } else { 0 };
        let operators = chain.operators.max(enclosed) + 1;
        if operators > self.session.limits.nesting {
            self.report_too_deep(last.location);
        } else if !last.is_damaged {
            self.tallest_chain.set(self.tallest_chain.get().max(operators));
            return Chain { expr: self.expression(wrap(chain.expr), first), operators };
        }
        Chain::new(self.bad_value(self.since(first)))
    }

    #[inline]
    pub(crate) fn subscript(
        &self,
        base: Chain<'a>,
        index: &'a mut Expr<'a>,
        close: Token,
    ) -> Chain<'a> {
        self.extend(base, close, |base| ExprKind::Subscript { base, index })
    }

    #[inline]
    pub(crate) fn argument(&self, list: List, value: &'a mut Expr<'a>) -> List {
        self.push(list, self.vacate(value, Expr::take))
    }

    #[inline]
    pub(crate) fn call(&self, callee: Chain<'a>, arguments: List, close: Token) -> Chain<'a> {
        let arguments = self.finish(arguments);
        self.extend(callee, close, |callee| {
            ExprKind::Call(self.alloc(Call::new(callee, arguments)))
        })
    }

    #[inline]
    pub(crate) fn member(&self, base: Chain<'a>, operator: Token, name: Token) -> Chain<'a> {
        self.extend(base, name, |base| {
            ExprKind::Parsed(ParsedExpr::Member(self.alloc(Member {
                base,
                is_arrow: operator.terminal == Terminal::Arrow,
                operator_at: operator.location,
                name: name.name().symbol,
            })))
        })
    }

    pub(crate) fn postfix(&self, operand: Chain<'a>, token: Token) -> Chain<'a> {
        let operator = match token.kind {
            TokenKind::PlusPlus => UnaryOperator::PostIncrement,
            _ => UnaryOperator::PostDecrement,
        };
        self.extend(operand, token, |operand| ExprKind::Unary { operator, operand })
    }

    #[inline]
    pub(crate) fn prefix(&self, token: Token, operand: &'a mut Expr<'a>) -> &'a mut Expr<'a> {
        let operator = match token.kind {
            TokenKind::PlusPlus => UnaryOperator::PreIncrement,
            TokenKind::MinusMinus => UnaryOperator::PreDecrement,
            TokenKind::Ampersand => UnaryOperator::AddressOf,
            TokenKind::Star => UnaryOperator::Dereference,
            TokenKind::Plus => UnaryOperator::Plus,
            TokenKind::Minus => UnaryOperator::Minus,
            TokenKind::Tilde => UnaryOperator::BitNot,
            TokenKind::Bang => UnaryOperator::LogicalNot,
            _ => match self.keyword(token) {
                Some(Keyword::Operator(operator)) => operator,
                _ => UnaryOperator::Extension,
            },
        };
        self.expression(ExprKind::Unary { operator, operand }, token.location)
    }

    pub(crate) fn label_address(&self, operator: Token, label: Token) -> &'a mut Expr<'a> {
        self.extension(&LABEL_ADDRESS, operator.to(label));
        let kind = ExprKind::Parsed(ParsedExpr::LabelAddress(label.name().symbol));
        self.expression(kind, operator.location)
    }

    fn query(&self, operator: Token) -> TypeQuery {
        let Some(Keyword::Query(query)) = self.keyword(operator) else { return TypeQuery::SizeOf };
        match query {
            TypeQuery::AlignOf => self.new_in(Standard::C11, &ALIGNOF, operator),
            TypeQuery::CountOf => self.extension(&COUNTOF, operator),
            _ => {}
        }
        query
    }

    pub(crate) fn query_expression(
        &self,
        operator: Token,
        operand: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        let query = self.query(operator);
        let kind = ExprKind::TypeQuery { query, argument: Type::ERROR, operand: Some(operand) };
        self.expression(kind, operator.location)
    }

    pub(crate) fn query_type(&self, operator: Token, ty: &'a mut TypeName<'a>) -> &'a mut Expr<'a> {
        let kind = ExprKind::Parsed(ParsedExpr::TypeQuery(self.query(operator), ty));
        self.expression(kind, operator.location)
    }

    #[inline]
    pub(crate) fn cast(
        &self,
        open: Token,
        type_name: &'a mut TypeName<'a>,
        operand: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        let cast = ParsedExpr::Cast(self.alloc(Typed { type_name, operand }));
        self.expression(ExprKind::Parsed(cast), open.location)
    }

    /// Adds `operator right` to `tree`. The operator takes as its left operand the first subtree on
    /// the right edge that binds at least as tightly; the edge has one node per precedence at most.
    #[inline]
    pub(crate) fn binary(
        &self,
        tree: &'a mut Expr<'a>,
        Infix(operator, at): Infix,
        right: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        let binds_looser = |expr: &Expr<'_>| matches!(expr.kind, ExprKind::Binary { operator: other, .. } if precedence(other) < precedence(operator));
        if !binds_looser(tree) {
            let span = tree.span.to(right.span);
            let kind = ExprKind::Binary { operator, at, left: tree, right };
            return self.place(Expr::untyped(kind, span));
        }
        let mut place = &mut *tree;
        while binds_looser(place) {
            place.span.last = right.span.last;
            let ExprKind::Binary { right: next, .. } = &mut place.kind else { unreachable!() };
            place = next;
        }
        let span = place.span.to(right.span);
        let left = self.place(place.take());
        *place = Expr::untyped(ExprKind::Binary { operator, at, left, right }, span);
        tree
    }

    fn joined(
        &self,
        operator: BinaryOperator,
        left: &'a mut Expr<'a>,
        token: Token,
        right: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        let first = left.span.first;
        self.expression(ExprKind::Binary { operator, at: token.location, left, right }, first)
    }

    #[inline]
    pub(crate) fn assignment(
        &self,
        left: &'a mut Expr<'a>,
        token: Token,
        right: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        self.joined(BinaryOperator::Assign, left, token, right)
    }

    pub(crate) fn comma(
        &self,
        left: &'a mut Expr<'a>,
        token: Token,
        right: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        self.joined(BinaryOperator::Comma, left, token, right)
    }

    pub(crate) fn compound_assignment(
        &self,
        left: &'a mut Expr<'a>,
        token: Token,
        right: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        let (first, operator) = (left.span.first, binary_operator(token.kind));
        let node =
            CompoundAssign::new(operator, token.location, left, right, Type::ERROR, Type::ERROR);
        self.expression(ExprKind::CompoundAssign(self.alloc(node)), first)
    }

    pub(crate) fn conditional(
        &self,
        condition: &'a mut Expr<'a>,
        question: Token,
        then: &'a mut Expr<'a>,
        otherwise: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        let first = condition.span.first;
        let node = self.alloc(Conditional::new(condition, question.location, then, otherwise));
        self.expression(ExprKind::Conditional(node), first)
    }

    pub(crate) fn binary_conditional(
        &self,
        common: &'a mut Expr<'a>,
        question: Token,
        otherwise: &'a mut Expr<'a>,
    ) -> &'a mut Expr<'a> {
        self.extension(&OMITTED_OPERAND, question);
        let (first, then) = (common.span.first, self.bad_value(question.into()));
        let node = self.alloc(Conditional::new(common, question.location, then, otherwise));
        self.expression(ExprKind::Parsed(ParsedExpr::BinaryConditional(node)), first)
    }
}
