//! The lanes of constant vectors, which the elementwise and reducing builtins need.

use std::sync::Arc;

use rcfe_ast::{
    BinaryOperator, Call, CastKind, Expr, ExprKind, Type, UnaryOperator, ValueCategory,
};

use super::evaluate::Evaluator;
use super::read::Stored;
use super::value::{Folded, Real, Reason, Value, fail};

/// A short source can name a vector of any length.
const MOST_LANES: u32 = 1 << 12;

impl<'e, 'a> Evaluator<'e, 'a> {
    /// The value of each lane of a vector; for a scalar, its one value.
    pub(super) fn lanes(&mut self, expr: &'e Expr<'a>) -> Folded<Vec<Real>> {
        let expr = expr.without_parens();
        match self.context.types.vector(expr.ty) {
            Some((element, count @ ..=MOST_LANES)) if !self.is_wide(element) => {
                self.deeper(|this| this.vector_lanes(expr, element, count as usize))
            }
            None if let Value::Real(real) = self.value(expr)? => Ok(vec![real]),
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    fn lane_type(&self, ty: Type) -> Type {
        self.context.types.vector(ty).map_or(ty, |(element, _)| element)
    }

    fn vector_lanes(
        &mut self,
        expr: &'e Expr<'a>,
        element: Type,
        count: usize,
    ) -> Folded<Vec<Real>> {
        let zero = self.zero(element);
        Ok(match &expr.kind {
            ExprKind::Swizzle { base, lanes, is_arrow: false, .. } => {
                let source = self.lanes(base)?;
                let lane = |index| source.get((lanes >> (4 * index) & 15) as usize).copied();
                (0..count.min(16)).map(|index| lane(index).unwrap_or(zero)).collect()
            }
            ExprKind::CompoundLiteral { initializer, .. } => self.lanes(initializer)?,
            _ if expr.category == ValueCategory::LValue => self.stored_lanes(expr, zero, count)?,
            ExprKind::InitList(list) => {
                let mut lanes = Vec::with_capacity(count);
                for part in list.elements {
                    lanes.extend(self.lanes(part.value)?);
                }
                lanes.resize(count, zero);
                lanes
            }
            ExprKind::Cast { kind, operand } | ExprKind::ImplicitCast { kind, operand } => {
                let (lanes, from) = (self.lanes(operand)?, self.lane_type(operand.ty));
                match kind {
                    CastKind::VectorSplat => vec![self.converted(lanes[0], from, element); count],
                    CastKind::LValueToRValue | CastKind::NoOp => lanes,
                    _ => match self.reinterpreted(&lanes, from, element) {
                        Some(lanes) if lanes.len() == count => lanes,
                        _ => return fail(expr, Reason::RunTimeValue),
                    },
                }
            }
            ExprKind::ConvertVector(operand) => {
                let (lanes, from) = (self.lanes(operand)?, self.lane_type(operand.ty));
                lanes.into_iter().map(|lane| self.converted(lane, from, element)).collect()
            }
            ExprKind::ShuffleVector([first, second, indices @ ..]) if !indices.is_empty() => {
                let source = [self.lanes(first)?, self.lanes(second)?].concat();
                let lane = |index: &'e Expr<'a>| match source.get(self.integer(index)? as usize) {
                    Some(&lane) => Ok(lane),
                    None => fail(index, Reason::RunTimeValue),
                };
                indices.iter().map(lane).collect::<Folded<_>>()?
            }
            ExprKind::Unary { operator, operand } => {
                let lanes = self.lanes(operand)?;
                let each = |lane: Real| match (operator, lane) {
                    (UnaryOperator::Plus, _) => Ok(lane),
                    (UnaryOperator::Minus, _) => Ok(self.negated(lane, element)),
                    (UnaryOperator::LogicalNot, _) => Ok(self.mask(!lane.is_nonzero(), element)),
                    (UnaryOperator::BitNot, Real::Integer(bits)) => {
                        Ok(Real::Integer(self.context.wrap_integer(!bits, element)))
                    }
                    _ => fail(expr, Reason::SideEffect),
                };
                lanes.into_iter().map(each).collect::<Folded<_>>()?
            }
            ExprKind::Binary { .. } => self.lanes_of_chain(expr)?,
            ExprKind::Conditional(selection)
                if !self.context.types.is_vector(selection.condition.ty) =>
            {
                let chosen = self.chosen_branch(expr)?;
                self.lanes(chosen)?
            }
            ExprKind::Call(call) => self.elementwise_call(expr, call)?,
            _ => return fail(expr, Reason::RunTimeValue),
        })
    }

    fn stored_lanes(&mut self, expr: &'e Expr<'a>, zero: Real, count: usize) -> Folded<Vec<Real>> {
        let (stored, slot) = self.stored(expr)?;
        let cache = &self.context.cache.vectors;
        if let Some(known) = slot.and_then(|slot| cache.borrow().get(&slot).cloned()) {
            return Ok(known.to_vec());
        }
        let lanes = match stored {
            Stored::Expr(source) => self.within_read(expr, |this| this.lanes(source))?,
            _ => vec![zero; count],
        };
        cache.borrow_mut().extend(slot.map(|slot| (slot, Arc::from(&lanes[..]))));
        Ok(lanes)
    }

    /// A true lane has all its bits set.
    fn mask(&self, truth: bool, element: Type) -> Real {
        Real::Integer(self.context.wrap_integer(-i128::from(truth), element))
    }

    fn lanes_of_chain(&mut self, expr: &'e Expr<'a>) -> Folded<Vec<Real>> {
        use BinaryOperator::{Assign, Comma, LogicalAnd, LogicalOr};
        let (mut pending, mut leftmost) = (Vec::new(), expr);
        while let ExprKind::Binary { operator, left, right, .. } = &leftmost.kind
            && self.context.types.is_vector(leftmost.ty)
        {
            pending.push((leftmost, *operator, self.lane_type(left.ty), &**right));
            leftmost = left;
        }
        let mut lanes = self.lanes(leftmost)?;
        for (node, operator, ty, right) in pending.into_iter().rev() {
            let (right, element) = (self.lanes(right)?, self.lane_type(node.ty));
            if operator == Comma {
                lanes = right;
                continue;
            }
            for (lane, &other) in lanes.iter_mut().zip(right.iter().cycle()) {
                *lane = match operator {
                    Assign => return fail(node, Reason::SideEffect),
                    LogicalAnd => self.mask(lane.is_nonzero() && other.is_nonzero(), element),
                    LogicalOr => self.mask(lane.is_nonzero() || other.is_nonzero(), element),
                    _ if operator.is_comparison() => self
                        .mask(self.real(node, operator, *lane, other, ty)?.is_nonzero(), element),
                    _ => self.real(node, operator, *lane, other, ty)?,
                };
            }
        }
        Ok(lanes)
    }

    /// The lanes of type `to` that have the bytes of `lanes`.
    fn reinterpreted(&self, lanes: &[Real], from: Type, to: Type) -> Option<Vec<Real>> {
        let types = self.context.types;
        if types.is_bool(from) || types.is_bool(to) {
            return None;
        }
        let (given, wanted) = (types.size_of(from)? as usize, types.size_of(to)? as usize);
        let is_big_endian = types.target.is_big_endian;
        let mut bytes = Vec::new();
        for &lane in lanes {
            let bits = self.bits_of(lane, from)?;
            match is_big_endian {
                true => bytes.extend_from_slice(&bits.to_be_bytes()[16 - given..]),
                false => bytes.extend_from_slice(&bits.to_le_bytes()[..given]),
            }
        }
        let append = |bits: u128, &byte: &u8| bits << 8 | u128::from(byte);
        let lane = |bytes: &[u8]| match is_big_endian {
            true => self.with_bits(bytes.iter().fold(0, append), to),
            false => self.with_bits(bytes.iter().rfold(0, append), to),
        };
        bytes.chunks_exact(wanted).map(lane).collect()
    }

    /// A call of one of the `__builtin_elementwise_*`, on vectors or on scalars.
    pub(super) fn elementwise_call(
        &mut self,
        expr: &'e Expr<'a>,
        call: &'e Call<'a>,
    ) -> Folded<Vec<Real>> {
        let name = self.folded_callee(call).and_then(|name| name.strip_prefix("elementwise_"));
        let Some(name) = name else { return fail(expr, Reason::Call) };
        let operands =
            call.arguments.iter().map(|it| self.lanes(it)).collect::<Folded<Vec<_>>>()?;
        let lane = |index: usize| {
            let values: Option<Vec<_>> = operands.iter().map(|it| it.get(index).copied()).collect();
            self.lane_function(name, &values?, self.lane_type(expr.ty))
        };
        let lanes: Option<_> = (0..operands.first().map_or(0, Vec::len)).map(lane).collect();
        lanes.map_or_else(|| fail(expr, Reason::Call), Ok)
    }

    /// One of the `__builtin_reduce_*` on integers.
    pub(super) fn reduction(
        &mut self,
        expr: &Expr<'a>,
        name: &str,
        operand: &'e Expr<'a>,
    ) -> Folded<Real> {
        use BinaryOperator::{Add, BitAnd, BitOr, BitXor, Multiply};
        let lanes = self.lanes(operand)?;
        let combine = |first, &second| {
            let operator = match name {
                "add" => Add,
                "mul" => Multiply,
                "and" => BitAnd,
                "or" => BitOr,
                "xor" => BitXor,
                _ => return self.lane_function(name, &[first, second], expr.ty),
            };
            self.real(expr, operator, first, second, expr.ty).ok()
        };
        let result =
            lanes.split_first().and_then(|(&first, rest)| rest.iter().try_fold(first, combine));
        result.map_or_else(|| fail(expr, Reason::Call), Ok)
    }
}
