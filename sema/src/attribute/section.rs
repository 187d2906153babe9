//! `section`. All that shares a section must need the same access to it.

use rcfe_ast::{Attribute, AttributeKind, DeclId, DeclKind, Qualifiers, StorageClass};
use rcfe_base::messages;
use rcfe_platform::target::System;

use super::reader::Reader;
use crate::Sema;

messages! {
    MIXED_SECTION: Error "`{}` can't share a section with `{}`: it is {}, and the other is {}";
}

impl<'a> Reader<'_, '_, 'a> {
    pub fn section(&self) -> Option<AttributeKind<'a>> {
        let name = self.string(0)?;
        let needs_segment = self.sema.session.target.system == System::Darwin;
        self.require(
            !needs_segment || name.contains(','),
            "needs \"segment,section\" on Apple's systems",
        )?;
        Some(AttributeKind::Section { spelling: self.spelling()?, name })
    }
}

impl<'a> Sema<'_, 'a> {
    /// `None` for a variable that isn't defined here.
    fn section_contents(&self, decl: DeclId) -> Option<&'static str> {
        let decl = &self.decls[decl];
        match decl.kind {
            DeclKind::Variable(it)
                if it.initializer.is_none() && it.storage_class == Some(StorageClass::Extern) =>
            {
                None
            }
            DeclKind::Variable(_) if self.types.qualifiers(decl.ty).contains(Qualifiers::CONST) => {
                Some("constant")
            }
            DeclKind::Variable(_) => Some("writable"),
            _ => Some("code"),
        }
    }

    pub(super) fn enter_section(&mut self, decl: DeclId) {
        let name = |attribute: &Attribute<'a>| match attribute.kind {
            AttributeKind::Section { name, .. } => Some(name),
            _ => None,
        };
        let Some(name) = self.decls[decl].attributes.iter().find_map(name) else { return };
        let Some(own) = self.section_contents(decl) else { return };
        let first = *self.attributes.sections.entry(name).or_insert(decl);
        if let Some(other) = self.section_contents(first).filter(|&other| other != own) {
            let names = (self.name_of(decl), self.name_of(first));
            let diagnostic =
                MIXED_SECTION.with(self.decls[decl].location, &[&names.0, &names.1, &own, &other]);
            self.report(diagnostic.also(self.decls[first].location, "in the same section"));
        }
    }
}
