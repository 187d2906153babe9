//! Declarations of one thing that disagree on `dllimport` and `dllexport`.

use rcfe_ast::AttributeKind::{DLLExport, DLLImport};
use rcfe_ast::attribute::AttributeForm;
use rcfe_ast::{Attribute, DeclId, DeclKind};
use rcfe_base::messages;
use rcfe_platform::target::System;

use super::declaration::Attached;
use crate::Sema;

messages! {
    DLL_ADDED: Warning("dll-attribute-on-redeclaration") "`{}` was first declared without `{}`";
    DLL_ADDED_AFTER_USE: Error "`{}` has been used already, so it can't become `{}`";
    IMPORT_DROPPED: Warning("inconsistent-dllimport") "`{}` is declared again without `dllimport`, so it is no longer imported";
}

fn is_dll(attribute: &&Attribute<'_>) -> bool {
    matches!(attribute.kind, DLLImport | DLLExport)
}

impl<'a> Sema<'_, 'a> {
    /// `attached` has the declaration's own attributes and the inherited ones.
    pub(super) fn merge_dll_attributes(
        &self,
        id: DeclId,
        previous: DeclId,
        attached: &mut Attached<'a>,
    ) {
        let Some(&first) = attached.iter().find(is_dll) else { return };
        let (decl, earlier, name) = (&self.decls[id], &self.decls[previous], self.name_of(id));
        let function = if let DeclKind::Function(it) = decl.kind { Some(it) } else { None };
        let own = attached.iter().filter(is_dll).find(|it| !it.is_inherited).copied();
        let is_imported = matches!(first.kind, DLLImport);
        let warning = match own {
            Some(_)
                if !first.is_inherited
                    && !earlier.is_implicit
                    && !earlier.attributes.iter().any(|it| is_dll(&it)) =>
            {
                // A call that is made already can still reach an import, through a thunk.
                let is_too_late = earlier.is_referenced && !(is_imported && function.is_some());
                let message = if is_too_late { &DLL_ADDED_AFTER_USE } else { &DLL_ADDED };
                message.with(decl.location, &[&name, &first.kind.spelling()])
            }
            Some(Attribute { kind: DLLExport, .. }) => {
                return attached.retain(|it| !matches!(it.kind, DLLImport));
            }
            None if is_imported
                && self.function.is_none()
                && !function.is_some_and(|it| it.is_inline) =>
            {
                attached.retain(|it| !matches!(it.kind, DLLImport));
                // Microsoft's compiler exports what is then defined.
                if self.types.target.system == System::WindowsMsvc
                    && function.is_some_and(|it| it.body.is_some())
                {
                    attached.push(
                        Attribute::new(DLLExport, first.span).in_form(AttributeForm::Implicit),
                    );
                }
                IMPORT_DROPPED
                    .with(decl.location, &[&name])
                    .help("the macro for it may need to be `dllexport` while the library is built")
            }
            _ => return,
        };
        self.report(warning.also(earlier.location, "the earlier declaration"));
    }
}
