//! Parses lone expressions, for tools that evaluate macros after the unit has ended.

use rcfe_ast::Expr;
use rcfe_ast::syntax::{ExternalDeclaration, Pragma, Sink, TypeOrExpr};
use rcfe_base::Symbol;
use rcfe_lexer::{Token, TokenSource};
use rcfe_platform::Session;

use crate::context::Context;

pub struct ExpressionParser<'p, 'c, 'a>(&'p Context<'c, 'a>);

impl<'a> ExpressionParser<'_, '_, 'a> {
    /// Lends `work` a parser for which the names that pass `is_typedef_name` are types.
    pub fn with<T>(
        session: &Session<'a>,
        is_typedef_name: impl FnMut(Symbol) -> bool,
        work: impl FnOnce(ExpressionParser<'_, '_, 'a>) -> T,
    ) -> T {
        let (mut tokens, mut sink) = (NoTokens, Typedefs(is_typedef_name));
        work(ExpressionParser(&Context::new(session, &mut tokens, &mut sink)))
    }

    /// `None`, in silence, if the tokens are not one expression.
    pub fn parse(&self, tokens: &[Token]) -> Option<&'a mut Expr<'a>> {
        let context = self.0;
        let converted: Vec<_> = tokens.iter().map(|&token| context.convert(token)).collect();
        match context.parse_fragment(&converted)? {
            TypeOrExpr::Expr(expr) => Some(expr),
            TypeOrExpr::Type(_) => None,
        }
    }
}

struct NoTokens;

impl TokenSource for NoTokens {
    fn next_tokens(&mut self) -> &[Token] {
        unreachable!("a fragment ends with its own tokens")
    }
}

struct Typedefs<F>(F);

impl<'a, F: FnMut(Symbol) -> bool> Sink<'a> for Typedefs<F> {
    fn declaration(&mut self, _: ExternalDeclaration<'a>) {}

    fn pragma(&mut self, _: Pragma<'a>) {}

    fn is_predeclared_type(&mut self, name: Symbol) -> bool {
        (self.0)(name)
    }
}
