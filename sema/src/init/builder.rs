//! Stores the values of a list by subobject, and makes the finished lists from them.
//!
//! Only what is written is kept, and a range of elements as one run, so the work follows the length of
//! the initializer and never the size of the object.

use std::collections::BTreeMap;

use rcfe_ast::{DeclId, Expr, ExprKind, InitElement, InitList, TagKind, Type, ValueCategory};
use rcfe_base::Span;

use super::cursor::{Parts, Step};
use super::initializable_fields;
use crate::Sema;

#[derive(Clone)]
enum Node<'a> {
    Value(&'a Expr<'a>),
    Aggregate(Box<Builder<'a>>),
}

#[derive(Clone)]
pub(super) struct Builder<'a> {
    ty: Type,
    span: Span,
    /// The values while they come one per subobject and in order, as they nearly always do.
    in_order: Vec<InitElement<'a>>,
    /// Otherwise the length and value of each run, by its first index.
    runs: BTreeMap<u64, (u64, Node<'a>)>,
    union_field: Option<DeclId>,
    /// An earlier initializer of the whole, parts of which are overridden.
    base: Option<&'a Expr<'a>>,
    /// Whether a subobject without a value keeps that of a `base`, here or further out.
    is_update: bool,
}

impl<'a> Builder<'a> {
    pub(super) fn new(ty: Type, span: Span) -> Self {
        let (in_order, runs) = Default::default();
        Self { ty, span, in_order, runs, union_field: None, base: None, is_update: false }
    }

    pub(super) fn reserve(&mut self, count: usize) {
        self.in_order.reserve(count);
    }

    /// Continues from what has initialized an aggregate so far.
    fn reopen(node: Option<Node<'a>>, ty: Type, span: Span, is_update: bool) -> Box<Self> {
        let mut builder = Self::new(ty, span);
        match node {
            Some(Node::Aggregate(builder)) => return builder,
            Some(Node::Value(Expr { kind: ExprKind::InitList(list), span, .. }))
                if list.elements.first().is_none_or(|first| first.value.ty != ty) =>
            {
                builder.in_order = list.elements.to_vec();
                (builder.span, builder.union_field) = (*span, list.union_field);
            }
            Some(Node::Value(whole)) => (builder.base, builder.is_update) = (Some(whole), true),
            None => builder.is_update = is_update,
        }
        Box::new(builder)
    }

    /// The index after the last element that has a value.
    pub(super) fn length(&self) -> u64 {
        let last_run = self.runs.last_key_value().map(|(start, (count, _))| start + count);
        last_run.or(self.in_order.last().map(|run| run.index + run.count)).unwrap_or(0)
    }

    /// Stores `value` at the end of `path`. Returns an earlier value that it replaces, if any.
    pub(super) fn set(&mut self, path: &[Step<'a>], value: &'a Expr<'a>) -> Option<Span> {
        let (step, rest) = path.split_first()?;
        let mut replaced = None;
        if let Parts::Fields { rest: [field, ..], is_union: true } = step.parts
            && self.union_field.replace(*field) != Some(*field)
        {
            replaced = self.in_order.pop().map(|run| run.value.span);
            self.runs.clear();
        }
        if rest.is_empty() && self.runs.is_empty() && step.index >= self.length() {
            self.in_order.push(InitElement::new(step.index, step.count, value));
            return replaced;
        }
        self.runs.extend(
            self.in_order.drain(..).map(|run| (run.index, (run.count, Node::Value(run.value)))),
        );
        let end = step.index + step.count;
        self.split_at(step.index);
        self.split_at(end);
        let mut index = step.index;
        while index < end {
            let (count, old) = match self.runs.remove(&index) {
                Some((count, old)) => (count, Some(old)),
                None => (
                    self.runs.range(index..end).next().map_or(end, |(next, _)| *next) - index,
                    None,
                ),
            };
            let node = match rest.first() {
                Some(inner) => {
                    let mut builder = Self::reopen(old, inner.ty, value.span, self.is_update);
                    builder.span.last = value.span.last;
                    replaced = replaced.or(builder.set(rest, value));
                    Node::Aggregate(builder)
                }
                None => {
                    replaced = replaced.or(old.map(|old| match old {
                        Node::Value(old) => old.span,
                        Node::Aggregate(old) => old.span,
                    }));
                    Node::Value(value)
                }
            };
            self.runs.insert(index, (count, node));
            index += count;
        }
        replaced
    }

    /// Makes sure that no run crosses into `index`.
    fn split_at(&mut self, index: u64) {
        if let Some((&start, (count, node))) = self.runs.range_mut(..index).next_back()
            && start + *count > index
        {
            let tail = (start + *count - index, node.clone());
            *count = index - start;
            self.runs.insert(index, tail);
        }
    }

    /// The list for an object of type `ty`, which is the builder's type with any length filled in.
    pub(super) fn finish(
        mut self,
        sema: &Sema<'_, 'a>,
        ty: Type,
        written: Option<&'a [&'a Expr<'a>]>,
    ) -> Expr<'a> {
        let mut elements = self.in_order;
        elements.extend(self.runs.into_iter().map(|(index, (count, node))| {
            let value = match node {
                Node::Value(value) => value,
                Node::Aggregate(inner) => {
                    let ty = inner.ty;
                    sema.session.alloc(inner.finish(sema, ty, None))
                }
            };
            InitElement::new(index, count, value)
        }));
        if let Some(record) = sema.types.as_record(ty)
            && sema.types.record(record).kind == TagKind::Union
        {
            let first = || Some(initializable_fields(&sema.types, &sema.decls, record).next()?.1);
            self.union_field = self.union_field.or_else(first);
        }
        let elements = sema.session.alloc_slice(elements);
        let list = InitList::new(elements, self.union_field, written, self.is_update);
        let list = sema.list_expr(list, self.span, ty);
        let Some(base) = self.base else { return list };
        let kind = ExprKind::DesignatedInitUpdate { base, updater: sema.session.alloc(list) };
        Expr::new(kind, Span::new(base.span.first, self.span.last), base.ty, ValueCategory::RValue)
    }
}
