//! Attaches attributes to a declaration.

use rcfe_ast::attribute::AttributeForm;
use rcfe_ast::{Attribute, AttributeKind, DeclId, DeclKind, FunctionType, TagKind, Type, TypeKind};
use rcfe_base::messages;

use super::reader::{IGNORED, Reader, Subject};
use super::row::subject::*;
use super::row::{Effect, Subjects};
use super::{AttributeList, Entry, Written};
use crate::Sema;

messages! {
    MISPLACED: Error "attribute `{}` applies only to {}";
    MISPLACED_AND_IGNORED: Warning("ignored-attributes") "attribute `{}` is ignored: it applies only to {}";
}

pub(super) type Attached<'a> = Vec<Attribute<'a>>;

impl<'a> Sema<'_, 'a> {
    /// Checks the attributes that don't shape a type against a declaration and stores them in it,
    /// with those that it inherits through `previous` and those that pragmas add. Call it for every
    /// declaration, once its kind, type, parameters and `previous` are set and before its
    /// initializer or body; for a record, once its fields are set and before its layout.
    #[inline]
    pub(crate) fn attach_attributes(&mut self, decl: DeclId, list: &AttributeList) {
        let inherits =
            self.decls[decl].previous.is_some_and(|old| !self.decls[old].attributes.is_empty());
        if inherits || !list.is_empty() || self.attributes.pragmas.is_active {
            self.attach_some_attributes(decl, list);
        }
    }

    /// Warns of the attributes in `list` that need a declaration, where there is none to take them.
    pub(crate) fn ignore_attributes(&self, list: &AttributeList, reason: &str) {
        for written in self.written_in(list) {
            if matches!(written.row.effect, Effect::Attach(_)) && !written.is_spent {
                self.report(IGNORED.with(written.span, &[&written.name, &reason]));
            }
        }
    }

    #[inline(never)]
    fn attach_some_attributes(&mut self, decl: DeclId, list: &AttributeList) {
        let mut attached = std::mem::take(&mut self.attributes.attached);
        self.decls[decl].attributes.iter().for_each(|&attribute| attached.push(attribute));
        for &index in &list.indices {
            if let Entry::Keyword(attribute) = *self.entry(index) {
                attached.push(attribute);
            }
        }
        let (classes, mut from_regions) = (self.subject_classes(decl), AttributeList::default());
        if classes & FUNCTION == 0 {
            self.add_region_attributes(&mut from_regions, classes, self.decls[decl].location);
        }
        for &index in list.indices.iter().chain(&from_regions.indices) {
            match *self.entry(index) {
                Entry::Keyword(_) => {}
                Entry::Unknown(attribute) => attached.push(attribute),
                Entry::Written(written) => {
                    if let Some(kind) = self.declaration_attribute(decl, classes, &written) {
                        attached.push(self.checked_attribute(&written, kind));
                    }
                }
            }
        }
        self.add_pragma_attributes(decl, &mut attached);
        self.merge_attributes(decl, &mut attached);
        self.decls[decl].attributes = self.session.allocator.alloc_slice_copy(&attached);
        attached.clear();
        self.attributes.attached = attached;
    }

    fn declaration_attribute(
        &mut self,
        decl: DeclId,
        classes: Subjects,
        attribute: &Written<'a>,
    ) -> Option<AttributeKind<'a>> {
        let is_erroneous = self.decls[decl].ty.is_error();
        let mut reader = Reader { sema: self, attribute, subject: Subject::Decl(decl) };
        match attribute.row.effect {
            Effect::Attach(_) | Effect::Mode if is_erroneous && classes & FUNCTION == 0 => None,
            Effect::Attach(rule) if !attribute.is_spent => {
                reader.check_subject(classes).and_then(|()| rule(&mut reader))
            }
            Effect::Mode => reader.check_subject(classes).and_then(|()| reader.mode_attribute()),
            // Tags, enumerators and labels have no declarator whose type could have taken it.
            Effect::Function(_) if classes & (TAG | ENUMERATOR | LABEL) != 0 => {
                reader.check_subject(classes).and(None)
            }
            _ => None,
        }
    }

    /// Stores an implicit attribute in a declaration, unchecked.
    pub(crate) fn add_attribute(&mut self, decl: DeclId, attribute: Attribute<'a>) {
        self.append_attribute(decl, attribute.in_form(AttributeForm::Implicit));
    }

    pub(super) fn append_attribute(&mut self, decl: DeclId, attribute: Attribute<'a>) {
        let mut attached = self.decls[decl].attributes.to_vec();
        attached.push(attribute);
        self.decls[decl].attributes = self.session.alloc_slice(attached);
    }

    pub(crate) fn carries_attribute(
        &self,
        decl: DeclId,
        is_wanted: impl Fn(&AttributeKind<'a>) -> bool,
    ) -> bool {
        self.decls[decl].attributes.iter().any(|attribute| is_wanted(&attribute.kind))
    }

    /// The function that `ty` is, or points to.
    pub(super) fn callable_type(&self, ty: Type) -> Option<&'a FunctionType<'a>> {
        match self.types.kind(ty) {
            TypeKind::Pointer(ty) | TypeKind::BlockPointer(ty) => self.types.as_function(ty),
            _ => self.types.as_function(ty),
        }
    }

    fn subject_classes(&self, decl: DeclId) -> Subjects {
        let decl = &self.decls[decl];
        let class = match decl.kind {
            DeclKind::Function(_) => FUNCTION,
            DeclKind::Variable(variable) if variable.is_thread_local => GLOBAL | THREAD_LOCAL,
            DeclKind::Variable(variable) if variable.has_static_storage => GLOBAL,
            DeclKind::Variable(_) => LOCAL,
            DeclKind::Parameter(_) => PARAMETER,
            DeclKind::Field(_) => FIELD,
            DeclKind::Typedef => TYPEDEF,
            DeclKind::Record { record, .. } => match self.types.record(record).kind {
                TagKind::Union => UNION,
                _ => STRUCT,
            },
            DeclKind::Enum { .. } => ENUM,
            DeclKind::Enumerator { .. } => ENUMERATOR,
            DeclKind::Block(_) => BLOCK,
            _ => LABEL,
        };
        match self.callable_type(decl.ty) {
            Some(function) if function.has_prototype => class | CALLABLE | PROTOTYPED,
            // A K&R definition names its parameters, so they can be counted.
            Some(_) if matches!(decl.kind, DeclKind::Function(f) if !f.parameters.is_empty()) => {
                class | CALLABLE | PROTOTYPED
            }
            Some(_) => class | CALLABLE,
            None => class,
        }
    }
}

impl Reader<'_, '_, '_> {
    /// Complains unless the subject is in one of the attribute's classes.
    pub fn check_subject(&self, classes: Subjects) -> Option<()> {
        let allowed = self.attribute.row.subjects;
        if allowed & classes != 0 {
            return Some(());
        }
        let is_error = allowed & ONLY != 0 || classes & STATEMENT != 0;
        self.complain(if is_error { &MISPLACED } else { &MISPLACED_AND_IGNORED }, describe(allowed))
    }
}
