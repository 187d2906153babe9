//! The members of a record (C23 6.7.3.2): fields, bit-fields and anonymous members.

use std::collections::hash_map::Entry;

use rcfe_ast::syntax::FieldDeclarator;
use rcfe_ast::{AddressSpace, Decl, DeclId, DeclKind, Expr, Field, RecordId, Type, TypeKind};
use rcfe_base::{Span, messages};
use rcfe_platform::Standard;
use rcfe_platform::target::System;

use super::declarator::Declared;
use super::specifiers::Specified;
use super::{Context, DECLARES_NOTHING};
use crate::Sema;

messages! {
    DUPLICATE_MEMBER: Error "there is already a member named `{}`";
    INCOMPLETE: Error "a member cannot have the incomplete type `{}`";
    FUNCTION: Error "a member cannot be a function";
    VARIABLY_MODIFIED: Error "a member cannot have a variable length";
    IN_ADDRESS_SPACE: Error "a member cannot have an address space";
    BIT_FIELD_TYPE: Error "a bit-field must have an integer type, not `{}`";
    NEGATIVE_WIDTH: Error "the width of this bit-field is negative: {}";
    NAMED_ZERO_WIDTH: Error "a bit-field of width zero cannot have a name";
    TOO_WIDE: Error "a bit-field of the type `{}` can be at most {} bits wide, not {}";
    TOO_DEEP: Fatal "anonymous members are nested more deeply than the limit of {} levels";
    ANONYMOUS_BEFORE_C11: Pedantic("c11-extensions") "anonymous members are an extension before C11";
    ANONYMOUS_TAGGED: Extension("microsoft-anon-tag") "an anonymous member whose type has a name is a Microsoft extension";
}

/// Each level lists all the members below it with their paths, which takes cubic room.
const DEEPEST_ANONYMOUS_MEMBER: usize = 128;

