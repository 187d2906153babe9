//! Array subscripting (C23 6.5.3.2).

use rcfe_ast::{BuiltinType, Expr, ExprKind, Type, TypeKind, ValueCategory};
use rcfe_base::{Location, messages};

use crate::Sema;

messages! {
    NOT_INDEXABLE: Error "cannot index a value of type `{}`";
    NOT_AN_INDEX: Error "an index must be an integer, but this is `{}`";
    FUNCTION_ELEMENT: Error "cannot index `{}`, a pointer to a function";
    VOID_ELEMENT: Pedantic("gnu-pointer-arith") "indexing a pointer to `void` is a GNU extension";
}

impl<'a> Sema<'_, 'a> {
    #[inline(never)]
    pub(super) fn subscript(&mut self, expr: &mut Expr<'a>) {
        if self.language.matrix {
            return self.subscript_with_matrices(expr);
        }
        let ExprKind::Subscript { base, index } = &mut expr.kind else { return };
        self.expr(base);
        if !matches!(self.types.kind(base.ty), TypeKind::Pointer(_) | TypeKind::Array { .. }) {
            return self.index_typed_base(expr);
        }
        self.expr(index);
        self.to_value(base);
        self.to_value(index);
        // Most are of a pointer to numbers or an array of them, by an integer.
        if let TypeKind::Pointer(element) = self.types.kind(base.ty)
            && self.types.builtin_integer(index.ty).is_some()
            && self.types.builtin(element).is_some_and(|it| it != BuiltinType::Void)
        {
            (expr.ty, expr.category) = (element, ValueCategory::LValue);
        } else {
            self.select_element(expr, None);
        }
    }

    /// Finishes a subscript whose base is typed.
    #[inline(never)]
    pub(super) fn index_typed_base(&mut self, expr: &mut Expr<'a>) {
        let ExprKind::Subscript { base, index } = &mut expr.kind else { return };
        self.expr(index);
        let lane = self.operable_lane(base.ty);
        if !self.types.is_vector(base.ty) && lane.is_none() {
            self.to_value(base);
        }
        self.to_value(index);
        self.select_element(expr, lane);
    }

    /// Gives a subscript its type, once its operands are converted.
    #[inline(never)]
    fn select_element(&mut self, expr: &mut Expr<'a>, lane: Option<Type>) {
        let ExprKind::Subscript { base, index } = &expr.kind else { return };
        let (before, inside) = (base.span.last, index.span.first);
        let at = || self.opening_bracket(before, inside);
        let (element, pointer, offset) = match (self.types.kind(base.ty), self.types.kind(index.ty))
        {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return,
            (TypeKind::Pointer(element), _) => (element, &**base, &**index),
            (_, TypeKind::Pointer(element)) => (element, &**index, &**base),
            _ if let Some(element) = self.types.vector(base.ty).map(|vector| vector.0).or(lane) => {
                if self.require_index(index, at) {
                    expr.ty = element.qualified(self.types.qualifiers(base.ty));
                    expr.category = base.category;
                }
                return;
            }
            _ => {
                let diagnostic = NOT_INDEXABLE.with(base.span, &[&self.spell_value(base.ty)]);
                return self.report(
                    diagnostic.placed_at(at()).label("not an array, a pointer or a vector"),
                );
            }
        };
        if !self.require_index(offset, at) {
            return;
        }
        (expr.ty, expr.category) = match self.types.kind(element) {
            TypeKind::Function(_) => {
                let diagnostic =
                    FUNCTION_ELEMENT.with(pointer.span, &[&self.spell_value(pointer.ty)]);
                (self.refuse(diagnostic), ValueCategory::RValue)
            }
            _ if self.types.has_size(element) => (element, ValueCategory::LValue),
            _ if self.types.is_void(element) => {
                self.report(VOID_ELEMENT.at(at()));
                (element, self.object_category(element))
            }
            _ => {
                self.report(
                    self.incomplete(element, pointer.span, "index a pointer to").placed_at(at()),
                );
                (Type::ERROR, ValueCategory::RValue)
            }
        };
    }

    /// Reports an error unless a value is an integer.
    #[inline]
    pub(super) fn require_index(&self, index: &Expr<'a>, at: impl FnOnce() -> Location) -> bool {
        let is_integer = self.types.is_integer(index.ty);
        if !is_integer {
            self.reject_index(index, at());
        }
        is_integer
    }

    #[cold]
    fn reject_index(&self, index: &Expr<'a>, at: Location) {
        if !index.ty.is_error() {
            let diagnostic =
                NOT_AN_INDEX.with(index.span, &[&self.spell_value(index.ty)]).placed_at(at);
            self.report(match self.types.is_floating(index.ty) {
                true => diagnostic.help("cast it with `(int)`"),
                false => diagnostic,
            });
        }
    }
}
