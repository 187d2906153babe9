//! The objects that expressions designate, and loads from and stores to them.

use rcfe_ast::{
    AddressSpace, ArraySize, CastKind, DeclId, DeclKind, Expr, ExprKind, Qualifiers, Type,
    UnaryOperator, ValueCategory,
};
use rcfe_base::Span;

use super::{Lowering, NOTHING};
use crate::simulation::address;
use crate::simulation::finding::Use;
use crate::simulation::program::{Detail, ObjectId, Operand, Operation, Register, Site};

/// Tags of [`Operation::Mix`].
const COMPONENTS: u32 = 80;
const UPDATE: u32 = 81;

#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub address: Operand,
    pub ty: Type,
    pub span: Span,
    pub fixed_offset: Option<i32>,
    pub has_constant_index: bool,
    pub is_bit_field: bool,
}

impl Memory {
    pub fn at(address: Operand, ty: Type, span: Span) -> Self {
        Self {
            address,
            ty,
            span,
            fixed_offset: Some(0),
            has_constant_index: false,
            is_bit_field: false,
        }
    }

    fn fixed_offset_at(&self, bytes: i64) -> Option<i32> {
        self.fixed_offset?.checked_add(bytes.try_into().ok()?)
    }
}

/// Some of a vector's components.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    /// Four bits for each, from the lowest.
    pub lanes: u64,
    pub count: u32,
    pub vector: Type,
}

impl Selection {
    fn components(self) -> impl Iterator<Item = (u8, u8)> {
        (0..self.count).map(move |index| (index as u8, (self.lanes >> (4 * index) & 15) as u8))
    }
}

pub(super) enum Place {
    /// A variable that is not in memory, and its register if its value is kept.
    Variable(DeclId, Option<Register>),
    /// A vector that is no object.
    Value(Operand),
    Memory(Memory),
    Components(Box<Place>, Selection),
    /// A component of a vector that is not in memory, chosen by a computed index.
    Indexed(Box<Place>, Operand),
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn is_in_memory(&self, variable: DeclId) -> bool {
        let (decl, types) = (&self.view.decls[variable], self.view.types);
        types.is_array(decl.ty)
            || self.is_record(decl.ty)
            || self.space_of(decl.ty) != AddressSpace::Private
                && !matches!(decl.kind, DeclKind::Parameter(_))
            || matches!(decl.kind, DeclKind::Variable(it) if it.has_static_storage)
            || self.special.contains(&variable)
    }

    pub(super) fn whole_object(&self, object: ObjectId, span: Span) -> Place {
        let start = Operand::Number(address::start_of(object));
        Place::Memory(Memory::at(start, self.program.object(object).ty, span))
    }

    pub(super) fn variable(&mut self, variable: DeclId, span: Span) -> Place {
        if let Some(&register) = self.draft.registers.get(&variable) {
            return Place::Variable(variable, register);
        }
        if self.program.object_ids.contains_key(&variable) || self.is_in_memory(variable) {
            let object = self.object_of(variable);
            return self.whole_object(object, span);
        }
        let register = self.is_kept(self.view.decls[variable].ty).then(|| self.register());
        self.draft.registers.insert(variable, register);
        Place::Variable(variable, register)
    }

    /// `is_accessed` is false where only the address is taken, which may lie past an array's end.
    pub(super) fn place(&mut self, expr: &'a Expr<'a>, is_accessed: bool) -> Place {
        if let ExprKind::DeclRef(variable) = expr.kind {
            return self.variable(variable, expr.span);
        }
        self.nested(expr.span, Place::Value(NOTHING), |this| {
            this.compound_place(expr.without_parens(), is_accessed)
        })
    }

