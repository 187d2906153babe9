//! The values of expressions.

use rcfe_ast::{
    BinaryOperator, CastKind, CompoundAssign, Conditional, DeclKind, Expr, ExprKind, Stmt,
    StmtKind, Type, UnaryOperator, ValueCategory,
};
use smallvec::SmallVec;

use super::place::Place;
use super::{Label, Lowering, NOTHING};
use crate::simulation::program::{Integer, Operand, Operation, Operator};

/// Tags of [`Operation::Mix`], above those of the binary operators.
const NEGATION: u32 = 64;
const SELECTION: u32 = 65;
const REINTERPRETATION: u32 = 66;
const CONVERSION: u32 = 67;

impl<'a> Lowering<'_, 'a> {
    pub(super) fn value(&mut self, expr: &'a Expr<'a>) -> Operand {
        match &expr.kind {
            ExprKind::IntegerLiteral(value) => Operand::Number(value.get() as i64),
            ExprKind::FloatingLiteral(value) => Operand::Token(value.to_f64().to_bits()),
            // Half of all operands.
            ExprKind::ImplicitCast { kind: CastKind::LValueToRValue, operand }
                if let ExprKind::DeclRef(variable) = operand.kind
                    && let Some(register) = self.draft.registers.get(&variable) =>
            {
                register.map_or(Operand::Omitted, Operand::Register)
            }
            _ => self.nested(expr.span, NOTHING, |this| this.compound_value(expr.without_parens())),
        }
    }

    fn compound_value(&mut self, expr: &'a Expr<'a>) -> Operand {
        match &expr.kind {
            // An object that is named and not read, as in `(void)tile[0]`.
            _ if expr.category == ValueCategory::LValue => {
                self.place(expr, false);
                NOTHING
            }
            ExprKind::IntegerLiteral(_) | ExprKind::FloatingLiteral(_) => self.value(expr),
            ExprKind::Cast { kind, operand } | ExprKind::ImplicitCast { kind, operand } => {
                self.cast(expr, *kind, operand)
            }
            ExprKind::Binary { operator: BinaryOperator::Assign, left, right, .. } => {
                let (value, place) = (self.value(right), self.place(left, true));
                self.store(&place, value);
                value
            }
            ExprKind::Binary { .. } if self.short_circuit(expr).is_some() => {
                let (result, end) = (self.register(), self.label());
                self.assign(result, Operand::Number(0));
                self.condition(expr, false, end);
                self.assign(result, Operand::Number(1));
                self.place_label(end);
                Operand::Register(result)
            }
            ExprKind::Binary { .. } => self.chain(expr),
            ExprKind::CompoundAssign(it) => self.compound_assignment(it),
            ExprKind::Unary { operator, operand } => self.unary(expr, *operator, operand),
            ExprKind::Conditional(it) => self.conditional(expr, it),
            ExprKind::BinaryConditional { common, selection } => {
                let common = self.value(common);
                let outer = self.draft.common.replace(common);
                let value = self.conditional(expr, selection);
                self.draft.common = outer;
                value
            }
            ExprKind::OpaqueValue(_) if let Some(common) = self.draft.common => common,
            ExprKind::Call(call) => self.call(expr, call),
            ExprKind::Member { .. }
            | ExprKind::Swizzle { .. }
            | ExprKind::Subscript { .. }
            | ExprKind::CompoundLiteral { .. } => {
                let place = self.place(expr, true);
                self.load(&place)
            }
            ExprKind::InitList(list) => self.list_value(expr, list),
            ExprKind::AsType(operand) => {
                let value = self.value(operand);
                match (self.scalar_integer(operand.ty), self.scalar_integer(expr.ty)) {
                    (Some(_), Some(_)) => self.convert(value, operand.ty, expr.ty),
                    _ => self.mix(REINTERPRETATION, value, NOTHING),
                }
            }
            ExprKind::ConvertVector(operand) => {
                let value = self.value(operand);
                self.convert(value, operand.ty, expr.ty)
            }
            ExprKind::WithCleanups(operand) | ExprKind::MaterializeTemporary(operand) => {
                self.value(operand)
            }
            ExprKind::Statement(Stmt { kind: StmtKind::Compound(items), .. }) => {
                match items.split_last() {
                    Some((Stmt { kind: StmtKind::Expr(last), .. }, rest)) => {
                        self.items(rest);
                        self.value(last)
                    }
                    _ => {
                        self.items(items);
                        self.unknown()
                    }
                }
            }
            ExprKind::ShuffleVector(operands) => {
                operands.iter().for_each(|operand| _ = self.value(operand));
                self.unknown()
            }
            // Its body runs only when it is called, and such a call is not followed.
            ExprKind::Block(_) => self.unknown(),
            ExprKind::DeclRef(decl)
                if !matches!(self.view.decls[*decl].kind, DeclKind::Enumerator { .. }) =>
            {
                self.unknown()
            }
            ExprKind::NullPointerLiteral | ExprKind::ImplicitValueInit => Operand::Number(0),
            _ => self.view.fold_integer(expr).map(|it| Operand::Number(it as i64)).unwrap_or_else(
                || {
                    self.give_up(expr.span);
                    NOTHING
                },
            ),
        }
    }

    /// For a scalar `&&` or `||`: the truth of an operand that decides it, and the operands.
    fn short_circuit(&self, expr: &'a Expr<'a>) -> Option<(bool, &'a Expr<'a>, &'a Expr<'a>)> {
        let ExprKind::Binary { operator, left, right, .. } = &expr.kind else { return None };
        let decides = match operator {
            BinaryOperator::LogicalAnd => false,
            BinaryOperator::LogicalOr => true,
            _ => return None,
        };
        (!self.view.types.is_vector(expr.ty)).then_some((decides, left, right))
    }

    /// Goes to `target` if the truth of `expr` is `when`.
    pub(super) fn condition(&mut self, expr: &'a Expr<'a>, when: bool, target: Label) {
        let expr = expr.without_parens();
        if let ExprKind::Unary { operator: UnaryOperator::LogicalNot, operand } = &expr.kind {
            return self.nested(expr.span, (), |this| this.condition(operand, !when, target));
        }
        let Some((decides, mut first, last)) = self.short_circuit(expr) else {
            let value = self.value(expr);
            return self.branch(value, when, target);
        };
        let mut earlier = SmallVec::<[_; 4]>::new();
        while let Some((_, left, right)) = self.short_circuit(first).filter(|it| it.0 == decides) {
            earlier.push(right);
            first = left;
        }
        self.nested(expr.span, (), |this| {
            let after = this.label();
            for &operand in std::iter::once(&first).chain(earlier.iter().rev()) {
                this.condition(operand, decides, if decides == when { target } else { after });
            }
            this.condition(last, when, target);
            this.place_label(after);
        });
    }

    /// `a + b - c`, which nests to the left however long it is.
    fn chain(&mut self, mut expr: &'a Expr<'a>) -> Operand {
        let mut links = SmallVec::<[_; 8]>::new();
        while let ExprKind::Binary { operator, left, right, .. } = &expr.kind
            && *operator != BinaryOperator::Assign
            && self.short_circuit(expr).is_none()
        {
            links.push((*operator, left.ty, &**right, expr.ty));
            expr = left;
        }
        let first = self.value(expr);
        links.into_iter().rev().fold(first, |left, (operator, left_type, right, result)| {
            let second = self.value(right);
            self.operate(operator, (left, left_type), (second, right.ty), result)
        })
    }

    fn operate(
        &mut self,
        operator: BinaryOperator,
        (left, left_type): (Operand, Type),
        (right, right_type): (Operand, Type),
        result: Type,
    ) -> Operand {
        use BinaryOperator as Written;
        let types = self.view.types;
        if (left, right) == (Operand::Omitted, Operand::Omitted) {
            return Operand::Omitted;
        }
        match (operator, types.pointee(left_type), types.pointee(right_type)) {
            (Written::Comma, ..) => return right,
            (Written::Add, Some(element), None) => {
                return self.element(left, element, right, right_type);
            }
            (Written::Add, None, Some(element)) => {
                return self.element(right, element, left, left_type);
            }
            (Written::Subtract, Some(element), None) => {
                let back =
                    self.binary(Operator::Subtract, Integer::LONG, Operand::Number(0), right);
                return self.offset(left, back, self.size_of(element));
            }
            (Written::Subtract, Some(element), Some(_)) => {
                let bytes = self.binary(Operator::Subtract, Integer::LONG, left, right);
                let size = Operand::Number(self.size_of(element).into());
                return self.binary(Operator::Divide, Integer::LONG, bytes, size);
            }
            _ => {}
        }
        let (Some(ty), Some((plain, is_swapped))) =
            (self.integer(left_type), plain_operator(operator))
        else {
            return self.mix(operator as u32, left, right);
        };
        let (left, right) = if is_swapped { (right, left) } else { (left, right) };
        let value = self.binary(plain, ty, left, right);
        match plain.is_comparison() && types.is_vector(result) {
            // OpenCL C 6.5.6: true is -1 in a vector.
            true => self.binary(Operator::Subtract, Integer::LONG, Operand::Number(0), value),
            false => value,
        }
    }

    /// The address of `pointer[index]`.
    pub(super) fn element(
        &mut self,
        pointer: Operand,
        element: Type,
        index: Operand,
        index_type: Type,
    ) -> Operand {
        // A `uint` index that has wrapped below zero is far outside, on whichever side one counts it.
        let index = match self.scalar_integer(index_type) {
            Some(Integer { bits: 32, is_signed: false }) => self.narrow(index, Integer::INT),
            _ => index,
        };
        self.offset(pointer, index, self.size_of(element))
    }

    fn compound_assignment(&mut self, it: &'a CompoundAssign<'a>) -> Operand {
        let (right, place) = (self.value(it.right), self.place(it.left, true));
        let old = self.load(&place);
        let left = self.convert(old, it.left.ty, it.left_type);
        let new =
            self.operate(it.operator, (left, it.left_type), (right, it.right.ty), it.result_type);
        let new = self.convert(new, it.result_type, it.left.ty);
        self.store(&place, new);
        new
    }

    fn unary(
        &mut self,
        expr: &'a Expr<'a>,
        operator: UnaryOperator,
        operand: &'a Expr<'a>,
    ) -> Operand {
        use UnaryOperator::*;
        let number = |number| (Operand::Number(number), operand.ty);
        match operator {
            AddressOf => {
                let place = self.place(operand, false);
                self.address_of(&place)
            }
            PreIncrement | PostIncrement | PreDecrement | PostDecrement => {
                let place = self.place(operand, true);
                let old = self.load(&place);
                let old = self.compute(Operation::Copy, [old, NOTHING]);
                let step = if matches!(operator, PreIncrement | PostIncrement) { 1 } else { -1 };
                let step = (Operand::Number(step), Type::INT);
                let new = self.operate(BinaryOperator::Add, (old, operand.ty), step, operand.ty);
                self.store(&place, new);
                if let (Place::Memory(_), Some(site)) = (place, self.program.sites.last_mut()) {
                    site.is_count = true;
                }
                if operator.is_postfix() { old } else { new }
            }
            _ => {
                let value = (self.value(operand), operand.ty);
                match operator {
                    Plus => value.0,
                    Minus => self.operate(BinaryOperator::Subtract, number(0), value, expr.ty),
                    BitNot => self.operate(BinaryOperator::BitXor, value, number(-1), expr.ty),
                    LogicalNot => self.operate(BinaryOperator::Equal, value, number(0), expr.ty),
                    _ => self.mix(NEGATION, value.0, Operand::Number(operator as i64)),
                }
            }
        }
    }

    fn conditional(&mut self, expr: &'a Expr<'a>, it: &'a Conditional<'a>) -> Operand {
        if self.view.types.is_vector(it.condition.ty) {
            let operands = [&*it.condition, it.then, it.otherwise];
            let [condition, then, otherwise] = operands.map(|operand| self.value(operand));
            let choices = self.mix(SELECTION, then, otherwise);
            return self.mix(SELECTION, condition, choices);
        }
        self.choose(
            expr.ty,
            |this, otherwise| this.condition(it.condition, false, otherwise),
            |this, is_first| this.value(if is_first { it.then } else { it.otherwise }),
        )
    }

    /// One of two values. `test` jumps to its label for the second.
    pub(super) fn choose(
        &mut self,
        ty: Type,
        test: impl FnOnce(&mut Self, Label),
        mut choice: impl FnMut(&mut Self, bool) -> Operand,
    ) -> Operand {
        let result = self.is_kept(ty).then(|| self.register());
        let (otherwise, end) = (self.label(), self.label());
        test(self, otherwise);
        for (is_first, next) in [(true, otherwise), (false, end)] {
            let value = choice(self, is_first);
            result.into_iter().for_each(|result| self.assign(result, value));
            if is_first {
                self.jump(end);
            }
            self.place_label(next);
        }
        result.map_or(Operand::Omitted, Operand::Register)
    }

    fn cast(&mut self, expr: &'a Expr<'a>, kind: CastKind, operand: &'a Expr<'a>) -> Operand {
        let types = self.view.types;
        match kind {
            CastKind::LValueToRValue => {
                if let ExprKind::DeclRef(_) = operand.kind
                    && types.address_space(operand.ty) == rcfe_ast::AddressSpace::Constant
                    && !self.is_record(operand.ty)
                    && !types.is_pointer(operand.ty)
                {
                    return self.constant_variable(expr, operand);
                }
                let place = self.place(operand, true);
                self.load(&place)
            }
            CastKind::ArrayToPointerDecay => {
                let place = self.place(operand, false);
                self.address_of(&place)
            }
            _ => {
                let value = self.value(operand);
                match kind {
                    CastKind::NoOp
                    | CastKind::VectorSplat
                    | CastKind::AddressSpaceConversion
                    | CastKind::ToVoid
                    | CastKind::ZeroToOCLOpaqueType
                    | CastKind::NullToPointer
                    | CastKind::AtomicToNonAtomic
                    | CastKind::NonAtomicToAtomic => value,
                    CastKind::BitCast if let Some(pointee) = types.pointee(expr.ty) => {
                        if types.is_vector(pointee) {
                            let site = self.mark(expr.span);
                            self.effect(Operation::Retype(site), [value, NOTHING]);
                        }
                        value
                    }
                    // Only the driver knows an object's address, so what is done with it is lost.
                    CastKind::PointerToIntegral
                    | CastKind::IntegralToPointer
                    | CastKind::ToUnion => self.unknown(),
                    CastKind::BitCast => self.mix(REINTERPRETATION, value, NOTHING),
                    CastKind::BooleanToSignedIntegral => {
                        self.binary(Operator::Subtract, Integer::LONG, Operand::Number(0), value)
                    }
                    _ => self.convert(value, operand.ty, expr.ty),
                }
            }
        }
    }

    /// The value of a number or a sampler in `constant` memory.
    fn constant_variable(&mut self, read: &'a Expr<'a>, variable: &'a Expr<'a>) -> Operand {
        match (self.view.fold_integer(read), &variable.kind) {
            (Some(number), _) => Operand::Number(number as i64),
            (None, ExprKind::DeclRef(decl)) => Operand::Token(!(decl.index() as u64)),
            _ => self.unknown(),
        }
    }

    pub(super) fn convert(&mut self, value: Operand, from: Type, to: Type) -> Operand {
        let types = self.view.types;
        match (self.integer(from), self.integer(to)) {
            _ if types.same_unqualified(from, to) => value,
            (Some(from), Some(_)) if types.is_bool(to) => {
                self.binary(Operator::NotEqual, from, value, Operand::Number(0))
            }
            (Some(from), Some(to)) => {
                let holds_all = to.bits == 64
                    || from == to
                    || to.bits > from.bits && (to.is_signed || !from.is_signed);
                if holds_all { value } else { self.narrow(value, to) }
            }
            _ => self.mix(CONVERSION, value, Operand::Number(self.size_of(to).into())),
        }
    }

    fn narrow(&mut self, value: Operand, to: Integer) -> Operand {
        match value {
            Operand::Number(number) => Operand::Number(to.wrap(number)),
            Operand::Register(_) => self.compute(Operation::Convert(to), [value, NOTHING]),
            _ => value,
        }
    }
}

/// The operator for integers, and whether it takes the operands in the other order.
pub(super) fn plain_operator(operator: BinaryOperator) -> Option<(Operator, bool)> {
    use BinaryOperator as Written;
    let plain = match operator {
        Written::Multiply => Operator::Multiply,
        Written::Divide => Operator::Divide,
        Written::Remainder => Operator::Remainder,
        Written::Add => Operator::Add,
        Written::Subtract => Operator::Subtract,
        Written::ShiftLeft => Operator::ShiftLeft,
        Written::ShiftRight => Operator::ShiftRight,
        Written::Less | Written::Greater => Operator::Less,
        Written::LessEqual | Written::GreaterEqual => Operator::LessEqual,
        Written::Equal => Operator::Equal,
        Written::NotEqual => Operator::NotEqual,
        Written::BitAnd => Operator::And,
        Written::BitXor => Operator::Xor,
        Written::BitOr => Operator::Or,
        _ => return None,
    };
    Some((plain, matches!(operator, Written::Greater | Written::GreaterEqual)))
}
