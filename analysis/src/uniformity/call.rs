//! Calls: where variation begins, where groups must meet, and how a callee's summary applies.

use rcfe_ast::{BinaryOperator, Call, DeclId, Expr, ExprKind};
use rcfe_base::Span;

use super::Scope;
use super::builtin::Builtin;
use super::memory::{Storage, Target};
use super::network::{NodeId, Operation, Output};
use super::translate::{Meaning, Translator, UNIFORM, control_of};

/// A call that a whole group must make: of a collective builtin, or of a function that leads to one.
pub(super) struct Site<'a> {
    pub span: Span,
    pub call: &'a Call<'a>,
    pub callee: DeclId,
    pub control: NodeId,
    pub arguments: Vec<NodeId>,
}

/// The items whose bits are set.
pub(super) fn chosen<T: Copy>(items: &[T], bits: u64) -> impl Iterator<Item = T> {
    items.iter().zip(0..u64::BITS).filter(move |(_, bit)| bits & 1 << bit != 0).map(|it| *it.0)
}

impl<'a> Translator<'_, 'a> {
    pub fn call(&mut self, expr: &'a Expr<'a>, call: &'a Call<'a>) -> Meaning {
        let (view, span, callee) = (self.view, expr.span, call.direct_callee());
        if let Some((callee, node)) = callee.and_then(|it| Some((it, self.graph.node_of(it)?))) {
            return Meaning::Value(self.apply(span, call, callee, node));
        }
        let meanings: Vec<_> = call.arguments.iter().map(|it| self.meaning(it)).collect();
        let Some((callee, builtin)) = callee.and_then(|it| Some((it, Builtin::of(view, it)?)))
        else {
            let is_builtin = callee.is_some_and(|it| view.decls[it].is_implicit);
            let ty = if is_builtin { expr.ty } else { rcfe_ast::Type::INT };
            return self.lanewise(Operation::Combine, &meanings, ty);
        };
        let arguments: Vec<_> = meanings.iter().map(|&it| self.whole(it)).collect();
        let is_narrow = self.scope == Scope::SubGroup;
        let result = match builtin {
            Builtin::Collective { scope, is_shared: true } if is_narrow || scope == self.scope => {
                UNIFORM
            }
            Builtin::SubGroupVote if is_narrow => UNIFORM,
            Builtin::Collective { is_shared: false, .. } | Builtin::Personal => {
                self.node(Operation::Personal(span), [])
            }
            Builtin::Collective { .. } | Builtin::SubGroupVote | Builtin::AcrossLanes => {
                self.combine(&arguments)
            }
            Builtin::Product => {
                let (factors, added) = meanings.split_at(2);
                let product =
                    self.lanewise(Operation::Binary(BinaryOperator::Multiply), factors, expr.ty);
                let sum = |&it| {
                    self.lanewise(Operation::Binary(BinaryOperator::Add), &[product, it], expr.ty)
                };
                return added.first().map_or(product, sum);
            }
            Builtin::Assume => {
                call.arguments.iter().for_each(|it| self.assume(it));
                UNIFORM
            }
            _ => self.node(Operation::Ask(builtin, span), arguments.iter().copied()),
        };
        if builtin.gathers() == Some(self.scope) {
            self.sites.push(Site {
                span,
                call,
                callee,
                control: control_of(self.block),
                arguments,
            });
        }
        Meaning::Value(result)
    }

    fn apply(&mut self, span: Span, call: &'a Call<'a>, callee: DeclId, node: usize) -> NodeId {
        let summary = &self.summaries[node];
        let arguments: Vec<_> = call.arguments.iter().map(|it| self.value(it)).collect();
        let given = |this: &mut Self, output: &Output, call| {
            this.outputs.push(output.clone());
            let operation = Operation::Output(this.outputs.len() - 1, call);
            this.node(operation, chosen(&arguments, output.parameters))
        };
        for &((index, part), ref output) in &summary.stores {
            let Some(pointer) = call.arguments.get(index) else { continue };
            let target = self.pointee(pointer);
            if !matches!(target.storage, Storage::Other) {
                let target =
                    Target { is_part: true, ..part.map_or(target, |it| target.with_part(it)) };
                let value = Meaning::Value(given(self, output, None));
                self.store(target, value, control_of(self.block), pointer.span);
            }
        }
        let result = summary.result.as_ref().map(|it| given(self, it, Some((callee, span))));
        if summary.collective.is_some() {
            self.sites.push(Site {
                span,
                call,
                callee,
                control: control_of(self.block),
                arguments,
            });
        }
        result.unwrap_or(UNIFORM)
    }

    /// Takes `n == 256` and `n % 64 == 0` for what `n` holds from here on.
    fn assume(&mut self, condition: &'a Expr<'a>) {
        use BinaryOperator::{Equal, LogicalAnd, Multiply, Remainder};
        let operands = |expr: &'a Expr<'a>, wanted| match &expr.without_casts().kind {
            ExprKind::Binary { operator, left, right, .. } if *operator == wanted => {
                Some([&**left, &**right])
            }
            _ => None,
        };
        let mut pending = vec![condition];
        while let Some(part) = pending.pop() {
            pending.extend(operands(part, LogicalAnd).into_iter().flatten());
            let Some([left, right]) = operands(part, Equal) else { continue };
            let (named, value) = match operands(left, Remainder) {
                Some([named, divisor]) if self.view.fold_integer(right) == Some(0) => {
                    let [dividend, divisor] = [named, divisor].map(|it| self.value(it));
                    let quotient = self.combine(&[dividend]);
                    (named, self.node(Operation::Binary(Multiply), [quotient, divisor]))
                }
                _ => (left, self.value(right)),
            };
            if let ExprKind::DeclRef(variable) = named.without_casts().kind
                && let Storage::Private(place) = self.variable(variable).storage
            {
                self.write(place, value);
            }
        }
    }
}
