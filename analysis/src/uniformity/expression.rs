//! What each sort of expression stands for, given what its operands do.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    AddressSpace, BinaryOperator, CastKind, Expr, ExprKind, InitList, Stmt, StmtKind, Type,
    UnaryOperator, ValueCategory,
};

use super::memory::{MOST_LANES, Storage, Target, lane};
use super::network::{NodeId, Operation};
use super::translate::{Meaning, Translator, UNIFORM, control_of};

impl<'a> Translator<'_, 'a> {
    fn object(&mut self, expr: &Expr<'a>) -> Target {
        match self.meaning(expr) {
            Meaning::Object(target) => target,
            value => Target::other(self.whole(value)),
        }
    }

    pub fn pointee(&mut self, pointer: &Expr<'a>) -> Target {
        match self.meaning(pointer) {
            Meaning::Address(target) => target,
            value => Target::other(self.whole(value)),
        }
    }

    /// A part of `target` that `index` chooses.
    fn indexed(&mut self, target: Target, index: NodeId) -> Target {
        Target { address: self.combine(&[target.address, index]), is_part: true, ..target }
    }

    /// An lvalue designates an object, and anything else has the object's value.
    fn designate(&mut self, expr: &Expr<'a>, target: Target) -> Meaning {
        if expr.category == ValueCategory::LValue {
            Meaning::Object(target)
        } else {
            self.load(target)
        }
    }

    pub fn expression(&mut self, expr: &'a Expr<'a>) -> Meaning {
        let view = self.view;
        match &expr.kind {
            &ExprKind::DeclRef(decl) if expr.category == ValueCategory::LValue => {
                Meaning::Object(self.variable(decl))
            }
            ExprKind::IntegerLiteral(value) => Meaning::Value(self.constant(Some(value.get()))),
            ExprKind::DeclRef(_)
            | ExprKind::CharacterLiteral(_)
            | ExprKind::BoolLiteral(_)
            | ExprKind::TypeQuery { .. } => Meaning::Value(self.constant(view.fold_integer(expr))),
            ExprKind::FloatingLiteral(_) | ExprKind::Block(_) => Meaning::Value(UNIFORM),
            ExprKind::ImplicitCast { kind, operand } | ExprKind::Cast { kind, operand } => {
                self.cast(expr, *kind, operand)
            }
            ExprKind::Member { base, field, is_arrow } => {
                let record = if *is_arrow { self.pointee(base) } else { self.object(base) };
                self.designate(expr, self.member(record, *field))
            }
            &ExprKind::Swizzle { ref base, lanes, is_arrow, .. } => {
                let count = self.lane_count(expr.ty).min(MOST_LANES);
                if let vector @ Meaning::Lanes { count: whole, .. } = self.meaning(base) {
                    let chosen: Vec<_> =
                        (0..count).map(|it| self.lane_of(vector, lane(lanes, it), whole)).collect();
                    return self.of_lanes(&chosen);
                }
                let vector = if is_arrow { self.pointee(base) } else { self.object(base) };
                self.designate(expr, vector.with_lanes(lanes, count))
            }
            ExprKind::Subscript { base, index } => {
                let is_vector = view.types.is_vector(base.ty);
                let whole = if is_vector { self.object(base) } else { self.pointee(base) };
                let target = match is_vector.then(|| view.fold_integer(index)) {
                    Some(Some(lane @ 0..16)) => whole.with_lanes(lane as u64, 1),
                    _ => {
                        let index = self.value(index);
                        self.indexed(whole, index)
                    }
                };
                self.designate(expr, target)
            }
            ExprKind::Unary { operator, operand } => self.unary(expr, *operator, operand),
            ExprKind::Binary { operator, left, right, .. } => {
                self.binary(expr, *operator, left, right)
            }
            ExprKind::CompoundAssign(it) => {
                self.update(expr, it.left, it.operator, self.meaning(it.right))[1]
            }
            ExprKind::Conditional(it) => self.select(expr, it.condition, [it.then, it.otherwise]),
            ExprKind::BinaryConditional { common, selection } => {
                self.select(expr, common, [common, selection.otherwise])
            }
            ExprKind::OpaqueValue(source) => self.meaning(source),
            ExprKind::CompoundLiteral { initializer, .. } => self.meaning(initializer),
            ExprKind::InitList(list) if (2..=MOST_LANES).contains(&self.lane_count(expr.ty)) => {
                self.vector(list, expr.ty)
            }
            ExprKind::Statement(Stmt { kind: StmtKind::Compound([.., last]), .. }) => {
                match &last.kind {
                    StmtKind::Expr(result) => self.meaning(result),
                    _ => Meaning::Value(UNIFORM),
                }
            }
            ExprKind::Call(call) => self.call(expr, call),
            _ => {
                let mut operands = Vec::new();
                Node::Expr(expr).for_each_child(view.decls, view.types, |child| {
                    if let Node::Expr(operand) = child {
                        operands.push(self.value(operand));
                    }
                });
                Meaning::Value(self.combine(&operands))
            }
        }
    }

    fn cast(&mut self, expr: &'a Expr<'a>, kind: CastKind, operand: &'a Expr<'a>) -> Meaning {
        let (view, meaning) = (self.view, self.meaning(operand));
        match (kind, meaning) {
            (CastKind::LValueToRValue, Meaning::Object(target)) => {
                let named = match operand.without_parens().kind {
                    ExprKind::DeclRef(decl) => decl,
                    _ => return self.load(target),
                };
                if let Storage::Other = target.storage {
                    return Meaning::Value(self.constant(view.fold_integer(expr)));
                }
                let value = self.load(target);
                let space = view.types.pointee(expr.ty).map(|it| view.types.address_space(it));
                if matches!(space, Some(AddressSpace::Private | AddressSpace::Generic))
                    && let Some(index) =
                        self.parameters.iter().take(u64::BITS as usize).position(|&it| it == named)
                {
                    let address = self.whole(value);
                    return Meaning::Address(Target {
                        storage: Storage::Pointee(index, None),
                        address,
                        is_part: true,
                    });
                }
                value
            }
            (CastKind::ArrayToPointerDecay, _) => {
                Meaning::Address(Target { is_part: true, ..self.object(operand) })
            }
            (
                CastKind::LValueToRValue
                | CastKind::NoOp
                | CastKind::AddressSpaceConversion
                | CastKind::VectorSplat,
                _,
            ) => meaning,
            (CastKind::IntegralCast, _) => self.lanewise(Operation::Merge, &[meaning], expr.ty),
            (CastKind::IntegralToBoolean, _) => Meaning::Value(self.truth(operand)),
            _ => self.lanewise(Operation::Combine, &[meaning], expr.ty),
        }
    }

    fn unary(
        &mut self,
        expr: &'a Expr<'a>,
        operator: UnaryOperator,
        operand: &'a Expr<'a>,
    ) -> Meaning {
        use BinaryOperator::{Add, Equal, Subtract};
        use UnaryOperator::*;
        let meaning = self.meaning(operand);
        let (number, binary) = match operator {
            AddressOf => return Meaning::Address(self.object(operand)),
            Dereference => return Meaning::Object(self.pointee(operand)),
            Plus => return meaning,
            PreIncrement | PostIncrement => (1, Add),
            PreDecrement | PostDecrement => (1, Subtract),
            Minus => (0, Subtract),
            BitNot => (-1, Subtract),
            LogicalNot => (0, Equal),
            _ => return self.lanewise(Operation::Combine, &[meaning], expr.ty),
        };
        let number = Meaning::Value(self.constant(Some(number)));
        match operator {
            Minus | BitNot | LogicalNot => {
                self.lanewise(Operation::Binary(binary), &[number, meaning], expr.ty)
            }
            _ => self.update(expr, operand, binary, number)[usize::from(!operator.is_postfix())],
        }
    }

    fn binary(
        &mut self,
        expr: &'a Expr<'a>,
        operator: BinaryOperator,
        left: &'a Expr<'a>,
        right: &'a Expr<'a>,
    ) -> Meaning {
        use BinaryOperator::{Add, Assign, Comma, LogicalAnd, LogicalOr, Subtract};
        let operands = [self.meaning(left), self.meaning(right)];
        match (operator, operands[0]) {
            (Assign, _) => {
                let target = self.object(left);
                self.store(target, operands[1], control_of(self.block), left.span);
                operands[1]
            }
            (Comma, _) => operands[1],
            (LogicalAnd | LogicalOr, _) => {
                let left = self.tested(left);
                self.lanewise(Operation::Combine, &[left, operands[1]], expr.ty)
            }
            (Add | Subtract, Meaning::Address(target)) if self.view.types.is_pointer(expr.ty) => {
                let offset = self.whole(operands[1]);
                Meaning::Address(self.indexed(target, offset))
            }
            _ => self.lanewise(Operation::Binary(operator), &operands, expr.ty),
        }
    }

    /// Returns the value before and the value after.
    fn update(
        &mut self,
        expr: &'a Expr<'a>,
        lvalue: &'a Expr<'a>,
        operator: BinaryOperator,
        change: Meaning,
    ) -> [Meaning; 2] {
        let target = self.object(lvalue);
        let before = self.load(target);
        let after = self.lanewise(Operation::Binary(operator), &[before, change], lvalue.ty);
        self.store(target, after, control_of(self.block), expr.span);
        [before, after]
    }

    fn select(
        &mut self,
        expr: &'a Expr<'a>,
        condition: &'a Expr<'a>,
        choices: [&'a Expr<'a>; 2],
    ) -> Meaning {
        match choices.map(|it| self.evaluated(it)) {
            [Some(first), Some(second)] => {
                let condition = self.tested(condition);
                self.lanewise(Operation::Select, &[condition, first, second], expr.ty)
            }
            [first, second] => first.or(second).unwrap_or(Meaning::Value(UNIFORM)),
        }
    }

    /// A condition's `&&` and `||` are edges and not elements, so they are put together here.
    fn tested(&mut self, condition: &'a Expr<'a>) -> Meaning {
        self.evaluated(condition).unwrap_or_else(|| {
            let (mut pending, mut tests) = (vec![condition], Vec::new());
            while let Some(part) = pending.pop() {
                match &part.without_parens().kind {
                    ExprKind::Binary { left, right, .. } if self.evaluated(part).is_none() => {
                        pending.extend([&**left, right])
                    }
                    _ => tests.push(self.value(part)),
                }
            }
            Meaning::Value(self.combine(&tests))
        })
    }

    fn vector(&mut self, list: &InitList<'a>, ty: Type) -> Meaning {
        let mut lanes = Vec::new();
        for part in list.elements {
            let (meaning, count) = (self.meaning(part.value), self.lane_count(part.value.ty));
            lanes.extend((0..count).map(|it| self.lane_of(meaning, it, count)));
        }
        lanes.resize(self.lane_count(ty) as usize, UNIFORM);
        self.of_lanes(&lanes)
    }
}
