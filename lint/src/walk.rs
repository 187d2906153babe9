//! Takes each node of a body, in the visitor's order, to the checks that concern it.
//!
//! This runs over all code, so it is a loop of its own and not a `Visitor`. Statements and lists
//! recurse as they do in sema, and operands wait on a stack.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    BinaryOperator, CastKind, DeclId, DeclKind, Expr, ExprKind, Stmt, StmtKind, TypeKind,
    UnaryOperator,
};

use crate::c::discarded::result_statement;
use crate::c::{enumeration, format};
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
        self.unit.check_definition(id, false);
        match decl.kind {
            DeclKind::Variable(variable) if !self.unit.types.is_variably_modified(decl.ty) => {
                self.state.locals.push(id);
                self.check_variable(id);
                return variable.initializer.into_iter().for_each(|value| self.walk_expr(value));
            }
            DeclKind::Variable(_) | DeclKind::Typedef => self.state.locals.push(id),
            DeclKind::Function(_) => _ = self.state.local_functions.insert(id),
            DeclKind::Block(block) => {
                self.state.locals.extend(block.parameters);
                self.sightings.block_literals.push(id);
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
        self.check_sequence(items);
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
                    self.check_condition(it.condition, stmt.span.first);
                    self.check_dangling_else(it);
                    if it.otherwise.is_none() {
                        self.check_empty_body(stmt, "if", it.then);
                    }
                    self.walk_expr(it.condition);
                    self.walk_substatement(it.then);
                    let Some(otherwise) = &it.otherwise else { return };
                    otherwise
                }
                StmtKind::While { condition, body } => {
                    self.check_statement(body);
                    self.check_condition(condition, stmt.span.first);
                    self.walk_expr(condition);
                    body
                }
                StmtKind::Do { body, condition } => {
                    self.check_statement(body);
                    self.check_condition(condition, stmt.span.first);
                    self.walk_substatement(body);
                    return self.walk_expr(condition);
                }
                StmtKind::For(it) => {
                    it.init.iter().for_each(|init| self.check_statement(init));
                    it.step.iter().for_each(|step| self.check_discarded(step));
                    self.check_statement(it.body);
                    it.condition
                        .iter()
                        .for_each(|condition| self.check_condition(condition, stmt.span.first));
                    if self.state.gates.loops {
                        self.check_loop(it);
                    }
                    let outer = std::mem::replace(&mut self.is_in_loop_head, true);
                    it.init.iter().for_each(|init| self.walk_substatement(init));
                    self.is_in_loop_head = outer;
                    it.condition.iter().for_each(|condition| self.walk_expr(condition));
                    self.is_in_loop_head = true;
                    it.step.iter().for_each(|step| self.walk_expr(step));
                    self.is_in_loop_head = outer;
                    it.body
                }
                StmtKind::Switch { condition, body } => {
                    self.sightings.has_switch = true;
                    self.check_switch(stmt, condition, body);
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
                StmtKind::Attributed(it) => {
                    self.note_attributes(it.attributes);
                    self.check_statement(it.body);
                    it.body
                }
                StmtKind::Default(body) => {
                    self.check_statement(body);
                    body
                }
                StmtKind::Label { label, body } => {
                    self.state.locals.push(*label);
                    body
                }
                StmtKind::Return(Some(value)) => {
                    self.check_null_result(self.returning, value);
                    self.check_returned_address(value);
                    return self.walk_expr(value);
                }
                _ => return self.walk_parts(Node::Stmt(stmt)),
            };
        }
    }

    #[inline]
    fn walk_expr(&mut self, root: &'a Expr<'a>) {
        if !matches!(root.kind, ExprKind::IntegerLiteral(_)) {
            let first = self.state.changed.len();
            self.walk_from(root, Position::Other);
            self.check_order(root, first);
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
        let is_sound = !expr.ty.is_error();
        Some(match &expr.kind {
            ExprKind::DeclRef(decl) => return self.enter_name(*decl, expr),
            ExprKind::IntegerLiteral(_)
            | ExprKind::FloatingLiteral(_)
            | ExprKind::StringLiteral(_) => return None,
            ExprKind::ImplicitCast { kind, operand } => {
                use CastKind::{ArrayToPointerDecay, FunctionToPointerDecay, LValueToRValue};
                match (kind, &operand.kind) {
                    (LValueToRValue, ExprKind::Unary { .. }) => self.check_access(operand),
                    (LValueToRValue | ArrayToPointerDecay | FunctionToPointerDecay, _) => {}
                    _ if is_sound => self.check_implicit_cast(expr, *kind, operand, position),
                    _ => {}
                }
                // The commonest operands take no round of their own.
                match operand.kind {
                    ExprKind::DeclRef(decl) => return self.enter_name(decl, operand),
                    ExprKind::IntegerLiteral(_) => return None,
                    _ => {}
                }
                (operand, position.inward())
            }
            ExprKind::Paren(operand) | ExprKind::Member { base: operand, .. } => {
                (operand, position.inward())
            }
            ExprKind::Subscript { base, index } => {
                // A pointer that is read from an object has no bounds.
                let pointer = match &base.kind {
                    ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand } => {
                        Some(&**operand).filter(|_| self.unit.types.is_pointer(base.ty))
                    }
                    _ => None,
                };
                if is_sound && pointer.is_none() {
                    self.check_subscript(expr, base, index, position);
                }
                self.check_index_type(expr, index);
                self.postpone(index, position.inward());
                if let Some(name @ Expr { kind: ExprKind::DeclRef(decl), .. }) = pointer {
                    return self.enter_name(*decl, name);
                }
                (base, position.inward())
            }
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => {
                self.check_address(operand);
                (operand, Position::Addressed)
            }
            ExprKind::Unary { operator, operand } => {
                match operator {
                    UnaryOperator::LogicalNot => self.check_test(operand, expr.span.first),
                    UnaryOperator::BitNot => self.check_complement(expr, operand),
                    UnaryOperator::Minus => self.check_overflow(expr, operand),
                    UnaryOperator::Dereference => {}
                    _ => self.note_change(expr),
                }
                (operand, Position::Other)
            }
            ExprKind::Cast { kind, operand } => {
                self.excuse_packed_address(expr.ty, operand);
                self.accept_conversion_of(operand);
                self.check_allocation(expr.ty, operand);
                if self.state.gates.casts && is_sound {
                    self.check_cast(expr, *kind, operand);
                }
                (operand, Position::Other)
            }
            ExprKind::Swizzle { base, .. } => (base, Position::Other),
            ExprKind::Binary { operator, at, left, right } => {
                if is_sound {
                    self.check_operation(
                        expr,
                        Operation { operator: *operator, at: *at, left, right },
                    );
                }
                self.postpone(right, Position::Other);
                (left, Position::Other)
            }
            ExprKind::CompoundAssign(it) => {
                if let Some(operation) = Operation::compound(expr).filter(|_| is_sound) {
                    self.check_operation(expr, operation);
                }
                self.note_change(expr);
                if self.state.gates.conversions && is_sound {
                    self.check_stored_result(expr, it);
                }
                self.postpone(it.right, Position::Other);
                (it.left, Position::Other)
            }
            ExprKind::Call(call) => {
                if is_sound {
                    format::check_call(
                        self.unit,
                        &mut self.state.format_wrappers,
                        self.returning,
                        call,
                    );
                    self.check_promises(expr, call);
                    self.check_null_arguments(call);
                    self.check_swapped_truths(call);
                    self.check_library_call(expr, call);
                    if self.unit.language.is_opencl() {
                        crate::opencl::arguments::check_call(self.unit, self.returning, call);
                    }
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

    /// A name has no operand.
    #[inline(always)]
    fn enter_name(&mut self, decl: DeclId, name: &'a Expr<'a>) -> Option<Operand<'a>> {
        self.count_use(decl);
        if self.is_shared_inline {
            self.unit.check_use_in_inline(decl, name.span.first);
        }
        None
    }

    #[inline(never)]
    fn enter_other(&mut self, expr: &'a Expr<'a>) {
        match &expr.kind {
            ExprKind::Conditional(it) if !expr.ty.is_error() => {
                self.check_conditional_precedence(it);
                self.check_test(it.condition, it.at);
                self.check_enum_operands(&enumeration::CHOSEN, it.at, it.then, it.otherwise);
            }
            ExprKind::CompoundLiteral { initializer, .. } => {
                self.check_compound_literal(initializer)
            }
            ExprKind::GenericSelection(it) => {
                it.control.iter().for_each(|control| self.check_unevaluated(control));
                self.unit.check_associations(it);
            }
            ExprKind::Atomic { name, operands } => self.check_memory_orders(*name, operands),
            ExprKind::InitList(list) => {
                self.check_listed_bits(expr.ty, list);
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
                if !self.is_unevaluated {
                    self.check_size_query(expr);
                }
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
    fn check_implicit_cast(
        &mut self,
        cast: &'a Expr<'a>,
        kind: CastKind,
        operand: &'a Expr<'a>,
        position: Position,
    ) {
        self.check_conversion(cast, operand, position);
        match kind {
            CastKind::IntegralCast => {
                if let TypeKind::Enum(id) = self.unit.types.kind(cast.ty) {
                    self.check_enum_conversion(id, operand);
                }
            }
            CastKind::PointerToBoolean | CastKind::IntegralToBoolean => {
                self.check_conversion_to_truth(operand, cast.span.first);
            }
            CastKind::BitCast | CastKind::NoOp => {
                self.excuse_packed_address(cast.ty, operand);
                self.check_allocation(cast.ty, operand);
            }
            _ => {}
        }
    }

    /// Checks a binary operator or a compound assignment. The commonest need next to nothing.
    #[inline(always)]
    fn check_operation(&mut self, expr: &'a Expr<'a>, it: Operation<'a>) {
        use BinaryOperator::{Add, Assign, Multiply, Subtract};
        let types = self.unit.types;
        match it.operator {
            Assign => {
                self.note_change(expr);
                self.check_assigned_bits(it.left, it.at, it.right);
                return self.check_assignment_form(it);
            }
            Add | Subtract if types.is_pointer(expr.ty) || types.is_pointer(it.left.ty) => {
                self.check_pointer_arithmetic(expr, it);
            }
            Add | Subtract | Multiply => self.check_overflow(expr, it.right),
            _ => self.check_rarer_operation(expr, it),
        }
        if self.state.gates.enum_arithmetic {
            self.check_enum_arithmetic(it);
        }
    }

    #[inline(never)]
    fn check_rarer_operation(&mut self, expr: &'a Expr<'a>, it: Operation<'a>) {
        use BinaryOperator::*;
        let is_plain = matches!(expr.kind, ExprKind::Binary { .. });
        if is_plain {
            self.check_precedence(it);
        }
        match it.operator {
            Divide | Remainder => {
                self.check_divisor(expr, it);
                self.check_size_quotient(it);
                self.check_overflow(expr, it.right);
            }
            ShiftLeft | ShiftRight => self.check_shift(expr, it),
            BitAnd | BitOr if is_plain => self.check_bitwise_on_truths(it),
            BitAnd | BitOr => self.check_assignment_form(it),
            BitXor if is_plain => self.check_xor(it),
            LogicalAnd | LogicalOr => {
                self.check_logical(it);
                self.check_tautology(expr);
            }
            Comma => {
                self.check_discarded(it.left);
                self.check_comma(it);
            }
            operator if operator.is_comparison() => {
                self.check_compared_ranges(expr, it);
                self.check_tautology(expr);
                self.check_comparison(expr, it);
            }
            _ => {}
        }
    }
}
