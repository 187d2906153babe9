//! The walk over subobjects, in the order in which a list initializes them (C23 6.7.11p18).

use rcfe_ast::{ArraySize, DeclId, DeclKind, TagKind, Type, TypeKind};
use smallvec::SmallVec;

use super::is_padding;
use crate::Sema;

/// One level of the path to a subobject.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    /// The aggregate that this level is in.
    pub(super) ty: Type,
    /// An element's index, or a field's; 0 for any field of a union.
    pub(super) index: u64,
    /// Above 1 only for a designated range.
    pub(super) count: u64,
    pub(super) parts: Parts<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Parts<'a> {
    Elements {
        element: Type,
        length: Option<u64>,
    },
    /// The current field and those after it; in a union, only the current one.
    Fields {
        rest: &'a [DeclId],
        is_union: bool,
    },
}

/// The path from the object of the innermost braces to the next subobject.
pub(super) type Path<'a> = SmallVec<[Step<'a>; 4]>;

impl<'a> Sema<'_, 'a> {
    /// A step to the first subobject of `ty`; `None` if it has no parts.
    pub(super) fn first_step(&self, ty: Type) -> Option<Step<'a>> {
        let parts = match (self.types.kind(ty), self.types.array(ty), self.types.vector(ty)) {
            (_, Some((element, ArraySize::Constant(length))), _) => {
                Parts::Elements { element, length: Some(length) }
            }
            (_, Some((element, _)), _) => Parts::Elements { element, length: None },
            (_, _, Some((element, lanes))) => {
                Parts::Elements { element, length: Some(lanes.into()) }
            }
            (TypeKind::Record(id), ..) => {
                let record = self.types.record(id);
                let rest = self.without_leading_padding(record.fields);
                return match rest.first() {
                    Some(&first) => self.field_step(ty, first),
                    None => Some(Step {
                        ty,
                        index: 0,
                        count: 1,
                        parts: Parts::Fields { rest, is_union: false },
                    }),
                };
            }
            _ => return None,
        };
        Some(Step { ty, index: 0, count: 1, parts })
    }

    /// A step to one field of the record `ty`.
    pub(super) fn field_step(&self, ty: Type, field: DeclId) -> Option<Step<'a>> {
        let DeclKind::Field(facts) = self.decls[field].kind else { return None };
        let record = self.types.record(facts.record);
        let is_union = record.kind == TagKind::Union;

        let index = if is_union { 0 } else { facts.index.into() };
        let rest = record.fields.get(facts.index as usize..)?;
        Some(Step { ty, index, count: 1, parts: Parts::Fields { rest, is_union } })
    }

    fn without_leading_padding(&self, fields: &'a [DeclId]) -> &'a [DeclId] {
        &fields[fields.iter().take_while(|&&field| is_padding(&self.decls[field])).count()..]
    }

    /// The type of the subobject that `step` is at; `None` past the last one.
    pub(super) fn subobject_type(&self, step: &Step<'a>) -> Option<Type> {
        match step.parts {
            Parts::Elements { element, length } => {
                length.is_none_or(|length| step.index < length).then_some(element)
            }
            Parts::Fields { rest, .. } => rest.first().map(|&field| self.decls[field].ty),
        }
    }

    /// Moves on from the subobject just initialized, leaving aggregates as they fill up.
    pub(super) fn advance(&self, path: &mut Path<'a>) {
        for step in path.iter_mut().filter(|step| step.count > 1) {
            (step.index, step.count) = (step.index + step.count - 1, 1);
        }
        while let Some(step) = path.last_mut() {
            step.index += 1;
            if let Parts::Fields { rest, is_union } = &mut step.parts {
                let after = if *is_union { &[] } else { rest.get(1..).unwrap_or_default() };
                *rest = self.without_leading_padding(after);
                step.index += (after.len() - rest.len()) as u64;
            }
            if self.subobject_type(step).is_some() || path.len() == 1 {
                return;
            }
            path.pop();
        }
    }
}
