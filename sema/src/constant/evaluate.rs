//! The walk over an expression that computes its value.

use std::sync::Arc;

use num_bigint::BigInt;
use rcfe_ast::{
    BinaryOperator, DeclKind, Designator, Expr, ExprKind, OffsetOf, SourceQuery, StmtKind, Type,
    TypeQuery, UnaryOperator, ValueCategory,
};
use smallvec::SmallVec;

use super::context::Context;
use super::read::Arguments;
use super::value::{Address, Base, Folded, Real, Reason, Value, fail};

/// How many reads of `const` objects one evaluation may make, and the depth of its walk beyond which
/// it makes none. An initializer can name its own object, and n objects can take 2^n reads.
const MOST_READS: u32 = 1 << 20;
const DEEPEST_READ: u32 = 256;

pub(super) struct Evaluator<'e, 'a> {
    pub(super) context: Context<'e, 'a>,
    reads: u32,
    depth: u32,
    is_reading: bool,
    /// While the condition of an attribute is evaluated, the call that it is asked about.
    pub(super) call: Option<Arguments<'e, 'a>>,
    /// The operand of the latest `a ?: b`, which is needed twice, and its value.
    shared: Option<(&'e Expr<'a>, Value<'e, 'a>)>,
}

impl<'e, 'a> Evaluator<'e, 'a> {
    pub(super) fn new(context: Context<'e, 'a>) -> Self {
        Self { context, reads: 0, depth: 0, is_reading: false, call: None, shared: None }
    }

    /// Runs `action` on another object's initializer, within the budget for such reads.
    pub(super) fn within_read<T>(
        &mut self,
        reader: &Expr<'a>,
        action: impl FnOnce(&mut Self) -> Folded<T>,
    ) -> Folded<T> {
        // The first read is made at any depth: only chains of them can be endless.
        if self.reads >= MOST_READS || self.is_reading && self.depth >= DEEPEST_READ {
            return fail(reader, Reason::RunTimeValue);
        }
        self.reads += 1;
        let was_reading = std::mem::replace(&mut self.is_reading, true);
        let result = self.deeper(action);
        self.is_reading = was_reading;
        result.or_else(|obstacle| match obstacle.reason {
            Reason::AlreadyReported => Err(obstacle),
            _ => fail(reader, Reason::RunTimeValue),
        })
    }

