//! Type qualifiers (C23 6.7.4), address spaces and `_Atomic`.

use rcfe_ast::syntax::SpecifierKind;
use rcfe_ast::{AddressSpace, Qualifiers, Type, TypeKind};
use rcfe_base::{Location, messages};
use rcfe_platform::Extension;

use super::specifiers::DUPLICATE;
use crate::Sema;

messages! {
    RESTRICT_NEEDS_POINTER: Error "`restrict` can only qualify a pointer to an object, not `{}`";
    TWO_ADDRESS_SPACES: Error "a type can be in only one address space";
    SAME_ADDRESS_SPACE: Warning("duplicate-decl-specifier") "this address space is given twice";
    FUNCTION_IN_ADDRESS_SPACE: Error "a function type cannot have an address space";
    QUALIFIED_FUNCTION: Warning("ignored-qualifiers") "a qualifier on the function type `{}` has no effect";
    BAD_ATOMIC: Error "`_Atomic` cannot be applied to `{}`, which is {}";
}

/// The qualifiers of one list of specifiers, or of one pointer.
#[derive(Default)]
pub(super) struct WrittenQualifiers {
    pub qualifiers: Qualifiers,
    /// Where the first of them is.
    pub first: Option<Location>,
    restrict: Option<Location>,
    atomic: Option<Location>,
    space: Option<(AddressSpace, Location)>,
}

impl Sema<'_, '_> {
    pub(super) fn add_written_qualifier(
        &self,
        written: &mut WrittenQualifiers,
        kind: &SpecifierKind<'_>,
        at: Location,
    ) {
        written.first.get_or_insert(at);
        match *kind {
            SpecifierKind::Qualifier(qualifier) => {
                if written.qualifiers.contains(qualifier) {
                    let spelling = match qualifier {
                        Qualifiers::CONST => "const",
                        Qualifiers::VOLATILE => "volatile",
                        Qualifiers::RESTRICT => "restrict",
                        _ => "__unaligned",
                    };
                    self.report(DUPLICATE.with(at, &[&spelling]));
                }
                if qualifier == Qualifiers::RESTRICT {
                    written.restrict = Some(at);
                }
                written.qualifiers = written.qualifiers | qualifier;
            }
            SpecifierKind::AddressSpace(AddressSpace::Generic)
                if !self.require_keyword_feature("generic", Extension::GenericAddressSpace, at) => {
            }
            SpecifierKind::AddressSpace(space) => match written.space {
                Some((earlier, _)) => self.report_second_space(earlier, space, at),
                None => written.space = Some((space, at)),
            },
            _ => written.atomic = Some(at),
        }
    }

    fn report_second_space(&self, first: AddressSpace, second: AddressSpace, at: Location) {
        self.report(if first == second {
            SAME_ADDRESS_SPACE.at(at)
        } else {
            TWO_ADDRESS_SPACES.at(at)
        });
    }

    /// `is_inferred` says that `ty` only stands in for a type that is yet to be deduced.
    #[inline]
    pub(super) fn apply_qualifiers(
        &mut self,
        ty: Type,
        written: &WrittenQualifiers,
        is_inferred: bool,
    ) -> Type {
        match written.first {
            Some(first) if !ty.is_error() => self.qualify(ty, written, first, is_inferred),
            _ => ty,
        }
    }

    #[inline(never)]
    fn qualify(
        &mut self,
        mut ty: Type,
        written: &WrittenQualifiers,
        first: Location,
        is_inferred: bool,
    ) -> Type {
        let mut qualifiers = written.qualifiers;
        if self.types.is_function(ty) {
            match written.space {
                Some((_, at)) => self.report(FUNCTION_IN_ADDRESS_SPACE.at(at)),
                None if written.atomic.is_some() || written.restrict.is_some() => {}
                None => self.report(QUALIFIED_FUNCTION.with(first, &[&self.spell(ty)])),
            }
            qualifiers = Qualifiers::NONE;
        } else if let Some((space, at)) = written.space {
            match self.types.address_space(ty) {
                AddressSpace::Default => qualifiers = qualifiers.in_space(space),
                earlier => self.report_second_space(earlier, space, at),
            }
        }
        if let Some(at) = written.restrict.filter(|_| !is_inferred) {
            let is_allowed = match self.types.kind(self.types.innermost_element(ty)) {
                TypeKind::Pointer(pointee) => !self.types.is_function(pointee),
                kind => matches!(kind, TypeKind::BlockPointer(_)),
            };
            if !is_allowed {
                self.report(RESTRICT_NEEDS_POINTER.with(at, &[&self.spell(ty)]));
                qualifiers = qualifiers.without(Qualifiers::RESTRICT);
            }
        }
        if let Some(at) =
            written.atomic.filter(|_| !matches!(self.types.kind(ty), TypeKind::Atomic(_)))
        {
            qualifiers = self.types.qualifiers(ty) | qualifiers;
            ty = self.atomic_type(self.types.unqualified(ty), at);
        }
        if ty.is_error() { ty } else { ty.qualified(qualifiers) }
    }

    /// C23 6.7.3.5
    pub(super) fn atomic_type(&mut self, value: Type, at: Location) -> Type {
        let fault = match self.types.kind(value) {
            TypeKind::Error => return Type::ERROR,
            _ if !self.types.is_complete(value) => "incomplete",
            TypeKind::Array { .. } => "an array",
            TypeKind::Function(_) => "a function",
            TypeKind::Atomic(_) => "already atomic",
            TypeKind::BitInt { .. } => "a bit-precise integer",
            _ if !self.types.qualifiers(value).is_empty() => "qualified",
            _ => return self.types.intern(TypeKind::Atomic(value)),
        };
        self.reject_type(BAD_ATOMIC.with(at, &[&self.spell(value), &fault]))
    }
}
