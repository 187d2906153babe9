//! Address constants. An address is a base and a byte offset.

use rcfe_ast::{
    AttributeKind, BinaryOperator, BuiltinType, CastKind, DeclId, DeclKind, Expr, ExprKind, Type,
    TypeKind, UnaryOperator,
};

use super::Real;
use super::arithmetic::{Operand, holds};
use super::evaluate::Evaluator;
use super::value::{Address, Base, Folded, Reason, Value, fail};

impl<'e, 'a> Evaluator<'e, 'a> {
    pub(super) fn address(&mut self, expr: &'e Expr<'a>) -> Folded<Address<'e, 'a>> {
        let expr = expr.without_parens();
        let types = self.context.types;
        match &expr.kind {
            _ if expr.ty.is_error() => fail(expr, Reason::AlreadyReported),
            ExprKind::DeclRef(decl) => Ok(Address::of(Base::Decl(*decl))),
            ExprKind::StringLiteral(_) | ExprKind::CompoundLiteral { .. } | ExprKind::UuidOf(_) => {
                Ok(Address::of(Base::Literal(expr)))
            }
            ExprKind::Predefined { value: operand, .. }
            | ExprKind::ImplicitCast { kind: CastKind::LValueToRValue | CastKind::NoOp, operand } => {
                self.address(operand)
            }
            ExprKind::Unary { operator: UnaryOperator::Dereference, operand } => {
                self.pointer(operand)
            }
            ExprKind::Unary { operator: UnaryOperator::Real, operand } => self.address(operand),
            ExprKind::Unary { operator: UnaryOperator::Imaginary, operand } => {
                self.element(expr, operand, false, 1)
            }
            ExprKind::Member { base, field, is_arrow } => {
                let record = if *is_arrow { self.pointer(base)? } else { self.address(base)? };
                Ok(record.advanced(self.field_offset(*field)))
            }
            ExprKind::Swizzle { base, lanes, is_arrow, .. } if !types.is_vector(expr.ty) => {
                self.element(expr, base, *is_arrow, (lanes & 15).into())
            }
            ExprKind::Subscript { base, index } => {
                let (base, index) =
                    if types.is_integer(base.ty) { (index, base) } else { (base, index) };
                let index = self.integer(index)?;
                self.element(expr, base, types.is_pointer(base.ty), index)
            }
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    /// The address of `expr`, which is element `index` of `base` or of what it points to.
    fn element(
        &mut self,
        expr: &Expr<'a>,
        base: &'e Expr<'a>,
        is_pointer: bool,
        index: i128,
    ) -> Folded<Address<'e, 'a>> {
        let start = if is_pointer { self.pointer(base)? } else { self.address(base)? };
        match self.context.stride_of(expr.ty) {
            Some(size) => Ok(start.advanced(index.wrapping_mul(size.into()))),
            None => fail(expr, Reason::RunTimeValue),
        }
    }

    pub(super) fn pointer(&mut self, expr: &'e Expr<'a>) -> Folded<Address<'e, 'a>> {
        match self.value(expr)? {
            Value::Address(address) => Ok(address),
            _ => fail(expr, Reason::RunTimeValue),
        }
    }

    pub(super) fn field_offset(&self, field: DeclId) -> i128 {
        match self.context.decls[field].kind {
            DeclKind::Field(field) => (field.bit_offset / 8).into(),
            _ => 0,
        }
    }

    pub(super) fn is_weak(&self, base: Base<'e, 'a>) -> bool {
        let Base::Decl(decl) = base else { return false };
        self.context.decls[decl]
            .attributes
            .iter()
            .any(|attribute| matches!(attribute.kind, AttributeKind::Weak))
    }

    fn is_same_base(&self, first: Base<'e, 'a>, second: Base<'e, 'a>) -> bool {
        let earliest = |decl| self.context.origin(decl).first;
        match (first, second) {
            (Base::Null, Base::Null) => true,
            (Base::Decl(first), Base::Decl(second)) => earliest(first) == earliest(second),
            (Base::Literal(first), Base::Literal(second)) => std::ptr::eq(first, second),
            (Base::LiteralIn(_, first), Base::LiteralIn(_, second)) => first == second,
            _ => false,
        }
    }

    /// A binary operator with an address on at least one side.
    pub(super) fn address_binary(
        &self,
        expr: &Expr<'a>,
        operator: BinaryOperator,
        left: Operand<'e, 'a>,
        right: Operand<'e, 'a>,
    ) -> Folded<Value<'e, 'a>> {
        use BinaryOperator::{Add, Equal, NotEqual, Subtract};
        let context = self.context;
        let stride = |ty| match context
            .types
            .pointee(ty)
            .map_or(Some(1), |pointee| context.stride_of(pointee))
        {
            Some(size) => Ok(i128::from(size)),
            None => fail(expr, Reason::RunTimeValue),
        };
        let is_label = |base| matches!(base, Base::Decl(decl) if matches!(context.decls[decl].kind, DeclKind::Label));
        Ok(match (operator, left, right) {
            (Add, (Value::Address(address), ty), (Value::Real(Real::Integer(count)), _))
            | (Add, (Value::Real(Real::Integer(count)), _), (Value::Address(address), ty)) => {
                Value::Address(address.advanced(count.wrapping_mul(stride(ty)?)))
            }
            (Subtract, (Value::Address(address), ty), (Value::Real(Real::Integer(count)), _)) => {
                Value::Address(address.advanced(count.wrapping_mul(-stride(ty)?)))
            }
            (_, (Value::Address(first), ty), (Value::Address(second), _)) => {
                let is_same = self.is_same_base(first.base, second.base);
                let distance = first.offset.wrapping_sub(second.offset);
                let distance =
                    context.wrap_integer(distance, context.types.target.ptrdiff_type.into());
                match operator {
                    Subtract if is_same => match distance.checked_div(stride(ty)?) {
                        Some(count) => Value::integer(context.wrap_integer(count, expr.ty)),
                        None => return fail(expr, Reason::DivisionByZero),
                    },
                    Subtract if is_label(first.base) && is_label(second.base) => Value::Deferred,
                    _ if is_same && operator.is_comparison() => {
                        Value::integer(holds(operator, Some(first.offset.cmp(&second.offset))))
                    }
                    // Whether equal literals share their storage is unspecified.
                    _ if matches!(
                        (first.base, second.base),
                        (
                            Base::Literal(_) | Base::LiteralIn(..),
                            Base::Literal(_) | Base::LiteralIn(..)
                        )
                    ) =>
                    {
                        return fail(expr, Reason::RunTimeValue);
                    }
                    Equal | NotEqual if !self.is_weak(first.base) && !self.is_weak(second.base) => {
                        Value::integer(operator == NotEqual)
                    }
                    _ => return fail(expr, Reason::RunTimeValue),
                }
            }
            _ => return fail(expr, Reason::RunTimeValue),
        })
    }

    pub(super) fn zero_value(&self, ty: Type) -> Value<'e, 'a> {
        match self.context.types.kind(ty) {
            TypeKind::Complex(part) => Value::Complex(self.zero(part), self.zero(part)),
            TypeKind::Pointer(_)
            | TypeKind::BlockPointer(_)
            | TypeKind::Builtin(BuiltinType::NullPointer) => {
                Value::Address(Address::of(Base::Null))
            }
            _ => Value::Real(self.zero(ty)),
        }
    }

    /// `_Alignof(ty)`, or GNU's `__alignof__(ty)`, which on i386 is more for 8-byte scalars.
    pub(super) fn alignment(&self, ty: Type, is_preferred: bool) -> Option<u32> {
        let types = self.context.types;
        if types.is_void(ty) || types.is_function(ty) {
            return Some(if types.is_void(ty) { 1 } else { 4 });
        }
        let scalar = self.part_type(types.innermost_element(ty));
        let is_raised = is_preferred
            && types.target.prefers_natural_alignment
            && types.typedef_alignment(ty).is_none()
            && types.is_real(scalar)
            && types.size_of(scalar) == Some(8);
        if is_raised { Some(8) } else { types.align_of(ty) }
    }

    /// The alignment of the variable or member that `expr` names, where that can differ from its type's.
    pub(super) fn declared_alignment(&self, expr: &Expr<'a>) -> Option<u32> {
        let context = self.context;
        let (ExprKind::DeclRef(id) | ExprKind::Member { field: id, .. }) =
            expr.without_parens().kind
        else {
            return None;
        };
        let decl = &context.decls[id];
        let asked = decl.attributes.iter().filter_map(|attribute| match attribute.kind {
            AttributeKind::Aligned { bytes: bytes @ 1.., .. } => Some(bytes),
            _ => None,
        });
        let DeclKind::Field(field) = decl.kind else { return asked.max() };
        let within_record = context.types.record(field.record).layout?.align;
        let at_offset = 1 << (field.bit_offset / 8).trailing_zeros().min(30);
        let own = asked.chain(self.alignment(decl.ty, true)).max()?;
        Some(own.min(within_record).min(at_offset))
    }
}