    fn compound_place(&mut self, expr: &'a Expr<'a>, is_accessed: bool) -> Place {
        let types = self.view.types;
        match &expr.kind {
            ExprKind::DeclRef(_) => self.place(expr, is_accessed),
            ExprKind::Unary { operator: UnaryOperator::Dereference, operand } => {
                Place::Memory(Memory::at(self.value(operand), expr.ty, expr.span))
            }
            ExprKind::Subscript { base, index } if types.is_vector(base.ty) => {
                let (vector, position) = (self.place(base, is_accessed), self.value(index));
                match (vector, position) {
                    (Place::Memory(memory), _) => {
                        let address = self.element(memory.address, expr.ty, position, index.ty);
                        let ty = expr.ty.qualified(types.qualifiers(memory.ty));
                        Place::Memory(Memory {
                            address,
                            ty,
                            span: expr.span,
                            fixed_offset: None,
                            ..memory
                        })
                    }
                    (vector, Operand::Number(lane @ 0..16)) => {
                        let selection = Selection { lanes: lane as u64, count: 1, vector: base.ty };
                        Place::Components(Box::new(vector), selection)
                    }
                    (vector, _) => Place::Indexed(Box::new(vector), position),
                }
            }
            ExprKind::Subscript { base, index } if types.is_pointer(base.ty) => {
                self.subscript(expr, base, index, is_accessed)
            }
            ExprKind::Subscript { base, index } => self.subscript(expr, index, base, is_accessed),
            ExprKind::Member { base, field, is_arrow } => {
                let record = match self.operand_place(base, *is_arrow, is_accessed) {
                    Place::Memory(record) => record,
                    _ => Memory::at(self.unknown(), base.ty, base.span),
                };
                let DeclKind::Field(field) = self.view.decls[*field].kind else {
                    return Place::Memory(record);
                };
                let member = self.part(&record, (field.bit_offset / 8) as i64, expr.ty);
                Place::Memory(Memory {
                    span: expr.span,
                    is_bit_field: field.width.is_some(),
                    ..member
                })
            }
            ExprKind::Swizzle { base, lanes, is_arrow, .. } => {
                let count = types.vector(expr.ty).map_or(1, |it| it.1);
                let vector = types.pointee(base.ty).unwrap_or(base.ty);
                let mut selection = Selection { lanes: *lanes, count, vector };
                match self.operand_place(base, *is_arrow, is_accessed) {
                    Place::Components(whole, inner) => {
                        let chosen = |(index, lane): (u8, u8)| {
                            (inner.lanes >> (4 * lane) & 15) << (4 * index)
                        };
                        selection.lanes = selection.components().map(chosen).sum();
                        Place::Components(whole, Selection { vector: inner.vector, ..selection })
                    }
                    Place::Memory(memory) => Place::Components(
                        Box::new(Place::Memory(Memory { span: expr.span, ..memory })),
                        selection,
                    ),
                    whole => Place::Components(Box::new(whole), selection),
                }
            }
            ExprKind::CompoundLiteral { initializer, .. } if types.is_vector(expr.ty) => {
                Place::Value(self.value(initializer))
            }
            ExprKind::CompoundLiteral { initializer, .. } => {
                let object = self.add_object(None, expr.ty, AddressSpace::Private);
                self.initialize(object, Some(initializer), expr.span);
                self.whole_object(object, expr.span)
            }
            ExprKind::StringLiteral(_) | ExprKind::Predefined { .. } => {
                let object = self.add_object(None, expr.ty, AddressSpace::Constant);
                self.whole_object(object, expr.span)
            }
            ExprKind::MaterializeTemporary(operand) => self.place(operand, is_accessed),
            ExprKind::ImplicitCast { operand, .. } if expr.category != ValueCategory::RValue => {
                self.place(operand, is_accessed)
            }
            _ if expr.category == ValueCategory::LValue => {
                self.give_up(expr.span);
                Place::Value(NOTHING)
            }
            _ if self.is_record(expr.ty) => {
                Place::Memory(Memory::at(self.value(expr), expr.ty, expr.span))
            }
            _ => Place::Value(self.value(expr)),
        }
    }

    /// What stands before a `.` or a `->`.
    fn operand_place(&mut self, base: &'a Expr<'a>, is_arrow: bool, is_accessed: bool) -> Place {
        match self.view.types.pointee(base.ty).filter(|_| is_arrow) {
            Some(pointee) => Place::Memory(Memory::at(self.value(base), pointee, base.span)),
            None => self.place(base, is_accessed),
        }
    }

