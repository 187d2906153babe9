//! Implicit conversions that change a value.

use rcfe_ast::{Expr, ExprKind};
use rcfe_base::messages;

use super::range::Range;
use crate::checker::Checker;
use crate::walk::Position;

messages! {
    CHANGED_CONSTANT: Warning("constant-conversion") "{} doesn't fit in `{}`, and becomes {}";
}

impl<'a> Checker<'_, 'a> {
    #[inline(never)]
    pub(crate) fn check_constant_conversion(
        &mut self,
        cast: &'a Expr<'a>,
        operand: &'a Expr<'a>,
        position: Position,
    ) {
        let (unit, types) = (self.unit, self.unit.types);
        if let ExprKind::IntegerLiteral(value) = operand.kind
            && (0..128).contains(&value.get())
            && matches!(types.builtin_integer(cast.ty), Some((8.., _)))
        {
            return;
        }
        let target = unit.range_of_type(cast.ty);
        if target.width >= types.integer_width(operand.ty) {
            return;
        }
        let Some(value) = unit.fold_integer(operand) else { return };
        let source = Range::of_value(value);
        let changes_sign = source.width == target.width
            && source.is_non_negative
            && !target.is_non_negative
            && types.is_signed(operand.ty);
        if (source.width > target.width
            || (changes_sign && !self.is_bit_pattern(cast, operand, position)))
            && !unit.sources.is_in_system_macro(operand.location())
        {
            self.warn_if_reachable(cast, &CHANGED_CONSTANT, operand.location(), |message| {
                let warning = message.with(
                    operand.span,
                    &[&value, &unit.spell(cast.ty), &unit.wrap_integer(value, cast.ty)],
                );
                warning.help("cast it, if that is meant")
            });
        }
    }

    /// `0xff`, or a number in a list of `char`s, is meant for its bits and not for its value.
    fn is_bit_pattern(&self, cast: &Expr<'a>, operand: &Expr<'a>, position: Position) -> bool {
        let (sources, operand) = (self.unit.sources, operand.without_implicit());
        let first_byte = || {
            let (file, offset) =
                sources.file_offset(sources.spelling_location(operand.span.first))?;
            sources.file(file).text.get(offset as usize).copied()
        };
        (position == Position::Listed && self.unit.types.integer_width(cast.ty) == 8)
            || (matches!(operand.kind, ExprKind::IntegerLiteral(_)) && first_byte() == Some(b'0'))
    }
}
