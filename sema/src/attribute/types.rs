//! The attributes that make one type from another.

use std::cell::Cell;
use std::mem::discriminant;

use rcfe_ast::AttributeKind::*;
use rcfe_ast::attribute::AttributeForm;
use rcfe_ast::{AddressSpace, AttributeKind, Identity, Qualifiers, Type, TypeKind};
use rcfe_base::messages;
use rcfe_platform::Attributes;

use super::reader::{Reader, Subject};
use super::row::Effect;
use super::row::syntax::GNU_SCOPE;
use super::{AttributeList, Entry, TypePosition, Written};
use crate::Sema;

messages! {
    REPEATED_SPACE: Warning("duplicate-decl-specifier") "attribute `{}` repeats {}";
    REPEATED_NULLABILITY: Warning("nullability") "`{}` repeats {}";
    MOVED_NULLABILITY: DefaultError("nullability-declspec") "`{}` belongs {}";
}

/// Clang's limit on each dimension of a matrix.
pub(crate) const LONGEST_MATRIX_SIDE: u32 = (1 << 20) - 1;

impl<'a> Sema<'_, 'a> {
    /// Applies the attributes that shape a type at this position, and ignores the rest.
    #[inline]
    pub(crate) fn apply_type_attributes(
        &mut self,
        ty: Type,
        list: &AttributeList,
        position: TypePosition,
    ) -> Type {
        if list.concerns_types { self.apply_each_to_type(ty, list, position) } else { ty }
    }

    #[inline(never)]
    fn apply_each_to_type(
        &mut self,
        mut ty: Type,
        list: &AttributeList,
        position: TypePosition,
    ) -> Type {
        for &index in &list.indices {
            let Entry::Written(mut attribute) = *self.entry(index) else { continue };
            let is_spent = Cell::new(attribute.is_spent);
            ty = self.apply_type_attribute(ty, &attribute, &is_spent, position);
            attribute.is_spent = is_spent.get();
            self.attributes.entries[index as usize] = Entry::Written(attribute);
        }
        ty
    }

    fn apply_type_attribute(
        &mut self,
        ty: Type,
        attribute: &Written<'a>,
        is_spent: &Cell<bool>,
        position: TypePosition,
    ) -> Type {
        use TypePosition::*;
        if ty.is_error() {
            return ty;
        }
        let mut reader = Reader { sema: self, attribute, subject: Subject::Type };
        match (attribute.row.effect, position) {
            (Effect::Type(rule), Specifiers | Derivation | Declarator) => {
                // Without its vector or its space the type would cause errors wherever it is used.
                return rule(&mut reader, ty).unwrap_or(Type::ERROR);
            }
            (Effect::Pointer(rule), Specifiers | Derivation | Declarator) => {
                is_spent.set(position != Specifiers || reader.may_be_null(ty));
                is_spent.get().then(|| rule(&mut reader, ty)).flatten()
            }
            (Effect::Pointer(rule), Complete) if !is_spent.get() => {
                if reader.may_be_null(ty) {
                    reader.complain::<()>(&MOVED_NULLABILITY, "after the `*` that it describes");
                }
                rule(&mut reader, ty)
            }
            (Effect::Function(rule), Derivation) => {
                let changed = reader.change_function(ty, rule);
                is_spent.set(changed.is_some());
                changed
            }
            (Effect::Function(rule), Complete) if !is_spent.get() => reader
                .change_function(ty, rule)
                .or_else(|| reader.ignore("applies only to functions and function pointers")),
            (Effect::Mode, Complete) => reader.with_mode(ty),
            // C23 6.7.7: after a `*`, `]` or `)`, an attribute belongs to the type.
            (Effect::Attach(_), Derivation) if attribute.form == AttributeForm::Standard => {
                is_spent.set(true);
                let advice = "can't apply to a type; put it before the declaration";
                match attribute.row.syntaxes & GNU_SCOPE != 0 && attribute.name != "deprecated" {
                    true => reader.ignore(advice),
                    false => reader.refuse(advice),
                }
            }
            _ => None,
        }
        .unwrap_or(ty)
    }
}

