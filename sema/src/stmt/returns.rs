//! `return` (C23 6.8.7.5).

use rcfe_ast::{CastKind, Expr, Type};
use rcfe_base::{Span, messages};

use crate::Sema;
use crate::expr::Purpose;

messages! {
    MISSING_VALUE: DefaultError("return-mismatch") "{} returns `{}`, but this `return` has no value";
    UNWANTED_VALUE: DefaultError("return-mismatch") "{} returns `void`, but this `return` has a value";
    VOID_VALUE: Pedantic("pedantic") "ISO C allows no expression in the `return` of a `void` function";
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn return_stmt(&mut self, mut value: Option<&mut Expr<'a>>, span: Span) {
        if let Some(value) = &mut value {
            self.expr(value);
        }
        let result = match self.current_function().result {
            Some(result) => result,
            None => {
                let deduced = value.as_deref_mut().map_or(Type::VOID, |value| {
                    self.to_value(value);
                    self.types.unqualified(value.ty)
                });
                *self.current_function().result.insert(deduced)
            }
        };
        let function = self.current_function().decl;
        let subject = |sema: &Self| match sema.name_of(function) {
            "" => "this block".to_owned(),
            name => format!("`{name}`"),
        };
        let Some(value) = value else {
            if !self.types.is_void(result) && !result.is_error() {
                self.report(MISSING_VALUE.with(span, &[&subject(self), &self.spell(result)]));
            }
            return;
        };
        if !self.types.is_void(result) {
            self.assign_convert(value, result, Purpose::Return);
        } else if self.types.is_void(value.ty) {
            self.report(VOID_VALUE.at(span));
        } else if !value.ty.is_error() {
            self.report(UNWANTED_VALUE.with(value.span, &[&subject(self)]).placed_at(span.first));
            self.discard(value);
            self.implicit_cast(value, CastKind::ToVoid, Type::VOID);
        }
        self.finish_full_expr(value);
    }
}
