//! Values that don't fit the bit-field that they are stored in.

use rcfe_analysis::range::Range;
use rcfe_ast::{DeclId, DeclKind, Expr, ExprKind, InitList, Type, TypeKind, UnaryOperator};
use rcfe_base::{Location, messages};

use super::comparison::is_truth_macro;
use crate::checker::Checker;

messages! {
    TRUNCATED: Warning("bitfield-constant-conversion") "{} doesn't fit in the {} bits of `{}`, and becomes {}";
    ONE_IN_SIGN_BIT: Warning("single-bit-bitfield-constant-conversion") "the one bit of `{}` is its sign, so 1 becomes -1";
    NARROW_FOR_ENUM: Off("bitfield-enum-conversion") "`{}` can't hold every constant of `{}`";
}

impl<'a> Checker<'_, 'a> {
    #[inline]
    pub(crate) fn check_assigned_bits(
        &mut self,
        left: &'a Expr<'a>,
        at: Location,
        right: &'a Expr<'a>,
    ) {
        if let ExprKind::Member { field, .. } = left.without_parens().kind {
            self.check_stored_bits(field, at, right);
        }
    }

    pub(crate) fn check_listed_bits(&mut self, ty: Type, list: &InitList<'a>) {
        let Some(record) = self.unit.types.as_record(ty) else { return };
        let fields = self.unit.types.record(record).fields;
        for element in list.elements {
            if let Some(field) = list.union_field.or(fields.get(element.index as usize).copied()) {
                self.check_stored_bits(field, element.value.span.first, element.value);
            }
        }
    }

    #[inline]
    fn check_stored_bits(&mut self, field: DeclId, at: Location, value: &'a Expr<'a>) {
        let decl = &self.unit.decls[field];
        if let DeclKind::Field(it) = decl.kind
            && let Some(width @ 1..128) = it.bit_width()
            && !self.unit.types.is_bool(decl.ty)
            && !self.is_unevaluated
        {
            self.check_bits(
                field,
                Range::new(width, !self.unit.types.is_signed(decl.ty)),
                at,
                value,
            );
        }
    }

    fn check_bits(&mut self, field: DeclId, room: Range, at: Location, value: &'a Expr<'a>) {
        use UnaryOperator::{BitNot, Minus};
        let (unit, source) = (self.unit, value.without_implicit());
        let Some(number) = unit.fold_integer(source) else {
            return self.check_enum_bits(field, room, at, source);
        };
        let (own_width, (least, greatest)) = (unit.types.integer_width(source.ty), room.bounds());
        let low_bits = |width: u32| number << (128 - width.min(128)) >> (128 - width.min(128));
        // `-1` and `~0` are meant to set every bit.
        let written = match source.kind {
            ExprKind::Unary { operator: Minus | BitNot, .. } if low_bits(own_width) < 0 => {
                Range::of_value(low_bits(own_width)).width
            }
            _ => own_width,
        };
        if written <= room.width || (least..=greatest).contains(&number) {
            return;
        }
        let name = unit.name(field);
        if (number, room.width) != (1, 1) {
            let stored =
                if room.is_non_negative { number & greatest } else { low_bits(room.width) };
            unit.warn_at(&TRUNCATED, at, |it| {
                it.with(source.span, &[&number, &room.width, &name, &stored])
            });
        } else if !is_truth_macro(unit, source.span.first) {
            unit.warn_at(&ONE_IN_SIGN_BIT, at, |it| {
                it.with(source.span, &[&name]).help("make the field `unsigned`")
            });
        }
        self.mark_judged(value);
    }

    fn check_enum_bits(&self, field: DeclId, room: Range, at: Location, source: &'a Expr<'a>) {
        let unit = self.unit;
        let (TypeKind::Enum(id), true) = (unit.types.kind(source.ty), self.state.gates.conversions)
        else {
            return;
        };
        let (least, greatest) = room.bounds();
        let misfit = unit.types.enumeration(id).enumerators.iter().find(|&&it| {
            matches!(unit.decls[it].kind, DeclKind::Enumerator { value, .. } if !(least..=greatest).contains(&value.get()))
        });
        if let Some(&misfit) = misfit {
            unit.warn_at(&NARROW_FOR_ENUM, at, |message| {
                let warning =
                    message.with(source.span, &[&unit.name(field), &unit.spell(source.ty)]);
                warning.also(
                    unit.decls[misfit].location,
                    format!("this is outside {least} to {greatest}"),
                )
            });
        }
    }
}
