//! Warnings about valid code, made in one walk of each top-level declaration once it is typed.
//!
//! The walk only matches patterns. What costs more (folding, value ranges, the flow graph) is done
//! once a pattern has matched and its warning is known to be on.

mod arithmetic;
mod bounds;
mod discarded;
mod flow;
mod format;
mod nonnull;
mod parentheses;
mod range;
mod returns;
mod sign_compare;
mod unused;

use rcfe_ast::visit::{Flow, Node, Visitor, Walker};
use rcfe_ast::{
    Attribute, AttributeKind, BinaryOperator, CastKind, Decl, DeclId, DeclKind, Expr, ExprKind,
    Stmt, StmtKind,
};
use rcfe_base::{Diagnostic, Location, Message};

use crate::Sema;

#[derive(Default)]
pub(crate) struct State {
    /// The number of errors when the last declaration had been checked.
    earlier_errors: usize,
    /// The number of types at that time.
    earlier_types: usize,
    /// By declaration.
    uses: Vec<unused::Uses>,
}

impl<'a> Sema<'_, 'a> {
    pub(crate) fn warn_about_declaration(&mut self, id: DeclId) {
        let has_errors = self.session.error_count() > self.warnings.earlier_errors;
        let root = match self.decls[id].kind {
            DeclKind::Function(function) => function.body.map(Node::from),
            DeclKind::Variable(variable) => variable.initializer.map(Node::from),
            _ => None,
        };
        if let Some(root) = root
            && !self.session.sources.borrow().is_in_system_header(self.decls[id].location)
        {
            let uses = std::mem::take(&mut self.warnings.uses);
            let mut checker = Checker {
                sema: self,
                returning: vec![id],
                ancestors: Vec::new(),
                locals: Vec::new(),
                uses,
                if_reachable: Vec::new(),
            };
            checker.check(id, root, has_errors);
            self.warnings.uses = checker.uses;
        }
        self.warnings.earlier_types = self.types.all().size_hint().0;
        self.warnings.earlier_errors = self.session.error_count();
    }

    pub(crate) fn warn_about_unit(&mut self) {
        if self.session.error_count() == 0 {
            self.warn_about_unused_statics();
        }
    }

    fn declares_attribute(
        &self,
        decl: DeclId,
        is_wanted: impl Fn(&AttributeKind<'a>) -> bool,
    ) -> bool {
        self.decls[decl].attributes.iter().any(|attribute| is_wanted(&attribute.kind))
    }

    /// Makes and reports a warning, if it is on at `at`.
    fn warn_at(
        &self,
        message: &'static Message,
        at: Location,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        if self.session.is_enabled(message, at) {
            self.report(make(message).placed_at(at));
        }
    }
}

struct Checker<'c, 's, 'a> {
    sema: &'c Sema<'s, 'a>,
    /// The function and the blocks in it that are open. A `return` leaves the last.
    returning: Vec<DeclId>,
    /// The nodes around the one being entered, outermost first.
    ancestors: Vec<Node<'a>>,
    /// The variables, typedefs and labels that the body declares.
    locals: Vec<DeclId>,
    uses: Vec<unused::Uses>,
    /// Warnings about what an expression does when it runs, which hold only if it can.
    if_reachable: Vec<(&'a Expr<'a>, Diagnostic)>,
}

impl<'a> Checker<'_, '_, 'a> {
    fn check(&mut self, decl: DeclId, root: Node<'a>, has_errors: bool) {
        let sema = self.sema;
        Walker::default().walk(&sema.decls, &sema.types, root, self);
        // What an error removed from the tree may have been a use or a `return`.
        if has_errors {
            return;
        }
        self.check_unused_locals(decl);
        let falls_off = returns::warning_for_falling_off(sema, decl);
        if falls_off.is_none() && self.if_reachable.is_empty() {
            return;
        }
        let reach = flow::Reach::of(sema, root, self.if_reachable.iter().map(|(expr, _)| *expr));
        for (expr, diagnostic) in self.if_reachable.drain(..) {
            if reach.includes(expr) {
                sema.report(diagnostic);
            }
        }
        if let Some(diagnostic) = falls_off.filter(|_| reach.includes_end()) {
            sema.report(diagnostic());
        }
    }

