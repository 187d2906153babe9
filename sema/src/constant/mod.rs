//! Constant expressions (C23 6.6).
//!
//! One evaluator folds whatever clang folds, which is more than the standard asks. Whether an
//! expression is also a constant in the standard's strict sense is a question about its form alone.

mod address;
mod arithmetic;
mod builtin;
mod cast;
mod context;
mod evaluate;
mod form;
mod initializer;
mod numeric;
mod read;
mod text;
mod value;
mod vector;
mod wide;

use std::cell::RefCell;
use std::sync::Arc;

use num_bigint::BigInt;
use rcfe_ast::{DeclId, Expr, ExprKind, FloatValue, IntegerValue, Type};
use rcfe_base::messages;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::context::Context;
use self::context::Origin;
use self::evaluate::Evaluator;
use self::value::{Real, Slot, Value};
pub(crate) use self::wide::MOST_CONSTANT_BITS;
use crate::Sema;

messages! {
    NOT_AN_INTEGER: Error "{} must be an integer, but this is `{}`";
    NOT_CONSTANT: Error "{} must be an integer constant";
    ONLY_FOLDS: Pedantic("gnu-folding-constant")
        "{} is not an integer constant expression; computing it anyway is a GNU extension";
}

/// What the evaluator remembers from one expression of a unit to the next.
#[derive(Default)]
pub struct Cache {
    /// The values of the `const` objects read so far, so that a chain of them is evaluated once.
    values: RefCell<FxHashMap<Slot, Value<'static, 'static>>>,
    vectors: RefCell<FxHashMap<Slot, Arc<[Real]>>>,
    /// The vectors and aggregates that are known to be constant, whatever their value.
    constant_objects: RefCell<FxHashSet<Slot>>,
    /// The lengths of the strings that start at these places.
    lengths: RefCell<FxHashMap<Slot, u64>>,
    /// For redeclarations, so that a long run of them is followed once.
    origins: RefCell<FxHashMap<DeclId, Origin>>,
}

impl<'a> Sema<'_, 'a> {
    /// Converts a typed expression that must be an integer constant and wraps it with its value.
    /// One that only folds gets a warning. `what` names it in errors, as in "a case label". A value
    /// that no `i128` holds isn't stored, and gives the nearest that one does.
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
        let value = match self.with_context(|context| Evaluator::new(context).any_integer(expr)) {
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
        let value = match value {
            Ok(value) => value,
            Err(wide) => return Some(if *wide < BigInt::ZERO { i128::MIN } else { i128::MAX }),
        };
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

    fn has_integer_constant_form(&self, expr: &Expr<'a>) -> bool {
        self.with_context(|context| context.has_integer_constant_form(expr))
    }

    /// The value of any integer expression that folds without side effects.
    #[inline]
    pub(crate) fn fold_integer(&self, expr: &Expr<'a>) -> Option<i128> {
        match expr.kind {
            _ if !self.types.is_integer(expr.ty) => None,
            ExprKind::IntegerLiteral(value) if (0..1 << 15).contains(&value.get()) => {
                Some(value.get())
            }
            _ => self.fold_composite_integer(expr),
        }
    }

    fn fold_composite_integer(&self, expr: &Expr<'a>) -> Option<i128> {
        if self.reads_variable(expr) {
            return None;
        }
        context::literal_value(&self.types, expr)
            .or_else(|| self.with_context(|context| Evaluator::new(context).integer(expr).ok()))
    }

    /// The value of an integer expression that folds to more than an `i128` holds.
    pub(crate) fn fold_wide_integer(&self, expr: &Expr<'a>) -> Option<Arc<BigInt>> {
        self.with_context(|context| Evaluator::new(context).any_integer(expr)).ok()?.err()
    }

    #[inline]
    pub(crate) fn reads_variable(&self, expr: &Expr<'a>) -> bool {
        context::reads_variable(&self.types, &self.decls, expr)
    }

    pub(crate) fn fold_float(&self, expr: &Expr<'a>) -> Option<FloatValue> {
        match self.with_context(|context| context.constant(expr))? {
            Constant::Float(value) => Some(value),
            Constant::Integer(_) => None,
        }
    }

    /// The truth of any scalar expression that folds without side effects.
    pub(crate) fn fold_condition(&self, expr: &Expr<'a>) -> Option<bool> {
        if let Some(value) = context::literal_value(&self.types, expr) {
            return Some(value != 0);
        }
        self.with_context(|context| Evaluator::new(context).truth(expr).ok())
    }

    /// The truth of a condition in which each parameter has the value of the argument at its position.
    pub(crate) fn fold_for_call(
        &self,
        condition: &Expr<'a>,
        values: &[Expr<'a>],
        position: &dyn Fn(DeclId) -> Option<usize>,
    ) -> Option<bool> {
        self.with_context(|context| {
            let mut evaluator = Evaluator::new(context);
            evaluator.call = Some(read::Arguments { values, position });
            evaluator.truth(condition).ok()
        })
    }

    /// `value` reduced to the range of the integer type `ty`.
    pub(crate) fn wrap_integer(&self, value: i128, ty: Type) -> i128 {
        context::wrap_integer(&self.types, value, ty)
    }

    fn with_context<T>(&self, action: impl FnOnce(Context<'_, 'a>) -> T) -> T {
        action(Context {
            types: &self.types,
            decls: &self.decls,
            symbols: &self.session.symbols.borrow(),
            sources: &self.session.sources.borrow(),
            language: self.language,
            cache: &self.constants,
        })
    }
}

/// The value of a real constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constant {
    Integer(i128),
    Float(FloatValue),
}
