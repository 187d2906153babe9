//! Statements (C23 6.8).

use rcfe_ast::{DeclId, Stmt, Type};
use rcfe_base::{Location, Symbol};

use crate::Sema;

/// The function or block whose body is being checked.
pub(crate) struct CurrentFunction {
    /// A function's declaration or a block's. A local with a smaller id than a block's is captured.
    pub(crate) decl: DeclId,
    /// For a block, the function or block around it.
    pub(crate) enclosing: Option<Box<CurrentFunction>>,
    /// The outer variables that a block uses.
    pub(crate) captures: Vec<DeclId>,
}

pub(crate) struct CheckedBody<'a> {
    pub(crate) body: &'a Stmt<'a>,
    pub(crate) result: Type,
    pub(crate) captures: &'a [DeclId],
}

impl<'a> Sema<'_, 'a> {
    /// Checks the body of a function or block, in the open scope that holds its parameters. A block
    /// without a written `result` takes it from its `return` statements.
    pub(crate) fn function_body(
        &mut self,
        decl: DeclId,
        result: Option<Type>,
        body: &mut Stmt<'a>,
    ) -> CheckedBody<'a> {
        todo!()
    }
    /// Checks the compound statement of `({ ... })` and returns the type of its value.
    pub(crate) fn statement_expression(&mut self, body: &mut Stmt<'a>) -> Type {
        todo!()
    }
    /// The label of `&&name`; `None`, after an error, outside a function.
    pub(crate) fn label_address(&mut self, name: Symbol, at: Location) -> Option<DeclId> {
        todo!()
    }
}
