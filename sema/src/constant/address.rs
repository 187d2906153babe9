//! Address constants, and reads through them from objects whose value is known.
//!
//! An address is a base and a byte offset. A read follows the offset down the base's initializer.

use rcfe_ast::{
    AddressSpace, AttributeKind, BinaryOperator, BuiltinType, CastKind, DeclId, DeclKind, Expr,
    ExprKind, InitList, Qualifiers, Type, TypeKind, UnaryOperator,
};
use rcfe_platform::target::Architecture;

use super::Real;
use super::arithmetic::{Operand, holds};
use super::evaluate::Evaluator;
use super::value::{Address, Base, Folded, Reason, Value, fail};

/// What initializes one subobject.
pub(super) enum Stored<'e, 'a> {
    Expr(&'e Expr<'a>),
    /// A code unit of a string.
    Unit(u32),
    Zero,
}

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
                        (Base::Literal(_), Base::Literal(_))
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

    /// The value of the scalar object that `expr` designates.
    pub(super) fn read(&mut self, expr: &'e Expr<'a>) -> Folded<Value<'e, 'a>> {
        let context = self.context;
        let variable = if let ExprKind::DeclRef(decl) = expr.kind { Some(decl) } else { None };
        if let Some(known) =
            variable.and_then(|decl| context.cache.values.borrow().get(&decl).copied())
        {
            return Ok(Value::Real(known));
        }
        let value = match self.stored(expr)? {
            Stored::Zero => self.zero_value(expr.ty),
            Stored::Unit(unit) => Value::integer(context.wrap_integer(unit.into(), expr.ty)),
            Stored::Expr(source) => self.within_read(expr, |this| this.value(source))?,
        };
        if let (Some(decl), Value::Real(real)) = (variable, value) {
            context.cache.values.borrow_mut().insert(decl, real);
        }
        Ok(match (value, self.bit_field(expr)) {
            (Value::Real(Real::Integer(value)), Some(width @ 1..128)) => {
                let shifted = value << (128 - width);
                Value::integer(match context.types.is_signed(expr.ty) {
                    true => shifted >> (128 - width),
                    false => (shifted as u128 >> (128 - width)) as i128,
                })
            }
            _ => value,
        })
    }

    fn bit_field(&self, expr: &Expr<'a>) -> Option<u32> {
        let ExprKind::Member { field, .. } = expr.kind else { return None };
        let DeclKind::Field(field) = self.context.decls[field].kind else { return None };
        field.bit_width()
    }

    /// What initializes the object that `expr` designates, provided that it never changes.
    pub(super) fn stored(&mut self, expr: &'e Expr<'a>) -> Folded<Stored<'e, 'a>> {
        let context = self.context;
        let address = self.address(expr)?;
        let reason = match address.base {
            Base::Decl(decl) if context.decls[decl].is_invalid => Reason::AlreadyReported,
            Base::Decl(decl) => Reason::Variable(decl),
            _ => Reason::RunTimeValue,
        };
        // Bit-fields can share a byte, so the offset alone doesn't tell them apart.
        let field = match expr.kind {
            ExprKind::Member { field, .. } if self.bit_field(expr).is_some() => Some(field),
            _ => None,
        };
        let is_volatile = context.types.qualifiers(expr.ty).contains(Qualifiers::VOLATILE);
        match self.stored_at(address, expr.ty, field) {
            Some(stored) if !is_volatile => Ok(stored),
            _ => fail(expr, reason),
        }
    }

    pub(super) fn stored_at(
        &self,
        address: Address<'e, 'a>,
        wanted: Type,
        bit_field: Option<DeclId>,
    ) -> Option<Stored<'e, 'a>> {
        let types = self.context.types;
        let mut source = self.fixed_initializer(address.base)?;
        let mut offset = u64::try_from(address.offset).ok()?;
        loop {
            source = source.without_parens();
            let is_whole = offset == 0 && types.same_unqualified(source.ty, wanted);
            if is_whole || source.ty.is_error() {
                return Some(Stored::Expr(source));
            }
            if offset >= types.size_of(source.ty)? {
                return None;
            }
            match &source.kind {
                ExprKind::StringLiteral(text)
                    if types.size_of(wanted)? == text.unit_size.into() =>
                {
                    let unit = text.units().nth((offset / u64::from(text.unit_size)) as usize);
                    return Some(Stored::Unit(unit.unwrap_or(0)));
                }
                ExprKind::CompoundLiteral { initializer: inner, .. }
                | ExprKind::WithCleanups(inner)
                | ExprKind::ImplicitCast {
                    kind: CastKind::LValueToRValue | CastKind::NoOp,
                    operand: inner,
                }
                | ExprKind::Cast { kind: CastKind::NoOp, operand: inner } => source = inner,
                ExprKind::ImplicitCast { kind: CastKind::VectorSplat, operand }
                | ExprKind::Cast { kind: CastKind::VectorSplat, operand } => {
                    (source, offset) = (operand, 0)
                }
                ExprKind::InitList(list) => {
                    match self.list_part(list, source.ty, offset, bit_field)? {
                        (Some(part), within) => (source, offset) = (part, within),
                        (None, _) => return Some(Stored::Zero),
                    }
                }
                _ => return None,
            }
        }
    }

    /// The element of a list that covers `offset`, unless it is left zero; and the offset within it.
    fn list_part(
        &self,
        list: &InitList<'a>,
        ty: Type,
        offset: u64,
        bit_field: Option<DeclId>,
    ) -> Option<(Option<&'a Expr<'a>>, u64)> {
        let context = self.context;
        let types = context.types;
        let (index, within) = match types.kind(ty) {
            TypeKind::Array { element, .. } => match list.elements {
                [only] if types.same_unqualified(only.value.ty, ty) => {
                    return Some((Some(only.value), offset));
                }
                _ => {
                    let size = types.size_of(element)?;
                    (offset.checked_div(size)?, offset % size)
                }
            },
            TypeKind::Record(record) => {
                let covers = |&field: &DeclId| {
                    let within = i128::from(offset) - self.field_offset(field);
                    let size = types.size_of(context.decls[field].ty).unwrap_or(0);
                    match context.decls[field].kind {
                        DeclKind::Field(it) if it.width.is_some() => Some(field) == bit_field,
                        _ => (0..size.into()).contains(&within),
                    }
                };
                let fields = types.record(record).fields;
                let (index, field) = match list.union_field {
                    Some(field) => (0, Some(field).filter(covers)?),
                    None => {
                        let end =
                            fields.partition_point(|&it| self.field_offset(it) <= offset.into());
                        let index = fields[..end].iter().rposition(covers)?;
                        (index as u64, fields[index])
                    }
                };
                (index, offset - self.field_offset(field) as u64)
            }
            // The parts of a vector or complex number, which differ in size.
            _ => {
                let mut within = offset;
                for part in list.elements {
                    let (element, lanes) =
                        types.vector(part.value.ty).unwrap_or((part.value.ty, 1));
                    match within.checked_sub(types.size_of(element)? * u64::from(lanes)) {
                        Some(rest) => within = rest,
                        None => return Some((Some(part.value), within)),
                    }
                }
                return Some((None, 0));
            }
        };
        let position = list.elements.partition_point(|run| run.index + run.count <= index);
        let run = list.elements.get(position).filter(|run| run.index <= index);
        Some((run.map(|run| run.value), within))
    }

    fn fixed_initializer(&self, base: Base<'e, 'a>) -> Option<&'e Expr<'a>> {
        let context = self.context;
        match base {
            Base::Literal(literal) => Some(literal),
            Base::Decl(decl) if !self.is_weak(base) => {
                let qualifiers = context.types.qualifiers(context.decls[decl].ty);
                let is_fixed = qualifiers.contains(Qualifiers::CONST)
                    || qualifiers.address_space() == AddressSpace::Constant;
                let initialized = is_fixed.then(|| context.origin(decl).initialized)??;
                match context.decls[initialized].kind {
                    DeclKind::Variable(variable) => variable.initializer,
                    _ => None,
                }
            }
            _ => None,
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
            && types.target.architecture == Architecture::X86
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