    fn subscript(
        &mut self,
        expr: &'a Expr<'a>,
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
        is_accessed: bool,
    ) -> Place {
        let array = match &base.without_parens().kind {
            ExprKind::ImplicitCast { kind: CastKind::ArrayToPointerDecay, operand } => {
                Some(operand.without_parens())
            }
            _ => None,
        };
        let whole = match array.map(|array| self.place(array, is_accessed)) {
            Some(Place::Memory(memory)) => memory,
            _ => Memory::at(self.value(base), expr.ty, expr.span),
        };
        let position = self.value(index);
        let length = array.and_then(|array| match self.view.types.array(array.ty)?.1 {
            ArraySize::Constant(length) => i64::try_from(length).ok(),
            _ => None,
        });
        let address = self.element(whole.address, expr.ty, position, index.ty);
        let mut has_constant_index = whole.has_constant_index;
        match (position, length, array) {
            // `array-bounds` leaves an array of no elements alone.
            (Operand::Number(number), Some(length @ 1..), _) => {
                has_constant_index |= !(0..length).contains(&number)
            }
            (Operand::Register(_), Some(length), Some(array))
                if is_accessed && self.is_bounded_part(array, length) =>
            {
                let site = self.describe(expr.span, expr.ty, Use::Read);
                let site = self.add_site(site);
                self.effect(Operation::Argument(0), [address, NOTHING]);
                self.effect(Operation::Bound(site), [position, Operand::Number(length)]);
            }
            _ => {}
        }
        let fixed_offset = match position {
            Operand::Number(index) => {
                whole.fixed_offset_at(index.saturating_mul(self.size_of(expr.ty).into()))
            }
            _ => None,
        };
        Place::Memory(Memory {
            fixed_offset,
            has_constant_index,
            ..Memory::at(address, expr.ty, expr.span)
        })
    }

    /// Whether an array lies inside another object, and is meant to bound its own indices. Row 0 is
    /// the usual way to index a whole table, and a member of one element to reach past a record.
    fn is_bounded_part(&self, array: &'a Expr<'a>, length: i64) -> bool {
        self.space_of(array.ty) != AddressSpace::Global
            && match &array.kind {
                ExprKind::Subscript { index, .. } => self.view.fold_integer(index) != Some(0),
                ExprKind::Member { .. } => length > 1,
                _ => false,
            }
    }

    pub(super) fn address_of(&mut self, place: &Place) -> Operand {
        match place {
            Place::Memory(memory) => return memory.address,
            Place::Variable(variable, _) => {
                self.draft.is_outdated |= self.special.insert(*variable)
            }
            _ => {}
        }
        self.unknown()
    }

    pub(super) fn describe(&self, span: Span, ty: Type, usage: Use) -> Site {
        let types = self.view.types;
        let (integer, is_pointer) = (self.scalar_integer(ty), types.is_pointer(ty));
        let is_volatile = types.qualifiers(ty).contains(Qualifiers::VOLATILE);
        Site {
            span,
            usage,
            size: self.size_of(ty),
            alignment: if types.is_vector(ty) { types.align_of(ty).unwrap_or(1) } else { 1 },
            space: self.space_of(ty),
            integer,
            fixed_offset: None,
            is_pointer,
            has_constant_index: false,
            is_whole_record: self.is_record(ty),
            is_volatile,
            is_count: false,
            atomic: None,
            is_signal: is_volatile && integer.is_some(),
        }
    }

    fn site_of(&self, memory: &Memory, usage: Use) -> Site {
        let site = self.describe(memory.span, memory.ty, usage);
        let site = Site {
            fixed_offset: memory.fixed_offset,
            has_constant_index: memory.has_constant_index,
            ..site
        };
        // Neighbouring bit-fields are one memory location (C11 3.14), and none has a value here.
        if memory.is_bit_field { Site { size: 1, integer: None, ..site } } else { site }
    }

    pub(super) fn read(&mut self, site: Site, address: Operand, ty: Type) -> Operand {
        let result = self.is_kept(ty).then(|| self.register());
        let site = self.add_site(site);
        self.push(Operation::Access(site), result, [address, NOTHING]);
        result.map_or(Operand::Omitted, Operand::Register)
    }

    pub(super) fn write(&mut self, site: Site, address: Operand, value: Operand) {
        let is_shared = matches!(site.space, AddressSpace::Global | AddressSpace::Local);
        let value = match value {
            Operand::Number(0) | Operand::Token(_) => value,
            Operand::Register(_) if is_shared && self.program.detail == Detail::Addresses => {
                Operand::Omitted
            }
            _ if site.integer.is_some() || is_shared => value,
            // Memory holds no vector by its components, since it may be read as another type.
            _ => self.mix(COMPONENTS, value, NOTHING),
        };
        let site = self.add_site(site);
        self.effect(Operation::Access(site), [address, value]);
    }

    /// The place of one component of a vector in memory.
    fn component(&mut self, vector: &Memory, lane: u8) -> Place {
        let types = self.view.types;
        let element = types.vector(vector.ty).map_or(vector.ty, |it| it.0);
        let bytes = i64::from(lane) * i64::from(self.size_of(element));
        Place::Memory(self.part(vector, bytes, element.qualified(types.qualifiers(vector.ty))))
    }