impl<'a> Sema<'_, 'a> {
    pub(super) fn declare_field(
        &mut self,
        record: RecordId,
        specified: &Specified,
        item: &mut FieldDeclarator<'a>,
    ) {
        let mut declared = self.declarator(specified, &mut item.declarator, Context::Field);
        declared.ty = self.field_type(&declared);
        let width = item.width.as_deref_mut().and_then(|width| {
            declared.span.last = width.span.last;
            self.refuse_alignas(specified, "on a bit-field");
            let is_valid = self.check_bit_field(&declared, width);
            declared.is_invalid |= !is_valid;
            is_valid.then(|| self.freeze(width))
        });
        let field = self.add_declared(DeclKind::Field(Field::new(record, 0, 0, width)), &declared);
        self.attach_attributes(field, &declared.attributes);
        self.check_alignas_suffices(specified, field);
        self.add_member(record, field);
    }

    fn field_type(&mut self, declared: &Declared<'a>) -> Type {
        let (ty, at) = (declared.ty, declared.location);
        let diagnostic = match self.types.kind(ty) {
            TypeKind::Error => return ty,
            TypeKind::Function(_) => {
                FUNCTION.at(at).help("declare a pointer to it, as in `int (*name)(void)`")
            }
            _ if !self.types.is_array(ty) && !self.types.has_size(ty) => {
                self.explain_incomplete(INCOMPLETE.with(at, &[&self.spell(ty)]), ty)
            }
            _ if self.types.address_space(ty) != AddressSpace::Default => IN_ADDRESS_SPACE
                .at(at)
                .help("a member is in the address space of the object that holds it"),
            _ if self.types.is_variably_modified(ty) => match self.fold_variable_lengths(ty, at) {
                Some(folded) => return folded,
                None => VARIABLY_MODIFIED.at(at),
            },
            _ => return self.opencl_field_type(ty, at),
        };
        self.reject_type(diagnostic)
    }

    fn check_bit_field(&mut self, declared: &Declared<'a>, width: &mut Expr<'a>) -> bool {
        let (ty, at) = (declared.ty, declared.location);
        self.expr(width);
        if ty.is_error() || !self.opencl_allows_bit_field(at) {
            return false;
        }
        if !self.types.is_integer(ty) {
            self.report(BIT_FIELD_TYPE.with(at, &[&self.spell(ty)]));
            return false;
        }
        let Some(bits) = self.require_integer_constant(width, "the width of a bit-field") else {
            return false;
        };
        let most = self.types.integer_width(ty);
        let diagnostic = match bits {
            ..0 => NEGATIVE_WIDTH.with(at, &[&bits]),
            0 if declared.name.is_some() => NAMED_ZERO_WIDTH.at(at),
            _ if bits > most.into() => TOO_WIDE.with(at, &[&self.spell(ty), &most, &bits]),
            _ => return true,
        };
        self.report(diagnostic);
        false
    }

    pub(super) fn add_member(&mut self, record: RecordId, member: DeclId) {
        self.declarations.open_members.push(member);
        let Decl { name: Some(name), location, .. } = self.decls[member] else { return };
        match self.declarations.members.entry((record, name)) {
            Entry::Vacant(entry) => drop(entry.insert(member)),
            Entry::Occupied(entry) => {
                let earlier = *entry.get();
                self.reject(
                    member,
                    self.with_earlier(
                        DUPLICATE_MEMBER.with(location, &[&self.name_of(member)]),
                        earlier,
                    ),
                );
            }
        }
    }

    /// An anonymous structure or union lends its members to the record around it.
    pub(super) fn member_without_declarator(
        &mut self,
        record: RecordId,
        specified: &Specified,
        span: Span,
    ) {
        let ty = specified.ty;
        let Some(inner) = self.types.as_record(ty) else {
            match self.types.written_kind(ty) {
                TypeKind::Error => self.types.record_mut(record).is_invalid = true,
                _ => self.report(DECLARES_NOTHING.at(span)),
            }
            return;
        };
        if specified.own_tag.is_some() && self.types.record(inner).name.is_none() {
            if self.language.standard < Standard::C11 {
                self.report(ANONYMOUS_BEFORE_C11.at(span));
            }
        } else if !self.language.microsoft && self.types.target.system != System::WindowsMsvc {
            return self.report(DECLARES_NOTHING.at(span));
        } else if self.types.is_complete(ty) {
            self.report(ANONYMOUS_TAGGED.at(span));
        } else {
            self.types.record_mut(record).is_invalid = true;
            return self
                .report(self.explain_incomplete(INCOMPLETE.with(span, &[&self.spell(ty)]), ty));
        }
        // Clang ignores the qualifiers of an anonymous member.
        let ty = ty.without_local_qualifiers();
        let mut field = Decl::new(
            DeclKind::Field(Field::new(record, 0, 0, None)),
            None,
            span.first,
            specified.span,
            ty,
        );
        field.is_implicit = true;
        let field = self.decls.add(field);
        self.attach_attributes(field, &specified.attributes);
        self.add_member(record, field);
        self.types.record_mut(record).is_invalid |= self.types.record(inner).is_invalid;
        for member in self.named_members(inner) {
            let mut indirect = self.decls[member];
            let rest = match indirect.kind {
                DeclKind::IndirectField(path) => path,
                _ => std::slice::from_ref(&member),
            };
            if rest.len() > DEEPEST_ANONYMOUS_MEMBER {
                return self.report(TOO_DEEP.with(span.first, &[&DEEPEST_ANONYMOUS_MEMBER]));
            }
            let path =
                (0..rest.len() + 1).map(|index| if index == 0 { field } else { rest[index - 1] });
            indirect.kind = DeclKind::IndirectField(self.session.alloc_slice(path));
            indirect.is_implicit = true;
            let indirect = self.decls.add(indirect);
            self.add_member(record, indirect);
        }
    }
}