    pub(super) fn deeper<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = action(self);
        self.depth -= 1;
        result
    }

    pub(super) fn integer(&mut self, expr: &'e Expr<'a>) -> Folded<i128> {
        match self.value(expr)? {
            Value::Real(Real::Integer(value)) => Ok(value),
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    /// As `integer`, but a value that no `i128` holds is the inner `Err`.
    pub(super) fn any_integer(&mut self, expr: &'e Expr<'a>) -> Folded<Result<i128, Arc<BigInt>>> {
        match self.value(expr)? {
            Value::Real(Real::Integer(value)) => Ok(Ok(value)),
            Value::Wide(number) => Ok(Err(number)),
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    pub(super) fn truth(&mut self, expr: &'e Expr<'a>) -> Folded<bool> {
        let value = self.value(expr)?;
        self.truth_of(&value).map_or_else(|| fail(expr, Reason::RunTimeValue), Ok)
    }

    pub(super) fn truth_of(&self, value: &Value<'e, 'a>) -> Option<bool> {
        match *value {
            Value::Wide(_) => Some(true),
            Value::Real(real) => Some(real.is_nonzero()),
            Value::Complex(real, imaginary) => Some(real.is_nonzero() || imaginary.is_nonzero()),
            Value::Address(Address { base: Base::Null, offset }) => Some(offset != 0),
            Value::Address(address) => (!self.is_weak(address.base)).then_some(true),
            Value::Deferred => None,
        }
    }

    pub(super) fn value(&mut self, expr: &'e Expr<'a>) -> Folded<Value<'e, 'a>> {
        self.deeper(|this| this.compute(expr))
    }

    fn compute(&mut self, expr: &'e Expr<'a>) -> Folded<Value<'e, 'a>> {
        let expr = match expr.kind {
            ExprKind::Constant { value, .. } => return Ok(Value::integer(value.get())),
            _ => expr.without_parens(),
        };
        if expr.ty.is_error() {
            return fail(expr, Reason::AlreadyReported);
        }
        if expr.category == ValueCategory::LValue {
            return self.read(expr);
        }
        let context = self.context;
        Ok(match &expr.kind {
            ExprKind::IntegerLiteral(value) => {
                Value::integer(context.wrap_integer(value.get(), expr.ty))
            }
            ExprKind::WideIntegerLiteral(digits) => {
                self.wrapped(expr, digits.parse().unwrap_or_default())?
            }
            ExprKind::FixedPointLiteral(value) => Value::integer(value.get()),
            ExprKind::FloatingLiteral(value) => Value::Real(Real::Float(*value)),
            ExprKind::CharacterLiteral(character) => {
                Value::integer(context.wrap_integer(character.value.into(), expr.ty))
            }
            ExprKind::BoolLiteral(value)
            | ExprKind::ObjCBoolLiteral(value)
            | ExprKind::TypesCompatible { value, .. } => Value::integer(*value),
            ExprKind::ImaginaryLiteral(magnitude) => match self.value(magnitude)? {
                Value::Real(real) => Value::Complex(self.zero(magnitude.ty), real),
                _ => return fail(expr, Reason::RunTimeValue),
            },
            ExprKind::NullPointerLiteral => Value::Address(Address::of(Base::Null)),
            ExprKind::DeclRef(decl) => match context.decls[*decl].kind {
                DeclKind::Enumerator { value, .. } => Value::integer(value.get()),
                DeclKind::Function(_) => Value::Address(Address::of(Base::Decl(*decl))),
                _ => return fail(expr, Reason::Variable(*decl)),
            },
            ExprKind::LabelAddress(label) => Value::Address(Address::of(Base::Decl(*label))),
            ExprKind::Block(decl) => match context.decls[*decl].kind {
                DeclKind::Block(block) if block.captures.is_empty() => {
                    Value::Address(Address::of(Base::Decl(*decl)))
                }
                _ => return fail(expr, Reason::RunTimeValue),
            },
            ExprKind::Unary { operator, operand } => self.unary(expr, *operator, operand)?,
            ExprKind::Binary { .. } => self.chain(expr)?,
            ExprKind::CompoundAssign(_) => return fail(expr, Reason::SideEffect),
            ExprKind::Conditional(_) | ExprKind::BinaryConditional { .. } => {
                let chosen = self.chosen_branch(expr)?;
                self.value(chosen)?
            }
            ExprKind::OpaqueValue(source) => match &self.shared {
                Some((known, value)) if std::ptr::eq(*known, *source) => value.clone(),
                _ => {
                    let value = self.value(source)?;
                    self.shared = Some((source, value.clone()));
                    value
                }
            },
            ExprKind::WithCleanups(operand) | ExprKind::MaterializeTemporary(operand) => {
                self.value(operand)?
            }
            ExprKind::Cast { kind, operand } | ExprKind::ImplicitCast { kind, operand } => {
                self.cast(expr, *kind, operand)?
            }
            ExprKind::BitCast(operand) => self.bit_cast(expr, operand)?,
            ExprKind::TypeQuery { query, argument, operand } => {
                match self.type_query(*query, *argument, operand.as_deref()) {
                    Some(answer) => Value::integer(answer),
                    None if argument.is_error() => return fail(expr, Reason::AlreadyReported),
                    None => return fail(expr, Reason::RunTimeValue),
                }
            }
            ExprKind::OffsetOf(offset_of) => Value::integer(self.offset_of(expr, offset_of)?),
            ExprKind::InitList(list) if !context.types.is_vector(expr.ty) => match list.elements {
                [] => self.zero_value(expr.ty),
                [only] if context.types.is_scalar(expr.ty) => self.value(only.value)?,
                [real, imaginary] if context.types.is_scalar(expr.ty) => {
                    self.complex_of(real.value, imaginary.value)?
                }
                _ => return fail(expr, Reason::RunTimeValue),
            },
            ExprKind::Call(call) => self.call(expr, call)?,
            ExprKind::SourceLocation(query) => {
                let sources = context.sources;
                let position = sources.position(sources.expansion_span(expr.span.first).first);
                match query {
                    SourceQuery::Line => Value::integer(position.map_or(0, |at| at.line)),
                    SourceQuery::Column => Value::integer(position.map_or(0, |at| at.column)),
                    _ => Value::Address(Address::of(Base::SourceText)),
                }
            }
            ExprKind::Statement(body) => match &body.kind {
                StmtKind::Compound([only]) if let StmtKind::Expr(inner) = &only.kind => {
                    self.value(inner)?
                }
                _ => return fail(expr, Reason::RunTimeValue),
            },
            ExprKind::Member { .. } | ExprKind::Swizzle { .. } | ExprKind::Subscript { .. } => {
                self.read(expr)?
            }
            _ => return fail(expr, Reason::RunTimeValue),
        })
    }

    pub(super) fn complex_of(
        &mut self,
        real: &'e Expr<'a>,
        imaginary: &'e Expr<'a>,
    ) -> Folded<Value<'e, 'a>> {
        match (self.value(real)?, self.value(imaginary)?) {
            (Value::Real(real), Value::Real(imaginary)) => Ok(Value::Complex(real, imaginary)),
            _ => fail(real, Reason::RunTimeValue),
        }
    }

    /// The operand that a conditional expression selects.
    pub(super) fn chosen_branch(&mut self, expr: &'e Expr<'a>) -> Folded<&'e Expr<'a>> {
        let (ExprKind::Conditional(selection) | ExprKind::BinaryConditional { selection, .. }) =
            &expr.kind
        else {
            return Ok(expr);
        };
        Ok(if self.truth(selection.condition)? { selection.then } else { selection.otherwise })
    }

    /// Evaluates a left-deep chain of binary operators in a loop. Right operands are evaluated on
    /// the way down, so that a long chain that is not constant fails at once.
    fn chain(&mut self, expr: &'e Expr<'a>) -> Folded<Value<'e, 'a>> {
        let mut pending = SmallVec::<[_; 4]>::new();
        let mut leftmost = expr;
        while let ExprKind::Binary { operator, left, right, .. } = &leftmost.kind {
            let right_value = match operator {
                _ if leftmost.ty.is_error() => return fail(leftmost, Reason::AlreadyReported),
                BinaryOperator::Assign => return fail(leftmost, Reason::SideEffect),
                BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr => None,
                _ => Some(self.value(right)?),
            };
            pending.push((leftmost, *operator, &**left, &**right, right_value));
            leftmost = left;
        }
        let mut value = self.value(leftmost)?;
        for (node, operator, left, right, right_value) in pending.into_iter().rev() {
            value = match (right_value, self.truth_of(&value)) {
                (Some(right_value), _) => {
                    self.binary(node, operator, (value, left.ty), (right_value, right.ty))?
                }
                (None, Some(truth)) if truth == (operator == BinaryOperator::LogicalOr) => {
                    Value::integer(truth)
                }
                (None, Some(_)) => Value::integer(self.truth(right)?),
                (None, None) => return fail(left, Reason::RunTimeValue),
            };
        }
        Ok(value)
    }

    fn unary(
        &mut self,
        expr: &'e Expr<'a>,
        operator: UnaryOperator,
        operand: &'e Expr<'a>,
    ) -> Folded<Value<'e, 'a>> {
        use UnaryOperator::*;
        let value = match operator {
            AddressOf => return self.address(operand).map(Value::Address),
            // Only a function gets here: any other dereference is an lvalue.
            Dereference | Plus => return self.value(operand),
            LogicalNot => return Ok(Value::integer(!self.truth(operand)?)),
            Minus | BitNot | Real | Imaginary => self.value(operand)?,
            _ => return fail(expr, Reason::SideEffect),
        };
        if self.is_wide(expr.ty)
            && let Some(number) = self.exact(&value, operand.ty)
        {
            return self.wrapped(
                expr,
                match operator {
                    Minus => -number,
                    BitNot => !number,
                    Imaginary => BigInt::ZERO,
                    _ => number,
                },
            );
        }
        let part = self.part_type(expr.ty);
        Ok(match (operator, value) {
            (Minus, Value::Real(real)) => Value::Real(self.negated(real, part)),
            (Minus, Value::Complex(real, imaginary)) => {
                Value::Complex(self.negated(real, part), self.negated(imaginary, part))
            }
            (BitNot, Value::Real(super::Real::Integer(bits))) => {
                Value::integer(self.context.wrap_integer(!bits, part))
            }
            (BitNot, Value::Complex(real, imaginary)) => {
                Value::Complex(real, self.negated(imaginary, part))
            }
            (Real, Value::Real(part) | Value::Complex(part, _))
            | (Imaginary, Value::Complex(_, part)) => Value::Real(part),
            (Imaginary, Value::Real(_)) => Value::Real(self.zero(part)),
            _ => return fail(expr, Reason::RunTimeValue),
        })
    }

    fn type_query(&self, query: TypeQuery, ty: Type, operand: Option<&Expr<'a>>) -> Option<u64> {
        let types = self.context.types;
        match query {
            TypeQuery::SizeOf => self.context.stride_of(ty),
            TypeQuery::VectorStep => Some(match types.vector(ty) {
                Some((_, 3)) => 4,
                Some((_, lanes)) => lanes.into(),
                None => 1,
            }),
            TypeQuery::VectorElements => types.vector(ty).map(|(_, lanes)| lanes.into()),
            TypeQuery::CountOf => match types.array(ty)? {
                (_, rcfe_ast::ArraySize::Constant(count)) => Some(count),
                _ => None,
            },
            _ => {
                let is_preferred = query == TypeQuery::PreferredAlignOf || operand.is_some();
                let declared = operand.and_then(|operand| self.declared_alignment(operand));
                declared.or_else(|| self.alignment(ty, is_preferred)).map(u64::from)
            }
        }
    }

    fn offset_of(&mut self, expr: &Expr<'a>, offset_of: &'e OffsetOf<'a>) -> Folded<i128> {
        let context = self.context;
        let (mut ty, mut offset) = (offset_of.record, 0i128);
        for step in offset_of.path {
            match *step {
                Designator::Field(field) => {
                    offset = offset.wrapping_add(self.field_offset(field));
                    ty = context.decls[field].ty;
                }
                Designator::Index(index) if let Some((element, _)) = context.types.array(ty) => {
                    let Some(size) = context.types.size_of(element) else {
                        return fail(expr, Reason::RunTimeValue);
                    };
                    offset = offset.wrapping_add(self.integer(index)?.wrapping_mul(size.into()));
                    ty = element;
                }
                _ => return fail(expr, Reason::AlreadyReported),
            }
        }
        Ok(context.wrap_integer(offset, expr.ty))
    }
}
