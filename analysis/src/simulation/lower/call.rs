//! Calls of the unit's own functions, and `__builtin_assume`.

use rcfe_ast::{AddressSpace, BinaryOperator, Call, CastKind, Expr, ExprKind};
use rcfe_base::Span;
use smallvec::SmallVec;

use super::expression::plain_operator;
use super::{Lowering, NOTHING};
use crate::simulation::finding::Gap;
use crate::simulation::program::{Integer, Operand, Operation, Operator};

/// `CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE`
const BOTH_FENCES: Operand = Operand::Number(3);

impl<'a> Lowering<'_, 'a> {
    pub(super) fn call(&mut self, expr: &'a Expr<'a>, call: &'a Call<'a>) -> Operand {
        let callee = call.direct_callee();
        let node = callee.and_then(|callee| self.graph.node_of(callee));
        let name = callee.filter(|_| node.is_none()).map_or("", |callee| self.view.name(callee));
        if let ("__builtin_assume", [condition]) = (name, &*call.arguments) {
            self.assume(condition);
            return NOTHING;
        }
        let values: SmallVec<[Operand; 6]> =
            call.arguments.iter().map(|it| self.value(it)).collect();
        let definition = node.map(|node| self.graph.nodes[node].definition);
        if let Some(&Some(id)) = definition.and_then(|it| self.program.function_ids.get(&it)) {
            self.pass(&values);
            let (site, has_result) =
                (self.mark(expr.span), self.program.function(id).result.is_some());
            let result = has_result.then(|| self.register());
            self.push(Operation::Call(id, site), result, [NOTHING; 2]);
            let result = result.map_or(Operand::Omitted, Operand::Register);
            if !self.is_record(expr.ty) {
                return result;
            }
            // The callee's own object is overwritten by its next call.
            let object = self.add_object(None, expr.ty, AddressSpace::Private);
            self.initialize(object, None, expr.span);
            let copy = self.whole_object(object, expr.span);
            self.store(&copy, result);
            return self.address_of(&copy);
        }
        if let Some(value) = self.builtin(expr, name, call.arguments, &values) {
            return value;
        }
        for (argument, &value) in call.arguments.iter().zip(&values) {
            if self.is_written_through(argument.ty) {
                self.effect(Operation::Clobber, [value, NOTHING]);
            }
        }
        if node.is_none() && callee.is_some_and(|callee| self.view.decls[callee].is_implicit) {
            return self.builtin_result(name, call.arguments, &values);
        }
        self.note_gap(Gap::Call, expr.span);
        self.unknown_synchronization(expr.span);
        self.unknown()
    }

    pub(super) fn pass(&mut self, values: &[Operand]) {
        for (position, &value) in (0..).zip(values) {
            self.effect(Operation::Argument(position), [value, NOTHING]);
        }
    }

    /// Code that can't be seen may hold a barrier or a wait, so no witness reaches across it.
    pub(super) fn unknown_synchronization(&mut self, span: Span) {
        let site = self.mark(span);
        self.effect(Operation::Barrier(site), [BOTH_FENCES, NOTHING]);
        self.effect(Operation::Wait, [Operand::Omitted, NOTHING]);
    }

    /// States each comparison of a conjunction by itself, so that a launch can be fitted to it.
    fn assume(&mut self, condition: &'a Expr<'a>) {
        let mut waiting: SmallVec<[_; 8]> = SmallVec::from_elem(condition, 1);
        while let Some(condition) = waiting.pop() {
            let condition = truth_of(condition);
            let comparison = match &condition.kind {
                ExprKind::Binary { operator, left, right, .. }
                    if is_conjunction(*operator, right) =>
                {
                    waiting.extend([&**right, left]);
                    continue;
                }
                ExprKind::Binary { operator, left, right, .. } if operator.is_comparison() => {
                    plain_operator(*operator)
                        .zip(self.scalar_integer(left.ty))
                        .zip(Some([&**left, right]))
                }
                _ => None,
            };
            let (operation, operands) = match comparison {
                Some((((operator, is_swapped), ty), sides)) => {
                    let names_value = sides.iter().any(|side| {
                        use ExprKind::{DeclRef, Member, Swizzle};
                        matches!(
                            side.without_casts().kind,
                            DeclRef(_) | Member { .. } | Swizzle { .. }
                        )
                    });
                    let [left, right] = sides.map(|side| self.value(side));
                    let operands = if is_swapped { [right, left] } else { [left, right] };
                    (Operation::Assume { operator, ty, names_value }, operands)
                }
                None => {
                    let (operator, ty) = (Operator::NotEqual, Integer::LONG);
                    let operands = [self.value(condition), Operand::Number(0)];
                    (Operation::Assume { operator, ty, names_value: false }, operands)
                }
            };
            self.effect(operation, operands);
        }
    }
}

fn truth_of<'a>(expr: &'a Expr<'a>) -> &'a Expr<'a> {
    match &expr.without_parens().kind {
        ExprKind::ImplicitCast { kind: CastKind::IntegralToBoolean, operand } => {
            operand.without_parens()
        }
        _ => expr.without_parens(),
    }
}

/// `a && b`, or `a & b` of truth values.
fn is_conjunction(operator: BinaryOperator, right: &Expr<'_>) -> bool {
    use BinaryOperator::{BitAnd, LogicalAnd};
    let is_truth = |operator: BinaryOperator| operator.is_comparison() || operator == BitAnd;
    operator == LogicalAnd
        || operator == BitAnd
            && matches!(right.without_parens().kind, ExprKind::Binary { operator, .. } if is_truth(operator))
}
