//! Single declarations and selections that can't do what they seem to.

use rcfe_ast::BinaryOperator::{Greater, Less, ShiftLeft, ShiftRight};
use rcfe_ast::{AttributeKind, DeclId, DeclKind, GenericSelection, Linkage, Qualifiers};
use rcfe_base::{Location, messages};

use super::shape::literal;
use crate::Unit;
use crate::checker::Operation;

messages! {
    COMPARISON_FOR_SHIFT: Warning("enum-compare-typo") "this enumerator is the 0 or 1 of a comparison, among others that are shifts";
    STRAY_FLAG: Warning("flag-enum") "`{}` has a bit that is no flag of its enumeration";
    CONSTANT_MEMBER: Warning("default-const-init-field-unsafe") "`{}` has no initializer, so its `const` member can never get a value";
    NEVER_CHOSEN: Warning("unreachable-code-generic-assoc") "no value has the type `{}`, as values lose their {}, so this is never chosen";
    PACKED_BIT_FIELD: Warning("attribute-packed-for-bitfield") "older compilers ignore `packed` on a bit-field of a one-byte type, and lay it out otherwise";
    STATIC_IN_INLINE: Extension("static-in-inline") "`{}` is `static`, so each unit's copy of this `inline` function uses another one";
}

impl<'a> Unit<'_, 'a> {
    #[inline]
    pub(crate) fn check_definition(&self, id: DeclId, is_file_scope: bool) {
        let decl = &self.decls[id];
        match decl.kind {
            DeclKind::Enum { enumerators: Some(enumerators), .. } => {
                self.check_enumeration(id, enumerators)
            }
            // The walk of a body comes to the members by itself.
            DeclKind::Record { members: Some(members), .. } if is_file_scope => {
                members.iter().for_each(|&it| self.check_definition(it, true))
            }
            DeclKind::Field(field)
                if field.width.is_some() && self.types.align_of(decl.ty) == Some(1) =>
            {
                for attribute in
                    decl.attributes.iter().filter(|it| matches!(it.kind, AttributeKind::Packed))
                {
                    self.warn_at(&PACKED_BIT_FIELD, attribute.span.first, |it| {
                        it.at(attribute.span)
                    });
                }
            }
            DeclKind::Variable(it)
                if it.initializer.is_none()
                    && !it.has_static_storage
                    && let Some(record) = self.types.as_record(decl.ty)
                    && self.types.record(record).has_const_member =>
            {
                self.warn_at(&CONSTANT_MEMBER, decl.location, |it| {
                    it.with(decl.location, &[&self.name(id)])
                });
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn check_enumeration(&self, id: DeclId, enumerators: &[DeclId]) {
        let entries = enumerators.iter().filter_map(|&id| match self.decls[id].kind {
            DeclKind::Enumerator { value, initializer } => Some((id, value.get(), initializer)),
            _ => None,
        });
        let operations =
            entries.clone().filter_map(|(.., it)| Operation::binary(it?.without_implicit()));
        if operations.clone().any(|it| matches!(it.operator, ShiftLeft | ShiftRight)) {
            for it in operations
                .filter(|it| matches!(it.operator, Less | Greater) && literal(it.left) == Some(1))
            {
                self.warn_at(&COMPARISON_FOR_SHIFT, it.at, |message| {
                    message.at(it.at).help(format!("write `{0}{0}`", it.operator.spelling()))
                });
            }
        }
        if self.has_attribute(id, |it| matches!(it, AttributeKind::FlagEnum)) {
            let flags =
                entries.clone().map(|(_, value, _)| value).filter(|value| value.count_ones() == 1);
            let others = !flags.fold(0, |all, flag| all | flag);
            // The complement of some flags is a mask.
            for (id, ..) in
                entries.filter(|&(_, value, _)| value & others != 0 && !value & others != 0)
            {
                let at = self.decls[id].location;
                self.warn_at(&STRAY_FLAG, at, |message| message.with(at, &[&self.name(id)]));
            }
        }
    }

    pub(crate) fn check_associations(&self, selection: &GenericSelection<'a>) {
        for association in selection.associations.iter().filter(|_| selection.control.is_some()) {
            let Some(ty) = association.ty else { continue };
            let lost = match self.types.is_array(ty) {
                true => "array type",
                false if Qualifiers::NONE.contains(self.types.qualifiers(ty)) => continue,
                false => "qualifiers",
            };
            let value = &association.value;
            self.warn_at(&NEVER_CHOSEN, value.span.first, |it| {
                it.with(value.span, &[&self.spell(ty), &lost])
            });
        }
    }

    /// Whether it is a definition that each unit may have a copy of (C23 6.7.5p3).
    pub(crate) fn is_shared_inline(&self, id: DeclId) -> bool {
        self.function(id).is_some_and(|it| it.is_inline && it.linkage == Linkage::External)
    }

    /// Checks a name that such a definition uses. In the main file there is only one copy.
    #[inline(never)]
    pub(crate) fn check_use_in_inline(&self, used: DeclId, at: Location) {
        let is_harmless = self.function(used).is_some_and(|it| it.is_inline)
            || self.has_attribute(used, |it| matches!(it, AttributeKind::Const));
        if self.linkage(used) == Linkage::Internal && !is_harmless && self.is_in_header(at) {
            self.warn_at(&STATIC_IN_INLINE, at, |message| {
                message.with(at, &[&self.name(used)]).help("make the function `static inline`")
            });
        }
    }
}
