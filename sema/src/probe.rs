//! Types expressions that are no part of the unit, for tools that evaluate its macros.

use rcfe_ast::syntax::Sink;
use rcfe_ast::{BuiltinType, DeclKind, Expr};
use rcfe_base::Symbol;

use crate::{Constant, Sema};

impl<'a> Sema<'_, 'a> {
    pub fn is_typedef_name(&mut self, name: Symbol) -> bool {
        match self.scopes.ordinary(name) {
            Some(decl) => matches!(self.decls[decl].kind, DeclKind::Typedef),
            None => self.is_predeclared_type(name),
        }
    }

    /// Types an expression at the end of the file's scope.
    pub fn probe(&mut self, expr: &mut Expr<'a>) -> &'a Expr<'a> {
        self.stop_suggesting();
        let declared = self.top_level.len();
        self.unevaluated_expr(expr);
        self.top_level.truncate(declared);
        self.freeze(expr)
    }

    /// The value of an expression of a builtin arithmetic type, with that type.
    pub fn probed_value(&self, expr: &Expr<'a>) -> Option<(BuiltinType, Constant)> {
        let value = self.fold_integer(expr).map(Constant::Integer);
        self.types
            .builtin(expr.ty)
            .zip(value.or_else(|| self.fold_float(expr).map(Constant::Float)))
    }
}
