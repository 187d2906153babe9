//! Reads from objects whose value is known. A read follows an offset down the object's initializer.

use rcfe_ast::visit::Node;
use rcfe_ast::{
    AddressSpace, CastKind, DeclId, DeclKind, Expr, ExprKind, InitList, Qualifiers, Type, TypeKind,
};

use super::evaluate::Evaluator;
use super::value::{Address, Base, Folded, Real, Reason, Slot, Value, fail};

/// What initializes one subobject.
pub(super) enum Stored<'e, 'a> {
    Expr(&'e Expr<'a>),
    /// A code unit of a string.
    Unit(u32),
    Zero,
}

/// The arguments of a call, and the position of each parameter.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'e, 'a> {
    pub(super) values: &'e [Expr<'a>],
    pub(super) position: &'e dyn Fn(DeclId) -> Option<usize>,
}

impl<'e, 'a> Evaluator<'e, 'a> {
    /// The value that the parameter `parameter` gets from an argument, converted or not.
    fn passed(&mut self, parameter: &Expr<'a>, argument: &'e Expr<'a>) -> Folded<Value<'e, 'a>> {
        let (types, from, to) = (self.context.types, argument.ty, parameter.ty);
        // In a recursive call the argument may name the parameter itself.
        let call = self.call.take();
        let value = if types.is_array(from) {
            self.address(argument).map(Value::Address)
        } else {
            self.value(argument)
        };
        self.call = call;
        Ok(match value? {
            value
                if types.is_bool(to)
                    && let Some(truth) = self.truth_of(&value) =>
            {
                Value::integer(truth)
            }
            Value::Real(Real::Integer(0)) if types.is_pointer(to) => self.zero_value(to),
            Value::Real(real) if types.is_real(to) => Value::Real(self.converted(real, from, to)),
            value => value,
        })
    }

    /// The value of the scalar object that `expr` designates.
    pub(super) fn read(&mut self, expr: &'e Expr<'a>) -> Folded<Value<'e, 'a>> {
        let context = self.context;
        if let (Some(call), ExprKind::DeclRef(decl)) = (self.call, &expr.kind)
            && let Some(argument) = (call.position)(*decl).and_then(|at| call.values.get(at))
        {
            return self.passed(expr, argument);
        }
        let (stored, slot) = self.stored(expr)?;
        let value = match (stored, slot) {
            (Stored::Zero, _) => self.zero_value(expr.ty),
            (Stored::Unit(unit), _) => Value::integer(context.wrap_integer(unit.into(), expr.ty)),
            (Stored::Expr(source), None) => self.within_read(expr, |this| this.value(source))?,
            (Stored::Expr(source), Some(slot)) => {
                let known = context.cache.values.borrow().get(&slot).cloned();
                match known {
                    Some(value) => value.detached(slot),
                    None => {
                        let value = self.within_read(expr, |this| this.value(source))?;
                        context
                            .cache
                            .values
                            .borrow_mut()
                            .insert(slot, value.clone().detached(slot));
                        value.detached(slot)
                    }
                }
            }
        };
        Ok(match (value, self.bit_field(expr)) {
            (value, Some(width)) if self.is_wide(expr.ty) => {
                self.wrapped_to(expr, self.exact(&value, expr.ty).unwrap_or_default(), width)?
            }
            (Value::Real(Real::Integer(value)), Some(width @ 1..128)) => {
                let shifted = value << (128 - width);
                Value::integer(match context.types.is_signed(expr.ty) {
                    true => shifted >> (128 - width),
                    false => (shifted as u128 >> (128 - width)) as i128,
                })
            }
            (value, _) => value,
        })
    }

    /// The string or compound literal that `base` is.
    pub(super) fn literal(&self, base: Base<'e, 'a>) -> Option<&'e Expr<'a>> {
        let (slot, span) = match base {
            Base::Literal(literal) => return Some(literal),
            Base::LiteralIn(slot, span) => (slot, span),
            _ => return None,
        };
        let whole = self.fixed_initializer(slot.variable)?;
        let Stored::Expr(source) = self.part_of(whole, slot.offset, slot.ty, slot.bit_field)?
        else {
            return None;
        };
        let mut pending = vec![source];
        while let Some(expr) = pending.pop() {
            match expr.kind {
                ExprKind::StringLiteral(_)
                | ExprKind::CompoundLiteral { .. }
                | ExprKind::UuidOf(_)
                    if expr.span == span =>
                {
                    return Some(expr);
                }
                _ => Node::Expr(expr).for_each_child(
                    self.context.decls,
                    self.context.types,
                    |child| {
                        if let Node::Expr(operand) = child {
                            pending.push(operand);
                        }
                    },
                ),
            }
        }
        None
    }

    fn bit_field(&self, expr: &Expr<'a>) -> Option<u32> {
        let ExprKind::Member { field, .. } = expr.kind else { return None };
        let DeclKind::Field(field) = self.context.decls[field].kind else { return None };
        field.bit_width()
    }

    /// What initializes the object that `expr` designates, provided that it never changes; and its
    /// slot, if it is in a variable.
    pub(super) fn stored(&mut self, expr: &'e Expr<'a>) -> Folded<(Stored<'e, 'a>, Option<Slot>)> {
        let context = self.context;
        let address = self.address(expr)?;
        let reason = match address.base {
            Base::Decl(decl) if context.decls[decl].is_invalid => Reason::AlreadyReported,
            Base::Decl(decl) => Reason::Variable(decl),
            _ => Reason::RunTimeValue,
        };
        let field = match expr.kind {
            ExprKind::Member { field, .. } if self.bit_field(expr).is_some() => Some(field),
            _ => None,
        };
        let is_volatile = context.types.qualifiers(expr.ty).contains(Qualifiers::VOLATILE);
        match self.stored_at(address, expr.ty, field) {
            Some(stored) if !is_volatile => Ok((stored, address.slot(expr.ty, field))),
            _ => fail(expr, reason),
        }
    }

    pub(super) fn stored_at(
        &self,
        address: Address<'e, 'a>,
        wanted: Type,
        bit_field: Option<DeclId>,
    ) -> Option<Stored<'e, 'a>> {
        let whole = match address.base {
            Base::Decl(decl) => self.fixed_initializer(decl)?,
            base => self.literal(base)?,
        };
        self.part_of(whole, address.offset.try_into().ok()?, wanted, bit_field)
    }

    fn part_of<'s>(
        &self,
        mut source: &'s Expr<'a>,
        mut offset: u64,
        wanted: Type,
        bit_field: Option<DeclId>,
    ) -> Option<Stored<'s, 'a>> {
        let types = self.context.types;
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
                    let mut rest = **text;
                    rest.bytes = text.bytes.get(offset as usize..).unwrap_or_default();
                    return Some(Stored::Unit(rest.units().next().unwrap_or(0)));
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

    fn fixed_initializer(&self, decl: DeclId) -> Option<&'a Expr<'a>> {
        let context = self.context;
        let qualifiers = context.types.qualifiers(context.decls[decl].ty);
        let is_fixed = qualifiers.contains(Qualifiers::CONST)
            || qualifiers.address_space() == AddressSpace::Constant;
        if !is_fixed || self.is_weak(Base::Decl(decl)) {
            return None;
        }
        match context.decls[context.origin(decl).initialized?].kind {
            DeclKind::Variable(variable) => variable.initializer,
            _ => None,
        }
    }
}
