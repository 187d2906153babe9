//! Initialization (C23 6.7.11).

use rcfe_ast::{Expr, Type};

use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// Types an initializer as the parser left it, a list or not, and converts it to `ty`. Returns
    /// `ty`, with the size of an array of unknown size filled in.
    pub(crate) fn initializer(&mut self, initializer: &mut Expr<'a>, ty: Type) -> Type {
        todo!()
    }
    /// Builds the initializer list of an OpenCL vector literal from its typed parts.
    pub(crate) fn vector_initializer(
        &mut self,
        parts: &mut [Expr<'a>],
        ty: Type,
        span: rcfe_base::Span,
    ) -> Expr<'a> {
        todo!()
    }
    /// Reports an error unless a checked initializer suits an object with static storage.
    pub(crate) fn require_constant_initializer(&mut self, initializer: &Expr<'a>) -> bool {
        todo!()
    }
}
