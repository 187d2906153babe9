//! Constant indices that lie outside their array, and arrays too short for their parameter.

use rcfe_ast::{ArraySize, DeclId, DeclKind, Expr, ExprKind, TagKind, TypeKind};
use rcfe_base::messages;

use crate::checker::Checker;
use crate::walk::Position;

messages! {
    BEFORE_ARRAY: Warning("array-bounds") "index {} is before the start of the array";
    PAST_ARRAY: Warning("array-bounds") "index {} is past the end of the array, whose last index is {}";
    SHORT_ARGUMENT: Warning("array-bounds") "this array has {} bytes, but the function may use {}";
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(crate) fn check_subscript(
        &mut self,
        expr: &'a Expr<'a>,
        base: &'a Expr<'a>,
        index: &'a Expr<'a>,
        around: Position,
    ) {
        let (unit, types) = (self.unit, self.unit.types);
        let (base, index) = if types.is_integer(base.ty) { (index, base) } else { (base, index) };
        let array = base.without_casts();
        let Some((element, ArraySize::Constant(length @ 1..))) = types.array(array.ty) else {
            return;
        };
        let Some(position) = unit.fold_integer(index) else { return };
        if types.same_unqualified(element, expr.ty) && (0..length.into()).contains(&position) {
            return;
        }
        // Through a cast, the same bytes may hold more or fewer elements.
        let bytes =
            types.size_of(element).map(|size| i128::from(size).saturating_mul(length.into()));
        let stride = types.size_of(expr.ty).filter(|&size| size > 0).map(i128::from);
        let count = bytes.zip(stride).map_or(length.into(), |(bytes, stride)| bytes / stride);
        let declaration = match array.kind {
            ExprKind::DeclRef(decl) | ExprKind::Member { field: decl, .. } => Some(decl),
            _ => None,
        };
        if (0..count).contains(&position)
            // `&array[length]` is the valid pointer just past the end (C23 6.5.7).
            || (position == count && around == Position::Addressed)
            || declaration.is_some_and(|decl| self.may_be_open_ended(decl, length))
            || unit.sources.is_in_system_macro(expr.span.last)
        {
            return;
        }
        let message = if position < 0 { &BEFORE_ARRAY } else { &PAST_ARRAY };
        self.warn_if_reachable(expr, message, array.span.first, |message| {
            let warning = match position {
                ..0 => message.with(expr.span, &[&position]),
                _ => message.with(expr.span, &[&position, &(count - 1)]),
            };
            let place = declaration.map(|decl| unit.decls[decl].location).unwrap_or_default();
            warning.also(place, format!("declared as `{}`", unit.spell(array.ty)))
        });
    }

    pub(crate) fn has_static_length(&self, parameter: DeclId) -> bool {
        matches!(self.unit.decls[parameter].kind, DeclKind::Parameter(it) if it.has_static_length)
    }

    /// C23 6.7.7.4: the argument for `int a[static 4]` has at least four elements.
    pub(crate) fn check_static_length(&self, parameter: DeclId, argument: &'a Expr<'a>) {
        let (unit, types) = (self.unit, self.unit.types);
        if self.has_static_length(parameter)
            && let TypeKind::Decayed { original, .. } = types.written_kind(unit.decls[parameter].ty)
            && let given = argument.without_casts().ty
            && types.is_array(given)
            && let (Some(has), Some(needs)) = (types.size_of(given), types.size_of(original))
            && has < needs
        {
            unit.warn_at(&SHORT_ARGUMENT, argument.span.first, |message| {
                let promise = format!("`static` promises a whole `{}`", unit.spell(original));
                message
                    .with(argument.span, &[&has, &needs])
                    .also(unit.decls[parameter].span, promise)
            });
        }
    }

    /// Older code writes a flexible array member with a token length, such as `char data[1]`. A
    /// length that has a name is a real one.
    fn may_be_open_ended(&self, id: DeclId, length: u64) -> bool {
        let (decl, sources) = (&self.unit.decls[id], self.unit.sources);
        let DeclKind::Field(field) = decl.kind else { return false };
        let record = self.unit.types.record(field.record);
        let Some((file, offset)) = sources.file_offset(sources.spelling_location(decl.location))
        else {
            return false;
        };
        let mut pieces =
            sources.file(file).text[offset as usize..].split(|byte| b"[];".contains(byte));
        let is_number = pieces
            .nth(1)
            .is_some_and(|size| size.trim_ascii().first().is_some_and(u8::is_ascii_digit));
        is_number
            && (record.fields.last() == Some(&id) || (record.kind == TagKind::Union && length == 1))
    }
}