impl<'a> Reader<'_, '_, 'a> {
    /// `target`, with the attribute as sugar.
    pub fn attributed(&mut self, target: Type, kind: AttributeKind<'a>) -> Type {
        let session = self.sema.session;
        let attribute =
            Identity(&*session.alloc(self.sema.checked_attribute(self.attribute, kind)));
        let target = self.sema.types.intern(TypeKind::Attributed { attribute, target });
        let sources = session.sources.borrow();
        match sources.expansion(self.attribute.span.first) {
            Some((expansion, _))
                if self.attribute.form == AttributeForm::Gnu
                    && expansion.site.first == expansion.site.last =>
            {
                let sugar = expansion.name.map(|name| TypeKind::MacroQualified { name, target });
                sugar.map_or(target, |sugar| self.sema.types.intern(sugar))
            }
            _ => target,
        }
    }

    /// The attributes in the outer sugar of a type.
    pub fn sugar_attributes(&self, ty: Type) -> impl Iterator<Item = AttributeKind<'a>> {
        self.sema.types.sugar_attributes(ty).map(|attribute| attribute.kind)
    }

    pub fn refuse_type<T>(&self, wanted: &str, ty: Type) -> Option<T> {
        self.refuse(format_args!("needs {wanted}, not `{}`", self.sema.spell(ty)))
    }

    /// A vector or matrix of `element`, which hands its qualifiers on to the whole.
    pub fn aggregate_of(
        &mut self,
        element: Type,
        kind: impl Fn(Type) -> TypeKind<'a>,
    ) -> Option<Type> {
        self.keep_operands();
        let types = &mut self.sema.types;
        Some(types.intern(kind(types.unqualified(element))).qualified(types.qualifiers(element)))
    }

    fn lane_size(&self, ty: Type) -> Option<u64> {
        let types = &self.sema.types;
        let is_lane = match types.kind(ty) {
            TypeKind::Builtin(builtin) => builtin.is_integer() || builtin.is_floating(),
            TypeKind::BitInt { width, .. } => width.is_power_of_two(),
            _ => false,
        };
        match is_lane && !types.is_bool(ty) {
            true => types.size_of(ty),
            false => self.refuse_type("an integer or floating element type", ty),
        }
    }

    pub fn vector_size(&mut self, ty: Type) -> Option<Type> {
        let lane = self.lane_size(ty)?;
        let size = u64::from(self.number_in(0, 1, u32::MAX)?);
        if size % lane != 0 {
            return self.refuse(format_args!("needs a multiple of the element's {lane} bytes"));
        }
        self.aggregate_of(ty, |element| TypeKind::Vector { element, lanes: (size / lane) as u32 })
    }

    pub fn ext_vector_type(&mut self, ty: Type) -> Option<Type> {
        let types = &self.sema.types;
        let is_c_bool = types.is_bool(ty) && !self.sema.language.is_opencl();
        if !is_c_bool && !matches!(types.kind(ty), TypeKind::Enum(_)) {
            self.lane_size(ty)?;
        }
        let lanes = self.number_in(0, 1, u32::MAX)?;
        self.aggregate_of(ty, |element| TypeKind::ExtVector { element, lanes })
    }

    pub fn neon_vector_type(&mut self, ty: Type) -> Option<Type> {
        let lane = self.lane_size(ty)?;
        let lanes = self.number_in(0, 1, 16)?;
        self.require(matches!(lane * u64::from(lanes), 8 | 16), "needs a vector of 8 or 16 bytes")?;
        self.aggregate_of(ty, |element| TypeKind::Vector { element, lanes })
    }

    pub fn strict_polymorphism(&mut self, ty: Type) -> Option<Type> {
        match self.sema.types.is_vector(ty) {
            true => Some(self.attributed(ty, ArmMveStrictPolymorphism)),
            false => self.refuse_type("a vector type", ty),
        }
    }

    pub fn matrix_type(&mut self, ty: Type) -> Option<Type> {
        self.require(self.sema.language.matrix, "needs `-fenable-matrix`")?;
        self.lane_size(ty)?;
        let rows = self.number_in(0, 1, LONGEST_MATRIX_SIDE)?;
        let columns = self.number_in(1, 1, LONGEST_MATRIX_SIDE)?;
        self.aggregate_of(ty, |element| TypeKind::Matrix { element, rows, columns })
    }

    pub fn address_space(&mut self, ty: Type) -> Option<Type> {
        let number = self.number_in(0, 0, AddressSpace::MAX_NUMBER.into())?;
        let ty = self.in_space(ty, AddressSpace::Numbered(number as u16))?;
        Some(self.attributed(ty, AttributeKind::AddressSpace(number)))
    }

    pub fn in_space(&mut self, ty: Type, space: AddressSpace) -> Option<Type> {
        self.require(!self.sema.types.is_function(ty), "can't apply to a function")?;
        match self.sema.types.address_space(ty) {
            AddressSpace::Default => {}
            old if old == space => _ = self.complain::<()>(&REPEATED_SPACE, "the address space"),
            _ => return self.refuse("can't apply to a type that has another address space"),
        }
        Some(ty.qualified(Qualifiers::NONE.in_space(space)))
    }

    /// Arrays count, since a parameter's becomes a pointer.
    fn may_be_null(&self, ty: Type) -> bool {
        matches!(
            self.sema.types.kind(ty),
            TypeKind::Pointer(_) | TypeKind::BlockPointer(_) | TypeKind::Array { .. }
        )
    }

    pub fn nullability(&mut self, ty: Type, kind: AttributeKind<'a>) -> Option<Type> {
        if !self.may_be_null(ty) {
            // Among the specifiers of a function, it describes the result.
            let result = self.sema.types.as_function(ty).map(|function| function.result);
            return match result.is_some_and(|result| self.may_be_null(result)) {
                true => self.complain(&MOVED_NULLABILITY, "after the `*` that it describes"),
                false => self.refuse_type("a pointer type", ty),
            };
        }
        let earlier = self.sugar_attributes(ty).find(|kind| {
            matches!(kind, TypeNonNull | TypeNullable | TypeNullUnspecified | TypeNullableResult)
        });
        match earlier {
            Some(old) if discriminant(&old) != discriminant(&kind) => {
                self.refuse(format_args!("contradicts `{}`", old.spelling()))
            }
            Some(_) if matches!(self.sema.types.written_kind(ty), TypeKind::Attributed { .. }) => {
                self.complain(&REPEATED_NULLABILITY, "what the type says already")
            }
            _ => Some(self.attributed(ty, kind)),
        }
    }

    /// One of Microsoft's `__ptr32`, `__ptr64`, `__sptr` and `__uptr`.
    pub fn pointer_modifier(
        &mut self,
        ty: Type,
        kind: AttributeKind<'a>,
        opposite: AttributeKind<'a>,
    ) -> Option<Type> {
        if !self.sema.types.is_pointer(ty) {
            return self.refuse_type("a pointer type", ty);
        }
        if self.sugar_attributes(ty).any(|old| discriminant(&old) == discriminant(&opposite)) {
            return self.refuse(format_args!("contradicts `{}`", opposite.spelling()));
        }
        let sugar: Vec<_> = self.sema.types.sugar_attributes(ty).collect();
        let kinds = || sugar.iter().map(|attribute| attribute.kind).chain([kind]);
        let (is_32, is_64) =
            (kinds().any(|it| matches!(it, Ptr32)), kinds().any(|it| matches!(it, Ptr64)));
        let (target, types) = (&self.sema.session.target, &mut self.sema.types);
        let is_narrow = is_32 || target.pointer.size == 4 && !is_64;
        let space = match () {
            _ if !target.has_attributes(Attributes::PreserveNone) => {
                return Some(self.attributed(ty, kind));
            }
            _ if is_narrow && kinds().any(|it| matches!(it, UPtr)) => AddressSpace::Unsigned32,
            _ if is_narrow != (target.pointer.size == 4) => AddressSpace::OtherWidth,
            _ => return Some(self.attributed(ty, kind)),
        };
        let pointee = types.pointee(ty)?;
        if !types.address_space(pointee).is_plain() {
            return self.refuse("can't apply to a pointer into another address space");
        }
        let (pointer, qualifiers) = (
            types.pointer_to(pointee.qualified(Qualifiers::NONE.in_space(space))),
            types.qualifiers(ty),
        );
        let rewrap = |target, &attribute| {
            types.intern(TypeKind::Attributed { attribute: Identity(attribute), target })
        };
        let pointer = sugar.iter().rfold(pointer, rewrap).qualified(qualifiers);
        Some(self.attributed(pointer, kind))
    }

    pub fn objc_ownership(&mut self, ty: Type) -> Option<Type> {
        let kind = match self.identifier(0)? {
            "none" => ObjCInertUnsafeUnretained,
            kind @ ("strong" | "weak" | "autoreleasing") => ObjCOwnership(kind),
            kind => return self.ignore(format_args!("has no option `{kind}`")).or(Some(ty)),
        };
        Some(self.attributed(ty, kind))
    }
}
