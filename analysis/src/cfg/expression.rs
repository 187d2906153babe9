//! The order in which an expression's operands are evaluated, and the operators that branch.

use rcfe_ast::visit::Node;
use rcfe_ast::{BinaryOperator, CompoundAssign, Expr, ExprKind, TypeQuery};

use super::builder::Step::{Emit, Enter, Leave, Run};
use super::builder::{Builder, Step, Test};
use super::condition::{Tautology, known_truth, logical_operands, never_returns};
use super::{Element, End};

impl<'a> Builder<'_, 'a> {
    /// Goes down the first operands in a loop, and leaves the rest as steps.
    pub(super) fn expression(&mut self, mut expr: &'a Expr<'a>) {
        use BinaryOperator::{Assign, LogicalAnd, LogicalOr};
        loop {
            expr = expr.without_parens();
            let emit = Emit(Element::Expr(expr));
            expr = match &expr.kind {
                ExprKind::DeclRef(_)
                | ExprKind::IntegerLiteral(_)
                | ExprKind::FloatingLiteral(_)
                | ExprKind::Block(_) => return self.emit(Element::Expr(expr)),
                ExprKind::ImplicitCast { operand, .. }
                | ExprKind::Cast { operand, .. }
                | ExprKind::Unary { operand, .. }
                | ExprKind::Member { base: operand, .. } => {
                    self.steps.push(emit);
                    operand
                }
                ExprKind::Binary { operator: Assign, left, right, .. }
                | ExprKind::CompoundAssign(CompoundAssign { left, right, .. }) => {
                    self.then([Run(Node::Expr(left)), emit]);
                    right
                }
                ExprKind::Binary { operator: LogicalAnd | LogicalOr, .. } => {
                    self.steps.push(emit);
                    return self.other_expression(expr);
                }
                ExprKind::Binary { left, right, .. }
                | ExprKind::Subscript { base: left, index: right } => {
                    self.then([Run(Node::Expr(right)), emit]);
                    left
                }
                ExprKind::Call(call) if never_returns(self.view, call) => {
                    self.then([emit, Leave(End::NoReturn, None)]);
                    return self.then_parts(Node::Expr(expr));
                }
                _ => {
                    self.steps.push(emit);
                    return self.other_expression(expr);
                }
            };
        }
    }

    /// Has the operands of one of the rarer expressions evaluated.
    fn other_expression(&mut self, expr: &'a Expr<'a>) {
        let (owner, types) = (Node::Expr(expr), self.view.types);
        let test = |condition, ways| Step::Test(Test { condition, owner, completes: None, ways });
        if let Some((is_and, left, right)) = logical_operands(self.view, expr) {
            let [second, after] = self.new_blocks();
            let ways = if is_and { [second, after] } else { [after, second] };
            return self.then([test(left, ways), Enter(second), Run(right.into()), Enter(after)]);
        }
        match &expr.kind {
            // With a vector for its condition it selects lanes, and evaluates both operands.
            ExprKind::Conditional(it) if !types.is_vector(it.condition.ty) => {
                let [first, second, after] = self.new_blocks();
                self.then([
                    test(it.condition, [first, second]),
                    Enter(first),
                    Run(Node::Expr(it.then)),
                    Leave(End::Next, Some(after)),
                    Enter(second),
                    Run(Node::Expr(it.otherwise)),
                    Enter(after),
                ]);
            }
            ExprKind::BinaryConditional { common, selection } => {
                let [second, after] = self.new_blocks();
                let ways = [after, second];
                self.then([
                    Run(Node::Expr(common)),
                    Step::Branch(Test { condition: common, owner, completes: None, ways }),
                    Enter(second),
                    Run(Node::Expr(selection.otherwise)),
                    Enter(after),
                ]);
            }
            ExprKind::TypeQuery { query, argument, .. }
                if *query != TypeQuery::SizeOf || !types.is_variable_length(*argument) => {}
            ExprKind::Call(call)
                if let Some(callee) = call.direct_callee()
                    && self.view.decls[callee].is_implicit
                    && leaves_arguments_unevaluated(self.view.name(callee)) => {}
            ExprKind::PseudoObject([written, ..]) => self.steps.push(Run(Node::Expr(written))),
            &ExprKind::LabelAddress(label) => {
                let (from, to) = (self.block_of_label(None), self.block_of_label(Some(label)));
                self.connect(from, to, true);
            }
            _ => self.then_parts(owner),
        }
    }

    /// `&&` and `||` in a condition lead straight to where the whole condition would.
    pub(super) fn test(&mut self, test: Test<'a>) {
        let condition = test.condition.without_parens();
        let Some((is_and, left, right)) = logical_operands(self.view, condition) else {
            return self.then([Run(Node::Expr(condition)), Step::Branch(test)]);
        };
        let [second] = self.new_blocks();
        let ways = if is_and { [second, test.ways[1]] } else { [test.ways[0], second] };
        self.then([
            Step::Test(Test { condition: left, owner: condition.into(), completes: None, ways }),
            Enter(second),
            Step::Test(Test { condition: right, completes: Some(condition), ..test }),
        ]);
    }

    pub(super) fn branch(&mut self, Test { condition, owner, completes, ways }: Test<'a>) {
        let truth = known_truth(self.view, condition)
            .or_else(|| Some(Tautology::of(self.view, completes?)?.value));
        let from = self.close(End::Branch { condition: Some(condition), owner });
        self.connect(from, ways[0], truth != Some(false));
        self.connect(from, ways[1], truth != Some(true));
    }
}

fn leaves_arguments_unevaluated(builtin: &str) -> bool {
    matches!(
        builtin,
        "__builtin_constant_p"
            | "__builtin_classify_type"
            | "__builtin_object_size"
            | "__builtin_dynamic_object_size"
    )
}
