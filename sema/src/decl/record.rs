//! Structure and union specifiers (C23 6.7.3.2).

use rcfe_ast::syntax::{RecordMember, RecordSpecifier};
use rcfe_ast::{ArraySize, Decl, DeclId, DeclKind, Qualifiers, RecordId, TagKind, Type};
use rcfe_base::{Span, Symbol, messages};
use rcfe_platform::Standard;
use smallvec::SmallVec;

use super::Context;
use super::tag::{OpenTag, TagUse};
use crate::Sema;
use crate::attribute::AttributeList;

messages! {
    FLEXIBLE_NOT_LAST: Error "the flexible array member `{}` must be the last member";
    FLEXIBLE_ALONE: Pedantic("gnu-empty-struct") "a flexible array member without another named member is a GNU extension";
    FLEXIBLE_IN_UNION: Pedantic("gnu-flexible-array-union-member") "a flexible array member in a union is a GNU extension";
    FLEXIBLE_C89: Pedantic("c99-extensions") "flexible array members are an extension before C99";
    VARIABLE_SIZED_NOT_LAST: Extension("gnu-variable-sized-type-not-at-end") "`{}` ends in a flexible array, but other members follow it";
    EMPTY: Pedantic("gnu-empty-struct") "a `{}` without named members is a GNU extension";
}

impl<'a> Sema<'_, 'a> {
    #[inline(never)]
    pub(super) fn record_specifier(
        &mut self,
        specifier: &mut RecordSpecifier<'a>,
        span: Span,
        is_alone: bool,
        own_tag: &mut Option<DeclId>,
    ) -> Type {
        let usage = match specifier.members {
            Some(_) => TagUse::Definition,
            None if is_alone => TagUse::Declaration,
            None => TagUse::Reference,
        };
        let tag = self.resolve_tag(specifier.kind, specifier.name, usage, span);
        let (Some(decl), Some(record)) = (tag.decl, self.types.as_record(tag.ty)) else {
            return tag.ty;
        };
        *own_tag = Some(decl);
        if let Some(members) = &mut specifier.members {
            self.declarations.open_tags.push(OpenTag { ty: tag.ty, depth: self.scopes.depth() });
            self.record_members(record, decl, members);
            self.declarations.open_tags.pop();
        }
        let mut attributes = AttributeList::default();
        self.read_attributes(std::mem::take(&mut specifier.attributes), &mut attributes);
        self.attach_attributes(decl, &attributes);
        if usage == TagUse::Definition {
            self.lay_out_record(record, decl, specifier.braces.first);
        }
        self.finish_tag(&tag)
    }

    fn record_members(&mut self, record: RecordId, decl: DeclId, members: &mut [RecordMember<'a>]) {
        let mark = self.declarations.open_members.len();
        for member in members {
            match member {
                RecordMember::Fields { specifiers, declarators, span } => {
                    let specified = self.specifiers(specifiers, Context::Field);
                    if declarators.is_empty() {
                        self.member_without_declarator(record, &specified, *span);
                    }
                    for declarator in declarators.iter_mut() {
                        self.declare_field(record, &specified, declarator);
                    }
                }
                RecordMember::StaticAssert(assertion) => {
                    let assertion = self.static_assertion(assertion);
                    self.declarations.open_members.push(assertion);
                }
                RecordMember::Error => self.types.record_mut(record).is_invalid = true,
            }
        }
        let members = &*self.session.alloc_slice(self.declarations.open_members.drain(mark..));
        self.set_record_members(record, decl, members);
        if self
            .types
            .record(record)
            .fields
            .iter()
            .all(|&field| self.decls[field].name.is_none() && !self.decls[field].is_implicit)
        {
            let kind = self.types.record(record).kind;
            self.report(EMPTY.with(self.decls[decl].span.first, &[&kind.spelling()]));
        }
    }

    /// Numbers the fields among `members`, and notes what they make of the record.
    pub(super) fn set_record_members(
        &mut self,
        record: RecordId,
        decl: DeclId,
        members: &'a [DeclId],
    ) {
        let mut fields = SmallVec::<[DeclId; 16]>::new();
        for &member in members {
            if let DeclKind::Field(field) = &mut self.decls[member].kind {
                field.index = fields.len() as u32;
                fields.push(member);
            }
        }
        let mut facts = *self.types.record(record);
        for (index, &field) in fields.iter().enumerate() {
            let Decl { ty, location, .. } = self.decls[field];
            let is_last = index + 1 == fields.len() || facts.kind == TagKind::Union;
            facts.has_const_member |= self.types.qualifiers(ty).contains(Qualifiers::CONST);
            if let Some(inner) = self.types.as_record(ty).map(|inner| *self.types.record(inner)) {
                facts.has_const_member |= inner.has_const_member;
                if inner.has_flexible_array {
                    facts.has_flexible_array = true;
                    if !is_last {
                        self.report(
                            VARIABLE_SIZED_NOT_LAST.with(location, &[&self.name_of(field)]),
                        );
                    }
                }
            }
            if matches!(self.types.array(ty), Some((_, ArraySize::Incomplete))) {
                facts.has_flexible_array |= is_last;
                match facts.kind {
                    _ if !is_last => self
                        .reject(field, FLEXIBLE_NOT_LAST.with(location, &[&self.name_of(field)])),
                    TagKind::Union => self.report(FLEXIBLE_IN_UNION.at(location)),
                    _ if index == 0 => self.report(FLEXIBLE_ALONE.at(location)),
                    _ if self.language.standard == Standard::C89 => {
                        self.report(FLEXIBLE_C89.at(location))
                    }
                    _ => {}
                }
            }
            facts.is_invalid |= self.decls[field].is_invalid;
        }
        facts.fields = self.session.alloc_slice(fields);
        facts.decl = Some(decl);
        *self.types.record_mut(record) = facts;
        self.decls[decl].kind = DeclKind::Record { record, members: Some(members) };
    }

    /// The fields that lead to a member through anonymous members, outermost first.
    #[inline]
    pub(crate) fn find_member(
        &self,
        record: RecordId,
        name: Symbol,
    ) -> Option<SmallVec<[DeclId; 2]>> {
        let &member = self.declarations.members.get(&(record, name))?;
        Some(match self.decls[member].kind {
            DeclKind::IndirectField(path) => path.into(),
            _ => SmallVec::from_buf_and_len([member; 2], 1),
        })
    }

    /// A record's named fields, with those that its anonymous members bring in.
    pub(super) fn named_members(&self, record: RecordId) -> Vec<DeclId> {
        let kind = self.types.record(record).decl.map(|decl| self.decls[decl].kind);
        let Some(DeclKind::Record { members: Some(members), .. }) = kind else { return Vec::new() };
        let is_named = |&member: &DeclId| {
            matches!(
                self.decls[member],
                Decl { kind: DeclKind::Field(_) | DeclKind::IndirectField(_), name: Some(_), .. }
            )
        };
        members.iter().copied().filter(is_named).collect()
    }

    /// The names of a record's members, for suggestions.
    pub(crate) fn member_names(&self, record: RecordId) -> Vec<&'a str> {
        self.named_members(record).into_iter().map(|member| self.name_of(member)).collect()
    }
}
