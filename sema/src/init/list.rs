//! Initializer lists in braces.

use rcfe_ast::syntax::{InitItem, ParsedExpr};
use rcfe_ast::{
    ArraySize, DesignatedInit, Expr, ExprKind, InitElement, InitList, Type, TypeKind, ValueCategory,
};
use rcfe_base::{Span, messages};

use super::builder::Builder;
use super::cursor::{Path, Step};
use super::flexible::FLEXIBLE_ELEMENTS;
use crate::Sema;

messages! {
    EXCESS: Extension("excess-initializers") "`{}` has no room for this initializer";
    OVERRIDDEN: Warning("initializer-overrides") "this initializer overrides an earlier one";
    BRACED_SCALAR: Warning("braced-scalar-init") "a scalar needs no braces around its initializer";
    NESTED_BRACES: Extension("many-braces-around-scalar-init") "a scalar takes one pair of braces at most";
    MISSING_BRACES: Off("missing-braces") "this starts the initializer of a `{}`, which has no braces of its own";
    DESIGNATOR_ON_SCALAR: Error "`{}` has no members or elements to designate";
    NOT_LIST_INITIALIZABLE: Error "`{}` cannot be initialized by a list in braces";
    INCOMPLETE: Error "`{}` cannot be initialized, because it is incomplete";
    EMPTY_NEEDS_BRACES: Error "`{}` has no elements, so its initializer must be written in braces";

    EMPTY_LIST: Pedantic("c23-extensions") "an empty initializer list needs C23";
}

pub(super) fn is_list(expr: &Expr<'_>) -> bool {
    matches!(expr.kind, ExprKind::Parsed(ParsedExpr::InitList(_)))
}

