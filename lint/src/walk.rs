//! Takes each node of a body, in the visitor's order, to the checks that concern it.
//!
//! This runs over all code, so it is a loop of its own and not a `Visitor`. Statements and lists
//! recurse as they do in sema, and operands wait on a stack.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    BinaryOperator, CastKind, DeclId, DeclKind, Expr, ExprKind, Stmt, StmtKind, UnaryOperator,
};

use crate::c::discarded::result_statement;
use crate::c::format;
use crate::checker::{Checker, Operation};

/// What a check needs to know of the nodes around an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Position {
    /// Directly in an initializer list.
    Listed,
    /// Under `&`, with nothing but parentheses, conversions, members and subscripts between.
    Addressed,
    Other,
}

impl Position {
    /// The position of an operand of a parenthesis, conversion, member access or subscript.
    fn inward(self) -> Self {
        if self == Self::Listed { Self::Other } else { self }
    }
}

pub(crate) type Operand<'a> = (&'a Expr<'a>, Position);

impl<'a> Checker<'_, 'a> {
    pub(crate) fn walk(&mut self, node: Node<'a>) {
        match node {
            Node::Decl(decl) => self.walk_decl(decl),
            Node::Stmt(stmt) => self.walk_stmt(stmt),
            Node::Expr(expr) => self.walk_expr(expr),
            _ => {}
        }
    }

    #[inline(never)]
    fn walk_parts(&mut self, node: Node<'a>) {
        let unit = self.unit;
        node.for_each_part(unit.decls, unit.types, |part| self.walk(part));
    }

    fn walk_decl(&mut self, id: DeclId) {
        let decl = &self.unit.decls[id];
        match decl.kind {
            DeclKind::Variable(variable) if !self.unit.types.is_variably_modified(decl.ty) => {
                self.state.locals.push(id);
                return variable.initializer.into_iter().for_each(|value| self.walk_expr(value));
            }
            DeclKind::Variable(_) | DeclKind::Typedef => self.state.locals.push(id),
            DeclKind::Block(block) => {
                self.state.locals.extend(block.parameters);
                let outer = std::mem::replace(&mut self.returning, id);
                self.walk_parts(Node::Decl(id));
                return self.returning = outer;
            }
            _ => {}
        }
        self.walk_parts(Node::Decl(id));
    }

    #[inline]
    fn walk_substatement(&mut self, stmt: &'a Stmt<'a>) {
        match &stmt.kind {
            StmtKind::Expr(expr) => self.walk_expr(expr),
            _ => self.walk_stmt(stmt),
        }
    }

    /// `result` is the statement that gives a statement expression its value.
    fn walk_items(&mut self, items: &'a [Stmt<'a>], result: Option<&'a Stmt<'a>>) {
        self.check_items(items, result);
        items.iter().for_each(|item| self.walk_substatement(item));
    }

    fn walk_stmt(&mut self, mut stmt: &'a Stmt<'a>) {
        loop {
            stmt = match &stmt.kind {
                StmtKind::Null | StmtKind::Break | StmtKind::Goto(_) => return,
                StmtKind::Expr(expr) => return self.walk_expr(expr),
                StmtKind::Decl(decls) => return decls.iter().for_each(|&it| self.walk_decl(it)),
                StmtKind::Compound(items) => return self.walk_items(items, None),
                StmtKind::If(it) => {
                    self.check_statement(it.then);
                    it.otherwise.iter().for_each(|otherwise| self.check_statement(otherwise));
                    self.check_condition(it.condition);
                    self.check_dangling_else(it);
                    self.walk_expr(it.condition);
                    self.walk_substatement(it.then);
                    let Some(otherwise) = &it.otherwise else { return };
                    otherwise
                }
                StmtKind::While { condition, body } => {
                    self.check_statement(body);
                    self.check_condition(condition);
                    self.walk_expr(condition);
                    body
                }
                StmtKind::Do { body, condition } => {
                    self.check_statement(body);
                    self.check_condition(condition);
                    self.walk_substatement(body);
                    return self.walk_expr(condition);
                }
                StmtKind::For(it) => {
                    it.init.iter().for_each(|init| self.check_statement(init));
                    it.step.iter().for_each(|step| self.check_discarded(step));
                    self.check_statement(it.body);
                    it.condition.iter().for_each(|condition| self.check_condition(condition));
                    return self.walk_parts(Node::Stmt(stmt));
                }
                StmtKind::Switch { condition, body } => {
                    self.check_statement(body);
                    self.walk_expr(condition);
                    body
                }
                StmtKind::Case(it) => {
                    self.check_statement(it.body);
                    self.walk_expr(it.value);
                    it.last.iter().for_each(|last| self.walk_expr(last));
                    it.body
                }
                StmtKind::Default(body)
                | StmtKind::Attributed(rcfe_ast::Attributed { body, .. }) => {
                    self.check_statement(body);
                    body
                }
                StmtKind::Label { label, body } => {
                    self.state.locals.push(*label);
                    body
                }
                StmtKind::Return(Some(value)) => {
                    self.check_null_result(self.returning, value);
                    return self.walk_expr(value);
                }
                _ => return self.walk_parts(Node::Stmt(stmt)),
            };
        }
    }

    #[inline]
    fn walk_expr(&mut self, root: &'a Expr<'a>) {
        if !matches!(root.kind, ExprKind::IntegerLiteral(_)) {
            self.walk_from(root, Position::Other);
        }
    }

    #[inline(never)]
    fn walk_from(&mut self, root: &'a Expr<'a>, position: Position) {
        let floor = self.state.waiting.len();
        let mut next = Some((root, position));
        while let Some((expr, position)) = next {
            next = self.enter(expr, position);
            if next.is_none() && self.state.waiting.len() > floor {
                next = self.state.waiting.pop();
            }
        }
    }

    /// Checks one node. Returns its first operand, and leaves the others waiting.
    #[inline(always)]
    fn enter(&mut self, expr: &'a Expr<'a>, position: Position) -> Option<Operand<'a>> {
        use BinaryOperator::{Add, Assign, Multiply, Subtract};
        let is_sound = !expr.ty.is_error();
        Some(match &expr.kind {
            ExprKind::DeclRef(decl) => {
                self.count_use(*decl);
                return None;
            }
            ExprKind::IntegerLiteral(_)
            | ExprKind::FloatingLiteral(_)
            | ExprKind::StringLiteral(_) => return None,
            ExprKind::ImplicitCast { kind, operand } => {
                if *kind == CastKind::IntegralCast && is_sound {
                    self.check_constant_conversion(expr, operand, position);
                }
                (operand, position.inward())
            }
            ExprKind::Paren(operand) | ExprKind::Member { base: operand, .. } => {
                (operand, position.inward())
            }
            ExprKind::Subscript { base, index } => {
                // A pointer that is read from an object has no bounds.
                let is_loaded = matches!(
                    base.kind,
                    ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, .. }
                );
                if is_sound && !(is_loaded && self.unit.types.is_pointer(base.ty)) {
                    self.check_subscript(expr, base, index, position);
                }
                self.postpone(index, position.inward());
                (base, position.inward())
            }
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => {
                (operand, Position::Addressed)
            }
            ExprKind::Unary { operand, .. }
            | ExprKind::Cast { operand, .. }
            | ExprKind::Swizzle { base: operand, .. } => (operand, Position::Other),
            ExprKind::Binary { operator, left, right, .. } => {
                if is_sound && !matches!(operator, Assign | Add | Subtract | Multiply) {
                    self.check_operation(expr);
                }
                self.postpone(right, Position::Other);
                (left, Position::Other)
            }
            ExprKind::CompoundAssign(it) => {
                if is_sound {
                    self.check_operation(expr);
                }
                self.postpone(it.right, Position::Other);
                (it.left, Position::Other)
            }
            ExprKind::Call(call) => {
                if is_sound {
                    format::check_call(self.unit, call);
                    self.check_null_arguments(call);
                }
                call.arguments.iter().rev().for_each(|it| self.postpone(it, Position::Other));
                (call.callee, Position::Other)
            }
            _ => {
                self.enter_other(expr);
                return None;
            }
        })
    }

    #[inline(never)]
    fn enter_other(&mut self, expr: &'a Expr<'a>) {
        match &expr.kind {
            ExprKind::Conditional(it) if !expr.ty.is_error() => {
                self.check_conditional_precedence(it)
            }
            ExprKind::InitList(list) => {
                return list
                    .elements
                    .iter()
                    .for_each(|it| self.walk_from(it.value, Position::Listed));
            }
            ExprKind::Statement(Stmt { kind: StmtKind::Compound(items), .. }) => {
                return self.walk_items(items, result_statement(expr));
            }
            ExprKind::Statement(_) | ExprKind::Block(_) => {
                return self.walk_parts(Node::Expr(expr));
            }
            ExprKind::TypeQuery { .. } => {
                let outer = std::mem::replace(&mut self.is_unevaluated, true);
                self.walk_parts(Node::Expr(expr));
                return self.is_unevaluated = outer;
            }
            _ => {}
        }
        let (unit, first) = (self.unit, self.state.waiting.len());
        Node::Expr(expr).for_each_child(unit.decls, unit.types, |child| {
            if let Node::Expr(operand) = child {
                self.postpone(operand, Position::Other);
            }
        });
        self.state.waiting[first..].reverse();
    }

    #[inline]
    fn postpone(&mut self, operand: &'a Expr<'a>, position: Position) {
        if !matches!(operand.kind, ExprKind::IntegerLiteral(_)) {
            self.state.waiting.push((operand, position));
        }
    }

    #[inline(never)]
    fn check_operation(&mut self, expr: &'a Expr<'a>) {
        use BinaryOperator::*;
        let plain = Operation::binary(expr).inspect(|&operation| self.check_precedence(operation));
        let Some(operation) = plain.or_else(|| Operation::compound(expr)) else { return };
        match operation.operator {
            Divide | Remainder => self.check_divisor(expr, operation),
            ShiftLeft | ShiftRight => self.check_shift(expr, operation),
            Comma => self.check_discarded(operation.left),
            operator if operator.is_comparison() => self.check_sign_compare(expr, operation),
            _ => {}
        }
    }
}