    /// As [`Sema::warn_at`], but silent if `expr` is never evaluated.
    fn warn_if_reachable(
        &mut self,
        expr: &'a Expr<'a>,
        message: &'static Message,
        at: Location,
        make: impl FnOnce(&'static Message) -> Diagnostic,
    ) {
        if self.sema.session.is_enabled(message, at) {
            self.if_reachable.push((expr, make(message).placed_at(at)));
        }
    }

    fn check_operator(&mut self, expr: &'a Expr<'a>, operation: Operation<'a>) {
        use BinaryOperator::*;
        match operation.operator {
            Divide | Remainder => self.check_divisor(expr, operation),
            ShiftLeft | ShiftRight => self.check_shift(expr, operation),
            Comma => self.check_discarded(operation.left),
            operator if operator.is_comparison() => self.check_sign_compare(expr, operation),
            _ => {}
        }
    }
}

/// The parts that a binary operator and a compound assignment share.
#[derive(Clone, Copy)]
struct Operation<'a> {
    operator: BinaryOperator,
    at: Location,
    left: &'a Expr<'a>,
    right: &'a Expr<'a>,
}

impl<'a> Operation<'a> {
    fn binary(expr: &'a Expr<'a>) -> Option<Self> {
        let ExprKind::Binary { operator, at, left, right } = &expr.kind else { return None };
        Some(Self { operator: *operator, at: *at, left, right })
    }

    fn compound(expr: &'a Expr<'a>) -> Option<Self> {
        let ExprKind::CompoundAssign(it) = &expr.kind else { return None };
        Some(Self { operator: it.operator, at: it.at, left: it.left, right: it.right })
    }
}

/// The expression as written, parentheses included, without the conversions around it.
fn as_written<'a>(mut expr: &'a Expr<'a>) -> &'a Expr<'a> {
    while let ExprKind::ImplicitCast { operand, .. } | ExprKind::WithCleanups(operand) = &expr.kind
    {
        expr = operand;
    }
    expr
}

impl<'a> Visitor<'a> for Checker<'_, '_, 'a> {
    fn enter_decl(&mut self, id: DeclId, decl: &Decl<'a>) -> Flow {
        match decl.kind {
            DeclKind::Variable(_) | DeclKind::Typedef => self.locals.push(id),
            DeclKind::Block(block) => {
                self.locals.extend(block.parameters);
                self.returning.push(id);
            }
            _ => {}
        }
        self.ancestors.push(Node::Decl(id));
        Flow::Descend
    }

    fn enter_stmt(&mut self, stmt: &'a Stmt<'a>) -> Flow {
        self.check_statements_in(stmt);
        match &stmt.kind {
            StmtKind::If(it) => {
                self.check_condition(it.condition);
                self.check_dangling_else(it);
            }
            StmtKind::While { condition, .. } | StmtKind::Do { condition, .. } => {
                self.check_condition(condition)
            }
            StmtKind::For(it) if let Some(condition) = &it.condition => {
                self.check_condition(condition)
            }
            StmtKind::Return(Some(value)) if let Some(&function) = self.returning.last() => {
                self.check_null_result(function, value)
            }
            StmtKind::Label { label, .. } => self.locals.push(*label),
            _ => {}
        }
        self.ancestors.push(Node::Stmt(stmt));
        Flow::Descend
    }

    fn enter_expr(&mut self, expr: &'a Expr<'a>) -> Flow {
        match &expr.kind {
            ExprKind::DeclRef(decl) => {
                self.uses_of(*decl).all += 1;
                return Flow::Skip;
            }
            ExprKind::IntegerLiteral(_) | ExprKind::FloatingLiteral(_) => return Flow::Skip,
            _ if expr.ty.is_error() => {}
            ExprKind::Binary { .. } if let Some(operation) = Operation::binary(expr) => {
                self.check_precedence(operation);
                self.check_operator(expr, operation);
            }
            ExprKind::CompoundAssign(_) if let Some(operation) = Operation::compound(expr) => {
                self.check_operator(expr, operation);
            }
            ExprKind::Conditional(it) => self.check_conditional_precedence(it),
            ExprKind::Subscript { base, index } => self.check_subscript(expr, base, index),
            ExprKind::Call(call) => {
                format::check_call(self.sema, call);
                self.check_null_arguments(call);
            }
            ExprKind::ImplicitCast { kind: CastKind::IntegralCast, operand } => {
                self.check_constant_conversion(expr, operand);
            }
            _ => {}
        }
        self.ancestors.push(Node::Expr(expr));
        Flow::Descend
    }

    fn enter_attribute(&mut self, _: &'a Attribute<'a>) -> Flow {
        Flow::Skip
    }

    fn leave(&mut self, node: Node<'a>) {
        if let Node::Decl(decl) = node {
            self.returning.pop_if(|open| *open == decl);
        }
        self.ancestors.pop();
    }
}
