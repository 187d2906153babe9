//! What may initialize an object with static storage (C23 6.7.11p5).
//!
//! Aggregates and vectors need no value here, only the knowledge that all their parts have one.

use rcfe_ast::{BinaryOperator, CastKind, DeclKind, Expr, ExprKind, UnaryOperator, ValueCategory};
use rcfe_base::messages;

use super::context::literal_value;
use super::evaluate::Evaluator;
use super::read::Stored;
use super::value::{Base, Folded, Reason, Value, fail};
use crate::Sema;

messages! {
    NOT_CONSTANT: Error "this object lasts for the whole program, so its initializer must be a constant";
}

impl<'a> Sema<'_, 'a> {
    /// Whether `expr` could initialize an object with static storage.
    pub(crate) fn is_constant(&self, expr: &Expr<'a>) -> bool {
        self.with_context(|context| Evaluator::new(context).constant_parts(expr).is_ok())
    }

    /// Reports an error unless a checked initializer suits an object with static storage.
    pub(crate) fn require_constant_initializer(&mut self, initializer: &Expr<'a>) -> bool {
        let result = self.with_context(|context| {
            let result = Evaluator::new(context).constant_parts(initializer);
            result.map_err(|(culprit, obstacle)| (culprit.span, culprit.location(), obstacle))
        });
        let Err((span, at, obstacle)) = result else {
            return true;
        };
        obstacle.report(self, NOT_CONSTANT.at(span).placed_at(at));
        false
    }
}

impl<'e, 'a> Evaluator<'e, 'a> {
    /// On failure, also tells which element of the initializer is at fault.
    fn constant_parts(
        &mut self,
        expr: &'e Expr<'a>,
    ) -> Result<(), (&'e Expr<'a>, super::value::Obstacle)> {
        match &expr.without_implicit().kind {
            // Large tables are little else.
            _ if literal_value(self.context.types, expr).is_some() => Ok(()),
            ExprKind::InitList(list) if !expr.ty.is_error() => {
                list.elements.iter().try_for_each(|element| self.constant_parts(element.value))
            }
            ExprKind::CompoundLiteral { initializer, .. }
                if !self.context.types.is_pointer(expr.ty) =>
            {
                self.constant_parts(initializer)
            }
            ExprKind::DesignatedInitUpdate { base, updater } => {
                self.constant_parts(base)?;
                self.constant_parts(updater)
            }
            _ => self.constant(expr).map_err(|obstacle| (expr, obstacle)),
        }
    }

    fn all_constant(&mut self, expr: &'e Expr<'a>) -> Folded<()> {
        self.deeper(|this| this.constant_parts(expr)).map_err(|(_, obstacle)| obstacle)
    }

    fn constant(&mut self, expr: &'e Expr<'a>) -> Folded<()> {
        let expr = expr.without_parens();
        let types = self.context.types;
        let is_vector_cast = |operand: &Expr<'a>| types.is_vector(operand.ty);
        match &expr.kind {
            _ if expr.ty.is_error() => fail(expr, Reason::AlreadyReported),
            ExprKind::IntegerLiteral(_)
            | ExprKind::StringLiteral(_)
            | ExprKind::Predefined { .. } => Ok(()),
            ExprKind::Cast { kind: CastKind::BitCast, operand } if is_vector_cast(operand) => {
                self.all_constant(operand)
            }
            _ if types.is_scalar(expr.ty) => self.constant_scalar(expr),
            _ if expr.category == ValueCategory::LValue => self.constant_object(expr),
            ExprKind::Cast { operand, .. }
            | ExprKind::ImplicitCast { operand, .. }
            | ExprKind::ConvertVector(operand)
            | ExprKind::BitCast(operand)
            | ExprKind::WithCleanups(operand)
            | ExprKind::Unary {
                operator:
                    UnaryOperator::Plus
                    | UnaryOperator::Minus
                    | UnaryOperator::BitNot
                    | UnaryOperator::LogicalNot,
                operand,
            } => self.all_constant(operand),
            ExprKind::Binary { .. } => {
                let mut rest = expr;
                while let ExprKind::Binary { operator, left, right, .. } = &rest.kind {
                    if *operator == BinaryOperator::Assign {
                        return fail(rest, Reason::SideEffect);
                    }
                    self.all_constant(right)?;
                    rest = left;
                }
                self.all_constant(rest)
            }
            ExprKind::Conditional(selection) if types.is_vector(selection.condition.ty) => {
                [&selection.condition, &selection.then, &selection.otherwise]
                    .into_iter()
                    .try_for_each(|operand| self.all_constant(operand))
            }
            ExprKind::Conditional(_) | ExprKind::BinaryConditional { .. } => {
                let chosen = self.chosen_branch(expr)?;
                self.all_constant(chosen)
            }
            ExprKind::OpaqueValue(source) => self.all_constant(source),
            ExprKind::ShuffleVector(operands) => {
                operands.iter().try_for_each(|operand| self.all_constant(operand))
            }
            ExprKind::Call(_) if types.is_vector(expr.ty) => self.lanes(expr).map(drop),
            ExprKind::Call(_) => fail(expr, Reason::Call),
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    fn constant_object(&mut self, expr: &'e Expr<'a>) -> Folded<()> {
        let (Stored::Expr(source), slot) = self.stored(expr)? else { return Ok(()) };
        let known = &self.context.cache.constant_objects;
        if !slot.is_some_and(|slot| known.borrow().contains(&slot)) {
            self.within_read(expr, |this| this.all_constant(source))?;
            known.borrow_mut().extend(slot);
        }
        Ok(())
    }

    fn constant_scalar(&mut self, expr: &'e Expr<'a>) -> Folded<()> {
        let Value::Address(address) = self.value(expr)? else { return Ok(()) };
        match address.base {
            Base::Decl(decl) => match self.context.decls[decl].kind {
                DeclKind::Variable(variable) | DeclKind::Parameter(variable)
                    if !variable.has_static_storage || variable.is_thread_local =>
                {
                    fail(expr, Reason::AutomaticAddress(decl))
                }
                _ => Ok(()),
            },
            base if let Some(literal) = self.literal(base)
                && let ExprKind::CompoundLiteral { is_static: false, .. } = literal.kind =>
            {
                fail(literal, Reason::RunTimeValue)
            }
            _ => Ok(()),
        }
    }
}
