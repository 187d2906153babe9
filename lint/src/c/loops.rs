//! `for` loops that never move on, or that move twice.

use rcfe_ast::visit::{Flow, Node};
use rcfe_ast::{CastKind, DeclId, DeclKind, Expr, ExprKind, For, StmtKind, UnaryOperator};
use rcfe_base::messages;
use rustc_hash::FxHashSet;

use super::shape::{named, stepped};
use crate::checker::Checker;

messages! {
    UNCHANGED: Off("for-loop-analysis") "nothing in this loop changes {}, so once entered it never ends";
    STEPPED_TWICE: Off("for-loop-analysis") "`{}` is stepped here and again in the loop's head";
}

impl<'a> Checker<'_, 'a> {
    pub(crate) fn check_loop(&self, it: &'a For<'a>) {
        self.check_second_step(it);
        let (unit, Some(condition)) = (self.unit, it.condition.as_deref()) else { return };
        let Some(uses) = self.variables_that_decide(condition) else { return };
        let variables: FxHashSet<_> = uses.iter().map(|&(decl, _)| decl).collect();
        let may_end = |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Return(_) | StmtKind::Break | StmtKind::Goto(_) => Flow::Stop,
                _ => Flow::Descend,
            },
            Node::Expr(expr) => match &expr.kind {
                ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
                    if named(operand).is_some() =>
                {
                    Flow::Skip
                }
                _ if unit.is_fixed_query(expr) => Flow::Skip,
                ExprKind::DeclRef(decl) if variables.contains(decl) => Flow::Stop,
                _ => Flow::Descend,
            },
            _ => Flow::Descend,
        };
        let parts =
            [it.step.as_deref().map(Node::from), Some(condition.into()), Some((&*it.body).into())];
        if let Some(&(_, first)) = uses.first()
            && !parts.into_iter().flatten().any(|part| unit.finds(part, may_end))
        {
            unit.warn_at(&UNCHANGED, first.span.first, |message| {
                let mut seen = FxHashSet::default();
                let distinct = uses.iter().filter(|(decl, _)| seen.insert(*decl));
                let names: Vec<_> =
                    distinct.map(|&(decl, _)| format!("`{}`", unit.name(decl))).collect();
                message
                    .with(condition.span, &[&names.join(" or ")])
                    .help("step a variable of the condition")
            });
        }
    }

    /// The uses of variables in a condition, if it reads nothing but plain local ones.
    fn variables_that_decide(
        &self,
        condition: &'a Expr<'a>,
    ) -> Option<Vec<(DeclId, &'a Expr<'a>)>> {
        let (unit, mut uses) = (self.unit, Vec::new());
        let reads_more = unit.finds(condition, |node| {
            let Node::Expr(expr) = node else { return Flow::Stop };
            match expr.kind {
                ExprKind::DeclRef(decl) => match unit.decls[decl].kind {
                    DeclKind::Variable(it) if it.has_static_storage => return Flow::Stop,
                    _ if unit.is_volatile(expr) => return Flow::Stop,
                    DeclKind::Variable(_) | DeclKind::Parameter(_) => uses.push((decl, expr)),
                    _ => {}
                },
                ExprKind::Unary { operator: UnaryOperator::Dereference, .. } => return Flow::Stop,
                _ if unit.is_fixed_query(expr) => return Flow::Skip,
                ExprKind::OpaqueValue(_) => return Flow::Skip,
                ExprKind::Unary { .. }
                | ExprKind::Binary { .. }
                | ExprKind::Cast { .. }
                | ExprKind::ImplicitCast { .. }
                | ExprKind::Paren(_)
                | ExprKind::Conditional(_)
                | ExprKind::BinaryConditional { .. }
                | ExprKind::OffsetOf(_)
                | ExprKind::IntegerLiteral(_)
                | ExprKind::FloatingLiteral(_)
                | ExprKind::CharacterLiteral(_)
                | ExprKind::BoolLiteral(_) => {}
                _ => return Flow::Stop,
            }
            Flow::Descend
        });
        (!reads_more).then_some(uses)
    }

    fn check_second_step(&self, it: &'a For<'a>) {
        let unit = self.unit;
        let step_of =
            |expr| stepped(expr).and_then(|(operand, is_up)| Some((named(operand)?, is_up)));
        // A `continue` passes over the second step, and that makes it a choice.
        let continues = |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Continue => Flow::Stop,
                StmtKind::For(_) | StmtKind::While { .. } | StmtKind::Do { .. } => Flow::Skip,
                _ => Flow::Descend,
            },
            _ => Flow::Descend,
        };
        if let (Some(head), StmtKind::Compound([.., last])) = (it.step.as_deref(), &it.body.kind)
            && let StmtKind::Expr(last) = &last.kind
            && let Some(step) = step_of(last).filter(|&step| step_of(head) == Some(step))
            && !unit.finds(&*it.body, continues)
        {
            unit.warn_at(&STEPPED_TWICE, last.location(), |message| {
                let warning = message.with(last.span, &[&unit.name(step.0)]);
                warning
                    .also(head.span, "the other step")
                    .help("remove one, or step by 2 in the head")
            });
        }
    }
}