    fn part(&mut self, whole: &Memory, bytes: i64, ty: Type) -> Memory {
        let address = self.offset(whole.address, Operand::Number(bytes), 1);
        Memory { address, ty, fixed_offset: whole.fixed_offset_at(bytes), ..*whole }
    }

    pub(super) fn extract(&mut self, vector: Operand, ty: Type, lane: u8) -> Operand {
        match vector {
            Operand::Register(_) if self.integer(ty).is_some() => {
                self.compute(Operation::Extract(lane), [vector, NOTHING])
            }
            Operand::Number(_) | Operand::Omitted => vector,
            _ => self.mix(COMPONENTS, vector, Operand::Number(lane.into())),
        }
    }

    /// `is_short` says that the result is a vector whose components are kept apart.
    pub(super) fn insert(
        &mut self,
        vector: Operand,
        (component, count): (u8, u32),
        value: Operand,
        is_short: bool,
    ) -> Operand {
        match is_short {
            true => {
                self.compute(Operation::Insert { component, count: count as u8 }, [vector, value])
            }
            false => self.mix(UPDATE + u32::from(component), vector, value),
        }
    }

    /// Whether the selected components make a vector whose components are kept apart.
    fn is_short(&self, selection: Selection) -> bool {
        let element = self.view.types.vector(selection.vector).map(|it| it.0);
        selection.count <= super::WIDEST_VECTOR && element.and_then(|it| self.integer(it)).is_some()
    }

    pub(super) fn load(&mut self, place: &Place) -> Operand {
        match place {
            Place::Variable(_, register) => register.map_or(Operand::Omitted, Operand::Register),
            Place::Value(value) => *value,
            Place::Memory(memory) => {
                let value = self.read(self.site_of(memory, Use::Read), memory.address, memory.ty);
                if self.is_record(memory.ty) { memory.address } else { value }
            }
            Place::Components(whole, selection) => {
                let vector = (!matches!(**whole, Place::Memory(_))).then(|| self.load(whole));
                selection.components().fold(NOTHING, |gathered, (index, lane)| {
                    let value = match &**whole {
                        Place::Memory(memory) => {
                            let component = self.component(memory, lane);
                            self.load(&component)
                        }
                        _ => self.extract(vector.unwrap_or(NOTHING), selection.vector, lane),
                    };
                    match selection.count {
                        1 => value,
                        count => {
                            self.insert(gathered, (index, count), value, self.is_short(*selection))
                        }
                    }
                })
            }
            Place::Indexed(whole, index) => {
                let vector = self.load(whole);
                self.mix(COMPONENTS, vector, *index)
            }
        }
    }

    pub(super) fn store(&mut self, place: &Place, value: Operand) {
        match place {
            Place::Variable(_, Some(register)) => self.assign(*register, value),
            Place::Variable(_, None) | Place::Value(_) => {}
            Place::Memory(memory) if self.is_record(memory.ty) => {
                let site = self.site_of(memory, Use::Write);
                let content = self.compute(Operation::Content(site.size), [value, NOTHING]);
                self.write(site, memory.address, content);
                if !matches!(site.space, AddressSpace::Global | AddressSpace::Local) {
                    self.effect(Operation::Transfer(site.size), [memory.address, value]);
                }
            }
            Place::Memory(memory) => {
                self.write(self.site_of(memory, Use::Write), memory.address, value)
            }
            Place::Components(whole, selection) => {
                let count = self.view.types.vector(selection.vector).map_or(1, |it| it.1);
                // `v.yx = v` reads all of `v` before it changes any.
                let value = match value {
                    Operand::Register(_) if selection.count > 1 => {
                        self.compute(Operation::Copy, [value, NOTHING])
                    }
                    _ => value,
                };
                for (index, lane) in selection.components().filter(|it| u32::from(it.1) < count) {
                    let part = match value {
                        _ if selection.count == 1 => value,
                        Operand::Register(_) if self.is_short(*selection) => {
                            self.compute(Operation::Extract(index), [value, NOTHING])
                        }
                        _ => self.mix(COMPONENTS, value, Operand::Number(index.into())),
                    };
                    if let Place::Memory(memory) = &**whole {
                        let component = self.component(memory, lane);
                        self.store(&component, part);
                    } else {
                        let (old, is_short) =
                            (self.load(whole), self.integer(selection.vector).is_some());
                        let new = self.insert(old, (lane, count), part, is_short);
                        self.store(whole, new);
                    }
                }
            }
            Place::Indexed(whole, _) => {
                let unknown = self.unknown();
                self.store(whole, unknown);
            }
        }
    }
}
