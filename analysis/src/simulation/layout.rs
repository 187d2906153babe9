//! From an offset in an object to the part that lies there: its name, and its initial value.

use std::fmt::Write;

use rcfe_ast::{CastKind, DeclId, DeclKind, Expr, ExprKind, InitList, Type, TypeKind};

use super::lower::IMAGE_QUERIES;
use super::program::Object;
use crate::View;

/// The offset and the type of a field that is no bit-field.
fn field(view: &View<'_, '_>, field: DeclId) -> Option<(u64, Type)> {
    match view.decls[field].kind {
        DeclKind::Field(it) if it.width.is_none() => {
            Some((it.bit_offset / 8, view.decls[field].ty))
        }
        _ => None,
    }
}

/// The offset and the type of what a list's element with this index initializes.
pub(super) fn part_of(
    view: &View<'_, '_>,
    ty: Type,
    list: &InitList<'_>,
    index: u64,
) -> Option<(u64, Type)> {
    if let Some((element, _)) = view.types.array(ty) {
        return Some((index.checked_mul(view.types.size_of(element)?)?, element));
    }
    let fields = view.types.record(view.types.as_record(ty)?).fields;
    field(view, list.union_field.or_else(|| fields.get(index as usize).copied())?)
}

/// The last field of a structure that starts at or before `offset`, with its index.
fn field_at(view: &View<'_, '_>, ty: Type, offset: u64) -> Option<(u64, DeclId)> {
    let fields = view.types.record(view.types.as_record(ty)?).fields;
    let starts_by = |&it: &DeclId| matches!(view.decls[it].kind, DeclKind::Field(it) if it.bit_offset / 8 <= offset);
    let index = fields.partition_point(starts_by).checked_sub(1)?;
    Some((index as u64, fields[index]))
}

/// The integer of `size` bytes that an initializer puts at `offset`.
pub(super) fn initial_integer<'a>(
    view: &View<'_, 'a>,
    mut value: &'a Expr<'a>,
    mut offset: u64,
    size: u32,
) -> Option<i64> {
    let types = view.types;
    while let ExprKind::InitList(list) = &value.without_parens().kind {
        let index = match types.array(value.ty) {
            Some((element, _)) => offset.checked_div(types.size_of(element)?)?,
            None if list.union_field.is_some() => 0,
            None => field_at(view, value.ty, offset)?.0,
        };
        let (start, part) = part_of(view, value.ty, list, index)?;
        offset -= start;
        let after = list.elements.partition_point(|it| it.index <= index);
        match list.elements[..after].last().filter(|it| index < it.index + it.count) {
            Some(element) => value = element.value,
            None => return (offset + u64::from(size) <= types.size_of(part)?).then_some(0),
        }
    }
    if let ExprKind::Cast { kind: CastKind::VectorSplat, operand }
    | ExprKind::ImplicitCast { kind: CastKind::VectorSplat, operand } = &value.kind
    {
        (value, offset) = (operand, offset % u64::from(size.max(1)));
    }
    let is_whole = offset == 0 && types.size_of(value.ty) == Some(size.into());
    is_whole.then(|| view.fold_integer(value))?.map(|number| number as i64)
}

/// The part of an object that `size` bytes at `offset` lie in, as the user would write it.
pub(super) fn spell_part(view: &View<'_, '_>, object: &Object, offset: i64, size: u32) -> String {
    let types = view.types;
    let mut text = object.decl.map_or("(a literal)", |decl| view.name(decl)).to_owned();
    if let TypeKind::Image(..) = types.kind(object.ty) {
        return format!("{}({text})", IMAGE_QUERIES[(offset / 4) as usize % IMAGE_QUERIES.len()]);
    }
    let size_of = |ty| types.size_of(ty).map_or(1, |size| size.max(1) as i64);
    let (mut ty, mut offset) = (object.ty, offset);
    let mut element = if object.size.is_none() { Some(ty) } else { types.array(ty).map(|it| it.0) };
    loop {
        if let Some(element) = element {
            _ = write!(text, "[{}]", offset.div_euclid(size_of(element)));
            (ty, offset) = (element, offset.rem_euclid(size_of(element)));
        } else if size_of(ty) <= size.into() || !(0..size_of(ty)).contains(&offset) {
            return text;
        } else if let Some((component, count)) = types.vector(ty) {
            let lane = (offset / size_of(component)) as usize;
            match count {
                _ if size_of(component) < size.into() => {}
                ..=4 => _ = write!(text, ".{}", ['x', 'y', 'z', 'w'][lane]),
                _ => _ = write!(text, ".s{lane:x}"),
            }
            return text;
        } else if let Some((_, member)) = field_at(view, ty, offset as u64)
            && let Some((start, part)) = field(view, member)
        {
            if view.decls[member].name.is_some() {
                _ = write!(text, ".{}", view.name(member));
            }
            (ty, offset) = (part, offset - start as i64);
        } else {
            return text;
        }
        element = types.array(ty).map(|it| it.0);
    }
}
