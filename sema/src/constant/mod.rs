//! Constant expressions (C23 6.6).
//!
//! One evaluator folds whatever clang folds, which is more than the standard asks. Whether an
//! expression is also a constant in the standard's strict sense is a question about its form alone.

mod address;
mod arithmetic;
mod builtin;
mod cast;
mod evaluate;
mod form;
mod initializer;
mod value;

use std::cell::RefCell;

use rcfe_ast::{DeclId, Expr, ExprKind, FloatValue, IntegerValue};
use rcfe_base::messages;
use rustc_hash::FxHashMap;

use self::evaluate::Evaluator;
use self::value::{Real, Value};
use crate::Sema;

messages! {
    NOT_AN_INTEGER: Error "{} must be an integer, but this is `{}`";
    NOT_CONSTANT: Error "{} must be an integer constant";
    ONLY_FOLDS: Pedantic("gnu-folding-constant")
        "{} is not an integer constant expression; computing it anyway is a GNU extension";
}

/// The values of the `const` variables read so far, so that a chain of them is evaluated once.
#[derive(Default)]
pub(crate) struct Cache(RefCell<FxHashMap<DeclId, Real>>);

impl<'a> Sema<'_, 'a> {
    /// Converts a typed expression that must be an integer constant and wraps it with its value.
    /// One that only folds gets a warning. `what` names it in errors, as in "a case label".
    pub(crate) fn require_integer_constant(
        &mut self,
        expr: &mut Expr<'a>,
        what: &str,
    ) -> Option<i128> {
        self.to_value(expr);
        if expr.ty.is_error() {
            return None;
        }
        if !self.types.is_integer(expr.ty) {
            let diagnostic = NOT_AN_INTEGER.with(expr.span, &[&what, &self.spell(expr.ty)]);
            self.report(diagnostic.placed_at(expr.location()));
            return None;
        }
        let value = match Evaluator::new(self).integer(expr) {
            Ok(value) => value,
            Err(obstacle) => {
                let diagnostic = NOT_CONSTANT.with(expr.span, &[&what]).placed_at(expr.location());
                obstacle.report(self, diagnostic);
                return None;
            }
        };
        if !self.has_integer_constant_form(expr) {
            self.report(ONLY_FOLDS.with(expr.span, &[&what]));
        }
        let operand = self.session.alloc(expr.take());
        let (span, ty, category) = (operand.span, operand.ty, operand.category);
        let stored = self.session.alloc(IntegerValue::from(value));
        *expr = Expr::new(ExprKind::Constant { operand, value: stored }, span, ty, category);
        Some(value)
    }

    /// The value of an integer constant expression in the standard's strict sense.
    pub(crate) fn integer_constant(&self, expr: &Expr<'a>) -> Option<i128> {
        self.has_integer_constant_form(expr).then(|| self.fold_integer(expr))?
    }

    /// The value of any integer expression that folds without side effects.
    pub(crate) fn fold_integer(&self, expr: &Expr<'a>) -> Option<i128> {
        self.types.is_integer(expr.ty).then(|| Evaluator::new(self).integer(expr).ok())?
    }

    pub(crate) fn fold_float(&self, expr: &Expr<'a>) -> Option<FloatValue> {
        match Evaluator::new(self).value(expr) {
            Ok(Value::Real(Real::Float(value))) => Some(value),
            _ => None,
        }
    }

    /// The truth of any scalar expression that folds without side effects.
    pub(crate) fn fold_condition(&self, expr: &Expr<'a>) -> Option<bool> {
        Evaluator::new(self).truth(expr).ok()
    }

    /// `value` reduced to the range of the integer type `ty`.
    pub(crate) fn wrap_integer(&self, value: i128, ty: rcfe_ast::Type) -> i128 {
        let spare = 128 - self.types.integer_width(ty).clamp(1, 128);
        match self.types.is_signed(ty) {
            true => value << spare >> spare,
            false => ((value as u128) << spare >> spare) as i128,
        }
    }
}