impl<'a> Sema<'_, 'a> {
    pub(super) fn list_expr(&self, list: InitList<'a>, span: Span, ty: Type) -> Expr<'a> {
        let ty = if self.types.is_array(ty) { ty } else { self.types.unqualified(ty) };
        Expr::new(ExprKind::InitList(self.session.alloc(list)), span, ty, ValueCategory::RValue)
    }

    /// A list with these values in order; of the error type if one of them is.
    pub(super) fn plain_list(
        &self,
        values: impl ExactSizeIterator<Item = &'a Expr<'a>>,
        span: Span,
        ty: Type,
    ) -> Expr<'a> {
        let elements =
            values.enumerate().map(|(index, value)| InitElement::new(index as u64, 1, value));
        let elements = self.session.alloc_slice(elements);
        let ty = if elements.iter().any(|element| element.value.ty.is_error()) {
            Type::ERROR
        } else {
            ty
        };
        self.list_expr(InitList::new(elements, None, None, false), span, ty)
    }

    /// Returns the checked list, and `ty` with any length filled in.
    pub(super) fn list_initializer(
        &mut self,
        items: &'a mut [InitItem<'a>],
        span: Span,
        ty: Type,
    ) -> (Expr<'a>, Type) {
        if items.is_empty() && !self.language.is_c23() {
            self.report(EMPTY_LIST.at(span));
        }
        let problem = match self.types.kind(ty) {
            TypeKind::Error => None,
            TypeKind::Record(id) if self.types.record(id).is_invalid => None,
            TypeKind::Record(_) if !self.types.is_complete(ty) => Some(&INCOMPLETE),
            TypeKind::Record(_) | TypeKind::Array { .. } => {
                return self.aggregate_list(items, span, ty);
            }
            _ if items.iter().any(|item| !item.designators.is_empty()) => {
                Some(&DESIGNATOR_ON_SCALAR)
            }
            _ if self.types.is_vector(ty) => return (self.vector_list(items, span, ty), ty),
            TypeKind::Atomic(_) | TypeKind::Function(_) => Some(&NOT_LIST_INITIALIZABLE),
            _ if self.types.is_void(ty) => Some(&NOT_LIST_INITIALIZABLE),
            _ => return (self.scalar_list(items, span, ty), ty),
        };
        if let Some(message) = problem {
            self.report(message.with(span, &[&self.spell(self.types.unqualified(ty))]));
        }
        let values: Vec<_> =
            items.iter_mut().map(|item| self.item_value(item, Type::ERROR)).collect();
        (self.plain_list(values.into_iter(), span, Type::ERROR), ty)
    }

    /// Checks an item that initializes a whole object of type `ty`.
    fn item_value(&mut self, item: &mut InitItem<'a>, ty: Type) -> &'a Expr<'a> {
        self.initializer(item.value, ty);
        self.freeze(item.value)
    }

    /// Checks the items for which `ty` has no room.
    pub(super) fn excess_items(&mut self, items: &mut [InitItem<'a>], ty: Type) {
        if let Some(first) = items.first() {
            self.report(EXCESS.with(first.value.span, &[&self.spell(self.types.unqualified(ty))]));
        }
        for item in items {
            self.item_value(item, Type::ERROR);
        }
    }

    fn scalar_list(&mut self, items: &mut [InitItem<'a>], span: Span, ty: Type) -> Expr<'a> {
        // Two items give the two parts of a complex number.
        let (part, count) = match self.types.kind(ty) {
            TypeKind::Complex(part) if items.len() > 1 => (part, 2),
            _ => (ty, items.len().min(1)),
        };
        let (used, excess) = items.split_at_mut(count);
        if let [only] = used
            && is_list(only.value)
        {
            self.report(NESTED_BRACES.at(only.value.span));
        }
        let values: Vec<_> = used.iter_mut().map(|item| self.item_value(item, part)).collect();
        self.excess_items(excess, ty);
        self.plain_list(values.into_iter(), span, ty)
    }

    pub(super) fn aggregate_list(
        &mut self,
        items: &'a mut [InitItem<'a>],
        span: Span,
        ty: Type,
    ) -> (Expr<'a>, Type) {
        if let (Some((element, _)), [first, excess @ ..]) = (self.types.array(ty), &mut *items)
            && first.designators.is_empty()
            && matches!(first.value.without_parens().kind, ExprKind::StringLiteral(_))
        {
            self.type_item(first.value);
            if self.string_suits(first.value, element) {
                let ty = self.string_initializer(first.value, ty);
                self.excess_items(excess, ty);
                return (self.plain_list([self.freeze(first.value)].into_iter(), span, ty), ty);
            }
        }
        let mut builder = Builder::new(ty, span);
        builder.reserve(items.len());
        let mut path: Option<Path<'a>> = self.first_step(ty).map(|step| Path::from_elem(step, 1));
        let mut written: Vec<&'a Expr<'a>> = Vec::with_capacity(items.len());
        let (mut is_as_written, mut is_valid, mut has_excess) = (true, true, false);
        let is_alone = items.len() == 1;
        for item in items {
            let mut designators = Vec::new();
            if !item.designators.is_empty() {
                path = self.designated_path(item.designators, ty, &mut designators);
            }
            let InitItem { value, .. } = item;
            let at_end = path.as_ref().is_some_and(|path| self.subobject_type(&path[0]).is_none());
            if at_end && !std::mem::replace(&mut has_excess, true) {
                self.report(EXCESS.with(value.span, &[&self.spell(self.types.unqualified(ty))]));
            }
            let Some(path) = path.as_mut().filter(|_| !at_end) else {
                is_valid &= at_end;
                self.type_item(value);
                if is_list(value) {
                    self.initializer(value, Type::ERROR);
                }
                continue;
            };
            let depth = path.len();
            self.convert_item(value, path);
            if path.len() > depth {
                self.warn_about_missing_braces(&path[depth - 1..], value, is_alone);
            }
            let value: &'a Expr<'a> = value;
            if let Some(earlier) = builder.set(path, value) {
                self.report(OVERRIDDEN.at(value.span).also(earlier, "the earlier one"));
            }
            is_valid &= !value.ty.is_error();
            is_as_written &= path.len() == 1 && designators.is_empty();
            written.push(self.written_item(designators, value));
            self.advance(path);
        }
        let ty = self.with_length(ty, builder.length());
        let written = (!is_as_written).then(|| &*self.session.alloc_slice(written));
        let mut list = builder.finish(self, ty, written);
        if !is_valid {
            list.ty = Type::ERROR;
        }
        (list, ty)
    }

    /// `steps` lead from the aggregate that has braces, through those without, to `value`.
    fn warn_about_missing_braces(&self, steps: &[Step<'a>], value: &Expr<'a>, is_alone: bool) {
        let is_zero =
            matches!(value.without_implicit().kind, ExprKind::IntegerLiteral(it) if it.get() == 0);
        // A record with one member only wraps it, and `{0}` clears anything.
        let is_wrapper =
            |ty| self.types.as_record(ty).is_some_and(|id| self.types.record(id).fields.len() == 1);
        let bare = steps
            .windows(2)
            .find(|pair| !is_wrapper(pair[0].ty) && !self.types.is_vector(pair[1].ty));
        if let Some([_, inner]) = bare
            && !(is_alone && is_zero)
            && self.session.is_enabled(&MISSING_BRACES, value.span.first)
        {
            let warning =
                MISSING_BRACES.with(value.span, &[&self.spell(self.types.unqualified(inner.ty))]);
            self.report(
                warning.help("add them, so that a value too few or too many can't shift the rest"),
            );
        }
    }

    fn written_item(
        &self,
        designators: Vec<rcfe_ast::Designator<'a>>,
        value: &'a Expr<'a>,
    ) -> &'a Expr<'a> {
        if designators.is_empty() {
            return value;
        }
        let designated = DesignatedInit::new(self.session.alloc_slice(designators), value);
        let kind = ExprKind::DesignatedInit(self.session.alloc(designated));
        self.session.alloc(Expr::new(kind, value.span, Type::VOID, ValueCategory::RValue))
    }

    /// Types an item that is no list, unless a look ahead at it has done so.
    pub(super) fn type_item(&mut self, value: &mut Expr<'a>) {
        if value.ty.is_error() && !is_list(value) && !matches!(value.kind, ExprKind::Recovery(_)) {
            self.expr(value);
        }
    }

    /// Checks an item against the subobject at `path`. Where braces are left out, extends the path
    /// to the first part that the item can initialize (C23 6.7.11p21).
    fn convert_item(&mut self, value: &mut Expr<'a>, path: &mut Path<'a>) {
        self.type_item(value);
        loop {
            let Some(ty) = path.last().and_then(|step| self.subobject_type(step)) else { return };
            let is_flexible = matches!(self.types.array(ty), Some((_, ArraySize::Incomplete)));
            if is_flexible && path.len() > 1 {
                self.report(FLEXIBLE_ELEMENTS.at(value.span));
            }
            if is_list(value) {
                if self.types.is_scalar(ty) && !matches!(self.types.kind(ty), TypeKind::Complex(_))
                {
                    self.report(BRACED_SCALAR.at(value.span));
                }
                self.initializer(value, ty);
                return;
            }
            let Some(inner) = self.step_into(value, ty) else {
                self.single_initializer(value, ty);
                return;
            };
            if self.subobject_type(&inner).is_none() {
                self.report(EMPTY_NEEDS_BRACES.with(value.span, &[&self.spell(ty)]));
                value.ty = Type::ERROR;
                return;
            }
            path.push(inner);
        }
    }

    /// The step to the first part of `ty`, unless `value` initializes all of it.
    fn step_into(&self, value: &Expr<'a>, ty: Type) -> Option<Step<'a>> {
        let takes_whole = match self.types.kind(ty) {
            _ if value.ty.is_error() => true,
            TypeKind::Array { element, .. } => self.string_suits(value, element),
            TypeKind::Record(id) => {
                let source = match self.types.kind(value.ty) {
                    TypeKind::Atomic(inner) => inner,
                    _ => value.ty,
                };
                self.types.record(id).is_invalid
                    || self.compatible(self.types.unqualified(ty), self.types.unqualified(source))
            }
            TypeKind::Vector { .. } => self.language.is_opencl() || self.types.is_vector(value.ty),
            _ => true,
        };
        if takes_whole { None } else { self.first_step(ty) }
    }
}
