//! Flexible array members. GNU C lets only a static variable's own initializer give one elements.

use rcfe_ast::{DeclId, DeclKind, Expr, ExprKind};
use rcfe_base::messages;

use crate::Sema;

messages! {
    FLEXIBLE_ELEMENTS: Error
        "a flexible array member can be initialized only as the direct member of a static variable";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn forbid_flexible_elements(&self, initializer: &Expr<'a>) {
        if let ExprKind::InitList(list) = initializer.kind
            && let Some(record) = self.types.as_record(initializer.ty)
            && self.types.record(record).has_flexible_array
            && let Some(last) = list.elements.last()
            && self.types.is_array(last.value.ty)
            && self.types.size_of(last.value.ty).is_some_and(|size| size > 0)
            && list.union_field.is_none()
        {
            self.report(FLEXIBLE_ELEMENTS.at(last.value.span));
        }
    }

    pub(crate) fn check_automatic_initializers(&self, decls: &[DeclId]) {
        for &decl in decls {
            if let DeclKind::Variable(variable) = self.decls[decl].kind
                && let Some(initializer) =
                    variable.initializer.filter(|_| !variable.has_static_storage)
            {
                self.forbid_flexible_elements(initializer);
            }
        }
    }
}
