//! Constant expressions (C23 6.6).

use rcfe_ast::{Expr, FloatValue};

use crate::Sema;

impl<'a> Sema<'_, 'a> {
    /// Converts a typed expression that must be an integer constant and wraps it with its value.
    /// One that only folds gets a warning. `what` names it in errors, as in "a case label".
    pub(crate) fn require_integer_constant(
        &mut self,
        expr: &mut Expr<'a>,
        what: &str,
    ) -> Option<i128> {
        todo!()
    }
    /// The value of an integer constant expression in the standard's strict sense.
    pub(crate) fn integer_constant(&self, expr: &Expr<'a>) -> Option<i128> {
        todo!()
    }
    /// The value of any integer expression that folds without side effects.
    pub(crate) fn fold_integer(&self, expr: &Expr<'a>) -> Option<i128> {
        todo!()
    }
    pub(crate) fn fold_float(&self, expr: &Expr<'a>) -> Option<FloatValue> {
        todo!()
    }
    /// The truth of any scalar expression that folds without side effects.
    pub(crate) fn fold_condition(&self, expr: &Expr<'a>) -> Option<bool> {
        todo!()
    }
}
