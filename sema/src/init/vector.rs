//! Lists that initialize vectors. In OpenCL C their items may be vectors, and must fill every lane.

use rcfe_ast::syntax::InitItem;
use rcfe_ast::{Expr, Type, TypeKind};
use rcfe_base::{Span, messages};

use super::list::is_list;
use crate::Sema;

messages! {
    WRONG_LANE_COUNT: Error "`{}` has {} components, but {} given";
}

impl<'a> Sema<'_, 'a> {
    /// Builds the initializer list of an OpenCL vector literal from its typed parts.
    pub(crate) fn vector_initializer(
        &mut self,
        parts: &mut [Expr<'a>],
        ty: Type,
        span: Span,
    ) -> Expr<'a> {
        let Some((element, lanes)) = self.types.vector(ty) else {
            return self.plain_list(
                parts.iter_mut().map(|part| self.freeze(part)),
                span,
                Type::ERROR,
            );
        };
        let (mut given, mut is_known, mut excess) = (0u64, true, None);
        for part in &mut *parts {
            is_known &= !part.ty.is_error();
            if given >= lanes.into() {
                excess = excess.or(Some(part.span.first));
            }
            let (part_type, count) = match self.types.kind(part.ty) {
                TypeKind::Vector { lanes, .. } => {
                    (self.types.intern(TypeKind::Vector { element, lanes }), lanes)
                }
                TypeKind::ExtVector { lanes, .. } => {
                    (self.types.intern(TypeKind::ExtVector { element, lanes }), lanes)
                }
                _ => (element, 1),
            };
            given += u64::from(count);
            if is_list(part) {
                self.initializer(part, element);
            } else if excess.is_none() {
                self.single_initializer(part, part_type);
            }
        }
        let is_complete = given == lanes.into() || parts.is_empty();
        if !is_complete && is_known {
            let count = if given == 1 { "1 is".to_owned() } else { format!("{given} are") };
            let name = self.spell(self.types.unqualified(ty));
            let diagnostic = WRONG_LANE_COUNT.with(span, &[&name, &lanes, &count]);
            let mut diagnostic = diagnostic.placed_at(excess.unwrap_or(span.first));
            if given == 1 {
                diagnostic = diagnostic
                    .help(format!("to give every component this value, write `({name})(value)`"));
            }
            self.report(diagnostic);
        }
        let ty = if is_complete { ty } else { Type::ERROR };
        self.plain_list(parts.iter_mut().map(|part| self.freeze(part)), span, ty)
    }

    pub(super) fn vector_list(
        &mut self,
        items: &'a mut [InitItem<'a>],
        span: Span,
        ty: Type,
    ) -> Expr<'a> {
        if self.language.is_opencl() {
            let mut parts: Vec<Expr<'a>> = items.iter_mut().map(|item| item.value.take()).collect();
            parts.iter_mut().for_each(|part| self.type_item(part));
            return self.vector_initializer(&mut parts, ty, span);
        }
        if let [first, excess @ ..] = &mut *items {
            self.type_item(first.value);
            if self.types.is_vector(first.value.ty) {
                self.single_initializer(first.value, ty);
                self.excess_items(excess, ty);
                return self.plain_list([self.freeze(first.value)].into_iter(), span, ty);
            }
            if first.value.ty.is_error() && !is_list(first.value) {
                *first.value = Expr::untyped(
                    rcfe_ast::ExprKind::Recovery(self.session.alloc_slice([first.value.take()])),
                    span,
                );
            }
        }
        self.aggregate_list(items, span, ty).0
    }
}
