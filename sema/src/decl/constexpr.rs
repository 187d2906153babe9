//! What `constexpr` asks of an object's type and of its initializer (C23 6.7.2).

use rcfe_ast::{Expr, ExprKind, Qualifiers, Type, TypeKind};
use rcfe_base::messages;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;
use rustc_hash::FxHashSet;

use crate::Sema;

messages! {
    INEXACT: Error "the value of a `constexpr` object must be exact, and `{}` cannot represent this one";
    NOT_AN_INTEGER: Error "a `constexpr` integer cannot be initialized with a `{}`";
    NOT_NULL: Error "a `constexpr` pointer can only be null";
}

impl<'a> Sema<'_, 'a> {
    /// No part of the object is atomic, `volatile`, `restrict` or of variable length.
    pub(super) fn suits_constexpr(&self, ty: Type) -> bool {
        let mut pending = vec![ty];
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop() {
            let qualifiers = self.types.qualifiers(ty);
            if qualifiers.contains(Qualifiers::VOLATILE)
                || qualifiers.contains(Qualifiers::RESTRICT)
                || self.types.is_variably_modified(ty)
            {
                return false;
            }
            match self.types.kind(self.types.innermost_element(ty)) {
                TypeKind::Atomic(_) => return false,
                TypeKind::Record(record) if seen.insert(record) => {
                    pending.extend(
                        self.types.record(record).fields.iter().map(|&field| self.decls[field].ty),
                    );
                }
                _ => {}
            }
        }
        true
    }

    /// No value may change as it is converted to the type of its subobject.
    pub(super) fn check_constexpr_values(&self, initializer: &Expr<'a>) {
        if let ExprKind::InitList(list) = initializer.kind {
            return list
                .elements
                .iter()
                .for_each(|element| self.check_constexpr_values(element.value));
        }
        let (written, ty) = (initializer.without_implicit(), initializer.ty);
        let exact = |expr: &Expr<'a>| match self.types.is_integer(expr.ty) {
            true => self.fold_integer(expr).map(|value| Quad::from_i128(value).value),
            false => {
                self.fold_float(expr).map(|value| value.to_quad()).filter(|value| !value.is_nan())
            }
        };
        if self.types.is_pointer(ty) {
            if self.fold_condition(initializer) == Some(true) {
                self.report(NOT_NULL.at(written.span));
            }
        } else if self.types.is_integer(ty) && self.types.is_floating(written.ty) {
            self.report(NOT_AN_INTEGER.with(written.span, &[&self.spell(written.ty)]));
        } else if self.types.is_real(ty)
            && self.types.is_real(written.ty)
            && exact(written).zip(exact(initializer)).is_some_and(|(before, after)| before != after)
        {
            self.report(INEXACT.with(written.span, &[&self.spell(self.types.unqualified(ty))]));
        }
    }
}
