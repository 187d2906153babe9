//! An estimate of the values that an integer expression can have. It is meant to keep warnings
//! quiet, and is no proof: a sum or a product is taken to be no wider than its operands.

use rcfe_ast::{BinaryOperator, CastKind, DeclKind, Expr, ExprKind, Type, UnaryOperator};

use crate::Unit;
use crate::checker::Operation;

/// Below this depth an expression counts as any value of its type.
const GREATEST_DEPTH: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Range {
    /// In bits, with the sign bit if there is one.
    pub(crate) width: u32,
    pub(crate) is_non_negative: bool,
}

impl Range {
    const TRUTH: Self = Self::new(1, true);

    const fn new(width: u32, is_non_negative: bool) -> Self {
        Self { width, is_non_negative }
    }

    pub(crate) fn of_value(value: i128) -> Self {
        match value {
            0.. => Self::new(128 - value.leading_zeros(), true),
            _ => Self::new(129 - value.leading_ones(), false),
        }
    }

    fn of_magnitude(bits: u32, is_non_negative: bool) -> Self {
        Self::new(bits + u32::from(!is_non_negative), is_non_negative)
    }

    fn magnitude(self) -> u32 {
        self.width.saturating_sub(u32::from(!self.is_non_negative))
    }

    fn join(self, other: Self) -> Self {
        Self::of_magnitude(
            self.magnitude().max(other.magnitude()),
            self.is_non_negative && other.is_non_negative,
        )
    }

    fn masked(self, other: Self) -> Self {
        let masks = [self, other].into_iter().filter(|range| range.is_non_negative);
        masks.min_by_key(|range| range.width).unwrap_or(self.join(other))
    }

    fn narrowed(self, bits: u32) -> Self {
        Self::of_magnitude(self.magnitude().saturating_sub(bits), self.is_non_negative)
    }
}

impl<'a> Unit<'_, 'a> {
    pub(crate) fn range_of_type(&self, ty: Type) -> Range {
        let ty = self.types.vector(ty).map_or(ty, |(element, _)| element);
        Range::new(self.types.integer_width(ty), !self.types.is_signed(ty))
    }

    pub(crate) fn range_of(&self, expr: &'a Expr<'a>) -> Range {
        self.range_at_depth(expr, 0)
    }

    fn range_at_depth(&self, expr: &'a Expr<'a>, depth: u32) -> Range {
        let expr = expr.without_parens();
        let whole = self.range_of_type(expr.ty);
        if depth >= GREATEST_DEPTH || !self.types.is_integer(expr.ty) {
            return whole;
        }
        if Operation::binary(expr).is_some_and(|it| it.operator.is_comparison()) {
            return Range::TRUTH;
        }
        if let Some(value) = self.fold_integer(expr) {
            return Range::of_value(value);
        }
        let part = |operand| self.range_at_depth(operand, depth + 1);
        let range = match &expr.kind {
            ExprKind::ImplicitCast { kind: CastKind::LValueToRValue | CastKind::NoOp, operand } => {
                part(operand)
            }
            ExprKind::ImplicitCast { kind: CastKind::IntegralCast, operand } => {
                Some(part(operand)).filter(|range| range.width < whole.width).unwrap_or(whole)
            }
            ExprKind::OpaqueValue(source) => part(source),
            ExprKind::Conditional(it) => match self.fold_condition(it.condition) {
                Some(holds) => part(if holds { it.then } else { it.otherwise }),
                None => part(it.then).join(part(it.otherwise)),
            },
            ExprKind::Member { field, .. }
                if let DeclKind::Field(field) = self.decls[*field].kind =>
            {
                Range { width: field.bit_width().unwrap_or(whole.width), ..whole }
            }
            ExprKind::Unary { operator, operand } => match operator {
                UnaryOperator::LogicalNot => Range::TRUTH,
                UnaryOperator::Dereference => whole,
                UnaryOperator::Minus | UnaryOperator::BitNot if !whole.is_non_negative => {
                    Range::new(part(operand).width + 1, false)
                }
                _ => part(operand),
            },
            ExprKind::Binary { .. } if let Some(it) = Operation::binary(expr) => {
                self.range_of_operation(it, whole, part)
            }
            ExprKind::CompoundAssign(it)
                if matches!(it.operator, BinaryOperator::BitAnd | BinaryOperator::ShiftRight) =>
            {
                Operation::compound(expr)
                    .map_or(whole, |it| self.range_of_operation(it, whole, part))
            }
            _ => whole,
        };
        Range::new(range.width.min(whole.width), range.is_non_negative || whole.is_non_negative)
    }

    fn range_of_operation(
        &self,
        it: Operation<'a>,
        whole: Range,
        part: impl Fn(&'a Expr<'a>) -> Range,
    ) -> Range {
        use BinaryOperator::*;
        let Operation { operator, left, right, .. } = it;
        match operator {
            LogicalAnd | LogicalOr => Range::TRUTH,
            Assign | Comma => part(right),
            // `1 << n` is a mask.
            ShiftLeft if matches!(left.without_casts().kind, ExprKind::IntegerLiteral(one) if one.get() == 1) => {
                Range { is_non_negative: true, ..whole }
            }
            ShiftLeft => whole,
            ShiftRight => part(left)
                .narrowed(self.fold_integer(right).and_then(|it| it.try_into().ok()).unwrap_or(0)),
            Subtract if self.types.is_pointer(left.ty) => whole,
            Divide => match (part(left), self.fold_integer(right)) {
                (dividend, Some(divisor)) => {
                    dividend.narrowed(divisor.checked_ilog2().unwrap_or(0))
                }
                (dividend, None) => Range::new(
                    dividend.width,
                    dividend.is_non_negative && part(right).is_non_negative,
                ),
            },
            Remainder => {
                let dividend = part(left);
                Range::of_magnitude(
                    dividend.magnitude().min(part(right).magnitude()),
                    dividend.is_non_negative,
                )
            }
            BitAnd => part(left).masked(part(right)),
            _ => part(left).join(part(right)),
        }
    }
}
