//! Data flow: whether the value of an expression varies, and what its assignments change.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    AddressSpace, BinaryOperator, CastKind, Conditional, DeclId, DeclKind, Expr, ExprKind,
    UnaryOperator,
};
use rcfe_base::Span;

use super::Analysis;
use super::builtin::literal;
use super::state::{Control, Form, Place, Step, StepKind, Value};

/// What an lvalue designates.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub storage: Storage,
    /// What decides which object or which part of it is meant.
    pub address: Value,
    /// Whether it is only a part of its place, such as an element of an array.
    pub is_part: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Storage {
    Private(Place),
    /// What the pointer parameter of this index points to, or one member of that.
    Pointee(usize, Option<DeclId>),
    /// Memory that is not followed. Work-items that read one address there get one value.
    Other,
}

impl Target {
    fn other(address: Value) -> Self {
        Self { storage: Storage::Other, address, is_part: true }
    }

    pub(super) fn member(mut self, field: DeclId) -> Self {
        match &mut self.storage {
            Storage::Private(Place { member: member @ None, .. })
            | Storage::Pointee(_, member @ None) => {
                *member = Some(field);
            }
            _ => self.is_part = true,
        }
        self
    }
}

impl<'a> Analysis<'_, 'a> {
    /// Whether each work-item has a copy of the variable.
    pub(super) fn is_private(&self, variable: DeclId) -> bool {
        let decl = &self.unit.decls[variable];
        matches!(decl.kind, DeclKind::Variable(it) | DeclKind::Parameter(it) if !it.has_static_storage)
            && matches!(
                self.unit.types.address_space(decl.ty),
                AddressSpace::Private | AddressSpace::Default
            )
    }

    /// `value` with one more step on its path, if it has one.
    pub(super) fn traced(&mut self, value: Value, kind: StepKind, span: Span) -> Value {
        let path = value.path.map(|_| self.step(Step { span, kind, previous: value.path }));
        Value { path, ..value }
    }

    pub(super) fn step(&mut self, step: Step) -> u32 {
        self.steps.push(step);
        self.steps.len() as u32 - 1
    }

    /// What `variable` holds once those whom `control` lets through have stored `value` in it.
    pub(super) fn assigned(
        &mut self,
        value: Value,
        control: Control,
        variable: DeclId,
        span: Span,
    ) -> Value {
        match (value.path, control.value.is_uniform()) {
            (_, true) => self.traced(value, StepKind::Assigned(variable), span),
            (Some(_), false) => {
                self.traced(value.with(control.value), StepKind::Assigned(variable), span)
            }
            (None, false) => {
                self.traced(value.with(control.value), StepKind::AssignedBySome(variable), span)
            }
        }
    }

    pub(super) fn store(&mut self, target: Target, value: Value, span: Span) {
        let value = if target.address.is_uniform() { value } else { value.with(target.address) };
        match target.storage {
            Storage::Private(place) => {
                let value = self.assigned(value, self.control(), place.variable, span);
                if target.is_part || self.is_optional {
                    self.state.blend(place, value);
                } else {
                    self.state.replace(place, value);
                }
            }
            Storage::Pointee(index, member) => {
                let value = self.assigned(value, self.control(), self.parameters[index], span);
                let stores = &mut self.summary.stores;
                match stores.iter_mut().find(|it| (it.0, it.1) == (index, member)) {
                    Some(earlier) => _ = earlier.2.join(value),
                    None => stores.push((index, member, value.with(value))),
                }
            }
            Storage::Other => {}
        }
    }

    fn load(&self, target: Target) -> Value {
        match target.storage {
            Storage::Private(place) if !target.is_part => self.state.read(place),
            Storage::Private(place) => self.state.read(place).with(target.address),
            _ => target.address.with(target.address),
        }
    }

    fn target(&mut self, lvalue: &'a Expr<'a>) -> Target {
        let part = |target: Target, index: Value| Target {
            address: target.address.with(index),
            is_part: true,
            ..target
        };
        match &lvalue.without_parens().kind {
            &ExprKind::DeclRef(variable) if self.is_private(variable) => {
                let storage = Storage::Private(Place { variable, member: None });
                Target { storage, address: Value::default(), is_part: false }
            }
            ExprKind::DeclRef(_) => Target::other(Value::default()),
            ExprKind::Member { base, field, is_arrow } => {
                let record = if *is_arrow { self.pointee(base) } else { self.target(base) };
                record.member(*field)
            }
            ExprKind::Swizzle { base, is_arrow, .. } => {
                let vector = if *is_arrow { self.pointee(base) } else { self.target(base) };
                part(vector, Value::default())
            }
            ExprKind::Subscript { base, index } => {
                let whole = if self.unit.types.is_vector(base.ty) {
                    self.target(base)
                } else {
                    self.pointee(base)
                };
                part(whole, self.value(index))
            }
            ExprKind::Unary { operator: UnaryOperator::Dereference, operand } => {
                self.pointee(operand)
            }
            _ => Target::other(self.value(lvalue)),
        }
    }

    /// What a pointer points to.
    pub(super) fn pointee(&mut self, pointer: &'a Expr<'a>) -> Target {
        match &pointer.without_parens().kind {
            ExprKind::Unary { operator: UnaryOperator::AddressOf, operand } => self.target(operand),
            ExprKind::ImplicitCast { kind: CastKind::ArrayToPointerDecay, operand } => {
                Target { is_part: true, ..self.target(operand) }
            }
            ExprKind::ImplicitCast {
                kind: CastKind::NoOp | CastKind::AddressSpaceConversion,
                operand,
            } => self.pointee(operand),
            _ => {
                let mut target = Target::other(self.value(pointer));
                if let ExprKind::DeclRef(decl) = pointer.without_implicit().kind
                    && let Some(index) = self.parameters.iter().position(|&it| it == decl)
                    && let Some(pointee) = self.unit.types.pointee(pointer.ty)
                    && matches!(
                        self.unit.types.address_space(pointee),
                        AddressSpace::Private | AddressSpace::Generic
                    )
                {
                    target.storage = Storage::Pointee(index, None);
                }
                target
            }
        }
    }

    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Value {
        use UnaryOperator::*;
        if !self.state.is_reached {
            return Value::default();
        }
        let expr = expr.without_parens();
        match &expr.kind {
            ExprKind::IntegerLiteral(_) | ExprKind::TypeQuery { .. } | ExprKind::Block(_) => {
                Value::default()
            }
            ExprKind::Unary { operator: AddressOf, operand }
            | ExprKind::ImplicitCast { kind: CastKind::ArrayToPointerDecay, operand } => {
                self.target(operand).address
            }
            ExprKind::DeclRef(_)
            | ExprKind::Member { .. }
            | ExprKind::Swizzle { .. }
            | ExprKind::Subscript { .. }
            | ExprKind::Unary { operator: Dereference, .. } => {
                let target = self.target(expr);
                self.load(target)
            }
            ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand } => {
                self.value(operand)
            }
            ExprKind::Unary {
                operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement,
                operand,
            } => self.update(operand, Value::default(), expr.span),
            ExprKind::CompoundAssign(it) => {
                let right = self.value(it.right);
                self.update(it.left, right, expr.span)
            }
            ExprKind::Binary { operator: BinaryOperator::Assign, left, right, .. } => {
                let (value, target) = (self.value(right), self.target(left));
                self.store(target, value, left.span);
                value
            }
            ExprKind::Binary { .. } | ExprKind::ImplicitCast { .. } | ExprKind::Cast { .. } => {
                self.chain(expr)
            }
            ExprKind::Conditional(it) => self.select(it.condition, it),
            ExprKind::BinaryConditional { common, selection } => self.select(common, selection),
            ExprKind::Call(call) => {
                let value = self.call(call, expr.span);
                if self.is_solitary { Value::default() } else { value }
            }
            _ => {
                let mut all = Value::default();
                Node::Expr(expr).for_each_child(self.unit.decls, self.unit.types, |child| {
                    match child {
                        Node::Expr(operand) => all = all.with(self.value(operand)),
                        Node::Stmt(stmt) => self.statement(stmt),
                        _ => {}
                    }
                });
                all
            }
        }
    }

    fn update(&mut self, lvalue: &'a Expr<'a>, change: Value, span: Span) -> Value {
        let target = self.target(lvalue);
        let value = self.load(target).with(change);
        self.store(target, value, span);
        value
    }

    /// Evaluates an operand that only those whom `control` lets through evaluate.
    fn optional(&mut self, control: Control, operand: &'a Expr<'a>) -> Value {
        let before = (self.enclosing, self.is_optional);
        (self.enclosing, self.is_optional) = (self.enclosing.and(control), true);
        let value = self.value(operand);
        (self.enclosing, self.is_optional) = before;
        value
    }

    fn select(&mut self, condition: &'a Expr<'a>, it: &'a Conditional<'a>) -> Value {
        let (test, was_solitary) = (self.value(condition), self.is_solitary);
        let (control, mut value) = (Control::on(test, condition.span), test);
        for (outcome, operand) in [(true, &*it.then), (false, &*it.otherwise)] {
            self.is_solitary = was_solitary || test.form == Form::SizeTest(outcome);
            value = value.with(self.optional(control, operand));
        }
        self.is_solitary = was_solitary;
        value
    }

    /// Operators and casts, whose left operands may nest without end.
    fn chain(&mut self, expr: &'a Expr<'a>) -> Value {
        let (mut first, mut rest) = (expr, Vec::new());
        loop {
            first = match &first.kind {
                ExprKind::Binary { operator, left, right, .. }
                    if *operator != BinaryOperator::Assign =>
                {
                    rest.push((left.span, *operator, &**right));
                    left
                }
                ExprKind::ImplicitCast { kind: CastKind::ArrayToPointerDecay, .. } => break,
                ExprKind::ImplicitCast { operand, .. } | ExprKind::Cast { operand, .. } => operand,
                _ => break,
            };
        }
        let mut value = self.value(first);
        for (so_far, operator, right) in rest.into_iter().rev() {
            value = match operator {
                BinaryOperator::Comma => self.value(right),
                BinaryOperator::Equal | BinaryOperator::NotEqual | BinaryOperator::Greater
                    if matches!(value.form, Form::LocalSize(_)) && literal(right) == Some(1) =>
                {
                    Value { form: Form::SizeTest(operator == BinaryOperator::Equal), ..value }
                }
                BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr => {
                    value.with(self.optional(Control::on(value, so_far), right))
                }
                _ => {
                    let other = self.value(right);
                    let is_uniform =
                        self.cancels_out(value.form, operator, other.form, literal(right));
                    let is_size =
                        |it: Value| matches!(it.form, Form::LocalSize(_) | Form::SizeMultiple);
                    match operator {
                        _ if is_uniform => Value::default(),
                        // However the id was put together, this numbers its work-group.
                        BinaryOperator::Divide if is_size(other) => other.with(other),
                        BinaryOperator::Multiply if is_size(value) || is_size(other) => {
                            let product = value.with(other);
                            let form = if product.path.is_none() {
                                Form::SizeMultiple
                            } else {
                                Form::Unknown
                            };
                            Value { form, ..product }
                        }
                        _ => value.with(other),
                    }
                }
            };
        }
        value
    }

    /// Whether the operation takes an id to something that its whole work-group shares.
    fn cancels_out(
        &self,
        left: Form,
        operator: BinaryOperator,
        right: Form,
        constant: Option<i128>,
    ) -> bool {
        use BinaryOperator::{Divide, GreaterEqual, Less, ShiftRight, Subtract};
        let (Form::GlobalId(dimension) | Form::LocalId(dimension)) = left else { return false };
        let extent = self.geometry.extents.map(|it| i128::from(it[usize::from(dimension)]).max(1));
        let is_local = left == Form::LocalId(dimension);
        match (operator, extent.zip(constant)) {
            (Subtract, _) => right == Form::LocalId(dimension),
            (Less | GreaterEqual, _) if is_local && right == Form::LocalSize(dimension) => true,
            (Divide | Less | GreaterEqual, Some((extent, bound))) => {
                bound % extent == 0 || is_local && bound > extent
            }
            (ShiftRight, Some((extent, bits @ 0..64))) => (1 << bits) % extent == 0,
            _ => false,
        }
    }
}
