//! GNU's `asm("name")` after a declarator: a symbol's name, or the register of a variable.

use rcfe_ast::syntax::InitDeclarator;
use rcfe_ast::{Attribute, AttributeKind, Decl, DeclId, DeclKind, StorageClass};
use rcfe_base::{Location, messages};
use rcfe_platform::assembly::Reservation;

use super::declarator::Declared;
use crate::Sema;

messages! {
    CONFLICTING: Error "`{}` already has the assembler name `{}`";
    ON_AUTOMATIC: Warning "an automatic variable has no assembler name, so this is ignored";
    UNKNOWN_REGISTER: Error "this target has no register `{}`";
    NOT_RESERVABLE: Error "`{}` cannot hold a global variable on this target";
    REGISTER_TYPE: Error "a global register variable must be an integer or a pointer of the register's size";
}

fn label_of<'a>(attribute: &Attribute<'a>) -> Option<&'a str> {
    match attribute.kind {
        AttributeKind::AsmLabel { label, .. } => Some(label),
        _ => None,
    }
}

impl<'a> Sema<'_, 'a> {
    #[inline]
    pub(super) fn read_asm_label(
        &mut self,
        item: &mut InitDeclarator<'a>,
        declared: &mut Declared<'a>,
    ) {
        if let Some(label) = &mut item.asm_label {
            self.expr(label);
            let attribute = self.asm_label_attribute(label);
            self.add_keyword(&mut declared.attributes, attribute);
            declared.asm_label = label_of(&attribute).map(|name| (name, label.span.first));
        }
    }

    #[inline]
    pub(super) fn check_asm_label(&self, decl: DeclId, declared: &Declared<'a>) {
        if let Some((name, at)) = declared.asm_label {
            self.check_assembler_name(decl, name, at);
        }
    }

    fn check_assembler_name(&self, decl: DeclId, name: &str, at: Location) {
        let Decl { kind, ty, previous, .. } = self.decls[decl];
        if let Some(previous) = previous {
            let diagnostic = match self.decls[previous].attributes.iter().find_map(label_of) {
                Some(earlier) if earlier != name => {
                    CONFLICTING.with(at, &[&self.name_of(decl), &earlier])
                }
                _ => return,
            };
            return self.report(self.with_earlier(diagnostic, previous));
        }
        let DeclKind::Variable(variable) = kind else { return };
        let target = &self.types.target;
        if variable.storage_class != Some(StorageClass::Register) {
            if !variable.has_static_storage {
                self.report(ON_AUTOMATIC.at(at));
            }
        } else if !target.assembly().is_clobber(name) {
            self.report(UNKNOWN_REGISTER.with(at, &[&name]));
        } else if variable.is_file_scope {
            let size = match target.reservation(name) {
                Reservation::Refused => return self.report(NOT_RESERVABLE.with(at, &[&name])),
                Reservation::Sized(bytes) => Some(bytes.into()),
                Reservation::Allowed => None,
            };
            let is_word = self.types.is_integer(ty) || self.types.is_pointer(ty);
            if !ty.is_error()
                && (!is_word || size.is_some_and(|size| self.types.size_of(ty) != Some(size)))
            {
                self.report(REGISTER_TYPE.at(at));
            }
        }
    }
}
